package compose

import (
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
	for _, childAt := range node.Content {
		if err := b.checkValues(file, childAt); err != nil {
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
		count = max(count, 1+int(parsePort(match[2])-parsePort(match[1]))*(1+b.extenders)) // compose-go refuses what is no number.
	}
	if b.ports += count; b.ports > maxPorts {
		return nil, fmt.Errorf("with %.100s the project has more than %d ports. Name those that a preview needs in compose.preview.yaml", entry, maxPorts)
	}
	return entry, nil
}
