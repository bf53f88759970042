package observe

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeDeployment observes any workload of the spec but a job.
func (v *View) observeDeployment(w workload.Workload) rollout.Workload {
	label, stored := w.Label(), v.Snapshot.Deployments[w.Label()]
	want, record := v.renderDeployment(w, stored)
	pod := &want.Spec.Template.Spec
	seen := rollout.Workload{
		Label: label, After: v.order.Before(label), AfterStarted: v.order.StartedBefore(label),
		IsMain: w.Role == workload.App, HasPort: w.Listens(), HasHealthCheck: w.HasHealthCheck(),
		StopsFirst: w.StopsFirst(*want.Spec.Replicas), Writes: workload.WrittenClaims(pod), Replicas: *want.Spec.Replicas, Revision: record.Revision,
		Refused: v.Refused && v.Snapshot.RefusesTemplate(label, pod),
	}
	v.observeStored(w, stored, &seen)
	seen.Sleeps = !v.order.StaysAwake(label, seen.IsReady())
	if w.Role == workload.Dependency {
		v.observeData(w, &seen)
	}
	if stored != nil {
		// If Kubernetes cannot make a pod from the stored template, as under a new LimitRange, today's may do better.
		seen.Deployment.TemplateStillFits = render.TemplateStillFits(stored, want) && diagnose.ReplicaFailure(stored) == ""
	} else if diagnose.Previous(v.app, label).Reason == v1alpha1.ReasonQuotaExceeded && !v.Unsupported {
		seen.Health = rollout.OverQuota // Only the last write can tell that a quota has no room for the Deployment itself.
	}
	if seen.MayHaveToGoBack() {
		render.KeepHistory(want)
	}
	v.WantedDeployments[label], v.Revisions, v.InlineFiles[seen.Revision] = want, append(v.Revisions, record), workload.ContentObjects(pod)
	v.Fresh[label] = v.observation(w, func(*corev1.Pod) bool { return false }).Deployment(nil, seen.Replicas)
	return seen
}

func (v *View) renderDeployment(w workload.Workload, deployment *appsv1.Deployment) (*appsv1.Deployment, v1alpha1.RevisionRecord) {
	if deployment == nil {
		return v.renderer.Deployment(w)
	}
	stored := render.Stored{Template: &deployment.Spec.Template, MayKeepAliases: v.mayKeepAliases(w, deployment)}
	// Once the status lists the last ready revision, one that it does not list is someone's edit, such as kubectl rollout undo.
	if whole := v.Snapshot.UnrecordedTemplates[w.Label()]; whole != nil && !render.IsRecorded(v.app, v.app.AppStatus().LastReady(w.Label()).Revision) {
		reason := diagnose.Previous(v.app, w.Label()).Reason
		stored.Unrecorded = &render.Unrecorded{Template: whole, FollowsSpec: reason == v1alpha1.ReasonAvailable || reason == v1alpha1.ReasonSleeping}
	}
	return v.renderer.DeploymentOver(w, stored)
}

// mayKeepAliases reports whether a workload is spared a restart for names that it does not call. A dependency is, unless it is crashing anyway.
func (v *View) mayKeepAliases(w workload.Workload, deployment *appsv1.Deployment) bool {
	// If that restart has failed and given way, it must stay what is wanted. Otherwise the record
	// of its failure would lapse, and the two versions would take turns for ever.
	if _, gaveWay := v.app.AppStatus().FailedVersion(w.Label()); gaveWay && status.Current(v.app) {
		return false
	}
	return w.Role == workload.Dependency && v.observationOf(w, deployment).Deployment(deployment, 1).Reason != v1alpha1.ReasonCrashLooping
}

// observationOf gathers the pods of a Deployment's present template.
func (v *View) observationOf(w workload.Workload, deployment *appsv1.Deployment) diagnose.Observation {
	return v.observation(w, func(pod *corev1.Pod) bool {
		return labelOf(pod) == w.Label() && render.Revision(&pod.ObjectMeta) == render.Revision(&deployment.Spec.Template.ObjectMeta)
	})
}

// observeStored fills in what the status records of a workload, its pods, and its Deployment, which may be nil.
func (v *View) observeStored(w workload.Workload, deployment *appsv1.Deployment, seen *rollout.Workload) {
	ready := v.app.AppStatus().LastReady(seen.Label)
	seen.ReadyRevision, seen.Displaced, seen.Replaced = ready.Revision, ready.Displaced, ready.Replaced
	v.observePods(w, seen)
	if deployment == nil {
		v.observeRecordedCompletion(w, seen)
		return
	}
	pod, isLive := &deployment.Spec.Template.Spec, !v.Snapshot.isTerminating(deployment)
	d := &rollout.Deployment{
		Revision: render.Revision(&deployment.Spec.Template.ObjectMeta), Replicas: *deployment.Spec.Replicas, Writes: workload.WrittenClaims(pod),
		OnProbation: render.OnProbation(deployment), StopsFirst: render.StopsFirst(deployment), OwnsData: render.OwnsData(deployment),
		StoppedAnother: render.KeepsHistory(deployment), Observed: deployment.Status.ObservedGeneration >= deployment.Generation,
		Available: isLive && deployment.Status.AvailableReplicas > 0, Complete: isLive && diagnose.Complete(deployment, *deployment.Spec.Replicas),
	}
	seen.Deployment, seen.ReadyRevision = d, status.ReadyRevision(v.app, seen.Label, d.Revision)
	v.InlineFiles[d.Revision] = workload.ContentObjects(pod)
	if d.Refused = (v.Refused || seen.IsOutdated()) && v.Snapshot.RefusesTemplate(seen.Label, pod); d.Refused {
		v.recheck(v.Now.Add(refusalRecheck)) // The spec may no longer name the refused object, and then nothing watches it.
	}
	v.observeRecordedCompletion(w, seen)
	v.observeHealth(w, deployment, seen)
}

func (v *View) observeHealth(w workload.Workload, deployment *appsv1.Deployment, seen *rollout.Workload) {
	o := v.observationOf(w, deployment)
	o.Unproven = seen.Deployment.Revision != seen.ReadyRevision
	if seen.IsOutdated() {
		o.Previous = diagnose.Finding{} // That was said of the wanted version.
	}
	v.observeProcess(o, seen)
	var finding diagnose.Finding
	switch replicas := seen.Deployment.Replicas; {
	case seen.Completed, seen.HasSucceeded:
		finding = diagnose.Available()
	case replicas > 0:
		finding = o.Deployment(deployment, replicas)
	case o.Previous.Reason == v1alpha1.ReasonWaitingForImage:
		finding = o.Previous // One that stops first is scaled to zero while its stuck pod is replaced.
	default:
		finding = diagnose.Available()
	}
	seen.Health = v.health(o, finding)
	if i := slices.IndexFunc(o.Pods, func(pod *corev1.Pod) bool { return !diagnose.Ended(pod) }); i >= 0 {
		seen.StartedAt = o.Pods[i].CreationTimestamp.Time
	}
	seen.ReadySince = o.ReadySince()
	for _, pod := range finding.Stuck {
		seen.Stuck = append(seen.Stuck, rollout.Stuck{Name: pod.Name, Created: diagnose.TryingSince(pod, pod), IsRunning: pod.Status.Phase == corev1.PodRunning})
	}
}
