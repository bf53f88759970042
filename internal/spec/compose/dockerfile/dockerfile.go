// Package dockerfile reads from a Dockerfile what the converter needs to know of an image that is not built yet.
// The file may be hostile, so what is past a limit is passed over. Less is then known of the image.
package dockerfile

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/parser"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	maxFileBytes = 64 << 10
	maxStages    = 64
	maxCopies    = 64
	// maxPorts is one more than a spec can list, so that the converter notices that there are too many.
	maxPorts = 65
)

// File is what a Dockerfile says of one build.
type File struct {
	Target Stage
	// Sources lists paths in the context that any stage copies or mounts by name. Of a pattern it has the folder.
	Sources []string
}

// Stage is one stage, with all that it has from the stages that it is built on.
type Stage struct {
	// Base is the image that the first of those stages starts from.
	Base   string
	Copies []Copy
	// Images lists the images and contexts that it starts from or copies from, through any other stage.
	Images []string
	// Names holds the names of those stages, in lower case.
	Names []string
	// Config is that of the stage's image. The ports that the Dockerfile states come before those of its base.
	Config v1alpha1.ImageConfig

	// exposed holds the operands of EXPOSE, such as 80, 53/udp or 8000-8002.
	exposed   []string
	variables variables
	// hasOwnCmd is true once this stage itself has had a CMD.
	hasOwnCmd bool
}

// Options say how a Dockerfile is built.
type Options struct {
	// Target is the stage to read. Without it, the last one is read.
	Target string
	Args   map[string]string
	// Base is the config of the image that the target starts from. A stage that starts from any other image is Unread.
	Base v1alpha1.ImageConfig
}

// Copy is one source of a COPY or an ADD.
type Copy struct {
	// From is a path in the build's context. It is empty for a copy from another stage or image. What such a stage has from the context gets an entry of its own.
	From string
	// To is an absolute path in the image.
	To string
}

// Read reads one build. A file that cannot be parsed gives an empty File whose config is Unread, since the builder will say what is wrong.
func Read(content []byte, options Options) (File, error) {
	unread := File{Target: Stage{Config: v1alpha1.ImageConfig{Unread: true}}}
	if len(content) > maxFileBytes {
		return unread, nil
	}
	parsed, err := parser.Parse(bytes.NewReader(content))
	if err != nil {
		return unread, nil //nolint:nilerr // The builder reports it.
	}
	r := &reader{expander: newExpander(parsed.EscapeToken), Options: options, globals: variables{}, named: map[string]*Stage{}}
	r.stage = &Stage{variables: r.globals, Config: unread.Target.Config}
	for _, instruction := range parsed.AST.Children {
		r.read(instruction)
	}
	target := r.named[strings.ToLower(options.Target)]
	if target == nil && options.Target != "" && len(r.stages) > 0 && len(r.stages) < maxStages {
		return File{}, fmt.Errorf("its Dockerfile has no stage named %q", options.Target)
	}
	file := File{*cmp.Or(target, r.stage), r.sources}
	file.Target.Config.Ports = NumberedPorts(slices.Concat(file.Target.exposed, file.Target.Config.Ports))
	if len(r.stages) == maxStages || hasOtherSyntax(content) {
		file.Target.Config.Unread = true
	}
	return file, nil
}

// hasOtherSyntax reports whether the file asks for a front end other than Docker's, which may give its instructions any meaning.
func hasOtherSyntax(content []byte) bool {
	image, _, _, found := parser.DetectSyntax(content)
	return found && !strings.Contains(image, "docker/dockerfile")
}

type reader struct {
	*expander
	Options
	// globals are the ARGs before the first FROM.
	globals variables
	// stage is the one that is being read.
	stage  *Stage
	named  map[string]*Stage
	stages []*Stage
	// passedOn counts the copies from one stage to another that have been followed.
	passedOn int
	sources  []string
}

func (r *reader) read(instruction *parser.Node) {
	var operands []string
	for node := instruction.Next; node != nil; node = node.Next {
		operands = append(operands, node.Value)
	}
	keyword, isList := strings.ToLower(instruction.Value), instruction.Attributes["json"]
	if len(operands) == 0 && keyword != "cmd" && keyword != "entrypoint" {
		return
	}
	r.readSources(instruction.Flags)
	r.readContextPaths(keyword, operands, instruction.Flags)
	switch config := &r.stage.Config; keyword {
	case "from":
		r.readFrom(operands)
	case "arg":
		r.readArg(operands)
	case "env":
		r.readEnv(operands)
	case "expose":
		r.readExpose(operands)
	case "workdir":
		config.WorkingDir = r.certain(r.absolute(operands[0]))
	case "copy", "add":
		r.readCopy(operands, instruction.Flags)
	case "user":
		config.User = r.certain(r.word(operands[0], r.stage.variables))
	case "volume":
		r.readVolume(operands)
	case "shell":
		config.Shell = operands
	case "cmd":
		config.Cmd, r.stage.hasOwnCmd = r.command(operands, isList), true
	case "entrypoint":
		if config.Entrypoint = r.command(operands, isList); !r.stage.hasOwnCmd {
			config.Cmd = nil
		}
	case "healthcheck":
		r.readHealthCheck(operands, instruction.Flags, isList)
	case "onbuild":
		config.OnBuild = true
	}
}

