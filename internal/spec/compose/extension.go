package compose

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	strictjson "sigs.k8s.io/json"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

const extension = "x-preview"

// settings are the x-preview at the top of the files.
type settings struct {
	App              string   `json:"app"`
	GeneratedSecrets []string `json:"generatedSecrets"`
}

// serviceSettings are the x-preview of a service.
type serviceSettings struct {
	Skip  bool  `json:"skip"`
	Job   *bool `json:"job"`
	Check bool  `json:"check"`
	// TimeoutSeconds is only for a check.
	TimeoutSeconds *int32 `json:"timeoutSeconds"`
	// Publish lists the container's ports that get a URL.
	Publish *[]int32 `json:"publish"`
}

// volumeSettings are the x-preview of a volume.
type volumeSettings struct {
	Size string `json:"size"`
}

var variableName = regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)

// readSettings reads the top-level x-preview. It runs before compose-go loads the files, because interpolation needs the names of the generated secrets.
func (c *converter) readSettings(root *yaml.Node) error {
	node := yamldoc.Get(root, extension)
	if node == nil {
		return nil
	}
	var value any
	err := node.Decode(&value)
	if err = cmp.Or(err, decodeStrictly(value, &c.settings)); err != nil {
		return c.errorAt(keyPath{extension}, "%s takes app, a service's name, and generatedSecrets, a list of variables: %v", extension, err)
	}
	for _, name := range c.settings.GeneratedSecrets {
		if !variableName.MatchString(name) || len(name) > maxNameBytes {
			return c.errorAt(keyPath{extension, "generatedSecrets"}, "%q cannot be the name of a variable", name)
		}
	}
	c.settings.GeneratedSecrets = slices.Compact(slices.Sorted(slices.Values(c.settings.GeneratedSecrets)))
	return nil
}

// noteNearMisses tells of keys that look like x-preview, since Compose allows any x- key, and a check would be dropped in silence.
func (c *converter) noteNearMisses() {
	look := func(node *yaml.Node, at ...string) {
		for key, value := range yamldoc.Pairs(node) {
			if value.Anchor == "" && key.Value != extension && nearMiss.MatchString(key.Value) {
				c.note(append(at, key.Value), "%s is ignored. Did you mean %s?", key.Value, extension)
			}
		}
	}
	for _, document := range c.documents() {
		look(document.Root)
		for _, section := range []string{"services", "volumes"} {
			for name, node := range yamldoc.Pairs(yamldoc.Get(document.Root, section)) {
				look(node, section, name.Value)
			}
		}
	}
}

// nearMiss matches one word that begins as x-preview does, and is about as long.
var nearMiss = regexp.MustCompile(`(?i)^x-pre[view]{2,5}s?$`)

// readServiceSettings reads a service's x-preview.
func (c *converter) readServiceSettings(s *service) error {
	if err := decodeStrictly(s.Extensions[extension], &s.settings); err != nil {
		return c.errorAt(s.at(extension), "it takes skip and job, each true or false, publish, a list of ports, and check: true with its timeoutSeconds: %v", err)
	}
	return c.readCheckSettings(s)
}

func decodeStrictly[T settings | serviceSettings | volumeSettings](value any, into *T) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return errors.New("it is no mapping of those")
	}
	unknownKeys, err := strictjson.UnmarshalStrict(encoded, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%s cannot be a %s", mismatch.Field, strings.NewReplacer("array", "list", "object", "mapping").Replace(mismatch.Value))
	} else if err != nil {
		return errors.New("it is no mapping of those")
	}
	return errors.Join(unknownKeys...)
}
