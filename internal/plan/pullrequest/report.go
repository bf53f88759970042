package pullrequest

import (
	"fmt"
	"strings"
	"unicode"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// Report is what a request should show of its preview.
type Report struct {
	// Comment starts with the source's Marker.
	Comment string
	// Status has no Commit where the commit's status is to stay as it is.
	Status     change.Status
	Deployment change.Deployment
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

const runsCommit = "The preview runs this commit"

// longestDescription is GitHub's limit for a commit status.
const longestDescription = 140

func commitStatus(source *v1alpha1.PreviewSource, commit string, state change.State, description, url string) change.Status {
	if _, follows := placeholder.TemplateUsesCommit(&source.Spec.Template); !follows && source.Spec.From == nil || !change.IsCommit(commit) {
		return change.Status{} // Nothing ties the pods to this commit, so there is nothing to say of it.
	}
	// GitHub refuses a description with a character of four bytes.
	description = strings.Map(func(r rune) rune { return min(r, unicode.ReplacementChar) }, description)
	return change.Status{Commit: commit, Name: "preview/" + source.Name, State: state, Description: change.Shorten(description, longestDescription), URL: url}
}

// deployment says what runs for a request, which without a commit is nothing.
func deployment(source *v1alpha1.PreviewSource, number int64, commit, url string) change.Deployment {
	running := change.Deployment{Environment: "preview/" + Name(source, number)}
	if change.IsCommit(commit) {
		running.Commit, running.URL = commit, url
	}
	return running
}

// Describe reports on a request's preview, whose page in the console is given. There is nothing to report until its status describes its spec.
func Describe(source *v1alpha1.PreviewSource, request v1alpha1.PullRequestStatus, preview *v1alpha1.PreviewApp, page string) (report Report, ok bool) {
	number, wanted, running, url := request.Number, preview.Annotations[v1alpha1.AnnotationCommit], status.RunningCommit(preview), preview.Status.URL
	if status.Expired(preview) {
		report.Comment = comment(source, number, "Expired", fmt.Sprintf("It has reached its deadline. Push a commit to start it again, or [restart it](%s).", page))
		report.Deployment = deployment(source, number, "", "")
		if report.Status = commitStatus(source, wanted, change.Success, runsCommit, url); running != wanted {
			report.Status = commitStatus(source, wanted, change.Failure, "The preview expired before it ran this commit", "")
		}
		return report, true
	}
	if !status.Current(preview) || preview.Status.ExpiresAt == nil {
		return Report{}, false
	}

	var lines []string
	if url != "" {
		lines = append(lines, fmt.Sprintf("- URL: <%s>", url))
	}
	for _, host := range preview.Status.URLs {
		lines = append(lines, fmt.Sprintf("- URL of %s: <%s>", code(host.Name), host.URL))
	}
	for _, job := range status.Jobs(preview) {
		lines = append(lines, fmt.Sprintf("- Job %s: %s", code(job.Name), job.State))
	}
	for _, notice := range status.Notices(preview) {
		lines = append(lines, "- Warning: "+code(notice.Message))
	}
	// Sleep and waking are not news: a visitor would cause two edits each time.
	state, verdict := "Ready", commitStatus(source, wanted, change.Success, runsCommit, url)
	if ready := preview.Status.ReadyCondition(); !status.Settled(preview) && (!status.Waking(preview) || running != wanted) {
		state, verdict = "Starting", commitStatus(source, wanted, change.Pending, "The preview is starting", "")
		if preview.Status.Phase == v1alpha1.PhaseFailed {
			state, verdict = "Failed", commitStatus(source, wanted, change.Failure, failureDescription(preview), "")
		}
		lines = append(lines, "- Cause: "+code(ready.Reason+": "+ready.Message))
	}
	if verdict.Commit != "" {
		lines = append(lines, commitLines(preview)...)
	}
	lines = append(lines, "- Expires: "+preview.Status.ExpiresAt.UTC().Format("2006-01-02 15:04 UTC"))
	if request.Message != "" {
		state += ", but not at the newest commit"
		lines = append(lines, fmt.Sprintf("- Commit %s cannot run: %s", code(change.Short(request.Commit)), code(request.Message)))
	}
	lines = append(append(lines, fmt.Sprintf("- [State, logs and actions](%s)", page)), noteLines(preview)...)
	return Report{Comment: comment(source, number, state, lines...), Status: verdict, Deployment: deployment(source, number, status.CommitsOf(preview).Served(), url)}, true
}

func noteLines(preview *v1alpha1.PreviewApp) []string {
	notes := preview.Annotations[v1alpha1.AnnotationNotes]
	if notes == "" {
		return nil
	}
	lines := []string{"", "<details><summary>How the preview differs from the Compose file</summary>", ""}
	for note := range strings.Lines(notes) {
		lines = append(lines, "- "+code(note))
	}
	return append(lines, "", "</details>")
}

// Denied reports whether a request asks for a preview and cannot have one. Its author is told why; those whom the filter excludes are not.
func Denied(reason v1alpha1.SkipReason) bool {
	return reason == v1alpha1.SkipLimit || reason == v1alpha1.SkipRefused || reason == v1alpha1.SkipInvalidFile
}

// DescribeDenied reports on a request that is Denied.
func DescribeDenied(source *v1alpha1.PreviewSource, request v1alpha1.PullRequestStatus, page string) Report {
	lines := []string{status.WhySkipped(request.Skipped)}
	if request.Message != "" {
		lines = append(lines, "", fmt.Sprintf("- Commit %s cannot run: %s", code(change.Short(request.Commit)), code(request.Message)))
	}
	lines = append(lines, "", fmt.Sprintf("[See its state](%s)", page))
	return Report{Comment: comment(source, request.Number, "Not started", lines...), Deployment: deployment(source, request.Number, "", "")}
}

// HeadStatus is the status of a head commit that cannot run. It has no Commit for any other.
func HeadStatus(source *v1alpha1.PreviewSource, request v1alpha1.PullRequestStatus) change.Status {
	return commitStatus(source, request.Commit, change.Failure, request.Message, "")
}

// DescribeEnd reports on a preview that has been removed.
func DescribeEnd(source *v1alpha1.PreviewSource, ended v1alpha1.EndedPreview) Report {
	return Report{
		Comment:    comment(source, ended.Number, "Removed", status.WhySkipped(ended.Skipped)),
		Deployment: deployment(source, ended.Number, "", ""),
		Final:      true,
	}
}

// DescribeSourceDeleted reports on a request whose source has been deleted. Its preview goes too, unless it was orphaned.
func DescribeSourceDeleted(source *v1alpha1.PreviewSource, number int64, orphaned bool) Report {
	report := Report{Comment: comment(source, number, "Removed", "Its PreviewSource was deleted."), Deployment: deployment(source, number, "", ""), Final: true}
	if orphaned {
		report.Comment = comment(source, number, "No longer updated", "Its PreviewSource was deleted, so it gets no more commits, and ends at its deadline.")
	}
	return report
}

// CommitOutcome is what to say of a preview's commit if the preview goes no further with it.
func CommitOutcome(number int64, preview *v1alpha1.PreviewApp) v1alpha1.EndedCommit {
	ended := v1alpha1.EndedCommit{Number: number, Commit: fmt.Sprintf("%.64s", preview.Annotations[v1alpha1.AnnotationCommit]), Outcome: v1alpha1.OutcomeSuperseded}
	if status.Current(preview) && preview.Status.Phase == v1alpha1.PhaseFailed || status.Expired(preview) && status.RunningCommit(preview) != ended.Commit {
		ended.Outcome = v1alpha1.OutcomeFailed
	} else if status.RunningCommit(preview) == ended.Commit {
		ended.Outcome = v1alpha1.OutcomeRan
	}
	return ended
}

// LastStatus is the status that a commit keeps for good.
func LastStatus(source *v1alpha1.PreviewSource, ended v1alpha1.EndedCommit) change.Status {
	switch ended.Outcome {
	case v1alpha1.OutcomeRan:
		return commitStatus(source, ended.Commit, change.Success, "The preview ran this commit", "")
	case v1alpha1.OutcomeFailed:
		return commitStatus(source, ended.Commit, change.Failure, "The preview failed with this commit", "")
	case v1alpha1.OutcomeRemoved:
		return commitStatus(source, ended.Commit, change.Canceled, "The preview was removed before it ran this commit", "")
	default:
		return commitStatus(source, ended.Commit, change.Canceled, "A newer commit came before the preview ran this one", "")
	}
}
