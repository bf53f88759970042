package compose

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	imagename "github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// Build is one image to make.
type Build struct {
	Image    string
	Services []string
	// Context and Dockerfile are paths from the root, unless the context is a URL. Inline, if given, is the Dockerfile.
	Context, Dockerfile, Inline string
	Remote                      bool
	Target, Platform            string
	Args                        map[string]string
	// Contexts holds the additional ones: a path from the root, or a URL such as docker-image://NAME.
	Contexts map[string]string
	// Secrets holds, by its ID, each secret's file or variable.
	Secrets map[string]BuildSecret
	SSH     []string

	// localNames are those that the files give the image, by which another build may start from it.
	localNames []string
	stage      stage
	bases      []string
}

// BuildSecret is a file, by its path from the root, or else a variable.
type BuildSecret struct{ File, Variable string }

var remoteContext = regexp.MustCompile(`^((https?|git|ssh|docker-image)://|git@)`)

func (c *converter) planBuilds() error {
	var builds []*Build
	for _, s := range c.services {
		if s.Build == nil {
			continue
		}
		build, err := c.describeBuild(s)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(builds, build.sameAs); i >= 0 {
			build = builds[i]
		} else {
			builds = append(builds, build)
			if err := c.nameImage(s, build, builds); err != nil {
				return err
			}
			if err := c.readStages(build); err != nil {
				return c.fault(s.at("build", "target"), "%v", err)
			}
		}
		if s.build, build.Services = build, append(build.Services, s.Name); s.Image != "" && !slices.Contains(build.localNames, s.Image) {
			build.localNames = append(build.localNames, s.Image)
		}
	}
	for _, s := range c.services {
		if err := c.chooseImage(s, builds); err != nil {
			return err
		}
	}
	return c.orderBuilds(builds)
}

func (b *Build) sameAs(other *Build) bool {
	return b.Context == other.Context && b.Dockerfile == other.Dockerfile && b.Inline == other.Inline && b.Target == other.Target &&
		b.Platform == other.Platform && maps.Equal(b.Args, other.Args) && maps.Equal(b.Contexts, other.Contexts)
}

// inRepository is the path from the root of something that need not exist yet, as what CI makes before it builds.
func (c *converter) inRepository(s *service, folder, relative string) (string, error) {
	name, _, err := c.repository.resolve(folder, relative)
	if strings.Contains(relative, "://") {
		err = errOutside
	}
	if err != nil && !errors.Is(err, errAbsent) || !fs.ValidPath(name) {
		return "", c.fault(s.at("build"), "%s cannot be used: %v", relative, cmp.Or(err, errOutside))
	}
	return name, nil
}

func (c *converter) describeBuild(s *service) (b *Build, err error) {
	config := s.Build
	b = &Build{
		Context: cmp.Or(config.Context, "."), Dockerfile: cmp.Or(config.Dockerfile, "Dockerfile"), Inline: config.DockerfileInline, Target: config.Target,
		Platform: s.Platform, Args: map[string]string{}, Contexts: map[string]string{}, Secrets: map[string]BuildSecret{},
	}
	if b.Remote = remoteContext.MatchString(b.Context); !b.Remote {
		if b.Context, err = c.inRepository(s, c.folder, b.Context); err == nil {
			b.Dockerfile, err = c.inRepository(s, b.Context, b.Dockerfile)
		}
	}
	args := config.Args.Resolve(c.variable).RemoveEmpty()
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if b.Args[name] = *args[name]; references.MatchString(b.Args[name]) {
			return nil, c.fault(s.at("build", "args", name), "%s is known only once the preview runs, so %s cannot have it. Read it from the environment instead", b.Args[name], name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.AdditionalContexts)) {
		context := config.AdditionalContexts[name]
		if b.Contexts[name] = context; err == nil && !remoteContext.MatchString(context) && !strings.HasPrefix(context, "service:") {
			b.Contexts[name], err = c.inRepository(s, c.folder, context)
		}
	}
	for _, use := range config.Secrets {
		secret := BuildSecret{Variable: c.project.Secrets[use.Source].Environment}
		if file := c.project.Secrets[use.Source].File; err == nil && file != "" {
			secret.File, err = c.inRepository(s, c.folder, file)
		}
		b.Secrets[cmp.Or(use.Target, use.Source)] = secret
	}
	for _, key := range config.SSH {
		if b.SSH = append(b.SSH, key.ID); key.Path != "" {
			c.note(s.at("build", "ssh"), "the path of the key %s is dropped, so the build uses your SSH agent", key.ID)
		}
	}
	if config.Privileged || len(config.Entitlements)+len(config.ExtraHosts) > 0 || config.Network != "" {
		c.note(s.at("build"), "its privileged, entitlements, extra_hosts and network are dropped")
	}
	if unsafe := b.unsafeWord(); err == nil && unsafe != "" {
		err = c.fault(s.at("build"), "%q cannot be passed to a builder, which could read it as a path outside the repository", unsafe)
	}
	return b, err
}

