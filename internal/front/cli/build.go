package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	registryv1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

var builders = []string{"docker", "podman", "buildah"}

// defaultPlatform is not this machine's: a Mac would make images that most nodes cannot run.
const defaultPlatform = "linux/amd64"

type buildFlags struct {
	builder, platform string
	force             bool
}

func (f *buildFlags) add(set *pflag.FlagSet) {
	set.StringVar(&f.builder, "builder", "", "docker, podman or buildah; without it, the first that is installed")
	set.StringVar(&f.platform, "platform", "", "the nodes' platform; without it, the service's own or "+defaultPlatform)
	set.BoolVar(&f.force, "rebuild", false, "build an image even if the registry has its tag")
}

func (s *session) build() *cobra.Command {
	from := projectFlags{onlyBuilds: true}
	var how buildFlags
	command := &cobra.Command{
		Use: "build", Short: "Build and push the images of a Compose project that the registry lacks", Args: cobra.NoArgs,
		Example: "  kubectl preview build --images 'registry.example.com/shop-{{service}}:{{sha}}'",
		RunE: func(command *cobra.Command, _ []string) error {
			p, err := s.readProject(command.Context(), &from)
			if err == nil {
				s.warnOfChanges(command.Context(), p, from)
				err = s.buildAll(command.Context(), p, how)
			}
			if err != nil {
				return err
			}
			for _, build := range p.Builds {
				fmt.Fprintln(s.Out, build.Image)
			}
			for _, folder := range p.FolderImages {
				fmt.Fprintln(s.Out, folder.Image)
			}
			return nil
		},
	}
	command.Flags().StringArrayVarP(&from.files, "filename", "f", nil, filesUsage)
	from.add(command.Flags())
	how.add(command.Flags())
	return command
}

// warnOfChanges only warns of a checkout that differs from its commit, because CI often generates files before it builds.
func (s *session) warnOfChanges(ctx context.Context, p *project, from projectFlags) {
	if placeholder.UsesCommit(from.images) && len(p.Builds) > 0 && uncommittedSuffix(ctx, p.root) != "" {
		s.say("warning: the checkout has changes that are not committed, and the images get the commit's name all the same. up --build names them apart.")
	}
}

func (f buildFlags) findBuilder() (string, error) {
	installed := func(program string) bool { _, err := exec.LookPath(program); return err == nil }
	switch i := slices.IndexFunc(builders, installed); {
	case f.builder != "" && !slices.Contains(builders, f.builder):
		return "", fmt.Errorf("--builder %s: write docker, podman or buildah", f.builder)
	case f.builder != "" && !installed(f.builder):
		return "", fmt.Errorf("--builder %s: it is not on the PATH. Install it, or name another", f.builder)
	case i < 0:
		return "", errors.New("none of docker, podman and buildah is on the PATH. Install one")
	default:
		return cmp.Or(f.builder, builders[i]), nil
	}
}

func (s *session) buildAll(ctx context.Context, p *project, how buildFlags) error {
	if len(p.Builds)+len(p.FolderImages) == 0 {
		s.say("No service has a build or a large bind, so there is nothing to push.")
	}
	if err := s.pushFolders(ctx, p); err != nil || len(p.Builds) == 0 {
		return err
	}
	builder, err := how.findBuilder()
	if err != nil {
		return err
	}
	for i, build := range p.Builds {
		platform := cmp.Or(how.platform, build.Platform, defaultPlatform)
		step := fmt.Sprintf("[%d/%d] %s:", i+1, len(p.Builds), strings.Join(build.Services, ", "))
		if !how.force && isPushed(ctx, build.Image, platform) {
			s.say("%s the registry has %s already.", step, build.Image)
			continue
		}
		s.say("%s building %s for %s with %s. For other nodes, pass --platform.", step, build.Image, platform, builder)
		err := s.buildOne(ctx, builder, p.root, build, platform)
		if err != nil {
			return fmt.Errorf("%s could not build %s (%w); its own words are above", builder, build.Services[0], err)
		}
		if err := s.runBuilder(ctx, builder, "push", build.Image); err != nil {
			return fmt.Errorf("%s could not push %s (%w). Check that the repository exists, and that you have signed in with %[1]s login", builder, build.Image, err)
		}
	}
	return nil
}

