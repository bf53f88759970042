package app

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/controller/index"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/policy"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/workload"
)

// conflictRecheck is how often the cache is asked whether a foreign object still has a child's name.
const conflictRecheck = 3 * time.Second

// rollout is one pass over one app: what was known at its start, and what it has found since.
type rollout struct {
	*Reconciler
	app        v1alpha1.App
	now        time.Time
	workloads  []workload.Workload
	render     render.Renderer
	pass       *converge.Pass
	refusal    *policy.Refusal
	pods       []corev1.Pod
	lastActive time.Time

	// findings has an entry for each workload's label once the pass is over.
	findings map[string]diagnose.Finding
	claims   map[string]*corev1.PersistentVolumeClaim
	// resizes holds why a volume could not grow. That holds nothing up: the volume still works.
	resizes        map[string]error
	deployment     *appsv1.Deployment
	completedSetup string
	// held is true if some workload keeps an older pod template.
	held bool
	// raced is true if the pass worked from a view that has turned out to be old.
	raced bool
	next  time.Time
	err   error
}

func (r *Reconciler) observe(ctx context.Context, app v1alpha1.App) (*rollout, error) {
	run := &rollout{
		Reconciler: r, app: app, now: r.Clock.Now(), workloads: workload.All(app.AppSpec()),
		render:   render.Renderer{App: app, Settings: r.Settings, Addresses: map[string]string{}},
		findings: map[string]diagnose.Finding{}, claims: map[string]*corev1.PersistentVolumeClaim{},
		resizes: map[string]error{}, completedSetup: app.AppStatus().CompletedSetup,
	}
	var records []converge.Record
	for _, child := range app.AppStatus().Children {
		records = append(records, converge.Record(child))
	}
	var adopt map[string]string
	if app.AppKind() == v1alpha1.KindWebApp {
		adopt = render.Labels(app)
	}
	run.pass = r.Writer.Begin(app, records, adopt)

	var pods corev1.PodList
	err := r.Client.List(ctx, &pods, client.MatchingFields{index.ByApp: index.AppKey(app)}, client.UnsafeDisableDeepCopy)
	if err != nil {
		return nil, err
	}
	run.pods = pods.Items
	if run.refusal, run.render.Digests, err = r.References.check(ctx, app.AppSpec()); err != nil {
		return nil, err
	}
	run.lastActive, run.render.Asleep, err = r.Activity.State(ctx, app, run.now)
	return run, err
}

// converge goes through the stages in order. One that is not done holds the later ones.
func (r *rollout) converge(ctx context.Context) {
	r.held = !r.foundation(ctx) || r.refusal != nil
	refused, dependenciesUp := r.held, true
	for _, w := range r.workloads {
		switch w.Role {
		case workload.Dependency:
			r.deploy(ctx, w, refused, true)
			dependenciesUp = dependenciesUp && r.findings[w.Label()].Fine()
			r.held = r.held || !dependenciesUp
			r.fail(w, false, r.resizes[w.Name])
		case workload.Setup:
			r.held = !r.setUp(ctx, w) || r.held
		default:
			r.deploy(ctx, w, r.held, dependenciesUp || refused)
		}
	}
	if r.replaced() {
		r.fail(r.appWorkload(), false, r.pass.Prune(ctx, r.lasts))
	}
	if wait := r.pass.RetryAfter; wait > 0 {
		r.recheck(r.now.Add(wait))
	}
}

// replaced reports whether the old version can do without its routes and components. They also go
// if the new version may be waiting for their room.
func (r *rollout) replaced() bool {
	return !r.held && !slices.ContainsFunc(r.workloads, func(w workload.Workload) bool {
		finding := r.findings[w.Label()]
		crowded := finding.Reason == v1alpha1.ReasonQuotaExceeded || finding.Reason == v1alpha1.ReasonUnschedulable
		return w.Role != workload.Dependency && !finding.Fine() && !crowded
	})
}

func (r *rollout) appWorkload() workload.Workload {
	return workload.Workload{Role: workload.App, Name: v1alpha1.WorkloadApp}
}

// lasts selects the children that outlive their place in the spec: data, the passwords to it, and the logs of the last setup.
func (r *rollout) lasts(child client.Object) bool {
	switch converge.KindOf(child) {
	case "PersistentVolumeClaim", workload.Secret:
		return true
	case "Job":
		return r.app.AppSpec().Setup != nil && child.GetLabels()[v1alpha1.LabelSetup] == r.completedSetup
	default:
		return false
	}
}

