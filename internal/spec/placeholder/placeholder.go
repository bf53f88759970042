// Package placeholder fills in {{sha}} and the other placeholders, for a source and for the plugin alike.
package placeholder

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// The placeholders.
const (
	sha      = "{{sha}}"
	shortSHA = "{{shortSha}}"
	number   = "{{number}}"
	branch   = "{{branch}}"
	service  = "{{service}}"
	content  = "{{content}}"
)

// Values lists the placeholders that a text may use, with their values.
type Values []value

type value struct{ placeholder, text string }

// OfCommit gives the values that are known in a checkout. The suffix follows the commit's ID, whole or abbreviated.
func OfCommit(commit, suffix string) Values {
	return Values{{sha, commit + suffix}, {shortSHA, change.Short(commit) + suffix}}
}

// Of gives the values of a change.
func Of(c change.Change) Values { return OfCommit(c.Commit, "").WithChange(c) }

// WithChange also allows {{number}} and {{branch}}.
func (v Values) WithChange(c change.Change) Values {
	return append(slices.Clip(v), value{number, numberOf(c)}, value{branch, branchTag(c.Branch)})
}

// numberOf tells a preview from all others of its source, as in the name of a database. A branch has no number, so its tag stands in.
func numberOf(c change.Change) string {
	switch {
	case c.Kind == change.PullRequest:
		return strconv.FormatInt(c.Number, 10)
	case strings.Trim(c.Branch, "0123456789") == "":
		return hashedTag(c.Branch)
	default:
		return branchTag(c.Branch)
	}
}

// ForImages also allows {{service}} and {{content}}, and leaves them in the text for FillService and FillContent.
func (v Values) ForImages() Values {
	return append(slices.Clip(v), value{content, content}, value{service, service})
}

// FillContent gives the name of an image its build's hash.
func FillContent(name, hash string) string { return strings.ReplaceAll(name, content, hash) }

// ExampleImage stands for the name of a service's image before any build is known.
func ExampleImage(pattern, name string) string {
	return FillContent(FillService(pattern, name), strings.Repeat("0", 32))
}

// FillService completes the name of a service's image, from a pattern that was filled with ForImages.
func FillService(pattern, name string) string { return strings.ReplaceAll(pattern, service, name) }

var inBraces = regexp.MustCompile(`\{\{[^{}]*\}\}`)

// withoutSpaces turns {{ sha }} into {{sha}}.
func withoutSpaces(match string) string { return "{{" + strings.Trim(match, "{} \t") + "}}" }

// Fill replaces the placeholders in a text. Other text in double braces gives a *workload.Mistake at the path, which may be nil.
func (v Values) Fill(text string, at *field.Path) (filled string, err error) {
	filled = inBraces.ReplaceAllStringFunc(text, func(match string) string {
		if i := slices.IndexFunc(v, func(known value) bool { return known.placeholder == withoutSpaces(match) }); i >= 0 {
			return v[i].text
		}
		err = cmp.Or[error](err, &workload.Mistake{Path: at, Cause: fmt.Sprintf("%.60q is not a placeholder here", match), Advice: "Use " + v.choices()})
		return ""
	})
	return filled, err
}

func (v Values) choices() string {
	names := make([]string, len(v))
	for i, known := range v {
		names[i] = known.placeholder
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

// UsesCommit reports whether a text holds {{sha}} or {{shortSha}}.
func UsesCommit(text string) bool { return uses(text, sha, shortSHA) }

// UsesNumber reports whether a text holds {{number}}.
func UsesNumber(text string) bool { return uses(text, number) }

// UsesBranch reports whether a text holds {{branch}}.
func UsesBranch(text string) bool { return uses(text, branch) }

// UsesContent reports whether a text holds {{content}}.
func UsesContent(text string) bool { return uses(text, content) }

func uses(text string, placeholders ...string) bool {
	return slices.ContainsFunc(inBraces.FindAllString(text, -1), func(match string) bool { return slices.Contains(placeholders, withoutSpaces(match)) })
}

var (
	safeBranch = regexp.MustCompile(`^[A-Za-z0-9][-._A-Za-z0-9]{0,62}$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9]+`)
)

// branchTag makes a branch's name safe for an image's tag, a variable or a shell. A name that is safe
// already stays as it is. Any other gets a hash, so that two branches never share a tag.
func branchTag(name string) string {
	if safeBranch.MatchString(name) {
		return name
	}
	return hashedTag(name)
}

func hashedTag(name string) string {
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
	sum := sha256.Sum256([]byte(name))
	return strings.TrimPrefix(fmt.Sprintf("%s-%x", strings.TrimRight(slug[:min(len(slug), 54)], "-"), sum[:4]), "-")
}
