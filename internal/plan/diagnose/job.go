package diagnose

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

func hasCondition(job *batchv1.Job, condition batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == condition && c.Status == corev1.ConditionTrue
	})
}

// JobState returns the state of a Job by the workload's own container. If a webhook has added a container that keeps
// running, Kubernetes never ends the Job, and lingers is true.
func (o Observation) JobState(job *batchv1.Job) (state rollout.JobState, lingers bool) {
	if o.wasStoppedEarly() && !hasCondition(job, batchv1.JobFailed) {
		return rollout.JobCutOff, false
	}
	for _, pod := range o.Pods {
		own := o.container(pod).State
		othersRun := !Ended(pod) && slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
			return c.Name != o.Name && c.State.Terminated == nil
		})
		switch {
		case podCondition(pod, corev1.DisruptionTarget).Status == corev1.ConditionTrue:
		case own.Terminated != nil && own.Terminated.ExitCode == 0:
			return rollout.JobSucceeded, othersRun
		case own.Terminated != nil && othersRun:
			return rollout.JobFailed, true
		case own.Running != nil:
			state = rollout.JobRunning
		}
	}
	switch {
	case job.Status.Succeeded > 0 || hasCondition(job, batchv1.JobComplete):
		return rollout.JobSucceeded, false
	case hasCondition(job, batchv1.JobFailed):
		return rollout.JobFailed, false
	default:
		return state, false
	}
}

// wasStoppedEarly reports whether the container was told to stop before it had finished.
// It may then exit with 0, which Kubernetes would count as a success.
func (o Observation) wasStoppedEarly() bool {
	return slices.ContainsFunc(slices.Concat(o.Pods, o.Terminating), func(pod *corev1.Pod) bool {
		stopped, isStopped := stoppedAt(pod)
		own := o.container(pod).State
		return isStopped && (own.Running != nil || own.Terminated != nil && own.Terminated.ExitCode == 0 && !own.Terminated.FinishedAt.Time.Before(stopped))
	})
}

// stoppedAt is when a pod was evicted or deleted.
func stoppedAt(pod *corev1.Pod) (at time.Time, isStopped bool) {
	if disruption := podCondition(pod, corev1.DisruptionTarget); disruption.Status == corev1.ConditionTrue {
		return disruption.LastTransitionTime.Time, true
	}
	if pod.DeletionTimestamp == nil {
		return time.Time{}, false
	}
	return pod.DeletionTimestamp.Add(-time.Duration(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)) * time.Second), true
}

// RunningSince is when a job's container began its present run, or zero.
func (o Observation) RunningSince() (since time.Time) {
	for _, pod := range o.Pods {
		if running := o.container(pod).State.Running; running != nil {
			since = running.StartedAt.Time
		}
	}
	return since
}

// MayRun reports whether the workload's own container is running in a pod, or may run there again. Only a job's container is never restarted.
func (o Observation) MayRun(pod *corev1.Pod) bool {
	return !Ended(pod) && (!o.IsJob() || o.container(pod).State.Terminated == nil)
}

// Job diagnoses setup or a job. A Job has no condition for a refused pod, so the caller passes the text of
// its FailedCreate event, if there is one.
func (o Observation) Job(job *batchv1.Job, refusal string) Finding {
	switch state, _ := o.JobState(job); {
	case state == rollout.JobSucceeded:
		return Available()
	case state == rollout.JobFailed:
		return o.jobFailure(job)
	case refusal != "":
		return rejection(o.Workload, refusal)
	case o.Role == workload.Setup && o.After == nil:
		return o.podsAndClaims(found(v1alpha1.ReasonSettingUp, o.Name, "running %s before the app starts.", o.Image))
	default:
		return o.podsAndClaims(found(v1alpha1.ReasonSettingUp, o.Name, "running %s to its end.", o.Image))
	}
}

func (o Observation) jobFailure(job *batchv1.Job) Finding {
	if o.Previous.Reason == v1alpha1.ReasonSetupFailed && len(o.Pods) == 0 {
		return o.Previous
	}
	again := "A new image or a change to the job tries again, as does deleting the Job."
	if o.Role == workload.Setup {
		again = "A new image or setup tries again, as does deleting the Job."
	}
	what := "failed"
	for _, pod := range o.Pods {
		if cause, blocked := o.blockedByFill(pod); blocked && pod.Status.Reason == "" {
			finding := found(v1alpha1.ReasonSetupFailed, o.Name, "%s %s", cause.Detail, again)
			finding.JobFailure = cause.Detail
			return finding
		}
		ended := o.container(pod).State.Terminated
		switch {
		case pod.Status.Reason != "":
			what = "was ended by its node: " + quotable(pod.Status.Message)
		case ended != nil && neverStarted(ended):
			finding := found(v1alpha1.ReasonSetupFailed, o.Name, "%s. %s", o.startFailure(ended.Message), again)
			finding.JobFailure = o.startFailure(ended.Message) + "."
			return finding
		case ended != nil:
			what = describeExit(ended)
		}
	}
	failure := "the Job " + what + "."
	finding := found(v1alpha1.ReasonSetupFailed, o.Name, "%s Read why with: kubectl logs job/%s. %s", failure, job.Name, again)
	finding.JobFailure, finding.JobHasLog = failure, true
	return finding
}

// imageCheckPatience is how long an image check may have no pod before it is given up, since the cluster then refuses the pod.
const imageCheckPatience = 10 * time.Second

// ImageCheck tells from the image check's pod whether the workload's image can be pulled. The finding is fine unless the image is still awaited.
func (o Observation) ImageCheck(job *batchv1.Job, container string) (rollout.Images, Finding) {
	pending := found(v1alpha1.ReasonRollingOut, o.Name, "pulling %s before it starts.", o.Image)
	if o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
		pending = o.Previous
	}
	awaitFor := func(patience time.Duration, finding Finding) (rollout.Images, Finding) {
		if finding.RecheckAt = job.CreationTimestamp.Add(patience); o.Now.Before(finding.RecheckAt) {
			return rollout.ImagesAwaited, finding
		}
		return rollout.ImagesUnknown, Available()
	}
	switch {
	case job == nil:
		return rollout.ImagesAwaited, pending
	case hasCondition(job, batchv1.JobComplete) || hasCondition(job, batchv1.JobFailed):
		return rollout.ImagesPulled, Available()
	case len(o.Pods) == 0:
		return awaitFor(imageCheckPatience, pending)
	case Unscheduled(o.Pods[0]):
		return awaitFor(startPatience, Worst(pending, o.pod(o.Pods[0])))
	}
	state := containerNamed(o.Pods[0], container).State
	switch _, blocked := o.blockedByAddedContainer(o.Pods[0].Status.InitContainerStatuses); {
	case blocked:
		return rollout.ImagesUnknown, Available()
	case state.Waiting != nil && failedPull(state.Waiting):
		finding := o.pullFailure(state.Waiting.Message)
		finding.Stuck = o.Pods
		return rollout.ImagesAwaited, finding
	case state.Waiting != nil && state.Waiting.Reason == "InvalidImageName":
		return rollout.ImagesAwaited, o.waiting(state.Waiting)
	case state == corev1.ContainerState{} || state.Waiting != nil && beingCreated(state.Waiting):
		return rollout.ImagesAwaited, pending
	default:
		return rollout.ImagesPulled, Available()
	}
}
