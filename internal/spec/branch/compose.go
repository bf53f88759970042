package branch

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/grant"
	"neuralops.ca/preview-operator/internal/spec/manifest"
)

func readCompose(files fs.FS, from *v1alpha1.From, cluster Cluster) (Reading, error) {
	result, err := compose.Convert(files, compose.Options{
		Files: from.Files, Profiles: from.Profiles, Variables: from.Variables, Images: string(from.Images),
		Provided: grant.Variables(from, cluster.Keys), Seal: cluster.Seal, Running: cluster.Running, ReadConfigs: cluster.ReadConfigs,
		EnvFrom: func(service string, built bool) []v1alpha1.EnvFromSource { return grant.EnvFrom(from, service, built) },
	})
	if err != nil && strings.Contains(err.Error(), "required variable") {
		err = fmt.Errorf("%w. A source has no shell, so give it a value in .env.example, or in the PreviewSource's spec.from.variables", err)
	}
	var notes []string
	if override := compose.UnlistedOverride(files, from.Files); override != "" {
		notes = append(notes, override+" is not read, because the PreviewSource's spec.from.files does not list it")
		if err != nil { // The override may be what would have made the project convert.
			err = fmt.Errorf("%w (%s)", err, notes[0])
		}
	}
	if err != nil {
		return Reading{}, err
	}
	if err := cmp.Or(grant.OfFiles(from, &result.Spec, result.Services).CheckConverted(&result.Spec), checkLFSAndSubmodules(files, &result.Spec)); err != nil {
		return Reading{}, manifest.Locate(wholeFiles(from), err)
	}
	notes = append(notes, unknownServiceNotes(from, slices.Collect(maps.Values(result.Services)))...)
	for _, note := range result.Notes {
		notes = append(notes, note.String())
	}
	return Reading{
		Template: &v1alpha1.PreviewTemplate{AppSpec: result.Spec}, Notes: notes, Services: result.Services,
		HasUnnamedBuilds: from.Images == "" && len(result.Builds) > 0, origin: wholeFiles(from),
	}, nil
}

// unknownServiceNotes gives a note for each service that the source lists and that does not run, since its name may be misspelt.
func unknownServiceNotes(from *v1alpha1.From, running []string) (notes []string) {
	for _, entry := range from.EnvFrom {
		for _, service := range entry.Services {
			if object := grant.ObjectOf(entry.EnvFromSource); !slices.Contains(running, service) {
				notes = append(notes, fmt.Sprintf("The PreviewSource gives %s %s to the service %s, which the preview does not have", object.Kind, object.Name, service))
			}
		}
	}
	return notes
}

// checkLFSAndSubmodules finds a mount whose content the commit itself does not hold. The preview would run with a pointer or an empty folder in its place.
func checkLFSAndSubmodules(files fs.FS, spec *v1alpha1.AppSpec) error {
	for _, w := range workload.All(spec) {
		for _, mounted := range w.Files {
			for _, entry := range workload.Entries(mounted) {
				if content, _ := workload.Bytes(entry.Content); bytes.HasPrefix(content, []byte(change.LFSPointer)) {
					return fmt.Errorf("the file that %s mounts at %s is stored with Git LFS, which a source cannot read. Commit it as a plain file, or put it in an image",
						w.Name, path.Join(string(mounted.MountPath), string(entry.Path)))
				}
			}
		}
	}
	for _, origin := range spec.VolumeOrigins {
		for folder := origin.Name; origin.Kind == v1alpha1.OriginFolder && folder != "." && fs.ValidPath(folder); folder = path.Dir(folder) {
			if info, err := fs.Lstat(files, folder); err == nil && info.Sys() == (change.Submodule{}) {
				return fmt.Errorf("the bind of %s needs the submodule %s, which a source cannot read. Put its files in an image", origin.Name, folder)
			}
		}
	}
	return nil
}
