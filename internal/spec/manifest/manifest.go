// Package manifest reads PreviewApps from YAML or JSON files, for the plugin and for a source alike.
package manifest

import (
	"bytes"
	"errors"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// Manifest is a PreviewApp, without its status, and the part of a file that it was read from.
type Manifest struct {
	Preview  v1alpha1.PreviewApp
	Document yamldoc.Document
}

// ReadAll reads a file that a user hands to the plugin. It may hold many PreviewApps, and each needs a name. An error is a *yamldoc.Error, or joins several.
func ReadAll(file string, content []byte) ([]Manifest, error) {
	content, err := decodeText(file, content, yamldoc.LocalLimits)
	if err != nil {
		return nil, err
	}
	// kubectl ends the last line too, which gives a block of text at the end of the file its final newline.
	if !bytes.HasSuffix(content, []byte("\n")) && len(content) < yamldoc.LocalLimits.FileBytes {
		content = append(slices.Clip(content), '\n')
	}
	objects, err := objectsIn(file, content, yamldoc.LocalLimits)
	if err != nil {
		return nil, err
	}
	var all []Manifest
	for _, object := range objects {
		preview, err := decode(object, "status")
		isSame := func(other Manifest) bool {
			return other.Preview.Name == preview.Name && other.Preview.Namespace == preview.Namespace
		}
		switch {
		case err != nil:
			return nil, err
		case preview.Name == "":
			return nil, object.Find("metadata").Errorf("it has no metadata.name")
		case slices.ContainsFunc(all, isSame):
			return nil, object.Find("metadata.name").Errorf("%s is there twice", preview.Name)
		}
		all = append(all, Manifest{preview, object})
	}
	return all, nil
}

// ReadOne reads a file of a branch, which holds one PreviewApp. Its metadata are not read, since the source names and labels the preview.
func ReadOne(file string, content []byte) (Manifest, error) {
	content, err := decodeText(file, content, yamldoc.RepositoryLimits)
	if err != nil {
		return Manifest{}, err
	}
	objects, err := objectsIn(file, content, yamldoc.RepositoryLimits)
	if err != nil {
		return Manifest{}, err
	}
	if len(objects) > 1 {
		return Manifest{}, objects[1].Start().Errorf("a second object starts here. Keep only the PreviewApp in this file")
	}
	preview, err := decode(objects[0], "status", "metadata")
	if err != nil {
		return Manifest{}, err
	}
	return Manifest{preview, objects[0]}, nil
}

// Locate puts the file before an error about a spec. A *workload.Mistake gets the line of its field too.
func Locate(document yamldoc.Document, err error) error {
	at := yamldoc.At(document.File, 0)
	if mistake, is := errors.AsType[*workload.Mistake](err); is && mistake.Path != nil {
		at = document.Find(mistake.Path.String())
	}
	return at.Errorf("%v", err)
}

// decodeText gives a file's content as YAML in UTF-8.
func decodeText(file string, content []byte, limits yamldoc.Limits) ([]byte, error) {
	if len(content) > limits.FileBytes {
		return content, nil // It may have been cut within a character. Parse says what is wrong with it.
	}
	content, err := yamldoc.DecodeText(content)
	if err != nil {
		return nil, yamldoc.At(file, 0).Errorf("%v", err)
	}
	// Files that were joined with cat may each bring a byte-order mark.
	return jsonAsYAML(bytes.ReplaceAll(content, []byte("\n\ufeff"), []byte("\n"))), nil
}

// objectsIn lists the objects of a file, of which there is at least one.
func objectsIn(file string, content []byte, limits yamldoc.Limits) (objects []yamldoc.Document, err error) {
	documents, err := yamldoc.Parse(file, content, yamldoc.NewBudget(limits))
	if err != nil {
		return nil, err
	}
	for _, document := range documents {
		objects = appendObjects(objects, document)
	}
	if len(objects) == 0 {
		return nil, yamldoc.At(file, 0).Errorf("it holds no PreviewApp")
	}
	return objects, nil
}

// appendObjects adds a document, or the items of a list such as kubectl get prints.
func appendObjects(objects []yamldoc.Document, document yamldoc.Document) []yamldoc.Document {
	switch kind := textOf(document, "kind"); {
	case document.IsEmpty():
	case kind == "List", kind == v1alpha1.KindPreviewApp+"List":
		for _, item := range yamldoc.Entries(yamldoc.Get(document.Root, "items")) {
			objects = appendObjects(objects, yamldoc.Document{File: document.File, Root: item})
		}
	default:
		objects = append(objects, document)
	}
	return objects
}

func textOf(object yamldoc.Document, key string) string {
	if value := yamldoc.Get(object.Root, key); !yamldoc.IsNull(value) {
		return value.Value
	}
	return ""
}
