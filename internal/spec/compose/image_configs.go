package compose

import (
	"reflect"
	"slices"
	"strings"

	imagename "github.com/distribution/reference"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

// readConfigs gives each service its image's config. It asks only for the images that are pulled, to run or as a base.
// The config of a built image follows from its base's and its Dockerfile.
func (c *converter) readConfigs() error {
	configs := map[string]v1alpha1.ImageConfig{}
	c.result.Spec.ImageConfigs = c.recordConfigs(c.pulledImages())
	c.tellOfUnread(c.result.Spec.ImageConfigs)
	for _, config := range c.result.Spec.ImageConfigs {
		configs[config.Image] = config
	}
	configOf := func(image string) v1alpha1.ImageConfig {
		if config, known := configs[image]; known {
			return config
		}
		return v1alpha1.ImageConfig{Image: image, Unread: true}
	}
	for _, build := range c.builds {
		if base := configOf(build.baseImage()); !reflect.DeepEqual(base, v1alpha1.ImageConfig{Image: base.Image, Unread: true}) {
			// The first reading did not know the base's variables and working folder, on which any path may depend.
			base.Image = build.dockerfile.Target.Base
			build.dockerfile, _ = dockerfile.Read(build.text, dockerfile.Options{Target: build.Target, Args: build.Args, Base: base})
		}
		config := build.dockerfile.Target.Config
		config.Image, config.Unread = build.Image, config.Unread || build.hasReplacedStage()
		configs[build.Image] = config
	}
	for _, s := range c.services {
		config := configOf(s.image)
		s.config = *config.DeepCopy()
	}
	return nil
}

// pulledImages lists, sorted, the images that services run or are built on, and that the project does not build.
func (c *converter) pulledImages() (images []string) {
	for _, s := range c.services {
		images = append(images, s.image)
	}
	for _, build := range c.builds {
		images = append(images, build.baseImage())
	}
	images = slices.DeleteFunc(images, func(image string) bool {
		_, err := imagename.ParseNormalizedNamed(image)
		return err != nil || image == dockerfile.Scratch || slices.ContainsFunc(c.builds, func(b *Build) bool { return b.Image == image })
	})
	return slices.Compact(slices.Sorted(slices.Values(images)))
}

// baseImage is the image that the builder starts from, which an additional context may replace. It is empty if that context is no image.
func (b *Build) baseImage() string {
	base := b.dockerfile.Target.Base
	for _, name := range []string{base, contextName(base)} {
		if context, replaced := b.Contexts[name]; replaced {
			if image, isImage := strings.CutPrefix(context, "docker-image://"); isImage {
				return image
			}
			return ""
		}
	}
	return base
}

// contextName is the name under which the builder looks for a context that replaces an image.
func contextName(image string) string {
	if named, err := imagename.ParseNormalizedNamed(image); err == nil {
		image = imagename.FamiliarString(named)
	}
	return strings.TrimSuffix(image, ":latest")
}

// hasReplacedStage reports whether an additional context takes the place of a stage that the target is built on.
func (b *Build) hasReplacedStage() bool {
	return slices.ContainsFunc(b.dockerfile.Target.Names, func(name string) bool { return b.Contexts[name] != "" })
}
