package compose

import (
	"cmp"
	"fmt"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// sealedPrefix starts the variables through which a command, or a value with a reference in it, reads sealed text.
const sealedPrefix = "PREVIEW_SEALED_"

// sealer seals what is private of one container.
type sealer struct {
	*converter
	// variables hold the pieces of longer texts, and must come before the container's other variables.
	variables []v1alpha1.EnvVar
	err       error
}

// seals reports whether a part that may be private is to be sealed. It records one that is private and stays as text.
func (s *sealer) seals(private bool, part string) bool {
	if private && s.Seal == nil && !slices.Contains(s.result.Unsealed, part) {
		s.result.Unsealed = append(s.result.Unsealed, part)
	}
	return private && s.Seal != nil
}

func (s *sealer) seal(value []byte) string {
	sealed, err := s.Seal(value)
	s.err = cmp.Or(s.err, err)
	return sealed
}

// byReference turns a text into references alone: those that it had, and one for each piece around them.
func (s *sealer) byReference(text string) (written string) {
	between := references.FindAllString(text, -1)
	for i, piece := range references.Split(text, -1) {
		if piece != "" {
			name := fmt.Sprint(sealedPrefix, len(s.variables)+1)
			s.variables, written = append(s.variables, v1alpha1.EnvVar{Name: name, Sealed: s.seal([]byte(piece))}), written+reference(name)
		}
		if i < len(between) {
			written += between[i]
		}
	}
	return written
}

func (s *sealer) variable(name, value string, private bool) v1alpha1.EnvVar {
	switch {
	case !s.seals(private, name):
		return v1alpha1.EnvVar{Name: name, Value: forKubernetes(value)}
	case references.MatchString(value):
		return v1alpha1.EnvVar{Name: name, Value: forKubernetes(s.byReference(value))}
	default:
		return v1alpha1.EnvVar{Name: name, Sealed: s.seal([]byte(value))}
	}
}

func (s *sealer) words(line []string, private []bool, part string) []string {
	line = slices.Clone(line)
	for i, word := range line {
		if s.seals(i < len(private) && private[i], part) {
			line[i] = s.byReference(word)
		}
	}
	return line
}

// files seals the contents that the earlier stages have marked Sealed, and left as they are.
func (s *sealer) files(all []v1alpha1.Files) []v1alpha1.Files {
	all = slices.Clone(all)
	for i := range all {
		files := &all[i]
		files.Content = s.content(files.Content, files.MountPath)
		if files.Entries == nil {
			continue
		}
		files.Entries = new(slices.Clone(*files.Entries))
		for j, entry := range *files.Entries {
			(*files.Entries)[j].Content = s.content(entry.Content, files.MountPath)
		}
	}
	return all
}

func (s *sealer) content(content v1alpha1.Content, at v1alpha1.MountPath) v1alpha1.Content {
	if content.Sealed = s.seals(content.Sealed, string(at)); content.Sealed {
		value, _ := workload.Bytes(content) // The converter has encoded it.
		content.Text, content.Base64 = nil, new(s.seal(value))
	}
	return content
}
