package workload

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// postponeProcess leaves a dependency that has its data in its pod as it is, where a Compose project's conversion would only give it a Process
// for the first time, or an estimate of its memory. Those come when something else restarts it: a restart for them alone would erase what it holds.
func postponeProcess(next *v1alpha1.AppSpec, d *v1alpha1.Dependency, old v1alpha1.Dependency) {
	i := slices.IndexFunc(next.ImageConfigs, func(config v1alpha1.ImageConfig) bool { return config.Image == string(d.Image) })
	ownsData := slices.ContainsFunc(All(next), func(w Workload) bool { return w.Name == string(d.Name) && w.OwnsData() })
	if i < 0 || ownsData || d.Image != old.Image || !equality.Semantic.DeepEqual(old.Process, v1alpha1.Process{}) {
		return
	}
	kept := d.Container
	kept.Process, kept.RunAsImageUser = v1alpha1.Process{}, old.RunAsImageUser
	if len(old.HealthCommand) == 0 {
		kept.HealthCommand = nil
	}
	if slices.Equal(wholeCommand(kept, next.ImageConfigs[i]), wholeCommand(old.Container, next.ImageConfigs[i])) {
		kept.Command, kept.Args = old.Command, old.Args
	}
	if old.Resources == nil || old.Resources.Limits == nil || kept.Resources != nil && equality.Semantic.DeepEqual(kept.Resources.Limits, old.Resources.Limits) {
		kept.Resources = old.Resources
	}
	// Neither its order nor its names restart a dependency.
	if old.After, old.Naming = kept.After, kept.Naming; equalButForSealed(kept, old.Container) {
		d.Container = kept
	}
}

// wholeCommand is what a container runs, with the image's part written as a spec would write it.
func wholeCommand(container v1alpha1.Container, config v1alpha1.ImageConfig) []string {
	switch {
	case len(container.Command) > 0:
		return slices.Concat(container.Command, container.Args)
	case len(container.Args) > 0:
		return slices.Concat(Literal(config.Entrypoint), container.Args)
	default:
		return Literal(slices.Concat(config.Entrypoint, config.Cmd))
	}
}

// Literal escapes words so that Kubernetes expands nothing in them.
func Literal(words []string) (escaped []string) {
	for _, word := range words {
		escaped = append(escaped, strings.ReplaceAll(word, "$", "$$"))
	}
	return escaped
}
