package workload

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// ScratchPrefix starts the name of all scratch space that comes from a Compose file.
const ScratchPrefix = "tmpfs"

// KeepVolumes edits the next version of a spec so that the preview keeps its data. Each mount that has an origin
// is pointed to the claim, and the folder in it, where the running version has the data of that origin.
func KeepVolumes(next, running *v1alpha1.AppSpec) {
	keepClaims(next, running)
	keepSizes(next, running)
	for _, old := range running.Dependencies {
		if d := dependencyNamed(next, old.Name); d != nil {
			keepEarlierConversion(next, d, running, old)
			postponeProbe(next, d, old)
		}
	}
}

func dependencyNamed(spec *v1alpha1.AppSpec, name v1alpha1.WorkloadName) *v1alpha1.Dependency {
	if i := slices.IndexFunc(spec.Dependencies, func(d v1alpha1.Dependency) bool { return d.Name == name }); i >= 0 {
		return &spec.Dependencies[i]
	}
	return nil
}

// keepSizes keeps each volume's storage class, and does not let it shrink. The API server would refuse either change, and with it every later version.
func keepSizes(next, running *v1alpha1.AppSpec) {
	for _, old := range running.Dependencies {
		if d := dependencyNamed(next, old.Name); d != nil && old.Storage != nil && d.Storage != nil {
			d.Storage.Size, d.Storage.StorageClassName = LargerSize(old.Storage.Size, d.Storage.Size), cmp.Or(old.Storage.StorageClassName, d.Storage.StorageClassName)
		}
	}
	for i := range next.Volumes {
		if old, has := volumeNamed(Lasting(running.Volumes), next.Volumes[i].Name); has && next.Volumes[i].Medium == "" {
			volume := &next.Volumes[i]
			volume.Size, volume.StorageClassName = LargerSize(old.Size, volume.Size), cmp.Or(old.StorageClassName, volume.StorageClassName)
		}
	}
}

// LargerSize is the larger of two volumes' sizes.
func LargerSize(has, wants string) string {
	old, _ := resource.ParseQuantity(has) // The schema admits only valid quantities.
	if size, _ := resource.ParseQuantity(wants); old.Cmp(size) > 0 {
		return has
	}
	return wants
}

// equalButForSealed compares two containers without their sealed values, since sealing one value gives another text each time.
func equalButForSealed(a, b v1alpha1.Container) bool {
	return equality.Semantic.DeepEqual(withoutSealed(a), withoutSealed(b))
}

func withoutSealed(container v1alpha1.Container) *v1alpha1.Container {
	plain := container.DeepCopy()
	for i := range plain.Env {
		plain.Env[i].Sealed = ""
	}
	for i, files := range plain.Files {
		if files.Sealed {
			plain.Files[i].Content = v1alpha1.Content{}
		}
		if files.Entries != nil {
			*files.Entries = slices.DeleteFunc(*files.Entries, func(entry v1alpha1.FileEntry) bool { return entry.Sealed })
		}
	}
	return plain
}

// postponeProbe leaves out a new probe of a port that a dependency already had, as when a Compose file gets ports in place
// of expose. The probe comes when something else restarts the dependency: a restart for it alone would erase what the dependency holds.
func postponeProbe(next *v1alpha1.AppSpec, d *v1alpha1.Dependency, old v1alpha1.Dependency) {
	if old.Port != nil || d.Port == nil || ptr.Deref(d.Port.SetEnv, true) || d.Port.AppProtocol != "" || d.Image != old.Image || !equalButForSealed(d.Container, old.Container) {
		return
	}
	port := v1alpha1.ExtraPort{ContainerPort: d.Port.ContainerPort}
	had := slices.ContainsFunc(old.ExtraPorts, func(other v1alpha1.ExtraPort) bool { return withProtocol(other) == withProtocol(port) })
	if had && !slices.ContainsFunc(next.Hosts, func(host v1alpha1.Host) bool { return host.Workload == string(d.Name) && host.Port == 0 }) {
		d.Port, d.ExtraPorts = nil, append(d.ExtraPorts, port)
	}
}