func (r *reader) readFrom(operands []string) {
	if len(r.stages) == maxStages {
		return
	}
	base := withoutUnknown(r.word(operands[0], r.globals))
	if earlier := r.named[strings.ToLower(base)]; earlier != nil {
		r.stage = &Stage{
			Base: earlier.Base, exposed: slices.Clip(earlier.exposed), Copies: slices.Clip(earlier.Copies), Names: slices.Clip(earlier.Names), Images: slices.Clip(earlier.Images),
			Config: inherited(earlier.Config), variables: maps.Clone(earlier.variables),
		}
	} else {
		r.stage = r.stageOn(base)
		r.stage.need(base)
	}
	r.stages = append(r.stages, r.stage)
	if len(operands) == 3 { // FROM image AS name
		name := strings.ToLower(operands[2])
		r.named[name], r.stage.Names = r.stage, append(r.stage.Names, name)
	}
}

// sourceInFlag matches the stage or image of COPY --from=NAME, and of RUN --mount=from=NAME.
var sourceInFlag = regexp.MustCompile(`^--(?:mount=(?:.*,)?)?from=([^,]+)`)

func (r *reader) readSources(flags []string) {
	for _, flag := range flags {
		match := sourceInFlag.FindStringSubmatch(flag)
		if match == nil {
			continue
		}
		if other := r.stageCalled(match[1]); other != nil {
			r.stage.need(other.Images...)
		} else {
			r.stage.need(match[1])
		}
	}
}

// stageCalled finds a stage by its name or its number, or gives nil.
func (r *reader) stageCalled(name string) *Stage {
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(r.stages) {
		return r.stages[i]
	}
	return r.named[strings.ToLower(name)]
}

func (s *Stage) need(images ...string) {
	for _, image := range images {
		if len(s.Images) < maxStages && image != "" && image != Scratch && !slices.Contains(s.Images, image) {
			s.Images = append(s.Images, image)
		}
	}
}

func (r *reader) readArg(operands []string) {
	for _, operand := range operands {
		name, fallback, hasFallback := strings.Cut(operand, "=")
		if value, given := r.Args[name]; given {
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
		r.stage.setEnv(operands[i])
	}
}

func (r *reader) readExpose(operands []string) {
	for _, operand := range operands {
		if room := maxPorts - len(r.stage.exposed); room > 0 {
			ports := slices.DeleteFunc(r.words(operand, r.stage.variables), func(port string) bool { return r.certain(port) == "" })
			r.stage.exposed = append(r.stage.exposed, ports[:min(room, len(ports))]...)
		}
	}
}

func (r *reader) readCopy(operands, flags []string) {
	to := withoutUnknown(r.absolute(operands[len(operands)-1]))
	other := slices.IndexFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--from") })
	for _, operand := range operands[:len(operands)-1] {
		from := withoutUnknown(r.word(operand, r.stage.variables))
		if other < 0 {
			r.stage.addCopy(Copy{From: from, To: to})
			continue
		}
		r.stage.addCopy(Copy{To: to})
		if stage := r.stageCalled(strings.TrimPrefix(flags[other], "--from=")); stage != nil && from != "" && r.passedOn < maxCopies {
			r.passedOn++
			r.stage.passOn(stage.Copies, path.Join("/", from), to)
		}
	}
}

func (s *Stage) addCopy(copied Copy) {
	if len(s.Copies) < maxCopies && len(copied.From)+len(copied.To) <= 4*maxWordBytes && !slices.Contains(s.Copies, copied) {
		s.Copies = append(s.Copies, copied)
	}
}

// passOn adds what another stage has from the context at a path, or below it, which this stage copies to another.
func (s *Stage) passOn(theirs []Copy, from, to string) {
	below := func(name, folder string) (string, bool) {
		return strings.CutPrefix(name+"/", strings.TrimSuffix(folder, "/")+"/")
	}
	for _, copied := range theirs {
		if copied.From == "" {
			continue
		}
		if rest, is := below(copied.To, from); is {
			s.addCopy(Copy{From: copied.From, To: path.Join(to, rest)})
		} else if rest, is := below(from, copied.To); is {
			s.addCopy(Copy{From: path.Join(copied.From, rest), To: to})
		}
	}
}

// absolute expands a path in the image, which may count from the working folder.
func (r *reader) absolute(operand string) string {
	name := r.word(operand, r.stage.variables)
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", r.stage.Config.WorkingDir, name)
}
