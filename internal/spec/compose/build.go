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

	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
	"neuralops.ca/preview-operator/internal/spec/compose/repository"
	"neuralops.ca/preview-operator/internal/spec/content"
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
	// Contexts holds the additional contexts by name: a path from the root, or a URL such as docker-image://NAME.
	Contexts map[string]string
	// Secrets holds, by its ID, each secret's file or variable.
	Secrets map[string]BuildSecret
	SSH     []string
	// CacheFrom and CacheTo are as the file has them.
	CacheFrom, CacheTo []string
	// FollowsCommit says that the {{content}} in Image changes with each commit, as {{sha}} would, and does not stand for its arguments or its bases'.
	FollowsCommit bool
	// Committed lists the files that the {{content}} in Image vouches for: they must be as the commit has them until the builder has read them.
	Committed []content.Input

	// owners are the services that state the build. One that is only built is not among the converter's services.
	owners []*service
	// text is the Dockerfile's, if it could be read.
	text       []byte
	dockerfile dockerfile.File
	// content is the value of {{content}}, if Image had that.
	content string
	// fromVariables holds, if Image had {{content}}, the text of each key that the environment can set.
	fromVariables map[string]string
}

// BuildSecret is a file, by its path from the root, or else a variable with its value.
type BuildSecret struct{ File, Variable, Value string }

var remoteContext = regexp.MustCompile(`^((https?|git|ssh|docker-image)://|git@)`)

// planBuilds gives each service its image. Services with the same build share one.
func (c *converter) planBuilds() error {
	for _, s := range c.services {
		if s.Build != nil {
			if err := c.addBuild(s); err != nil {
				return err
			}
		}
	}
	if err := c.addBaseBuilds(); err != nil {
		return err
	}
	for _, build := range c.builds {
		if err := c.nameImage(build); err != nil {
			return err
		}
	}
	for _, s := range c.services {
		c.shareBuild(s)
	}
	if err := c.orderBuilds(); err != nil {
		return err
	}
	for _, s := range c.services {
		if err := c.chooseImage(s); err != nil {
			return err
		}
	}
	return nil
}

// addBuild gives a service its build, which may be one that another service has already.
func (c *converter) addBuild(s *service) error {
	build, err := c.describeBuild(s)
	if err != nil {
		return err
	}
	if placeholder.UsesContent(c.Images) { // Or the values of variables would decide who shares a build, and with that its name.
		build.fromVariables = c.buildKeysWithVariables(s)
	}
	if i := slices.IndexFunc(c.builds, build.isSameBuild); i >= 0 {
		build = c.builds[i]
	} else if err := c.readDockerfile(build); err != nil {
		return c.errorAt(s.at("build", "target"), "%v", err)
	} else {
		c.builds = append(c.builds, build)
	}
	s.build, build.Services, build.owners = build, append(build.Services, s.Name), append(build.owners, s)
	return nil
}

func (b *Build) isSameBuild(other *Build) bool {
	return b.Context == other.Context && b.Dockerfile == other.Dockerfile && b.Inline == other.Inline && b.Target == other.Target &&
		b.Platform == other.Platform && maps.Equal(b.Args, other.Args) && maps.Equal(b.Contexts, other.Contexts) && maps.Equal(b.fromVariables, other.fromVariables)
}

// buildPath resolves a path of a build to one from the root. The file need not exist, since CI may generate it before it builds.
func (c *converter) buildPath(s *service, folder, relative string) (string, error) {
	name, _, err := c.repository.Resolve(folder, relative)
	if strings.Contains(relative, "://") {
		err = repository.ErrOutside
	}
	if err != nil && !errors.Is(err, repository.ErrAbsent) || !fs.ValidPath(name) {
		return "", c.errorAt(s.at("build"), "%s cannot be used: %v", relative, cmp.Or(err, repository.ErrOutside))
	}
	return name, nil
}

