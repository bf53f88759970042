package render

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const urlVariable, hostVariable = "PREVIEW_URL", "PREVIEW_HOST"

// env puts our variables ahead of the user's, so that $(PREVIEW_URL) expands.
func (r Renderer) env(w workload.Workload) []corev1.EnvVar {
	address := URL(r.App, r.Settings.BaseURL)
	env := []corev1.EnvVar{
		{Name: "PREVIEW_NAME", Value: r.App.GetName()},
		{Name: urlVariable, Value: address.String()},
		{Name: hostVariable, Value: address.Hostname()},
	}
	for _, host := range URLs(r.App, r.Settings.BaseURL) {
		suffix := "_" + strings.ToUpper(strings.ReplaceAll(host.Name, "-", "_"))
		for _, variable := range []corev1.EnvVar{
			{Name: urlVariable + suffix, Value: host.URL},
			{Name: hostVariable + suffix, Value: OtherHost(r.App, host.Name) + "." + r.Settings.BaseURL.Hostname()},
		} {
			// A dependency gets only those that it reads, so that a new host does not restart it.
			if w.Role != workload.Dependency || r.unsealed(w).Reads(variable.Name) {
				env = append(env, variable)
			}
		}
	}
	if domain := "PREVIEW_PARENT_DOMAIN"; slices.ContainsFunc(w.Env, func(v v1alpha1.EnvVar) bool { return strings.Contains(v.Value, "$("+domain+")") }) {
		env = append(env, corev1.EnvVar{Name: domain, Value: r.Settings.BaseURL.Hostname()})
	}
	if w.Port != 0 && !w.OmitsPortVariable {
		env = append(env, corev1.EnvVar{Name: "PORT", Value: strconv.Itoa(int(w.Port))})
	}
	set := func(variable corev1.EnvVar) {
		env = append(slices.DeleteFunc(env, func(earlier corev1.EnvVar) bool { return earlier.Name == variable.Name }), variable)
	}
	for _, key := range slices.Sorted(slices.Values(r.App.AppSpec().GeneratedSecrets)) {
		set(corev1.EnvVar{Name: key, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: Name(r.App, v1alpha1.WorkloadApp)}, Key: key,
		}}})
	}
	sealed := v1alpha1.ConfigReference{Name: v1alpha1.ObjectName(r.sealedName(w))}
	for _, variable := range w.Env {
		if variable.Sealed != "" {
			variable.ValueFrom = &v1alpha1.EnvVarSource{SecretKeyRef: &v1alpha1.KeySelector{ConfigReference: sealed, Key: sealedVariableKey(variable.Name)}}
		}
		set(corev1.EnvVar{Name: variable.Name, Value: variable.Value, ValueFrom: valueFrom(variable.ValueFrom)})
	}
	return env
}

func valueFrom(from *v1alpha1.EnvVarSource) *corev1.EnvVarSource {
	if from == nil {
		return nil
	}
	source := &corev1.EnvVarSource{}
	if ref := from.SecretKeyRef; ref != nil {
		source.SecretKeyRef = &corev1.SecretKeySelector{LocalObjectReference: local(ref.Name), Key: ref.Key, Optional: optional(ref.Optional)}
	}
	if ref := from.ConfigMapKeyRef; ref != nil {
		source.ConfigMapKeyRef = &corev1.ConfigMapKeySelector{LocalObjectReference: local(ref.Name), Key: ref.Key, Optional: optional(ref.Optional)}
	}
	if ref := from.FieldRef; ref != nil {
		source.FieldRef = &corev1.ObjectFieldSelector{FieldPath: ref.FieldPath}
	}
	return source
}

func envFrom(sources []v1alpha1.EnvFromSource) []corev1.EnvFromSource {
	var all []corev1.EnvFromSource
	for _, from := range sources {
		source := corev1.EnvFromSource{Prefix: from.Prefix}
		if ref := from.SecretRef; ref != nil {
			source.SecretRef = &corev1.SecretEnvSource{LocalObjectReference: local(ref.Name), Optional: optional(ref.Optional)}
		}
		if ref := from.ConfigMapRef; ref != nil {
			source.ConfigMapRef = &corev1.ConfigMapEnvSource{LocalObjectReference: local(ref.Name), Optional: optional(ref.Optional)}
		}
		all = append(all, source)
	}
	return all
}

func optional(is bool) *bool {
	if !is {
		return nil
	}
	return &is
}
