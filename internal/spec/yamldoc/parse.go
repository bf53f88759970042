package yamldoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeText gives a file's content as UTF-8. It honours a byte-order mark, since Windows PowerShell saves UTF-16.
func DecodeText(content []byte) ([]byte, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !IsText(content) {
		return nil, errors.New("it is not UTF-8 text; save it as that")
	}
	return content, nil
}

// IsText reports whether content is UTF-8 with no NUL in it.
func IsText(content []byte) bool { return utf8.Valid(content) && bytes.IndexByte(content, 0) < 0 }

// Parse returns the documents of a file, and spends them from the budget. They are then safe to walk, aliases included.
// With an *Error, it returns the documents before the one that is wrong.
func Parse(file string, content []byte, budget *Budget) (documents []Document, err error) {
	if limit := budget.limits.FileBytes; len(content) > limit {
		return nil, At(file, 0).Errorf("it has more than %s. Split it, or move long texts into files of their own", size(limit))
	}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var node yaml.Node
		err := decoder.Decode(&node)
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return documents, withExcerpt(SyntaxError(file, err.Error()), content)
		}
		if !ended || len(documents) == 0 { // An empty file counts too, since it had to be fetched.
			if budget.documents++; budget.documents > budget.limits.Documents {
				return documents, At(file, node.Line).Errorf("there may be at most %d files or documents", budget.limits.Documents)
			}
		}
		if ended {
			return documents, nil
		}
		if exceeded := budget.SpendNode(&node); exceeded != nil {
			exceeded.File = file
			return documents, exceeded
		}
		if err := checkRepeatedKeys(file, &node); err != nil {
			return documents, err
		}
		for _, root := range node.Content {
			documents = append(documents, Document{File: file, Root: root})
		}
	}
}

func withExcerpt(err *Error, content []byte) *Error {
	if lines := strings.Split(string(content), "\n"); err.Line > 0 && err.Line <= len(lines) {
		err.Excerpt = fmt.Sprintf("%.40s", lines[err.Line-1])
	}
	return err
}

func checkRepeatedKeys(file string, node *yaml.Node) error {
	firstLines := map[string]int{}
	for i, child := range node.Content {
		if key := Resolve(child); node.Kind == yaml.MappingNode && i%2 == 0 && key.Kind == yaml.ScalarNode && !isMergeKey(key) {
			if first, repeated := firstLines[key.Value]; repeated {
				return At(file, child.Line).Errorf("the key %.100q is here twice; the first is in line %d", key.Value, first)
			}
			firstLines[key.Value] = child.Line
		}
		if err := checkRepeatedKeys(file, child); err != nil {
			return err
		}
	}
	return nil
}
