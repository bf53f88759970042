package compose

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/parser"
)

// stage is what a Dockerfile says of one of its stages, with those that it is built on.
type stage struct {
	base   string
	ports  []string
	values map[string]string
	// folder is the working one.
	folder string
	copies []copied
}

// copied is one source of a COPY or an ADD, with the absolute path that it goes to. One from another stage has no path in the context.
type copied struct{ from, to string }

// resolve gives the absolute path for one that may count from the working folder.
func (s *stage) resolve(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", s.folder, name)
}

func (s *stage) addPorts(operands []string, expand func(string) string) {
	for _, operand := range operands {
		if len(s.ports) <= mostExtraPorts {
			s.ports = append(s.ports, expand(operand))
		}
	}
}

// addPaths reads a WORKDIR, a COPY or an ADD.
func (s *stage) addPaths(word string, operands, flags []string, expand func(string) string) {
	const mostCopies, longestFolder = 32, 256
	if len(operands) == 0 || len(s.folder) > longestFolder {
		return
	}
	to := s.resolve(expand(operands[len(operands)-1]))
	if word == "workdir" {
		s.folder = to
		return
	}
	for _, from := range operands[:len(operands)-1] {
		if slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--from") }) {
			from = ""
		}
		if len(s.copies) < mostCopies {
			s.copies = append(s.copies, copied{expand(from), to})
		}
	}
}

// readDockerfile returns a build's target stage, and every image that the file starts from. One that cannot be
// parsed gives nothing: the builder will say why.
func readDockerfile(content []byte, target string, args map[string]string) (last stage, bases []string, err error) {
	const largestDockerfile, longestValue, mostValues = 64 << 10, 256, 256
	if len(content) > largestDockerfile {
		return stage{}, nil, nil
	}
	parsed, err := parser.Parse(bytes.NewReader(content))
	if err != nil {
		return stage{}, nil, nil //nolint:nilerr // See above.
	}
	global, stages := map[string]string{}, map[string]*stage{}
	current := &stage{values: global}
	expand := func(text string) string {
		if len(text) > longestValue || strings.Count(text, "$") > 4 {
			return ""
		}
		return os.Expand(strings.Trim(text, `"'`), func(expression string) string {
			name, fallback, _ := strings.Cut(expression, ":-")
			return cmp.Or(current.values[name], fallback)
		})
	}
	set := func(name, value string) {
		if len(value) <= longestValue && len(current.values) < mostValues {
			current.values[name] = value
		}
	}
	for _, instruction := range parsed.AST.Children {
		var operands []string
		for node := instruction.Next; node != nil; node = node.Next {
			operands = append(operands, node.Value)
		}
		switch word := strings.ToLower(instruction.Value); {
		case word == "from" && len(operands) > 0 && len(stages) < maxDepth:
			current = &stage{values: global}
			current = &stage{base: expand(operands[0]), values: map[string]string{}}
			if earlier := stages[strings.ToLower(current.base)]; earlier != nil {
				current = &stage{earlier.base, slices.Clip(earlier.ports), maps.Clone(earlier.values), earlier.folder, slices.Clip(earlier.copies)}
			}
			bases, stages[strings.ToLower(operands[len(operands)-1])+suffixUnless(len(operands) == 3, len(stages))] = append(bases, current.base), current
		case word == "arg":
			for _, operand := range operands {
				name, value, _ := strings.Cut(operand, "=")
				set(name, cmp.Or(args[name], expand(value), global[name]))
			}
		case word == "env":
			for ; len(operands) >= 3; operands = operands[3:] { // A name, a value and what parts them.
				set(operands[0], expand(operands[1]))
			}
		case word == "workdir", word == "copy", word == "add":
			current.addPaths(word, operands, instruction.Flags, expand)
		case word == "expose":
			current.addPorts(operands, expand)
		}
	}
	if found := stages[strings.ToLower(target)]; found != nil {
		current = found
	} else if target != "" && len(stages) > 0 && len(stages) < maxDepth {
		err = fmt.Errorf("its Dockerfile has no stage named %q", target)
	}
	return *current, bases, err
}

// suffixUnless gives a stage without a name a key that no name is.
func suffixUnless(named bool, index int) string {
	if named {
		return ""
	}
	return fmt.Sprint(" ", index)
}
