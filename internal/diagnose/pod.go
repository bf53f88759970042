package diagnose

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	// timeToListen passes before a running container is called NotListening.
	timeToListen = 5 * time.Second
	// timeToRecover passes before a running container's earlier crashes stop explaining it.
	timeToRecover = time.Minute
)

// container finds ours by name: a webhook may have put others ahead of it.
func (o Observation) container(pod *corev1.Pod) corev1.ContainerStatus {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == o.Name {
			return status
		}
	}
	return corev1.ContainerStatus{}
}

func (o Observation) pod(pod *corev1.Pod) Finding {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
			cause, _, _ := strings.Cut(condition.Message, " preemption:")
			return found(v1alpha1.ReasonUnschedulable, o.Name, "no node can take its pod: %s. Lower %s, or wait for a node.",
				sentence(cause), o.Field("resources.requests"))
		}
	}
	container := o.container(pod)
	if waiting := container.State.Waiting; waiting != nil {
		if finding, explained := o.waiting(waiting); explained {
			return finding
		}
	}
	if finding, crashing := o.crashes(container); crashing {
		return finding
	}
	if running := container.State.Running; running != nil && !container.Ready && o.Port != 0 {
		return o.notListening(running.StartedAt.Time)
	}
	return Available()
}

func (o Observation) waiting(state *corev1.ContainerStateWaiting) (Finding, bool) {
	switch state.Reason {
	case "ErrImagePull", "ImagePullBackOff":
		return o.pullFailure(state.Message), true
	case "InvalidImageName":
		return found(v1alpha1.ReasonInvalidImage, o.Name, "%s. Correct %s.", sentence(state.Message), o.Field("image")), true
	case "CreateContainerConfigError":
		switch {
		case strings.Contains(state.Message, "will run as root"):
			return found(v1alpha1.ReasonRunsAsRoot, o.Name, "image %s runs as root. Set %s to a user that it supports, or to 0 to allow root.",
				o.Image, o.Field("runAsUser")), true
		case strings.Contains(state.Message, "non-numeric user"):
			return found(v1alpha1.ReasonRunsAsRoot, o.Name, "image %s names its user, so the node cannot tell it from root. Set %s to that user's number.",
				o.Image, o.Field("runAsUser")), true
		case strings.Contains(state.Message, "not found"), strings.Contains(state.Message, "couldn't find key"):
			return found(v1alpha1.ReasonConfigMissing, o.Name, "%s. Add it, or correct %s.", sentence(state.Message), o.Field("env")), true
		}
	case "CreateContainerError":
		if strings.Contains(state.Message, "no command specified") {
			return found(v1alpha1.ReasonCrashLooping, o.Name, "image %s has no command. Set %s.", o.Image, o.Field("command")), true
		}
	}
	return Finding{}, false
}

// pullCauses turns a runtime's words, which hold addresses and request IDs, into stable advice.
var pullCauses = []struct {
	signs  []string
	advice string
}{
	{[]string{"no match for platform"}, "it was not built for the node's architecture. Push one that is"},
	{[]string{"unauthorized", "denied", "forbidden", "authoriz", "no basic auth"}, "the registry refuses it. Check the name and imagePullSecrets"},
	{[]string{"not found", "manifest unknown"}, "the registry does not have it yet. It starts by itself once pushed"},
	{[]string{"toomanyrequests", "too many requests"}, "the registry is limiting pulls. Sign in with imagePullSecrets, or use a mirror"},
	{[]string{"dial tcp", "no such host", "x509", "timeout"}, "the node cannot reach its registry. Check the name and the network"},
}

func (o Observation) pullFailure(text string) Finding {
	text = strings.ToLower(strings.ReplaceAll(text, o.Image, ""))
	for _, cause := range pullCauses {
		for _, sign := range cause.signs {
			if strings.Contains(text, sign) {
				return found(v1alpha1.ReasonWaitingForImage, o.Name, "waiting for image %s: %s.", o.Image, cause.advice)
			}
		}
	}
	// Between tries the kubelet may say only that it is backing off.
	if o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
		return o.Previous
	}
	return found(v1alpha1.ReasonWaitingForImage, o.Name, "waiting for image %s. It starts by itself once it can be pulled.", o.Image)
}

// crashes gives the same answer all through the kubelet's cycle of starting, ending and backing off.
func (o Observation) crashes(container corev1.ContainerStatus) (Finding, bool) {
	last := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
	if last == nil || container.Ready && o.Port != 0 {
		return Finding{}, false
	}
	crashes, recovered := container.RestartCount+1, time.Time{}
	if running := container.State.Running; running != nil {
		crashes, recovered = container.RestartCount, running.StartedAt.Add(timeToRecover)
		if !o.Now.Before(recovered) {
			return Finding{}, false
		}
	}
	var finding Finding
	switch {
	case last.Reason == "OOMKilled":
		finding = found(v1alpha1.ReasonOutOfMemory, o.Name, "it was killed for using too much memory. Raise %s.", o.Field("resources.limits.memory"))
	case crashes < 2: // The first restart is immediate, and often enough.
		return Finding{}, false
	default:
		finding = found(v1alpha1.ReasonCrashLooping, o.Name, "its container keeps stopping: it %s. Read its logs, and check %s and %s.",
			ending(last), o.Field("command"), o.Field("env"))
	}
	finding.RecheckAt = recovered
	return finding, true
}

func ending(state *corev1.ContainerStateTerminated) string {
	switch state.Reason {
	case "OOMKilled":
		return "ran out of memory"
	case "StartError":
		if _, cause, ok := strings.Cut(state.Message, "exec: "); ok {
			return "could not start " + sentence(strings.TrimSuffix(cause, ": unknown"))
		}
		return "could not start its command"
	default:
		return fmt.Sprintf("exited with code %d", state.ExitCode)
	}
}

func (o Observation) notListening(since time.Time) Finding {
	if due := since.Add(timeToListen); o.Now.Before(due) {
		return Finding{Reason: v1alpha1.ReasonAvailable, RecheckAt: due}
	}
	if o.HealthPath != "" {
		return found(v1alpha1.ReasonNotListening, o.Name, "it is running, but %s on port %d does not answer with success yet. If this lasts, check %s and %s.",
			o.HealthPath, o.Port, o.Field("healthPath"), o.Field("port"))
	}
	return found(v1alpha1.ReasonNotListening, o.Name,
		"it is running, but nothing accepts connections on port %d yet. If this lasts, check %s, and listen on 0.0.0.0.", o.Port, o.Field("port"))
}
