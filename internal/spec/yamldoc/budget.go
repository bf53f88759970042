package yamldoc

import (
	"fmt"

	"go.yaml.in/yaml/v4"
)

// Limits bound the memory and the time that files can cost their reader.
type Limits struct {
	// FileBytes is for each file. The others are for all files together.
	FileBytes int
	Documents int
	// Values and TextBytes are counted with every alias written out.
	Values, TextBytes int
}

var (
	// RepositoryLimits are for the files that describe one preview in a repository. The manager reads those
	// from any branch, so the limits keep a reading well below a second. Real projects need far less.
	RepositoryLimits = Limits{FileBytes: 256 << 10, Documents: 8, Values: 7000, TextBytes: 1 << 20}
	// LocalLimits are for a file that a user hands to the plugin, which may hold many previews of up to 1 MiB.
	LocalLimits = Limits{FileBytes: 8 << 20, Documents: 1 << 16, Values: 1 << 20, TextBytes: 8 << 20}
)

// maxDepth is far more than any real file's nesting. It also stops an anchor that holds itself.
const maxDepth = 64

// Budget counts what a reader has used of its limits.
type Budget struct {
	limits                       Limits
	documents, values, textBytes int
}

// NewBudget returns a budget of which nothing is spent.
func NewBudget(limits Limits) *Budget { return &Budget{limits: limits} }

// SpendText counts text that the reader makes or reads beside the documents.
func (b *Budget) SpendText(bytes int) { b.textBytes += bytes }

// Exhausted reports whether there have been too many values, or too much text.
func (b *Budget) Exhausted() bool {
	return b.values > b.limits.Values || b.textBytes > b.limits.TextBytes
}

// SpendNode counts a node and all below it, with every alias written out. The error has a line, but no file.
func (b *Budget) SpendNode(node *yaml.Node) *Error { return b.spendNode(node, 0) }

func (b *Budget) spendNode(node *yaml.Node, depth int) *Error {
	b.values++
	b.SpendText(len(node.Value))
	switch {
	case b.Exhausted():
		return &Error{Position: At("", node.Line), Cause: fmt.Sprintf(
			"with aliases written out, there are more than %d values or %s of text. Move large values into files or ConfigMaps", b.limits.Values, size(b.limits.TextBytes))}
	case depth > maxDepth:
		return &Error{Position: At("", node.Line), Cause: fmt.Sprintf("it is nested more than %d deep, or an anchor holds itself", maxDepth)}
	case node.Alias != nil:
		return b.spendNode(node.Alias, depth+1)
	}
	for _, child := range node.Content {
		if err := b.spendNode(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func size(bytes int) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
