package cli

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// change is an edit to one preview, which may not exist yet.
type change struct {
	key  client.ObjectKey
	edit func(*v1alpha1.PreviewApp) error
}

// applyAll rehearses every change first, so that a fault in the last document leaves the first unapplied.
func (s *session) applyAll(ctx context.Context, changes []change) ([]*v1alpha1.PreviewApp, error) {
	previews := make([]*v1alpha1.PreviewApp, len(changes))
	for _, rehearsal := range []bool{true, false} {
		for i, c := range changes {
			err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
				previews[i], err = s.apply(ctx, c, rehearsal)
				return err
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return previews, nil
}

func (s *session) apply(ctx context.Context, c change, rehearsal bool) (*v1alpha1.PreviewApp, error) {
	existing := &v1alpha1.PreviewApp{}
	err := s.client.Get(ctx, c.key, existing)
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	exists, preview := err == nil, existing.DeepCopy()
	switch source := sourceOf(existing); {
	case !exists:
		preview.Namespace, preview.Name = c.key.Namespace, c.key.Name
	case over(existing) && source != "":
		return nil, fmt.Errorf("%s has expired, and belongs to PreviewSource %s. Start it again with kubectl preview restart %[1]s", c.key.Name, source)
	case over(existing):
		preview = afresh(existing)
	}
	if err := c.edit(preview); err != nil {
		return nil, err
	}
	switch {
	case rehearsal && preview.UID != "":
		return preview, s.client.Update(ctx, preview, client.DryRunAll)
	case rehearsal:
		return preview, client.IgnoreAlreadyExists(s.client.Create(ctx, preview, client.DryRunAll))
	case preview.UID != "":
		return preview, s.client.Update(ctx, preview)
	case exists:
		return preview, s.replace(ctx, existing, preview)
	default:
		return preview, s.client.Create(ctx, preview)
	}
}

func sourceOf(preview *v1alpha1.PreviewApp) string {
	if owner := metav1.GetControllerOf(preview); owner != nil && owner.Kind == v1alpha1.KindPreviewSource {
		return owner.Name
	}
	return ""
}

// afresh is a new preview with the spec of an old one. A deadline that has passed becomes the same lifetime again.
func afresh(old *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	old = old.DeepCopy()
	delete(old.Annotations, corev1.LastAppliedConfigAnnotation)
	preview := &v1alpha1.PreviewApp{Spec: old.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: old.Namespace, Name: old.Name, Labels: old.Labels, Annotations: old.Annotations,
	}}
	if old.Spec.ExpiresAt != nil && over(old) {
		setLifetime(preview, max(deadline(old).Sub(old.CreationTimestamp.Time), time.Minute))
	}
	return preview
}

// replace deletes a preview and creates its successor. If the second step fails, the error holds the manifest.
func (s *session) replace(ctx context.Context, old, successor *v1alpha1.PreviewApp) error {
	if err := s.remove(ctx, old); err != nil {
		return err
	}
	err := s.client.Create(context.WithoutCancel(ctx), successor)
	if err == nil || apierrors.IsAlreadyExists(err) {
		return err
	}
	successor.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewApp))
	manifest, _ := yaml.Marshal(successor)
	return fmt.Errorf("%s was deleted, but could not be created again: %w\nIts manifest is:\n%s", old.Name, err, manifest)
}

// remove deletes this very preview, and not a successor.
func (s *session) remove(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	return client.IgnoreNotFound(s.client.Delete(ctx, preview, client.Preconditions{UID: &preview.UID}))
}
