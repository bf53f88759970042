package workload

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// volumeUse is one path in a container of the next version, and the data that the Compose file puts there.
type volumeUse struct {
	service *service
	// mount has no volume where a new preview would get none, as for a bound folder of configuration.
	mount v1alpha1.Mount
	// origin is the origin of the mount's volume. data is the same, but for a bound folder it includes the mount's sub-path.
	origin, data v1alpha1.VolumeOrigin
}

// claimKeeper points the mounts of the next version to a preview's claims.
type claimKeeper struct {
	next     *v1alpha1.AppSpec
	services []*service
	uses     []volumeUse
	// claims has an entry for every claim that the preview has had, so that no other volume is given its name.
	claims []v1alpha1.VolumeOrigin
	// oldClaims counts those at the start of claims that the preview had before the next version.
	oldClaims int
	// volumes is the new list for the spec. It starts with the volumes that have no origin, which are identified by their names.
	volumes []v1alpha1.Volume
}

func keepClaims(next, running *v1alpha1.AppSpec) {
	k := &claimKeeper{next: next, services: servicesOf(next)}
	k.findUses()
	before := servicesOf(running)

	// Find the claim that the preview has for each origin.
	k.listClaims(running, before)
	followRenames(k.claims, before, k.services)
	k.followAnonymousVolumes()
	k.shareClaims()
	k.inferOrigins()

	// Give the remaining origins new claims.
	k.oldClaims = len(k.claims)
	k.addClaims()
	k.shareClaims()

	// Point the mounts to the claims.
	for _, u := range k.uses {
		if u.mount.Volume != "" || k.heldData(u, before) {
			k.mountClaim(u)
		}
	}
	for _, u := range k.uses {
		k.mountInnerClaims(u)
	}
	k.keepImageData(before)

	// Sorted as the claims are, the list does not change when the services are reordered. Volumes without an origin stay first.
	age := func(v v1alpha1.Volume) int {
		return slices.IndexFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool { return claim.Volume == string(v.Name) })
	}
	slices.SortStableFunc(k.volumes, func(a, b v1alpha1.Volume) int { return cmp.Compare(age(a), age(b)) })
	next.Volumes, next.VolumeOrigins = k.volumes, k.claims
}

func (k *claimKeeper) findUses() {
	originOf := func(name v1alpha1.ShortName) int {
		return slices.IndexFunc(k.next.VolumeOrigins, func(o v1alpha1.VolumeOrigin) bool { return o.Volume == string(name) && o.Kind != "" })
	}
	k.volumes = slices.DeleteFunc(slices.Clone(k.next.Volumes), func(v v1alpha1.Volume) bool { return v.Medium == "" && originOf(v.Name) >= 0 })
	for _, s := range k.services {
		for _, mount := range s.Mounts {
			if _, lasting := volumeNamed(Lasting(k.next.Volumes), mount.Volume); lasting && originOf(mount.Volume) >= 0 {
				origin := k.next.VolumeOrigins[originOf(mount.Volume)]
				u := volumeUse{s, mount, origin, origin}
				if origin.Kind == v1alpha1.OriginFolder {
					u.data.Name = path.Join(origin.Name, string(mount.SubPath))
				}
				k.uses = append(k.uses, u)
			}
		}
		for _, origin := range k.next.VolumeOrigins {
			for _, at := range origin.Mounts {
				if origin.Volume == "" && origin.Kind != "" && at.Service == s.name {
					k.uses = append(k.uses, volumeUse{s, v1alpha1.Mount{MountPath: v1alpha1.MountPath(at.Path), ReadOnly: at.ReadOnly}, origin, origin})
				}
			}
		}
	}
}

// listClaims lists the claims of the running version. For one that has no recorded origin, it records who mounts it, for inferOrigins.
func (k *claimKeeper) listClaims(running *v1alpha1.AppSpec, services []*service) {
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

func (k *claimKeeper) hasClaim(name string) bool {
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

// pathBelow gives a folder's path from another, if it lies inside that one.
func pathBelow(inner, outer v1alpha1.VolumeOrigin) (rest string, inside bool) {
	if inner.Kind != v1alpha1.OriginFolder || outer.Kind != v1alpha1.OriginFolder {
		return "", false
	}
	if outer.Name == "." {
		return inner.Name, inner.Name != "."
	}
	return strings.CutPrefix(inner.Name, outer.Name+"/")
}

// PathBelow gives a path of the repository from a folder that holds it. It is empty for the folder itself.
func PathBelow(name, folder string) string {
	if name == folder {
		return ""
	}
	return strings.TrimPrefix(name, folder+"/")
}

func (u volumeUse) isAmong(mounts []v1alpha1.OriginMount) bool {
	return slices.Contains(mounts, v1alpha1.OriginMount{Service: u.service.name, Path: string(u.mount.MountPath)})
}

// claimOf finds the claim that holds a use's data, or nil. For a bound folder, that is the claim of the innermost folder around it.
func (k *claimKeeper) claimOf(u volumeUse) (found *v1alpha1.VolumeOrigin) {
	for i, claim := range k.claims {
		if _, inside := pathBelow(u.data, claim); !inside && !sameData(u.data, claim) {
			continue
		}
		// Two claims have one origin only where that was inferred. Each then stays with the services that mounted it.
		if found == nil {
			found = &k.claims[i]
		} else if _, isInner := pathBelow(claim, *found); isInner || claim.Name == found.Name && u.isAmong(claim.Mounts) {
			found = &k.claims[i]
		}
	}
	return found
}

// followAnonymousVolumes keeps an anonymous volume with its service when the service is renamed.
func (k *claimKeeper) followAnonymousVolumes() {
	for _, u := range k.uses {
		if !isAnonymous(u.data) {
			continue
		}
		claim := k.claimOf(u)
		if i := slices.IndexFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool {
			return isAnonymous(claim) && u.isAmong(claim.Mounts) && !slices.ContainsFunc(k.uses, func(other volumeUse) bool { return sameData(other.data, claim) })
		}); claim == nil && i >= 0 {
			claim = &k.claims[i]
		}
		if claim != nil {
			claim.Kind, claim.Name, claim.Mounts = u.data.Kind, u.data.Name, slices.Clone(u.data.Mounts)
		}
	}
}

// shareClaims handles a volume with two origins, such as a key and a full name. If only one of them has a claim, the other gets it too.
func (k *claimKeeper) shareClaims() {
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

func (k *claimKeeper) claimOfOrigin(origin v1alpha1.VolumeOrigin) *v1alpha1.VolumeOrigin {
	if i := slices.IndexFunc(k.claims, func(claim v1alpha1.VolumeOrigin) bool { return sameData(claim, origin) }); i >= 0 {
		return &k.claims[i]
	}
	return nil
}

// addClaims records each volume that is new, under a name that no claim of the preview has had.
func (k *claimKeeper) addClaims() {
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
