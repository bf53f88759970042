package pullrequest

import (
	"net/url"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Repository identifies the repository that the requests are in, and reports whether it is the one that the live previews were made for.
// If it is not, a request must not get the preview, and so the data, of the other repository's request with its number.
func (s Situation) Repository() (found v1alpha1.RepositoryStatus, same bool) {
	known := s.Source.Status.Repository
	found.Address = s.Source.Spec.Repository
	for _, request := range s.Requests {
		found.ID = max(found.ID, request.Repository)
	}
	var anyLive, sameCommit, sameURL, sameBoth bool
	for number, preview := range s.Previews {
		anyLive = anyLive || s.Live(preview)
		if request, read := s.Requests[number]; read {
			hasCommit := request.Commit != "" && request.Commit == preview.Annotations[v1alpha1.AnnotationCommit]
			hasURL := request.URL != "" && request.URL == preview.Annotations[v1alpha1.AnnotationPullRequestURL]
			sameCommit, sameURL, sameBoth = sameCommit || hasCommit, sameURL || hasURL, sameBoth || hasCommit && hasURL
		}
	}
	switch {
	case found.ID == 0: // No request could be read, so nothing is learnt.
		return known, !anyLive || known.ID == 0 || known.Address == found.Address
	case !anyLive, sameBoth: // A preview may have been made just before a write of the status failed.
		return found, true
	case known.ID == 0: // The status has no record, so the previews themselves must tell.
		return found, sameCommit || sameURL
	default: // Another forge may give another repository the same number.
		return found, found.ID == known.ID && (hostOf(found.Address) == hostOf(known.Address) || sameCommit)
	}
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return strings.ToLower(parsed.Host)
	}
	return address
}
