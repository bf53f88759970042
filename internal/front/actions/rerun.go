package actions

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// ToRerun is the workload that is meant where none is named: the only one that has failed, or else the only job or check.
func ToRerun(preview *v1alpha1.PreviewApp) (string, error) {
	names := rerunnable(preview)
	failed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return status.RunState(preview, name) != status.JobFailed })
	switch {
	case len(names) == 0:
		return "", fmt.Errorf("%s has neither setup nor a job nor a check", preview.Name)
	case len(names) == 1:
		return names[0], nil
	case len(failed) == 1:
		return failed[0], nil
	default:
		return "", fmt.Errorf("name the job or check to run again; %s has %s", preview.Name, shownList(preview, names))
	}
}

// NameToRerun gives the workload's own name for what people call it. It leaves a name that it does not know, for Rerun to refuse.
func NameToRerun(preview *v1alpha1.PreviewApp, called string) string {
	if w, err := Workload(preview, called); err == nil && called != "" {
		return w.Name
	}
	return called
}

func shownList(app v1alpha1.App, names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = workload.Shown(app, name)
	}
	return strings.Join(shown, ", ")
}

// rerunnable names the jobs and checks, the workloads that have completed, and those whose new version has given way.
func rerunnable(preview *v1alpha1.PreviewApp) (names []string) {
	for _, w := range workload.All(preview.AppSpec()) {
		if _, gaveWay := preview.Status.FailedVersion(w.Label()); w.IsJob() || gaveWay || status.Workload(preview, w.Label()).Completed {
			names = append(names, w.Name)
		}
	}
	return names
}

// Obstacle says why a workload will not get its turn: the whole rollout is held, or something that it comes after has failed.
func Obstacle(preview *v1alpha1.PreviewApp, name string) error {
	if !status.Failed(preview) {
		return nil
	}
	ready, blamed := preview.Status.ReadyCondition(), status.Blamed(preview).Name
	refused := blamed == "" || ready.Reason == v1alpha1.ReasonNameConflict
	_, isCheck := status.Check(preview, name)
	isEarlier := isCheck || slices.Contains(workload.Order(workload.All(preview.AppSpec())).Before(status.RunLabel(preview, name)), blamed)
	if (refused || isEarlier) && ready.Reason != v1alpha1.ReasonDataLost {
		return fmt.Errorf("%s cannot run until this is mended: %s", workload.Shown(preview, name), strings.TrimSuffix(ready.Message, "."))
	}
	return nil
}

// Rerun has setup, a job or a check run once more, or a version that has given way tried again, and returns the preview as stored. It cuts no run short.
func (c *Cluster) Rerun(ctx context.Context, preview *v1alpha1.PreviewApp, job string) (*v1alpha1.PreviewApp, error) {
	return c.edit(ctx, preview, func(latest *v1alpha1.PreviewApp) error {
		if status.Expired(latest) {
			return ExpiredError(latest.Name)
		}
		if names := rerunnable(latest); len(names) == 0 {
			return fmt.Errorf("%s has neither setup nor a job nor a check", latest.Name)
		} else if !slices.Contains(names, job) {
			return fmt.Errorf("%s has no job %q; it has %s", latest.Name, workload.Shown(latest, job), shownList(latest, names))
		}
		switch status.RunState(latest, job) {
		case status.JobRunning:
			return fmt.Errorf("%s is running now. Wait for its end, and then ask again", workload.Shown(latest, job))
		case status.JobWaiting: // The run that is about to begin will do.
		default:
			metav1.SetMetaDataAnnotation(&latest.ObjectMeta, v1alpha1.AnnotationRerunPrefix+job, c.Now().UTC().Format(time.RFC3339Nano))
		}
		return Obstacle(latest, job)
	})
}
