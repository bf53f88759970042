// Package policy decides whether a spec may run in this namespace, and says why not.
package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/distribution/reference"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Refusal is why a spec does not roll out.
type Refusal struct{ Reason, Message string }

// Existing holds the labels of each named object that exists.
type Existing map[workload.Object]map[string]string

// Form refuses a spec that contradicts itself, or that would leave no room for its status in etcd. One that has been accepted stays so.
func Form(app v1alpha1.App) *Refusal {
	status := app.AppStatus()
	reason := status.ReadyCondition().Reason
	if status.ObservedGeneration == app.GetGeneration() && reason != v1alpha1.ReasonSpecTooLarge && reason != v1alpha1.ReasonInvalidSpec {
		return nil
	}
	if problem := workload.CheckSize(app.AppSpec()); problem != nil {
		return &Refusal{v1alpha1.ReasonSpecTooLarge, problem.Error() + "."}
	}
	if problem := workload.Validate(app.AppSpec()); problem != nil {
		return &Refusal{v1alpha1.ReasonInvalidSpec, problem.Error() + "."}
	}
	return nil
}

// Check returns the first reason to refuse what a spec names, or nil.
func Check(spec *v1alpha1.AppSpec, s settings.Settings, existing Existing) *Refusal {
	for _, w := range workload.All(spec) {
		images := w.Images()
		if w.Own != nil {
			images = images[1:] // It has the app's image, and the message should point there.
		}
		if refusal := Images(images, s.AllowedImages); refusal != nil {
			refusal.Message = w.Name + ": " + refusal.Message
			return refusal
		}
	}
	for _, ref := range workload.References(spec) {
		if refusal := Reference(ref, s.Namespace, existing); refusal != nil {
			refusal.Message = ref.Workload + ": " + refusal.Message
			return refusal
		}
	}
	return nil
}

// Keys holds the keys of each ConfigMap and Secret that has been read.
type Keys map[workload.Object][]string

// MountedKeys refuses a file whose key is missing. The kubelet would wait for it, and say so only in an event.
func MountedKeys(references []workload.Reference, keys Keys) *Refusal {
	for _, ref := range references {
		if has, read := keys[ref.Object]; read && ref.Key != "" && !slices.Contains(has, ref.Key) {
			return &Refusal{v1alpha1.ReasonConfigMissing, fmt.Sprintf("%s: %s %s has no key %s. Add it, or correct the key in files.", ref.Workload, ref.Kind, ref.Name, ref.Key)}
		}
	}
	return nil
}

// Pod returns the first reason to refuse a workload's pod, given what workload.OfPod found in its template, or nil.
func Pod(image string, references []workload.Reference, s settings.Settings, existing Existing) *Refusal {
	refusal := Image(image, s.AllowedImages)
	for _, ref := range references {
		refusal = cmp.Or(refusal, Reference(ref, s.Namespace, existing))
	}
	return refusal
}

// Images returns the first refusal that Image gives, or nil.
func Images(images, prefixes []string) (refusal *Refusal) {
	for _, image := range images {
		refusal = cmp.Or(refusal, Image(image, prefixes))
	}
	return refusal
}

// Helper refuses a workload that needs the helper while the manager knows no image of it. It is nil for no name.
func Helper(workloadName string) *Refusal {
	if workloadName == "" {
		return nil
	}
	return &Refusal{v1alpha1.ReasonNotAllowed, workloadName +
		": its pod needs the helper from the operator's image, which a manager outside the cluster cannot find. Start the manager with HELPER_IMAGE set to that image."}
}

// Image checks that an image's name is well formed and lies below one of the prefixes, if there are any.
func Image(image string, prefixes []string) *Refusal {
	named, err := reference.ParseNormalizedNamed(image)
	if err != nil {
		return &Refusal{v1alpha1.ReasonInvalidImage,
			fmt.Sprintf("%q is not an image name: %v. Write it as registry/repository:tag, with the repository in lower case.", image, err)}
	}
	name := strings.ToLower(named.Name())
	if len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name+"/", prefix+"/") }) {
		return nil
	}
	return &Refusal{v1alpha1.ReasonNotAllowed,
		fmt.Sprintf("image %s is not allowed here. Use one from %s, or ask an administrator to add it to PREVIEW_ALLOWED_IMAGES.",
			named.Name(), strings.Join(prefixes, ", "))}
}

// Reference checks that a workload may name an object.
func Reference(ref workload.Reference, namespace string, existing Existing) *Refusal {
	labels, exists := existing[ref.Object]
	if ref.Kind == workload.ConfigMap {
		if exists || ref.Optional {
			return nil
		}
		return &Refusal{v1alpha1.ReasonConfigMissing, fmt.Sprintf("ConfigMap %s does not exist. Create it, or correct the name.", ref.Name)}
	}
	if _, forge := labels[v1alpha1.LabelForge]; forge {
		return &Refusal{v1alpha1.ReasonNotAllowed,
			fmt.Sprintf("%s %s is labelled %s, so no workload may use it. Name another.", ref.Kind, ref.Name, v1alpha1.LabelForge)}
	}
	return Labelled(ref.Object, namespace, existing, v1alpha1.LabelUsable)
}

// Labelled checks that an object exists and has the label set to "true".
func Labelled(object workload.Object, namespace string, existing Existing, label string) *Refusal {
	labels, exists := existing[object]
	if labels[label] == "true" {
		return nil
	}
	problem := "is not labelled for this use. An administrator can allow it"
	if !exists {
		problem = "does not exist. Create it, then allow it"
	}
	return &Refusal{v1alpha1.ReasonNotAllowed, fmt.Sprintf("%s %s %s: kubectl label %s %s -n %s %s=true --overwrite",
		object.Kind, object.Name, problem, strings.ToLower(object.Kind), object.Name, namespace, label)}
}
