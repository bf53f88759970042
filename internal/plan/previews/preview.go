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
			Name: status.PreviewNameOf(source.Name, found.Key()), Namespace: source.Namespace, OwnerReferences: source.asOwner(),
		}}
	}
	p.identify(preview, found)
	if entry.Preview == nil {
		p.giveData(found.Key(), preview)
	}
	p.explainData(entry, preview)
	if !holds(entry.Preview, found.Commit, wanted.Version) {
		define(preview, found, wanted)
	}
	deadline := p.now.Add(source.lifetime()).Truncate(time.Second)
	if entry.Preview == nil || !isAt(entry.Preview, found.Commit) && deadline.After(lifecycle.Requested(entry.Preview)) {
		preview.Spec.ExpiresAt = &metav1.Time{Time: deadline}
	}
	return preview
}

func (s Source) asOwner() []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(s.PreviewSource, v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewSource))}
}

// identify gives a preview the labels and annotations that say what it is for.
func (p *planner) identify(preview *v1alpha1.PreviewApp, found change.Change) {
	key := found.Key()
	preview.Labels = labels.Merge(preview.Labels, labels.Set{v1alpha1.LabelSource: p.source.Name, v1alpha1.LabelExcludeFromBackup: "true"})
	preview.Annotations = labels.Merge(preview.Annotations, labels.Set{v1alpha1.AnnotationCommit: found.Commit, urlAnnotation(key): fmt.Sprintf("%.1024s", found.URL)})
	if key.Kind == change.Branch {
		preview.Labels[v1alpha1.LabelBranchPreview], preview.Annotations[v1alpha1.AnnotationBranch] = "true", key.ID
	} else {
		preview.Labels[v1alpha1.LabelPullRequest], preview.Annotations[v1alpha1.AnnotationTitle] = key.ID, fmt.Sprintf("%.256s", found.Title)
	}
	if p.isBaseline(key) {
		preview.Annotations[v1alpha1.AnnotationServedAsBaseline] = "true"
	}
	render.CopyLabels(preview.Labels, p.source.Labels, p.source.Settings.CopiedLabels)
}

func urlAnnotation(key change.Key) string {
	if key.Kind == change.Branch {
		return v1alpha1.AnnotationBranchURL
	}
	return v1alpha1.AnnotationPullRequestURL
}

// define gives a preview a definition's spec and the annotations that go with it. The branch and the author
// are among those, so that a stored preview that lacks them is not written for their sake alone.
func define(preview *v1alpha1.PreviewApp, found change.Change, wanted definition) {
	annotations := preview.Annotations
	if found.Kind == change.PullRequest {
		annotations[v1alpha1.AnnotationBranch] = fmt.Sprintf("%.256s", found.Branch)
		annotations[v1alpha1.AnnotationAuthor] = fmt.Sprintf("%.256s", found.Author)
	}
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
