package compose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// compose-go's errors are plain text, and have no line. These patterns find in one what it is about.
var (
	pathInMessage    = regexp.MustCompile(`\b(?:services|volumes|networks|secrets|configs)[.\[][^\s:,']+`)
	unknownInMessage = regexp.MustCompile(`additional propert\w+ '([^']+)'`)
	fileInMessage    = regexp.MustCompile(`^(?:validating|failed to (?:parse|read)) [^:]+: `)
)

// parserError gives the error of one of compose-go's parsers the file and the line.
func parserError(file string, err error) *yamldoc.Error {
	return yamldoc.SyntaxError(file, forMessage(fileInMessage.ReplaceAllString(err.Error(), "")))
}

// loaderError gives an error of compose-go a line. It finds that by the path that the message names, or else by the value.
func (c *converter) loaderError(err error) error {
	if inFile, is := errors.AsType[*yamldoc.Error](err); is {
		return inFile
	}
	text := strings.Join(strings.Fields(fileInMessage.ReplaceAllString(err.Error(), "")), " ")
	text = strings.Replace(text, "failed to cast to expected type: ", "", 1)
	at := c.parseKeyPath(pathInMessage.FindString(text))
	if key := unknownInMessage.FindStringSubmatch(text); key != nil {
		at, text = append(at, key[1]), fmt.Sprintf("%s. Check the spelling and the indentation of %s", text, key[1])
	}
	if strings.HasSuffix(text, " false schema") && len(at) > 2 {
		return c.errorAt(at, "Compose has no such key. Check its spelling and its indentation")
	}
	if len(at) == 0 {
		at = c.entryNamedIn(text)
	}
	// compose-go's message names the service itself, so it needs no prefix.
	return c.locate(at).Errorf("%s", c.message(nil, "%s", text).Text)
}

// parseKeyPath splits a dotted path, in which a service's name may have dots too.
func (c *converter) parseKeyPath(dotted string) keyPath {
	steps := strings.FieldsFunc(dotted, func(r rune) bool { return strings.ContainsRune(".[]", r) })
	for end := min(len(steps), 6); end > 2; end-- {
		if name := strings.Join(steps[1:end], "."); slices.Contains(c.serviceNames(), name) {
			return slices.Concat(steps[:1], []string{name}, steps[end:])
		}
	}
	return steps
}

// entryNamedIn finds the entry of ports or volumes that is quoted near the end of a message.
func (c *converter) entryNamedIn(text string) keyPath {
	words := strings.Fields(text)
	for _, word := range slices.Backward(words[max(0, len(words)-12):]) {
		word = strings.Trim(word, `"':,`)
		for _, name := range c.serviceNames() {
			for _, key := range []string{"ports", "volumes"} {
				at := keyPath{"services", name, key, word}
				if len(word) > 2 && slices.ContainsFunc(c.documents(), func(d yamldoc.Document) bool { depth, _ := descend(d.Root, at); return depth == len(at) }) {
					return at
				}
			}
		}
	}
	return nil
}
