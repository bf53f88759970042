// Package branch turns the files of a request's head commit into what its preview runs. Pushing a branch needs
// no right in the cluster, so the files are hostile input, and get no more than the source grants.
package branch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/grant"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// Files is a commit's files, which remember whether the forge failed to give one.
type Files interface {
	fs.FS
	Failure() *fs.PathError
}

// Reading is what a commit's files say: a definition, or a fault.
type Reading struct {
	Template *v1alpha1.PreviewTemplate
	// Notes say what the conversion of Compose files changed or left out.
	Notes []string
	// Services is empty unless the Template comes from Compose files.
	Services grant.Services
	// Fault gives the file, the line where that is known, and the cause.
	Fault string

	origin origin
}

// origin is the files that a spec came from. Only a manifest has content, since only its lines match the spec's fields.
type origin struct {
	name    string
	content []byte
}

// Cluster is what a reading needs from the cluster.
type Cluster struct {
	// Keys holds those of the objects in from.envFrom.
	Keys policy.Keys
	// Seal encrypts a Compose secret for the request's preview.
	Seal func(content []byte) (string, error)
}

// Read fails only where the forge or Seal does. Anything wrong with the files is the Reading's Fault.
func Read(files Files, from *v1alpha1.From, cluster Cluster, request change.Change) (Reading, error) {
	var sealErr error
	reading, err := read(files, from, Cluster{Keys: cluster.Keys, Seal: func(content []byte) (string, error) {
		sealed, err := cluster.Seal(content)
		sealErr = cmp.Or(sealErr, err)
		return sealed, err
	}}, request)
	if sealErr != nil {
		return Reading{}, sealErr
	}
	// This comes first, since a file that could not be read may have been taken for one that is not there.
	if failure := files.Failure(); failure != nil {
		if !errors.Is(failure, change.ErrTooLarge) {
			return Reading{}, failure
		}
		err = &compose.Error{File: failure.Path, Cause: failure.Err.Error() + ". Mount less of the repository, and put the rest in the image"}
	}
	if err != nil {
		return Reading{Fault: change.OneLine(err.Error())}, nil
	}
	return reading, nil
}

// Refused is the reading once the API server has found its spec invalid.
func (r Reading) Refused(err error) Reading {
	cause := err.Error()
	if _, fields, found := strings.Cut(cause, " is invalid: "); found {
		cause = fields
	}
	return Reading{Fault: change.OneLine(r.origin.blame(cause).Error())}
}

func read(files fs.FS, from *v1alpha1.From, cluster Cluster, request change.Change) (reading Reading, err error) {
	if from, err = placeholder.FillFrom(from, request); err != nil {
		return Reading{}, err
	}
	for i, file := range from.Files {
		from.Files[i] = path.Clean(file)
	}
	source := origin{name: cmp.Or(strings.Join(from.Files, ", "), "the Compose file")}
	// No pass is here to catch a panic, which would end the manager.
	defer func() {
		if cause := recover(); cause != nil {
			err = source.blame(fmt.Sprintf("it cannot be read: %v", cause))
		}
	}()
	if len(from.Files) == 1 {
		source.content = manifestIn(files, from.Files[0])
	}
	if source.content != nil {
		reading.Template, err = source.manifest(from, request)
	} else {
		reading, err = source.convert(files, from, cluster)
	}
	if err != nil {
		return Reading{}, err
	}
	reading.origin = source
	return reading, source.admit(from, &reading)
}

func (o origin) convert(files fs.FS, from *v1alpha1.From, cluster Cluster) (Reading, error) {
	result, err := compose.Convert(files, compose.Options{
		Files: from.Files, Profiles: from.Profiles, Variables: from.Variables, Images: string(from.Images),
		Provided: grant.Variables(from, cluster.Keys), Seal: cluster.Seal,
		EnvFrom: func(service string, built bool) []v1alpha1.EnvFromSource { return grant.EnvFrom(from, service, built) },
	})
	definition := Reading{Template: &v1alpha1.PreviewTemplate{AppSpec: result.Spec}, Services: result.Services}
	if override := compose.UnlistedOverride(files, from.Files); override != "" {
		note := override + " is not read, because the PreviewSource's spec.from.files does not list it"
		if definition.Notes = []string{note}; err != nil {
			err = fmt.Errorf("%w (%s)", err, note)
		}
	}
	if err != nil {
		return definition, err
	}
	definition.Notes = append(definition.Notes, unknownServices(from, slices.Collect(maps.Values(result.Services)))...)
	for _, note := range result.Notes {
		definition.Notes = append(definition.Notes, note.String())
	}
	if err := cmp.Or(grant.OfFiles(from, &result.Spec, result.Services).CheckConverted(&result.Spec), checkMounted(files, &result.Spec)); err != nil {
		return definition, o.blame(err.Error())
	}
	return definition, nil
}

// unknownServices gives a note for each service that the source lists and that does not run, since its name may be misspelt.
func unknownServices(from *v1alpha1.From, running []string) (notes []string) {
	for _, entry := range from.EnvFrom {
		for _, service := range entry.Services {
			if object := grant.ObjectOf(entry.EnvFromSource); !slices.Contains(running, service) {
				notes = append(notes, fmt.Sprintf("The PreviewSource gives %s %s to the service %s, which the preview does not have", object.Kind, object.Name, service))
			}
		}
	}
	return notes
}

// admit gives a spec what the source decides, whichever kind of file it came from, and finds what could never run.
func (o origin) admit(from *v1alpha1.From, definition *Reading) error {
	spec := &definition.Template.AppSpec
	spec.SleepAfterSeconds = cmp.Or(from.SleepAfterSeconds, spec.SleepAfterSeconds)
	grant.OfFiles(from, spec, definition.Services).Impose(spec)
	if err := workload.Check(spec); err != nil {
		return o.blame(err.Error())
	}
	for _, w := range workload.All(spec) {
		if refusal := policy.Image(w.Image, nil); refusal != nil {
			return o.blame(w.Field("image") + ": " + refusal.Message)
		}
	}
	return nil
}
