package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func asRoot(w workload.Workload) bool { return w.RunAsUser != nil && *w.RunAsUser == 0 }

func podSecurity(w workload.Workload) *corev1.PodSecurityContext {
	security := &corev1.PodSecurityContext{SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}}
	others := w.OtherPorts()
	if w.Role == workload.Dependency {
		others = w.ExtraPorts // A new host must not restart it.
	}
	low := w.Port > 0 && w.Port < 1024 || slices.ContainsFunc(others, func(port v1alpha1.ExtraPort) bool { return port.ContainerPort < 1024 })
	// Docker lets any user open any port, and images that are run as they are count on that.
	if (low || w.AnyPort || w.AsImageUser()) && !asRoot(w) {
		security.Sysctls = []corev1.Sysctl{{Name: "net.ipv4.ip_unprivileged_port_start", Value: "0"}}
	}
	return security
}

func containerSecurity(w workload.Workload) *corev1.SecurityContext {
	security := &corev1.SecurityContext{RunAsUser: w.RunAsUser, RunAsGroup: w.RunAsGroup}
	// Images that start as root need the default capabilities to drop to their own user.
	if !asRoot(w) && !w.AsImageUser() {
		security.RunAsNonRoot, security.AllowPrivilegeEscalation = new(true), new(false)
		security.Capabilities = &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}
	}
	return security.DeepCopy()
}
