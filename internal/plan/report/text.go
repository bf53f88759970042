package report

import (
	"fmt"
	"strings"
	"unicode"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// Marker starts each comment of a source, which finds its comment again by it. It does not show when the comment is rendered.
func Marker(source *v1alpha1.PreviewSource) string {
	return fmt.Sprintf("<!-- preview-operator: %s/%s -->", source.Namespace, source.Name)
}

// code makes a code span, which keeps text from being read as Markdown, a mention or a quick action.
func code(text string) string {
	return "`" + strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "'")), " ") + "`"
}

func commitCode(commit string) string {
	if commit == "" {
		return "none yet"
	}
	return code(change.Short(commit))
}

func (s Source) comment(key change.Key, state string, lines ...string) string {
	heading := fmt.Sprintf("%s\n**Preview %s: %s**\n", Marker(s.PreviewSource), code(s.previewName(key)), state)
	return strings.Join(append([]string{heading}, lines...), "\n")
}

const timeLayout = "2006-01-02 15:04 UTC"

func (s Source) statusName() string { return "preview/" + s.Name }

// longestDescription is GitHub's limit for a commit status.
const longestDescription = 140

// commitStatus returns an empty status for a template that names no commit, since its pods prove nothing about any commit.
func (s Source) commitStatus(commit string, state change.State, description, url string) change.Status {
	if !change.IsCommit(commit) {
		return change.Status{}
	}
	if _, namesCommit := placeholder.TemplateUsesCommit(&s.Spec.Template); !namesCommit && s.Spec.From == nil {
		return change.Status{}
	}
	// GitHub refuses a description that has a character of four bytes.
	description = strings.Map(func(r rune) rune { return min(r, unicode.ReplacementChar) }, description)
	return change.Status{Commit: commit, Name: s.statusName(), State: state, Description: change.Shorten(description, longestDescription), URL: url}
}

// deployment says which commit runs for a change. Without a commit, it says that nothing does.
func (s Source) deployment(key change.Key, commit, url string) change.Deployment {
	running := change.Deployment{Environment: "preview/" + s.previewName(key)}
	if change.IsCommit(commit) {
		running.Commit, running.URL = commit, url
	}
	return running
}
