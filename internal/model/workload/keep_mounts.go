package workload

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// The sizes of a Compose file's volume that states none.
const (
	DefaultVolumeSize = "1Gi"
	// LargeVolumeSize is for a project's files or its packages. It is not written as 4Gi, so that it can be told from a size that a file states.
	LargeVolumeSize = "4096Mi"
)

// declareVolume adds a claim to the spec's volumes. It is at least as large as the next version's volume named like.
func (k *claimKeeper) declareVolume(claim *v1alpha1.VolumeOrigin, like v1alpha1.ShortName) v1alpha1.ShortName {
	volume, _ := volumeNamed(k.next.Volumes, like)
	volume.Name, volume.Size = v1alpha1.ShortName(claim.Volume), cmp.Or(volume.Size, DefaultVolumeSize)
	// Many storage classes cannot grow a claim, so only a stated size may ask for that. keepSizes then restores the size that the claim has.
	if volume.Size == LargeVolumeSize && slices.ContainsFunc(k.claims[:k.oldClaims], func(old v1alpha1.VolumeOrigin) bool { return old.Volume == claim.Volume }) {
		volume.Size = DefaultVolumeSize
	}
	if i := slices.IndexFunc(k.volumes, func(v v1alpha1.Volume) bool { return v.Name == volume.Name }); i >= 0 {
		k.volumes[i].Size = LargerSize(k.volumes[i].Size, volume.Size)
	} else {
		k.volumes = append(k.volumes, volume)
	}
	return volume.Name
}

// heldData reports whether a bound folder that needs no volume has been one, and so stays one. It is not enough that a folder around it is.
func (k *claimKeeper) heldData(u volumeUse, before []*service) bool {
	claim := k.claimOf(u)
	return claim != nil && (sameData(*claim, u.data) || slices.ContainsFunc(before, func(old *service) bool {
		return slices.ContainsFunc(old.Mounts, func(m v1alpha1.Mount) bool {
			return string(m.Volume) == claim.Volume && m.MountPath == u.mount.MountPath
		})
	}))
}

// mountClaim points a use at its claim. The files that the service has at that path then go into the volume.
func (k *claimKeeper) mountClaim(u volumeUse) {
	claim, container := k.claimOf(u), u.service.Container
	if claim == nil {
		return
	}
	mount := u.mount
	if mount.Volume = k.declareVolume(claim, u.mount.Volume); u.data.Kind == v1alpha1.OriginFolder {
		mount.SubPath = v1alpha1.RelativePath(PathBelow(u.data.Name, claim.Name))
	}
	if i := slices.IndexFunc(container.Mounts, func(m v1alpha1.Mount) bool { return m.MountPath == mount.MountPath }); i >= 0 {
		container.Mounts[i] = mount
	} else {
		container.Mounts = append(container.Mounts, mount)
	}
	if u.mount.Volume == "" && !u.service.hasFilesAt(mount.MountPath) {
		container.Files = append(container.Files, u.files())
	}
}

// files gives what the next version has at a use's path. A folder that needs no volume, and has no files in the spec, has the image's own.
func (u volumeUse) files() v1alpha1.Files {
	if i := slices.IndexFunc(u.service.Files, func(f v1alpha1.Files) bool { return f.MountPath == u.mount.MountPath }); i >= 0 {
		return *u.service.Files[i].DeepCopy()
	}
	if u.mount.Volume == "" {
		return v1alpha1.Files{MountPath: u.mount.MountPath, FromImage: &v1alpha1.ImageFiles{Path: u.mount.MountPath}, Copy: v1alpha1.CopyWritable}
	}
	return v1alpha1.Files{MountPath: u.mount.MountPath}
}

// KeeperFiles are the files that only keep an empty folder in Git.
var KeeperFiles = []string{".gitkeep", ".keep", ".gitignore", "README.md"}

