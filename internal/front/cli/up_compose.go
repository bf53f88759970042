package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/front/builds"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/remote/sealer"
)

// usesFolder reports whether the folder's Compose file is meant, when no file is named. With --image or --port it is not.
func (f *upFlags) usesFolder() bool {
	return f.asksForCompose() || folderWithCompose() != "" && !slices.ContainsFunc([]string{"image", "port"}, f.set.Changed)
}

func (f *upFlags) asksForCompose() bool {
	return slices.ContainsFunc([]string{"build", "images", "profile", "env-file"}, f.set.Changed)
}

// composeChange converts the Compose project, and builds it if asked to. Unless a file is named, it does not replace
// a preview that was made from another project: being in the wrong folder must not give that one's volumes away.
func (s *session) composeChange(ctx context.Context, f *upFlags, args []string) (change, error) {
	at, err := locateProject(f.project.files)
	if err != nil {
		return change{}, err
	}
	key, id := client.ObjectKey{Namespace: s.namespace, Name: nameOr(args, at.name())}, identify(ctx, at)
	stored, err := s.Read(ctx, key)
	if client.IgnoreNotFound(err) != nil {
		return change{}, err
	}
	old, isProtected := stored.Preview, err == nil && len(f.project.files) == 0
	switch {
	case isProtected && f.namesOnlyPreview(args) && old.Annotations[v1alpha1.AnnotationFromCompose] == "":
		return change{key: key, edit: f.edit}, nil
	case isProtected && id.differsFrom(identityOf(old)) && (f.editsNamedPreview(args) || !over(old)):
		return s.changeOfOtherProject(f, args, old, at)
	}
	f.project.withChanges, f.project.seal = f.build, sealer.For(ctx, s.Client, key)
	if f.project.configs = (&configReader{platform: f.building.Platform}); err == nil && !over(old) {
		f.project.running = old.AppSpec()
	}
	p, err := s.readProject(ctx, &f.project)
	if err != nil {
		return change{}, err
	}
	// A preview that records no project can be recognised only by its name, or by its spec.
	if isProtected && !over(old) && identityOf(old).local == "" && key.Name != id.name && !couldBeNextVersion(&p.Spec, old.AppSpec()) {
		return s.changeOfOtherProject(f, args, old, at)
	}
	if !over(old) {
		s.noteChangedSeeds(p, old)
	}
	if err := s.pinImages(ctx, f, p); err != nil {
		return change{}, err
	}
	return change{key: key, edit: func(preview *v1alpha1.PreviewApp) error { return f.editFromProject(preview, p, id) }}, nil
}

// pinImages builds the project if asked to, and names what is built by its digest. Without --build, the images keep the digests that they run with.
func (s *session) pinImages(ctx context.Context, f *upFlags, p *project) error {
	if !f.build {
		for _, build := range p.Builds {
			builds.KeepPin(&p.Spec, f.project.running, build.Image)
			s.unbuilt = append(s.unbuilt, build.Image)
			if p.files.HasUncommitted(build) {
				s.say("warning: %s has changes that are not committed, and they reach its image only with --build.", build.Services[0])
			}
		}
		return nil
	}
	images, err := s.buildAll(ctx, p, &f.project, f.building)
	commit := p.files.Head()
	for _, image := range images {
		builds.Pin(&p.Spec, f.project.running, image, commit)
	}
	return err
}

// suggestingBuild adds the way out to a line that waits for an image that --build would make. It goes first, since a terminal cuts the line short.
func (s *session) suggestingBuild(show actions.Progress) actions.Progress {
	return func(line string) {
		if strings.Contains(line, v1alpha1.ReasonWaitingForImage) && slices.ContainsFunc(s.unbuilt, func(image string) bool { return strings.Contains(line, image) }) {
			line = "Pass --build, unless CI pushes the image. " + line
		}
		show(line)
	}
}

// namesOnlyPreview reports whether the command line names a preview, and has no flag that is for Compose.
func (f *upFlags) namesOnlyPreview(args []string) bool { return len(args) > 0 && !f.asksForCompose() }

// editsNamedPreview reports whether the command line makes sense without any project, as up shop --ttl 4h does.
func (f *upFlags) editsNamedPreview(args []string) bool {
	return f.namesOnlyPreview(args) && slices.ContainsFunc([]string{"ttl", "replicas", "env"}, f.set.Changed)
}

// changeOfOtherProject makes only the edits that flags name. Without any, the command can only have meant to replace the preview, and is refused.
func (s *session) changeOfOtherProject(f *upFlags, args []string, old *v1alpha1.PreviewApp, at location) (change, error) {
	origin := fmt.Sprintf("%s was not made from the project in this folder", old.Name)
	if name := identityOf(old).name; name != "" {
		origin += ", but from one in a folder named " + name
	}
	replace := fmt.Sprintf("To give it and its volumes to this project, name the Compose files: up %s -f %s", old.Name, at.mainFile())
	if !f.editsNamedPreview(args) {
		return change{}, fmt.Errorf("%s. Choose another NAME. %s", origin, replace)
	}
	s.say("%s, so only what the flags name is changed. %s", origin, replace)
	return change{key: client.ObjectKeyFromObject(old), edit: f.edit}, nil
}

// editFromProject gives a preview the project's spec, and then what the flags name. The preview keeps its volumes, and the settings that a Compose file cannot state.
func (f *upFlags) editFromProject(preview *v1alpha1.PreviewApp, p *project, id identity) error {
	converted := p.manifest(preview.Name)
	converted.Annotations[v1alpha1.AnnotationFromCompose], converted.Annotations[v1alpha1.AnnotationProject] = "true", id.String()
	next, old := &converted.Spec, preview.Spec
	next.Replicas, next.Access, next.PublicPaths, next.SleepAfterSeconds = old.Replicas, old.Access, old.PublicPaths, old.SleepAfterSeconds
	next.ServiceAccountName, next.ImagePullSecrets = old.ServiceAccountName, old.ImagePullSecrets
	workload.KeepVolumes(&next.AppSpec, &old.AppSpec)
	copyManifest(preview, converted)
	return f.edit(preview)
}
