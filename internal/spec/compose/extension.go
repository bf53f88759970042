package compose

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	strictjson "sigs.k8s.io/json"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

const extension = "x-preview"

// settings are the x-preview at the top of the files.
type settings struct {
	App              string   `json:"app"`
	GeneratedSecrets []string `json:"generatedSecrets"`
	// About is text for reviewers.
	About string `json:"about"`
}

// serviceSettings are the x-preview of a service.
type serviceSettings struct {
	Skip  bool  `json:"skip"`
	Job   *bool `json:"job"`
	Check bool  `json:"check"`
	// When makes the service a job.
	When *v1alpha1.When `json:"when"`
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
	if yamldoc.Get(node, "dataFrom") != nil {
		return c.errorAt(keyPath{extension, "dataFrom"}, "a Compose file cannot choose a snapshot. Use up --data-from, or the PreviewSource's spec.baseline")
	}
	var value any
	err := node.Decode(&value)
	if err = cmp.Or(err, decodeStrictly(value, &c.settings)); err != nil {
		return c.errorAt(keyPath{extension}, "%s takes app, a service's name, generatedSecrets, a list of variables, and about, a text: %v", extension, err)
	}
	for _, name := range c.settings.GeneratedSecrets {
		if !variableName.MatchString(name) || len(name) > maxNameBytes {
			return c.errorAt(keyPath{extension, "generatedSecrets"}, "%q cannot be the name of a variable", name)
		}
	}
	c.settings.GeneratedSecrets = slices.Compact(slices.Sorted(slices.Values(c.settings.GeneratedSecrets)))
	return nil
}

// maxAboutCharacters is the limit in the CRD's schema.
const maxAboutCharacters = 2000

// about returns the text for reviewers. Its variables are not filled in, since it goes into a comment, and a value may be private.
func (c *converter) about() (string, error) {
	at := keyPath{extension, "about"}
	if namedVariable.MatchString(strings.ReplaceAll(c.settings.About, "$$", "")) {
		c.note(at, "reviewers see this text as it is written, with no variable filled in. Write $$ for a dollar sign")
	}
	text := strings.TrimSpace(strings.ReplaceAll(c.settings.About, "$$", "$"))
	return text, c.checkCount(at, "characters there", utf8.RuneCountInString(text), maxAboutCharacters)
}

var namedVariable = regexp.MustCompile(`\$\{?[_a-zA-Z]`)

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
		return c.errorAt(s.at(extension), "it takes skip and job, each true or false, when, Empty or Change, publish, a list of ports, and check: true with its timeoutSeconds: %v", err)
	}
	if err := c.readWhen(s); err != nil {
		return err
	}
	return c.readCheckSettings(s)
}

// readWhen makes a job of a service that says when it runs, and refuses what contradicts that.
func (c *converter) readWhen(s *service) error {
	written, _ := s.Extensions[extension].(map[string]any)
	_, hasKey := written["when"]
	switch when, at := s.settings.When, s.at(extension, "when"); {
	case when == nil && hasKey: // A seed would otherwise run on restored data too.
		return c.errorAt(at, "it has no value. Write Empty or Change, or remove it")
	case when == nil:
		return nil
	case *when != v1alpha1.WhenEmpty && *when != v1alpha1.WhenChange:
		return c.errorAt(at, "write Empty, for a job that runs only in a preview that began with no data, or Change, and not %.40q", *when)
	case s.settings.Check:
		return c.errorAt(at, "only a job has when, and a check runs for each version. Keep one of the two")
	case s.settings.Job != nil && !*s.settings.Job:
		return c.errorAt(at, "only a job has when. Remove it, or job: false")
	case c.settings.App == s.Name:
		return c.errorAt(keyPath{extension, "app"}, "%s has when, so it is a job, which serves nothing. Name another service", s.Name)
	}
	s.settings.Job = new(true)
	return nil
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
