package actions

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

// ExtendTo is Extend for a request that may arrive twice. It leaves a later deadline as it is.
func (c *Cluster) ExtendTo(ctx context.Context, preview *v1alpha1.PreviewApp, deadline time.Time) (*v1alpha1.PreviewApp, error) {
	return c.edit(ctx, preview, func(latest *v1alpha1.PreviewApp) error {
		if status.Expired(latest) {
			return ExpiredError(latest.Name)
		}
		if deadline.After(lifecycle.KnownDeadline(latest)) {
			latest.Spec.ExpiresAt = &metav1.Time{Time: deadline}
		}
		return nil
	})
}

// ExtendSnapshotTo is the same for ExtendSnapshot.
func (c *Cluster) ExtendSnapshotTo(ctx context.Context, snapshot *v1alpha1.PreviewSnapshot, deadline time.Time) (*v1alpha1.PreviewSnapshot, error) {
	return c.moveSnapshotDeadline(ctx, snapshot, func(from time.Time) time.Time {
		if deadline.After(from) {
			return deadline
		}
		return from
	})
}
