package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// KeepPullSecrets keeps the narrowed copies of the operator's pull secrets as fresh as their sources.
// Logins rotate, and a pod that is evicted pulls the helper on its new node without any pass over its app.
func KeepPullSecrets(mgr manager.Manager, lookups *Lookups, own settings.OwnImage) error {
	if len(own.PullSecrets) == 0 {
		return nil
	}
	sources := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, secret client.Object) (requests []reconcile.Request) {
		for _, source := range own.PullSecrets {
			if secret.GetName() == source || secret.GetName() == render.LentPullSecret(source, own.Name) {
				requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKey{Namespace: secret.GetNamespace(), Name: source}})
			}
		}
		return requests
	})
	return loop.New(mgr, "pullsecret", 1, 30*time.Second).Watches(converge.Metadata(workload.Secret), sources).
		Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			_, err := lookups.copyPullSecret(ctx, mgr.GetClient(), request.Name, own.Name)
			return reconcile.Result{}, err
		}))
}

// lendPullSecrets lets a Job that is about to be created pull the operator's image. One that cannot, and needs that only to wait for the network, goes without the wait.
func (p *pass) lendPullSecrets(ctx context.Context, job *batchv1.Job) error {
	pod := &job.Spec.Template.Spec
	err := p.addPullSecrets(ctx, pod)
	if err == nil || len(pod.InitContainers) > 1 || !slices.Contains(pod.InitContainers[0].Command, "pause") {
		return err
	}
	pod.InitContainers = nil
	p.Events.Warn(p.app, v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Job %s does not wait for the network, so its first connections may be refused: %v.", job.Name, err))
	return nil
}

func (r *Reconciler) addPullSecrets(ctx context.Context, pod *corev1.PodSpec) error {
	return r.Lookups.AddPullSecrets(ctx, r.Client, r.Settings.OwnImage, pod)
}

// AddPullSecrets lets a pod that has a container of the operator's image pull it. It asks the API server only about an object that has changed.
func (l *Lookups) AddPullSecrets(ctx context.Context, writer client.Writer, own settings.OwnImage, pod *corev1.PodSpec) error {
	if !render.RunsOwnImage(pod, own) {
		return nil
	}
	var lent []corev1.LocalObjectReference
	for _, source := range own.PullSecrets {
		if hasLogin, err := l.copyPullSecret(ctx, writer, source, own.Name); err != nil {
			return fmt.Errorf("its pod cannot be given the pull secret of the operator's image: %w", err)
		} else if hasLogin {
			lent = append(lent, corev1.LocalObjectReference{Name: render.LentPullSecret(source, own.Name)})
		}
	}
	// Kubernetes gives a pod its ServiceAccount's pull secrets only if the pod names none. workload.NamedPullSecrets counts on this order.
	if len(lent) > 0 && len(pod.ImagePullSecrets) == 0 {
		ofAccount, err := l.pullSecretsOf(ctx, cmp.Or(pod.ServiceAccountName, "default"))
		if err != nil {
			return err
		}
		lent = append(lent, ofAccount...)
	}
	pod.ImagePullSecrets = slices.Concat(pod.ImagePullSecrets, lent)
	return nil
}

func (l *Lookups) pullSecretsOf(ctx context.Context, account string) ([]corev1.LocalObjectReference, error) {
	found, err := index.Metadata(ctx, l.cached, l.namespace, workload.Object{Kind: workload.ServiceAccount, Name: account})
	if err != nil || found == nil {
		return nil, err
	}
	return remembered(l.summaries, versionOf(found), func() ([]corev1.LocalObjectReference, error) {
		var accounts corev1.ServiceAccountList
		if err := l.live.List(ctx, &accounts, client.InNamespace(l.namespace), client.MatchingFields{"metadata.name": account}); err != nil || len(accounts.Items) == 0 {
			return nil, err
		}
		return accounts.Items[0].ImagePullSecrets, nil
	})
}

// copyPullSecret makes sure that a source has its narrowed copy. It reports whether the source has a login for the image.
func (l *Lookups) copyPullSecret(ctx context.Context, writer client.Writer, source, image string) (hasLogin bool, err error) {
	var versions [2]version
	for i, name := range []string{source, render.LentPullSecret(source, image)} {
		if found, err := index.Metadata(ctx, l.cached, l.namespace, workload.Object{Kind: workload.Secret, Name: name}); err != nil {
			return false, err
		} else if found != nil {
			versions[i] = versionOf(found)
		}
	}
	if versions[0] == (version{}) {
		return false, nil
	}
	hasLogin, err = remembered(l.summaries, versions, func() (bool, error) {
		var secret corev1.Secret
		if err := l.live.Get(ctx, client.ObjectKey{Namespace: l.namespace, Name: source}, &secret); err != nil {
			return false, client.IgnoreNotFound(err)
		}
		narrowed := render.NarrowedPullSecret(&secret, image)
		if narrowed == nil {
			return false, nil
		}
		return true, l.storePullSecret(ctx, writer, narrowed)
	})
	if hasLogin && versions[1] == (version{}) {
		l.summaries.Remove(versions) // The same versions come again if the copy is deleted.
	}
	return hasLogin, err
}

// storePullSecret may race with the passes of other apps, since they all share the Secret.
func (l *Lookups) storePullSecret(ctx context.Context, writer client.Writer, want *corev1.Secret) error {
	return retry.OnError(retry.DefaultRetry, converge.Raced, func() error {
		var stored corev1.Secret
		switch err := l.live.Get(ctx, client.ObjectKeyFromObject(want), &stored); {
		case apierrors.IsNotFound(err):
			return writer.Create(ctx, want.DeepCopy())
		case err != nil || equality.Semantic.DeepEqual(stored.Data, want.Data) && slices.Equal(stored.OwnerReferences, want.OwnerReferences):
			return err
		}
		stored.Data, stored.OwnerReferences = want.Data, want.OwnerReferences
		return writer.Update(ctx, &stored)
	})
}
