package placeholder

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Example stands for any change, so that a source's mistakes can be found before it has one.
var Example = change.Change{Number: 1, Branch: "branch", Commit: strings.Repeat("0", 40)}

// FillTemplate returns a copy of a template with the placeholders of its images and env values filled in.
func FillTemplate(template *v1alpha1.PreviewTemplate, c change.Change) (*v1alpha1.PreviewTemplate, error) {
	filled, f := template.DeepCopy(), filler{values: Of(c)}
	for _, w := range workload.Declarations(&filled.AppSpec) {
		*w.Image = v1alpha1.Image(f.fill(string(*w.Image), w.Path.Child("image")))
		for i, variable := range w.Env {
			w.Env[i].Value = f.fill(variable.Value, w.Path.Child("env").Key(variable.Name).Child("value"))
		}
	}
	return filled, f.firstMistake
}

// FillFrom returns a copy of a source's from with the placeholders of its variables and images filled in, all but {{service}} and {{content}}.
func FillFrom(from *v1alpha1.From, c change.Change) (*v1alpha1.From, error) {
	filled, f, at := from.DeepCopy(), filler{values: Of(c)}, field.NewPath("spec", "from")
	for _, name := range slices.Sorted(maps.Keys(filled.Variables)) {
		filled.Variables[name] = f.fill(filled.Variables[name], at.Child("variables").Key(name))
	}
	f.values = f.values.ForImages()
	filled.Images = v1alpha1.Image(f.fill(string(filled.Images), at.Child("images")))
	return filled, f.firstMistake
}

type filler struct {
	values       Values
	firstMistake error
}

func (f *filler) fill(text string, at *field.Path) string {
	filled, err := f.values.Fill(text, at)
	f.firstMistake = cmp.Or(f.firstMistake, err)
	return filled
}

// TemplateUsesCommit reports whether an image of a template holds the commit, and whether an image or an env value does.
func TemplateUsesCommit(template *v1alpha1.PreviewTemplate) (inImage, anywhere bool) {
	for _, w := range workload.Declarations(&template.AppSpec) {
		inImage = inImage || UsesCommit(string(*w.Image))
		anywhere = anywhere || inImage || slices.ContainsFunc(w.Env, func(variable v1alpha1.EnvVar) bool { return UsesCommit(variable.Value) })
	}
	return inImage, anywhere
}

// FollowsCommits reports whether a new commit can bring a source's preview a new image, and names the field that decides it.
func FollowsCommits(spec *v1alpha1.PreviewSourceSpec) (fieldName string, follows bool) {
	if spec.From == nil {
		follows, _ = TemplateUsesCommit(&spec.Template)
		return "spec.template", follows
	}
	// Without from.images, the commit's own files name the images.
	return "spec.from.images", spec.From.Images == "" || uses(string(spec.From.Images), sha, shortSHA, content)
}
