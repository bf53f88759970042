package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

// usesFolder reports whether the folder's Compose file is meant, when no file is named. A flag that edits a preview says that it is not.
func (f *upFlags) usesFolder() bool {
	return f.asksForCompose() || folderWithCompose() != "" && !slices.ContainsFunc([]string{"image", "port"}, f.set.Changed)
}

func (f *upFlags) asksForCompose() bool {
	return slices.ContainsFunc([]string{"build", "images", "profile", "env-file"}, f.set.Changed)
}

// manifests reads the file of PreviewApps, or converts the Compose project and builds it if asked to.
func (s *session) manifests(ctx context.Context, f *upFlags, args []string) ([]v1alpha1.PreviewApp, error) {
	if files := f.project.files; len(files) > 0 && !slices.ContainsFunc(files, isCompose) {
		if f.asksForCompose() {
			return nil, fmt.Errorf("%s is no Compose file, so --build, --images, --profile and --env-file do not apply", files[0])
		}
		return readManifests(files[len(files)-1], s.In)
	}
	f.project.withChanges = f.build
	p, err := s.readProject(ctx, &f.project)
	if err == nil && f.build {
		err = s.buildAll(ctx, p, f.building)
	}
	if err != nil {
		return nil, err
	}
	f.fromCompose = true
	return []v1alpha1.PreviewApp{p.manifest(args)}, nil
}

// editsOther reports whether NAME is a preview that no Compose file made. In a folder that has one, up NAME --ttl 2h must not replace that.
func (s *session) editsOther(ctx context.Context, f *upFlags, args []string) bool {
	if len(args) == 0 || f.asksForCompose() {
		return false
	}
	existing, err := s.Read(ctx, client.ObjectKey{Namespace: s.namespace, Name: args[0]})
	return err == nil && existing.Preview.Annotations[v1alpha1.AnnotationFromCompose] == ""
}

// keepingSettings carries over what a Compose file cannot say, and what a volume cannot lose.
func (f *upFlags) keepingSettings(manifest, old *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	if !f.fromCompose {
		return manifest
	}
	manifest.Annotations = map[string]string{v1alpha1.AnnotationFromCompose: "true"}
	next, was := &manifest.Spec, old.Spec
	next.Replicas, next.Access, next.PublicPaths, next.SleepAfterSeconds = was.Replicas, was.Access, was.PublicPaths, was.SleepAfterSeconds
	next.ServiceAccountName, next.ImagePullSecrets = was.ServiceAccountName, was.ImagePullSecrets
	workload.KeepVolumes(&next.AppSpec, &was.AppSpec)
	return manifest
}

var (
	servicesKey = regexp.MustCompile(`(?m)(^|^\s?\s?"|^\{\s*"?)(services|include)"?\s*:`)
	kindKey     = regexp.MustCompile(`(?m)(^|")kind"?\s*:`)
)

// isCompose goes by a file's name, or by a key that only one of the two has at its top, so that each gets its own parser's messages.
func isCompose(name string) bool {
	info, err := os.Stat(name)
	if name == "-" || err != nil || !info.Mode().IsRegular() || info.Size() > largestInput {
		return strings.Contains(filepath.Base(name), "compose")
	}
	content, _ := os.ReadFile(filepath.Clean(name))
	content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return !kindKey.Match(content) && (servicesKey.Match(content) || strings.Contains(filepath.Base(name), "compose"))
}
