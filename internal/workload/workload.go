// Package workload flattens an app's spec into the list of things that it runs.
package workload

import (
	"cmp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Role is the part that a workload plays.
type Role int

// The roles.
const (
	Dependency Role = iota
	Setup
	App
	Component
)

// Workload is one container's worth of a spec, with all that it inherits filled in.
type Workload struct {
	v1alpha1.Container
	Role Role
	// Name is the container's, and the one that people see.
	Name  string
	Image string
	// Port is zero where there is none.
	Port    int32
	Storage *v1alpha1.Storage
	Route   *v1alpha1.Route
	// After holds the labels of the workloads that must be ready before this one starts.
	After []string
	// Own is what the spec sets for a workload that inherits the rest from the app, and otherwise nil.
	Own *v1alpha1.Container
}

// All lists the workloads of a spec, each after those that it comes after.
func All(spec *v1alpha1.AppSpec) []Workload {
	all := make([]Workload, 0, len(spec.Dependencies)+len(spec.Components)+2)
	for _, d := range spec.Dependencies {
		all = append(all, Workload{
			Container: d.Container, Role: Dependency, Name: string(d.Name), Image: string(d.Image), Port: number(d.Port), Storage: d.Storage,
		})
	}
	var after []string
	for _, dependency := range all {
		after = append(after, dependency.Label())
	}
	if spec.Setup != nil {
		all = append(all, Workload{
			Container: inherit(spec.Container, *spec.Setup), Own: spec.Setup, Role: Setup, Name: "setup", Image: string(spec.Image), After: after,
		})
		after = append(slices.Clip(after), v1alpha1.WorkloadSetup)
	}
	all = append(all, Workload{Container: spec.Container, Role: App, Name: v1alpha1.WorkloadApp, Image: string(spec.Image), Port: number(spec.Port), After: after})
	for _, c := range spec.Components {
		component := Workload{
			Container: c.Container, Role: Component, Name: string(c.Name), Image: string(c.Image), Port: number(c.Port), Route: c.Route, After: after,
		}
		if c.Image == "" {
			component.Container, component.Own, component.Image = inherit(spec.Container, c.Container), new(c.Container), string(spec.Image)
		}
		all = append(all, component)
	}
	return all
}

// Label is the workload's value of LabelWorkload, which unlike its name is unique within an app.
func (w Workload) Label() string {
	if w.Role == Setup {
		return v1alpha1.WorkloadSetup
	}
	return w.Name
}

// Field is where the spec sets one of the workload's fields. For an inherited one that is the app's, which mends all its heirs at once.
func (w Workload) Field(name string) string {
	if w.inherits(name) {
		return "spec." + name
	}
	switch w.Role {
	case Dependency:
		return "spec.dependencies[" + w.Name + "]." + name
	case Setup:
		return "spec.setup." + name
	case Component:
		return "spec.components[" + w.Name + "]." + name
	default:
		return "spec." + name
	}
}

func (w Workload) inherits(field string) bool {
	if w.Own == nil {
		return false
	}
	switch top, _, _ := strings.Cut(field, "."); top {
	case "image":
		return true
	case "runAsUser":
		return w.Own.RunAsUser == nil
	case "resources":
		return w.Own.Resources == nil
	case "files":
		return len(w.Own.Files) == 0
	case "env":
		return len(w.Own.Env)+len(w.Own.EnvFrom) == 0
	default:
		return false
	}
}

// Sleeps reports whether sleep stops the workload. It would erase the data of a dependency without storage.
func (w Workload) Sleeps() bool {
	return w.Role != Dependency || w.Storage != nil
}

func number(port *v1alpha1.Port) int32 {
	if port == nil {
		return 0
	}
	return port.ContainerPort
}

func inherit(app, own v1alpha1.Container) v1alpha1.Container {
	// As in a Pod, a new command does not get the old one's arguments.
	if len(own.Command) == 0 {
		own.Command = app.Command
		if len(own.Args) == 0 {
			own.Args = app.Args
		}
	}
	own.Env = overlay(app.Env, own.Env, func(v v1alpha1.EnvVar) string { return v.Name })
	own.Files = overlay(app.Files, own.Files, func(f v1alpha1.Files) string { return string(f.MountPath) })
	own.EnvFrom = slices.Concat(app.EnvFrom, own.EnvFrom)
	own.Resources = cmp.Or(own.Resources, app.Resources)
	own.RunAsUser = cmp.Or(own.RunAsUser, app.RunAsUser)
	return own
}

// overlay replaces in place, so that an inherited $(NAME) sees the new value.
func overlay[T any](base, own []T, key func(T) string) []T {
	merged := slices.Clone(base)
	for _, item := range own {
		if i := slices.IndexFunc(merged, func(other T) bool { return key(other) == key(item) }); i >= 0 {
			merged[i] = item
		} else {
			merged = append(merged, item)
		}
	}
	return merged
}
