// Package compose turns a repository's Compose files into a spec. converter.convert lists the stages, and each stage has a file.
// It reads only through an fs.FS, and takes the files for hostile: every stage has a limit on its work.
package compose

import (
	"io/fs"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/repository"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// Options say which files to read, and how.
type Options struct {
	// Files and EnvFiles are paths from the root. Without Files, the Compose files are looked up in Folder.
	Files, EnvFiles, Profiles []string
	Folder                    string
	// Variables are for interpolation, and win over those of the env files.
	Variables map[string]string
	// Provided holds, by a variable's name, the key of a Secret or ConfigMap that has its value. A container gets it as a
	// reference, which wins over Variables and the env files. Those still serve where text is needed, as in an image's name.
	Provided map[string]v1alpha1.EnvVarSource
	// Images is the name of each image that is built. In it, {{service}} stands for the service.
	Images string
	// EnvFrom, if given, lists the ConfigMaps and Secrets of which a service gets every key.
	EnvFrom func(service string, built bool) []v1alpha1.EnvFromSource
	// Location, if given, is the root's own absolute path, so that an absolute path below it counts as inside the repository.
	Location string
	// Untracked, if given, reports whether a path is only in this checkout. It then counts as absent, as it would be for a source.
	Untracked func(path string) bool
	// Private, if given, reports whether a file's content is private. With it, Variables are private too. A Compose secret always is.
	Private func(path string) bool
	// OnlyBuilds says that only what is to be built is wanted, for which no service needs its env files.
	OnlyBuilds bool
	// ReadConfigs, if given, looks up images that are pulled, all at once. It leaves out those for which it has no answer.
	ReadConfigs func(images []string) []v1alpha1.ImageConfig
	// Running, if given, is the spec of the preview that the result is for. ReadConfigs is not asked for the images that it has.
	Running *v1alpha1.AppSpec
	// Seal encrypts the private values that a container gets. Without it they stay as text, and Result.Unsealed names them.
	Seal func(value []byte) (string, error)
}

// Result is a converted project.
type Result struct {
	Spec v1alpha1.AppSpec
	// Notes say where the user may have to act, and Explanations what else the converter has decided.
	Notes, Explanations []Note
	// Unsealed names the variables, commands and files whose private values stand in the spec as text.
	Unsealed []string
	// Builds lists the images to build. Each comes after those that it is built on.
	Builds []Build
	// FolderImages lists the images of the binds that are too large for the spec. They need no builder.
	FolderImages []FolderImage
	// Services holds the name of each workload's service, by the workload's name.
	Services map[string]string
}

// Convert reads a project. What is wrong in the files gives a *yamldoc.Error, and any other error is the file system's or Seal's.
func Convert(files fs.FS, options Options) (Result, error) {
	c := newConverter(files, options)
	result, err := c.convert()
	if c.optionalExample == "" || c.budget.exhausted() {
		return result, err
	}
	return c.reconsiderExamples(files, result, err)
}

func newConverter(files fs.FS, options Options) *converter {
	return &converter{Options: options, repository: repository.New(files, options.Location), budget: newBudget(), usedVariables: sets.New[string]()}
}

func (c *converter) convert() (Result, error) {
	return c.run(
		c.readSources,       // sources.go parses the files, and refuses what is not safe to load.
		c.readVariables,     // variables.go reads .env.
		c.load,              // load.go has compose-go merge and interpolate the files, with what they include and extend.
		c.gatherServices,    // service.go picks the services that run, with their variables and dependencies.
		c.planBuilds,        // build.go names the images, and orders their builds.
		c.readConfigs,       // image_configs.go finds what each image says about how it is run.
		c.readProxySettings, // mentions.go reads the settings that a Dockerfile copies into a proxy.
		c.mountVolumes,      // volumes.go turns volumes, binds, configs and secrets into mounts and inline files.
		c.gatherTexts,       // mentions.go lists the texts in which a service may name another.
		c.findPorts,         // ports.go finds what each service listens on.
		c.chooseApp,         // app.go picks the service that the preview's URL leads to.
		c.assignRoles,       // roles.go makes each other service a job, a dependency or a component.
		c.assignNames,       // names.go gives each a name that Kubernetes allows.
		c.assignHosts,       // hosts.go gives the other web ports their URLs.
		c.assemble,          // assemble.go writes the spec, and checks it.
		c.noteChanges,       // running.go tells of what a database that has data will not take.
	)
}

// converter holds the state of one conversion. Its fields are in the order of the stages that fill them.
type converter struct {
	Options
	repository *repository.Reader
	budget     budget
	result     Result
	// withoutExamples lets an example stand in only for an env file that Compose requires. optionalExample is the first that has stood in for another.
	withoutExamples bool
	optionalExample string

	// folder is that of the first Compose file, from which the project's paths count.
	folder   string
	sources  []source
	settings settings
	// imported holds the documents that the sources include or extend.
	imported []yamldoc.Document
	imports  imports

	// variables are those for interpolation. In markedVariables, the private ones carry privateMark.
	variables, markedVariables map[string]string
	// usedVariables names those that the Compose files use.
	usedVariables sets.Set[string]

	project *types.Project
	// unsetVariables holds each use of a variable that has no value.
	unsetVariables []string
	// structurePaths holds the key path of each text that markStructure has numbered.
	structurePaths []keyPath
	// serviceKeys lists, by a service's name, the keys that it has, even those whose value is empty.
	serviceKeys map[string][]string
	// privateParts says, by a service's name, which of its texts are private.
	privateParts map[string]privateParts

	// services holds those that run, in the order of the files.
	services []*service
	// builds holds each build after those that it is built on.
	builds []*Build

	volumes []volume
	// explicitVolumeNames are the names that the files give to volumes with name:, where Compose would choose another.
	explicitVolumeNames []string

	app *service
}

// run stops at the first stage that fails.
func (c *converter) run(stages ...func() error) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil { // compose-go asserts types that a file can get wrong.
			err = c.errorAt(nil, "it holds a value of a kind that Compose cannot read (%v)", cause)
		}
		// A stage may have taken a file that could not be fetched for one that is absent.
		if failure := c.repository.Failure(); failure != nil {
			result, err = Result{}, failure
		}
	}()
	for _, stage := range stages {
		if err := stage(); err != nil {
			return Result{}, err
		}
	}
	return c.result, nil
}
