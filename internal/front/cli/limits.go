package cli

import (
	"fmt"
	"regexp"

	yamlv3 "go.yaml.in/yaml/v3"
)

// largestInput bounds a file, both as it is and with its aliases written out. One spec may have 1 MiB.
const largestInput = 8 << 20

var errTooLarge = fmt.Errorf("it has more than %d MiB; split it", largestInput>>20)

// spend takes a document's size, with every alias written out, from the room that is left.
func spend(room *int, document []byte) error {
	var root yamlv3.Node
	if err := yamlv3.Unmarshal(document, &root); err != nil {
		return err
	}
	return spendNode(room, &root, 0)
}

// deepest is far more than a manifest's nesting, and stops an anchor that holds itself.
const deepest = 64

func spendNode(room *int, node *yamlv3.Node, depth int) error {
	const nodeCost = 2 // A separator and a space, at least.
	if *room -= len(node.Value) + nodeCost; *room < 0 {
		return fmt.Errorf("line %d: with its aliases written out, the file has more than %d MiB. Move large values into a ConfigMap", node.Line, largestInput>>20)
	}
	if depth > deepest {
		return fmt.Errorf("line %d: it is nested more than %d deep, or an anchor holds itself", node.Line, deepest)
	}
	if node.Alias != nil {
		return spendNode(room, node.Alias, depth+1)
	}
	for _, child := range node.Content {
		if err := spendNode(room, child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// endlessQuantity matches, in compact JSON, an amount with an exponent or with digits that Go would take minutes to work out.
var endlessQuantity = regexp.MustCompile(`"(cpu|memory|ephemeral-storage)":"?\s*([-+0-9.]*[eE][-+]?[0-9]{3,20}|[-+0-9.]{40})`)

func checkQuantities(document []byte) error {
	if found := endlessQuantity.FindSubmatch(document); found != nil {
		return fmt.Errorf("%s: %.50s is out of range; write an amount such as 500m, 2 or 256Mi", found[1], found[2])
	}
	return nil
}
