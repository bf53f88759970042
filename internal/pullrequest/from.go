package pullrequest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/policy"
	"neuralops.ca/preview-operator/internal/workload"
)

// CheckFrom finds the faults that no commit could mend.
func CheckFrom(from *v1alpha1.From) error {
	for _, file := range from.Files {
		if cleaned := path.Clean(file); !fs.ValidPath(cleaned) || cleaned == "." {
			return fmt.Errorf("spec.from.files: %q is no file in the repository. Write a path from its root, such as deploy/compose.yaml", file)
		}
	}
	example, err := FillFrom(from, someRequest)
	if err != nil {
		return fmt.Errorf("spec.from: %w, and in images also %s", err, ServicePlaceholder)
	}
	if example.Images == "" {
		return nil
	}
	if refusal := policy.Image(strings.ReplaceAll(string(example.Images), ServicePlaceholder, "service"), nil); refusal != nil {
		return errors.New("spec.from.images, with example values: " + refusal.Message)
	}
	return nil
}

// FollowsCommits reports whether a new commit can bring a new image, and names the field that decides it.
func FollowsCommits(spec *v1alpha1.PreviewSourceSpec) (field string, follows bool) {
	if spec.From == nil {
		follows, _ = NamesCommit(&spec.Template)
		return "spec.template", follows
	}
	follows, _ = NamesCommit(&v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: spec.From.Images}})
	return "spec.from.images", follows || spec.From.Images == "" // Then only the files name images.
}

// Impose sets what the source alone decides, and takes out each envFrom that the source does not grant.
func Impose(from *v1alpha1.From, spec *v1alpha1.AppSpec) {
	from = from.DeepCopy()
	spec.Access, spec.PublicPaths = cmp.Or(from.Access, v1alpha1.AccessPrivate), nil
	spec.ServiceAccountName, spec.ImagePullSecrets = from.ServiceAccountName, from.ImagePullSecrets
	if from.SleepAfterSeconds != nil || spec.Access == v1alpha1.AccessNone {
		spec.SleepAfterSeconds = from.SleepAfterSeconds
	}
	for _, container := range containers(spec) {
		container.EnvFrom = slices.DeleteFunc(container.EnvFrom, func(source v1alpha1.EnvFromSource) bool {
			return !slices.Contains(granted(from), objectOf(source))
		})
	}
}

// Ungranted finds an object whose data the spec reads although from.envFrom does not name it. A Secret
// that the source names only for pulling images is such an object: no container may see it.
func Ungranted(from *v1alpha1.From, spec *v1alpha1.AppSpec) (object workload.Object, found bool) {
	for _, container := range containers(spec) {
		for _, reference := range (workload.Workload{Container: *container}).References() {
			if !slices.Contains(granted(from), reference.Object) {
				return reference.Object, true
			}
		}
	}
	return workload.Object{}, false
}

// AddEnvFrom puts the source's envFrom before the container's own.
func AddEnvFrom(from *v1alpha1.From, container *v1alpha1.Container) {
	own := slices.DeleteFunc(container.EnvFrom, func(source v1alpha1.EnvFromSource) bool {
		return slices.ContainsFunc(from.EnvFrom, func(other v1alpha1.EnvFromSource) bool { return equality.Semantic.DeepEqual(source, other) })
	})
	container.EnvFrom = slices.Concat(from.DeepCopy().EnvFrom, own)
}

func granted(from *v1alpha1.From) (objects []workload.Object) {
	for _, source := range from.EnvFrom {
		objects = append(objects, objectOf(source))
	}
	return objects
}

func objectOf(source v1alpha1.EnvFromSource) workload.Object {
	switch {
	case source.SecretRef != nil:
		return workload.Object{Kind: workload.Secret, Name: string(source.SecretRef.Name)}
	case source.ConfigMapRef != nil:
		return workload.Object{Kind: workload.ConfigMap, Name: string(source.ConfigMapRef.Name)}
	default:
		return workload.Object{}
	}
}

func containers(spec *v1alpha1.AppSpec) []*v1alpha1.Container {
	all := []*v1alpha1.Container{&spec.Container}
	for i := range spec.Dependencies {
		all = append(all, &spec.Dependencies[i].Container)
	}
	for i := range spec.Components {
		all = append(all, &spec.Components[i].Container)
	}
	for i := range spec.Jobs {
		all = append(all, &spec.Jobs[i].Container)
	}
	if spec.Setup != nil {
		all = append(all, spec.Setup)
	}
	return all
}
