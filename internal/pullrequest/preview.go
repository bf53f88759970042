package pullrequest

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/workload"
)

// Name is the name of a request's preview.
func Name(source *v1alpha1.PreviewSource, number int64) string {
	return fmt.Sprintf("%s-pr-%d", source.Name, number)
}

// Number is the request that a source's preview is for. It goes by the name, which no edit can change.
func Number(source *v1alpha1.PreviewSource, previewName string) (number int64, ok bool) {
	number, err := strconv.ParseInt(previewName[min(len(previewName), len(source.Name+"-pr-")):], 10, 64)
	return number, err == nil && Name(source, number) == previewName
}

// Preview returns the preview that a request should have: a new one, or a copy of the existing one.
// Edits to the spec by hand last until the commit or the template changes; a later deadline lasts for good.
func (s Situation) Preview(request forge.PullRequest, existing *v1alpha1.PreviewApp) (*v1alpha1.PreviewApp, error) {
	template, err := Fill(&s.Source.Spec.Template, request)
	if err != nil {
		return nil, err
	}
	preview := existing.DeepCopy()
	if existing == nil {
		preview = &v1alpha1.PreviewApp{ObjectMeta: metav1.ObjectMeta{
			Name: Name(s.Source, request.Number), Namespace: s.Source.Namespace,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(s.Source, v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewSource))},
		}}
	}
	annotations := map[string]string{
		v1alpha1.AnnotationTitle: fmt.Sprintf("%.256s", request.Title), v1alpha1.AnnotationPullRequestURL: fmt.Sprintf("%.1024s", request.URL),
		v1alpha1.AnnotationCommit: request.Commit, v1alpha1.AnnotationTemplate: render.Hash(template),
	}
	if running := RunningCommit(preview); running != "" {
		annotations[v1alpha1.AnnotationRunningCommit] = running
	}
	newCommit := preview.Annotations[v1alpha1.AnnotationCommit] != request.Commit
	if newCommit || preview.Annotations[v1alpha1.AnnotationTemplate] != annotations[v1alpha1.AnnotationTemplate] {
		workload.KeepVolumes(&template.AppSpec, &preview.Spec.AppSpec)
		preview.Spec.AppSpec, preview.Spec.Replicas = template.AppSpec, template.Replicas
	}
	if deadline := s.Now.Add(s.lifetime()).Truncate(time.Second); newCommit && (existing == nil || deadline.After(lifecycle.Requested(existing))) {
		preview.Spec.ExpiresAt = &metav1.Time{Time: deadline}
	}
	preview.Annotations = labels.Merge(preview.Annotations, annotations)
	preview.Labels = labels.Merge(preview.Labels, labels.Set{
		v1alpha1.LabelSource: s.Source.Name, v1alpha1.LabelPullRequest: strconv.FormatInt(request.Number, 10),
		v1alpha1.LabelExcludeFromBackup: "true",
	})
	render.CopyLabels(preview.Labels, s.Source.Labels, s.CopiedLabels)
	return preview, nil
}

// RunningCommit is the last commit that every workload of a preview ran, or "".
func RunningCommit(preview *v1alpha1.PreviewApp) string {
	if lifecycle.Settled(preview) {
		return preview.Annotations[v1alpha1.AnnotationCommit]
	}
	// Release 0.1.0 had only the annotation.
	return cmp.Or(preview.Status.RunningCommit, preview.Annotations[v1alpha1.AnnotationRunningCommit])
}
