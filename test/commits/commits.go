// Package commits draws sequences of commits to a Compose project, for property tests. Each commit
// says which data each mount stands for, so a test needs no opinion of the converter's.
package commits

import (
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// Commit is one version of the project. Its service web is always there, and is the app.
type Commit struct {
	// SHA has 40 hexadecimal digits, and is the tag of each image that is built.
	SHA      string
	Services []Service
	// Volumes are the named ones.
	Volumes []Volume
	// Seeded lists the bound folders that hold the file SeedFile.
	Seeded []string
	// Changes says how it differs from the commit before.
	Changes []string
}

// SeedFile is the file that a commit may add to a bound folder.
const SeedFile = "seed.dat"

// Service is one of the project's.
type Service struct {
	// ID stays when the service is renamed. Its container has it in the variable ID.
	ID         int
	Name       string
	Image      string
	Built, Job bool
	Mounts     []Mount
}

// Volume is a named one. Only one with a Name is given another Key.
type Volume struct{ Key, Name string }

// Mount is a named volume, a bound folder or, with neither, an anonymous volume.
type Mount struct {
	Target string
	// Volume counts from 1 in the commit's Volumes.
	Volume int
	Folder string
}

// Data names what a service's mount holds, in the same way in every commit. One that lies within another starts with that one's name and a slash.
func (s Service) Data(mount Mount) string {
	switch {
	case mount.Volume > 0:
		return fmt.Sprint("volume-", mount.Volume)
	case mount.Folder != "":
		return "folder/" + mount.Folder
	default:
		return fmt.Sprint("anonymous-", s.ID, strings.ReplaceAll(mount.Target, "/", "-"))
	}
}

// Workload finds the service's workload in a spec that its commit gave.
func (s Service) Workload(spec *v1alpha1.AppSpec) workload.Workload {
	all := workload.All(spec)
	return all[slices.IndexFunc(all, func(w workload.Workload) bool {
		return slices.ContainsFunc(w.Env, func(v v1alpha1.EnvVar) bool { return v.Name == "ID" && v.Value == fmt.Sprint(s.ID) })
	})]
}

// String is the Compose file, below a comment with the changes.
func (c Commit) String() string {
	lines := []string{"# " + strings.Join(c.Changes, "; "), "x-preview: {app: web}", "services:"}
	for _, s := range c.Services {
		keys := []string{"image: " + s.Image, fmt.Sprintf("environment: {ID: '%d'}", s.ID), fmt.Sprintf("x-preview: {job: %t}", s.Job)}
		if s.Built {
			keys[0] = fmt.Sprintf("build: {context: images/%d, dockerfile_inline: 'FROM %s'}", s.ID, s.Image)
		}
		if s.ID == 0 {
			keys = append(keys, "ports: ['80:8080']")
		}
		var mounts []string
		for _, mount := range s.Mounts {
			switch {
			case mount.Volume > 0:
				mounts = append(mounts, c.Volumes[mount.Volume-1].Key+":"+mount.Target)
			case mount.Folder != "":
				mounts = append(mounts, "./"+mount.Folder+":"+mount.Target)
			default:
				mounts = append(mounts, mount.Target)
			}
		}
		lines = append(lines, fmt.Sprintf("  %s: {%s, volumes: [%s]}", s.Name, strings.Join(keys, ", "), strings.Join(mounts, ", ")))
	}
	lines = append(lines, "volumes:")
	for _, volume := range c.Volumes {
		if volume.Name == "" {
			lines = append(lines, fmt.Sprintf("  %s: {}", volume.Key))
		} else {
			lines = append(lines, fmt.Sprintf("  %s: {name: %s}", volume.Key, volume.Name))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// GoString makes a failed property print the files.
func (c Commit) GoString() string { return "\n" + c.String() }

// Files is the repository at the commit.
func (c Commit) Files() fstest.MapFS {
	files := fstest.MapFS{"compose.yaml": {Data: []byte(c.String())}}
	for _, s := range c.Services {
		files[fmt.Sprintf("images/%d/main", s.ID)] = &fstest.MapFile{}
	}
	for _, folder := range c.Seeded {
		files[folder+"/"+SeedFile] = &fstest.MapFile{Data: []byte(folder)}
	}
	return files
}

// Convert gives the commit's spec as the converter writes it.
func (c Commit) Convert() (*v1alpha1.AppSpec, error) {
	result, err := compose.Convert(c.Files(), compose.Options{Images: "example.com/built/{{service}}:" + c.SHA})
	return &result.Spec, err
}

// Spec is what a preview gets for the commit, as from the plugin or a source. For a new preview, running is an empty spec.
func (c Commit) Spec(running *v1alpha1.AppSpec) (*v1alpha1.AppSpec, error) {
	spec, err := c.Convert()
	if err != nil {
		return nil, err
	}
	workload.KeepVolumes(spec, running)
	return spec, nil
}
