package pullrequest

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/spec/grant"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// Name is the name of a request's preview.
func Name(source *v1alpha1.PreviewSource, number int64) string {
	return status.PreviewName(source.Name, number)
}

// Number is the request that a source's preview is for. It goes by the name, which no edit can change.
func Number(source *v1alpha1.PreviewSource, previewName string) (number int64, ok bool) {
	number, err := strconv.ParseInt(previewName[min(len(previewName), len(source.Name+"-pr-")):], 10, 64)
	return number, err == nil && Name(source, number) == previewName
}

// Definition is what one commit of a request is to run.
type Definition struct {
	Template *v1alpha1.PreviewTemplate
	// Version changes whenever the commit or the source could give another Template.
	Version string
	// Notes say what a conversion changed or left out.
	Notes []string
	// Services is empty unless the Template comes from Compose files.
	Services grant.Services
}

// FromTemplate gives the definition of a source that has a template.
func FromTemplate(source *v1alpha1.PreviewSource, request change.Change) (Definition, error) {
	template, err := placeholder.FillTemplate(&source.Spec.Template, request)
	return Definition{Template: template, Version: render.Hash(template)}, err
}

// FilesVersion is the Version of what a request's files give. It is known without reading them.
// The keys of the objects in from.envFrom come after a dot.
func FilesVersion(from *v1alpha1.From, keys policy.Keys, request change.Change) string {
	version := render.Hash(struct {
		From           *v1alpha1.From
		Commit, Branch string
	}{from, request.Commit, request.Branch})
	if len(from.EnvFrom) == 0 {
		return version
	}
	return version + "." + render.Hash(grant.Variables(from, keys))
}

// Preview returns the preview that a request should have: a new one, or a copy of the existing one.
// Edits to the spec by hand last until the commit or the definition changes; a later deadline lasts for good.
// The definition needs no Template if the existing preview has its Version and the request's commit.
func (s Situation) Preview(request change.Change, definition Definition, existing *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	preview := existing.DeepCopy()
	if existing == nil {
		preview = &v1alpha1.PreviewApp{ObjectMeta: metav1.ObjectMeta{
			Name: Name(s.Source, request.Number), Namespace: s.Source.Namespace,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(s.Source, v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewSource))},
		}}
	}
	annotations := map[string]string{
		v1alpha1.AnnotationTitle: fmt.Sprintf("%.256s", request.Title), v1alpha1.AnnotationPullRequestURL: fmt.Sprintf("%.1024s", request.URL),
		v1alpha1.AnnotationCommit: request.Commit,
	}
	if running := status.RunningCommit(preview); running != "" {
		annotations[v1alpha1.AnnotationRunningCommit] = running
	}
	newCommit := preview.Annotations[v1alpha1.AnnotationCommit] != request.Commit
	if !Holds(preview, request, definition.Version) {
		// These come with a new version, so that an upgrade writes no preview.
		annotations[v1alpha1.AnnotationBranch], annotations[v1alpha1.AnnotationAuthor] = fmt.Sprintf("%.256s", request.Branch), fmt.Sprintf("%.256s", request.Author)
		annotations[v1alpha1.AnnotationTemplate] = definition.Version
		if delete(preview.Annotations, v1alpha1.AnnotationServices); len(definition.Services) > 0 {
			annotations[v1alpha1.AnnotationServices] = definition.Services.String()
		}
		template := definition.Template.DeepCopy()
		if delete(preview.Annotations, v1alpha1.AnnotationNotes); len(definition.Notes) > 0 {
			annotations[v1alpha1.AnnotationNotes] = joinNotes(definition.Notes)
		}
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
	return preview
}

// Holds reports whether a preview was made from this version of the definition, at the request's head commit.
// A preview that does not record which keys it was made with holds whatever the keys are, so that an upgrade does not roll it.
func Holds(preview *v1alpha1.PreviewApp, request change.Change, version string) bool {
	if preview == nil || preview.Annotations[v1alpha1.AnnotationCommit] != request.Commit {
		return false
	}
	withoutKeys, _, _ := strings.Cut(version, ".")
	stored := preview.Annotations[v1alpha1.AnnotationTemplate]
	return stored == version || stored == withoutKeys
}

// Granted returns a copy of a stored preview that has no more than its source grants now.
func Granted(source *v1alpha1.PreviewSource, stored *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	preview := stored.DeepCopy()
	grant.Of(source, stored).Impose(preview.AppSpec())
	if stored.Spec.Access == v1alpha1.AccessNone || preview.Spec.Access == v1alpha1.AccessPublic {
		preview.Spec.Access = stored.Spec.Access // Someone may have closed this one preview on purpose.
	}
	if !equality.Semantic.DeepEqual(preview.Spec, stored.Spec) {
		// The spec is no longer that version, and must be made again even if the source goes back to what it was.
		delete(preview.Annotations, v1alpha1.AnnotationTemplate)
	}
	return preview
}

// mostNotes keeps the annotation and the comment far below their limits.
const mostNotes = 25

func joinNotes(notes []string) string {
	var lines []string
	for _, note := range notes[:min(len(notes), mostNotes)] {
		lines = append(lines, change.OneLine(note))
	}
	if more := len(notes) - mostNotes; more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more, which kubectl preview convert prints.", more))
	}
	return strings.Join(lines, "\n")
}
