package workload

import (
	"cmp"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Rerun is the last request to run a job again, or to try a version again that has given way, or "". The status remembers it, so that losing the annotation runs nothing.
func (w Workload) Rerun(app v1alpha1.App) string {
	return cmp.Or(fmt.Sprintf("%.64s", app.GetAnnotations()[v1alpha1.AnnotationRerunPrefix+w.Name]), app.AppStatus().Reruns[w.Name])
}
