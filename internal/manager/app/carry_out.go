package app

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// errOutdatedView means that the cache has turned out to lack something that the plan depended on.
var errOutdatedView = errors.New("the cache is behind")

// carryOut makes the plan's writes, and decides nothing.
func (r *Reconciler) carryOut(ctx context.Context, v *view, plan rollout.Decisions) rollout.Done {
	done := rollout.Done{Failures: map[string]error{}}
	note := func(label string, err error) {
		if err != nil {
			done.Failures[label] = errors.Join(done.Failures[label], err)
		}
	}
	for _, w := range v.Workloads {
		take := r.stepDeployment
		if w.IsJob {
			take = r.stepJob
		}
		blamed := w.Label
		if w.Retired {
			blamed = v1alpha1.WorkloadApp // The status has no line for a retired workload.
		}
		note(blamed, take(ctx, v, w, plan.Steps[w.Label]))
		if !w.IsJob && !w.GaveWay() && !plan.Steps[w.Label].Fails {
			note(blamed, r.dropKeptPods(ctx, v, w.Label))
		}
	}
	note(v1alpha1.WorkloadApp, r.checkImages(ctx, v, plan))
	note(v1alpha1.WorkloadApp, v.dropUnusedFiles(ctx))
	if plan.Prune && len(done.Failures) == 0 {
		note(v1alpha1.WorkloadApp, v.pass.Prune(ctx, outlivesSpec))
	}
	return done
}

// dropKeptPods deletes the pods that were kept for the logs of a failure, once that is no longer the wanted version's.
func (r *Reconciler) dropKeptPods(ctx context.Context, v *view, label string) (err error) {
	for _, pod := range v.pods {
		if keptForLogs(pod) && pod.Labels[v1alpha1.LabelWorkload] == label && !r.Writer.IsTerminating(pod) {
			err = errors.Join(err, r.Writer.Delete(ctx, pod))
		}
	}
	return err
}

// checkImages makes the Jobs that pull images ahead, and deletes those that the plan has no more use for.
func (r *Reconciler) checkImages(ctx context.Context, v *view, plan rollout.Decisions) (err error) {
	var wanted []*batchv1.Job
	if plan.CheckImages {
		wanted = append(wanted, v.imageCheck)
	}
	for _, w := range v.Workloads {
		if plan.Steps[w.Label].CheckImage {
			wanted = append(wanted, v.newImageChecks[w.Label])
		}
	}
	for _, job := range v.jobsOf(v1alpha1.WorkloadImageCheck) {
		if !slices.ContainsFunc(wanted, func(want *batchv1.Job) bool { return want.Name == job.Name }) {
			err = errors.Join(err, r.Writer.Delete(ctx, job))
		}
	}
	for _, want := range wanted {
		_, failure := v.pass.Ensure(ctx, want)
		err = errors.Join(err, failure)
	}
	return err
}

// dropUnusedFiles does not wait for a rollout to end, or each failed try would leave its ConfigMaps until a quota was full.
func (v *view) dropUnusedFiles(ctx context.Context) (err error) {
	inUse := sets.New[string]()
	for _, names := range v.InlineFiles {
		inUse.Insert(names...)
	}
	for _, ready := range v.app.AppStatus().ReadyRevisions {
		inUse.Insert(ready.InlineFiles...)
	}
	for _, pod := range v.pods {
		if !diagnose.Ended(pod) {
			inUse.Insert(workload.ContentObjects(&pod.Spec)...)
		}
	}
	for _, child := range v.children {
		if holdsSpecContent(child) && !inUse.Has(child.GetName()) {
			err = errors.Join(err, v.pass.Drop(ctx, child))
		}
	}
	return err
}

// outlivesSpec selects the children that pruning spares: data, the passwords to it, and Jobs and ConfigMaps, which are deleted by name.
func outlivesSpec(child client.Object) bool {
	return slices.Contains([]string{"PersistentVolumeClaim", "Secret", "Job", "ConfigMap"}, converge.KindOf(child))
}

func (r *Reconciler) stepDeployment(ctx context.Context, v *view, w rollout.Workload, step rollout.Step) error {
	switch step.Action {
	case rollout.ScaleOnly:
		return v.pass.Scale(ctx, v.deployments[w.Label], step.Replicas)
	case rollout.RollBack:
		return v.pass.RollBack(ctx, v.deployments[w.Label], step.Replicas, func(template *corev1.PodTemplateSpec) bool {
			if render.Revision(&template.ObjectMeta) != w.ReadyRevision {
				return false
			}
			refused, err := r.References.refusesPod(ctx, v.app, w.Label, &template.Spec)
			return err == nil && (!refused || step.Replicas == 0 || w.Deployment.Refused)
		})
	case rollout.Apply:
		want, _ := v.wanted[w.Label].(*appsv1.Deployment)
		if want.Spec.Replicas = &step.Replicas; step.Probation {
			render.PutOnProbation(want)
		}
		child, err := v.pass.Ensure(ctx, want)
		if deployment, exists := child.(*appsv1.Deployment); exists {
			v.deployments[w.Label] = deployment
		}
		for _, pod := range v.pods {
			switch {
			case slices.Contains(step.Delete, pod.Name):
				err = errors.Join(err, r.Writer.Delete(ctx, pod))
			case step.Fails && pod.Status.Phase == corev1.PodRunning && slices.ContainsFunc(w.Stuck, func(stuck rollout.Stuck) bool { return stuck.Name == pod.Name }):
				err = errors.Join(err, v.pass.End(ctx, pod))
			}
		}
		return err
	default:
		return nil
	}
}

func (r *Reconciler) stepJob(ctx context.Context, v *view, w rollout.Workload, step rollout.Step) error {
	for _, name := range step.Delete {
		// A Job that has succeeded since the cache saw it is the only proof of that.
		if err := r.Writer.DeleteUnchanged(ctx, v.job(name)); err != nil {
			return err
		}
	}
	if step.Action != rollout.Apply {
		return nil
	}
	if err := r.confirmNoJob(ctx, v, w.Label); err != nil {
		return err
	}
	_, err := v.pass.Ensure(ctx, v.wanted[w.Label])
	return err
}

// confirmNoJob asks the API server itself before a Job is created. The cache may lack a Job whose
// reply was lost, a pod that has just been made, or the status that records a success.
func (r *Reconciler) confirmNoJob(ctx context.Context, v *view, label string) error {
	var jobs batchv1.JobList
	var pods corev1.PodList
	own := []client.ListOption{client.InNamespace(v.app.GetNamespace()), client.MatchingLabels(render.Selector(v.app, label))}
	latest, w := r.Kind.New(), v.Wanted[slices.IndexFunc(v.Wanted, func(w workload.Workload) bool { return w.Label() == label })]
	// The app is read last: a Job is deleted only after its success has been recorded there.
	if err := errors.Join(r.Live.List(ctx, &jobs, own...), r.Live.List(ctx, &pods, own...)); err != nil {
		return err
	}
	if err := r.Live.Get(ctx, client.ObjectKeyFromObject(v.app), latest); client.IgnoreNotFound(err) != nil {
		return err
	}
	if latest.GetResourceVersion() != v.app.GetResourceVersion() ||
		slices.ContainsFunc(jobs.Items, func(job batchv1.Job) bool { return metav1.IsControlledBy(&job, v.app) && job.DeletionTimestamp == nil }) ||
		slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return v.mayRun(w, &pod) }) {
		return errOutdatedView
	}
	return nil
}
