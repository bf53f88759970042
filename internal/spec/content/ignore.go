package content

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
)

const (
	// MaxBlobBytes is the size of the largest .dockerignore that is obeyed.
	MaxBlobBytes = 32 << 10
	maxPatterns  = 1000
)

// Ignore is a .dockerignore. Its paths count from the context. A nil Ignore leaves nothing out.
type Ignore struct {
	patterns []string
	matcher  *patternmatcher.PatternMatcher
	bytes    int64
}

// readIgnore counts each file from which some builder takes its patterns. It returns nil unless all builders would take the same.
func (r *reading) readIgnore(build Build) *Ignore {
	prefixes := []string{build.Dockerfile, build.Context + "/"}
	if build.Inline != "" {
		prefixes = prefixes[1:]
	}
	for _, prefix := range prefixes {
		forPodman, file := r.addFile(path.Clean(prefix+".containerignore")), r.addFile(path.Clean(prefix+".dockerignore"))
		switch {
		case forPodman.Mode == modeLink:
			r.giveUp("%s is a link", forPodman.Name)
			return nil
		case file.Mode == modeLink:
			r.giveUp("%s is a link", file.Name)
			return nil
		case forPodman.ID != "" || file.ID != "" && !isPlainFile(file) || r.err != nil:
			return nil
		case file.ID != "":
			var text []byte
			text, r.err = r.commit.GitBlob(file)
			return parseIgnore(text)
		}
	}
	return nil
}

// parseIgnore returns nil for a file that is empty, too long or wrong.
func parseIgnore(text []byte) *Ignore {
	if len(text) > MaxBlobBytes || !utf8.Valid(text) || bytes.Contains(text, []byte{0}) {
		return nil
	}
	patterns, err := ignorefile.ReadAll(bytes.NewReader(text))
	if err != nil || len(patterns) == 0 || len(patterns) > maxPatterns {
		return nil
	}
	matcher, err := patternmatcher.New(patterns)
	if err != nil {
		return nil
	}
	return &Ignore{patterns: patterns, matcher: matcher, bytes: int64(len(strings.Join(patterns, "\n")))}
}

// Patterns lists the lines that count.
func (i *Ignore) Patterns() []string {
	if i == nil {
		return nil
	}
	return i.patterns
}

// LeavesOut reports whether no builder gets a path, nor anything below it.
func (i *Ignore) LeavesOut(name string, isFolder bool) bool {
	if i == nil || name == "." {
		return false
	}
	var found match
	for end := 1; end <= len(name); end++ {
		if end == len(name) || name[end] == '/' {
			found = i.match(name[:end], found)
		}
	}
	return found.isLeftOut && (!isFolder || !i.reachesBelow(name, true))
}

// match is what the patterns make of one path.
type match struct {
	isLeftOut bool
	info      patternmatcher.MatchInfo
	// work is about the bytes of the patterns, times those of the paths that they were matched with.
	work int64
}

// match asks the matcher in both of its ways. BuildKit goes down folder by folder, and other builders ask about the
// whole path. Their answers differ where a pattern repeats an earlier one after a !.
func (i *Ignore) match(name string, folder match) match {
	matched, info, err := i.matcher.MatchesUsingParentResults(name, folder.info)
	work := i.bytes * int64(len(name))
	if matched && i.matcher.Exclusions() {
		matched, err = i.matcher.MatchesOrParentMatches(name)
		work *= int64(2 + strings.Count(name, "/"))
	}
	return match{isLeftOut: matched && err == nil, info: info, work: work}
}

// reachesBelow reports whether a pattern that starts with !, or else one that does not, may match a path inside a folder.
func (i *Ignore) reachesBelow(folder string, exception bool) bool {
	steps := strings.Split(folder, "/")
	return slices.ContainsFunc(i.Patterns(), func(pattern string) bool {
		pattern, isException := strings.CutPrefix(pattern, "!")
		if isException != exception {
			return false
		}
		for depth, step := range strings.Split(pattern, "/") {
			// The matcher turns a pattern into a regular expression, in which these can match a slash, or nothing.
			if depth == len(steps) || strings.Contains(step, "**") || strings.ContainsAny(step, `[\^`) {
				return true
			}
			if matches, _ := path.Match(step, steps[depth]); !matches {
				break
			}
		}
		return false
	})
}

// reachesEverywhere reports whether a pattern may match at any depth.
func (i *Ignore) reachesEverywhere() bool {
	return slices.ContainsFunc(i.Patterns(), func(pattern string) bool { return strings.HasPrefix(pattern, "**") })
}
