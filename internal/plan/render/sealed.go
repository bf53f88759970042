package render

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// sealedVolume names a pod's Secret of sealed values. No container mounts it. It tells whoever has only the pod's
// volumes, as the manager's cache does, that the Secret is the app's own and still in use.
const sealedVolume = workload.InlineVolume + "sealed"

// sealedVariableKey hashes the name, which may be as long as a key can be, or one that no key can have.
func sealedVariableKey(name string) string { return "env." + Hash(name) }

func sealedFileKey(files, entry int) string { return fmt.Sprintf("file.%d.%d", files, entry) }

// sealedContents gives, by their keys in its Secret, a workload's sealed variables and all files of a folder that has a sealed one.
func sealedContents(w workload.Workload) map[string]v1alpha1.Content {
	contents := map[string]v1alpha1.Content{}
	for _, variable := range w.Env {
		if variable.Sealed != "" {
			contents[sealedVariableKey(variable.Name)] = v1alpha1.Content{Sealed: true, Base64: &variable.Sealed}
		}
	}
	for i, files := range w.Files {
		if workload.IsSealed(files) {
			for j, entry := range workload.Entries(files) {
				contents[sealedFileKey(i, j)] = entry.Content
			}
		}
	}
	return contents
}

// sealedName is that of a workload's Secret of sealed values, or "" if it has none. It goes by the values' fingerprints,
// so the version that serves keeps its own Secret during a rollout, and values that are sealed anew roll nothing.
func (r Renderer) sealedName(w workload.Workload) string {
	contents := sealedContents(w)
	if len(contents) == 0 {
		return ""
	}
	return dotted(r.App, "values."+Hash(contents))
}

// SealedSecret renders a workload's sealed values. It is nil if there are none, or if one of them has not been opened.
func (r Renderer) SealedSecret(w workload.Workload) *corev1.Secret {
	data := map[string][]byte{}
	for key, content := range sealedContents(w) {
		value, known := r.bytes(content)
		if !known {
			return nil
		}
		data[key] = value
	}
	if len(data) == 0 {
		return nil
	}
	labels := Labels(r.App)
	labels[v1alpha1.LabelSealed] = "true"
	return &corev1.Secret{ObjectMeta: r.meta(r.sealedName(w), labels), Immutable: new(true), Data: data}
}

func (r Renderer) bytes(content v1alpha1.Content) (value []byte, known bool) {
	if content.Sealed && content.Base64 != nil {
		value, known = r.Opened[*content.Base64]
		return value, known
	}
	value, err := workload.Bytes(content)
	return value, err == nil
}

// unsealed returns a copy of a workload that has its sealed values as plain text, so that they can be searched for names.
// The copy must never be rendered.
func (r Renderer) unsealed(w workload.Workload) workload.Workload {
	if len(r.Opened) == 0 {
		return w
	}
	w.Env = slices.Clone(w.Env)
	for i, variable := range w.Env {
		if variable.Sealed != "" {
			w.Env[i].Value = string(r.Opened[variable.Sealed])
		}
	}
	for _, files := range w.Files {
		for _, entry := range workload.Entries(files) {
			if entry.Sealed {
				text, _ := r.bytes(entry.Content)
				w.Env = append(w.Env, v1alpha1.EnvVar{Value: string(text)})
			}
		}
	}
	return w
}
