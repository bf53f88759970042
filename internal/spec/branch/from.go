package branch

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// CheckFrom finds the mistakes in a source's from, with which no commit could be read.
func CheckFrom(from *v1alpha1.From) error {
	for _, file := range from.Files {
		if cleaned := path.Clean(file); !fs.ValidPath(cleaned) || cleaned == "." {
			return fmt.Errorf("spec.from.files: %q is no file in the repository. Write a path from its root, such as deploy/compose.yaml", file)
		}
	}
	example, err := placeholder.FillFrom(from, placeholder.Example)
	if err != nil || example.Images == "" {
		return err
	}
	if refusal := policy.Image(placeholder.ExampleImage(string(example.Images), "service"), nil); refusal != nil {
		return errors.New("spec.from.images, with example values: " + refusal.Message)
	}
	return nil
}
