package pullrequest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// FiltersPaths reports whether a filter needs a request's changed files.
func FiltersPaths(filter v1alpha1.Filter) bool { return len(filter.Paths)+len(filter.ExcludePaths) > 0 }

// Relevant reports whether any of the changed files is among the filter's paths, and not among those it excludes.
func Relevant(filter v1alpha1.Filter, changed []string) bool {
	return slices.ContainsFunc(changed, func(file string) bool {
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) }
		return (len(filter.Paths) == 0 || slices.ContainsFunc(filter.Paths, matches)) && !slices.ContainsFunc(filter.ExcludePaths, matches)
	})
}

// CheckPatterns names the first pattern that could match no file.
func CheckPatterns(filter v1alpha1.Filter) error {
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
