package workload

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// A stored spec may have volumes but no volumeOrigins. Such a volume is named after its key, its folder or its service,
// with a number if that name was taken. This file infers its origin from that name and from its mounts.

var (
	notInLabel = regexp.MustCompile(`[^a-z0-9]+`)
	numbered   = regexp.MustCompile(`-\d+$`)
	// shortened matches a name that was cut, and ends in a hash.
	shortened = regexp.MustCompile(`^.{42,43}-[0-9a-f]{6}(-\d+)?$`)
	// commonName matches the names that a folder and a named volume may well both have.
	commonName = regexp.MustCompile(`(^|-)(data|uploads|media|storage|logs)$`)
)

// isNamedAfter reports whether a volume's name could have come from a use's data.
func isNamedAfter(name string, u volumeUse) bool {
	label := func(text string) string {
		return cmp.Or(strings.Trim(notInLabel.ReplaceAllString(strings.ToLower(text), "-"), "-"), "x")
	}
	switch {
	case u.data.Kind == v1alpha1.OriginKey:
		return name == label(u.data.Name)
	case isAnonymous(u.data): // Its service may have had another name.
		return strings.HasSuffix(name, "-"+label(path.Base(pathOf(u.data)))) || u.data.Kind == v1alpha1.OriginImageData && strings.HasSuffix(name, "-data")
	default: // A folder was named by its path from the project's, and a stated name often ends in the key.
		return strings.HasSuffix("-"+label(u.data.Name), "-"+name)
	}
}

// How well a claim's mounts agree with a use.
const (
	nothingAlike = iota
	samePathOnly
	sameServiceOnly
	sameMount
)

func mountAgreement(claim v1alpha1.VolumeOrigin, u volumeUse) (best int) {
	for _, mount := range claim.Mounts {
		switch samePath := mount.Path == string(u.mount.MountPath); {
		case mount.Service == u.service.name && samePath:
			return sameMount
		case mount.Service == u.service.name:
			best = sameServiceOnly
		case samePath && isProgramSpecific(mount.Path):
			best = max(best, samePathOnly)
		}
	}
	return best
}

// evidence scores how likely it is that a claim holds a use's data. It is zero if the claim cannot.
func (k *claimKeeper) evidence(claim v1alpha1.VolumeOrigin, u volumeUse) int {
	mounts := mountAgreement(claim, u)
	if isAnonymous(u.data) && mounts != sameMount {
		return 0
	}
	// A number at the end is part of the name if some key or folder has it too.
	wasNumbered := isNamedAfter(numbered.ReplaceAllString(claim.Volume, ""), u) &&
		!slices.ContainsFunc(k.uses, func(other volumeUse) bool { return !isAnonymous(other.data) && isNamedAfter(claim.Volume, other) })
	switch {
	case isNamedAfter(claim.Volume, u) && (mounts > nothingAlike || !commonName.MatchString(claim.Volume)):
		return 3*mounts + 3
	case wasNumbered && mounts > nothingAlike:
		return 3*mounts + 2
	case mounts == sameMount && (u.data.Kind == v1alpha1.OriginName || shortened.MatchString(claim.Volume)):
		return 3*mounts + 1
	default:
		return 0
	}
}

// inferOrigins matches the claims whose origin is unknown with the data that has no claim yet, the likeliest pair first.
func (k *claimKeeper) inferOrigins() {
	type pair struct {
		claim     *v1alpha1.VolumeOrigin
		volumeUse volumeUse
		evidence  int
	}
	hasOwnClaim := func(u volumeUse) bool { return k.claimOfOrigin(u.data) != nil }
	var pairs []pair
	for i, claim := range k.claims {
		for _, u := range k.uses {
			if claim.Kind == "" && !hasOwnClaim(u) {
				pairs = append(pairs, pair{&k.claims[i], u, k.evidence(claim, u)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.evidence, a.evidence) })
	for _, p := range pairs {
		// Without origins, two keys with one explicit name have a claim each, and both may hold data.
		mayHaveTwo := p.volumeUse.data.Kind == v1alpha1.OriginName && p.volumeUse.isAmong(p.claim.Mounts)
		if p.evidence > 0 && p.claim.Kind == "" && (mayHaveTwo || !hasOwnClaim(p.volumeUse)) {
			if p.claim.Kind, p.claim.Name = p.volumeUse.data.Kind, p.volumeUse.data.Name; isAnonymous(p.volumeUse.data) {
				p.claim.Mounts = slices.Clone(p.volumeUse.data.Mounts)
			}
		}
	}
}
