package grant

import (
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// container is a workload's own fields, where the spec holds them.
type container struct {
	*v1alpha1.Container
	name, path string
}

func containersOf(spec *v1alpha1.AppSpec) []container {
	all := []container{{&spec.Container, v1alpha1.WorkloadApp, "spec"}}
	for i, d := range spec.Dependencies {
		all = append(all, container{&spec.Dependencies[i].Container, string(d.Name), fmt.Sprintf("spec.dependencies[%d]", i)})
	}
	for i, c := range spec.Components {
		all = append(all, container{&spec.Components[i].Container, string(c.Name), fmt.Sprintf("spec.components[%d]", i)})
	}
	for i, j := range spec.Jobs {
		all = append(all, container{&spec.Jobs[i].Container, string(j.Name), fmt.Sprintf("spec.jobs[%d]", i)})
	}
	if spec.Setup != nil {
		name, _ := workload.NameOf(v1alpha1.WorkloadSetup)
		all = append(all, container{spec.Setup, name, "spec.setup"})
	}
	return all
}

// read is data that a container reads, with the field that says so.
type read struct {
	data
	field string
}

func readsOf(c *v1alpha1.Container) (all []read) {
	add := func(field string, i int, wanted data) {
		if wanted.Name != "" {
			all = append(all, read{wanted, fmt.Sprintf("%s[%d]", field, i)})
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
