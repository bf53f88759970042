package console

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

// saveProgress says how far the copy of an app's volumes to one snapshot has come.
func (c *Console) saveProgress(ctx context.Context, app v1alpha1.App, snapshot types.UID) []string {
	if !slices.ContainsFunc(app.AppStatus().Saves, func(save v1alpha1.SaveStatus) bool {
		return save.UID == string(snapshot) && save.State == v1alpha1.SaveCopying
	}) {
		return nil
	}
	return c.progress(ctx, app, v1alpha1.WorkloadSave, string(snapshot))
}

// restoreProgress says how far the copy from its snapshot has come.
func (c *Console) restoreProgress(ctx context.Context, app v1alpha1.App) []string {
	restore := app.AppStatus().Restore
	if restore == nil || restore.Done {
		return nil
	}
	return c.progress(ctx, app, v1alpha1.WorkloadRestore, restore.UID)
}

// progress returns the last line of each container that is copying. A page is of use without those, so it waits only briefly, and ignores errors.
func (c *Console) progress(ctx context.Context, app v1alpha1.App, label, snapshotUID string) (lines []string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	_ = c.asLogReader(ctx, func() error {
		pods, err := c.cluster.Pods(ctx, app, label)
		for i, pod := range pods {
			for _, container := range pod.Status.ContainerStatuses {
				if container.State.Running == nil || pod.Labels[v1alpha1.LabelSnapshotUID] != snapshotUID {
					continue
				}
				text, err := c.cluster.Tail(ctx, &pods[i], corev1.PodLogOptions{Container: container.Name, TailLines: new(int64(1))})
				if text = strings.TrimSpace(actions.PlainLog(text)); err == nil && text != "" {
					lines = append(lines, text)
				}
			}
		}
		return err
	})
	return lines
}
