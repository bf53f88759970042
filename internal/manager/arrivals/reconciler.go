// Package arrivals starts a pod that waits for an image as soon as the registry has that image.
//
// After a failed pull the kubelet pauses for up to five minutes, but only for that spelling of the image's name.
// So the pod's image gets the digest that has arrived, and the kubelet pulls at once. No pod or Job is replaced, and no template changes.
// Where the manager cannot ask the registry, package rollout still replaces the pod from time to time.
package arrivals

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/manager/registries"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/internal/remote/registry"
)

// workers bounds the questions that are under way, to all registries together.
const workers = 16

// Reconciler watches the registries for the images that pods wait for.
type Reconciler struct {
	Client   client.Client
	Logins   *registries.Logins
	Settings settings.Settings
	Clock    clock.PassiveClock
	watcher  *registry.Watcher
}

// Reconcile implements reconcile.Reconciler. A request names a pod.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var pod corev1.Pod
	if err := r.Client.Get(ctx, request.NamespacedName, &pod); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	reach := previews.ReachOf(r.fromOf(ctx, &pod), r.Settings)
	var secrets []v1alpha1.Reference
	for _, secret := range pod.Spec.ImagePullSecrets {
		secrets = append(secrets, v1alpha1.Reference{Name: v1alpha1.ObjectName(secret.Name)})
	}
	identity, access := fmt.Sprintf("%q %q", reach, secrets), r.Logins.Access(ctx, reach, secrets)

	pinned, changed, next := pod.DeepCopy(), false, time.Time{}
	for _, image := range reach.Allowed(awaited(&pod)) {
		answer := r.watcher.Ask(ctx, identity, access, image)
		if answer.Err != nil {
			log.FromContext(ctx).V(1).Info("Cannot ask the registry for an image that a pod waits for", "image", image, "error", answer.Err.Error())
		}
		if answer.Digest != "" && pin(pinned, image, answer.Digest, r.Clock.Now()) {
			changed = true
		}
		if next.IsZero() || answer.Next.Before(next) {
			next = answer.Next
		}
	}
	if changed {
		// The lock keeps the patch from restarting a container that has started meanwhile. A conflict means that an event is on its way.
		err := r.Client.Patch(ctx, pinned, client.StrategicMergeFrom(&pod, client.MergeFromWithOptimisticLock{}))
		if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
			return reconcile.Result{}, fmt.Errorf("giving Pod %s the digest of its image: %w", pod.Name, err)
		}
	}
	return loop.RequeueAt(next, r.Clock.Now()), nil
}

// fromOf gives the from of the source that the pod's preview belongs to, which may name a private registry. It is empty for any other pod.
func (r *Reconciler) fromOf(ctx context.Context, pod *corev1.Pod) *v1alpha1.From {
	var preview v1alpha1.PreviewApp
	var source v1alpha1.PreviewSource
	get := func(name string, into client.Object) bool {
		return r.Client.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: name}, into, client.UnsafeDisableDeepCopy) == nil
	}
	if get(pod.Labels[v1alpha1.LabelPreview], &preview) && get(preview.Labels[v1alpha1.LabelSource], &source) && metav1.IsControlledBy(&preview, &source) && source.Spec.From != nil {
		return source.Spec.From
	}
	return &v1alpha1.From{}
}

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	r.watcher = registry.NewWatcher(r.Clock, registry.DefaultPatience)
	waits := predicate.NewPredicateFuncs(func(object client.Object) bool {
		pod, isPod := object.(*corev1.Pod)
		return isPod && isWaiting(pod)
	})
	return loop.New(mgr, "image-arrivals", workers, time.Minute).For(&corev1.Pod{}, builder.WithPredicates(waits)).Complete(r)
}
