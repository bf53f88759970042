package cli

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"neuralops.ca/preview-operator/internal/front/builds"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

type buildFlags struct{ builds.Options }

func (f *buildFlags) add(set *pflag.FlagSet) {
	set.StringVar(&f.Builder, "builder", "", "docker, podman or buildah; without it, the first that is installed")
	set.StringVar(&f.Platform, "platform", "", "the nodes' platform; without it, the service's own or "+builds.DefaultPlatform)
	set.IntVar(&f.Parallel, "parallel", 4, "how many images to build at once")
	set.BoolVar(&f.Rebuild, "rebuild", false, "build even what the registry has, and without the builder's cache")
}

var onePlatform = regexp.MustCompile(`^linux/[a-z0-9_]{1,16}(/\w+)?$`)

func (f *buildFlags) check() error {
	switch {
	case f.Parallel < 1:
		return fmt.Errorf("--parallel %d: write 1 or more", f.Parallel)
	case f.Platform != "" && !onePlatform.MatchString(f.Platform):
		return fmt.Errorf("--platform %s: write one platform, such as linux/arm64", f.Platform)
	default:
		return nil
	}
}

func (s *session) build() *cobra.Command {
	from := projectFlags{onlyBuilds: true}
	var how buildFlags
	command := &cobra.Command{
		Use: "build", Short: "Build and push the images of a Compose project that the registry lacks", Args: cobra.NoArgs,
		Example: "  kubectl preview build --images 'registry.example.com/shop-{{service}}:{{content}}'",
		RunE: func(command *cobra.Command, _ []string) error {
			p, err := s.readProject(command.Context(), &from)
			if err == nil {
				s.warnOfChanges(p, from)
				s.warnOfPlatform(p, how.Platform)
				_, err = s.buildAll(command.Context(), p, &from, how)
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
func (s *session) warnOfChanges(p *project, from projectFlags) {
	isByCommit := func(build compose.Build) bool { return build.FollowsCommit || placeholder.UsesCommit(from.images) }
	if slices.ContainsFunc(p.Builds, isByCommit) && p.files.UncommittedSuffix() != "" {
		s.say("warning: the checkout has changes that are not committed, and the images get the commit's name all the same. up --build names them apart.")
	}
}

// warnOfPlatform tells of an image that would be placed on nodes that cannot run it, since a source sees only the file.
func (s *session) warnOfPlatform(p *project, platform string) {
	for _, build := range p.Builds {
		if inFile, built := compose.ArchitectureOf(build.Platform), compose.ArchitectureOf(platform); inFile != "" && built != "" && inFile != built {
			s.say("warning: %s is built for %s, but its platform in the file places it on %s nodes. Change the file, or name the architecture in PREVIEW_NODE_SELECTOR.", build.Services[0], built, inFile)
		}
	}
}

func (s *session) buildAll(ctx context.Context, p *project, from *projectFlags, how buildFlags) ([]builds.Image, error) {
	if err := how.check(); err != nil {
		return nil, err
	}
	if len(p.Builds)+len(p.FolderImages) == 0 {
		s.say("No service has a build or a large bind, so there is nothing to push.")
	}
	how.Root, how.Folder, how.MayRename, how.Naming = p.root, p.folder, from.withChanges, from.naming(p.files)
	how.Recheck = func(build compose.Build) error { return p.files.Recheck(build.Committed) }
	display := &builds.Display{Out: s.ErrOut, Plain: plain}
	if file, _ := s.ErrOut.(*os.File); terminal(file) && os.Getenv("TERM") != "dumb" && os.Getenv("CI") == "" {
		if width, _, _ := term.GetSize(int(file.Fd())); width > 0 {
			display.Size = func() (width, height int) { width, height, _ = term.GetSize(int(file.Fd())); return width, height }
		}
	}
	s.Uninterruptible.Lock() // A builder writes to this process, and would die of a broken pipe before it has tidied up.
	images, err := builds.Run(ctx, p.Builds, how.Options, display)
	s.Uninterruptible.Unlock()
	if err != nil {
		return nil, err
	}
	return images, s.pushFolders(ctx, p)
}

// pushFolders pushes the images of the large binds. Each name stands for its content, so one that the registry has is never pushed again.
func (s *session) pushFolders(ctx context.Context, p *project) error {
	for _, image := range p.FolderImages {
		if names := p.files.Untracked(image.Source); len(names) > 0 {
			s.say("warning: the bind of %s lacks the files that Git does not track, such as %q. Run git add for those that the preview needs.", image.Source, names[0])
		}
		if builds.IsPushed(ctx, image.Image) {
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
