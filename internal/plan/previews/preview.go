package previews

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/spec/grant"
)

// definition is what one commit of a change is to run.
type definition struct {
	Template *v1alpha1.PreviewTemplate
	// Version changes whenever the commit or the source could give another Template.
	Version string
	// Notes say what a conversion changed or left out.
	Notes []string
	// Services is empty unless the Template comes from Compose files.
	Services         grant.Services
	HasUnnamedBuilds bool
}

// wantedPreview returns the preview that a change should have: a new one, or an edited copy of the stored one.
// A person's edits to the spec last until the commit or the definition changes, and a later deadline lasts for good.
// The definition needs no Template if the stored preview holds its Version.
func (p *planner) wantedPreview(entry Entry, wanted definition) *v1alpha1.PreviewApp {
	source, found, preview := p.source, *entry.Change, entry.Preview.DeepCopy()
	if preview == nil {
		preview = &v1alpha1.PreviewApp{ObjectMeta: metav1.ObjectMeta{
			Name: status.PreviewName(source.Name, found.Number), Namespace: source.Namespace,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(source.PreviewSource, v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewSource))},
		}}
	}
	preview.Annotations = labels.Merge(preview.Annotations, labels.Set{
		v1alpha1.AnnotationTitle: fmt.Sprintf("%.256s", found.Title), v1alpha1.AnnotationPullRequestURL: fmt.Sprintf("%.1024s", found.URL),
		v1alpha1.AnnotationCommit: found.Commit,
	})
	if !holds(entry.Preview, found.Commit, wanted.Version) {
		define(preview, found, wanted)
	}
	deadline := p.now.Add(source.lifetime()).Truncate(time.Second)
	if entry.Preview == nil || !isAt(entry.Preview, found.Commit) && deadline.After(lifecycle.Requested(entry.Preview)) {
		preview.Spec.ExpiresAt = &metav1.Time{Time: deadline}
	}
	preview.Labels = labels.Merge(preview.Labels, labels.Set{
		v1alpha1.LabelSource: source.Name, v1alpha1.LabelPullRequest: found.Key().ID, v1alpha1.LabelExcludeFromBackup: "true",
	})
	render.CopyLabels(preview.Labels, source.Labels, source.Settings.CopiedLabels)
	return preview
}

// define gives a preview a definition's spec and the annotations that go with it. The branch and the author
// are among those, so that a stored preview that lacks them is not written for their sake alone.
func define(preview *v1alpha1.PreviewApp, found change.Change, wanted definition) {
	annotations := preview.Annotations
	annotations[v1alpha1.AnnotationBranch] = fmt.Sprintf("%.256s", found.Branch)
	annotations[v1alpha1.AnnotationAuthor] = fmt.Sprintf("%.256s", found.Author)
	annotations[v1alpha1.AnnotationTemplate] = wanted.Version
	if delete(annotations, v1alpha1.AnnotationServices); len(wanted.Services) > 0 {
		annotations[v1alpha1.AnnotationServices] = wanted.Services.String()
	}
	if delete(annotations, v1alpha1.AnnotationUnnamedBuilds); wanted.HasUnnamedBuilds {
		annotations[v1alpha1.AnnotationUnnamedBuilds] = "true"
	}
	template := wanted.Template.DeepCopy()
	workload.KeepVolumes(&template.AppSpec, &preview.Spec.AppSpec)
	notes := append(seedNotes(preview, &template.AppSpec, found.Commit), wanted.Notes...)
	if delete(annotations, v1alpha1.AnnotationNotes); len(notes) > 0 {
		annotations[v1alpha1.AnnotationNotes] = joinNotes(notes)
	}
	preview.Spec.AppSpec, preview.Spec.Replicas = template.AppSpec, template.Replicas
}

// holds reports whether a preview was made from this version of its definition, at this commit. A version of files
// may end in a dot and a hash of the keys in from.envFrom. A stored version without that part matches whatever the keys are.
func holds(preview *v1alpha1.PreviewApp, commit, version string) bool {
	if !isAt(preview, commit) {
		return false
	}
	withoutKeys, _, _ := strings.Cut(version, ".")
	stored := preview.Annotations[v1alpha1.AnnotationTemplate]
	return stored == version || stored == withoutKeys
}

// Revoke returns a copy of a stored preview without what its source no longer grants, or nil if there is nothing to take away.
// It is apart from Plan because it must happen whatever else is wrong: it needs neither the forge nor a valid source.
func Revoke(source *v1alpha1.PreviewSource, stored *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	if stored == nil {
		return nil
	}
	preview := grant.Narrow(source, stored)
	if equality.Semantic.DeepEqual(preview.Spec, stored.Spec) {
		return nil
	}
	// The spec is no longer that of its version, so it must be made again even if the source goes back to what it was.
	delete(preview.Annotations, v1alpha1.AnnotationTemplate)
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