func (c *converter) describeBuild(s *service) (b *Build, err error) {
	config := s.Build
	b = &Build{
		Context: cmp.Or(config.Context, "."), Dockerfile: cmp.Or(config.Dockerfile, "Dockerfile"), Inline: config.DockerfileInline, Target: config.Target,
		Platform: s.Platform, Args: map[string]string{}, Contexts: map[string]string{}, Secrets: map[string]BuildSecret{},
		CacheFrom: config.CacheFrom, CacheTo: config.CacheTo,
	}
	if b.Remote = remoteContext.MatchString(b.Context); !b.Remote {
		if b.Context, err = c.buildPath(s, c.folder, b.Context); err == nil {
			b.Dockerfile, err = c.buildPath(s, b.Context, b.Dockerfile)
		}
	}
	args := config.Args.Resolve(c.variable).RemoveEmpty()
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if b.Args[name] = unmarked(*args[name]); referencePattern.MatchString(b.Args[name]) {
			return nil, c.errorAt(s.at("build", "args", name), "%s is known only once the preview runs, so %s cannot have it. Read it from the environment instead", b.Args[name], name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.AdditionalContexts)) {
		context := config.AdditionalContexts[name]
		if b.Contexts[name] = context; err == nil && !remoteContext.MatchString(context) && !strings.HasPrefix(context, "service:") {
			b.Contexts[name], err = c.buildPath(s, c.folder, context)
		}
	}
	for _, use := range config.Secrets {
		secret := BuildSecret{Variable: c.project.Secrets[use.Source].Environment}
		secret.Value = c.variables[secret.Variable]
		if file := c.project.Secrets[use.Source].File; err == nil && file != "" {
			secret.File, err = c.buildPath(s, c.folder, file)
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
	if unsafe := b.unsafeBuilderArgument(); err == nil && unsafe != "" {
		err = c.errorAt(s.at("build"), "%q cannot be passed to a builder, which could read it as a path outside the repository", unsafe)
	}
	return b, err
}

var safeBuilderWord = regexp.MustCompile(`^[\w.-]*$`)

// unsafeBuilderArgument finds a value that would break out of its place in the builder's command line, as a comma in --secret=id=…,src=… would.
func (b *Build) unsafeBuilderArgument() string {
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
	if i := slices.IndexFunc(words, func(word string) bool { return !safeBuilderWord.MatchString(word) }); i >= 0 {
		return words[i]
	}
	return ""
}

// nameImage names an image after the first of its owners in the files. CI may push it with another release of the plugin, so that rule cannot change.
func (c *converter) nameImage(build *Build) error {
	s := build.owners[0]
	if i := slices.IndexFunc(build.owners, func(owner *service) bool { return strings.Contains(owner.Image, "/") }); c.Images == "" && i >= 0 {
		s = build.owners[i]
	}
	switch build.Image = placeholder.FillService(c.Images, slug(s.Name, 63)); {
	case c.Images == "" && !strings.Contains(s.Image, "/"):
		return c.errorAt(s.at("build"), "its image needs a name in a registry. Give --images, or spec.from.images, as in REGISTRY/shop-{{service}}:{{content}}")
	case c.Images == "":
		build.Image = s.Image
		c.note(s.at("build"), "no name is given for what is built, so it runs %s", s.Image)
	case placeholder.UsesContent(build.Image): // No two builds have the same.
	case slices.ContainsFunc(c.builds, func(other *Build) bool { return other != build && other.Image == build.Image }):
		return c.errorAt(s.at("build"), "its image would be named %s, like another build's. Put {{service}} in --images, or in spec.from.images", build.Image)
	}
	return nil
}

func (c *converter) readDockerfile(build *Build) (err error) {
	text := []byte(build.Inline)
	if build.Inline == "" && !build.Remote {
		_, text, _ = c.repository.Text("", build.Dockerfile) // A missing Dockerfile is for the builder to report.
	}
	if c.budget.SpendText(len(text)); !c.budget.exhausted() {
		build.text = text
	}
	build.dockerfile, err = dockerfile.Read(build.text, dockerfile.Options{Target: build.Target, Args: build.Args})
	return err
}

// shareBuild finds the build of a service that has none of its own, but names the image of another's.
func (c *converter) shareBuild(s *service) {
	if s.build == nil {
		if s.build = c.buildKnownAs(s.Image, nil); s.build != nil {
			s.build.Services = append(s.build.Services, s.Name)
		}
	}
}

// chooseImage sets the image that a service runs.
func (c *converter) chooseImage(s *service) error {
	key := "image"
	if s.image, s.known = s.Image, catalog.Lookup(s.Image); s.build != nil {
		key, s.image, s.known = "build", s.build.Image, catalog.Lookup(s.build.dockerfile.Target.Base)
		// A service that is named after a database is taken for one, even if its base image does not show that.
		// A database must never have two pods.
		if named := catalog.Lookup(strings.ToLower(s.Name)); s.known.Kind == catalog.Unknown && named.DataFolder != "" {
			s.known = named
		}
	} else if s.Platform != "" {
		c.note(s.at("platform"), "dropped: the image must have the architecture of the node that it lands on")
	}
	if _, err := imagename.ParseNormalizedNamed(s.image); err != nil {
		return c.errorAt(s.at(key), "%q is not an image's name: %v", s.image, err)
	}
	return nil
}
