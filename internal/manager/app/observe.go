package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// view is what a pass knows of an app before it changes any workload.
type view struct {
	diagnose.Evidence
	app      v1alpha1.App
	pass     *converge.Pass
	renderer render.Renderer
	supports supports
	graph    workload.Graph
	// wanted holds each workload's Deployment or Job as rendered, and deployments each that exists, by its label.
	wanted      map[string]client.Object
	deployments map[string]*appsv1.Deployment
	// children and pods are the cache's own, so must not be changed. The oldest pod is first.
	children []client.Object
	pods     []*corev1.Pod
	// imageCheck is the Job that would wait for the spec's images, for an app that is asleep.
	imageCheck *batchv1.Job
	// newImageChecks holds, by a workload's label, the Job that would pull its new image before anything stops for it.
	newImageChecks map[string]*batchv1.Job
	lastActive     time.Time
	// recheckAt is when this view goes out of date although no watched object has changed.
	recheckAt time.Time
}

func (r *Reconciler) observe(ctx context.Context, app v1alpha1.App) (*view, error) {
	opened, unopened, err := r.References.openSealed(ctx, app)
	if err != nil {
		return nil, err
	}
	v := &view{app: app, pass: r.begin(app), renderer: render.New(app, r.Settings), wanted: map[string]client.Object{}, deployments: map[string]*appsv1.Deployment{}}
	v.newImageChecks = map[string]*batchv1.Job{}
	v.Evidence = diagnose.Evidence{
		Seen: rollout.Seen{Now: r.Clock.Now()}, Wanted: v.renderer.Workloads,
		Running: map[string]diagnose.Finding{}, Fresh: map[string]diagnose.Finding{}, Images: map[string]diagnose.Finding{},
		NewImages: map[string]diagnose.Finding{}, InlineFiles: map[string][]string{},
		Serving: map[string]string{}, Data: map[string]*v1alpha1.DataStatus{},
	}
	if err := r.list(ctx, v); err != nil {
		return nil, err
	}
	refusal, digests, err := r.References.checkSpec(ctx, app)
	if err != nil {
		return nil, err
	}
	if v.renderer.Opened = opened; unopened != nil {
		refusal = cmp.Or(refusal, unopened)
		v.recheck(v.Now.Add(refusalRecheck)) // The key may be restored.
	}
	if v.Refused = refusal != nil; v.Refused {
		v.General = append(v.General, diagnose.Finding{Reason: refusal.Reason, Message: refusal.Message})
	}
	v.graph = v.order(v.Refused && refusal.Reason == v1alpha1.ReasonInvalidSpec)
	var ranges corev1.LimitRangeList
	if err := r.Client.List(ctx, &ranges, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	v.renderer.Digests, v.renderer.Version, v.renderer.LimitRange = digests, v.templateVersion(ctx), render.LimitRangeRequests(ranges.Items)

	v.supports = provide(ctx, r.Client, v.pass, v.renderer, refusal)
	v.renderer.Addresses, v.Supports, v.General = v.supports.addresses, v.supports.faults, append(v.General, v.supports.losses...)
	v.renderer.VolumesCreated = v.supports.volumesCreated(v.Now)
	v.Unsupported, v.ServicesOverQuota = v.supports.missing, v.supports.servicesOverQuota
	v.RoutesPublished = slices.Equal(app.AppStatus().Routes, v.renderer.Routes()) && slices.Equal(app.AppStatus().HostRoutes, v.renderer.HostRoutes())
	if since := app.AppStatus().WaitingForImageSince; since != nil && status.Current(app) {
		v.ImageMissingSince = since.Time
	}
	for _, w := range v.Wanted {
		observe := r.observeDeployment
		if w.IsJob() {
			observe = r.observeJob
		}
		seen, err := observe(ctx, v, w)
		if err != nil {
			return nil, err
		}
		v.Workloads = append(v.Workloads, seen)
	}
	if err := r.observeRetired(ctx, v); err != nil {
		return nil, err
	}
	if err := r.observeSleep(ctx, v); err != nil {
		return nil, err
	}
	v.observeNewImages()
	v.observeFailedVersions()
	v.observeServing()
	return v, nil
}

func (r *Reconciler) begin(app v1alpha1.App) *converge.Pass {
	var records []converge.Record
	for _, child := range app.AppStatus().Children {
		records = append(records, converge.Record(child))
	}
	var adopt map[string]string
	if app.AppKind() == v1alpha1.KindWebApp {
		adopt = render.Labels(app)
	}
	return r.Writer.Begin(app, records, adopt)
}

func (r *Reconciler) list(ctx context.Context, v *view) (err error) {
	var pods corev1.PodList
	if err := r.Client.List(ctx, &pods, client.MatchingFields{index.ByApp: index.AppKey(v.app)}, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	for i := range pods.Items {
		v.pods = append(v.pods, &pods.Items[i])
	}
	slices.SortFunc(v.pods, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	v.children, err = r.Writer.Children(ctx, v.app)
	return err
}

// templateVersion asks the children where the status does not say: its first write may have
// failed, and a restored WebApp has none.
func (v *view) templateVersion(ctx context.Context) int32 {
	status := v.app.AppStatus()
	if status.TemplateVersion != 0 {
		return status.TemplateVersion
	}
	name := metav1.ObjectMeta{Namespace: v.app.GetNamespace(), Name: render.Name(v.app, v1alpha1.WorkloadApp)}
	for _, named := range []client.Object{&appsv1.Deployment{ObjectMeta: name}, &corev1.Service{ObjectMeta: name}} {
		if child, _ := v.pass.Find(ctx, named); child != nil {
			return render.VersionOf(child)
		}
	}
	if len(status.Children) > 0 {
		return render.FirstVersion
	}
	return render.LatestVersion
}

// observation gathers the pods that are selected.
func (v *view) observation(w workload.Workload, selects func(*corev1.Pod) bool) diagnose.Observation {
	o := diagnose.Observation{Workload: w, Claims: v.supports.claimsOf(w), Now: v.Now}
	// For what is asleep, a missing image is for the image check to tell.
	sleep := v.app.AppStatus().Sleep
	if previous := diagnose.Previous(v.app, w.Label()); sleep == nil || sleep.Trying || v.graph.StaysAwake(w.Label(), false) || previous.Reason != v1alpha1.ReasonWaitingForImage {
		o.Previous = previous
	}
	for _, pod := range v.pods {
		switch {
		case !selects(pod):
		case v.pass.IsTerminating(pod):
			o.Terminating = append(o.Terminating, pod)
		default:
			o.Pods = append(o.Pods, pod)
		}
	}
	return o
}

// count counts a workload's pods in which something may be running, now or later.
func (v *view) count(seen *rollout.Workload, w workload.Workload) {
	for _, pod := range v.pods {
		if pod.Labels[v1alpha1.LabelWorkload] != seen.Label || !v.mayRun(w, pod) {
			continue
		}
		claims := workload.WrittenClaims(&pod.Spec)
		seen.OpenVolumes = append(seen.OpenVolumes, claims...)
		if v.pass.IsTerminating(pod) || seen.IsJob && render.Revision(&pod.ObjectMeta) != v.revisionOfJobPod(seen.Label) {
			seen.ClosingVolumes = append(seen.ClosingVolumes, claims...)
		}
		seen.OldPodOwnsData = seen.OldPodOwnsData || render.PodOwnsData(pod) && render.Revision(&pod.ObjectMeta) != seen.Revision
		switch {
		case v.pass.IsTerminating(pod):
			if seen.Pods.Terminating++; pod.DeletionTimestamp == nil {
				continue
			}
			if overdue := diagnose.OverdueAt(pod); v.Now.Before(overdue) {
				v.recheck(overdue)
			} else {
				seen.OldPodOverdue = true
			}
		case pod.Status.Phase == corev1.PodRunning:
			seen.Pods.Running++
		default:
			seen.Pods.Pending++
		}
	}
}

// mayRun reports whether a workload's container may be running in a pod of its, now or later.
func (v *view) mayRun(w workload.Workload, pod *corev1.Pod) bool {
	return diagnose.Observation{Workload: w}.MayRun(pod) && (!v.pass.IsTerminating(pod) || !diagnose.Unscheduled(pod))
}

// recheck asks for another pass at the given time, if there is one, or sooner.
func (v *view) recheck(at time.Time) {
	if !at.IsZero() && (v.recheckAt.IsZero() || at.Before(v.recheckAt)) {
		v.recheckAt = at
	}
}

// diagnosed notes how a workload's Deployment or Job is doing, and returns that as the plan needs it.
func (v *view) diagnosed(o diagnose.Observation, finding diagnose.Finding) rollout.Health {
	health, until := o.Health(finding)
	v.Running[o.Label()] = finding
	v.recheck(finding.RecheckAt)
	if lifecycle.IdleTime(v.app) > 0 {
		v.recheck(until)
	}
	return health
}
