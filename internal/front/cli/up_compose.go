package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// usesFolder reports whether the folder's Compose file is meant, when no file is named. A flag that edits a preview says that it is not.
func (f *upFlags) usesFolder() bool {
	return f.asksForCompose() || folderWithCompose() != "" && !slices.ContainsFunc([]string{"image", "port"}, f.set.Changed)
}

func (f *upFlags) asksForCompose() bool {
	return slices.ContainsFunc([]string{"build", "images", "profile", "env-file"}, f.set.Changed)
}

// composeChange converts the Compose project, and builds it if asked to. Unless a file is named, a preview
// that was not made from this project stays what it is: being in the wrong folder must not give its volumes away.
func (s *session) composeChange(ctx context.Context, f *upFlags, args []string) (change, error) {
	at, err := locateProject(f.project.files)
	if err != nil {
		return change{}, err
	}
	key, id := client.ObjectKey{Namespace: s.namespace, Name: slices.Concat(args, []string{at.name()})[0]}, identify(ctx, at)
	stored, err := s.Read(ctx, key)
	if client.IgnoreNotFound(err) != nil {
		return change{}, err
	}
	old, guarded := stored.Preview, err == nil && len(f.project.files) == 0
	onlyNamed := len(args) > 0 && !f.asksForCompose()
	mayEdit := onlyNamed && slices.ContainsFunc([]string{"ttl", "replicas", "env"}, f.set.Changed)
	switch {
	case guarded && onlyNamed && old.Annotations[v1alpha1.AnnotationFromCompose] == "":
		return change{key: key, edit: f.edit}, nil
	case guarded && id.differsFrom(identityOf(old)) && (mayEdit || !over(old)):
		return s.changeOfOtherProject(f, old, at, mayEdit)
	}
	f.project.withChanges, f.project.seal = f.build, sealer.For(ctx, s.Client, key)
	p, err := s.readProject(ctx, &f.project)
	if err != nil {
		return change{}, err
	}
	if guarded && !over(old) && identityOf(old).local == "" && key.Name != id.name && !couldSucceed(&p.Spec, &old.Spec.AppSpec) {
		return s.changeOfOtherProject(f, old, at, mayEdit)
	}
	if f.build {
		err = s.buildAll(ctx, p, f.building)
	}
	manifest := p.manifest(args)
	manifest.Annotations = map[string]string{v1alpha1.AnnotationFromCompose: "true", v1alpha1.AnnotationProject: id.String()}
	return change{key: key, edit: func(preview *v1alpha1.PreviewApp) error {
		adopt(preview, keepingSettings(manifest.DeepCopy(), preview))
		return f.edit(preview)
	}}, err
}

// changeOfOtherProject makes only the edits that flags name. Without any, the command can only have meant to replace the preview.
func (s *session) changeOfOtherProject(f *upFlags, old *v1alpha1.PreviewApp, at location, mayEdit bool) (change, error) {
	origin := fmt.Sprintf("%s was not made from the project in this folder", old.Name)
	if name := identityOf(old).name; name != "" {
		origin += ", but from one in a folder named " + name
	}
	replace := fmt.Sprintf("To give it and its volumes to this project, name the Compose files: up %s -f %s", old.Name, at.mainFile())
	if !mayEdit {
		return change{}, fmt.Errorf("%s. Choose another NAME. %s", origin, replace)
	}
	s.say("%s, so only what the flags name is changed. %s", origin, replace)
	return change{key: client.ObjectKeyFromObject(old), edit: f.edit}, nil
}

// keepingSettings carries over what a Compose file cannot say, and what a volume cannot lose.
func keepingSettings(manifest, old *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	next, was := &manifest.Spec, old.Spec
	next.Replicas, next.Access, next.PublicPaths, next.SleepAfterSeconds = was.Replicas, was.Access, was.PublicPaths, was.SleepAfterSeconds
	next.ServiceAccountName, next.ImagePullSecrets = was.ServiceAccountName, was.ImagePullSecrets
	workload.KeepVolumes(&next.AppSpec, &was.AppSpec)
	return manifest
}

// areCompose reports whether the files are a Compose project's, and not manifests. One that could be either goes with the others.
func areCompose(files []string) (bool, error) {
	first := map[compose.Format]string{}
	for _, file := range files {
		format := formatOf(file)
		first[format] = cmp.Or(first[format], file)
	}
	project, manifest := first[compose.ComposeFormat], first[compose.ManifestFormat]
	if project != "" && manifest != "" {
		return false, fmt.Errorf("%s is a Compose file and %s is not. Run up once for each kind of file", project, manifest)
	}
	// A file's name decides last, so that a faulty one gets the messages of the right parser.
	return project != "" || manifest == "" && slices.ContainsFunc(files, func(file string) bool { return strings.Contains(filepath.Base(file), "compose") }), nil
}

// formatOf reads only a plain file, since a pipe can be read but once.
func formatOf(name string) compose.Format {
	if name == "-" {
		return compose.ManifestFormat
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > largestInput {
		return compose.UnknownFormat
	}
	content, _ := os.ReadFile(filepath.Clean(name))
	return compose.FormatOf(content)
}
