package actions

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

// Wake counts as a visit: the preview wakes if it sleeps, and its idle time begins anew.
func (c *Cluster) Wake(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	_, err := c.edit(ctx, preview, func(latest *v1alpha1.PreviewApp) error {
		if status.Expired(latest) {
			return ExpiredError(latest.Name)
		}
		if lifecycle.IdleTime(latest) == 0 {
			return nil
		}
		if until := c.Now().Add(time.Second); until.After(lifecycle.LastActive(latest, time.Time{})) {
			metav1.SetMetaDataAnnotation(&latest.ObjectMeta, v1alpha1.AnnotationAwakeUntil, until.UTC().Format(time.RFC3339))
		}
		return nil
	})
	return err
}

// KeepAwake wakes a preview, and does so again well within each idle time until the context ends.
func (c *Cluster) KeepAwake(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	// The pause is short even for a long idle time, because someone may set or shorten that meanwhile.
	pause := time.Minute
	if idle := lifecycle.IdleTime(preview); idle > 0 {
		pause = min(pause, idle/3)
	}
	preview = preview.DeepCopy()
	if err := c.Wake(ctx, preview); err != nil {
		return err
	}
	go func() {
		_ = wait.PollUntilContextCancel(ctx, pause, false, func(ctx context.Context) (bool, error) {
			_ = c.Wake(ctx, preview) // The next wake may succeed. If the preview has gone, the caller notices that by itself.
			return false, nil
		})
	}()
	return nil
}
