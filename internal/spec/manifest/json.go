package manifest

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kubeyaml "sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// encoder writes a document as the JSON that the API's types decode, and remembers where each value came from.
type encoder struct {
	file string
	out  bytes.Buffer
	// values has an entry for each value in out, in the order in which they start.
	values []encodedValue
	// words caches the JSON of the unquoted words.
	words map[string][]byte
}

type encodedValue struct {
	offset int
	path   *field.Path
}

// encode leaves out the given top-level keys.
func encode(document yamldoc.Document, without []string) (*encoder, error) {
	e := &encoder{file: document.File, words: map[string][]byte{}}
	return e, e.writeMapping(document.Root, nil, without)
}

// pathAt gives the path of the value that a JSON decoder was reading when it had reached an offset.
func (e *encoder) pathAt(offset int64) (path *field.Path) {
	for _, value := range e.values {
		if int64(value.offset) < offset {
			path = value.path
		}
	}
	return path
}

func (e *encoder) write(node *yaml.Node, at *field.Path) error {
	e.values = append(e.values, encodedValue{e.out.Len(), at})
	switch node = yamldoc.Resolve(node); node.Kind {
	case yaml.MappingNode:
		return e.writeMapping(node, at, nil)
	case yaml.SequenceNode:
		return e.writeList(node, at)
	default:
		e.out.Write(e.scalar(node))
		return nil
	}
}

func (e *encoder) writeList(list *yaml.Node, at *field.Path) error {
	e.out.WriteByte('[')
	for i, entry := range list.Content {
		if i > 0 {
			e.out.WriteByte(',')
		}
		if err := e.write(entry, at.Index(i)); err != nil {
			return err
		}
	}
	e.out.WriteByte(']')
	return nil
}

func (e *encoder) writeMapping(mapping *yaml.Node, at *field.Path, without []string) error {
	e.out.WriteByte('{')
	written := map[string]bool{}
	for key, value := range yamldoc.Pairs(mapping) {
		if key.Kind != yaml.ScalarNode { // To YAML, {{sha}} is a mapping whose key is a mapping.
			return yamldoc.At(e.file, key.Line).Errorf("put quotes around a value that starts with a placeholder")
		}
		if written[key.Value] || slices.Contains(without, key.Value) {
			continue
		}
		if len(written) > 0 {
			e.out.WriteByte(',')
		}
		written[key.Value] = true
		e.out.Write(append(quote(key.Value), ':'))
		start, path := e.out.Len(), at.Child(key.Value)
		if err := e.write(value, path); err != nil {
			return err
		}
		if isAmount(key.Value, at) && !amountForm.Match(e.out.Bytes()[start:]) {
			return yamldoc.At(e.file, key.Line).Errorf("%s: %.50s is out of range or no amount. Write one such as 500m, 2 or 256Mi", path, e.out.Bytes()[start:])
		}
	}
	e.out.WriteByte('}')
	return nil
}

var (
	resourceList = regexp.MustCompile(`\.resources\.(requests|limits)$`)
	// amountForm is a quantity with few digits. It is checked before decoding, where a large exponent would take minutes.
	// It admits more than the CRD's schema, because an amount is sent in its canonical form: .5Gi as 512Mi.
	amountForm = regexp.MustCompile(`^(null|"? *\+?([0-9]{1,19}(\.[0-9]{0,19})?|\.[0-9]{1,19})([eE][-+]?[0-9]{1,2}|[numkMGTPE]|[KMGTPE]i)? *"?)$`)
)

func isAmount(key string, parent *field.Path) bool {
	return (key == "cpu" || key == "memory" || key == "ephemeral-storage") && resourceList.MatchString(parent.String())
}

// oneWord matches every unquoted value that could be a number, a Boolean or null.
var oneWord = regexp.MustCompile(`^[-+.~\w]*$`)

// typeTags are the tags that make a value something else than its text. Any other tag may hold YAML of its own, and must not be parsed again.
var typeTags = []string{"!!null", "!!bool", "!!int", "!!float", "!!binary"}

// scalar gives a value the type that kubectl would. That goes by YAML 1.1, in which yes is true, while the parser goes by 1.2.
func (e *encoder) scalar(node *yaml.Node) []byte {
	word := node.Value
	switch {
	case node.Style&yaml.TaggedStyle != 0 && slices.Contains(typeTags, node.ShortTag()):
		word = node.ShortTag() + " " + string(quote(node.Value))
	case node.Style != 0 || !oneWord.MatchString(word):
		return quote(node.Value)
	}
	if e.words[word] == nil {
		e.words[word] = quote(node.Value)
		// As a mapping's value, a word such as --- cannot be taken for syntax.
		if encoded, err := kubeyaml.YAMLToJSON([]byte("k: " + word)); err == nil {
			e.words[word] = bytes.TrimSuffix(bytes.TrimPrefix(encoded, []byte(`{"k":`)), []byte("}"))
		}
	}
	return e.words[word]
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // Any string can be encoded.
	return quoted
}

// surrogatePair matches how JSON escapes a character such as an emoji, which YAML does not allow. It also matches an escaped backslash, to pass over it.
var surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`)

// jsonAsYAML makes a JSON file valid YAML, with the same lines. Any other content stays as it is.
func jsonAsYAML(content []byte) []byte {
	if !json.Valid(content) {
		return content
	}
	return surrogatePair.ReplaceAllFunc(content, func(escape []byte) []byte {
		var character string
		if json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) != nil || character == `\` {
			return escape
		}
		return []byte(character)
	})
}
