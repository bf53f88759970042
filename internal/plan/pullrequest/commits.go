package pullrequest

import (
	"cmp"
	"fmt"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
)

func codeOfCommit(commit string) string { return code(cmp.Or(change.Short(commit), "none yet")) }

// commitLines says in a comment which workload runs which commit, and what the URL serves.
func commitLines(preview *v1alpha1.PreviewApp) (lines []string) {
	commits, wanted := status.CommitsOf(preview), preview.Annotations[v1alpha1.AnnotationCommit]
	if commits.Mixed() {
		if preview.Status.URL != "" {
			lines = append(lines, "- The URL serves: "+served(commits))
		}
		for _, group := range commits.Groups() {
			names := make([]string, len(group.Names))
			for i, name := range group.Names {
				names[i] = code(name)
			}
			lines = append(lines, fmt.Sprintf("- Running commit: %s in %s", codeOfCommit(group.Commit), strings.Join(names, ", ")))
		}
	} else {
		lines = append(lines, "- Running commit: "+codeOfCommit(commits.Served()))
	}
	if commits.Mixed() || commits.Served() != wanted {
		lines = append(lines, "- Wanted commit: "+codeOfCommit(wanted))
	}
	return lines
}

func served(commits status.Commits) string {
	text := "nothing yet"
	if commits.Served() != "" {
		text = codeOfCommit(commits.Served())
	}
	for _, other := range commits.OtherPaths() {
		text += fmt.Sprintf(", and %s at %s", codeOfCommit(other.Commit), code(other.Path))
	}
	return text
}

// failureDescription is the text of a failed commit's status.
func failureDescription(preview *v1alpha1.PreviewApp) string {
	text := "The preview has failed: " + preview.Status.ReadyCondition().Reason
	if commit := status.CommitsOf(preview).Served(); commit != "" && preview.Status.URL != "" {
		text += ". Its app is at " + change.Short(commit)
	}
	return text
}
