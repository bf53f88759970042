package workload

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// SealedValue is one sealed variable or file of a spec.
type SealedValue struct {
	// Field is where the spec has it.
	Field string
	// Text points into the spec.
	Text *string
}

// SealedValues lists a spec's sealed variables and files. A value that other workloads inherit is listed once.
func SealedValues(spec *v1alpha1.AppSpec) (all []SealedValue) {
	for _, w := range All(spec) {
		stated := w.stated()
		for i, variable := range stated.Env {
			if variable.Sealed != "" {
				all = append(all, SealedValue{w.Path("env").Key(variable.Name).String(), &stated.Env[i].Sealed})
			}
		}
		for _, files := range stated.Files {
			for _, entry := range Entries(files) {
				if entry.Sealed && entry.Base64 != nil {
					all = append(all, SealedValue{w.Path("files").Key(string(files.MountPath)).String(), entry.Base64})
				}
			}
		}
	}
	return all
}

// IsSealed reports whether an inline file, or any file of an inline folder, is sealed.
func IsSealed(files v1alpha1.Files) bool {
	return slices.ContainsFunc(Entries(files), func(entry v1alpha1.FileEntry) bool { return entry.Sealed })
}

// checkSealed has the rules for sealed values. They are not in the CRD, whose budget for CEL rules is spent.
func (w Workload) checkSealed() error {
	for _, variable := range w.stated().Env {
		if variable.Sealed != "" && (variable.Value != "" || variable.ValueFrom != nil) {
			return w.mistake(w.Path("env").Key(variable.Name), "set only one of value, valueFrom and sealed", "")
		}
	}
	lacksBase64 := func(entry v1alpha1.FileEntry) bool { return entry.Sealed && entry.Base64 == nil }
	for _, files := range w.stated().Files {
		if files.Sealed && files.Base64 == nil || slices.ContainsFunc(Entries(files), lacksBase64) {
			return w.mistake(w.Path("files").Key(string(files.MountPath)), "sealed says that base64 holds a sealed file, but there is no base64 beside it", "Remove sealed")
		}
	}
	return nil
}
