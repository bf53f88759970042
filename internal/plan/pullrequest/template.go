package pullrequest

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
)

var (
	placeholder = regexp.MustCompile(`\{\{([^{}]*)\}\}`)
	plainBranch = regexp.MustCompile(`^[A-Za-z0-9][-._A-Za-z0-9]{0,62}$`)
	notInSlug   = regexp.MustCompile(`[^a-z0-9]+`)
)

// BranchTag makes a branch's name safe for a tag, an env value or a shell. One that is safe
// already is kept; any other gets a hash, so that two branches never share a tag.
func BranchTag(branch string) string {
	if plainBranch.MatchString(branch) {
		return branch
	}
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(branch), "-"), "-")
	sum := sha256.Sum256([]byte(branch))
	return strings.TrimPrefix(fmt.Sprintf("%s-%x", strings.TrimRight(slug[:min(len(slug), 54)], "-"), sum[:4]), "-")
}

// filler replaces the placeholders of one request, and remembers the first that it does not know.
type filler struct {
	values  map[string]string
	unknown error
}

func newFiller(request change.Change) *filler {
	return &filler{values: map[string]string{
		"sha": request.Commit, "shortSha": change.Short(request.Commit), "number": strconv.FormatInt(request.Number, 10), "branch": BranchTag(request.Branch),
	}}
}

func (f *filler) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		value, known := f.values[nameIn(match)]
		if !known && f.unknown == nil {
			f.unknown = &UnknownPlaceholderError{match}
		}
		return value
	})
}

// UnknownPlaceholderError is text in double braces that stands for nothing.
type UnknownPlaceholderError struct{ Text string }

func (e *UnknownPlaceholderError) Error() string {
	return fmt.Sprintf("%.60q is not a placeholder; use {{sha}}, {{shortSha}}, {{number}} or {{branch}}", e.Text)
}

// Fill replaces the placeholders in a template's images and env values.
func Fill(template *v1alpha1.PreviewTemplate, request change.Change) (*v1alpha1.PreviewTemplate, error) {
	filled, f := template.DeepCopy(), newFiller(request)
	rewrite(&filled.AppSpec, func(text string, _ bool) string { return f.fill(text) })
	return filled, f.unknown
}

// ServicePlaceholder is the one that is left in from.images, for the converter to fill.
const ServicePlaceholder = "{{service}}"

// FillFrom replaces the placeholders in from.variables and from.images.
func FillFrom(from *v1alpha1.From, request change.Change) (*v1alpha1.From, error) {
	filled, f := from.DeepCopy(), newFiller(request)
	for _, name := range slices.Sorted(maps.Keys(filled.Variables)) {
		filled.Variables[name] = f.fill(filled.Variables[name])
	}
	f.values["service"] = ServicePlaceholder
	filled.Images = v1alpha1.Image(f.fill(string(filled.Images)))
	return filled, f.unknown
}

var someRequest = change.Change{Number: 1, Branch: "branch", Commit: strings.Repeat("0", 40)}

// Example fills a template as for some request, to find its faults before there is one.
func Example(template *v1alpha1.PreviewTemplate) (*v1alpha1.PreviewTemplate, error) {
	return Fill(template, someRequest)
}

// NamesCommit reports whether some image of a template names the commit, and whether anything in it does.
func NamesCommit(template *v1alpha1.PreviewTemplate) (inImage, anywhere bool) {
	rewrite(template.AppSpec.DeepCopy(), func(text string, image bool) string {
		for _, match := range placeholder.FindAllString(text, -1) {
			if name := nameIn(match); name == "sha" || name == "shortSha" {
				inImage, anywhere = inImage || image, true
			}
		}
		return text
	})
	return inImage, anywhere
}

func nameIn(match string) string { return strings.Trim(match, "{} \t") }

// rewrite passes each text that may hold a placeholder through change.
func rewrite(spec *v1alpha1.AppSpec, change func(text string, image bool) string) {
	each := func(image *v1alpha1.Image, container *v1alpha1.Container) {
		*image = v1alpha1.Image(change(string(*image), true))
		for i := range container.Env {
			container.Env[i].Value = change(container.Env[i].Value, false)
		}
	}
	each(&spec.Image, &spec.Container)
	for i := range spec.Dependencies {
		each(&spec.Dependencies[i].Image, &spec.Dependencies[i].Container)
	}
	for i := range spec.Components {
		each(&spec.Components[i].Image, &spec.Components[i].Container)
	}
	for i := range spec.Jobs {
		each(&spec.Jobs[i].Image, &spec.Jobs[i].Container)
	}
	if spec.Setup != nil {
		each(new(v1alpha1.Image), spec.Setup)
	}
}
