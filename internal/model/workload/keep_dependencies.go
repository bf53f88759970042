package workload

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Release 0.2.0 converted a service with fewer fields, and a dependency with no volume keeps its data only in its container.
// So a dependency of that release stays as it is until its own service changes, and gets today's fields with that restart.

// keepEarlierConversion gives a dependency its running container back, if that is the same service as an earlier release converted it.
func keepEarlierConversion(next *v1alpha1.AppSpec, d *v1alpha1.Dependency, running *v1alpha1.AppSpec, old v1alpha1.Dependency) {
	// Only the converter records an image's config, and today it gives every dependency some field of Process.
	i := slices.IndexFunc(next.ImageConfigs, func(config v1alpha1.ImageConfig) bool { return config.Image == string(d.Image) })
	if i < 0 || d.Image != old.Image || !equality.Semantic.DeepEqual(old.Process, v1alpha1.Process{}) {
		return
	}
	isSameService := statedBy(d.Container, old.Container, next.ImageConfigs[i]) == statedBy(old.Container, old.Container, next.ImageConfigs[i])
	if !isSameService || !keepsLimits(d.Resources, old.Resources) || !mountsAgree(next, d, running, old) {
		return
	}
	kept := *d.DeepCopy()
	kept.Container = withSealedOf(d.Container, old.Container)
	// Neither its order nor its names restart a dependency, and the others need those names.
	kept.After, kept.Naming, kept.ExtraHosts = d.After, d.Naming, old.ExtraHosts
	old.After, old.Naming = kept.After, kept.Naming
	if postponeProbe(next, &kept, old); !equality.Semantic.DeepEqual(kept.Port, old.Port) {
		return
	}
	added := d.Mounts
	*d = kept
	for _, volume := range mounted(running.Volumes, old.Mounts) {
		if _, declared := volumeNamed(next.Volumes, volume.Name); !declared {
			next.Volumes = append(next.Volumes, volume)
		}
	}
	for _, mount := range added {
		forgetIfUnused(next, running, mount.Volume)
	}
}

// statedBy describes what both releases take from a service in the same way, but for its mounts. The earlier one wrote a dash for an underscore in a host's name.
func statedBy(container, old v1alpha1.Container, config v1alpha1.ImageConfig) string {
	plain := withoutSealed(container)
	if len(old.HealthCommand) == 0 && len(config.HealthTest) > 0 {
		plain.HealthCommand = nil
	}
	// PGDATA is added together with a volume.
	plain.Env = slices.DeleteFunc(plain.Env, func(v v1alpha1.EnvVar) bool {
		return v.Name == "PGDATA" && len(old.Mounts) < len(container.Mounts) && !slices.ContainsFunc(old.Env, func(other v1alpha1.EnvVar) bool { return other.Name == v.Name })
	})
	files := map[string]v1alpha1.Files{}
	for _, f := range plain.Files {
		if f.Entries == nil {
			f.Copy = ""
			files[string(f.MountPath)] = f
			continue
		}
		for _, entry := range *f.Entries {
			if content, _ := Bytes(entry.Content); len(content) > 0 { // An empty file was most likely a mount point.
				at := path.Join(string(f.MountPath), string(entry.Path))
				files[at] = v1alpha1.Files{MountPath: v1alpha1.MountPath(at), Content: entry.Content}
			}
		}
	}
	encoded, _ := json.Marshal(struct { //nolint:errchkjson // These types always encode.
		Container v1alpha1.Container
		Files     map[string]v1alpha1.Files
	}{v1alpha1.Container{
		Command: wholeCommand(*plain, config), Env: plain.Env, EnvFrom: plain.EnvFrom, WorkingDir: plain.WorkingDir,
		RunAsUser: plain.RunAsUser, HealthCommand: plain.HealthCommand,
	}, files})
	return strings.ReplaceAll(string(encoded), "_", "-")
}

