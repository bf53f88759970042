package render

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/helper/install"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// drainSeconds is how long a pod goes on serving once it is told to end. The router learns of that no sooner than the kubelet does.
const drainSeconds = 2

func drains(w workload.Workload) bool { return w.Listens() && w.Role != workload.Dependency }

// isKilled reports whether the stop signal is SIGKILL, which a container's first process takes only from outside.
func isKilled(w workload.Workload) bool {
	return workload.SignalNumber(w.StopSignal) == workload.SignalNumber("SIGKILL")
}

func sendsStopSignal(w workload.Workload) bool { return w.StopSignal != "" && !isKilled(w) }

// runsHelper reports whether the workload's own container runs the helper.
func runsHelper(w workload.Workload) bool {
	return w.RunAsName != "" || w.IsSupervised() || sendsStopSignal(w)
}

// command is the container's, behind the helper where that has work to do.
func command(w workload.Workload) []string {
	var flags []string
	if w.IsSupervised() {
		if flags = []string{"-on-success", string(w.OnSuccess)}; sendsStopSignal(w) {
			flags = append(flags, "-stop-signal", strconv.Itoa(workload.SignalNumber(w.StopSignal)))
		}
	}
	return asUser(w, w.Command, flags...)
}

// asUser has a command run as the workload's user. The kubelet starts each as root where that user is a name.
func asUser(w workload.Workload, command []string, flags ...string) []string {
	if w.RunAsName != "" {
		flags = append(flags, "-user", w.RunAsName)
		for _, group := range w.Groups {
			flags = append(flags, "-group", group)
		}
	}
	if len(flags) == 0 {
		return slices.Clone(command)
	}
	return slices.Concat([]string{install.Path, "run"}, flags, []string{"--"}, command)
}

func preStop(w workload.Workload) *corev1.Lifecycle {
	switch {
	case sendsStopSignal(w):
		stop := []string{install.Path, "stop", "-signal", strconv.Itoa(workload.SignalNumber(w.StopSignal))}
		if drains(w) {
			stop = append(stop, "-after", fmt.Sprint(drainSeconds, "s"))
		}
		return &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: stop}}}
	case drains(w):
		return &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: drainSeconds}}}
	default:
		return nil
	}
}

// setProcess sets those fields of a pod that follow from v1alpha1.Process.
func setProcess(w workload.Workload, pod *corev1.PodSpec) {
	if w.Init {
		pod.ShareProcessNamespace = new(true) // The pod's pause program is then process 1, and reaps orphans.
	}
	if w.StopSeconds == nil && !isKilled(w) {
		return
	}
	// With no grace at all, Kubernetes would forget the pod while it may still be writing to its volume.
	grace := int64(1)
	if !isKilled(w) {
		grace = max(grace, int64(*w.StopSeconds))
	}
	if drains(w) {
		grace += drainSeconds
	}
	pod.TerminationGracePeriodSeconds = &grace
}
