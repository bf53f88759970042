// Package ownurls keeps what pods need to call their app's own URLs: a Service that leads to the router, and the router's certificate.
// Neither can be shipped with the install, since the Service's port and the certificate's name are settings, which OLM gives only as variables.
package ownurls

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Reconciler repairs the Service once an app has asked for it, and keeps the copy of the certificate.
type Reconciler struct {
	Client   client.Client
	Live     client.Reader
	Settings settings.Settings

	mutex sync.Mutex
	// address is the Service's cluster IP. It is empty until an app has asked.
	address string
}

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	// A request has the kind of the object for its name.
	enqueue := func(kind string) handler.EventHandler {
		return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
			if name := object.GetName(); name != v1alpha1.OwnURLsName && name != r.Settings.TLSSecret {
				return nil
			}
			return []reconcile.Request{{NamespacedName: r.key(kind)}}
		})
	}
	return loop.New(mgr, "ownurls", 1, 30*time.Second).
		Watches(&corev1.Service{}, enqueue("Service")).Watches(converge.Metadata(workload.Secret), enqueue(workload.Secret)).Complete(r)
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	keep := r.repairService
	if request.Name == workload.Secret {
		keep = r.copyCertificate
	}
	switch err := keep(ctx); {
	case converge.Raced(err):
		return loop.AwaitCache, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return reconcile.Result{}, nil
	default:
		return reconcile.Result{}, err
	}
}

func (r *Reconciler) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: r.Settings.Namespace, Name: name}
}
