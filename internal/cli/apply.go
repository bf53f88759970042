package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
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

// writeRetry outlasts a crowd of other writers.
var writeRetry = wait.Backoff{Steps: 12, Duration: 10 * time.Millisecond, Factor: 1.5, Jitter: 1}

// overtaken reports whether someone else has created, changed or deleted the preview since it was read.
func overtaken(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	deleted := ok && apierrors.IsNotFound(err) && status.ErrStatus.Details != nil && status.ErrStatus.Details.Group == v1alpha1.GroupVersion.Group
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || deleted
}

// applyAll rehearses every change first, so that a fault in the last document leaves the first unapplied.
func (s *session) applyAll(ctx context.Context, changes []change) ([]*v1alpha1.PreviewApp, error) {
	for _, c := range changes {
		if err := retry.OnError(writeRetry, overtaken, func() error { return s.rehearse(ctx, c) }); err != nil {
			return nil, err
		}
	}
	previews := make([]*v1alpha1.PreviewApp, len(changes))
	for i, c := range changes {
		err := retry.OnError(writeRetry, overtaken, func() (err error) {
			previews[i], err = s.apply(ctx, c)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return previews, nil
}

// prepare reads a preview, and returns it also as it should be. That has no UID if it is to be created.
func (s *session) prepare(ctx context.Context, c change) (existing stored, preview *v1alpha1.PreviewApp, err error) {
	existing, err = s.read(ctx, c.key)
	if client.IgnoreNotFound(err) != nil {
		return existing, nil, err
	}
	switch preview = existing.preview.DeepCopy(); {
	case err != nil:
		preview.Namespace, preview.Name = c.key.Namespace, c.key.Name
	case over(preview) && sourceOf(preview) != "":
		return existing, nil, fmt.Errorf("%s has expired, and belongs to PreviewSource %s. Start it again with kubectl preview restart %[1]s", c.key.Name, sourceOf(preview))
	case over(preview):
		preview = afresh(preview)
	}
	return existing, preview, c.edit(preview)
}

func (s *session) rehearse(ctx context.Context, c change) error {
	existing, preview, err := s.prepare(ctx, c)
	if err != nil {
		return err
	}
	return s.dryRun(ctx, existing, preview)
}

func (s *session) dryRun(ctx context.Context, existing stored, preview *v1alpha1.PreviewApp) error {
	_, err := save(ctx, client.NewDryRunClient(s.client), existing, preview)
	return client.IgnoreAlreadyExists(err)
}

func (s *session) apply(ctx context.Context, c change) (*v1alpha1.PreviewApp, error) {
	existing, preview, err := s.prepare(ctx, c)
	switch {
	case err != nil:
		return nil, err
	case preview.UID != existing.preview.UID:
		return s.replace(ctx, existing, preview)
	default:
		return save(ctx, s.client, existing, preview)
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
func (s *session) replace(ctx context.Context, old stored, successor *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	// Ctrl-C between the two steps would lose the spec.
	s.uninterruptible.Lock()
	defer s.uninterruptible.Unlock()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), replacePatience)
	defer cancel()
	if err := s.remove(ctx, old.preview); err != nil {
		return nil, err
	}
	// A finalizer, such as a GitOps tool's, keeps the old one for a while.
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		found, _ := s.read(ctx, client.ObjectKeyFromObject(old.preview)) // After a failed read, the creation tells.
		return found.preview.UID != old.preview.UID, nil
	})
	if err != nil {
		err = fmt.Errorf("a finalizer still holds it after %s", replacePatience)
	} else {
		var created *v1alpha1.PreviewApp
		if created, err = save(ctx, s.client, old, successor); err == nil || apierrors.IsAlreadyExists(err) {
			return created, err
		}
	}
	whole, _ := old.with(successor)
	manifest, _ := yaml.Marshal(whole)
	return nil, lostError{fmt.Errorf("%s was deleted, but could not be created again: %w\nIts manifest is:\n%s", successor.Name, err, manifest)}
}

// replacePatience bounds how long a replacement holds up Ctrl-C.
const replacePatience = 10 * time.Second

// lostError is shown even after Ctrl-C.
type lostError struct{ error }

// remove deletes this very preview, and not a successor.
func (s *session) remove(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	return client.IgnoreNotFound(s.client.Delete(ctx, preview, client.Preconditions{UID: &preview.UID}))
}
