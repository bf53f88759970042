package converge

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// pinKey, in a Service's selector, narrows it to the pods of one ReplicaSet.
const pinKey = appsv1.DefaultDeploymentUniqueLabelKey

// PinOf returns the pod-template-hash that a Service is pinned to. Someone may have pinned it to an empty hash, which selects no pod,
// so only isPinned says whether there is a pin.
func PinOf(service *corev1.Service) (podTemplateHash string, isPinned bool) {
	podTemplateHash, isPinned = service.Spec.Selector[pinKey]
	return podTemplateHash, isPinned
}

// Pin narrows a Service to the pods with this pod-template-hash, or to all of its pods again for "".
// A pin is no part of a Service's digest, so Ensure neither undoes it nor counts it as an edit.
func (w *Writer) Pin(ctx context.Context, cached *corev1.Service, podTemplateHash string) error {
	return w.amend(ctx, cached, func(stored client.Object) {
		service, _ := stored.(*corev1.Service)
		if podTemplateHash == "" {
			delete(service.Spec.Selector, pinKey)
		} else {
			service.Spec.Selector = labels.Merge(service.Spec.Selector, labels.Set{pinKey: podTemplateHash})
		}
	})
}

// Label sets one label on a child.
func (w *Writer) Label(ctx context.Context, cached client.Object, key, value string) error {
	return w.amend(ctx, cached, func(stored client.Object) {
		stored.SetLabels(labels.Merge(stored.GetLabels(), labels.Set{key: value}))
	})
}

// AnnotatePod sets one annotation on a pod, unless that is gone.
func (w *Writer) AnnotatePod(ctx context.Context, cached *corev1.Pod, key, value string) error {
	blank := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: cached.Namespace, Name: cached.Name}}
	annotated := blank.DeepCopy()
	annotated.Annotations = map[string]string{key: value}
	if err := w.client.Patch(ctx, annotated, client.MergeFrom(blank)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("annotating Pod %s: %w", cached.Name, err)
	}
	return nil
}

// amend reads a child from the API server, since the cache has only a part of it, and updates it.
// It does nothing if another object has since taken the name.
func (w *Writer) amend(ctx context.Context, cached client.Object, change func(stored client.Object)) error {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		before := mustKind(cached).blank()
		if err := w.live.Get(ctx, client.ObjectKeyFromObject(cached), before); err != nil || before.GetUID() != cached.GetUID() {
			return err
		}
		after, _ := before.DeepCopyObject().(client.Object)
		if change(after); equality.Semantic.DeepEqual(after, before) {
			return nil
		}
		return w.client.Update(ctx, after)
	})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("writing %s %s: %w", KindOf(cached), cached.GetName(), err)
	}
	return nil
}
