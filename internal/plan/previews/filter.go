package previews

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
)

// excluded says why the filter gives a change no preview, whichever files it changes, or returns "".
func excluded(filter v1alpha1.Filter, request change.Change) v1alpha1.SkipReason {
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	has := func(label string) bool { return among(request.Labels, label) }
	switch {
	case request.Fork:
		return v1alpha1.SkipFork
	case request.Draft && !filter.Drafts:
		return v1alpha1.SkipDraft
	case slices.ContainsFunc(filter.ExcludeLabels, has), slices.ContainsFunc(filter.Labels, func(label string) bool { return !has(label) }):
		return v1alpha1.SkipLabel
	case among(filter.ExcludeAuthors, request.Author):
		return v1alpha1.SkipAuthor
	case len(filter.BaseBranches) > 0 && !slices.Contains(filter.BaseBranches, request.BaseBranch):
		return v1alpha1.SkipBaseBranch
	default:
		return ""
	}
}

func filtersPaths(filter v1alpha1.Filter) bool { return len(filter.Paths)+len(filter.ExcludePaths) > 0 }

// Relevance is what the path filter makes of the files that a change touches.
type Relevance int

// The verdicts of the path filter.
const (
	Irrelevant Relevance = iota
	Relevant
	// Inconclusive means that no listed file counts, but that the forge may list more later. It neither starts a preview nor ends one.
	Inconclusive
)

// RelevanceOf judges the files that the forge lists for a change. A file counts if it is among the filter's paths and is not excluded.
func RelevanceOf(filter v1alpha1.Filter, files []string, complete bool) Relevance {
	counts := func(file string) bool {
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) }
		return (len(filter.Paths) == 0 || slices.ContainsFunc(filter.Paths, matches)) && !slices.ContainsFunc(filter.ExcludePaths, matches)
	}
	switch {
	case slices.ContainsFunc(files, counts):
		return Relevant
	case complete:
		return Irrelevant
	default:
		return Inconclusive
	}
}

// checkPatterns names the first pattern that could match no file.
func checkPatterns(filter v1alpha1.Filter) error {
	for _, pattern := range slices.Concat(filter.Paths, filter.ExcludePaths) {
		switch {
		case !doublestar.ValidatePattern(pattern):
			return fmt.Errorf("spec.filter: %q is not a pattern. Close its brackets and braces, or put a backslash before them", pattern)
		case strings.HasPrefix(pattern, "!"):
			return fmt.Errorf("spec.filter: %q starts with !, which negates nothing here. Put what does not count in excludePaths", pattern)
		case pattern == "", strings.HasPrefix(pattern, "/"), strings.HasPrefix(pattern, "./"), strings.HasSuffix(pattern, "/"):
			return fmt.Errorf("spec.filter: %q matches no file. Write a path from the repository's root, such as src/**", pattern)
		}
	}
	return nil
}
