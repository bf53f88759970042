package compose

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// source is one Compose file.
type source struct {
	name      string
	content   []byte
	documents []yamldoc.Document
}

// readSources parses the Compose files, and refuses what compose-go could not load safely.
func (c *converter) readSources() (err error) {
	files := c.Files
	if len(files) == 0 {
		if files, err = c.findFiles(); err != nil {
			return err
		}
	}
	c.folder = path.Dir(files[0])
	for _, file := range files {
		if err := c.readSource(file); err != nil {
			return err
		}
	}
	if len(c.serviceNames()) > maxServices {
		return c.errorAt(keyPath{"services"}, "a project may have %d services", maxServices)
	}
	return nil
}

func (c *converter) readSource(file string) error {
	_, content, err := c.repository.Text("", file)
	if err != nil {
		return yamldoc.At(file, 0).Errorf("%v", err)
	}
	documents, err := yamldoc.Parse(file, content, c.budget.Budget)
	if syntax, is := errors.AsType[*yamldoc.Error](err); is && c.isPrivateSource(file) {
		syntax.Excerpt = ""
	}
	if err != nil {
		return err
	}
	c.sources = append(c.sources, source{name: file, content: content, documents: documents})
	for _, document := range documents {
		if err := c.checkDocument(document); err != nil {
			return err
		}
		if err := c.readSettings(document.Root); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) checkDocument(document yamldoc.Document) error {
	switch {
	case document.IsEmpty():
		return document.Start().Errorf("this document is empty, which Compose does not allow. Remove the --- before it")
	case document.Root.Kind != yaml.MappingNode:
		return document.Start().Errorf("it is no Compose file, which starts with services:")
	}
	if err := c.budget.checkValues(document.File, document.Root); err != nil {
		return err
	}
	return c.checkExtends(document.Root)
}

// checkExtends refuses the keys that would have compose-go open a file. It also spends from the budget each copy of a service that extends will make.
func (c *converter) checkExtends(root *yaml.Node) error {
	for _, key := range []string{"include", "jobs", "models"} {
		if yamldoc.Get(root, key) != nil {
			return c.errorAt(keyPath{key}, "%s is not supported. %s", key, topLevelAdvice[key])
		}
	}
	services := yamldoc.Get(root, "services")
	for name, node := range yamldoc.Pairs(services) {
		at := keyPath{"services", name.Value, "extends"}
		if yamldoc.Get(node, "extends") != nil {
			c.budget.extenders++
		}
		for depth := 0; yamldoc.Get(node, "extends") != nil; depth++ {
			base := yamldoc.Get(node, "extends")
			if yamldoc.Get(base, "file") != nil {
				return c.errorAt(at, "another file cannot be extended. Copy what it needs, or list both files and let the later one override")
			}
			base = cmp.Or(yamldoc.Get(base, "service"), base)
			if node = yamldoc.Get(services, base.Value); node == nil || node.Kind != yaml.MappingNode || strings.Contains(base.Value, "$") {
				return c.errorAt(at, "this file has no service named %q", base.Value)
			}
			if depth > maxDepth {
				return c.errorAt(at, "these services extend each other in a cycle")
			}
			if c.budget.SpendNode(node) != nil || c.budget.checkValues("", node) != nil {
				return c.errorAt(at, "%v", errExhausted)
			}
		}
	}
	return nil
}

// topLevelAdvice holds the way out for each top-level key that is not supported.
var topLevelAdvice = map[string]string{
	"include": "List each file instead, with -f or in spec.from.files",
	"jobs":    "Make each a service with x-preview: {job: true}",
	"models":  "Give the service a model's address in a variable",
}

func (c *converter) documents() (all []yamldoc.Document) {
	for _, s := range c.sources {
		all = append(all, s.documents...)
	}
	return all
}

// serviceNames lists the services in the order of the files, which compose-go does not keep. It stops once there are too many.
func (c *converter) serviceNames() (names []string) {
	for _, document := range c.documents() {
		for key := range yamldoc.Pairs(yamldoc.Get(document.Root, "services")) {
			if len(names) <= maxServices && !slices.Contains(names, key.Value) {
				names = append(names, key.Value)
			}
		}
	}
	return names
}
