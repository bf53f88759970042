package app

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/observe"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// errCacheBehind means that the cache has turned out to lack something that the plan depended on.
var errCacheBehind = errors.New("the cache is behind")

// applyWorkloads makes the writes of the second round, and decides nothing. One failure does not stop the rest.
func (p *pass) applyWorkloads(ctx context.Context, v *observe.View, plan rollout.Decisions) rollout.Done {
	var done rollout.Done
	for _, w := range v.Workloads {
		if step := plan.Steps[w.Label]; w.IsJob {
			done.Note(w, p.applyJob(ctx, v, w, step))
		} else {
			done.Note(w, errors.Join(p.applyDeployment(ctx, v, w, step), p.stopPods(ctx, v, step)))
		}
	}
	done.NoteForApp(p.applyMoves(ctx, v.Snapshot, plan.Moves))
	for _, name := range plan.DeleteImageChecks {
		done.NoteForApp(p.Writer.Delete(ctx, v.Snapshot.Job(name)))
	}
	for _, name := range plan.ImageChecks {
		_, err := p.children.Ensure(ctx, v.WantedImageChecks[name])
		done.NoteForApp(err)
	}
	for _, child := range p.stored {
		if holdsContent(child) && slices.Contains(plan.DeleteContent, child.GetName()) {
			done.NoteForApp(p.children.Drop(ctx, child))
		}
	}
	if plan.Prunes(done) {
		done.NoteForApp(p.children.Prune(ctx, func(child client.Object) bool { return !rollout.IsPruned(converge.KindOf(child)) }))
	}
	return done
}

func (p *pass) applyDeployment(ctx context.Context, v *observe.View, w rollout.Workload, step rollout.Step) error {
	switch stored := v.Snapshot.Deployments[w.Label]; step.Action {
	case rollout.ScaleOnly:
		return p.children.Scale(ctx, stored, step.Replicas)
	case rollout.RollBack:
		return p.children.RollBack(ctx, stored, step.Replicas, func(old *corev1.PodTemplateSpec) bool {
			return render.Revision(&old.ObjectMeta) == w.ReadyRevision && (step.AcceptsRefused || p.isAllowed(ctx, v.Snapshot, w.Label, &old.Spec))
		})
	case rollout.Apply:
		return p.writeDeployment(ctx, v.WantedDeployments[w.Label], step, w.IsMain)
	default:
		return nil
	}
}

// isAllowed applies the policy to a template that the snapshot does not cover. A failed look-up counts as a refusal.
func (p *pass) isAllowed(ctx context.Context, s *observe.Snapshot, label string, pod *corev1.PodSpec) bool {
	return p.Lookups.addNamed(ctx, p.app, observe.ReferencesOf(p.app, label, pod), s.Named) == nil && !s.RefusesTemplate(label, pod)
}

func (p *pass) writeDeployment(ctx context.Context, want *appsv1.Deployment, step rollout.Step, isMain bool) (err error) {
	if want.Spec.Replicas = &step.Replicas; step.Probation {
		render.PutOnProbation(want)
	}
	if err := p.addPullSecrets(ctx, &want.Spec.Template.Spec); err != nil {
		return err
	}
	var written client.Object
	if step.KeepTemplate {
		written, err = p.children.EnsureKeepingTemplate(ctx, want)
	} else {
		written, err = p.children.Ensure(ctx, want)
	}
	if deployment, exists := written.(*appsv1.Deployment); exists && isMain {
		p.mainDeployment = deployment
	}
	return err
}

func (p *pass) stopPods(ctx context.Context, v *observe.View, step rollout.Step) (err error) {
	for _, name := range slices.Concat(step.Delete, step.Discard) {
		err = errors.Join(err, p.Writer.Delete(ctx, v.Snapshot.Pod(name)))
	}
	for _, name := range step.End {
		err = errors.Join(err, p.children.End(ctx, v.Snapshot.Pod(name)))
	}
	return err
}

func (p *pass) applyJob(ctx context.Context, v *observe.View, w rollout.Workload, step rollout.Step) error {
	for _, name := range step.Delete {
		// A Job that has succeeded since the cache saw it is the only proof of that success.
		if err := p.Writer.DeleteUnchanged(ctx, v.Snapshot.Job(name)); err != nil {
			return err
		}
	}
	if step.Action != rollout.Apply {
		return nil
	}
	return p.createJob(ctx, v, v.Wanted[slices.IndexFunc(v.Wanted, func(wanted workload.Workload) bool { return wanted.Label() == w.Label })])
}

func (p *pass) createJob(ctx context.Context, v *observe.View, w workload.Workload) error {
	if err := p.confirmNoJob(ctx, v, w); err != nil {
		return err
	}
	if err := p.lendPullSecrets(ctx, v.WantedJobs[w.Label()]); err != nil {
		return err
	}
	_, err := p.children.Ensure(ctx, v.WantedJobs[w.Label()])
	return err
}

// confirmNoJob asks the API server itself before a Job is created. The cache may lack a Job whose
// reply was lost, a pod that has just been made, or the status that records a success.
func (p *pass) confirmNoJob(ctx context.Context, v *observe.View, w workload.Workload) error {
	var jobs batchv1.JobList
	var pods corev1.PodList
	own := []client.ListOption{client.InNamespace(p.app.GetNamespace()), client.MatchingLabels(render.Selector(p.app, w.Label()))}
	if err := errors.Join(p.Live.List(ctx, &jobs, own...), p.Live.List(ctx, &pods, own...)); err != nil {
		return err
	}
	// The app is read last, since a Job is deleted only after its success has been recorded there.
	latest := p.Kind.New()
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.app), latest); client.IgnoreNotFound(err) != nil {
		return err
	}
	if latest.GetResourceVersion() != p.app.GetResourceVersion() ||
		slices.ContainsFunc(jobs.Items, func(job batchv1.Job) bool { return metav1.IsControlledBy(&job, p.app) && job.DeletionTimestamp == nil }) ||
		slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return v.MayRun(w, &pod) }) {
		return errCacheBehind
	}
	return nil
}
