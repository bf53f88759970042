package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// readManifests reads every PreviewApp in a file, or in standard input for "-". Anything else in it is an error.
func readManifests(path string, stdin io.Reader) ([]v1alpha1.PreviewApp, error) {
	input := stdin
	if path == "-" {
		path = "standard input"
	} else {
		file, err := os.Open(filepath.Clean(path))
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	content, err := io.ReadAll(io.LimitReader(input, largestInput+1))
	if err != nil {
		return nil, err
	}
	previews, err := parseManifests(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return previews, nil
}

func parseManifests(content []byte) (previews []v1alpha1.PreviewApp, err error) {
	if len(content) > largestInput {
		return nil, errTooLarge
	}
	// Windows PowerShell saves UTF-16, with a byte-order mark.
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return nil, errors.New("it is not UTF-8 text; save it as that")
	}
	content = bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	// Files that were joined with cat may each bring a mark.
	content = bytes.ReplaceAll(content, []byte("\n\ufeff"), []byte("\n"))
	documents := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(append(content, '\n'))))
	room := largestInput
	for number := 1; ; number++ {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = spend(&room, document)
		}
		if err == nil {
			document, err = yaml.YAMLToJSONStrict(document)
		}
		if err == nil {
			err = checkQuantities(document)
		}
		if err == nil {
			previews, err = appendDocument(previews, document)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", number, err)
		}
	}
	if previews == nil {
		return nil, errors.New("it holds no PreviewApp")
	}
	return previews, nil
}

func appendDocument(previews []v1alpha1.PreviewApp, document []byte) ([]v1alpha1.PreviewApp, error) {
	var list metav1.List
	switch err := json.UnmarshalCaseSensitivePreserveInts(document, &list); {
	case string(document) == "null":
		return previews, nil
	case err != nil, list.Kind == "":
		return nil, errors.New("it is not a Kubernetes object with an apiVersion and a kind")
	case list.Kind == "List", list.Kind == "PreviewAppList":
		for _, item := range list.Items {
			if previews, err = appendDocument(previews, item.Raw); err != nil {
				return nil, err
			}
		}
		return previews, nil
	case list.Kind != v1alpha1.KindPreviewApp:
		return nil, fmt.Errorf("it is a %s, and up takes only PreviewApps. Apply it with kubectl apply, and leave it out of this file", list.Kind)
	case list.APIVersion != v1alpha1.GroupVersion.String():
		return nil, fmt.Errorf("its apiVersion is %q; write %s", list.APIVersion, v1alpha1.GroupVersion)
	}
	var preview v1alpha1.PreviewApp
	unknown, err := json.UnmarshalStrict(document, &preview)
	if err = errors.Join(append(unknown, err)...); err != nil {
		return nil, inPlainWords(err)
	}
	// The types cannot tell a zero from a field that is left out, which would get the default.
	var written struct {
		Spec struct {
			Replicas   *int32 `json:"replicas"`
			TTLSeconds *int32 `json:"ttlSeconds"`
		} `json:"spec"`
	}
	_ = json.UnmarshalCaseSensitivePreserveInts(document, &written)
	switch {
	case preview.Name == "":
		return nil, errors.New("it has no metadata.name")
	case written.Spec.Replicas != nil && preview.Spec.Replicas < 1:
		return nil, errors.New("spec.replicas must be at least 1")
	case written.Spec.TTLSeconds != nil && preview.Spec.TTLSeconds < 60:
		return nil, errors.New("spec.ttlSeconds must be at least 60")
	case slices.ContainsFunc(previews, func(other v1alpha1.PreviewApp) bool {
		return other.Name == preview.Name && other.Namespace == preview.Namespace
	}):
		return nil, fmt.Errorf("%s is there twice", preview.Name)
	}
	return append(previews, preview), nil
}

var wrongKind = regexp.MustCompile(`json: cannot unmarshal (\w+).* into Go struct field \w+\.(\S+) of type (\S+)`)

// inPlainWords puts a value of the wrong kind in the manifest's terms, not Go's.
func inPlainWords(err error) error {
	match := wrongKind.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	field := slices.DeleteFunc(strings.Split(match[2], "."), func(step string) bool { return step != "" && step[0] >= 'A' && step[0] <= 'Z' })
	return fmt.Errorf("%s has a value of the wrong kind (%s). For its form, see: kubectl explain previewapp.%[1]s", strings.Join(field, "."), match[1])
}
