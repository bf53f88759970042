package compose

import (
	"cmp"
	"fmt"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// sealedPrefix starts the names of the variables that hold sealed pieces of a longer text, such as a command.
const sealedPrefix = "PREVIEW_SEALED_"

// sealer seals the private texts and files of one container.
type sealer struct {
	*converter
	// variables hold the pieces of longer texts, and must come before the container's other variables.
	variables []v1alpha1.EnvVar
	err       error
}

// shouldSeal reports whether a part of the container is to be sealed. If it is private and there is no Seal, it is added to Result.Unsealed.
func (s *sealer) shouldSeal(private bool, part string) bool {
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

// sealPieces seals the text around a text's references, each piece into a variable of its own. It returns a text that is made only of references.
func (s *sealer) sealPieces(text string) (written string) {
	between := referencePattern.FindAllString(text, -1)
	for i, piece := range referencePattern.Split(text, -1) {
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
	case !s.shouldSeal(private, name):
		return v1alpha1.EnvVar{Name: name, Value: forKubernetes(value)}
	case referencePattern.MatchString(value):
		return v1alpha1.EnvVar{Name: name, Value: forKubernetes(s.sealPieces(value))}
	default:
		return v1alpha1.EnvVar{Name: name, Sealed: s.seal([]byte(value))}
	}
}

// words seals the private words of a command.
func (s *sealer) words(line []string, private []bool, part string) []string {
	line = slices.Clone(line)
	for i, word := range line {
		if s.shouldSeal(i < len(private) && private[i], part) {
			line[i] = s.sealPieces(word)
		}
	}
	return line
}

// files seals each content on which an earlier stage has set Sealed. Until now that content is plain.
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
	if content.Sealed = s.shouldSeal(content.Sealed, string(at)); content.Sealed {
		value, _ := workload.Bytes(content) // The converter has encoded it.
		content.Text, content.Base64 = nil, new(s.seal(value))
	}
	return content
}
