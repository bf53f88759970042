// Package names tells the name servers in an app's running pods of names that are newer than their templates.
// So a new service or alias is known within seconds, and restarts no other.
// It also replaces a pod whose name server has found that it keeps the address of another that is gone.
package names

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Reconciler keeps the newer names on the pods of one kind of app.
type Reconciler struct {
	Kind     index.AppKind
	Client   client.Reader
	Writer   *converge.Writer
	Settings settings.Settings
}

// Reconcile implements reconcile.Reconciler. A request names an app.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	app := r.Kind.New()
	if err := r.Client.Get(ctx, request.NamespacedName, app, client.UnsafeDisableDeepCopy); err != nil || app.AppSpec().Discovery != v1alpha1.DiscoveryDNS {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	if err := r.Client.List(ctx, &pods, client.MatchingFields{index.ByApp: index.AppKey(app)}, client.UnsafeDisableDeepCopy); err != nil {
		return reconcile.Result{}, err
	}
	table := render.New(app, r.Settings).Names().String()
	// A spec with a mistake never runs, and its names may not fit into an annotation. The app's own reconciler reports that.
	isValid := sync.OnceValue(func() bool { return workload.Check(app.AppSpec()) == nil })
	var failures []error
	for i := range pods.Items {
		switch pod := &pods.Items[i]; {
		case Known(pod) == "" || pod.DeletionTimestamp != nil || diagnose.Ended(pod):
		case render.AsksForReplacement(pod):
			log.FromContext(ctx).Info("Replacing a pod that has kept the address of another that is gone", "pod", pod.Name)
			failures = append(failures, r.Writer.Delete(ctx, pod))
		case Known(pod) != table && isValid():
			failures = append(failures, r.Writer.AnnotatePod(ctx, pod, v1alpha1.AnnotationNewerNames, table))
		}
	}
	return reconcile.Result{}, errors.Join(failures...)
}

// Known is the table that a pod's name server goes by first. It is empty for a pod that has none.
func Known(pod client.Object) string {
	if newer := pod.GetAnnotations()[v1alpha1.AnnotationNewerNames]; newer != "" {
		return newer
	}
	return pod.GetAnnotations()[v1alpha1.AnnotationNames]
}

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	appOf := func(ctx context.Context, pod client.Object) []reconcile.Request {
		return r.Kind.Find(ctx, r.Client, index.ByApp, index.PodKey(pod))
	}
	news := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return Known(e.Object) != "" },
		UpdateFunc: func(e event.UpdateEvent) bool {
			pod, isPod := e.ObjectNew.(*corev1.Pod)
			return Known(e.ObjectNew) != Known(e.ObjectOld) || isPod && render.AsksForReplacement(pod)
		},
		DeleteFunc: func(event.DeleteEvent) bool { return false },
	}
	return loop.New(mgr, strings.ToLower(r.Kind.New().AppKind())+"-names", 4, 5*time.Second).
		For(r.Kind.New(), builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(appOf), builder.WithPredicates(news)).
		Complete(r)
}
