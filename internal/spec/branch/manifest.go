package branch

import (
	"io/fs"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/grant"
	"neuralops.ca/preview-operator/internal/spec/manifest"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// manifestContent reads the source's file, if it lists only one and that is a manifest. Anything else is for the converter to read, or to explain.
func manifestContent(files fs.FS, from *v1alpha1.From) (content []byte, isManifest bool) {
	if len(from.Files) != 1 {
		return nil, false
	}
	if info, err := fs.Lstat(files, from.Files[0]); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	content, err := fs.ReadFile(files, from.Files[0])
	return content, err == nil && manifest.FormatOf(content) == manifest.KubernetesFormat
}

func readManifest(content []byte, from *v1alpha1.From, request change.Change) (Reading, error) {
	read, err := manifest.ReadOne(from.Files[0], content)
	if err != nil {
		return Reading{}, err
	}
	// The rest of the metadata is ignored. This one would then seem to work, while the migrations met the baseline's rows.
	if annotations := yamldoc.Get(yamldoc.Get(read.Document.Root, "metadata"), "annotations"); yamldoc.Get(annotations, v1alpha1.AnnotationStartEmpty) != nil {
		return Reading{}, read.Document.Find("metadata.annotations."+v1alpha1.AnnotationStartEmpty).Errorf(
			"a branch may not set the annotation %s. Remove it, and restart the preview with empty data in the console", v1alpha1.AnnotationStartEmpty)
	}
	spec := &read.Preview.Spec
	if err := grant.OfFiles(from, &spec.AppSpec, nil).CheckManifest(spec); err != nil {
		return Reading{}, manifest.Locate(read.Document, err)
	}
	template, err := placeholder.FillTemplate(&v1alpha1.PreviewTemplate{AppSpec: spec.AppSpec, Replicas: spec.Replicas}, request)
	if err != nil {
		return Reading{}, manifest.Locate(read.Document, err)
	}
	grant.AddEnvFrom(from, &template.AppSpec)
	return Reading{Template: template, origin: read.Document}, nil
}
