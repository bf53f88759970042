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
	// maxImports bounds the uses of include, and of extends with a file. maxImportDepth bounds those within each other.
	maxImports, maxImportDepth = 128, 8
	// maxMerging bounds the values that compose-go goes through for a project with imports. It checks all that it has after each document.
	maxMerging = 24_000
)

// budget counts the work of a conversion. Its text includes variables written out, and an env file each time that it is read.
type budget struct {
	*yamldoc.Budget
	// imported is for parsing the files that are included or extended, and for handing on their long form, which has more values.
	// What a project uses of them also counts in the Budget, each time.
	imported                 *yamldoc.Budget
	ports, scanning, merging int
	// extenders is how many services extend another. Each of them may get a copy of any range of ports.
	extenders int
}

func newBudget() budget {
	own := yamldoc.RepositoryLimits
	imported := yamldoc.Limits{FileBytes: own.FileBytes, Documents: 4 * own.Documents, Values: 3 * own.Values, TextBytes: 3 * own.TextBytes}
	return budget{Budget: yamldoc.NewBudget(own), imported: yamldoc.NewBudget(imported)}
}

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

// spendMerging counts the work of loading documents, which must have been spent, and reports whether it is within the limit.
func (b *budget) spendMerging(roots []*yaml.Node) bool {
	for i, root := range roots {
		b.merging += countValues(root) * (len(roots) - i)
	}
	return b.merging <= maxMerging
}

func countValues(node *yaml.Node) int {
	count := 1
	for _, child := range yamldoc.Resolve(node).Content {
		count += countValues(child)
	}
	return count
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
