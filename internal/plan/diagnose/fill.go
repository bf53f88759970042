package diagnose

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/fill"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
)

func copiesFromImage(container corev1.ContainerStatus) bool {
	return strings.HasPrefix(container.Name, workload.FilesContainer)
}

// outcomeOf is empty for a helper that was killed, or that had nothing to say.
func outcomeOf(ended *corev1.ContainerStateTerminated) (outcome fill.Outcome) {
	if ended != nil {
		_ = json.Unmarshal([]byte(ended.Message), &outcome)
	}
	return outcome
}

func fillContainers(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.DeleteFunc(slices.Clone(pod.Status.InitContainerStatuses), func(c corev1.ContainerStatus) bool {
		return !copiesFromImage(c) && !strings.HasPrefix(c.Name, workload.CopyContainer)
	})
}

// blockedByFill explains a pod whose files the helper cannot put in place.
func (o Observation) blockedByFill(pod *corev1.Pod) (Finding, bool) {
	for _, c := range fillContainers(pod) {
		if waiting := c.State.Waiting; waiting != nil && copiesFromImage(c) && !beingCreated(waiting) && waiting.Reason != "CrashLoopBackOff" {
			images := o.Images()
			o.Image = "of the workload that fills its volume"
			if i := slices.IndexFunc(images, func(image string) bool { return strings.HasPrefix(c.Name, render.FillContainer(image)) }); i >= 0 {
				o.Image = images[i]
			}
			return o.waiting(waiting), true
		}
		if ended := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated); ended != nil && ended.ExitCode != 0 {
			// One that was only interrupted, as by a restart of its node, finishes its work at the next try.
			if outcomeOf(ended).Failure != "" || c.RestartCount > 1 || Ended(pod) || ended.Reason == "OOMKilled" {
				return o.fillFailure(ended), true
			}
		}
	}
	return Finding{}, false
}

func (o Observation) fillFailure(ended *corev1.ContainerStateTerminated) Finding {
	const reason = v1alpha1.ReasonCrashLooping
	outcome := outcomeOf(ended)
	volume, isDeclared := o.Volume(v1alpha1.Mount{Volume: v1alpha1.ShortName(outcome.Volume)})
	switch {
	case outcome.IsFull && isDeclared && volume.Size != "":
		return found(reason, o.Name, "its files do not fit into the volume %s, which has %s. Raise spec.volumes[%[1]s].size.", volume.Name, volume.Size)
	case outcome.IsFull:
		return found(reason, o.Name, "its node has no room for a copy of its files. Make them smaller, or ask an administrator.")
	case outcome.Failure != "":
		return found(reason, o.Name, "its files cannot be put in place: %s. Check %s and %s.", quotable(outcome.Failure), o.Field("files"), o.Field("mounts"))
	case ended.Reason == "OOMKilled":
		return found(v1alpha1.ReasonOutOfMemory, o.Name, "it ran out of memory while its files were put in place. Raise %s.", o.Field("resources.limits.memory"))
	case neverStarted(ended):
		return found(reason, o.Name, "its files cannot be put in place, since %s.", o.startFailure(ended.Message))
	default:
		return found(reason, o.Name, "its files cannot be put in place: the helper %s.", describeExit(ended))
	}
}

// withShortfall adds, to the finding of a workload that is fine, what the helper could not do without root.
func (o Observation) withShortfall(finding Finding) Finding {
	for _, pod := range o.Pods {
		for _, c := range fillContainers(pod) {
			if what := outcomeOf(c.State.Terminated).Shortfall; what != "" && finding.Fine() && finding.Message == "" {
				notice := found(finding.Reason, o.Name, "its volume differs from Docker's: without root, the helper could not %s.", quotable(what))
				finding.Message, finding.Detail = notice.Message, notice.Detail
			}
		}
	}
	return finding
}
