package workload

import (
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// service is a workload under its name in the Compose file, which stays when its role changes. Its container points into the spec.
type service struct {
	*v1alpha1.Container
	name, image string
}

// ServiceName is the name by which a volume's origin knows a workload.
func ServiceName(workloadName string, aliases []v1alpha1.ObjectName) string {
	if workloadName == v1alpha1.WorkloadApp && len(aliases) > 0 {
		return string(aliases[0])
	}
	return workloadName
}

func servicesOf(spec *v1alpha1.AppSpec) (all []*service) {
	for _, w := range Declarations(spec) {
		all = append(all, &service{w.Container, ServiceName(w.Name, spec.Aliases), string(*w.Image)})
	}
	return all
}

func serviceNamed(all []*service, name string) *service {
	if i := slices.IndexFunc(all, func(s *service) bool { return s.name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// hasMountBetween reports whether the service mounts anything at a path, or on the way there from a folder.
func (s *service) hasMountBetween(folder, at v1alpha1.MountPath) bool {
	between := func(other v1alpha1.MountPath) bool {
		return len(other) > len(folder) && strings.HasPrefix(string(at)+"/", string(other)+"/")
	}
	return slices.ContainsFunc(s.Mounts, func(m v1alpha1.Mount) bool { return between(m.MountPath) }) ||
		slices.ContainsFunc(s.Files, func(f v1alpha1.Files) bool { return between(f.MountPath) })
}

func (s *service) hasFilesAt(at v1alpha1.MountPath) bool {
	return slices.ContainsFunc(s.Files, func(f v1alpha1.Files) bool { return f.MountPath == at })
}

// sameImage compares two services' images without their tags. In the name of a built image, it also ignores the service's own name.
func sameImage(a, b *service) bool {
	repository := func(s *service) string {
		folder, last := path.Split(s.image)
		return folder + last[:strings.IndexAny(last+":", ":@")]
	}
	unnamed := func(s *service) string {
		return strings.ReplaceAll(strings.ReplaceAll(repository(s), "_", "-"), s.name, "*")
	}
	return repository(a) == repository(b) || strings.Contains(a.image, "/") && unnamed(a) == unnamed(b)
}

// similarity scores how likely it is that two services are one under two names. It is zero if nothing shows that.
func similarity(a, b *service) (score int) {
	count := func(alike bool) {
		if alike {
			score++
		}
	}
	own := WithoutHostVariables(a.Env)
	sameEnv := len(own) > 0 && equalButForSealed(v1alpha1.Container{Env: own}, v1alpha1.Container{Env: WithoutHostVariables(b.Env)})
	count(sameImage(a, b))
	sharesPath := func(programSpecific bool) bool {
		return slices.ContainsFunc(a.Mounts, func(m v1alpha1.Mount) bool {
			return (!programSpecific || isProgramSpecific(string(m.MountPath))) && slices.ContainsFunc(b.Mounts, func(other v1alpha1.Mount) bool { return other.MountPath == m.MountPath })
		})
	}
	if count(sharesPath(true)); score == 0 && !sameEnv {
		return 0
	}
	count(sharesPath(false))
	count(slices.Equal(a.Command, b.Command) && slices.Equal(a.Args, b.Args))
	if sameEnv {
		score += 5 // This outweighs the other signs, which any two databases of one kind share.
	}
	return score
}

// isProgramSpecific reports whether a path belongs to one program, as /var/lib/mysql does and /data does not.
func isProgramSpecific(at string) bool {
	return at == "/data/db" || slices.ContainsFunc([]string{"/var/lib/", "/var/opt/", "/bitnami/"}, func(folder string) bool { return strings.HasPrefix(at, folder) })
}

// followRenames gives the claims' mounts the new name of each service that has one. A service
// counts as renamed if it has gone, another has come, and each is more like the other than any third.
func followRenames(claims []v1alpha1.VolumeOrigin, before, after []*service) {
	lacking := func(all, others []*service) []*service {
		return slices.DeleteFunc(slices.Clone(all), func(s *service) bool { return serviceNamed(others, s.name) != nil })
	}
	gone, come, renamed := lacking(before, after), lacking(after, before), map[string]string{}
	for _, old := range gone {
		if s := mostSimilar(old, come); s != nil && mostSimilar(s, gone) == old {
			renamed[old.name] = s.name
		}
	}
	for _, claim := range claims {
		for i, mount := range claim.Mounts {
			if name, is := renamed[mount.Service]; is {
				claim.Mounts[i].Service = name
			}
		}
	}
}

// mostSimilar finds the service that is most like s. It returns nil if none is, or for a tie.
func mostSimilar(s *service, others []*service) (found *service) {
	best := 0
	for _, other := range others {
		if score := similarity(s, other); score > best {
			best, found = score, other
		} else if score == best {
			found = nil
		}
	}
	return found
}
