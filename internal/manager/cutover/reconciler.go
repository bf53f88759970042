// Package cutover makes an overlapping rollout one switch, by pinning a workload's Service to one version of its pods.
// It goes by the children alone and has its own queue, so no refused spec, failure or backlog of an app leaves a Service on pods that are gone.
package cutover

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
)

// Reconciler pins and unpins the apps' Services.
type Reconciler struct {
	Client client.Reader
	Writer *converge.Writer
	Clock  clock.PassiveClock
}

// Reconcile implements reconcile.Reconciler. A request names a Service, and so its Deployment too.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var service corev1.Service
	if err := r.Client.Get(ctx, request.NamespacedName, &service, client.UnsafeDisableDeepCopy); err != nil || index.PodKey(&service) == "" {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	pinned, isPinned := converge.PinOf(&service)
	want, recheckAt, err := r.wantedPin(ctx, &service, pinned)
	if err == nil && (want != pinned || want == "" && isPinned) {
		err = r.Writer.Pin(ctx, &service, want)
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	return loop.RequeueAt(recheckAt, r.Clock.Now()), nil
}

func (r *Reconciler) wantedPin(ctx context.Context, service *corev1.Service, pinned string) (pin string, recheckAt time.Time, err error) {
	var deployment appsv1.Deployment
	owner := metav1.GetControllerOfNoCopy(service)
	if err := r.Client.Get(ctx, client.ObjectKeyFromObject(service), &deployment, client.UnsafeDisableDeepCopy); err != nil || owner == nil {
		return "", time.Time{}, client.IgnoreNotFound(err)
	}
	if owner.Kind != v1alpha1.KindPreviewApp && *deployment.Spec.Replicas > 1 {
		return "", time.Time{}, nil // The first new pod of a large WebApp could not bear all of its requests.
	}
	var list corev1.PodList
	if err := r.Client.List(ctx, &list, client.MatchingFields{index.ByApp: index.PodKey(service)}, client.UnsafeDisableDeepCopy); err != nil {
		return "", time.Time{}, err
	}
	var pods []*corev1.Pod
	for i := range list.Items {
		if pod := &list.Items[i]; isOfSameWorkload(pod, service) {
			pods = append(pods, pod)
		}
	}
	if pin, recheckAt = choose(&deployment, pods, pinned, r.Clock.Now()); pin == "" && service.Spec.PublishNotReadyAddresses {
		pin = chooseAmongUnready(&deployment, pods)
	}
	return pin, recheckAt, nil
}

func isOfSameWorkload(a, b client.Object) bool {
	return a.GetLabels()[v1alpha1.LabelWorkload] == b.GetLabels()[v1alpha1.LabelWorkload]
}

func (r *Reconciler) servicesOf(ctx context.Context, pod client.Object) (requests []reconcile.Request) {
	var list corev1.ServiceList
	if err := r.Client.List(ctx, &list, client.MatchingFields{index.ByApp: index.PodKey(pod)}, client.UnsafeDisableDeepCopy); err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot look up the Services of a pod", "pod", pod.GetName())
	}
	for i := range list.Items {
		if service := &list.Items[i]; isOfSameWorkload(pod, service) {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(service)})
		}
	}
	return requests
}

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	return loop.New(mgr, "cutover", 8, time.Second).For(&corev1.Service{}).
		Watches(&appsv1.Deployment{}, &handler.EnqueueRequestForObject{}).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(r.servicesOf)).
		Complete(r)
}
