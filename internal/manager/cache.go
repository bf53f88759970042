package manager

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/arrivals"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/names"
	"neuralops.ca/preview-operator/internal/model/status"
)

// The kubelet reports a health check that gates nothing only in events.
// +kubebuilder:rbac:namespace=system,groups="",resources=events,verbs=watch

func cacheOptions(namespace string) cache.Options {
	return cache.Options{
		DefaultNamespaces: map[string]cache.Config{namespace: {}},
		DefaultTransform:  strip,
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Pod{}:   {Label: labels.SelectorFromSet(labels.Set{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy})},
			&corev1.Event{}: {Field: fields.SelectorFromSet(fields.Set{"involvedObject.kind": "Pod", "reason": "Unhealthy"})},
		},
	}
}

// strip drops what no reconciler reads, which is most of every object.
func strip(item any) (any, error) {
	switch object := item.(type) {
	case *corev1.Pod:
		return stripPod(object), nil
	case *corev1.Event:
		return stripEvent(object), nil
	case client.Object:
		status.Upgrade(object)
		object.SetManagedFields(nil)
		converge.Strip(object)
	}
	return item, nil
}

func stripPod(pod *corev1.Pod) *corev1.Pod {
	status := corev1.PodStatus{
		Phase: pod.Status.Phase, Reason: pod.Status.Reason, Message: pod.Status.Message,
		InitContainerStatuses: stripContainers(pod.Status.InitContainerStatuses), ContainerStatuses: stripContainers(pod.Status.ContainerStatuses),
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Status != corev1.ConditionTrue || condition.Type == corev1.DisruptionTarget || condition.Type == corev1.PodReady {
			status.Conditions = append(status.Conditions, condition)
		}
	}
	spec := corev1.PodSpec{NodeName: pod.Spec.NodeName}
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil || volume.ConfigMap != nil || volume.Secret != nil {
			spec.Volumes = append(spec.Volumes, volume)
		}
	}
	if slices.ContainsFunc(spec.Volumes, func(volume corev1.Volume) bool { return volume.PersistentVolumeClaim != nil }) {
		for _, container := range pod.Spec.Containers {
			spec.Containers = append(spec.Containers, corev1.Container{VolumeMounts: container.VolumeMounts})
		}
	}
	cached := &corev1.Pod{Spec: spec, Status: status, ObjectMeta: metav1.ObjectMeta{
		Name: pod.Name, Namespace: pod.Namespace, UID: pod.UID, ResourceVersion: pod.ResourceVersion, Labels: pod.Labels,
		CreationTimestamp: pod.CreationTimestamp, DeletionTimestamp: pod.DeletionTimestamp, DeletionGracePeriodSeconds: pod.DeletionGracePeriodSeconds, OwnerReferences: pod.OwnerReferences,
		Annotations: map[string]string{v1alpha1.AnnotationRevision: pod.Annotations[v1alpha1.AnnotationRevision], v1alpha1.AnnotationNames: names.Known(pod)},
	}}
	arrivals.Keep(pod, cached)
	return cached
}

// stripEvent keeps only the first word of the message, which names the probe. The rest is a command's output, and may hold a secret.
func stripEvent(event *corev1.Event) *corev1.Event {
	probe, _, _ := strings.Cut(event.Message, " ")
	return &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Name: event.Name, Namespace: event.Namespace, ResourceVersion: event.ResourceVersion},
		InvolvedObject: corev1.ObjectReference{Name: event.InvolvedObject.Name, UID: event.InvolvedObject.UID},
		Message:        strings.Clone(probe), Count: event.Count, LastTimestamp: event.LastTimestamp,
	}
}

func stripContainers(all []corev1.ContainerStatus) (kept []corev1.ContainerStatus) {
	for _, c := range all {
		kept = append(kept, corev1.ContainerStatus{
			Name: c.Name, Started: c.Started, Ready: c.Ready, RestartCount: c.RestartCount, State: c.State, LastTerminationState: c.LastTerminationState,
		})
	}
	return kept
}
