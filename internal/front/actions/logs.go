package actions

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// WorkloadNames lists what people call an app's workloads.
func WorkloadNames(app v1alpha1.App) (names []string) {
	for _, w := range workload.All(app.AppSpec()) {
		names = append(names, w.Name)
	}
	return names
}

// Workload finds a workload by its name or its label.
func Workload(app v1alpha1.App, name string) (workload.Workload, error) {
	all := workload.All(app.AppSpec())
	for _, matches := range []func(workload.Workload) bool{
		func(w workload.Workload) bool { return w.Label() == name }, func(w workload.Workload) bool { return w.Name == name },
	} {
		if i := slices.IndexFunc(all, matches); i >= 0 {
			return all[i], nil
		}
	}
	return workload.Workload{}, fmt.Errorf("%s has no workload %q; it has %s", app.GetName(), name, strings.Join(WorkloadNames(app), ", "))
}

// Selector selects a workload's pods, and its Deployment or Job.
func Selector(app v1alpha1.App, label string) labels.Set {
	if app.AppKind() == v1alpha1.KindWebApp {
		return labels.Set{v1alpha1.LabelWebApp: app.GetName(), v1alpha1.LabelWorkload: label}
	}
	return labels.Set{v1alpha1.LabelPreviewUID: string(app.GetUID()), v1alpha1.LabelWorkload: label}
}

// Pods lists a workload's pods that are not terminating, the oldest first. One that is kept for the logs of a failed
// version counts as the newest, although the version before has started since.
func (c *Cluster) Pods(ctx context.Context, app v1alpha1.App, label string) ([]corev1.Pod, error) {
	pods, err := c.Core.Pods(app.GetNamespace()).List(ctx, metav1.ListOptions{LabelSelector: Selector(app, label).String()})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(pods.Items, func(a, b corev1.Pod) int {
		return cmp.Or(cmp.Compare(ptr.Deref(a.Spec.ActiveDeadlineSeconds, 0), ptr.Deref(b.Spec.ActiveDeadlineSeconds, 0)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
	})
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil }), nil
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
	// The kubelet's own limit keeps the first bytes of those lines, and it is the last that tell of a crash.
	options.LimitBytes = new(int64(MostLogBytes))
	for {
		text, err := c.Core.Pods(pod.Namespace).GetLogs(pod.Name, &options).Do(ctx).Raw()
		if err != nil || len(text) < MostLogBytes || *options.TailLines <= 1 {
			return string(text), err
		}
		options.TailLines = new(max(*options.TailLines/4, 1))
	}
}
