package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (r Renderer) container(w workload.Workload) corev1.Container {
	container := corev1.Container{
		Name:            w.Name,
		Image:           w.Image,
		Command:         command(w),
		Args:            slices.Clone(w.Args),
		WorkingDir:      w.WorkingDir,
		Env:             r.env(w),
		EnvFrom:         envFrom(w.EnvFrom),
		Resources:       resources(w.Resources, ""),
		SecurityContext: containerSecurity(w),
		TTY:             w.TTY,
		Stdin:           w.Stdin,
		Lifecycle:       preStop(w),
	}
	if w.Port != 0 {
		container.Ports = []corev1.ContainerPort{{Name: v1alpha1.PortName, ContainerPort: w.Port}}
	}
	if runsHelper(w) {
		lendHelper(&container)
	}
	r.setProbes(w, &container)
	return container
}
