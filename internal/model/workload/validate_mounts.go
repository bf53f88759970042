package workload

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func staysInside(relative v1alpha1.RelativePath) bool {
	return !path.IsAbs(string(relative)) && !slices.Contains(strings.Split(string(relative), "/"), "..")
}

func (w Workload) checkMounts(declared []v1alpha1.Volume) error {
	for _, mount := range w.stated().Mounts {
		at := w.Path("mounts").Key(string(mount.MountPath))
		if _, known := w.Volume(mount); !known {
			names := joinNames(declared, func(volume v1alpha1.Volume) string { return string(volume.Name) })
			return w.mistake(at, fmt.Sprintf("there is no volume named %q", mount.Volume), "Add it to spec.volumes, which has: "+names)
		}
		if !staysInside(mount.SubPath) {
			return w.mistake(at.Child("subPath"), fmt.Sprintf("%q must be a folder inside the volume, with no leading slash and no dot segment", mount.SubPath), "")
		}
	}
	return nil
}

func (w Workload) checkFiles() error {
	for _, files := range w.stated().Files {
		if err := w.checkCopy(files); err != nil {
			return err
		}
		var taken []string
		for _, entry := range Entries(files) {
			at, name := w.Path("files").Key(string(files.MountPath)), path.Clean(string(entry.Path))
			if files.Entries != nil {
				at = at.Child("entries").Key(string(entry.Path))
				// The kubelet keeps its own files in the folder, under names that start with two dots.
				if !staysInside(entry.Path) || name == "." || strings.HasPrefix(name, "..") {
					return w.mistake(at, "the path must be that of a file inside the folder, with no leading slash and no dot segment", "")
				}
			}
			if _, err := Bytes(entry.Content); err != nil {
				return w.mistake(at.Child("base64"), err.Error(), "Encode the file again, or give it as text")
			}
			for _, other := range taken {
				if strings.HasPrefix(other+"/", name+"/") || strings.HasPrefix(name, other+"/") {
					return w.mistake(at, fmt.Sprintf("the file %s is in its way", other), "Rename one of the two")
				}
			}
			taken = append(taken, name)
		}
	}
	return nil
}

func (w Workload) checkCopy(files v1alpha1.Files) error {
	at := w.Path("files").Key(string(files.MountPath))
	mount, intoVolume := w.MountOf(files)
	volume, _ := w.Volume(mount)
	switch {
	case files.FromImage != nil && (files.ConfigMap != "" || files.Secret != "" || files.Entries != nil || files.Content != v1alpha1.Content{}):
		return w.mistake(at, "fromImage takes the place of every other source, and the image says what is executable", "Keep only one")
	case !intoVolume:
	case volume.Medium == "" && (files.Secret != "" || files.Sealed):
		return w.mistake(at, fmt.Sprintf("private files would stay on the volume %s", volume.Name), "Remove the mount at this path, or put them at a path inside it")
	case IsOneFile(files) && (path.Clean(string(mount.SubPath)) == "." || mount.Fill):
		return w.mistake(at, "this is one file, but the mount at its path is a folder", "Give that mount the file's name for a subPath, and no fill")
	}
	return nil
}

// checkMountPaths refuses two mounts at one path, and a mount that has no mount point in the inline folder around it. The helper makes those in a copy.
func (w Workload) checkMountPaths() error {
	type mounter struct {
		field string
		// mayShare is true for storage, and for a whole ConfigMap or Secret. Kubernetes accepts two of those
		// at two spellings of one path, such as /a and /a/, so a stored spec may have them.
		mayShare bool
	}
	var err error
	mounters := map[string]mounter{}
	add := func(at v1alpha1.MountPath, next mounter) {
		cleaned := path.Clean(string(at))
		if earlier, taken := mounters[cleaned]; taken && (!earlier.mayShare || !next.mayShare) {
			err = cmp.Or(err, w.mistake(w.Path(next.field), fmt.Sprintf("the path %s is taken by %s too", cleaned, w.Path(earlier.field)), "Mount only one thing there"))
		}
		mounters[cleaned] = next
	}
	if w.Storage != nil {
		add(w.Storage.MountPath, mounter{"storage", true})
	}
	for _, files := range w.Files {
		if _, intoVolume := w.MountOf(files); !intoVolume {
			add(files.MountPath, mounter{"files", !IsInline(files) && !IsCopied(files) && files.Key == ""})
		}
	}
	for _, mount := range w.Mounts {
		add(mount.MountPath, mounter{"mounts", false})
	}
	for _, files := range w.Files {
		for _, inner := range slices.Sorted(maps.Keys(mounters)) {
			if rest, inside := strings.CutPrefix(inner, path.Clean(string(files.MountPath))+"/"); inside && IsInline(files) && !IsCopied(files) && !HasEntry(files, rest) {
				cause := fmt.Sprintf("%s lies inside %s, which is read-only and has no such entry", inner, w.Path("files").Key(string(files.MountPath)))
				err = cmp.Or(err, w.mistake(w.Path(mounters[inner].field), cause, "Make it one, or mount it elsewhere"))
			}
		}
	}
	return err
}
