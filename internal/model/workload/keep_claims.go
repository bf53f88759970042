package workload

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// use is one place in a container of the next version, with the data that the Compose file puts there.
type use struct {
	service *service
	// mount has no volume where a new preview would get none, as for a bound folder that is mounted as files.
	mount v1alpha1.Mount
	// origin is that of the mount's volume, and data is the same with any folder's sub-path added.
	origin, data v1alpha1.VolumeOrigin
}

// keeper leads the mounts of the next version to a preview's claims.
type keeper struct {
	next     *v1alpha1.AppSpec
	services []*service
	uses     []use
	// claims has an entry for every claim that the preview has had, so that no other volume is given its name.
	claims []v1alpha1.VolumeOrigin
	// volumes is the new list for the spec. It starts with those that have no origin, which go by their names.
	volumes []v1alpha1.Volume
}

func keepClaims(next, running *v1alpha1.AppSpec) {
	k := &keeper{next: next, services: servicesOf(next)}
	k.findUses()
	before := servicesOf(running)
	k.recall(running, before)
	followRenames(k.claims, before, k.services)
	k.followAnonymous()
	k.shareClaims()
	k.inferOrigins()
	k.addClaims()
	k.shareClaims()
	for _, u := range k.uses {
		k.lead(u)
	}
	for _, u := range k.uses {
		k.mountInner(u)
	}
	k.keepImageData(before)
	// In the order of the claims, the list does not change with that of the services. Those without an origin stay first.
	age := func(v v1alpha1.Volume) int {
		return slices.IndexFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool { return claim.Volume == string(v.Name) })
	}
	slices.SortStableFunc(k.volumes, func(a, b v1alpha1.Volume) int { return cmp.Compare(age(a), age(b)) })
	next.Volumes, next.VolumeOrigins = k.volumes, k.claims
}

func (k *keeper) findUses() {
	originOf := func(name v1alpha1.ShortName) int {
		return slices.IndexFunc(k.next.VolumeOrigins, func(o v1alpha1.VolumeOrigin) bool { return o.Volume == string(name) && o.Kind != "" })
	}
	k.volumes = slices.DeleteFunc(slices.Clone(k.next.Volumes), func(v v1alpha1.Volume) bool { return v.Medium == "" && originOf(v.Name) >= 0 })
	for _, s := range k.services {
		for _, mount := range s.Mounts {
			if _, lasting := volumeNamed(Lasting(k.next.Volumes), mount.Volume); lasting && originOf(mount.Volume) >= 0 {
				origin := k.next.VolumeOrigins[originOf(mount.Volume)]
				u := use{s, mount, origin, origin}
				if origin.Kind == v1alpha1.OriginFolder {
					u.data.Name = path.Join(origin.Name, string(mount.SubPath))
				}
				k.uses = append(k.uses, u)
			}
		}
		for _, origin := range k.next.VolumeOrigins {
			for _, at := range origin.Mounts {
				if origin.Volume == "" && origin.Kind != "" && at.Service == s.name {
					k.uses = append(k.uses, use{s, v1alpha1.Mount{MountPath: v1alpha1.MountPath(at.Path), ReadOnly: at.ReadOnly}, origin, origin})
				}
			}
		}
	}
}

// recall lists the preview's claims. One whose origin was never recorded is described by its mounts.
func (k *keeper) recall(running *v1alpha1.AppSpec, services []*service) {
	for _, origin := range running.VolumeOrigins {
		if origin.Volume != "" {
			k.claims = append(k.claims, *origin.DeepCopy())
		}
	}
	for _, volume := range Lasting(running.Volumes) {
		if k.hasClaim(string(volume.Name)) {
			continue
		}
		claim := v1alpha1.VolumeOrigin{Volume: string(volume.Name), Inferred: true}
		for _, s := range services {
			for _, mount := range s.Mounts {
				if mount.Volume == volume.Name {
					claim.Mounts = append(claim.Mounts, v1alpha1.OriginMount{Service: s.name, Path: string(mount.MountPath)})
				}
			}
		}
		k.claims = append(k.claims, claim)
	}
	k.claims = slices.DeleteFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool {
		_, askedForByName := volumeNamed(Lasting(k.volumes), v1alpha1.ShortName(claim.Volume))
		return claim.Kind == "" && askedForByName
	})
}

