package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/fill"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// These name the volumes for a pod's own copies. Private files are kept in memory, as a Secret's are.
const (
	ownCopies     = "copies"
	privateCopies = "private-copies"
)

// filling is one task of the helper, as far as it follows from a workload's own part of the spec.
type filling struct {
	fill.Task
	// volume is the pod's volume that gets the files.
	volume string
	// The files are in image or in source. An empty folder has neither.
	image  string
	source *corev1.Volume
	// ownMount shows the workload a copy that is in none of its volumes.
	ownMount *corev1.VolumeMount
	// mayBeOpened is true of a pod's writable copy that any user may write to, if it cannot be given to the workload's.
	mayBeOpened bool
}

func copiesVolume(name string) corev1.Volume {
	scratch := &corev1.EmptyDirVolumeSource{}
	if name == privateCopies {
		scratch.Medium = corev1.StorageMediumMemory
	}
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: scratch}}
}

// fillings lists what the helper puts in place for a workload.
func (r Renderer) fillings(w workload.Workload) (all []filling) {
	for _, mount := range w.Mounts {
		if volume, known := w.Volume(mount); known && mount.Fill {
			all = append(all, fromImageOf(w, mount, volume))
		}
	}
	for i, files := range w.Files {
		if workload.IsCopied(files) && !followsImage(w, files) {
			all = append(all, r.copies(w, i)...)
		}
	}
	for i := range all {
		f := &all[i]
		f.Workload, f.Top = w.Label(), path.Join(fill.Mounts, "to", f.volume)
		f.Digest = Hash([]string{string(f.Kind), f.image, f.From, f.Digest, Hash(f.Except)})
	}
	return all
}

func fromImageOf(w workload.Workload, mount v1alpha1.Mount, volume v1alpha1.Volume) filling {
	f := filling{Task: fill.Task{Kind: fill.Temporary}}
	if volume.Medium != v1alpha1.MediumMemory {
		f.Kind, f.image, f.From = fill.Fill, w.Image, path.Clean(string(mount.MountPath))
	}
	if slices.ContainsFunc(w.Files, func(files v1alpha1.Files) bool {
		return followsImage(w, files) && path.Clean(string(files.MountPath)) == f.From
	}) {
		f.Kind = fill.Follow
	}
	f.into(w, mount)
	return f
}

// followsImage reports whether some files are the very ones that fill their mount. One task then does both.
func followsImage(w workload.Workload, files v1alpha1.Files) bool {
	mount, _ := w.MountOf(files)
	volume, _ := w.Volume(mount)
	from := files.FromImage
	return mount.Fill && volume.Medium != v1alpha1.MediumMemory && from != nil && cmp.Or(string(from.Image), w.Image) == w.Image &&
		path.Clean(string(from.Path)) == path.Clean(string(mount.MountPath))
}

func (f *filling) into(w workload.Workload, mount v1alpha1.Mount) {
	volume, _ := w.Volume(mount)
	f.Volume, f.Place, f.volume, f.IsLasting = string(volume.Name), subPath(w, mount), workload.DeclaredVolume+string(volume.Name), volume.Medium == ""
}

// intoOwnCopy gives the filling a folder of that name, and mounts it.
func (f *filling) intoOwnCopy(name, mountPath string, files v1alpha1.Files) {
	f.volume, f.Place = ownCopies, name
	if f.source != nil && f.source.Secret != nil {
		f.volume = privateCopies
	}
	f.ownMount = &corev1.VolumeMount{Name: f.volume, MountPath: mountPath, SubPath: f.Target(), ReadOnly: files.Copy != v1alpha1.CopyWritable}
}

