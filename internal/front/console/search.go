package console

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// matches reports whether a row passes the filters, and has each of the words, which are in lower case.
func (s summary) matches(words []string, filters []filter) bool {
	if slices.ContainsFunc(filters, func(f filter) bool { return f.Chosen != "" && !strings.EqualFold(f.value(s), f.Chosen) }) {
		return false
	} else if len(words) == 0 {
		return true
	}
	texts := []string{s.Name, "#" + s.Request, s.Topic, s.Branch, "@" + s.Author, s.Wanted, s.Running, s.Source, string(s.Phase)}
	if trouble := s.Trouble(); trouble != nil {
		texts = append(texts, trouble.Reason)
	}
	if s.FailedChecks() != nil {
		texts = append(texts, string(v1alpha1.CheckFailed))
	}
	if s.IsBaseline {
		texts = append(texts, "baseline")
	}
	text := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) && !s.isAt(word) })
}

// isAt reports whether a word is an address at or below one of the row's: its URLs, and its request's.
func (s summary) isAt(word string) bool {
	addresses := []string{s.URL, s.RequestURL, s.BranchURL}
	for _, host := range s.app.AppStatus().URLs {
		addresses = append(addresses, host.URL)
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		rest, below := strings.CutPrefix(withoutScheme(word), withoutScheme(strings.ToLower(address)))
		return address != "" && below && (rest == "" || strings.ContainsAny(rest[:1], ":/?#"))
	})
}

func withoutScheme(address string) string {
	return strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://")
}