func (k *keeper) hasClaim(name string) bool {
	return slices.ContainsFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool { return claim.Volume == name })
}

func isAnonymous(origin v1alpha1.VolumeOrigin) bool {
	return origin.Kind == v1alpha1.OriginAnonymous || origin.Kind == v1alpha1.OriginImageData
}

// sameData reports whether two origins name the same thing.
func sameData(a, b v1alpha1.VolumeOrigin) bool {
	if isAnonymous(a) && isAnonymous(b) {
		return a.Name == b.Name && pathOf(a) == pathOf(b)
	}
	return a.Kind == b.Kind && a.Name == b.Name
}

// pathOf is where an anonymous volume is mounted.
func pathOf(origin v1alpha1.VolumeOrigin) string {
	if len(origin.Mounts) == 0 {
		return ""
	}
	return origin.Mounts[0].Path
}

// below gives a folder's path from another, if it lies inside that one.
func below(inner, outer v1alpha1.VolumeOrigin) (rest string, inside bool) {
	if inner.Kind != v1alpha1.OriginFolder || outer.Kind != v1alpha1.OriginFolder {
		return "", false
	}
	return strings.CutPrefix(inner.Name, outer.Name+"/")
}

func (u use) isIn(mounts []v1alpha1.OriginMount) bool {
	return slices.Contains(mounts, v1alpha1.OriginMount{Service: u.service.name, Path: string(u.mount.MountPath)})
}

// claimOf finds the claim that holds a use's data, which for a folder is the innermost. It returns nil if there is none.
func (k *keeper) claimOf(u use) (found *v1alpha1.VolumeOrigin) {
	for i, claim := range k.claims {
		if _, inside := below(u.data, claim); !inside && !sameData(u.data, claim) {
			continue
		}
		// Two claims have one origin only where that was inferred, and each then stays with those who mounted it.
		if found == nil || len(claim.Name) > len(found.Name) || claim.Name == found.Name && u.isIn(claim.Mounts) {
			found = &k.claims[i]
		}
	}
	return found
}

// followAnonymous leaves an anonymous volume with its service, under whichever name that has now.
func (k *keeper) followAnonymous() {
	for _, u := range k.uses {
		if !isAnonymous(u.data) {
			continue
		}
		claim := k.claimOf(u)
		if i := slices.IndexFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool {
			return isAnonymous(claim) && u.isIn(claim.Mounts) && !slices.ContainsFunc(k.uses, func(other use) bool { return sameData(other.data, claim) })
		}); claim == nil && i >= 0 {
			claim = &k.claims[i]
		}
		if claim != nil {
			claim.Kind, claim.Name, claim.Mounts = u.data.Kind, u.data.Name, slices.Clone(u.data.Mounts)
		}
	}
}

// shareClaims records the claim of one origin for another that the next version gives the same volume, if that has none.
func (k *keeper) shareClaims() {
	for _, origin := range k.next.VolumeOrigins {
		for _, other := range k.next.VolumeOrigins {
			if origin.Volume == "" || other.Volume != origin.Volume {
				continue
			}
			if claim := k.claimOfOrigin(other); claim != nil && k.claimOfOrigin(origin) == nil {
				k.claims = append(k.claims, v1alpha1.VolumeOrigin{Volume: claim.Volume, Kind: origin.Kind, Name: origin.Name})
			}
		}
	}
}

func (k *keeper) claimOfOrigin(origin v1alpha1.VolumeOrigin) *v1alpha1.VolumeOrigin {
	if i := slices.IndexFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool { return sameData(claim, origin) }); i >= 0 {
		return &k.claims[i]
	}
	return nil
}