// pushFolders pushes the images of the large binds. Each name stands for its content, so one that the registry has is never pushed again.
func (s *session) pushFolders(ctx context.Context, p *project) error {
	for _, image := range p.FolderImages {
		if names := p.files.Untracked(image.Source); len(names) > 0 {
			s.say("warning: the bind of %s lacks the files that Git does not track, such as %q. Run git add for those that the preview needs.", image.Source, names[0])
		}
		if isPushed(ctx, image.Image, defaultPlatform) {
			s.say("The bind of %s: the registry has %s already.", image.Source, image.Image)
			continue
		}
		s.say("The bind of %s: pushing its files as %s.", image.Source, image.Image)
		if err := p.files.Push(image); err != nil {
			return err
		}
	}
	return nil
}

// isPushed reports whether the registry has an image for the platform. Where it cannot say, building does no harm.
func isPushed(ctx context.Context, image, platform string) bool {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	reference, err := name.ParseReference(image)
	wanted, unreadable := registryv1.ParsePlatform(platform)
	if err != nil || unreadable != nil {
		return false
	}
	found, err := remote.Image(reference, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain), remote.WithPlatform(*wanted))
	if err != nil {
		return false
	}
	config, err := found.ConfigFile()
	return err == nil && config.OS == wanted.OS && config.Architecture == wanted.Architecture
}

func (s *session) buildOne(ctx context.Context, builder, root string, build compose.Build, platform string) error {
	local := func(path string) string {
		if strings.Contains(path, "://") || strings.HasPrefix(path, "git@") {
			return path
		}
		return filepath.Join(root, path)
	}
	args := []string{"build", "--platform=" + platform, "--tag=" + build.Image}
	switch {
	case build.Inline != "":
		folder, err := os.MkdirTemp("", "dockerfile")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		build.Dockerfile = filepath.Join(folder, "Dockerfile")
		if err := os.WriteFile(build.Dockerfile, []byte(build.Inline), 0o600); err != nil {
			return err
		}
	case !build.Remote:
		build.Dockerfile = local(build.Dockerfile)
	}
	args = append(args, "--file="+build.Dockerfile)
	if builder == "docker" {
		args = append(args, "--load") // A builder in a container keeps its result to itself otherwise.
	} else {
		args = append(args, "--format=docker", "--layers") // The default format has no SHELL instruction.
	}
	if build.Target != "" {
		args = append(args, "--target="+build.Target)
	}
	for _, key := range slices.Sorted(maps.Keys(build.Args)) {
		args = append(args, "--build-arg="+key+"="+build.Args[key])
	}
	for _, key := range slices.Sorted(maps.Keys(build.Contexts)) {
		args = append(args, "--build-context="+key+"="+local(build.Contexts[key]))
	}
	for _, id := range slices.Sorted(maps.Keys(build.Secrets)) {
		if secret := build.Secrets[id]; secret.File != "" {
			args = append(args, "--secret=id="+id+",src="+local(secret.File))
		} else {
			args = append(args, "--secret=id="+id+",env="+secret.Variable)
		}
	}
	for _, id := range build.SSH {
		args = append(args, "--ssh="+id)
	}
	return s.runBuilder(ctx, builder, append(args, local(build.Context))...)
}

// runBuilder shows the builder's progress on standard error, and lets it tidy up after Ctrl-C.
func (s *session) runBuilder(ctx context.Context, builder string, args ...string) error {
	command := exec.CommandContext(ctx, builder, args...) //nolint:gosec // The builder is one of three, and no shell reads the arguments.
	command.Stdout, command.Stderr = s.ErrOut, s.ErrOut
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	return command.Run()
}
