package diagnose

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

// Observation is what is known of one workload, beside its Deployment or Job.
type Observation struct {
	workload.Workload
	// Pods are those of the wanted revision that are not ending.
	Pods  []*corev1.Pod
	Claim *corev1.PersistentVolumeClaim
	// Previous is the last finding for the same spec.
	Previous Finding
	Now      time.Time
}

// Complete reports whether a Deployment has the wanted number of pods, all up to date and available.
func Complete(deployment *appsv1.Deployment, replicas int32) bool {
	status := deployment.Status
	return status.ObservedGeneration >= deployment.Generation && *deployment.Spec.Replicas == replicas &&
		status.Replicas == replicas && status.UpdatedReplicas == replicas && status.AvailableReplicas == replicas
}

// Deployment diagnoses a workload that should have this many pods.
func (o Observation) Deployment(deployment *appsv1.Deployment, replicas int32) Finding {
	if Complete(deployment, replicas) {
		return Available()
	}
	for _, condition := range deployment.Status.Conditions {
		// With all its pods made, the condition is about the version before.
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue && len(o.Pods) < int(replicas) {
			return rejection(o.Name, condition.Message)
		}
	}
	if o.Claim != nil && (o.Claim.Status.Phase != corev1.ClaimBound || o.Claim.DeletionTimestamp != nil) {
		return o.storage()
	}
	return o.pods(found(v1alpha1.ReasonRollingOut, o.Name, "starting %s.", o.Image))
}

// JobEnded reports whether a Job has succeeded or failed for good.
func JobEnded(job *batchv1.Job, how batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == how && c.Status == corev1.ConditionTrue
	})
}

// Job diagnoses a setup that has not succeeded. A Job has no condition for a refused pod, so the
// caller passes the text of its FailedCreate event, if there is one.
func (o Observation) Job(job *batchv1.Job, refusal string) Finding {
	switch {
	case JobEnded(job, batchv1.JobFailed):
		if o.Previous.Reason == v1alpha1.ReasonSetupFailed && len(o.Pods) == 0 {
			return o.Previous
		}
		return found(v1alpha1.ReasonSetupFailed, o.Name,
			"%s. Read why with: kubectl logs job/%s. A new image or setup tries again, as does deleting the Job.", o.setupFailure(), job.Name)
	case refusal != "":
		return rejection(o.Name, refusal)
	default:
		return o.pods(found(v1alpha1.ReasonSettingUp, o.Name, "running %s before the app starts.", o.Image))
	}
}

func (o Observation) setupFailure() string {
	for _, pod := range slices.Backward(o.Pods) {
		if ended := o.container(pod).State.Terminated; ended != nil {
			return "the Job " + ending(ended)
		}
	}
	return "the Job failed"
}

func (o Observation) storage() Finding {
	const reason = v1alpha1.ReasonWaitingForStorage
	switch class := o.Claim.Spec.StorageClassName; {
	case o.Claim.DeletionTimestamp != nil:
		return found(reason, o.Name, "its volume %s is being deleted. An empty one follows once no pod uses it.", o.Claim.Name)
	case class == nil:
		return found(reason, o.Name, "the cluster has no default StorageClass. Set %s, or make a class the default.", o.Field("storage.storageClassName"))
	default:
		return found(reason, o.Name,
			"waiting for a volume of class %s and a node to use it. If this lasts, see: kubectl describe pvc %s", *class, o.Claim.Name)
	}
}

// pods returns the worst that any pod shows, or else progress.
func (o Observation) pods(progress Finding) Finding {
	worst, started := progress, false
	var stuck []*corev1.Pod
	var recheck time.Time
	for _, pod := range o.Pods {
		if pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded {
			continue
		}
		finding := o.pod(pod)
		started = started || pod.Status.Phase == corev1.PodRunning
		recheck = cmp.Or(recheck, finding.RecheckAt)
		if finding.Reason == v1alpha1.ReasonWaitingForImage {
			stuck = append(stuck, pod)
		}
		if !finding.Fine() && (worst.Reason == progress.Reason || finding.severity() > worst.severity()) {
			worst = finding
		}
	}
	// A pod that replaces a stuck one knows nothing yet; the status should not flicker meanwhile.
	if worst.Reason == progress.Reason && !started && o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
		worst = o.Previous
	}
	worst.Stuck, worst.RecheckAt = stuck, recheck
	return worst
}
