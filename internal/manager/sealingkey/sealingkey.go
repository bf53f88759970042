// Package sealingkey makes the namespace's key for sealed values, and publishes its public half.
package sealingkey

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/seal"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// seedKey is the key of the Secret's data that holds the seed.
const seedKey = "seed"

// Setup adds the reconciler to a manager. It runs once at the start, and whenever the Secret or the ConfigMap changes.
func Setup(mgr manager.Manager, namespace string) error {
	request := reconcile.Request{NamespacedName: client.ObjectKey{Namespace: namespace, Name: v1alpha1.SealingKeyName}}
	theKey := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
		if object.GetName() != request.Name {
			return nil
		}
		return []reconcile.Request{request}
	})
	atStart := source.Func(func(_ context.Context, queue loop.Queue) error {
		queue.Add(request)
		return nil
	})
	return loop.New(mgr, "sealingkey", 1, 30*time.Second).WatchesRawSource(atStart).
		Watches(converge.Metadata(workload.Secret), theKey).Watches(converge.Metadata(workload.ConfigMap), theKey).
		Complete(reconciler{writer: mgr.GetClient(), live: mgr.GetAPIReader()})
}

type reconciler struct {
	writer client.Writer
	live   client.Reader
}

func (r reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	metadata := metav1.ObjectMeta{Namespace: request.Namespace, Name: request.Name, Labels: map[string]string{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}}
	var secret corev1.Secret
	err := r.live.Get(ctx, request.NamespacedName, &secret)
	if apierrors.IsNotFound(err) {
		// If another manager creates the Secret first, this fails, and the next pass publishes that manager's key.
		secret = corev1.Secret{ObjectMeta: *metadata.DeepCopy(), Immutable: new(true), Data: map[string][]byte{seedKey: seal.NewSeed()}}
		err = r.writer.Create(ctx, &secret)
	}
	if err == nil {
		err = r.publish(ctx, metadata, &secret)
	}
	if converge.Raced(err) {
		return loop.AwaitCache, nil
	}
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, err
}

func (r reconciler) publish(ctx context.Context, metadata metav1.ObjectMeta, secret *corev1.Secret) error {
	key, err := FromSecret(secret)
	if err != nil {
		return err
	}
	data := map[string]string{v1alpha1.SealingPublicKey: key.Public().String()}
	var published corev1.ConfigMap
	switch err := r.live.Get(ctx, client.ObjectKeyFromObject(secret), &published); {
	case apierrors.IsNotFound(err):
		return r.writer.Create(ctx, &corev1.ConfigMap{ObjectMeta: metadata, Data: data})
	case err != nil || published.Data[v1alpha1.SealingPublicKey] == data[v1alpha1.SealingPublicKey]:
		return err
	}
	published.Data = data
	return r.writer.Update(ctx, &published)
}

// FromSecret reads the key that the namespace's Secret holds.
func FromSecret(secret *corev1.Secret) (*seal.Key, error) {
	key, err := seal.NewKey(secret.Data[seedKey])
	if err != nil {
		return nil, fmt.Errorf("the Secret %s is damaged: %w. Restore it, or delete it to get a new key", secret.Name, err)
	}
	return key, nil
}
