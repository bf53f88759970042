package branch

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"regexp"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/json"
	kubeyaml "sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/grant"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// manifestIn gives a file's content if it is a manifest. Anything else is for the converter to read, or to explain.
func manifestIn(files fs.FS, name string) []byte {
	if info, err := fs.Lstat(files, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, err := fs.ReadFile(files, name)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content) // Windows PowerShell saves UTF-16.
	}
	if err != nil || compose.FormatOf(content) != compose.ManifestFormat {
		return nil
	}
	return content
}

// document is a PreviewApp. The source names and labels the preview itself, so the metadata are not read.
type document struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        stdjson.RawMessage      `json:"metadata"`
	Spec            v1alpha1.PreviewAppSpec `json:"spec"`
	Status          stdjson.RawMessage      `json:"status"`
}

func (o origin) manifest(from *v1alpha1.From, request change.Change) (*v1alpha1.PreviewTemplate, error) {
	spec, err := o.decode()
	if err != nil {
		return nil, err
	}
	if err := grant.OfFiles(from, &spec.AppSpec, nil).CheckManifest(spec); err != nil {
		return nil, o.blame(err.Error())
	}
	template, err := placeholder.FillTemplate(&v1alpha1.PreviewTemplate{AppSpec: spec.AppSpec, Replicas: spec.Replicas}, request)
	if err != nil {
		return nil, o.blame(err.Error())
	}
	grant.AddEnvFrom(from, &template.AppSpec)
	return template, err
}

var (
	// amount matches, in compact JSON, each field that is decoded as a quantity.
	amount = regexp.MustCompile(`"(?:cpu|memory|ephemeral-storage)":("[^"]*"|[^,}]*)`)
	// plainAmount is what the schema admits. Go would take minutes over an amount with a large exponent.
	plainAmount = regexp.MustCompile(`^(null|"?[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?"?)$`)
)

func (o origin) decode() (*v1alpha1.PreviewAppSpec, error) {
	if err := compose.Bounded(o.name, o.content); err != nil {
		return nil, err
	}
	if err := o.checkSyntax(); err != nil {
		return nil, err
	}
	encoded, err := kubeyaml.YAMLToJSON(o.content)
	if err != nil {
		return nil, o.blameSyntax(err)
	}
	var kind metav1.TypeMeta
	if json.UnmarshalCaseSensitivePreserveInts(encoded, &kind) != nil || kind.GroupVersionKind() != v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewApp) {
		return nil, &compose.Error{File: o.name, Line: lineOfField(o.root(), "kind"), Cause: fmt.Sprintf(
			"it must be a Compose file, or have apiVersion %s and kind %s", v1alpha1.GroupVersion, v1alpha1.KindPreviewApp)}
	}
	var parts struct {
		Spec stdjson.RawMessage `json:"spec"`
	}
	if err := json.UnmarshalCaseSensitivePreserveInts(encoded, &parts); err != nil {
		return nil, o.blame(err.Error())
	}
	for _, at := range amount.FindAllSubmatchIndex(parts.Spec, -1) {
		if !plainAmount.Match(parts.Spec[at[2]:at[3]]) {
			return nil, o.blame("spec." + fieldAt(parts.Spec, int64(at[2]+1)) + ": write an amount such as 500m, 2 or 256Mi")
		}
	}
	var parsed document
	unknown, err := json.UnmarshalStrict(encoded, &parsed)
	if mismatch, is := errors.AsType[*stdjson.UnmarshalTypeError](err); is {
		return nil, o.blame(fmt.Sprintf("%s: it must be %s, and is a YAML %s", fieldAt(encoded, mismatch.Offset), describe(mismatch.Type), mismatch.Value))
	}
	if err = cmp.Or(err, cmp.Or(unknown...)); err != nil {
		return nil, o.blame(err.Error())
	}
	return &parsed.Spec, nil
}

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

// checkSyntax finds what the conversion to JSON would pass over, or report without a line.
func (o origin) checkSyntax() error {
	decoder := yaml.NewDecoder(bytes.NewReader(o.content))
	for first := true; ; first = false {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return o.blameSyntax(err)
		}
		if !first && len(root.Content) > 0 && root.Content[0].ShortTag() != "!!null" {
			return &compose.Error{File: o.name, Line: root.Content[0].Line, Cause: "a second object starts here. Keep only the PreviewApp in this file"}
		}
		for mapping := range mappings(&root) {
			seen := map[string]bool{}
			for key := range pairs(mapping) {
				if key.Kind == yaml.MappingNode {
					return &compose.Error{File: o.name, Line: key.Line, Cause: "put quotes around a value that starts with a placeholder"}
				}
				if seen[key.Value] {
					return &compose.Error{File: o.name, Line: key.Line, Cause: fmt.Sprintf("the key %q is there twice. Remove one", key.Value)}
				}
				seen[key.Value] = true
			}
		}
	}
}
