package actions

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// ToRerun is the workload that is meant where none is named: the only one that has failed, or else the only job.
func ToRerun(preview *v1alpha1.PreviewApp) (string, error) {
	names := rerunnable(preview)
	failed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return RunState(preview, name) != workload.JobFailed })
	switch {
	case len(names) == 0:
		return "", fmt.Errorf("%s has neither setup nor a job", preview.Name)
	case len(names) == 1:
		return names[0], nil
	case len(failed) == 1:
		return failed[0], nil
	default:
		return "", fmt.Errorf("name the job to run again; %s has %s", preview.Name, strings.Join(names, ", "))
	}
}

// rerunnable names the jobs, and the workloads whose new version has given way.
func rerunnable(preview *v1alpha1.PreviewApp) (names []string) {
	for _, w := range workload.All(preview.AppSpec()) {
		if _, gaveWay := preview.Status.FailedVersion(w.Label()); w.IsJob() || gaveWay {
			names = append(names, w.Name)
		}
	}
	return names
}

// RunLabel is the label of what a rerun by this name means. That is a job if there is one.
func RunLabel(app v1alpha1.App, name string) string {
	if _, err := Workload(app, name+v1alpha1.JobSuffix); err == nil {
		return name + v1alpha1.JobSuffix
	}
	return name
}

// RunState is JobState for a job. For another workload it says, in the same words, how far the try of its new version has come.
func RunState(app v1alpha1.App, name string) string {
	if RunLabel(app, name) != name {
		return JobState(app, name)
	}
	status := app.AppStatus()
	_, gaveWay := status.FailedVersion(name)
	isAvailable := func(w v1alpha1.WorkloadStatus) bool { return w.Name == name && w.Reason == v1alpha1.ReasonAvailable }
	switch {
	case !lifecycle.Current(app) || (workload.Workload{Name: name}).Rerun(app) != status.Reruns[name]:
		return workload.JobWaiting
	case gaveWay && !status.Interrupted: // A try lasts until the version before is back.
		return workload.JobFailed
	case status.Phase == v1alpha1.PhaseReady || slices.ContainsFunc(status.Workloads, isAvailable):
		return workload.JobDone
	default:
		return workload.JobRunning
	}
}

// JobState is how far a job has come. It is waiting while the status has yet to speak of the last request to run it.
func JobState(app v1alpha1.App, name string) string {
	asked := workload.Workload{Role: workload.Job, Name: name}.Rerun(app)
	for _, job := range workload.JobStates(app.AppStatus()) {
		if job.Name == name && lifecycle.Current(app) && asked == app.AppStatus().Reruns[name] {
			return job.State
		}
	}
	return workload.JobWaiting
}

// AwaitsRerun reports whether the status has yet to speak of some request to run something again.
func AwaitsRerun(app v1alpha1.App) bool {
	return slices.ContainsFunc(workload.All(app.AppSpec()), func(w workload.Workload) bool {
		return w.Rerun(app) != app.AppStatus().Reruns[w.Name]
	})
}

// Obstacle says why a workload will not get its turn: the whole rollout is held, or something that it comes after has failed.
func Obstacle(preview *v1alpha1.PreviewApp, name string) error {
	if preview.Status.Phase != v1alpha1.PhaseFailed || !lifecycle.Current(preview) {
		return nil
	}
	ready, blamed := preview.Status.ReadyCondition(), Blamed(preview)
	// A refusal is about the whole spec, so no workload has it for its own state.
	isOwn := func(w v1alpha1.WorkloadStatus) bool { return w.Reason == ready.Reason && w.Message == ready.Message }
	refused := len(preview.Status.Workloads) > 0 && !slices.ContainsFunc(preview.Status.Workloads, isOwn) || ready.Reason == v1alpha1.ReasonNameConflict
	isEarlier := slices.ContainsFunc(workload.Earlier(workload.All(preview.AppSpec()), RunLabel(preview, name)), func(w workload.Workload) bool { return w.Label() == blamed })
	if (refused || isEarlier) && ready.Reason != v1alpha1.ReasonDataLost {
		return fmt.Errorf("%s cannot run until this is mended: %s", name, strings.TrimSuffix(ready.Message, "."))
	}
	return nil
}

// Rerun has setup or a job run once more, or a version that has given way tried again, and returns the preview as stored. It cuts no run short.
func (c *Cluster) Rerun(ctx context.Context, preview *v1alpha1.PreviewApp, job string) (*v1alpha1.PreviewApp, error) {
	return c.edit(ctx, preview, func(latest *v1alpha1.PreviewApp) error {
		if err := canAsk(latest); err != nil {
			return err
		}
		if names := rerunnable(latest); len(names) == 0 {
			return fmt.Errorf("%s has neither setup nor a job", latest.Name)
		} else if !slices.Contains(names, job) {
			return fmt.Errorf("%s has no job %q; it has %s", latest.Name, job, strings.Join(names, ", "))
		}
		switch RunState(latest, job) {
		case workload.JobRunning:
			return fmt.Errorf("%s is running now. Wait for its end, and then ask again", job)
		case workload.JobWaiting: // The run that is about to begin will do.
		default:
			metav1.SetMetaDataAnnotation(&latest.ObjectMeta, v1alpha1.AnnotationRerunPrefix+job, c.Now().UTC().Format(time.RFC3339Nano))
		}
		return Obstacle(latest, job)
	})
}