// addClaims records each volume that is new, under a name that no claim of the preview has had.
func (k *keeper) addClaims() {
	for _, u := range k.uses {
		if u.mount.Volume == "" || k.claimOf(u) != nil {
			continue
		}
		claim := *u.origin.DeepCopy()
		for n := 2; k.hasClaim(claim.Volume) || slices.ContainsFunc(k.volumes, func(v v1alpha1.Volume) bool { return string(v.Name) == claim.Volume }); n++ {
			claim.Volume = fmt.Sprintf("%.50s-%d", u.origin.Volume, n)
		}
		k.claims = append(k.claims, claim)
	}
}

// DefaultVolumeSize is that of a Compose file's volume which states none.
const DefaultVolumeSize = "1Gi"

// declare puts a claim into the spec, with at least what a volume of the next version asks for.
func (k *keeper) declare(claim *v1alpha1.VolumeOrigin, like v1alpha1.ShortName) v1alpha1.ShortName {
	volume, _ := volumeNamed(k.next.Volumes, like)
	volume.Name, volume.Size = v1alpha1.ShortName(claim.Volume), cmp.Or(volume.Size, DefaultVolumeSize)
	if i := slices.IndexFunc(k.volumes, func(v v1alpha1.Volume) bool { return v.Name == volume.Name }); i >= 0 {
		k.volumes[i].Size = larger(k.volumes[i].Size, volume.Size)
	} else {
		k.volumes = append(k.volumes, volume)
	}
	return volume.Name
}

// lead points a use at its claim. A folder that has been a volume stays one when a commit adds files to it.
func (k *keeper) lead(u use) {
	claim, container := k.claimOf(u), u.service.Container
	if claim == nil {
		return
	}
	mount := u.mount
	if mount.Volume = k.declare(claim, u.mount.Volume); u.data.Kind == v1alpha1.OriginFolder {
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

// Placeholders are the files that only keep an empty folder in Git.
var Placeholders = []string{".gitkeep", ".keep", ".gitignore", "README.md"}

// SingleFiles mounts each file of an inline folder by itself, so that a volume can lie beneath them.
func SingleFiles(folder v1alpha1.Files) (files []v1alpha1.Files) {
	for _, entry := range Entries(folder) {
		if name := string(entry.Path); !slices.Contains(Placeholders, path.Base(name)) {
			files = append(files, v1alpha1.Files{MountPath: v1alpha1.MountPath(path.Join(string(folder.MountPath), name)), Content: entry.Content})
		}
	}
	return files
}

// mountInner shows, inside a bound folder, each part of it that had a claim of its own first.
func (k *keeper) mountInner(u use) {
	outer, container := k.claimOf(u), u.service.Container
	var inner []v1alpha1.Mount
	for i, claim := range k.claims {
		rest, inside := below(claim, u.data)
		at := v1alpha1.MountPath(path.Join(string(u.mount.MountPath), rest))
		// Two claims that are both older than their origins were always apart, and the outer one may have data of its own there.
		if inside && outer != nil && (!claim.Inferred || !outer.Inferred) && !u.service.hasMountBetween(u.mount.MountPath, at) {
			inner = append(inner, v1alpha1.Mount{Volume: k.declare(&k.claims[i], ""), MountPath: at, ReadOnly: u.mount.ReadOnly})
		}
	}
	if len(inner) > 0 {
		container.Mounts[slices.IndexFunc(container.Mounts, func(m v1alpha1.Mount) bool { return m.MountPath == u.mount.MountPath })].ReadOnly = false
		container.Mounts = append(container.Mounts, inner...)
	}
}

// keepImageData leaves a database the volume for its data when the file no longer calls for one. Docker keeps it too, since the image declares it.
func (k *keeper) keepImageData(before []*service) {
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
		// Without an origin, such a volume is known by its name, and by the other volume that called for it. A manifest has no origins, and means what it says.
		looksLikeIt := claim.Volume == before[had].name+"-data" && len(before[had].Mounts) > 1 && len(k.next.VolumeOrigins) > 0
		if claim.Kind == v1alpha1.OriginImageData || claim.Kind == "" && looksLikeIt {
			k.claims[i].Kind, k.claims[i].Name = v1alpha1.OriginImageData, cmp.Or(claim.Name, s.name)
			k.declare(&k.claims[i], "")
			s.Mounts = append(s.Mounts, mount)
		}
	}
}