// keepsLimits reports whether each limit that a container had is still the same. The converter now estimates the rest.
func keepsLimits(next, old *v1alpha1.Resources) bool {
	limitsOf := func(r *v1alpha1.Resources) v1alpha1.ResourceList {
		return ptr.Deref(ptr.Deref(r, v1alpha1.Resources{}).Limits, v1alpha1.ResourceList{})
	}
	wants, has := limitsOf(next), limitsOf(old)
	return equality.Semantic.DeepEqual(wants.CPU, has.CPU) && (has.Memory == nil || equality.Semantic.DeepEqual(wants.Memory, has.Memory))
}

// mountsAgree reports whether a dependency has all the mounts that it had, and beside them only those for an image's VOLUME or for files that it had.
func mountsAgree(next *v1alpha1.AppSpec, d *v1alpha1.Dependency, running *v1alpha1.AppSpec, old v1alpha1.Dependency) bool {
	found := 0
	for _, mount := range d.Mounts {
		i := slices.IndexFunc(old.Mounts, func(m v1alpha1.Mount) bool { return m.MountPath == mount.MountPath })
		if i < 0 {
			isForImage := slices.ContainsFunc(next.VolumeOrigins, func(o v1alpha1.VolumeOrigin) bool {
				return o.Volume == string(mount.Volume) && o.Kind == v1alpha1.OriginImageData
			})
			if !isForImage && !slices.ContainsFunc(old.Files, func(f v1alpha1.Files) bool { return f.MountPath == mount.MountPath }) {
				return false
			}
			continue
		}
		has, _ := volumeNamed(running.Volumes, old.Mounts[i].Volume)
		wants, _ := volumeNamed(next.Volumes, mount.Volume)
		if declared, taken := volumeNamed(next.Volumes, has.Name); has.Medium != "" && (!taken || declared == has) {
			mount.Volume, wants.Name = has.Name, has.Name // Scratch space was named in the order of the file.
		}
		if mount.Fill = old.Mounts[i].Fill; mount != old.Mounts[i] || has.Medium != "" && wants != has {
			return false
		}
		found++
	}
	return found == len(old.Mounts)
}

// withSealedOf gives the old container the sealed values of the next, which cannot be compared here. The pod restarts if one of them has changed.
func withSealedOf(next, old v1alpha1.Container) v1alpha1.Container {
	kept := *old.DeepCopy()
	for i, variable := range kept.Env {
		if j := slices.IndexFunc(next.Env, func(v v1alpha1.EnvVar) bool { return v.Name == variable.Name }); j >= 0 && next.Env[j].Sealed != "" {
			kept.Env[i] = next.Env[j]
		}
	}
	for i, files := range kept.Files {
		j := slices.IndexFunc(next.Files, func(f v1alpha1.Files) bool { return f.MountPath == files.MountPath })
		if j >= 0 && slices.ContainsFunc(Entries(next.Files[j]), func(entry v1alpha1.FileEntry) bool { return entry.Sealed }) {
			kept.Files[i] = *next.Files[j].DeepCopy()
			kept.Files[i].Copy = files.Copy
		}
	}
	return kept
}

// forgetIfUnused takes a volume out of a spec in which nothing mounts it, and its origin too if the preview has never had it.
func forgetIfUnused(next, running *v1alpha1.AppSpec, name v1alpha1.ShortName) {
	if slices.ContainsFunc(servicesOf(next), func(s *service) bool {
		return slices.ContainsFunc(s.Mounts, func(m v1alpha1.Mount) bool { return m.Volume == name })
	}) {
		return
	}
	next.Volumes = slices.DeleteFunc(next.Volumes, func(v v1alpha1.Volume) bool { return v.Name == name })
	isIts := func(o v1alpha1.VolumeOrigin) bool { return o.Volume == string(name) }
	if _, declared := volumeNamed(running.Volumes, name); !declared && !slices.ContainsFunc(running.VolumeOrigins, isIts) {
		next.VolumeOrigins = slices.DeleteFunc(next.VolumeOrigins, isIts)
	}
}
