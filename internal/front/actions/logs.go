package actions

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// WorkloadNames lists what people call an app's workloads.
func WorkloadNames(app v1alpha1.App) (names []string) {
	for _, w := range workload.All(app.AppSpec()) {
		names = append(names, workload.Shown(app, w.Name))
	}
	return names
}

// Workload finds a workload by what people call it, or else by its label or its name. No name means the app.
// A Compose service may be called app although another is the app, so the service's name wins.
func Workload(app v1alpha1.App, name string) (workload.Workload, error) {
	isService := func(w workload.Workload) bool { return w.Name != name && workload.Shown(app, w.Name) == name }
	if all := workload.All(app.AppSpec()); slices.ContainsFunc(all, isService) {
		return all[slices.IndexFunc(all, isService)], nil
	}
	return WorkloadByLabel(app, cmp.Or(name, v1alpha1.WorkloadApp))
}

// WorkloadByLabel is Workload for a link, in which the label wins.
func WorkloadByLabel(app v1alpha1.App, name string) (workload.Workload, error) {
	all := workload.All(app.AppSpec())
	for _, matches := range []func(workload.Workload) bool{
		func(w workload.Workload) bool { return w.Label() == name }, func(w workload.Workload) bool { return w.Name == name },
		func(w workload.Workload) bool { return workload.Shown(app, w.Name) == name },
	} {
		if i := slices.IndexFunc(all, matches); i >= 0 {
			return all[i], nil
		}
	}
	return workload.Workload{}, fmt.Errorf("%s has no workload %q; it has %s", app.GetName(), name, strings.Join(WorkloadNames(app), ", "))
}

// Selector selects a workload's pods, and its Deployment or Job.
func Selector(app v1alpha1.App, label string) labels.Set {
	key, value := v1alpha1.OwnerLabel(app)
	return labels.Set{key: value, v1alpha1.LabelWorkload: label}
}

// Pods lists a workload's pods that are not terminating, the oldest first. The manager keeps a failed version's pod for its
// log, and marks it with activeDeadlineSeconds. That pod counts as the newest, although the previous version has started since.
// Of a check it lists only the present run's pod, since an earlier run's log is about another version.
func (c *Cluster) Pods(ctx context.Context, app v1alpha1.App, label string) ([]corev1.Pod, error) {
	pods, err := c.Core.Pods(app.GetNamespace()).List(ctx, metav1.ListOptions{LabelSelector: Selector(app, label).String()})
	if err != nil {
		return nil, err
	}
	return podsOf(app, label, pods.Items), nil
}

// podsOf picks from an app's pods those that Pods returns.
func podsOf(app v1alpha1.App, label string, all []corev1.Pod) []corev1.Pod {
	name, _ := workload.NameOf(label)
	check, _ := status.Check(app, name)
	pods := slices.DeleteFunc(slices.Clone(all), func(pod corev1.Pod) bool {
		ofOtherRun := workload.IsCheckLabel(label) && pod.Labels[batchv1.JobNameLabel] != check.Job
		return pod.Labels[v1alpha1.LabelWorkload] != label || pod.DeletionTimestamp != nil || ofOtherRun
	})
	slices.SortStableFunc(pods, func(a, b corev1.Pod) int {
		return cmp.Or(cmp.Compare(ptr.Deref(a.Spec.ActiveDeadlineSeconds, 0), ptr.Deref(b.Spec.ActiveDeadlineSeconds, 0)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
	})
	return pods
}

// PodsWithLogs is Pods without those in which nothing has started.
func (c *Cluster) PodsWithLogs(ctx context.Context, app v1alpha1.App, label string) ([]corev1.Pod, error) {
	pods, err := c.Pods(ctx, app, label)
	name, _ := workload.NameOf(label)
	return withLogs(pods, name), err
}

func withLogs(pods []corev1.Pod, name string) []corev1.Pod {
	return slices.DeleteFunc(pods, func(pod corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodPending && ContainerToRead(&pod, name).Name == name
	})
}

// ContainerToRead is the container whose log says most of a workload: its own, or until that has started, the operator's one that holds it up.
func ContainerToRead(pod *corev1.Pod, name string) corev1.ContainerStatus {
	own := Container(pod, name)
	if helper, failing := failingHelper(pod); failing && !hasStarted(own) {
		return helper
	}
	own.Name = name
	return own
}

// failingHelper finds an init container or sidecar of the operator's that has failed, and has not recovered.
func failingHelper(pod *corev1.Pod) (corev1.ContainerStatus, bool) {
	if pod.Spec.ActiveDeadlineSeconds != nil || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		// The end of a pod stops its sidecars, with any exit code.
		if slices.ContainsFunc(pod.Status.ContainerStatuses, hasStarted) {
			return corev1.ContainerStatus{}, false
		}
	}
	for _, container := range slices.Backward(pod.Status.InitContainerStatuses) {
		ended := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
		if strings.HasPrefix(container.Name, "preview-") && !container.Ready && ended != nil && ended.ExitCode != 0 {
			return container, true
		}
	}
	return corev1.ContainerStatus{}, false
}

func hasStarted(container corev1.ContainerStatus) bool {
	return container.State.Running != nil || container.State.Terminated != nil || container.LastTerminationState.Terminated != nil
}

// FailureLog returns the last lines that a workload's failing container wrote, or "" if they cannot be read, and what to call that container.
func (c *Cluster) FailureLog(ctx context.Context, app v1alpha1.App, label string) (log, writer string) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	name, _ := workload.NameOf(label)
	pods, _ := c.Pods(ctx, app, label)
	for _, pod := range slices.Backward(pods) {
		// A container that is ready and has never restarted runs the previous version, and knows nothing of this failure.
		container := Container(&pod, name)
		if helper, failing := failingHelper(&pod); failing {
			container = helper
		}
		if container.Name == "" || container.Ready && container.RestartCount == 0 {
			continue
		}
		options := corev1.PodLogOptions{Container: container.Name, TailLines: new(int64(20)), Previous: container.State.Running != nil && container.RestartCount > 0}
		if text, err := c.Tail(ctx, &pod, options); err == nil && text != "" {
			return text, Writer(app, name, container)
		}
	}
	return "", ""
}

// Writer says whose log a container's is.
func Writer(app v1alpha1.App, name string, container corev1.ContainerStatus) string {
	if container.Name == name {
		return workload.Shown(app, name)
	}
	return fmt.Sprintf("%s, the operator's container in the pod of %s", container.Name, workload.Shown(app, name))
}

// Container is the status of a pod's container, which is empty until the pod has a node.
func Container(pod *corev1.Pod, name string) corev1.ContainerStatus {
	for _, container := range pod.Status.ContainerStatuses {
		if container.Name == name {
			return container
		}
	}
	return corev1.ContainerStatus{}
}

// MostLogBytes bounds what Tail returns.
const MostLogBytes = 256 << 10

// Tail reads the last lines of a log, as many as options.TailLines, or fewer if they are long.
func (c *Cluster) Tail(ctx context.Context, pod *corev1.Pod, options corev1.PodLogOptions) (string, error) {
	// The kubelet's byte limit cuts off the end, which is the part that explains a crash. So ask for fewer lines until all of them fit.
	options.LimitBytes = new(int64(MostLogBytes))
	for {
		text, err := c.Core.Pods(pod.Namespace).GetLogs(pod.Name, &options).Do(ctx).Raw()
		if err != nil || len(text) < MostLogBytes || *options.TailLines <= 1 {
			return string(text), err
		}
		options.TailLines = new(max(*options.TailLines/4, 1))
	}
}
