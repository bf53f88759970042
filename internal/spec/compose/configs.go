package compose

import (
	"cmp"
	"path"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// mountConfigsAndSecrets mounts a service's configs and secrets.
func (m *mounter) mountConfigsAndSecrets(s *service) (err error) {
	for _, use := range s.Configs {
		object, declared := m.project.Configs[use.Source]
		err = cmp.Or(err, m.mountConfigOrSecret(s, "configs", "/", types.FileReferenceConfig(use), types.FileObjectConfig(object), declared))
	}
	for _, use := range s.Secrets {
		object, declared := m.project.Secrets[use.Source]
		err = cmp.Or(err, m.mountConfigOrSecret(s, "secrets", "/run/secrets", types.FileReferenceConfig(use), types.FileObjectConfig(object), declared))
	}
	return err
}

// inlineText is the content of a file that is made of interpolated text.
func inlineText(text string) v1alpha1.Content {
	content := inline([]byte(unmarked(text)))
	content.Sealed = isMarked(text)
	return content
}

func (m *mounter) mountConfigOrSecret(s *service, key, folder string, use types.FileReferenceConfig, object types.FileObjectConfig, declared bool) error {
	at, target := s.at(key, use.Source), cmp.Or(use.Target, use.Source)
	if !path.IsAbs(target) {
		target = path.Join(folder, target)
	}
	content := inlineText(object.Content)
	switch {
	case !declared:
		return m.errorAt(at, "%q is not declared below %s: at the top", use.Source, key)
	case bool(object.External):
		return m.errorAt(at, "%s is external, and a preview has only the repository. Give it a file in compose.preview.yaml", use.Source)
	case object.File != "":
		name, _, err := m.repository.Resolve(m.folder, object.File)
		if err == nil {
			content, err = m.readInline(name)
		}
		if err != nil {
			return m.errorAt(at, "%s cannot be read: %v. Name a file that the repository has, here or in compose.preview.yaml", object.File, err)
		}
	case object.Environment != "":
		value, set := m.variable(object.Environment)
		if content = inlineText(value); !set {
			return m.errorAt(at, "%s comes from the variable %s, which is not set", use.Source, object.Environment)
		}
	}
	files := v1alpha1.Files{Content: content}
	if text := ptr.Deref(content.Text, ""); object.File == "" && referencePattern.MatchString(text) {
		source := m.providedSource(text)
		if source == nil {
			return m.errorAt(at, "%s is known only once the preview runs, so a file cannot hold it. Pass it in the environment", referencePattern.FindString(text))
		}
		files = providedFile(source)
	} else if key == "secrets" {
		files.Sealed = true
	}
	if err := m.takeRoom(sizeOf(files.Content)); err != nil {
		return m.errorAt(at, "%v. Bind the large files, or build them into an image", err)
	}
	files.MountPath, files.Executable = v1alpha1.MountPath(target), content.Executable || ptr.Deref(use.Mode, 0)&0o100 != 0
	s.files = append(s.files, files)
	return nil
}
