package status

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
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

var (
	plainBranch = regexp.MustCompile(`^[a-z0-9]{1,40}$`)
	branchHash  = regexp.MustCompile(`^b[0-9a-f]{10}$`)
	notInSlug   = regexp.MustCompile(`[^a-z0-9]+`)
)

// BranchPreviewName returns the name that a source gives to the preview of a branch. It differs from that of every request and
// every other branch, of any source. So only a branch of one word stays as it is: with a dash, "shop" and "api-main" would
// give the name of "shop-api" and "main". The hash starts with a letter, so that it is never a request's number.
func BranchPreviewName(sourceName, branch string) string {
	if name := sourceName + "-" + branch; plainBranch.MatchString(branch) && !branchHash.MatchString(branch) && !previewName.MatchString(name) {
		return name
	}
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(branch), "-"), "-")
	sum := sha256.Sum256([]byte(sourceName + "/" + branch))
	return fmt.Sprintf("%s-b%x", strings.TrimRight(sourceName+"-"+slug[:min(len(slug), 24)], "-"), sum[:5])
}

// PreviewNameOf returns the name that a source gives to the preview of any change.
func PreviewNameOf(sourceName string, key change.Key) string {
	if key.Kind == change.Branch {
		return BranchPreviewName(sourceName, key.ID)
	}
	return PreviewName(sourceName, key.Number())
}

// BranchOf returns the branch that a preview follows. It is empty for any other preview, that of a pull request included.
func BranchOf(preview metav1.Object) string {
	if preview.GetLabels()[v1alpha1.LabelBranchPreview] != "true" {
		return ""
	}
	return preview.GetAnnotations()[v1alpha1.AnnotationBranch]
}

// Changes lists what a source's status says of its pull requests and its branches.
func Changes(stored *v1alpha1.PreviewSourceStatus) []v1alpha1.PullRequestStatus {
	return slices.Concat(stored.PullRequests, stored.Branches)
}

// KeyOf identifies one of the Changes.
func KeyOf(listed v1alpha1.PullRequestStatus) change.Key {
	return change.KeyOf(listed.Number, listed.Branch)
}

// Requests returns what the sources say of each open pull request and each branch, by the name that its preview has or would have.
func Requests(sources ...v1alpha1.PreviewSource) map[string]v1alpha1.PullRequestStatus {
	requests := map[string]v1alpha1.PullRequestStatus{}
	for _, source := range sources {
		for _, request := range Changes(&source.Status) {
			requests[PreviewNameOf(source.Name, KeyOf(request))] = request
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
	v1alpha1.SkipBaseline:    "The preview waits for the first snapshot of the baseline, and then starts with that data.",
	v1alpha1.SkipMissing:     "The repository has no such branch.",
	v1alpha1.SkipRefused:     "The cluster did not accept the preview. It is tried again at each poll.",
}
