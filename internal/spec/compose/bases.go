package compose

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// This file is about builds that need each other's images: by an additional context such as service:base, or by the name that an image has on a laptop.

const serviceContext, imageContext = "service:", "docker-image://"

// isLocalNameOf reports whether a service's build has this name on a laptop. Without image:, Compose calls it PROJECT-SERVICE.
func (c *converter) isLocalNameOf(s types.ServiceConfig, image string) bool {
	image = strings.TrimSuffix(image, ":latest")
	return s.Build != nil && image != "" && (image == strings.TrimSuffix(s.Image, ":latest") || image == c.project.Name+"-"+s.Name)
}

// buildKnownAs finds the build, other than except, whose image has this name on a laptop.
func (c *converter) buildKnownAs(image string, except *Build) *Build {
	return c.buildOwnedBy(func(s *service) bool { return s.build != except && c.isLocalNameOf(s.ServiceConfig, image) })
}

func (c *converter) buildOwnedBy(matches func(*service) bool) *Build {
	if i := slices.IndexFunc(c.builds, func(b *Build) bool { return slices.ContainsFunc(b.owners, matches) }); i >= 0 {
		return c.builds[i]
	}
	return nil
}

// imagesFromOutside lists the images that a build's Dockerfile needs, and that no additional context replaces.
func (b *Build) imagesFromOutside() []string {
	return slices.DeleteFunc(slices.Clone(b.dockerfile.Target.Images), func(image string) bool { return b.Contexts[image]+b.Contexts[contextName(image)] != "" })
}

// addBaseBuilds adds the build of each service that does not run, if its image is needed.
func (c *converter) addBaseBuilds() error {
	idle := slices.DeleteFunc(c.serviceNames(), func(name string) bool { return c.service(name) != nil })
	slices.Sort(idle)
	add := func(isWanted func(types.ServiceConfig) bool) error {
		for i, name := range idle {
			config, enabled := c.project.Services[name]
			if !enabled {
				config = c.project.DisabledServices[name]
			}
			if config.Build != nil && isWanted(config) {
				idle = slices.Delete(idle, i, i+1)
				s := &service{ServiceConfig: config}
				c.explain(s.at("build"), "it does not run, but is built, since another service needs its image")
				return c.addBuild(s)
			}
		}
		return nil
	}
	var failures []error
	for _, s := range c.services {
		if s.Build == nil && c.buildKnownAs(s.Image, nil) == nil {
			// Compose pulls an image that only another profile builds, if its name can be a registry's.
			failures = append(failures, add(func(other types.ServiceConfig) bool {
				_, enabled := c.project.Services[other.Name]
				return c.isLocalNameOf(other, s.Image) && (enabled || !strings.Contains(s.Image, "/"))
			}))
		}
	}
	for i := 0; i < len(c.builds); i++ { // The list grows, since a base may have a base.
		build := c.builds[i]
		for _, name := range slices.Sorted(maps.Keys(build.Contexts)) {
			failures = append(failures, add(func(other types.ServiceConfig) bool { return build.Contexts[name] == serviceContext+other.Name }))
		}
		for _, image := range build.imagesFromOutside() {
			if c.buildKnownAs(image, nil) == nil {
				failures = append(failures, add(func(other types.ServiceConfig) bool { return c.isLocalNameOf(other, image) }))
			}
		}
	}
	return cmp.Or(failures...)
}

// basesOf finds the builds that a build needs, by the name of the context that each will be.
func (c *converter) basesOf(build *Build) (map[string]*Build, error) {
	bases := map[string]*Build{}
	for _, name := range slices.Sorted(maps.Keys(build.Contexts)) {
		if wanted, is := strings.CutPrefix(build.Contexts[name], serviceContext); is {
			other := c.buildOwnedBy(func(s *service) bool { return s.Name == wanted })
			if s := c.service(wanted); s != nil {
				other = s.build
			}
			if other == nil {
				return nil, c.errorAt(build.owners[0].at("build", "additional_contexts"), "%s is no service that is built. Give it a build, or name its image with docker-image://", wanted)
			}
			bases[name] = other
		}
	}
	for _, image := range build.imagesFromOutside() {
		if other := c.buildKnownAs(image, build); other != nil && !slices.ContainsFunc(build.owners, func(s *service) bool { return c.isLocalNameOf(s.ServiceConfig, image) }) {
			bases[image] = other
		}
	}
	return bases, nil
}

// orderBuilds puts each build after those that it needs, points it to their names in the registry, and completes its own.
func (c *converter) orderBuilds() (err error) {
	bases := map[*Build]map[string]*Build{}
	for _, build := range c.builds {
		if bases[build], err = c.basesOf(build); err != nil {
			return err
		}
	}
	waiting := c.builds
	for c.builds = nil; len(waiting) > 0; {
		left := sets.New(waiting...)
		next := slices.IndexFunc(waiting, func(b *Build) bool { return !left.HasAny(slices.Collect(maps.Values(bases[b]))...) })
		if next < 0 {
			return c.errorAt(waiting[0].owners[0].at("build"), "it needs images that are built on each other, in a cycle. Start one of them from another image")
		}
		build := waiting[next]
		for name, base := range bases[build] {
			build.Contexts[name] = imageContext + base.Image
		}
		if err := c.fillContent(build, bases[build]); err != nil {
			return err
		}
		c.result.Builds, c.builds = append(c.result.Builds, *build), append(c.builds, build)
		waiting = slices.Delete(waiting, next, next+1)
	}
	return nil
}
