package compose

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// These limits are far above what real projects need, and keep a conversion well below a second.
const (
	largestSource = 256 << 10
	mostDocuments = 8
	mostNodes     = 7000
	mostServices  = 110
	mostPorts     = 1000
	deepest       = 64
	// mostText is for all values, with aliases and variables written out, and env files counted each time that they are read.
	mostText = 1 << 20
	// mostScanning bounds interpolation, which reads the rest of a line again for each dollar sign in it.
	mostScanning = 2 << 20
)

// budget is the work that a conversion may still do.
type budget struct {
	documents, nodes, ports, text, scanning int
	// copies is how many services extend another, each of which may get a copy of any range of ports.
	copies int
}

func newBudget() budget {
	return budget{mostDocuments, mostNodes, mostPorts, mostText, mostScanning, 0}
}

var errExhausted = fmt.Errorf("with its aliases and variables written out, the project has more than %d values or %d KiB, or too many variables in one line", mostNodes, mostText>>10)

func (b *budget) exhausted() bool { return b.nodes < 0 || b.text < 0 || b.scanning < 0 }

func (b *budget) spendText(text string) {
	b.text -= len(text)
	for line := range strings.Lines(text) {
		b.scanning -= strings.Count(line, "$") * len(line)
	}
}

func (b *budget) spendNode(node *yaml.Node, depth int) *Error {
	b.nodes--
	switch b.spendText(node.Value); {
	case b.exhausted():
		return &Error{Line: node.Line, Cause: errExhausted.Error()}
	case depth > deepest:
		return &Error{Line: node.Line, Cause: fmt.Sprintf("it is nested more than %d deep, or an anchor holds itself", deepest)}
	case node.ShortTag() == "!!binary", (node.ShortTag() == "!!merge") != (node.Value == "<<") && node.Alias == nil:
		// Each would have compose-go see keys that these checks do not.
		return &Error{Line: node.Line, Cause: "the tags !!binary and !!merge, and a quoted <<, are not supported"}
	case node.Alias != nil:
		return b.spendNode(node.Alias, depth+1)
	}
	for _, below := range node.Content {
		if fault := b.spendNode(below, depth+1); fault != nil {
			return fault
		}
	}
	return nil
}

var portRange = regexp.MustCompile(`(\d+)-\+?(\d+)`)

// spendPorts sees an entry of ports before compose-go makes a value for each port of its range.
func (b *budget) spendPorts(entry string) (any, error) {
	count := 1
	for _, match := range portRange.FindAllStringSubmatch(entry, -1) {
		count = max(count, 1+int(number(match[2])-number(match[1]))*(1+b.copies)) // compose-go refuses what is no number.
	}
	if b.ports -= count; b.ports < 0 {
		return nil, fmt.Errorf("with %.100s the project has more than %d ports. Name those that a preview needs in compose.preview.yaml", entry, mostPorts)
	}
	return entry, nil
}

// checkExtends refuses what would have compose-go open a file, and counts each copy that it will make.
func (c *converter) checkExtends(root *yaml.Node) error {
	for _, key := range []string{"include", "jobs", "models"} {
		if valueOf(root, key) != nil {
			return c.fault(place{key}, "%s is not supported. %s", key, topLevelAdvice[key])
		}
	}
	services := valueOf(root, "services")
	for name, node := range pairs(services) {
		at := place{"services", name.Value, "extends"}
		if valueOf(node, "extends") != nil {
			c.budget.copies++
		}
		for depth := 0; valueOf(node, "extends") != nil; depth++ {
			base := valueOf(node, "extends")
			if valueOf(base, "file") != nil {
				return c.fault(at, "another file cannot be extended. Copy what it needs, or list both files and let the later one override")
			}
			base = cmp.Or(valueOf(base, "service"), base)
			if node = valueOf(services, base.Value); node == nil || node.Kind != yaml.MappingNode || strings.Contains(base.Value, "$") {
				return c.fault(at, "this file has no service named %q", base.Value)
			}
			if depth > deepest {
				return c.fault(at, "these services extend each other in a cycle")
			}
			if fault := c.budget.spendNode(node, 0); fault != nil {
				return c.fault(at, "%s", fault.Cause)
			}
		}
	}
	return nil
}

var topLevelAdvice = map[string]string{
	"include": "List each file instead, with -f or in spec.from.files",
	"jobs":    "Make each a service with x-preview: {job: true}",
	"models":  "Give the service a model's address in a variable",
}
