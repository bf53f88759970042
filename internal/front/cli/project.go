package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// projectFlags are Compose's own, with the name of what is built.
type projectFlags struct {
	files, envFiles, profiles []string
	images                    string
	// withChanges gives what is not committed yet a name apart from the commit's.
	withChanges bool
	// seal, if given, encrypts the private values.
	seal func(value []byte) (string, error)
}

// add leaves out -f, which each command describes in its own way.
func (f *projectFlags) add(set *pflag.FlagSet) {
	set.StringArrayVar(&f.envFiles, "env-file", nil, "a file of variables for the Compose files, in place of .env; may be repeated")
	set.StringArrayVar(&f.profiles, "profile", nil, "a Compose profile to run too; may be repeated")
	set.StringVar(&f.images, "images", "", "the name of each image that is built, as in REGISTRY/shop-{{service}}:{{sha}}")
}

const filesUsage = "a Compose file; may be repeated. Without it, the folder's own, with compose.preview.yaml"

// project is a converted Compose project on this machine.
type project struct {
	compose.Result
	// root is the repository's folder, from which the paths in Builds count.
	root string
	// name is the one that a preview of it gets unless another is given.
	name string
}

// folderWithCompose is the nearest folder, from this one upwards, that has a Compose file, or "".
func folderWithCompose() string {
	here, _ := os.Getwd()
	return nearest(here, compose.DefaultNames...)
}

func nearest(folder string, names ...string) string {
	for {
		if slices.ContainsFunc(names, func(name string) bool { _, err := os.Lstat(filepath.Join(folder, name)); return err == nil }) {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

// location says where a project is on this machine. Its paths are absolute.
type location struct {
	// here is the working folder, folder the one with the main Compose file, and root the repository's.
	here, folder, root string
}

func locateProject(files []string) (location, error) {
	here, err := os.Getwd()
	if err != nil {
		return location{}, err
	}
	at := location{here: here, folder: cmp.Or(folderWithCompose(), here)}
	if len(files) > 0 {
		at.folder = filepath.Dir(absolute(here, files[0]))
	}
	if at.root = nearest(at.folder, ".git"); at.root == "" { // Without a repository, the folder that you are in stands for one, if the files are in it.
		if at.root = at.folder; isBelow(here, at.folder) {
			at.root = here
		}
	}
	return at, nil
}

// name is the one that a preview of the project gets unless another is given.
func (at location) name() string { return previewName(filepath.Base(at.folder)) }

// mainFile is the path from here of the file that Compose would find.
func (at location) mainFile() string {
	i := slices.IndexFunc(compose.DefaultNames, func(name string) bool { return nearest(at.folder, name) == at.folder })
	relative, _ := filepath.Rel(at.here, filepath.Join(at.folder, compose.DefaultNames[max(i, 0)]))
	return relative
}

// readProject converts the files, and says its notes.
func (s *session) readProject(ctx context.Context, f *projectFlags) (*project, error) {
	at, err := locateProject(f.files)
	if err != nil {
		return nil, err
	}
	here, p := at.here, &project{root: at.root, name: at.name()}
	fromRoot := func(name string) string {
		relative, _ := filepath.Rel(p.root, absolute(here, name))
		return filepath.ToSlash(relative)
	}
	options := compose.Options{
		Location: filepath.ToSlash(p.root), Folder: fromRoot(at.folder), Profiles: f.profiles, Variables: environment(), Seal: f.seal,
		Untracked: func(name string) bool { return isIgnored(ctx, p.root, name) },
	}
	options.Variables["PWD"] = filepath.ToSlash(here)
	for _, file := range f.files {
		options.Files = append(options.Files, fromRoot(file))
	}
	for _, file := range f.envFiles {
		options.EnvFiles = append(options.EnvFiles, fromRoot(file))
	}
	options.Private = privateFiles(ctx, p.root, options)
	suffix := ""
	if f.withChanges {
		suffix = uncommitted(ctx, p.root)
	}
	if options.Images, err = fillImages(ctx, p.root, f.images, suffix); err != nil {
		return nil, err
	}
	p.Result, err = compose.Convert(os.DirFS(p.root), options)
	fromHere := func(file string) string {
		if relative, err := filepath.Rel(here, filepath.Join(p.root, file)); err == nil && file != "" {
			return relative
		}
		return file
	}
	if fault, is := errors.AsType[*compose.Error](err); is {
		fault.File = fromHere(fault.File)
	}
	for _, note := range p.Notes {
		note.File = fromHere(note.File)
		s.say("note: %s", note)
	}
	return p, err
}

func absolute(here, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(here, name)
}

func isBelow(folder, name string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}

func environment() map[string]string {
	variables := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	return variables
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func previewName(folder string) string {
	return cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.ToLower(folder), "-"), "-"), "preview")
}

func git(ctx context.Context, root string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...) //nolint:gosec // The arguments are ours, or paths after --.
	command.Dir = root
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}
