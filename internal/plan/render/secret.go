package render

import (
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Secret renders the generated secrets. A value that the Secret already holds is never replaced,
// so generate is free to return a new one each time.
func (r Renderer) Secret(generate func() []byte) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: r.meta(Name(r.App, v1alpha1.WorkloadApp), Labels(r.App)), Data: map[string][]byte{}}
	for _, key := range r.App.AppSpec().GeneratedSecrets {
		secret.Data[key] = generate()
	}
	return secret
}
