package report

import (
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
)

// denied reports whether a change asks for a preview and cannot have one.
func denied(reason v1alpha1.SkipReason) bool {
	return reason == v1alpha1.SkipLimit || reason == v1alpha1.SkipRefused || reason == v1alpha1.SkipInvalidFile || reason == v1alpha1.SkipBaseline
}

// HasComment reports whether a change is reported on: it has a preview, or is denied one. One that the filter excludes is left in peace.
func HasComment(listed v1alpha1.PullRequestStatus) bool {
	return listed.Preview != "" || denied(listed.Skipped)
}

func (s Source) notStarted(listed v1alpha1.PullRequestStatus) *Report {
	key, state, lines := status.KeyOf(listed), "Not started", []string{status.WhySkipped(listed.Skipped)}
	if listed.Skipped == v1alpha1.SkipBaseline {
		state = "Waiting for data"
		if baseline := s.Status.Baseline; baseline != nil && baseline.AwaitedSince != nil {
			lines[0] += " If the baseline fails or takes too long, it starts empty."
			lines = append(lines, "", "- Baseline: "+code(baseline.Message))
		}
	}
	if listed.Message != "" {
		lines = append(lines, "", cannotRunLine(listed))
	}
	lines = append(lines, "", fmt.Sprintf("[See its state](%s)", s.page(key)))
	// A pending status keeps its first words, so they must still hold while the preview starts.
	waiting := s.commitStatus(listed.WaitingCommit, change.Pending, "The preview waits for the baseline's data, and then starts", "")
	return &Report{Comment: s.comment(key, state, lines...), Status: waiting, Deployment: s.deployment(key, "", "")}
}

func (s Source) final(key change.Key, state, why string) *Report {
	return &Report{Comment: s.comment(key, state, why), Deployment: s.deployment(key, "", ""), Final: true}
}

// Deleted is the final report for a change whose source has been deleted. The preview goes with the source unless it was orphaned.
func (s Source) Deleted(key change.Key, orphaned bool) *Report {
	if orphaned {
		return s.final(key, "No longer updated", "Its PreviewSource was deleted, so it gets no more commits, and ends at its deadline.")
	}
	return s.final(key, "Removed", "Its PreviewSource was deleted.")
}

// finalStatus is the status that a commit keeps once no preview is for it any more.
func (s Source) finalStatus(ended v1alpha1.EndedCommit) change.Status {
	switch ended.Outcome {
	case v1alpha1.OutcomeRan:
		return s.commitStatus(ended.Commit, change.Success, "The preview ran this commit", "")
	case v1alpha1.OutcomeFailed:
		return s.commitStatus(ended.Commit, change.Failure, "The preview failed with this commit", "")
	case v1alpha1.OutcomeRemoved:
		return s.commitStatus(ended.Commit, change.Canceled, "The preview was removed before it ran this commit", "")
	default:
		return s.commitStatus(ended.Commit, change.Canceled, "A newer commit came before the preview ran this one", "")
	}
}
