package grant

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// read is one place in a spec where a container reads a ConfigMap or a Secret.
type read struct {
	data
	path *field.Path
}

// readsOf lists what a container reads. The paths start at the given one, which may be nil.
func readsOf(c *v1alpha1.Container, at *field.Path) (all []read) {
	add := func(list string, i int, wanted data) {
		if wanted.Name != "" {
			all = append(all, read{wanted, at.Child(list).Index(i)})
		}
	}
	for i, variable := range c.Env {
		add("env", i, dataOfVariable(variable))
	}
	for i, source := range c.EnvFrom {
		add("envFrom", i, data{Object: ObjectOf(source)})
	}
	for i, files := range c.Files {
		add("files", i, dataOfFiles(files))
	}
	return all
}

// ObjectOf is the ConfigMap or Secret that an entry of envFrom names. The schema admits only one of the two.
func ObjectOf(source v1alpha1.EnvFromSource) workload.Object {
	switch {
	case source.SecretRef != nil:
		return secret(source.SecretRef.Name)
	case source.ConfigMapRef != nil:
		return configMap(source.ConfigMapRef.Name)
	default:
		return workload.Object{}
	}
}

func dataOfVariable(variable v1alpha1.EnvVar) data {
	switch from := variable.ValueFrom; {
	case from != nil && from.SecretKeyRef != nil:
		return data{secret(from.SecretKeyRef.Name), from.SecretKeyRef.Key}
	case from != nil && from.ConfigMapKeyRef != nil:
		return data{configMap(from.ConfigMapKeyRef.Name), from.ConfigMapKeyRef.Key}
	default:
		return data{}
	}
}

func dataOfFiles(files v1alpha1.Files) data {
	if files.Secret != "" {
		return data{secret(files.Secret), files.Key}
	}
	return data{configMap(files.ConfigMap), files.Key}
}

func secret(name v1alpha1.ObjectName) workload.Object {
	return workload.Object{Kind: workload.Secret, Name: string(name)}
}

func configMap(name v1alpha1.ObjectName) workload.Object {
	return workload.Object{Kind: workload.ConfigMap, Name: string(name)}
}
