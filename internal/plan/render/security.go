package render

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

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
	sysctls := map[string]string{}
	// Docker lets any user open any port, and images that are run as they are count on that.
	if (low || w.AnyPort || w.AsImageUser()) && !asRoot(w) || w.RunAsName != "" || w.Capabilities != nil {
		sysctls["net.ipv4.ip_unprivileged_port_start"] = "0"
	}
	maps.Copy(sysctls, w.Sysctls)
	for _, name := range slices.Sorted(maps.Keys(sysctls)) {
		security.Sysctls = append(security.Sysctls, corev1.Sysctl{Name: name, Value: sysctls[name]})
	}
	for _, group := range w.Groups {
		if id := workload.NumericID(group); id != nil {
			security.SupplementalGroups = append(security.SupplementalGroups, *id)
		}
	}
	return security
}

func containerSecurity(w workload.Workload) *corev1.SecurityContext {
	security := &corev1.SecurityContext{RunAsUser: w.RunAsUser, RunAsGroup: w.RunAsGroup}
	asked := ptr.Deref(w.Capabilities, v1alpha1.Capabilities{})
	add, drop := asked.Add, asked.Drop
	switch {
	case w.RunAsName != "":
		// Only the image can say which number a name has, so the helper starts as root. It loses every capability as it becomes that user.
		if security.RunAsUser = new(int64(0)); len(drop) > 0 {
			add = slices.Concat(add, []string{"CHOWN", "SETGID", "SETUID"})
		}
	case !asRoot(w) && !w.AsImageUser(): // Images that start as root need the default capabilities to drop to their own user.
		security.RunAsNonRoot, security.AllowPrivilegeEscalation, drop = new(true), new(false), []string{"ALL"}
	}
	if len(drop) > 0 && security.RunAsNonRoot == nil && (w.IsSupervised() || sendsStopSignal(w)) {
		add = slices.Concat(add, []string{"KILL"}) // The helper must be able to signal a program that has changed its user.
	}
	if len(add)+len(drop) > 0 {
		// The runtime applies a drop by name after the additions.
		drop = slices.DeleteFunc(slices.Clone(drop), func(name string) bool { return slices.Contains(add, name) })
		security.Capabilities = &corev1.Capabilities{Add: capabilities(add), Drop: capabilities(drop)}
	}
	if w.ReadOnlyRoot {
		security.ReadOnlyRootFilesystem = new(true)
	}
	return security.DeepCopy()
}

func capabilities(names []string) (all []corev1.Capability) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		all = append(all, corev1.Capability(name))
	}
	return all
}
