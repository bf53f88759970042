package compose

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/dotenv"
	"github.com/compose-spec/compose-go/v2/template"
)

// A variable whose value only the cluster knows passes through interpolation as its name between two private-use characters.
const referenceStart, referenceEnd = "\uE000", "\uE001"

var references = regexp.MustCompile(referenceStart + `([\w.-]+)` + referenceEnd)

func reference(name string) string { return referenceStart + name + referenceEnd }

// shown puts references back as they were written.
func shown(text string) string {
	return forShell(strings.ReplaceAll(text, referenceStart+providedPrefix, referenceStart))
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
	return c.spent(c.variables, name)
}

// spent looks a variable up, and gives nothing once the budget is gone: a few lines can double a value many times.
func (c *converter) spent(variables map[string]string, name string) (string, bool) {
	value, set := variables[name]
	if c.budget.spendText(value); c.budget.exhausted() {
		return "", true
	}
	return value, set
}

// substitute interpolates as Compose does, and notes a variable that is not set.
func (c *converter) substitute(text string, mapping template.Mapping) (string, error) {
	return template.SubstituteWithOptions(text, mapping, template.WithReplacementFunction(func(match string, mapping template.Mapping, config *template.Config) (string, error) {
		value, set, err := template.DefaultReplacementAppliedFunc(match, mapping, config)
		if err == nil && !set {
			c.note(nil, "%.100s is not set, so it is empty", match)
		}
		return value, err
	}))
}

func (c *converter) readVariables() error {
	c.variables = map[string]string{}
	files := c.EnvFiles
	if _, info, err := c.repository.resolve(c.folder, ".env"); len(files) == 0 && !errors.Is(err, errAbsent) && (err != nil || !info.IsDir()) {
		files = []string{path.Join(c.folder, ".env")}
	}
	for _, file := range files {
		name, content, err := c.repository.text("", file)
		if err != nil {
			return &Error{File: file, Cause: err.Error()}
		}
		if err := c.parseEnvFile(name, content, c.variables, c.Variables); err != nil {
			return err
		}
	}
	maps.Copy(c.variables, c.Variables)
	c.variables["PWD"] = cmp.Or(c.variables["PWD"], ".") // Files write ${PWD}/data for ./data.
	for _, name := range c.settings.GeneratedSecrets {
		c.variables[name] = reference(name)
	}
	return nil
}

// parseEnvFile adds a file's variables to into. A value may name those in first, and failing that an earlier one.
func (c *converter) parseEnvFile(name string, content []byte, into, first map[string]string) error {
	const largestEnvFile = 128 << 10
	if len(content) > largestEnvFile {
		return &Error{File: name, Cause: fmt.Sprintf("an env file may have %d KiB", largestEnvFile>>10)}
	}
	if bytes.Count(content, []byte("\r")) > bytes.Count(content, []byte("\n")) {
		return &Error{File: name, Cause: "its lines end in CR alone, which Compose takes for one line. Save it with LF or CRLF"}
	}
	var err error
	if c.budget.spendText(string(content)); !c.budget.exhausted() {
		err = dotenv.ParseWithFormat(bytes.NewReader(content), name, into, func(variable string) (string, bool) {
			if value, is := c.referenceTo(variable); is {
				return value, true
			}
			if value, set := c.spent(first, variable); set {
				return value, true
			}
			return c.spent(into, variable)
		}, dotenv.DotEnv)
	}
	if c.budget.exhausted() {
		err = errExhausted
	}
	if err != nil {
		return parserFault(name, err)
	}
	return nil
}

// environment gives a service the variables that Compose would: its env files in order, and then its own.
func (c *converter) environment(s *service) (map[string]string, error) {
	own := map[string]string{}
	for name, value := range s.Environment.Resolve(c.variable) {
		if value != nil {
			own[name] = *value
		}
	}
	env, first := map[string]string{}, maps.Clone(own)
	maps.Copy(first, c.variables)
	for _, file := range s.EnvFiles {
		name, content, err := c.repository.text(c.folder, file.Path)
		switch at := s.at("env_file", file.Path); {
		case errors.Is(err, errAbsent) && !bool(file.Required):
		case errors.Is(err, errAbsent):
			return nil, c.fault(at, "the repository lacks %s. Commit it, or mark it required: false and give its values in another way", file.Path)
		case err != nil:
			return nil, c.fault(at, "%s cannot be read: %v", file.Path, err)
		case file.Format == "raw":
			c.parseRaw(string(content), env)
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
	return env, nil
}

// parseRaw reads the format of docker run --env-file, which has no quotes and no variables.
func (c *converter) parseRaw(content string, into map[string]string) {
	c.budget.text -= len(content)
	for line := range strings.Lines(content) {
		if name, value, set := strings.Cut(strings.TrimLeft(strings.TrimRight(line, "\r\n"), " \t"), "="); set && !strings.HasPrefix(name, "#") {
			into[name] = value
		}
	}
}
