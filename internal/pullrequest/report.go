package pullrequest

import (
	"cmp"
	"fmt"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/workload"
)

// Report is what a request should show of its preview.
type Report struct {
	// Comment starts with the source's Marker.
	Comment string
	// Status has no Commit where the commit's status is to stay as it is.
	Status forge.Status
	// Final is true once the preview is gone. Such a report edits a comment, but starts none.
	Final bool
}

// Marker starts each comment of a source, and does not show when the comment is rendered.
func Marker(source *v1alpha1.PreviewSource) string {
	return fmt.Sprintf("<!-- preview-operator: %s/%s -->", source.Namespace, source.Name)
}

// code keeps text from being read as Markdown, a mention or a quick action.
func code(text string) string {
	return "`" + strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "'")), " ") + "`"
}

func comment(source *v1alpha1.PreviewSource, number int64, state string, lines ...string) string {
	heading := fmt.Sprintf("%s\n**Preview %s: %s**\n", Marker(source), code(Name(source, number)), state)
	return strings.Join(append([]string{heading}, lines...), "\n")
}

func status(source *v1alpha1.PreviewSource, commit string, state forge.State, description, url string) forge.Status {
	if _, follows := NamesCommit(&source.Spec.Template); !follows || !commitForm.MatchString(commit) {
		return forge.Status{} // Nothing ties the pods to this commit, so there is nothing to say of it.
	}
	return forge.Status{Commit: commit, Name: "preview/" + source.Name, State: state, Description: description, URL: url}
}

// Describe reports on a preview. There is nothing to report until its status describes its spec.
func Describe(source *v1alpha1.PreviewSource, number int64, preview *v1alpha1.PreviewApp) (report Report, ok bool) {
	wanted, running, url := preview.Annotations[v1alpha1.AnnotationCommit], RunningCommit(preview), preview.Status.URL
	if lifecycle.Expired(preview) {
		report.Comment = comment(source, number, "Expired", "It has reached its deadline. Push a commit to start it again.")
		if running != wanted {
			report.Status = status(source, wanted, forge.Failure, "The preview expired before it ran this commit", url)
		}
		return report, true
	}
	if !lifecycle.Current(preview) || preview.Status.ExpiresAt == nil {
		return Report{}, false
	}

	var lines []string
	if url != "" {
		lines = append(lines, fmt.Sprintf("- URL: <%s>", url))
	}
	for _, host := range preview.Status.URLs {
		lines = append(lines, fmt.Sprintf("- URL of %s: <%s>", code(host.Name), host.URL))
	}
	for _, job := range workload.JobStates(&preview.Status.AppStatus) {
		lines = append(lines, fmt.Sprintf("- Job %s: %s", code(job.Name), job.State))
	}
	// Sleep and waking are not news: a visitor would cause two edits each time.
	state, verdict := "Ready", status(source, wanted, forge.Success, "The preview runs this commit", url)
	if ready := preview.Status.ReadyCondition(); !lifecycle.Settled(preview) && (!lifecycle.Waking(preview) || running != wanted) {
		state, verdict = "Starting", status(source, wanted, forge.Pending, "The preview is starting", url)
		if preview.Status.Phase == v1alpha1.PhaseFailed {
			state, verdict = "Failed", status(source, wanted, forge.Failure, "The preview has failed: "+ready.Reason, url)
		}
		lines = append(lines, "- Cause: "+code(ready.Reason+": "+ready.Message))
	}
	if verdict.Commit != "" {
		lines = append(lines, "- Running commit: "+code(cmp.Or(Short(running), "none yet")))
		if running != wanted {
			lines = append(lines, "- Wanted commit: "+code(Short(wanted)))
		}
	}
	lines = append(lines, "- Expires: "+preview.Status.ExpiresAt.UTC().Format("2006-01-02 15:04 UTC"))
	return Report{Comment: comment(source, number, state, lines...), Status: verdict}, true
}

var endings = map[v1alpha1.SkipReason]string{
	"":                      "The request was closed or merged.",
	v1alpha1.SkipFork:       "The request no longer comes from a branch of this repository.",
	v1alpha1.SkipDraft:      "The request is a draft.",
	v1alpha1.SkipLabel:      "The request's labels do not ask for a preview.",
	v1alpha1.SkipAuthor:     "Requests by this author get no preview.",
	v1alpha1.SkipBaseBranch: "Requests into this branch get no preview.",
	v1alpha1.SkipStale:      "The request has gone untouched for too long.",
	v1alpha1.SkipLimit:      "The repository has as many previews as it may. This one returns when there is room.",
	v1alpha1.SkipRefused:    "The cluster did not accept a new one. The PreviewSource's status says why.",
}

// DescribeEnd reports on a preview that has been removed.
func DescribeEnd(source *v1alpha1.PreviewSource, ended v1alpha1.EndedPreview) Report {
	return Report{
		Comment: comment(source, ended.Number, "Removed", endings[ended.Skipped]),
		Status:  status(source, ended.Commit, forge.Failure, "The preview was removed before it ran this commit", ""),
		Final:   true,
	}
}
