package dockerfile

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// notInContext matches a here-document, a URL and a Git repository.
	notInContext = regexp.MustCompile(`^<<|://|^[\w.-]+@[\w.-]+:`)
	mountSource  = regexp.MustCompile(`[=,](?:source|src)=([^,]+)`)
	// mountOfOther matches the options of a mount that is not the context's.
	mountOfOther = regexp.MustCompile(`[=,](from=|type=(cache|tmpfs|secret|ssh))`)
)

// readContextPaths records what an instruction takes from the context.
func (r *reader) readContextPaths(keyword string, operands, flags []string) {
	isFromOther := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--from") })
	if (keyword == "copy" || keyword == "add") && !isFromOther {
		for _, operand := range operands[:len(operands)-1] {
			r.addSource(operand)
		}
	}
	for _, flag := range flags {
		if match := mountSource.FindStringSubmatch(flag); match != nil && strings.HasPrefix(flag, "--mount=") && !mountOfOther.MatchString(flag) {
			r.addSource(match[1])
		}
	}
}

func (r *reader) addSource(operand string) {
	if len(r.sources) == maxCopies || len(operand) > maxWordBytes || notInContext.MatchString(operand) {
		return
	}
	if i := strings.IndexAny(operand, `*?[$\"'`); i >= 0 {
		operand = path.Dir(operand[:i])
	}
	if name := path.Join("/", operand)[1:]; name != "" && !slices.Contains(r.sources, name) {
		r.sources = append(r.sources, name)
	}
}
