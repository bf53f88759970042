package status

import (
	"fmt"
	"regexp"
	"strconv"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// PreviewName returns the name that a source gives to the preview of a pull request.
func PreviewName(sourceName string, number int64) string {
	return fmt.Sprintf("%s-pr-%d", sourceName, number)
}

var previewName = regexp.MustCompile(`^(.+)-pr-([0-9]+)$`)

// ParsePreviewName is the inverse of PreviewName.
func ParsePreviewName(name string) (sourceName string, number int64, ok bool) {
	parts := previewName.FindStringSubmatch(name)
	if parts == nil {
		return "", 0, false
	}
	number, err := strconv.ParseInt(parts[2], 10, 64)
	return parts[1], number, err == nil && PreviewName(parts[1], number) == name
}

// Requests returns what the sources say of each open pull request, by the name that its preview has or would have.
func Requests(sources ...v1alpha1.PreviewSource) map[string]v1alpha1.PullRequestStatus {
	requests := map[string]v1alpha1.PullRequestStatus{}
	for _, source := range sources {
		for _, request := range source.Status.PullRequests {
			requests[PreviewName(source.Name, request.Number)] = request
		}
	}
	return requests
}

// WhySkipped says in a sentence why a pull request has no preview. No reason means that the request has closed.
func WhySkipped(reason v1alpha1.SkipReason) string { return skipSentences[reason] }

var skipSentences = map[v1alpha1.SkipReason]string{
	"":                       "The request was closed or merged.",
	v1alpha1.SkipFork:        "The request no longer comes from a branch of this repository.",
	v1alpha1.SkipDraft:       "The request is a draft.",
	v1alpha1.SkipLabel:       "The request's labels do not ask for a preview.",
	v1alpha1.SkipAuthor:      "Requests by this author get no preview.",
	v1alpha1.SkipBaseBranch:  "Requests into this branch get no preview.",
	v1alpha1.SkipPaths:       "The request changes no file that asks for a preview.",
	v1alpha1.SkipInvalidFile: "The files that describe the preview have a fault. Push a commit that mends it.",
	v1alpha1.SkipStale:       "The request has gone untouched for too long.",
	v1alpha1.SkipLimit:       "The repository has as many previews as it may. This one starts when there is room.",
	v1alpha1.SkipRefused:     "The cluster did not accept the preview. It is tried again at each poll.",
}
