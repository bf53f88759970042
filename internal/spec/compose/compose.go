// Package compose turns a repository's Compose files into a spec. It reads only through an fs.FS,
// and takes the files for hostile: each stage has a limit on its work.
package compose

import (
	"io/fs"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Options say which files to read, and how.
type Options struct {
	// Files and EnvFiles are paths from the root. Without Files, they are looked up in Folder.
	Files, EnvFiles, Profiles []string
	Folder                    string
	// Variables are for interpolation, and win over those of the env files.
	Variables map[string]string
	// Provided holds, by a variable's name, the key of a Secret or ConfigMap that has its value. A container gets it as a
	// reference, which wins over Variables and the env files. Those still serve where text is needed, as in an image's name.
	Provided map[string]v1alpha1.EnvVarSource
	// Images names what is built. In it, {{service}} stands for the service.
	Images string
	// EnvFrom, if given, says which ConfigMaps and Secrets a service gets whole.
	EnvFrom func(service string, built bool) []v1alpha1.EnvFromSource
	// Location, if given, is the root's own absolute path, so that a path below it counts as inside.
	Location string
	// Untracked, if given, reports whether a folder is only in this checkout, and so counts as absent.
	Untracked func(path string) bool
	// Private, if given, reports whether what a file holds is private. Variables are then private too. A secret always is.
	Private func(path string) bool
	// Seal encrypts what a container gets of private values. Without it they stay as text, and Result.Unsealed names them.
	Seal func(value []byte) (string, error)
}

// Result is a converted project.
type Result struct {
	Spec  v1alpha1.AppSpec
	Notes []Note
	// Unsealed names the variables, commands and files whose private values stand in the spec as text.
	Unsealed []string
	// Builds has an image before those that are built on it.
	Builds []Build
	// Services holds the name of each workload's service, by the workload's name.
	Services map[string]string
}

// converter is one conversion.
type converter struct {
	Options
	repository *repository
	budget     budget
	// folder is the project's, from which its paths count.
	folder    string
	sources   []source
	variables map[string]string
	// marked is variables, with the private ones marked.
	marked map[string]string
	// structure holds the places of the texts that markStructure has numbered.
	structure []place
	// private goes by the service's name.
	private  map[string]privateParts
	settings settings
	project  *types.Project
	// keys lists the keys that each service has, whatever their values.
	keys map[string][]string
	// services has those that run, in the order of the files.
	services []*service
	app      *service
	volumes  []volume
	// statedNames are the volumes' names that differ from those that Compose would give their keys.
	statedNames []string
	result      Result
}

// Convert reads a project. A fault in the files is an *Error, and any other error is the file system's or Seal's.
func Convert(files fs.FS, options Options) (result Result, err error) {
	c := &converter{Options: options, repository: newRepository(files, options.Location), budget: newBudget()}
	defer func() {
		if cause := recover(); cause != nil { // compose-go asserts types that a file can get wrong.
			err = c.fault(nil, "it holds a value of a kind that Compose cannot read (%v)", cause)
		}
		if c.repository.failure != nil {
			result, err = Result{}, c.repository.failure
		}
	}()
	for _, stage := range []func() error{
		c.readSources, c.load, c.gatherServices, c.planBuilds, c.mountAll, c.findPorts, c.chooseApp, c.assignRoles, c.assignNames, c.assignHosts, c.assemble,
	} {
		if err := stage(); err != nil {
			return Result{}, err
		}
	}
	c.result.Services = map[string]string{}
	for _, s := range c.services {
		c.result.Services[s.name] = s.Name
	}
	return c.result, nil
}
