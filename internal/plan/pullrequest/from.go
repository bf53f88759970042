package pullrequest

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
)

// CheckFrom finds the faults that no commit could mend.
func CheckFrom(from *v1alpha1.From) error {
	for _, file := range from.Files {
		if cleaned := path.Clean(file); !fs.ValidPath(cleaned) || cleaned == "." {
			return fmt.Errorf("spec.from.files: %q is no file in the repository. Write a path from its root, such as deploy/compose.yaml", file)
		}
	}
	example, err := FillFrom(from, someRequest)
	if err != nil {
		return fmt.Errorf("spec.from: %w, and in images also %s", err, ServicePlaceholder)
	}
	if example.Images == "" {
		return nil
	}
	if refusal := policy.Image(strings.ReplaceAll(string(example.Images), ServicePlaceholder, "service"), nil); refusal != nil {
		return errors.New("spec.from.images, with example values: " + refusal.Message)
	}
	return nil
}

// FollowsCommits reports whether a new commit can bring a new image, and names the field that decides it.
func FollowsCommits(spec *v1alpha1.PreviewSourceSpec) (field string, follows bool) {
	if spec.From == nil {
		follows, _ = NamesCommit(&spec.Template)
		return "spec.template", follows
	}
	follows, _ = NamesCommit(&v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: spec.From.Images}})
	return "spec.from.images", follows || spec.From.Images == "" // Then only the files name images.
}