// copies gives the fillings for a workload's files of this index.
func (r Renderer) copies(w workload.Workload, i int) (all []filling) {
	files, name := w.Files[i], strconv.Itoa(i)
	f := r.sourceOf(w, i)
	mount, intoVolume := w.MountOf(files)
	// Servers refuse settings that any user may write to.
	isSettings := fill.Within(path.Clean(string(files.MountPath)), "/etc")
	f.mayBeOpened = files.Copy == v1alpha1.CopyWritable && (!isSettings || !w.MayBeRoot())
	if !intoVolume {
		if workload.IsOneFile(files) {
			f.File = oneFile
		}
		f.intoOwnCopy(name, string(files.MountPath), files)
		return []filling{f}
	}
	if _, known := w.Volume(mount); !known {
		return nil
	}
	// A sealed file stays off the volume, and is mounted on top of it.
	for j, entry := range workload.Entries(files) {
		if entry.Sealed && files.Entries != nil {
			sealed, inside := f, path.Clean(string(entry.Path))
			sealed.From, sealed.File, sealed.Except = path.Join(f.From, inside), oneFile, nil
			sealed.intoOwnCopy(fmt.Sprint(name, "-", j), path.Join(string(files.MountPath), inside), files)
			all, f.Except = append(all, sealed), append(f.Except, inside)
		}
	}
	if f.into(w, mount); workload.IsOneFile(files) {
		f.Place, f.File = path.Dir(f.Place), path.Base(f.Place)
	}
	if f.IsLasting {
		f.IsOpen, f.mayBeOpened = !isSettings, false
	}
	return append(all, f)
}

func (r Renderer) sourceOf(w workload.Workload, i int) filling {
	files := w.Files[i]
	f := filling{Task: fill.Task{Kind: fill.Copy, UID: uint32(ptr.Deref(w.RunAsUser, 0)), GID: uint32(ptr.Deref(w.RunAsGroup, 0))}} //nolint:gosec // The schema bounds both.
	switch {
	case files.FromImage != nil:
		f.image, f.From = cmp.Or(string(files.FromImage.Image), w.Image), path.Clean(string(files.FromImage.Path))
		for _, inner := range mountPoints(w) {
			// The image's own files there are hidden, and node_modules is large.
			if rest, inside := strings.CutPrefix(inner.Path, path.Clean(string(files.MountPath))+"/"); inside && f.image == w.Image {
				f.Except = append(f.Except, rest)
			}
		}
	case !copiesNothing(files):
		f.source, f.IsMounted = new(r.filesVolume(w, i)), true
		// The kubelet keeps the plain files in the folder that ..data leads to.
		if f.From = path.Join(sourceMount(f.source), "..data"); workload.IsOneFile(files) {
			f.From = path.Join(f.From, oneFile)
		}
		f.Digest = r.Digests[workload.Object{Kind: workload.ConfigMap, Name: string(files.ConfigMap)}]
	}
	return f
}

// sourceMount is where the helper has a ConfigMap or Secret. It is the same in every workload's pod.
func sourceMount(source *corev1.Volume) string {
	return path.Join(fill.Mounts, "from", Hash(source.VolumeSource))
}

// mountPoints lists the paths in a workload's container at which the spec mounts something.
func mountPoints(w workload.Workload) (all []fill.Point) {
	add := func(at v1alpha1.MountPath, isFile bool) {
		if cleaned := path.Clean(string(at)); !slices.ContainsFunc(all, func(point fill.Point) bool { return point.Path == cleaned }) {
			all = append(all, fill.Point{Path: cleaned, IsFile: isFile, Make: true})
		}
	}
	for _, files := range w.Files {
		add(files.MountPath, workload.IsOneFile(files))
		if _, intoVolume := w.MountOf(files); intoVolume && files.Entries != nil {
			for _, entry := range *files.Entries {
				if entry.Sealed {
					add(files.MountPath+"/"+v1alpha1.MountPath(entry.Path), true)
				}
			}
		}
	}
	for _, mount := range w.Mounts {
		add(mount.MountPath, false)
	}
	if w.Storage != nil {
		add(w.Storage.MountPath, false)
	}
	return all
}

// pointsBelow gives the mount points that lie directly on one mount of a workload, by their paths in that mount's volume.
func pointsBelow(w workload.Workload, mountPath, subPath string) (points []fill.Point) {
	all, mountPath := mountPoints(w), path.Clean(mountPath)
	for _, point := range all {
		isBetween := func(other fill.Point) bool {
			return strings.HasPrefix(other.Path, mountPath+"/") && strings.HasPrefix(point.Path, other.Path+"/")
		}
		if rest, inside := strings.CutPrefix(point.Path, mountPath+"/"); inside && !slices.ContainsFunc(all, isBetween) {
			point.Path = path.Join(subPath, rest)
			points = append(points, point)
		}
	}
	return points
}
