package actions

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/workload"
)

// JobToRerun is the job that is meant where none is named: the only one, or else the only one that has failed.
func JobToRerun(preview *v1alpha1.PreviewApp) (string, error) {
	names := jobNames(preview)
	failed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return JobState(preview, name) != workload.JobFailed })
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

func jobNames(preview *v1alpha1.PreviewApp) (names []string) {
	for _, w := range workload.All(preview.AppSpec()) {
		if w.IsJob() {
			names = append(names, w.Name)
		}
	}
	return names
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

// AwaitsRerun reports whether the status has yet to speak of some request to run a job again.
func AwaitsRerun(app v1alpha1.App) bool {
	return slices.ContainsFunc(workload.All(app.AppSpec()), func(w workload.Workload) bool {
		return w.IsJob() && w.Rerun(app) != app.AppStatus().Reruns[w.Name]
	})
}

// Obstacle says why a job will not get its turn: the spec is refused, or something that it comes after has failed.
func Obstacle(preview *v1alpha1.PreviewApp, job string) error {
	if preview.Status.Phase != v1alpha1.PhaseFailed || !lifecycle.Current(preview) {
		return nil
	}
	ready, all, earlier := preview.Status.ReadyCondition(), workload.All(preview.AppSpec()), sets.New(job+v1alpha1.JobSuffix)
	for range all {
		for _, w := range all {
			if earlier.Has(w.Label()) {
				earlier.Insert(w.Predecessors...)
			}
		}
	}
	refused := slices.Contains([]string{v1alpha1.ReasonNotAllowed, v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonSpecTooLarge}, ready.Reason)
	if blamed := Blamed(preview); refused || earlier.Has(blamed) && blamed != job+v1alpha1.JobSuffix && ready.Reason != v1alpha1.ReasonDataLost {
		return fmt.Errorf("%s cannot run until this is mended: %s", job, strings.TrimSuffix(ready.Message, "."))
	}
	return nil
}

// Rerun has setup or a job run once more, and returns the preview as stored. It cuts no run short.
func (c *Cluster) Rerun(ctx context.Context, preview *v1alpha1.PreviewApp, job string) (*v1alpha1.PreviewApp, error) {
	return c.edit(ctx, preview, func(latest *v1alpha1.PreviewApp) error {
		if err := canAsk(latest); err != nil {
			return err
		}
		if names := jobNames(latest); len(names) == 0 {
			return fmt.Errorf("%s has neither setup nor a job", latest.Name)
		} else if !slices.Contains(names, job) {
			return fmt.Errorf("%s has no job %q; it has %s", latest.Name, job, strings.Join(names, ", "))
		}
		switch JobState(latest, job) {
		case workload.JobRunning:
			return fmt.Errorf("%s is running now. Wait for its end, and then ask again", job)
		case workload.JobWaiting: // The run that is about to begin will do.
		default:
			metav1.SetMetaDataAnnotation(&latest.ObjectMeta, v1alpha1.AnnotationRerunPrefix+job, c.Now().UTC().Format(time.RFC3339Nano))
		}
		return Obstacle(latest, job)
	})
}
