package compose

import (
	"errors"
	"path"
	"slices"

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
	s, err := c.parseSource(file, content, c.budget.Budget)
	if err != nil {
		return err
	}
	c.sources = append(c.sources, s)
	for _, document := range s.documents {
		if err := c.checkDocument(document); err != nil {
			return err
		}
		if err := c.readSettings(document.Root); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) parseSource(file string, content []byte, budget *yamldoc.Budget) (source, error) {
	documents, err := yamldoc.Parse(file, content, budget)
	if syntax, is := errors.AsType[*yamldoc.Error](err); is && c.isPrivateSource(file) {
		syntax.Excerpt = ""
	}
	return source{name: file, content: content, documents: documents}, err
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
	for key := range yamldoc.Pairs(document.Root) {
		if advice, refused := topLevelAdvice[key.Value]; refused {
			return yamldoc.At(document.File, key.Line).Errorf("%s is not supported. %s", key.Value, advice)
		}
	}
	return nil
}

// topLevelAdvice holds the way out for each top-level key that is not supported.
var topLevelAdvice = map[string]string{
	"jobs":   "Make each a service with x-preview: {job: true}",
	"models": "Give the service a model's address in a variable",
}

// documents lists those in which a message may find its line. Of several that have a service, the first counts, and of several
// that have one of its keys, the last. So the sources come both before and after what they import.
func (c *converter) documents() (all []yamldoc.Document) {
	for _, s := range c.sources {
		all = append(all, s.documents...)
	}
	if len(c.imported) > 0 {
		return slices.Concat(all, c.imported, all)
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