var plainWord = regexp.MustCompile(`^[\w.-]*$`)

// unsafeWord finds what would add a field to one of the builder's options.
func (b *Build) unsafeWord() string {
	words := slices.Concat(b.SSH, slices.Sorted(maps.Keys(b.Secrets)))
	for _, id := range slices.Sorted(maps.Keys(b.Secrets)) {
		if words = append(words, b.Secrets[id].Variable); strings.ContainsAny(b.Secrets[id].File, `,"`) {
			return b.Secrets[id].File
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.Contexts)) {
		if strings.Contains(name, "=") {
			return name
		}
	}
	if b.Remote && !fs.ValidPath(path.Clean(b.Dockerfile)) {
		return b.Dockerfile
	}
	if i := slices.IndexFunc(words, func(word string) bool { return !plainWord.MatchString(word) }); i >= 0 {
		return words[i]
	}
	return ""
}

func (c *converter) nameImage(s *service, build *Build, all []*Build) error {
	switch build.Image = placeholder.FillService(c.Images, slug(s.Name, 63)); {
	case c.Images == "" && !strings.Contains(s.Image, "/"):
		return c.fault(s.at("build"), "its image needs a name in a registry. Give --images, or spec.from.images, as in REGISTRY/shop-{{service}}:{{sha}}")
	case c.Images == "":
		build.Image = s.Image
		c.note(s.at("build"), "no name is given for what is built, so it runs %s", s.Image)
	case slices.ContainsFunc(all, func(other *Build) bool { return other != build && other.Image == build.Image }):
		return c.fault(s.at("build"), "its image would be named %s, like another build's. Put {{service}} in --images, or in spec.from.images", build.Image)
	}
	return nil
}

func (c *converter) readStages(build *Build) (err error) {
	content := []byte(build.Inline)
	if build.Inline == "" && !build.Remote {
		_, content, _ = c.repository.text("", build.Dockerfile) // Without it, less is known of the ports.
	}
	if c.budget.SpendText(len(content)); !c.budget.exhausted() {
		build.stage, build.bases, err = readDockerfile(content, build.Target, build.Args)
	}
	return err
}

// makes reports whether the files call a build's image by this name. Compose's own for it ends in the service's.
func (c *converter) makes(build *Build, image string) bool {
	image = strings.TrimSuffix(image, ":latest")
	return slices.ContainsFunc(build.localNames, func(name string) bool { return strings.TrimSuffix(name, ":latest") == image }) ||
		slices.ContainsFunc(build.Services, func(name string) bool { return image == c.project.Name+"-"+name })
}

func (c *converter) chooseImage(s *service, builds []*Build) error {
	if i := slices.IndexFunc(builds, func(b *Build) bool { return c.makes(b, s.Image) }); s.build == nil && i >= 0 {
		s.build, builds[i].Services = builds[i], append(builds[i].Services, s.Name)
	}
	key := "image"
	if s.image, s.known = s.Image, know(s.Image); s.build != nil {
		key, s.image, s.known = "build", s.build.Image, know(s.build.stage.base)
		// A database that is built on a plain system, or whose Dockerfile is not there, must still never have two pods.
		if named := know(strings.ToLower(s.Name)); s.known.kind == unknown && named.data != "" {
			s.known = named
		}
	} else if s.Platform != "" {
		c.note(s.at("platform"), "dropped: the image must have the architecture of the node that it lands on")
	}
	if _, err := imagename.ParseNormalizedNamed(s.image); err != nil {
		return c.fault(s.at(key), "%q is not an image's name: %v", s.image, err)
	}
	return nil
}

// orderBuilds puts each after those that it starts from, or has for a context.
func (c *converter) orderBuilds(waiting []*Build) error {
	needs := map[*Build][]*Build{}
	for _, build := range waiting {
		for _, name := range slices.Sorted(maps.Keys(build.Contexts)) {
			if service, is := strings.CutPrefix(build.Contexts[name], "service:"); is {
				other := c.service(service)
				if other == nil || other.build == nil {
					return c.fault(c.service(build.Services[0]).at("build", "additional_contexts"), "%s is no service that is built", service)
				}
				build.Contexts[name], needs[build] = "docker-image://"+other.image, append(needs[build], other.build)
			}
		}
		for _, other := range waiting {
			// Its Dockerfile may start from the name that the other has on a laptop.
			if i := slices.IndexFunc(build.bases, func(base string) bool { return c.makes(other, base) }); i >= 0 && other != build {
				build.Contexts[build.bases[i]], needs[build] = "docker-image://"+other.Image, append(needs[build], other)
			}
		}
	}
	for len(waiting) > 0 {
		left := sets.New(waiting...)
		next := max(0, slices.IndexFunc(waiting, func(b *Build) bool { return !left.HasAny(needs[b]...) }))
		c.result.Builds, waiting = append(c.result.Builds, *waiting[next]), slices.Delete(waiting, next, next+1)
	}
	return nil
}
