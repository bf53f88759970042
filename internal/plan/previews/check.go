package previews

import (
	"cmp"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/branch"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// checkSpec finds a mistake that every preview of the source would have, whatever its commit.
func checkSpec(spec *v1alpha1.PreviewSourceSpec) *Problem {
	if err := cmp.Or(checkPatterns(spec.Filter), checkBranches(spec)); err != nil {
		return &Problem{v1alpha1.ReasonInvalidSource, err.Error() + "."}
	}
	if spec.From != nil {
		if err := branch.CheckFrom(spec.From); err != nil {
			return &Problem{v1alpha1.ReasonInvalidSource, err.Error()}
		}
		return nil
	}
	example, err := placeholder.FillTemplate(&spec.Template, placeholder.Example)
	if err != nil {
		return &Problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("spec.template: %v.", err)}
	}
	if err := workload.Check(&example.AppSpec); err != nil {
		return &Problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("spec.template, as a preview's spec: %v.", err)}
	}
	for _, w := range workload.All(&example.AppSpec) {
		if refusal := policy.Image(w.Image, nil); refusal != nil {
			return &Problem{v1alpha1.ReasonInvalidTemplate, "spec.template, with example values: " + refusal.Message}
		}
	}
	return nil
}

// EnvReferences lists the Secrets and ConfigMaps in from.envFrom.
func EnvReferences(spec *v1alpha1.PreviewSourceSpec) []workload.Reference {
	if spec.From == nil {
		return nil
	}
	var reader workload.Workload
	for _, entry := range spec.From.EnvFrom {
		reader.EnvFrom = append(reader.EnvFrom, entry.EnvFromSource)
	}
	return reader.References()
}

// EnvProblem says why no preview may read one of the EnvReferences, or returns nil.
func EnvProblem(reference workload.Reference, namespace string, existing policy.Existing) *Problem {
	reference.Workload = "spec.from.envFrom"
	if refusal := policy.Reference(reference, namespace, existing); refusal != nil {
		return &Problem{refusal.Reason, reference.Workload + ": " + refusal.Message}
	}
	if refusal := policy.Private(&v1alpha1.PreviewApp{}, []workload.Reference{reference}, existing); refusal != nil {
		return &Problem{refusal.Reason, refusal.Message}
	}
	return nil
}
