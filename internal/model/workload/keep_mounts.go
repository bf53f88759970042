package workload

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// DefaultVolumeSize is the size of a Compose file's volume that states none.
const DefaultVolumeSize = "1Gi"

// declareVolume adds a claim to the spec's volumes. It is at least as large as the next version's volume named like.
func (k *claimKeeper) declareVolume(claim *v1alpha1.VolumeOrigin, like v1alpha1.ShortName) v1alpha1.ShortName {
	volume, _ := volumeNamed(k.next.Volumes, like)
	volume.Name, volume.Size = v1alpha1.ShortName(claim.Volume), cmp.Or(volume.Size, DefaultVolumeSize)
	if i := slices.IndexFunc(k.volumes, func(v v1alpha1.Volume) bool { return v.Name == volume.Name }); i >= 0 {
		k.volumes[i].Size = larger(k.volumes[i].Size, volume.Size)
	} else {
		k.volumes = append(k.volumes, volume)
	}
	return volume.Name
}

// mountClaim points a use at its claim. A folder that has been a volume stays one when a commit adds files to it, and those are mounted over it.
func (k *claimKeeper) mountClaim(u volumeUse) {
	claim, container := k.claimOf(u), u.service.Container
	if claim == nil {
		return
	}
	mount := u.mount
	if mount.Volume = k.declareVolume(claim, u.mount.Volume); u.data.Kind == v1alpha1.OriginFolder {
		mount.SubPath = v1alpha1.RelativePath(strings.TrimPrefix(u.data.Name[len(claim.Name):], "/"))
	}
	if i := slices.IndexFunc(container.Mounts, func(m v1alpha1.Mount) bool { return m.MountPath == mount.MountPath }); i >= 0 {
		container.Mounts[i] = mount
		return
	}
	if i := slices.IndexFunc(container.Files, func(f v1alpha1.Files) bool { return f.MountPath == mount.MountPath }); i >= 0 {
		folder := container.Files[i]
		container.Files = slices.Delete(container.Files, i, i+1)
		over := slices.DeleteFunc(SingleFiles(folder), func(f v1alpha1.Files) bool { return u.service.hasMountBetween(mount.MountPath, f.MountPath) })
		// A container cannot start if a mount point has to be made in a read-only volume.
		container.Files, mount.ReadOnly = append(container.Files, over...), mount.ReadOnly && len(over) == 0
	}
	container.Mounts = append(container.Mounts, mount)
}

// KeeperFiles are the files that only keep an empty folder in Git.
var KeeperFiles = []string{".gitkeep", ".keep", ".gitignore", "README.md"}

// SingleFiles mounts each file of an inline folder by itself, so that a volume can lie beneath them.
func SingleFiles(folder v1alpha1.Files) (files []v1alpha1.Files) {
	for _, entry := range Entries(folder) {
		if name := string(entry.Path); !slices.Contains(KeeperFiles, path.Base(name)) {
			files = append(files, v1alpha1.Files{MountPath: v1alpha1.MountPath(path.Join(string(folder.MountPath), name)), Content: entry.Content})
		}
	}
	return files
}

// mountInnerClaims mounts, inside a bound folder, the claim of each subfolder that was bound by itself in an earlier version.
func (k *claimKeeper) mountInnerClaims(u volumeUse) {
	outer, container := k.claimOf(u), u.service.Container
	var inner []v1alpha1.Mount
	for i, claim := range k.claims {
		rest, inside := pathBelow(claim, u.data)
		at := v1alpha1.MountPath(path.Join(string(u.mount.MountPath), rest))
		// Two claims whose origins are both inferred have always been separate, so the outer one may have data of its own at that path.
		if inside && outer != nil && (!claim.Inferred || !outer.Inferred) && !u.service.hasMountBetween(u.mount.MountPath, at) {
			inner = append(inner, v1alpha1.Mount{Volume: k.declareVolume(&k.claims[i], ""), MountPath: at, ReadOnly: u.mount.ReadOnly})
		}
	}
	if len(inner) > 0 {
		container.Mounts[slices.IndexFunc(container.Mounts, func(m v1alpha1.Mount) bool { return m.MountPath == u.mount.MountPath })].ReadOnly = false
		container.Mounts = append(container.Mounts, inner...)
	}
}

// keepImageData keeps the volume at a database's data folder when the next version does not ask for one. Docker keeps it too, since the image declares it.
func (k *claimKeeper) keepImageData(before []*service) {
	for i, claim := range k.claims {
		if len(claim.Mounts) != 1 {
			continue
		}
		mount := v1alpha1.Mount{Volume: v1alpha1.ShortName(claim.Volume), MountPath: v1alpha1.MountPath(pathOf(claim))}
		s := serviceNamed(k.services, claim.Mounts[0].Service)
		had := slices.IndexFunc(before, func(old *service) bool { return slices.Contains(old.Mounts, mount) })
		if s == nil || had < 0 || !sameImage(before[had], s) || s.hasMountBetween("", mount.MountPath) {
			continue
		}
		// Without an origin, such a volume is recognised by its name, and by the other volume because of which it was added.
		// A next version with no origins is a hand-written manifest, which gets only what it asks for.
		isLikelyImageData := claim.Volume == before[had].name+"-data" && len(before[had].Mounts) > 1 && len(k.next.VolumeOrigins) > 0
		if claim.Kind == v1alpha1.OriginImageData || claim.Kind == "" && isLikelyImageData {
			k.claims[i].Kind, k.claims[i].Name = v1alpha1.OriginImageData, cmp.Or(claim.Name, s.name)
			k.declareVolume(&k.claims[i], "")
			s.Mounts = append(s.Mounts, mount)
		}
	}
}