// foundation makes what pods refer to, and reports whether all of it is there.
func (r *rollout) foundation(ctx context.Context) (complete bool) {
	complete = true
	ensure := func(w workload.Workload, want client.Object) client.Object {
		step := r.pass.Ensure
		// What runs although its spec is refused is isolated all the same.
		_, isolates := want.(*networkingv1.NetworkPolicy)
		if r.refusal != nil && r.pass.Changes(want) && (!isolates || len(r.app.AppStatus().Children) == 0) {
			step = r.pass.Find
		}
		child, err := step(ctx, want)
		if _, volume := child.(*corev1.PersistentVolumeClaim); volume {
			r.resizes[w.Name] = err
		} else {
			r.fail(w, false, err)
		}
		complete = complete && child != nil
		return child
	}
	if r.Settings.Isolation {
		ensure(r.appWorkload(), r.render.NetworkPolicy())
	}
	if len(r.app.AppSpec().GeneratedSecrets) > 0 {
		ensure(r.appWorkload(), r.render.Secret(randomValue))
	}
	for _, w := range r.workloads {
		if w.Port != 0 {
			if service, ok := ensure(w, r.render.Service(w)).(*corev1.Service); ok {
				r.render.Addresses[w.Name] = service.Spec.ClusterIP
			}
			complete = complete && r.render.Addresses[w.Name] != ""
		}
		if w.Storage != nil {
			r.claims[w.Name], _ = ensure(w, r.render.Claim(w)).(*corev1.PersistentVolumeClaim)
		}
	}
	return complete
}

// randomValue needs no escaping in a URL or a shell.
func randomValue() []byte {
	value := make([]byte, 32)
	_, _ = rand.Read(value) // It never fails.
	return hex.AppendEncode(nil, value)
}

// deploy rolls a workload out. While held, one that has changed keeps its pod template and is only
// scaled; from zero, only if it may start.
func (r *rollout) deploy(ctx context.Context, w workload.Workload, held, mayStart bool) {
	want := r.render.Deployment(w)
	// The old template may name the very thing that is no longer allowed, so it gets no new pods.
	forbidden := r.refusal != nil && r.refusal.Reason == v1alpha1.ReasonNotAllowed
	held = held && (forbidden || r.pass.Changes(want))
	step := r.pass.Ensure
	if held {
		step = r.pass.Find
	}
	child, err := step(ctx, want)
	r.fail(w, true, err)
	deployment, exists := child.(*appsv1.Deployment)
	if w.Role == workload.App {
		r.deployment = deployment
	}
	if exists && held && (mayStart || *deployment.Spec.Replicas > 0) {
		replicas := *want.Spec.Replicas
		if forbidden {
			replicas = min(replicas, *deployment.Spec.Replicas)
		}
		r.fail(w, false, r.pass.Scale(ctx, deployment, replicas))
	}
	switch {
	case !exists || held || r.Writer.IsTerminating(deployment):
		r.note(w, diagnose.Waiting(w.Name))
	case *want.Spec.Replicas == 0:
		r.note(w, diagnose.Finding{Reason: v1alpha1.ReasonSleeping})
	default:
		finding := r.observation(w, &want.Spec.Template).Deployment(deployment, *want.Spec.Replicas)
		r.note(w, finding)
		for _, pod := range finding.Stuck {
			r.retryPull(ctx, w, pod)
		}
	}
}

// note keeps the worst that is known of a workload.
func (r *rollout) note(w workload.Workload, finding diagnose.Finding) {
	r.recheck(finding.RecheckAt)
	if earlier, noted := r.findings[w.Label()]; noted {
		finding = diagnose.Worst(earlier, finding)
	}
	r.findings[w.Label()] = finding
}

// fail puts an error, if there is one, down to a workload.
func (r *rollout) fail(w workload.Workload, hasPods bool, err error) {
	if conflict, ok := errors.AsType[converge.ConflictError](err); ok {
		r.note(w, diagnose.NameConflict(w.Name, conflict.Kind, conflict.Name))
		r.recheck(r.now.Add(conflictRecheck))
	} else if converge.Raced(err) {
		r.raced = true
	} else if err != nil {
		r.note(w, diagnose.WriteFailure(w.Name, hasPods, err))
		r.err = errors.Join(r.err, err)
	}
}

// recheck asks for another pass at the given time, if there is one, or sooner.
func (r *rollout) recheck(at time.Time) {
	if !at.IsZero() && (r.next.IsZero() || at.Before(r.next)) {
		r.next = at
	}
}
