package workload

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// The kinds of object that a spec can name.
const (
	ConfigMap      = "ConfigMap"
	Secret         = "Secret"
	ServiceAccount = "ServiceAccount"
	// Service is named by no field, but one that has the name of an anyPort workload would hide it.
	Service = "Service"
)

// Object identifies something in the app's namespace.
type Object struct{ Kind, Name string }

// Reference is one mention of an object in a spec.
type Reference struct {
	Object
	Workload string
	Optional bool
	// Content is true if a container reads the object's data, and so must restart when that changes.
	Content bool
	// Key is the one that is mounted as a file, if any.
	Key string
}

// References lists every object that a spec names, by whatever path.
func References(spec *v1alpha1.AppSpec) []Reference {
	var all []Reference
	for _, secret := range spec.ImagePullSecrets {
		all = append(all, Reference{Object: Object{Secret, string(secret.Name)}, Workload: v1alpha1.WorkloadApp})
	}
	if name := spec.ServiceAccountName; name != "" {
		all = append(all, Reference{Object: Object{ServiceAccount, string(name)}, Workload: v1alpha1.WorkloadApp})
	}
	for _, w := range All(spec) {
		all = append(all, w.References()...)
	}
	return all
}

// References lists the ConfigMaps and Secrets that the workload's container reads.
func (w Workload) References() []Reference {
	var all []Reference
	add := func(kind string, to v1alpha1.ConfigReference, key string) {
		reference := Reference{Object: Object{kind, string(to.Name)}, Workload: w.Name, Optional: to.Optional, Content: true, Key: key}
		if to.Name != "" && !slices.Contains(all, reference) {
			all = append(all, reference)
		}
	}
	for _, variable := range w.Env {
		if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
			add(Secret, from.SecretKeyRef.ConfigReference, "")
		}
		if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil {
			add(ConfigMap, from.ConfigMapKeyRef.ConfigReference, "")
		}
	}
	for _, from := range w.EnvFrom {
		if from.SecretRef != nil {
			add(Secret, *from.SecretRef, "")
		}
		if from.ConfigMapRef != nil {
			add(ConfigMap, *from.ConfigMapRef, "")
		}
	}
	for _, files := range w.Files {
		add(Secret, v1alpha1.ConfigReference{Name: files.Secret}, files.Key)
		add(ConfigMap, v1alpha1.ConfigReference{Name: files.ConfigMap}, files.Key)
	}
	return all
}
