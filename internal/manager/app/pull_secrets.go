package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/plan/render"
)

// lendPullSecrets lets a Job that is about to be created pull the operator's image, which runs its wait for the network.
// The logins are copied only now, so they are as fresh as the operator's own. A Job that cannot have them goes without the wait.
func (p *pass) lendPullSecrets(ctx context.Context, job *batchv1.Job) {
	pod, isWait := &job.Spec.Template.Spec, func(container corev1.Container) bool { return container.Image == p.Settings.OwnImage.Name }
	if len(p.Settings.OwnImage.PullSecrets) == 0 || !slices.ContainsFunc(pod.InitContainers, isWait) {
		return
	}
	if err := p.addPullSecrets(ctx, pod); err != nil {
		pod.InitContainers = slices.DeleteFunc(pod.InitContainers, isWait)
		p.Events.Warn(p.app, v1alpha1.ReasonReconcileFailed, fmt.Sprintf(
			"Job %s does not wait for the network, so its first connections may be refused. It cannot be given the pull secret of the operator's image: %v.", job.Name, err))
	}
}

func (r *Reconciler) addPullSecrets(ctx context.Context, pod *corev1.PodSpec) error {
	var lent []corev1.LocalObjectReference
	for _, name := range r.Settings.OwnImage.PullSecrets {
		var source corev1.Secret
		if err := r.Live.Get(ctx, client.ObjectKey{Namespace: r.Settings.Namespace, Name: name}, &source); client.IgnoreNotFound(err) != nil {
			return err
		}
		if narrowed := render.NarrowedPullSecret(&source, r.Settings.OwnImage.Name); narrowed != nil {
			if err := r.storePullSecret(ctx, narrowed); err != nil {
				return err
			}
			lent = append(lent, corev1.LocalObjectReference{Name: narrowed.Name})
		}
	}
	// Kubernetes gives a pod its ServiceAccount's pull secrets only if the pod names none.
	if len(lent) > 0 && len(pod.ImagePullSecrets) == 0 {
		var accounts corev1.ServiceAccountList
		named := client.MatchingFields{"metadata.name": cmp.Or(pod.ServiceAccountName, "default")}
		if err := r.Live.List(ctx, &accounts, client.InNamespace(r.Settings.Namespace), named); err != nil {
			return err
		}
		for _, account := range accounts.Items {
			pod.ImagePullSecrets = account.ImagePullSecrets
		}
	}
	pod.ImagePullSecrets = append(pod.ImagePullSecrets, lent...)
	return nil
}

// storePullSecret may race with the passes of other apps, since they all share the Secret.
func (r *Reconciler) storePullSecret(ctx context.Context, want *corev1.Secret) error {
	return retry.OnError(retry.DefaultRetry, converge.Raced, func() error {
		var stored corev1.Secret
		switch err := r.Live.Get(ctx, client.ObjectKeyFromObject(want), &stored); {
		case apierrors.IsNotFound(err):
			return r.Client.Create(ctx, want.DeepCopy())
		case err != nil || equality.Semantic.DeepEqual(stored.Data, want.Data):
			return err
		}
		stored.Data = want.Data
		return r.Client.Update(ctx, &stored)
	})
}
