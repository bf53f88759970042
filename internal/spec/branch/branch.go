// Package branch turns the files of a change's head commit into what its preview runs. Pushing a branch needs
// no right in the cluster, so the files are hostile input, and get no more than the source grants.
package branch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/grant"
	"neuralops.ca/preview-operator/internal/spec/manifest"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// Files is a commit's files.
type Files interface {
	fs.FS
	// Failure is the first error with which the forge failed to give a file, or nil.
	Failure() *fs.PathError
}

// Cluster is what Read needs from the cluster.
type Cluster struct {
	// Keys holds the keys of the ConfigMaps and Secrets in from.envFrom.
	Keys policy.Keys
	// Seal encrypts a Compose secret for the change's preview.
	Seal func(content []byte) (string, error)
	// Running is the spec of the change's preview, if it has one. ReadConfigs looks up the images that this lacks.
	Running     *v1alpha1.AppSpec
	ReadConfigs func(images []string) []v1alpha1.ImageConfig
}

// Reading is what a commit's files say. It has either a Template or a Fault.
type Reading struct {
	Template *v1alpha1.PreviewTemplate
	// Notes say what the conversion of Compose files changed or left out.
	Notes []string
	// Services is empty unless the Template comes from Compose files.
	Services grant.Services
	// HasUnnamedBuilds is true if the project builds images, and the source gives them no names.
	HasUnnamedBuilds bool
	// Fault says on one line why the files cannot run: the file, the line where that is known, and the cause.
	Fault string

	// origin is where the Template was read. It has lines only for a manifest, since a Compose file has other fields than a spec.
	origin yamldoc.Document
}

func faulty(err error) Reading { return Reading{Fault: change.OneLine(err.Error())} }

// Read fails only where the forge or Seal does. Anything wrong with the files is the Reading's Fault.
func Read(files Files, from *v1alpha1.From, cluster Cluster, request change.Change) (Reading, error) {
	var sealErr error
	seal := cluster.Seal
	cluster.Seal = func(content []byte) (string, error) {
		sealed, err := seal(content)
		sealErr = cmp.Or(sealErr, err)
		return sealed, err
	}
	reading, err := read(files, from, cluster, request)
	// The forge's failure comes before err, since a file that could not be fetched may have been taken for one that is not there.
	switch failure := files.Failure(); {
	case sealErr != nil:
		return Reading{}, sealErr
	case failure != nil && errors.Is(failure, change.ErrTooLarge):
		return faulty(yamldoc.At(failure.Path, 0).Errorf("%v. Mount less of the repository, and put the rest in the image", failure.Err)), nil
	case failure != nil:
		return Reading{}, failure
	case err != nil:
		return faulty(err), nil
	default:
		return reading, nil
	}
}

func read(files fs.FS, from *v1alpha1.From, cluster Cluster, request change.Change) (reading Reading, err error) {
	if from, err = placeholder.FillFrom(from, request); err != nil {
		return Reading{}, err
	}
	for i, file := range from.Files {
		from.Files[i] = path.Clean(file)
	}
	// A file that makes a parser panic would do so at every try, so that is its author's to correct.
	defer func() {
		if cause := recover(); cause != nil {
			err = wholeFiles(from).Start().Errorf("it cannot be read: %v", cause)
		}
	}()
	if content, is := manifestContent(files, from); is {
		reading, err = readManifest(content, from, request)
	} else {
		reading, err = readCompose(files, from, cluster)
	}
	if err != nil {
		return Reading{}, err
	}
	grant.Apply(from, &reading.Template.AppSpec, reading.Services)
	if err := checkRunnable(&reading.Template.AppSpec); err != nil {
		return Reading{}, manifest.Locate(reading.origin, err)
	}
	return reading, nil
}

// wholeFiles is the origin of a spec whose lines are not known.
func wholeFiles(from *v1alpha1.From) yamldoc.Document {
	return yamldoc.Document{File: cmp.Or(strings.Join(from.Files, ", "), "the Compose file")}
}

// checkRunnable finds what the manager would refuse in any namespace, so that the last good commit keeps running.
func checkRunnable(spec *v1alpha1.AppSpec) error {
	if err := workload.Check(spec); err != nil {
		return err
	}
	for _, w := range workload.All(spec) {
		if refusal := policy.Image(w.Image, nil); refusal != nil {
			return &workload.Mistake{Workload: w.Name, Path: w.Path("image"), Cause: refusal.Message}
		}
	}
	return nil
}

// Refused is the reading once the API server has answered its Template with this error.
func (r Reading) Refused(err error) Reading {
	var firstField string
	var causes []string
	if refusal, is := errors.AsType[*apierrors.StatusError](err); is && refusal.ErrStatus.Details != nil {
		for _, cause := range refusal.ErrStatus.Details.Causes {
			// A cause outside the spec only says that the other rules were not checked.
			if strings.HasPrefix(cause.Field, "spec") {
				firstField, causes = cmp.Or(firstField, cause.Field), append(causes, fmt.Sprintf("%s: %s", cause.Field, cause.Message))
			}
		}
	}
	if causes == nil {
		return faulty(manifest.Locate(r.origin, err))
	}
	return faulty(r.origin.Find(firstField).Errorf("%s", strings.Join(causes, "; ")))
}
