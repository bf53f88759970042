package cli

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/checkout"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// projectFlags choose a Compose project's files and profiles, as docker compose does, and name the images that are built.
type projectFlags struct {
	files, envFiles, profiles []string
	images, branch            string
	number                    uint32
	// withChanges adds a suffix to {{sha}} in the images' names if the checkout has uncommitted changes.
	withChanges bool
	// seal, if given, encrypts the private values.
	seal func(value []byte) (string, error)
	// configs, if given, reads the configs of the images that the running preview lacks.
	configs *configReader
	running *v1alpha1.AppSpec
	// onlyBuilds is for a command that wants no spec.
	onlyBuilds bool
	// explain prints all that the converter has decided, beside its notes.
	explain bool
}

// add leaves out -f, which each command describes in its own way.
func (f *projectFlags) add(set *pflag.FlagSet) {
	set.StringArrayVar(&f.envFiles, "env-file", nil, "a file of variables for the Compose files, in place of .env; may be repeated")
	set.StringArrayVar(&f.profiles, "profile", nil, "a Compose profile to run too; may be repeated")
	set.StringVar(&f.images, "images", "", "the name of each image that is built, as in REGISTRY/shop-{{service}}:{{content}}")
	set.StringVar(&f.branch, "branch", "", "the branch for {{branch}} in --images; without it, the one that is checked out or that CI runs for")
	set.Uint32Var(&f.number, "number", 0, "the pull request for {{number}} in --images; without it, the one that CI runs for, or else the branch stands in")
}

const filesUsage = "a Compose file; may be repeated. Without it, the folder's own, with compose.preview.yaml"

// project is a converted Compose project on this machine.
type project struct {
	compose.Result
	// root is the repository's folder, from which the paths in Builds count, and folder is the main Compose file's.
	root, folder string
	// files reads the repository, for the images of large binds.
	files checkout.Checkout
	// name is the one that a preview of it gets unless another is given.
	name string
}

// folderWithCompose is the nearest folder, from this one upwards, that has a Compose file, or "".
func folderWithCompose() string {
	here, _ := os.Getwd()
	return nearest(here, compose.DefaultNames...)
}

// nearest is the first folder, from this one upwards, that holds one of the names, or "".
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

// readProject converts the project's files, and prints the notes. Its messages name files by their paths from the working folder.
func (s *session) readProject(ctx context.Context, f *projectFlags) (*project, error) {
	at, err := locateProject(f.files)
	if err != nil {
		return nil, err
	}
	files := checkout.New(ctx, at.root, f.withChanges)
	options, err := f.options(ctx, at, files)
	if err != nil {
		return nil, err
	}
	if placeholder.UsesNumber(f.images) && f.request() == 0 {
		s.say("note: no pull request is known, so {{number}} is filled as for the branch's own preview. For a request's, pass --number.")
	}
	result, err := compose.Convert(files, options)
	if inFile, is := errors.AsType[*yamldoc.Error](err); is {
		inFile.File = at.fromHere(inFile.File)
	}
	if f.explain {
		s.sayNotes(at, "explanation", result.Explanations)
	}
	if f.explain && f.configs != nil {
		for _, image := range slices.Sorted(maps.Keys(f.configs.failures)) {
			s.say("explanation: %s: %s", image, f.configs.failures[image])
		}
	}
	s.sayNotes(at, "note", result.Notes)
	return &project{Result: result, root: at.root, folder: at.folder, files: files, name: at.name()}, err
}

func (s *session) sayNotes(at location, kind string, notes []compose.Note) {
	for _, note := range notes {
		note.File = at.fromHere(note.File)
		s.say("%s: %s", kind, note)
	}
}

// options tell the converter what it cannot see in the repository: the flags, the shell's variables, and what Git says of each file.
func (f *projectFlags) options(ctx context.Context, at location, files checkout.Checkout) (options compose.Options, err error) {
	options = compose.Options{
		Location: filepath.ToSlash(at.root), Folder: at.fromRoot(at.folder), Profiles: f.profiles, Variables: environment(), Seal: f.seal,
		Untracked: files.IsIgnored, Running: f.running, OnlyBuilds: f.onlyBuilds,
	}
	if f.configs != nil {
		options.ReadConfigs = func(images []string) []v1alpha1.ImageConfig { return f.configs.read(ctx, images) }
	}
	options.Variables["PWD"] = filepath.ToSlash(at.here)
	for _, file := range f.files {
		options.Files = append(options.Files, at.fromRoot(file))
	}
	for _, file := range f.envFiles {
		options.EnvFiles = append(options.EnvFiles, at.fromRoot(file))
	}
	options.Private = privateFiles(files, options)
	options.Images, err = f.fillImages(files, at.root)
	return options, err
}

// fromRoot turns a path from the working folder into one from the repository's root.
func (at location) fromRoot(name string) string {
	relative, _ := filepath.Rel(at.root, absolute(at.here, name))
	return filepath.ToSlash(relative)
}

// fromHere does the reverse of fromRoot.
func (at location) fromHere(name string) string {
	if relative, err := filepath.Rel(at.here, filepath.Join(at.root, name)); err == nil && name != "" {
		return relative
	}
	return name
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
