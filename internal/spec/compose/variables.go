package compose

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/dotenv"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// A variable whose value only the cluster knows passes through interpolation as its name between two private-use characters.
const referenceStart, referenceEnd = "\uE000", "\uE001"

var references = regexp.MustCompile(referenceStart + `([\w.-]+)` + referenceEnd)

func reference(name string) string { return referenceStart + name + referenceEnd }

// shown puts references back as they were written.
func shown(text string) string {
	return forShell(strings.ReplaceAll(unmarked(text), referenceStart+providedPrefix, referenceStart))
}

// forShell writes each reference as a shell reads that variable.
func forShell(text string) string { return references.ReplaceAllString(text, "$${$1}") }

// forKubernetes keeps each dollar sign from being expanded, and then writes the references.
func forKubernetes(text string) string {
	return references.ReplaceAllString(strings.ReplaceAll(text, "$", "$$"), "$$($1)")
}

const (
	urlVariable   = "PREVIEW_URL"
	hostURLPrefix = urlVariable + "_"
)

func (c *converter) isReference(name string) bool {
	return name == urlVariable || name == "PREVIEW_HOST" || name == "PREVIEW_NAME" || strings.HasPrefix(name, hostURLPrefix) ||
		slices.Contains(c.settings.GeneratedSecrets, name)
}

// referenceTo is the value of a variable that only the cluster knows.
func (c *converter) referenceTo(name string) (string, bool) {
	if c.isReference(name) {
		return reference(name), true
	}
	return c.providedReference(name)
}

func (c *converter) variable(name string) (string, bool) {
	if value, is := c.referenceTo(name); is {
		return value, true
	}
	return c.spent(c.marked, name)
}

// spent looks a variable up, and gives nothing once the budget is gone: a few lines can double a value many times.
func (c *converter) spent(variables map[string]string, name string) (string, bool) {
	value, set := variables[name]
	if c.budget.spendInterpolated(value); c.budget.exhausted() {
		return "", true
	}
	return value, set
}

func (c *converter) readVariables() error {
	c.marked = map[string]string{}
	given := maps.Clone(c.Variables)
	for name, value := range given {
		if c.Private != nil && name != "PWD" {
			given[name] = markPrivate(value)
		}
	}
	files := c.EnvFiles
	if _, info, err := c.repository.resolve(c.folder, ".env"); len(files) == 0 && !errors.Is(err, errAbsent) && (err != nil || !info.IsDir()) {
		files = []string{path.Join(c.folder, ".env")}
	}
	for _, file := range files {
		name, content, err := c.repository.text("", file)
		if err != nil {
			return yamldoc.At(file, 0).Errorf("%v", err)
		}
		if err := c.parseEnvFile(name, content, c.marked, given); err != nil {
			return err
		}
	}
	maps.Copy(c.marked, given)
	c.marked["PWD"] = cmp.Or(c.marked["PWD"], ".") // Files write ${PWD}/data for ./data.
	for _, name := range c.settings.GeneratedSecrets {
		c.marked[name] = reference(name)
	}
	c.variables = map[string]string{}
	for name, value := range c.marked {
		c.variables[name] = unmarked(value)
	}
	return nil
}

// parseEnvFile adds a file's variables to into. A value may name those in first, and failing that an earlier one.
func (c *converter) parseEnvFile(name string, content []byte, into, first map[string]string) error {
	const largestEnvFile = 128 << 10
	if len(content) > largestEnvFile {
		return yamldoc.At(name, 0).Errorf("an env file may have %d KiB", largestEnvFile>>10)
	}
	if bytes.Count(content, []byte("\r")) > bytes.Count(content, []byte("\n")) {
		return yamldoc.At(name, 0).Errorf("its lines end in CR alone, which Compose takes for one line. Save it with LF or CRLF")
	}
	var err error
	parsed := map[string]string{}
	if c.budget.spendInterpolated(string(content)); !c.budget.exhausted() {
		err = dotenv.ParseWithFormat(bytes.NewReader(content), name, parsed, func(variable string) (string, bool) {
			if value, is := c.referenceTo(variable); is {
				return value, true
			}
			if value, set := c.spent(first, variable); set {
				return value, true
			}
			if value, set := c.spent(parsed, variable); set {
				return value, true
			}
			return c.spent(into, variable)
		}, dotenv.DotEnv)
	}
	if c.budget.exhausted() {
		err = errExhausted
	}
	switch {
	case err != nil && c.isPrivate(name):
		return privateEnvFault(name, err)
	case err != nil:
		return parserFault(name, err)
	}
	c.addVariables(into, parsed, name)
	return nil
}

// addVariables copies the variables of a file, and marks them if that is private.
func (c *converter) addVariables(into, variables map[string]string, file string) {
	private := c.isPrivate(file)
	for name, value := range variables {
		if into[name] = value; private {
			into[name] = markPrivate(value)
		}
	}
}

// environment gives a service the variables that Compose would: its env files in order, and then its own.
func (c *converter) environment(s *service) (map[string]string, error) {
	own := map[string]string{}
	unmarkNames(s.Environment)
	for name, value := range s.Environment.Resolve(c.variable) {
		if value != nil {
			own[name] = *value
		}
	}
	env, first := map[string]string{}, maps.Clone(own)
	maps.Copy(first, c.marked)
	for _, file := range s.EnvFiles {
		name, content, err := c.repository.text(c.folder, file.Path)
		switch at := s.at("env_file", file.Path); {
		case errors.Is(err, errAbsent) && !bool(file.Required):
		case errors.Is(err, errAbsent):
			return nil, c.fault(at, "the repository lacks %s. Commit it, or mark it required: false and give its values in another way", file.Path)
		case err != nil:
			return nil, c.fault(at, "%s cannot be read: %v", file.Path, err)
		case file.Format == "raw":
			c.addVariables(env, c.parseRaw(string(content)), name)
		default:
			if err := c.parseEnvFile(name, content, env, first); err != nil {
				return nil, err
			}
		}
	}
	for name := range env {
		if value, provided := c.providedReference(name); provided {
			env[name] = value
		}
	}
	// A key that the service lists with no value, and that no variable fills, is unset even if an env file has it.
	for name := range s.Environment {
		delete(env, name)
	}
	if maps.Copy(env, own); c.budget.exhausted() {
		return nil, c.fault(s.at("environment"), "%v", errExhausted)
	}
	c.unmarkEnv(s, env)
	return env, nil
}

// parseRaw reads the format of docker run --env-file, which has no quotes and no variables.
func (c *converter) parseRaw(content string) map[string]string {
	variables := map[string]string{}
	c.budget.SpendText(len(content))
	for line := range strings.Lines(content) {
		if name, value, set := strings.Cut(strings.TrimLeft(strings.TrimRight(line, "\r\n"), " \t"), "="); set && !strings.HasPrefix(name, "#") {
			variables[name] = value
		}
	}
	return variables
}
