package compose

import (
	"bytes"
	"cmp"
	"maps"
	"strings"

	"github.com/compose-spec/compose-go/v2/dotenv"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// variable gives the value with which ${name} is interpolated.
func (c *converter) variable(name string) (string, bool) {
	if value, is := c.referenceTo(name); is {
		return value, true
	}
	c.usedVariables.Insert(name)
	return c.spendVariable(c.markedVariables, name)
}

// spendVariable looks a variable up, and spends its value from the budget. Once that is exhausted every
// value is empty, because a few lines can double a value many times over.
func (c *converter) spendVariable(variables map[string]string, name string) (string, bool) {
	value, set := variables[name]
	if c.budget.spendInterpolated(value); c.budget.exhausted() {
		return "", true
	}
	return value, set
}

// readVariables collects the variables for interpolation: those of the env files, and over them those of the options.
func (c *converter) readVariables() error {
	c.markedVariables = map[string]string{}
	given := maps.Clone(c.Variables)
	for name, value := range given {
		if c.Private != nil && name != "PWD" {
			given[name] = markPrivate(value)
		}
	}
	if len(c.EnvFiles) == 0 {
		if err := c.readProjectEnv(given); err != nil {
			return err
		}
	}
	for _, file := range c.EnvFiles {
		name, content, err := c.repository.Text("", file)
		if err != nil {
			return yamldoc.At(file, 0).Errorf("%v", err)
		}
		if err := c.parseEnvFile(name, content, c.markedVariables, given); err != nil {
			return err
		}
	}
	maps.Copy(c.markedVariables, given)
	c.markedVariables["PWD"] = cmp.Or(c.markedVariables["PWD"], ".") // Files write ${PWD}/data for ./data.
	for _, name := range c.settings.GeneratedSecrets {
		c.markedVariables[name] = reference(name)
	}
	c.variables = map[string]string{}
	for name, value := range c.markedVariables {
		c.variables[name] = unmarked(value)
	}
	return nil
}

// parseEnvFile adds a file's variables to into. A ${NAME} in the file is looked up in overrides, then in the lines above it, and then in into.
func (c *converter) parseEnvFile(name string, content []byte, into, overrides map[string]string) error {
	const maxEnvFileBytes = 128 << 10
	if len(content) > maxEnvFileBytes {
		return yamldoc.At(name, 0).Errorf("an env file may have %d KiB", maxEnvFileBytes>>10)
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
			if value, set := c.spendVariable(overrides, variable); set {
				return value, true
			}
			if value, set := c.spendVariable(parsed, variable); set {
				return value, true
			}
			return c.spendVariable(into, variable)
		}, dotenv.DotEnv)
	}
	if c.budget.exhausted() {
		err = errExhausted
	}
	switch {
	case err != nil && c.isPrivate(name):
		return privateEnvError(name, err)
	case err != nil:
		return parserError(name, err)
	}
	c.addVariables(into, parsed, name)
	return nil
}

// addVariables copies the variables of a file, and marks their values if the file is private.
func (c *converter) addVariables(into, variables map[string]string, file string) {
	private := c.isPrivate(file)
	for name, value := range variables {
		if into[name] = value; private {
			into[name] = markPrivate(value)
		}
	}
}

// environment gives a service the variables that Compose would: those of its env files in order, and over them those of its environment.
func (c *converter) environment(s *service) (map[string]string, error) {
	own := map[string]string{}
	unmarkNames(s.Environment)
	for name, value := range s.Environment.Resolve(c.variable) {
		if value != nil {
			own[name] = *value
		}
	}
	env, overrides := map[string]string{}, maps.Clone(own)
	maps.Copy(overrides, c.markedVariables)
	for _, file := range s.EnvFiles {
		if err := c.readServiceEnv(s, file, env, overrides); err != nil {
			return nil, err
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
		return nil, c.errorAt(s.at("environment"), "%v", errExhausted)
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
