package pullrequest

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/forge"
)

var (
	placeholder = regexp.MustCompile(`\{\{([^{}]*)\}\}`)
	commitForm  = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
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

// Short is the abbreviation of a commit.
func Short(commit string) string { return commit[:min(len(commit), 7)] }

// Fill replaces the placeholders in a template's images and env values.
func Fill(template *v1alpha1.PreviewTemplate, request forge.PullRequest) (*v1alpha1.PreviewTemplate, error) {
	values := map[string]string{
		"sha": request.Commit, "shortSha": Short(request.Commit), "number": strconv.FormatInt(request.Number, 10), "branch": BranchTag(request.Branch),
	}
	var unknown error
	filled := template.DeepCopy()
	rewrite(&filled.AppSpec, func(text string, _ bool) string {
		return placeholder.ReplaceAllStringFunc(text, func(match string) string {
			value, known := values[nameIn(match)]
			if !known && unknown == nil {
				unknown = fmt.Errorf("%.60q is not a placeholder; use {{sha}}, {{shortSha}}, {{number}} or {{branch}}", match)
			}
			return value
		})
	})
	return filled, unknown
}

// Example fills a template as for some request, to find its faults before there is one.
func Example(template *v1alpha1.PreviewTemplate) (*v1alpha1.PreviewTemplate, error) {
	return Fill(template, forge.PullRequest{Number: 1, Branch: "branch", Commit: strings.Repeat("0", 40)})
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
