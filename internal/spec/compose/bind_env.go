package compose

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// Laravel, Symfony and dotenv read the .env of a bound project, which Git ignores. This file gives them its example.

// addEnvFile puts the example of .env at the top of a bound folder that lacks that file, as a developer would.
func (m *mounter) addEnvFile(b *bind) {
	s, name := b.service, path.Join(b.source, dotEnv)
	if !m.maySearch("") || s.known.Kind == catalog.Proxy || s.known.Kind == catalog.Backing || b.isConfiguration() || m.isTaken(s, path.Join(b.target(), dotEnv)) {
		return
	}
	_, _, err := m.repository.Resolve("", name)
	isOnThisMachine := err == nil
	if isOnThisMachine && (!m.isIgnored(name) || b.isInImage && !m.isLeftOutOf(s.build, name)) {
		return
	}
	example, found := m.readExample("", examplesOf(name))
	if found = found && !m.isIgnored(example.name); found && m.makesEnvFile(b, path.Base(example.name)) {
		return
	}
	if found && !m.withoutExamples && len(s.mounts) < maxMountsWithParts {
		if files, err := m.inlineExample(s, example, name); err == nil {
			m.addPart(b, dotEnv, files)
			if !isOnThisMachine {
				m.noteExample(example, name)
				return
			}
			m.note(b.at(), "%s stands in for %s, which Git ignores. To have your own there, sealed, bind that file by itself", example.name, name)
			return
		}
	}
	if isOnThisMachine && len(s.EnvFiles) == 0 {
		m.note(b.at(), "%s is left out, since Git ignores it. If the service reads that file, bind it by itself", name)
	}
}

var (
	// scriptName matches a word of a command that may be a shell script.
	scriptName    = regexp.MustCompile(`[\w./-]*(\.sh\b|entrypoint|start)[\w.-]*`)
	writesEnvFile = regexp.MustCompile(`\b(cp|mv|ln) [^\n;&|]*\.env(\s|$)`)
)

// makesEnvFile reports whether a service makes its own .env, in its Dockerfile, its command or a script of those.
// Such a script often generates a key, but only if it has had to copy the example itself.
func (m *mounter) makesEnvFile(b *bind, example string) bool {
	const maxScripts = 8
	s := b.service
	texts := slices.Concat(s.Entrypoint, s.Command, s.config.Entrypoint, s.config.Cmd)
	var scripts []string
	line := strings.Join(texts, " ")
	if !m.maySearch(line) {
		return false
	}
	for _, word := range scriptName.FindAllString(line, maxScripts) {
		scripts = append(scripts, path.Join(b.source, strings.TrimPrefix(word, b.target())))
	}
	if s.build != nil && !s.build.Remote {
		if b.isInImage { // Otherwise the bind hides what the build has made.
			texts = append(texts, string(s.build.text))
		}
		for _, copied := range s.build.dockerfile.Target.Copies {
			if scriptName.MatchString(copied.From) {
				scripts = append(scripts, path.Join(s.build.Context, copied.From))
			}
		}
	}
	for _, script := range scripts[:min(len(scripts), maxScripts)] {
		_, content, _ := m.repository.Text("", script) // Most words are no file of the repository.
		texts = append(texts, string(content))
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		return m.maySearch(text) && (strings.Contains(text, example) || writesEnvFile.MatchString(text))
	})
}

// maySearch counts a script or an example, and reports whether the limit leaves room for it. Hundreds of binds may share a long one.
func (m *mounter) maySearch(text string) bool {
	const maxSearchedBytes = 512 << 10
	m.searchedBytes += len(text)
	return m.searchedBytes <= maxSearchedBytes
}

// inlineExample gives the content of a bound file from its example. That of an env file gets the values that the
// rest of the project has, or the app would sign in to its database with the example's password.
func (m *mounter) inlineExample(s *service, example envFile, name string) (v1alpha1.Files, error) {
	if !IsEnvFileName(path.Base(name)) || !yamldoc.IsText(example.content) {
		return m.inlineFile(example.name)
	}
	if !m.maySearch(string(example.content)) {
		return v1alpha1.Files{}, errNoRoom
	}
	values := m.Variables
	if m.isOnLaptop() {
		values = map[string]string{}
		for _, line := range envLine.FindAllStringSubmatch(string(example.content), -1) {
			if value, set := m.markedVariables[line[1]]; set && m.usedVariables.Has(line[1]) && isMarked(value) {
				values[line[1]] = value
			}
		}
	}
	text := withValues(string(example.content), values)
	content := inlineText(text)
	if err := m.takeRoom(sizeOf(content)); err != nil {
		return v1alpha1.Files{}, err
	}
	if m.isPrivate(example.name) {
		content.Sealed = true
	} else {
		s.exampleTexts = append(s.exampleTexts, text)
	}
	return v1alpha1.Files{Content: content}, nil
}

// plainVariable matches a line of an env file whose value means the same to every reader.
var plainVariable = regexp.MustCompile(`(?m)^(?:export )?(\w+)=["']?([\w.,:/ -]+?)["']?(?: +#.*| *)\r?$`)

// exampleVariables gives the variables that a service reads from the examples in its binds, and has from nowhere else.
// The readers of such files let the environment win, so that is where a value with the preview's hosts can go.
func (c *converter) exampleVariables(s *service) map[string]string {
	env := map[string]string{}
	for _, text := range s.exampleTexts {
		for _, match := range plainVariable.FindAllStringSubmatch(text, -1) {
			_, isOwn := s.env[match[1]]
			if _, isProvided := c.Provided[match[1]]; !isOwn && !isProvided {
				env[match[1]] = match[2]
			}
		}
	}
	for _, entry := range s.config.Env {
		name, _, _ := strings.Cut(entry, "=")
		delete(env, name)
	}
	return env
}

var (
	// envLine matches one variable of an env file, whose value may have several lines if it is quoted.
	envLine   = regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:"(?:[^"\\]|\\.)*"|'[^']*')?[^\r\n]*`)
	bareValue = regexp.MustCompile(`^[\w.,:/@+=%` + privateMark + `-]*$`)
)

// withValues sets variables in the text of an env file. Each stays in its place, since a later line may refer to it.
func withValues(text string, values map[string]string) string {
	values = maps.Clone(values)
	maps.DeleteFunc(values, func(_, value string) bool { return referencePattern.MatchString(value) })
	lacking := maps.Clone(values)
	text = envLine.ReplaceAllStringFunc(text, func(line string) string {
		name := envLine.FindStringSubmatch(line)[1]
		value, given := values[name]
		if !given {
			return line
		}
		if _, isFirst := lacking[name]; !isFirst {
			return "" // A long value that the file sets many times would multiply its size.
		}
		delete(lacking, name)
		return name + "=" + quoteValue(value)
	})
	for _, name := range slices.Sorted(maps.Keys(lacking)) {
		text = strings.TrimSuffix(text, "\n") + "\n" + name + "=" + quoteValue(lacking[name]) + "\n"
	}
	return text
}

// quoteValue uses the plainest form that has the value, since the readers of env files differ in their escapes.
func quoteValue(value string) string {
	switch {
	case bareValue.MatchString(value):
		return value
	case !strings.ContainsAny(value, "'\n"):
		return "'" + value + "'"
	default:
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "\n", `\n`).Replace(value) + `"`
	}
}
