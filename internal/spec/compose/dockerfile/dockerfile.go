// Package dockerfile reads from a Dockerfile what the converter needs to know of an image that is not built yet.
// The file may be hostile, so what is past a limit is passed over. Less is then known of the image.
package dockerfile

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/parser"
)

const (
	maxFileBytes = 64 << 10
	maxStages    = 64
	maxCopies    = 32
	// maxPorts is one more than a spec can list, so that the converter notices that there are too many.
	maxPorts = 65
)

// File is what a Dockerfile says of one build.
type File struct {
	Target Stage
	// Bases lists the image that each of the file's stages starts from.
	Bases []string
}

// Stage is one stage, with all that it has from the stages that it is built on.
type Stage struct {
	// Base is the image that the first of those stages starts from.
	Base string
	// Ports holds the operands of EXPOSE, such as 80, 53/udp or 8000-8002.
	Ports  []string
	Copies []Copy

	variables variables
	workdir   string
}

// Copy is one source of a COPY or an ADD.
type Copy struct {
	// From is a path in the build's context. It is empty for a copy from another stage or image.
	From string
	// To is an absolute path in the image.
	To string
}

// Read reads the target stage, or the last one if target is empty. A file that cannot be parsed gives an empty File, since the builder will say what is wrong.
func Read(content []byte, target string, args map[string]string) (File, error) {
	if len(content) > maxFileBytes {
		return File{}, nil
	}
	parsed, err := parser.Parse(bytes.NewReader(content))
	if err != nil {
		return File{}, nil //nolint:nilerr // The builder reports it.
	}
	r := &reader{expander: newExpander(parsed.EscapeToken), args: args, globals: variables{}, named: map[string]*Stage{}}
	r.stage = &Stage{variables: r.globals}
	for _, instruction := range parsed.AST.Children {
		r.read(instruction)
	}
	if stage := r.named[strings.ToLower(target)]; stage != nil {
		return File{*stage, r.bases}, nil
	}
	if target != "" && len(r.bases) > 0 && len(r.bases) < maxStages {
		return File{}, fmt.Errorf("its Dockerfile has no stage named %q", target)
	}
	return File{*r.stage, r.bases}, nil
}

type reader struct {
	*expander
	// args are the build's arguments, and globals the ARGs before the first FROM.
	args, globals variables
	// stage is the one that is being read.
	stage *Stage
	named map[string]*Stage
	bases []string
}

func (r *reader) read(instruction *parser.Node) {
	var operands []string
	for node := instruction.Next; node != nil; node = node.Next {
		operands = append(operands, node.Value)
	}
	if len(operands) == 0 {
		return
	}
	switch strings.ToLower(instruction.Value) {
	case "from":
		r.readFrom(operands)
	case "arg":
		r.readArg(operands)
	case "env":
		r.readEnv(operands)
	case "expose":
		r.readExpose(operands)
	case "workdir":
		if folder := r.absolute(operands[0]); len(folder) <= maxWordBytes {
			r.stage.workdir = folder
		}
	case "copy", "add":
		r.readCopy(operands, instruction.Flags)
	}
}

func (r *reader) readFrom(operands []string) {
	if len(r.bases) == maxStages {
		return
	}
	r.stage = &Stage{Base: r.word(operands[0], r.globals), variables: variables{}}
	if earlier := r.named[strings.ToLower(r.stage.Base)]; earlier != nil {
		r.stage = &Stage{earlier.Base, slices.Clip(earlier.Ports), slices.Clip(earlier.Copies), maps.Clone(earlier.variables), earlier.workdir}
	}
	r.bases = append(r.bases, r.stage.Base)
	if len(operands) == 3 { // FROM image AS name
		r.named[strings.ToLower(operands[2])] = r.stage
	}
}

func (r *reader) readArg(operands []string) {
	for _, operand := range operands {
		name, fallback, hasFallback := strings.Cut(operand, "=")
		if value, given := r.args[name]; given {
			r.stage.variables.set(name, value)
		} else if hasFallback {
			r.stage.variables.set(name, r.word(fallback, r.stage.variables))
		} else if value, global := r.globals[name]; global {
			r.stage.variables.set(name, value)
		}
	}
}

// readEnv gets three operands for each variable: the name, the value, and the separator between them.
func (r *reader) readEnv(operands []string) {
	// Every value sees the variables as they were before this instruction.
	for i := 0; i+2 < len(operands); i += 3 {
		operands[i+1] = r.word(operands[i+1], r.stage.variables)
	}
	for i := 0; i+2 < len(operands); i += 3 {
		r.stage.variables.set(operands[i], operands[i+1])
	}
}

func (r *reader) readExpose(operands []string) {
	for _, operand := range operands {
		if room := maxPorts - len(r.stage.Ports); room > 0 {
			ports := r.words(operand, r.stage.variables)
			r.stage.Ports = append(r.stage.Ports, ports[:min(room, len(ports))]...)
		}
	}
}

func (r *reader) readCopy(operands, flags []string) {
	to := r.absolute(operands[len(operands)-1])
	fromOtherStage := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--from") })
	for _, from := range operands[:len(operands)-1] {
		if fromOtherStage {
			from = ""
		}
		if len(r.stage.Copies) < maxCopies {
			r.stage.Copies = append(r.stage.Copies, Copy{From: r.word(from, r.stage.variables), To: to})
		}
	}
}

// absolute expands a path in the image, which may count from the working folder.
func (r *reader) absolute(operand string) string {
	name := r.word(operand, r.stage.variables)
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", r.stage.workdir, name)
}
