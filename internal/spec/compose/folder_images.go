package compose

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	imagename "github.com/distribution/reference"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// FolderImage is an image that holds one bound folder or file of the repository, which is too large for the spec.
type FolderImage struct {
	Image string
	// Source is its path from the root. The image has it at FolderImagePath.
	Source string
	// Omitted lists the files of Compose secrets, which the image must not hold. Private lists the files
	// whose uncommitted changes it must not hold. Both are paths from the root.
	Omitted, Private []string
}

const (
	// FolderImagePath is where a FolderImage has its folder or file.
	FolderImagePath = "/files"
	// folderImageService stands for {{service}} in the name of every FolderImage, so that a registry such as ECR needs one repository for them all.
	folderImageService = "files"
)

var errNoImages = errors.New("no name is given for the images")

// folderImage gives a path of the repository an image. The tag depends on the content alone, so a commit that leaves it as it is restarts nothing.
func (c *converter) folderImage(source string, isFolder bool) (*v1alpha1.ImageFiles, error) {
	pattern, err := imagename.Parse(placeholder.ExampleImage(c.Images, folderImageService))
	named, hasName := pattern.(imagename.Named)
	if err != nil || !hasName {
		return nil, errNoImages
	}
	image := FolderImage{Source: source, Private: c.envFiles()}
	digest, err := c.repository.Digest(source, isFolder, image.Private)
	if err != nil {
		return nil, err
	}
	for _, secret := range c.secretFiles() {
		if isFolder && within(secret, source) {
			image.Omitted, digest = append(image.Omitted, secret), fmt.Appendf(digest, "%q", secret)
		}
	}
	image.Image = fmt.Sprintf("%s:%s-%.16x", named.Name(), folderImageService, sha256.Sum256(digest))
	if !slices.ContainsFunc(c.result.FolderImages, func(other FolderImage) bool { return other.Image == image.Image }) {
		c.result.FolderImages = append(c.result.FolderImages, image)
	}
	return &v1alpha1.ImageFiles{Image: v1alpha1.Image(image.Image), Path: FolderImagePath, OneFile: !isFolder}, nil
}

// secretFiles lists, sorted, the files of the project's secrets, also of those that only a build or another profile uses.
func (c *converter) secretFiles() (names []string) {
	for _, secret := range c.project.Secrets {
		names = append(names, secret.File)
	}
	return c.resolveAll(c.folder, names)
}

// envFiles lists the files from which the project takes variables.
func (c *converter) envFiles() []string {
	names := []string{".env"}
	for _, s := range c.services {
		for _, file := range s.EnvFiles {
			names = append(names, file.Path)
		}
	}
	return append(c.resolveAll(c.folder, names), c.resolveAll("", c.EnvFiles)...)
}

// resolveAll gives, sorted, the paths from the root of those files that exist.
func (c *converter) resolveAll(folder string, files []string) (names []string) {
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		if name, info, err := c.repository.Resolve(folder, file); err == nil && !info.IsDir() {
			names = append(names, name)
		}
	}
	return names
}
