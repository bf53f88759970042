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
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// lendPullSecrets lets each Job that is about to be created pull the operator's image, for its pause. Logins are
// copied only now, so they are as fresh as the operator's own. A Job that cannot have them goes without the pause.
func (r *Reconciler) lendPullSecrets(ctx context.Context, v *view, plan rollout.Decisions) {
	if len(r.Settings.OwnImage.PullSecrets) == 0 {
		return
	}
	isPause := func(container corev1.Container) bool { return container.Image == r.Settings.OwnImage.Name }
	for label, wanted := range v.wanted {
		job, isJob := wanted.(*batchv1.Job)
		if !isJob || plan.Steps[label].Action != rollout.Apply || !slices.ContainsFunc(job.Spec.Template.Spec.InitContainers, isPause) {
			continue
		}
		pod := &job.Spec.Template.Spec
		if err := r.addPullSecrets(ctx, pod); err != nil {
			pod.InitContainers = slices.DeleteFunc(pod.InitContainers, isPause)
			r.Events.Warn(v.app, v1alpha1.ReasonReconcileFailed, fmt.Sprintf(
				"Job %s does not wait for the network, so its first connections may be refused. It cannot be given the pull secret of the operator's image: %v.", job.Name, err))
		}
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
