package compose

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// withBases gives a source in which no service extends anything outside its document. Each base from
// another file, or from an included project, is copied in as a service. standIns lists the names of those copies.
func (c *converter) withBases(s source, included []model) (_ source, standIns []string, err error) {
	copied := source{name: s.name, content: s.content}
	var roots []*yaml.Node
	for _, document := range s.documents {
		if slices.ContainsFunc(servicesOf(document), func(name string) bool { return extendsOutside(document, name, included) }) {
			original := document
			document.Root = copyWithTexts(document.Root, nil, func(_ keyPath, scalar *yaml.Node) string { return scalar.Value })
			for _, name := range servicesOf(original) {
				if !extendsOutside(original, name, included) {
					continue
				}
				standIn, err := c.copyBaseIn(document, name, included)
				if err != nil {
					return source{}, nil, err
				}
				standIns = append(standIns, standIn)
			}
		}
		if err := c.checkExtends(document.Root); err != nil {
			return source{}, nil, err
		}
		copied.documents, roots = append(copied.documents, document), append(roots, document.Root)
	}
	if len(standIns) > 0 {
		copied.content, err = encodeDocuments(s.name, roots...)
	}
	return copied, standIns, err
}

func servicesOf(document yamldoc.Document) (names []string) {
	for key := range yamldoc.Pairs(yamldoc.Get(document.Root, "services")) {
		if len(names) <= maxServices && !slices.Contains(names, key.Value) {
			names = append(names, key.Value)
		}
	}
	return names
}

func serviceIn(document yamldoc.Document, name string) *yaml.Node {
	return yamldoc.Get(yamldoc.Get(document.Root, "services"), name)
}

// baseOf reads a service's extends. Both results are nil if it has none, and file is nil for a base in the same file.
func baseOf(service *yaml.Node) (name, file *yaml.Node) {
	extends := yamldoc.Get(service, "extends")
	if file = yamldoc.Get(extends, "file"); yamldoc.IsNull(file) {
		file = nil
	}
	return cmp.Or(yamldoc.Get(extends, "service"), extends), file
}

func extendsOutside(document yamldoc.Document, service string, included []model) bool {
	name, file := baseOf(serviceIn(document, service))
	return file != nil || name != nil && includedService(included, name.Value) != nil
}

func includedService(included []model, name string) model {
	for _, one := range included {
		if service := below(below(one, "services"), name); service != nil {
			return service
		}
	}
	return nil
}

// copyBaseIn edits a document that is a copy.
func (c *converter) copyBaseIn(document yamldoc.Document, service string, included []model) (standIn string, err error) {
	at := keyPath{"services", service, "extends"}
	name, file := baseOf(serviceIn(document, service))
	base := includedService(included, name.Value)
	if file != nil {
		base, err = c.loadBase(service, name, file)
	} else if serviceIn(document, name.Value) != nil {
		err = c.errorAt(at, "%s is both included and changed in this file. Move the change to an override in the path of that include", name.Value)
	}
	if err != nil {
		return "", err
	}
	node, err := c.literal(at, base)
	if err != nil {
		return "", err
	}
	for taken := c.serviceNames(); standIn == "" || slices.Contains(taken, standIn); c.imports.standIns++ {
		standIn = fmt.Sprint("extended-", c.imports.standIns)
	}
	*yamldoc.Get(serviceIn(document, service), "extends") = *textNode(standIn)
	services := yamldoc.Get(document.Root, "services")
	services.Content = append(services.Content, textNode(standIn), node)
	return standIn, nil
}

// loadBase loads one service of another file. The rest of that file does not count.
func (c *converter) loadBase(service string, nameNode, fileNode *yaml.Node) (model, error) {
	at := keyPath{"services", service, "extends"}
	name, nameErr := c.interpolate(at, nameNode)
	file, fileErr := c.interpolate(at, fileNode)
	if err := cmp.Or(nameErr, fileErr); err != nil {
		return nil, err
	}
	whole, err := c.readImported(at, file)
	if err != nil {
		return nil, err
	}
	part, chain := onlyService(whole, name)
	if len(part.documents) == 0 {
		return nil, c.errorAt(at, "%s has no service named %q", whole.name, name)
	}
	if part.content, err = encodeDocuments(whole.name, rootsWrittenOut(part)...); err != nil {
		return nil, err
	}
	loaded, documents, err := c.loadScope(at, scope{name: name + " of " + whole.name, folder: path.Dir(whole.name), sources: []source{part}, isBase: true})
	if err != nil {
		return nil, err
	}
	// A message about a key that the service has from its base leads to the base's line. Of two that have the key, the later wins.
	for _, link := range slices.Backward(chain) {
		for _, document := range documents {
			if node := serviceIn(document, link); node != nil {
				c.imported = append(c.imported, yamldoc.Document{File: document.File, Root: mapping("services", mapping(service, node))})
			}
		}
	}
	return below(below(loaded, "services"), name), nil
}

// onlyService narrows a source to one service and those of the same file that it extends, which chain lists from that one on.
func onlyService(whole source, name string) (part source, chain []string) {
	part.name, chain = whole.name, []string{name}
	for _, document := range whole.documents {
		services, links := &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map"}, []string{}
		for next := name; serviceIn(document, next) != nil && !slices.Contains(links, next) && len(links) <= maxDepth; {
			key, node := childAt(yamldoc.Get(document.Root, "services"), next)
			if services.Content, links = append(services.Content, key, node), append(links, next); !slices.Contains(chain, next) {
				chain = append(chain, next)
			}
			if base, file := baseOf(node); base != nil && file == nil {
				next = base.Value
			}
		}
		if len(links) > 0 {
			part.documents = append(part.documents, yamldoc.Document{File: document.File, Root: mapping("services", services)})
		}
	}
	return part, chain
}

// rootsWrittenOut has no aliases, whose anchors may be in a part of the file that was left out.
func rootsWrittenOut(s source) (roots []*yaml.Node) {
	for _, document := range s.documents {
		roots = append(roots, copyWithTexts(document.Root, nil, func(_ keyPath, scalar *yaml.Node) string { return scalar.Value }))
	}
	return roots
}

// checkExtends spends from the budget each copy of a service that extends will make.
func (c *converter) checkExtends(root *yaml.Node) error {
	services := yamldoc.Get(root, "services")
	for name, node := range yamldoc.Pairs(services) {
		at := keyPath{"services", name.Value, "extends"}
		if yamldoc.Get(node, "extends") != nil {
			c.budget.extenders++
		}
		for depth := 0; yamldoc.Get(node, "extends") != nil; depth++ {
			base, _ := baseOf(node)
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
