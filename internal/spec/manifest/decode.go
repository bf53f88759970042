package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"time"

	strictjson "sigs.k8s.io/json"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// decode reads an object as a PreviewApp, as strictly as the API server would. It passes over the given top-level keys.
func decode(object yamldoc.Document, without ...string) (preview v1alpha1.PreviewApp, err error) {
	if err := cmp.Or(checkKind(object), checkDeadline(object)); err != nil {
		return preview, err
	}
	encoded, err := encode(object, without)
	if err != nil {
		return preview, err
	}
	unknown, err := strictjson.UnmarshalStrict(encoded.out.Bytes(), &preview)
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		path := encoded.pathAt(mismatch.Offset).String()
		return preview, object.Find(path).Errorf("%s: it must be %s, and is a YAML %s", path, describe(mismatch.Type), mismatch.Value)
	}
	if err != nil {
		return preview, object.Start().Errorf("%v", err)
	}
	return preview, cmp.Or(locateUnknownFields(object, unknown), checkMinimums(object, &preview.Spec))
}

func checkKind(object yamldoc.Document) error {
	switch kind, version := textOf(object, "kind"), textOf(object, "apiVersion"); {
	case kind == "":
		return object.Start().Errorf("it is not a Kubernetes object with an apiVersion and a kind. A preview has apiVersion %s and kind %s", v1alpha1.GroupVersion, v1alpha1.KindPreviewApp)
	case kind != v1alpha1.KindPreviewApp:
		return object.Find("kind").Errorf("its kind is %.60q, and only PreviewApps are read here. Apply it with kubectl apply, and leave it out of this file", kind)
	case version != v1alpha1.GroupVersion.String():
		return object.Find("apiVersion").Errorf("its apiVersion is %.60q; write %s", version, v1alpha1.GroupVersion)
	default:
		return nil
	}
}

// checkDeadline comes before decoding, because a time decodes itself, and its error names no field.
func checkDeadline(object yamldoc.Document) error {
	if deadline := yamldoc.Get(yamldoc.Get(object.Root, "spec"), "expiresAt"); !yamldoc.IsNull(deadline) {
		if _, err := time.Parse(time.RFC3339, deadline.Value); err != nil {
			return object.Find("spec.expiresAt").Errorf("spec.expiresAt: write a time with its zone, such as 2030-01-31T18:00:00Z")
		}
	}
	return nil
}

// checkMinimums repeats two bounds of the schema. The Go types leave a zero out, so the API server would not see it, and would put the default in its place.
func checkMinimums(object yamldoc.Document, spec *v1alpha1.PreviewAppSpec) error {
	check := func(name string, value, minimum int32) error {
		if value < minimum && !yamldoc.IsNull(yamldoc.Get(yamldoc.Get(object.Root, "spec"), name)) {
			return object.Find("spec."+name).Errorf("spec.%s must be at least %d", name, minimum)
		}
		return nil
	}
	return cmp.Or(check("replicas", spec.Replicas, 1), check("ttlSeconds", spec.TTLSeconds, 60))
}

func locateUnknownFields(object yamldoc.Document, unknown []error) error {
	var located []error
	for _, err := range unknown {
		at := object.Start()
		if named, is := errors.AsType[strictjson.FieldError](err); is {
			at = object.Find(named.FieldPath())
		}
		located = append(located, at.Errorf("%v", err))
	}
	return errors.Join(located...)
}

// describe names a Go type in a manifest's terms.
func describe(wanted reflect.Type) string {
	switch wanted.Kind() {
	case reflect.String:
		return "text, in quotes if need be"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "a mapping"
	case reflect.Bool:
		return "true or false"
	default:
		return "a whole number"
	}
}