// mountInnerClaims mounts, inside a bound folder, the claim of each subfolder that was bound by itself in an earlier version.
func (k *claimKeeper) mountInnerClaims(u volumeUse) {
	outer, container := k.claimOf(u), u.service.Container
	var mounts []v1alpha1.Mount
	var files []v1alpha1.Files
	for i, claim := range k.claims {
		rest, inside := pathBelow(claim, u.data)
		at := v1alpha1.MountPath(path.Join(string(u.mount.MountPath), rest))
		// Two claims whose origins are both inferred have always been separate, so the outer one may have data of its own at that path.
		if inside && (outer == nil || !claim.Inferred || !outer.Inferred) && !u.service.hasMountBetween(u.mount.MountPath, at) {
			mounts = append(mounts, v1alpha1.Mount{Volume: k.declareVolume(&k.claims[i], ""), MountPath: at, ReadOnly: u.mount.ReadOnly})
			files = append(files, filesBelow(u.files(), rest)...)
		}
	}
	if len(mounts) > 0 && u.mount.Volume != "" && !u.service.hasFilesAt(u.mount.MountPath) {
		// Only a copy makes the mount points in a read-only volume.
		container.Mounts[slices.IndexFunc(container.Mounts, func(m v1alpha1.Mount) bool { return m.MountPath == u.mount.MountPath })].ReadOnly = false
	}
	container.Mounts, container.Files = append(container.Mounts, mounts...), append(container.Files, files...)
}

// filesBelow cuts a folder of files down to the part in a subfolder, if there is any.
func filesBelow(part v1alpha1.Files, subfolder string) []v1alpha1.Files {
	part.MountPath = v1alpha1.MountPath(path.Join(string(part.MountPath), subfolder))
	if part.FromImage != nil {
		part.FromImage.Path = v1alpha1.MountPath(path.Join(string(part.FromImage.Path), subfolder))
		return []v1alpha1.Files{part}
	}
	var entries []v1alpha1.FileEntry
	for _, entry := range Entries(part) {
		if rest, inside := strings.CutPrefix(string(entry.Path), subfolder+"/"); inside && !slices.Contains(KeeperFiles, rest) {
			entries = append(entries, v1alpha1.FileEntry{Path: v1alpha1.RelativePath(rest), Content: entry.Content})
		}
	}
	if part.Entries = &entries; len(entries) == 0 {
		return nil
	}
	return []v1alpha1.Files{part}
}

// keepImageData keeps the volume at a database's data folder when the next version does not ask for one. Docker keeps it too, since the image declares it.
func (k *claimKeeper) keepImageData(before []*service) {
	for i, claim := range k.claims {
		if len(claim.Mounts) != 1 {
			continue
		}
		mount := v1alpha1.Mount{Volume: v1alpha1.ShortName(claim.Volume), MountPath: v1alpha1.MountPath(pathOf(claim))}
		s := serviceNamed(k.services, claim.Mounts[0].Service)
		filled := mount
		filled.Fill = true
		had := slices.IndexFunc(before, func(old *service) bool {
			return slices.Contains(old.Mounts, mount) || slices.Contains(old.Mounts, filled)
		})
		if s == nil || had < 0 || !sameImage(before[had], s) || s.hasMountBetween("", mount.MountPath) {
			continue
		}
		// Without an origin, such a volume is recognised by its name, and by the other volume because of which it was added.
		// A next version with no origins is a hand-written manifest, which gets only what it asks for.
		isLikelyImageData := claim.Volume == before[had].name+"-data" && len(before[had].Mounts) > 1 && len(k.next.VolumeOrigins) > 0
		if claim.Kind == v1alpha1.OriginImageData || claim.Kind == "" && isLikelyImageData {
			k.claims[i].Kind, k.claims[i].Name = v1alpha1.OriginImageData, cmp.Or(claim.Name, s.name)
			k.declareVolume(&k.claims[i], "")
			mount.Fill = slices.Contains(before[had].Mounts, filled)
			s.Mounts = append(s.Mounts, mount)
		}
	}
}
