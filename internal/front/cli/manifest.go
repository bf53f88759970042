package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/manifest"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// manifestChanges gives one change for each PreviewApp in the files.
func (s *session) manifestChanges(f *upFlags, args []string) (changes []change, err error) {
	fileOf := map[client.ObjectKey]string{}
	for _, file := range f.project.files {
		manifests, err := readManifests(file, s.In)
		if err != nil {
			return nil, err
		}
		if count := len(changes) + len(manifests); count > 1 && (len(args) > 0 || f.image != "") {
			holder := file + " holds"
			if len(changes) > 0 {
				holder = "the files hold at least"
			}
			return nil, fmt.Errorf("%s %d previews, so they cannot all take one NAME or --image", holder, count)
		}
		for _, m := range manifests {
			key := client.ObjectKey{Namespace: cmp.Or(m.Preview.Namespace, s.namespace), Name: nameOr(args, m.Preview.Name)}
			switch {
			case s.namespaceGiven && key.Namespace != s.namespace:
				return nil, fmt.Errorf("%s puts %s in namespace %s, but -n says %s", file, m.Preview.Name, key.Namespace, s.namespace)
			case fileOf[key] != "":
				return nil, fmt.Errorf("%s is there twice, in %s and in %s. Manifests are not merged, so keep one of them", key.Name, fileOf[key], file)
			}
			fileOf[key] = file
			changes = append(changes, change{key: key, edit: func(preview *v1alpha1.PreviewApp) error { return f.editFromManifest(preview, m) }})
		}
	}
	return changes, nil
}

// readManifests reads a file, or standard input for "-".
func readManifests(file string, stdin io.Reader) ([]manifest.Manifest, error) {
	input := stdin
	if file == "-" {
		file = "standard input"
	} else {
		opened, err := os.Open(filepath.Clean(file))
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		input = opened
	}
	// One byte past the limit is enough for the reader to refuse it.
	content, err := io.ReadAll(io.LimitReader(input, int64(yamldoc.LocalLimits.FileBytes)+1))
	if err != nil {
		return nil, err
	}
	return manifest.ReadAll(file, content)
}

// editFromManifest gives a preview the manifest's spec, and then what the flags name.
func (f *upFlags) editFromManifest(preview *v1alpha1.PreviewApp, m manifest.Manifest) error {
	next := m.Preview.DeepCopy()
	if len(next.Spec.VolumeOrigins) > 0 { // The manifest is the output of convert.
		workload.KeepVolumes(next.AppSpec(), preview.AppSpec())
	}
	copyManifest(preview, next)
	if err := f.edit(preview); err != nil {
		return manifest.Locate(m.Document, err)
	}
	return nil
}

// copyManifest gives a preview a manifest's spec, labels and annotations. A manifest that names no lifetime leaves the deadline as it is.
func copyManifest(preview, from *v1alpha1.PreviewApp) {
	actions.ForgetRequests(from)
	delete(from.Annotations, v1alpha1.AnnotationCreator)
	delete(preview.Annotations, v1alpha1.AnnotationServices) // It describes the spec that is being replaced.
	preview.Labels, preview.Annotations = labels.Merge(preview.Labels, from.Labels), labels.Merge(preview.Annotations, from.Annotations)
	preview.Spec.AppSpec, preview.Spec.Replicas, preview.Spec.DataFrom = from.Spec.AppSpec, from.Spec.Replicas, from.Spec.DataFrom
	if ttl := from.Spec.TTLSeconds; ttl != 0 {
		actions.SetLifetime(preview, time.Duration(ttl)*time.Second, time.Now())
	}
	if from.Spec.ExpiresAt != nil {
		preview.Spec.ExpiresAt = from.Spec.ExpiresAt
	}
}

// areCompose reports whether the files are a Compose project's, and not manifests. A file that could be either goes with the others.
func areCompose(files []string) (bool, error) {
	first := map[manifest.Format]string{}
	for _, file := range files {
		format := formatOf(file)
		first[format] = cmp.Or(first[format], file)
	}
	composeFile, manifestFile := first[manifest.ComposeFormat], first[manifest.KubernetesFormat]
	if composeFile != "" && manifestFile != "" {
		return false, fmt.Errorf("%s is a Compose file and %s is not. Run up once for each kind of file", composeFile, manifestFile)
	}
	// If no content tells, the names decide, so that a broken file gets the messages of the right reader.
	namedCompose := slices.ContainsFunc(files, func(file string) bool { return strings.Contains(filepath.Base(file), "compose") })
	return composeFile != "" || manifestFile == "" && namedCompose, nil
}

// formatOf reads only a regular file, since a pipe can be read only once.
func formatOf(file string) manifest.Format {
	if file == "-" {
		return manifest.KubernetesFormat
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > int64(yamldoc.LocalLimits.FileBytes) {
		return manifest.UnknownFormat
	}
	content, _ := os.ReadFile(filepath.Clean(file))
	return manifest.FormatOf(content)
}
