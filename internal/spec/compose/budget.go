package compose

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// These limits add to yamldoc.RepositoryLimits. They are far above what real projects need, and keep a conversion well below a second.
const (
	maxServices = 110
	maxPorts    = 1000
	// maxDepth bounds a chain of extends, and the folders in a path.
	maxDepth = 64
	// maxScanning bounds interpolation, which reads the rest of a line again for each dollar sign in it.
	maxScanning = 2 << 20
)

// budget counts the work of a conversion. Its text includes variables written out, and an env file each time that it is read.
type budget struct {
	*yamldoc.Budget
	ports, scanning int
	// extenders is how many services extend another. Each of them may get a copy of any range of ports.
	extenders int
}

func newBudget() budget { return budget{Budget: yamldoc.NewBudget(yamldoc.RepositoryLimits)} }

var errExhausted = fmt.Errorf("with its aliases and variables written out, the project has more than %d values or %d KiB, or too many variables in one line",
	yamldoc.RepositoryLimits.Values, yamldoc.RepositoryLimits.TextBytes>>10)

func (b *budget) exhausted() bool { return b.Exhausted() || b.scanning > maxScanning }

// spendInterpolated counts a text that will be interpolated.
func (b *budget) spendInterpolated(text string) {
	b.SpendText(len(text))
	b.spendScanning(text)
}

func (b *budget) spendScanning(text string) {
	for line := range strings.Lines(text) {
		b.scanning += strings.Count(line, "$") * len(line)
	}
}

// checkValues counts the interpolation of the values at and below a node. It refuses the YAML with which compose-go
// would see keys that the converter's checks do not. The node must have been spent, or this walk might never end.
func (b *budget) checkValues(file string, node *yaml.Node) error {
	node = yamldoc.Resolve(node)
	switch b.spendScanning(node.Value); {
	case b.exhausted():
		return yamldoc.At(file, node.Line).Errorf("%v", errExhausted)
	case node.ShortTag() == "!!binary", (node.ShortTag() == "!!merge") != (node.Value == "<<"):
		return yamldoc.At(file, node.Line).Errorf("the tags !!binary and !!merge, and a quoted <<, are not supported")
	}
	for _, child := range node.Content {
		if err := b.checkValues(file, child); err != nil {
			return err
		}
	}
	return nil
}

var portRange = regexp.MustCompile(`(\d+)-\+?(\d+)`)

// spendPorts sees an entry of ports before compose-go makes a value for each port of its range.
func (b *budget) spendPorts(entry string) (any, error) {
	count := 1
	for _, match := range portRange.FindAllStringSubmatch(entry, -1) {
		count = max(count, 1+int(number(match[2])-number(match[1]))*(1+b.extenders)) // compose-go refuses what is no number.
	}
	if b.ports += count; b.ports > maxPorts {
		return nil, fmt.Errorf("with %.100s the project has more than %d ports. Name those that a preview needs in compose.preview.yaml", entry, maxPorts)
	}
	return entry, nil
}

// checkExtends refuses what would have compose-go open a file, and counts each copy that it will make.
func (c *converter) checkExtends(root *yaml.Node) error {
	for _, key := range []string{"include", "jobs", "models"} {
		if yamldoc.Get(root, key) != nil {
			return c.fault(place{key}, "%s is not supported. %s", key, topLevelAdvice[key])
		}
	}
	services := yamldoc.Get(root, "services")
	for name, node := range yamldoc.Pairs(services) {
		at := place{"services", name.Value, "extends"}
		if yamldoc.Get(node, "extends") != nil {
			c.budget.extenders++
		}
		for depth := 0; yamldoc.Get(node, "extends") != nil; depth++ {
			base := yamldoc.Get(node, "extends")
			if yamldoc.Get(base, "file") != nil {
				return c.fault(at, "another file cannot be extended. Copy what it needs, or list both files and let the later one override")
			}
			base = cmp.Or(yamldoc.Get(base, "service"), base)
			if node = yamldoc.Get(services, base.Value); node == nil || node.Kind != yaml.MappingNode || strings.Contains(base.Value, "$") {
				return c.fault(at, "this file has no service named %q", base.Value)
			}
			if depth > maxDepth {
				return c.fault(at, "these services extend each other in a cycle")
			}
			if c.budget.SpendNode(node) != nil || c.budget.checkValues("", node) != nil {
				return c.fault(at, "%v", errExhausted)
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
