package compose

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/internal/spec/compose/repository"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

const dotEnv = ".env"

// envFile is an env file, or the example that a developer would copy to it.
type envFile struct {
	// name is the path from the root of the file that was read.
	name      string
	content   []byte
	isExample bool
}

// IsEnvFileName reports whether a name without its folder is an env file's, such as .env.local or db.env.
func IsEnvFileName(base string) bool {
	return strings.HasPrefix(base, dotEnv) || path.Ext(base) == dotEnv
}

// examplesOf lists where the example of a file may be, as in .env.example, .env-sample, example.env, env.dist and database.example.yml.
func examplesOf(file string) (examples []string) {
	folder, base := path.Split(file)
	extension := path.Ext(base)
	for _, word := range []string{"example", "sample", "dist"} {
		examples = append(examples, file+"."+word, file+"-"+word)
		if base == dotEnv {
			examples = append(examples, folder+"env."+word, folder+word+dotEnv)
		} else if extension != "" {
			examples = append(examples, strings.TrimSuffix(file, extension)+"."+word+extension)
		}
	}
	if IsEnvFileName(base) { // Any other file's template is more often the input of a program such as envsubst.
		examples = append(examples, file+".template")
	}
	return examples
}

// readExample reads the first of some examples that is there.
func (c *converter) readExample(folder string, examples []string) (envFile, bool) {
	for _, example := range examples {
		if name, content, err := c.repository.Text(folder, example); err == nil {
			return envFile{name: name, content: content, isExample: true}, true
		}
	}
	return envFile{}, false
}

// readEnvFile reads an env file. If the repository lacks it, it reads the first of its examples, or else of the others, that is there.
func (c *converter) readEnvFile(folder, file string, otherExamples ...string) (envFile, error) {
	name, content, err := c.repository.Text(folder, file)
	if errors.Is(err, repository.ErrAbsent) {
		if example, found := c.readExample(folder, append(examplesOf(file), otherExamples...)); found {
			return example, nil
		}
		name = ""
	}
	return envFile{name: name, content: content}, err
}

// noteExample says once, however many services read it, that an example stands in for a file.
func (c *converter) noteExample(example envFile, file string) {
	wayOut := "Give other values in the PreviewSource's spec.from.variables, or if they are private in its spec.from.envFrom"
	if c.isOnLaptop() {
		wayOut = "For other values, copy it there and edit it"
	}
	c.noteFile(example.name, "it stands in for "+path.Base(file)+", which the repository lacks. "+wayOut)
}

func (c *converter) noteFile(file, text string) {
	if note := (Note{yamldoc.At(file, 0), text}); !slices.Contains(c.result.Notes, note) {
		c.result.Notes = append(c.result.Notes, note)
	}
}

// reconsiderExamples converts the project again without the examples that Compose does not need, where those may have done harm.
// A project that works on a fresh clone must not be refused for one, and a database that runs must keep its password.
func (c *converter) reconsiderExamples(files fs.FS, with Result, failure error) (Result, error) {
	var running, changed map[fact]string
	if failure == nil && c.Running != nil {
		running, changed = factsOf(c.Running), factsAfter(&with.Spec, c.Running)
	}
	fault, isFault := errors.AsType[*yamldoc.Error](failure)
	if !isFault && len(guardedChanges(running, changed)) == 0 {
		return with, failure
	}
	plain := newConverter(files, c.Options)
	plain.withoutExamples = true
	without, err := plain.convert()
	switch _, isAlsoFault := errors.AsType[*yamldoc.Error](err); {
	case isAlsoFault:
		return with, failure
	case err != nil:
		return Result{}, err
	case isFault:
		plain.noteFile(c.optionalExample, "it does not stand in, since the project would be refused: "+fault.Prefix(fault.Cause))
		return plain.result, nil
	}
	harmed := harmedByExamples(running, changed, factsAfter(&without.Spec, c.Running))
	if len(harmed) == 0 {
		return with, nil
	}
	plain.noteFile(c.optionalExample, "it does not stand in, since this preview has started without it, and it would change "+strings.Join(harmed, " and ")+". To use it, delete the preview so that it is made anew")
	return plain.result, nil
}

// isOnLaptop reports whether Variables are a shell's, of which a container gets only those that it names. Otherwise they are a source's .env.
func (c *converter) isOnLaptop() bool { return c.Private != nil }

// readProjectEnv reads the .env beside the Compose file, which is for interpolation.
func (c *converter) readProjectEnv(overrides map[string]string) error {
	if _, info, err := c.repository.Resolve(c.folder, dotEnv); err == nil && info.IsDir() {
		return nil
	}
	file, err := c.readEnvFile(c.folder, dotEnv)
	if errors.Is(err, repository.ErrAbsent) || file.isExample && c.withoutExamples {
		return nil
	} else if err != nil {
		return yamldoc.At(path.Join(c.folder, dotEnv), 0).Errorf("%v", err)
	}
	err = c.parseEnvFile(file.name, file.content, c.markedVariables, overrides)
	switch {
	case !file.isExample || c.budget.exhausted():
		return err
	case err != nil: // Compose does not need this file, so a project must not fail for it.
		c.noteFile(file.name, "it does not stand in for .env, since Compose could not read it. Write each line as NAME=VALUE, and end it with LF or CRLF")
	default:
		c.optionalExample = cmp.Or(c.optionalExample, file.name)
		c.noteExample(file, dotEnv)
	}
	return nil
}

// readServiceEnv adds one of a service's env files to env. A source's variables go on top of one that the repository lacks.
func (c *converter) readServiceEnv(s *service, wanted types.EnvFile, env, overrides map[string]string) error {
	var otherExamples []string
	if folder, base := path.Split(wanted.Path); strings.HasPrefix(base, dotEnv+".") && bool(wanted.Required) {
		otherExamples = examplesOf(folder + dotEnv) // As for .env.local.
	}
	file, err := c.readEnvFile(c.folder, wanted.Path, otherExamples...)
	if !bool(wanted.Required) && (file.isExample || errors.Is(err, repository.ErrAbsent)) {
		if c.optionalExample = cmp.Or(c.optionalExample, file.name); c.withoutExamples {
			return nil
		}
	}
	hasVariables := !c.isOnLaptop() && len(c.Variables) > 0
	switch at, isAbsent := s.at("env_file", wanted.Path), errors.Is(err, repository.ErrAbsent); {
	case isAbsent && hasVariables && path.Base(wanted.Path) == dotEnv:
		c.explain(at, "the repository lacks %s, so the source's variables stand in for it", wanted.Path)
	case isAbsent && (!bool(wanted.Required) || c.OnlyBuilds):
		return nil
	case isAbsent && c.isOnLaptop():
		return c.errorAt(at, "the repository lacks %s. Create it, commit an example of it as %[1]s.example, or mark it required: false", wanted.Path)
	case isAbsent:
		return c.errorAt(at, "the repository lacks %s. Commit it, or an example of it as %[1]s.example, or mark it required: false", wanted.Path)
	case err != nil:
		return c.errorAt(at, "%s cannot be read: %v", wanted.Path, err)
	case wanted.Format == "raw":
		c.addVariables(env, c.parseRaw(string(file.content)), file.name)
	default:
		if err := c.parseEnvFile(file.name, file.content, env, overrides); err != nil {
			return err
		}
	}
	if file.isExample {
		c.noteExample(file, wanted.Path)
	}
	if hasVariables && (file.isExample || err != nil) {
		maps.Copy(env, c.Variables)
	}
	return nil
}
