package checkout

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	registryv1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// folderArchitectures are those of the nodes that can pull a folder image. They all share its one layer.
var folderArchitectures = []string{"amd64", "arm64"}

// Push makes the image of a folder, with no builder, and pushes it with the user's logins.
func (c Checkout) Push(image compose.FolderImage) error {
	reference, err := name.ParseReference(image.Image)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "folder-image")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	index, err := c.pack(image, filepath.Join(folder, "layer.tar.gz"))
	if err != nil {
		return fmt.Errorf("%s cannot be made an image: %w", image.Source, err)
	}
	if err := remote.WriteIndex(reference, index, remote.WithContext(c.ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return fmt.Errorf("%s could not be pushed (%w). Check that the repository %s exists, and that you have signed in with docker login", image.Image, err, reference.Context())
	}
	return nil
}

// pack writes the layer to a file, and describes an image of it for each architecture.
func (c Checkout) pack(image compose.FolderImage, layerFile string) (registryv1.ImageIndex, error) {
	file, err := os.Create(layerFile) //nolint:gosec // The path is in our own temporary folder.
	if err != nil {
		return nil, err
	}
	packed := gzip.NewWriter(file)
	if err := cmp.Or(c.writeArchive(packed, image), packed.Close(), file.Close()); err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromFile(layerFile)
	if err != nil {
		return nil, err
	}
	index := mutate.IndexMediaType(empty.Index, types.DockerManifestList)
	for _, architecture := range folderArchitectures {
		config := &registryv1.ConfigFile{OS: "linux", Architecture: architecture, RootFS: registryv1.RootFS{Type: "layers"}}
		one, err := mutate.ConfigFile(empty.Image, config)
		if err == nil {
			one, err = mutate.AppendLayers(one, layer)
		}
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: one, Descriptor: registryv1.Descriptor{Platform: config.Platform()}})
	}
	return index, nil
}
