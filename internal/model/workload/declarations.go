package workload

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Declaration is a workload as the spec writes it, without what it inherits. Its pointers lead into the spec, so it can be used to edit that.
type Declaration struct {
	*v1alpha1.Container
	Name string
	// Image points to an empty text for a workload that inherits the app's image.
	Image *v1alpha1.Image
	// Path is where the spec has the workload.
	Path *field.Path
}

// Declarations lists every workload of a spec, the app first.
func Declarations(spec *v1alpha1.AppSpec) []Declaration {
	var all []Declaration
	add := func(role Role, name string, image *v1alpha1.Image, container *v1alpha1.Container) {
		all = append(all, Declaration{Container: container, Name: name, Image: image, Path: pathOfWorkload(role, name)})
	}
	add(App, v1alpha1.WorkloadApp, &spec.Image, &spec.Container)
	if spec.Setup != nil {
		add(Setup, setupName, new(v1alpha1.Image), spec.Setup)
	}
	for i, d := range spec.Dependencies {
		add(Dependency, string(d.Name), &spec.Dependencies[i].Image, &spec.Dependencies[i].Container)
	}
	for i, j := range spec.Jobs {
		add(Job, string(j.Name), &spec.Jobs[i].Image, &spec.Jobs[i].Container)
	}
	for i, c := range spec.Components {
		add(Component, string(c.Name), &spec.Components[i].Image, &spec.Components[i].Container)
	}
	for i, c := range spec.Checks {
		add(CheckRole, string(c.Name), &spec.Checks[i].Image, &spec.Checks[i].Container)
	}
	return all
}

func pathOfWorkload(role Role, name string) *field.Path {
	spec := field.NewPath("spec")
	switch role {
	case Dependency:
		return spec.Child("dependencies").Key(name)
	case Setup:
		return spec.Child("setup")
	case Job:
		return spec.Child("jobs").Key(name)
	case Component:
		return spec.Child("components").Key(name)
	case CheckRole:
		return spec.Child("checks").Key(name)
	default:
		return spec
	}
}

// Path is where the spec sets one of the workload's fields. For an inherited field it is the app's,
// because a correction there reaches every workload that inherits it.
func (w Workload) Path(name string) *field.Path {
	if w.inherits(name) {
		return field.NewPath("spec", name)
	}
	return pathOfWorkload(w.Role, w.Name).Child(name)
}

// Field is Path as text, for a message.
func (w Workload) Field(name string) string { return w.Path(name).String() }
