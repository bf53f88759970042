// Command image assembles a container image from folders, with no container engine.
//
//	image [flags] linux/amd64=DIR [linux/arm64=DIR]
//	image -layout FOLDER -push NAME
//	image -base IMAGE -push NAME
//
// Each folder becomes one layer. Several platforms give an index.
// With no folder, it pushes a layout that it wrote before, or gives an image another name.
package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

type recipe struct {
	base, push, layout string
	settings           settings
	owners             owners
}

// owners maps a folder of the layer to the ID of the user and group that own it and all within it.
type owners map[string]int

func (o owners) add(argument string) error {
	folder, number, _ := strings.Cut(argument, "=")
	id, err := strconv.ParseUint(number, 10, 31)
	if err != nil {
		return errors.New("give FOLDER=ID, with a number for the ID")
	}
	o[path.Join("/", folder)] = int(id)
	return nil
}

func (o owners) of(file string) int {
	for file = path.Join("/", file); ; file = path.Dir(file) {
		if id, found := o[file]; found || file == "/" {
			return id
		}
	}
}

var keychain = remote.WithAuthFromKeychain(authn.DefaultKeychain)

func main() {
	r := recipe{owners: owners{}}
	flag.StringVar(&r.base, "base", "", "image to build on; none by default")
	flag.StringVar(&r.push, "push", "", "name to push the image to")
	flag.StringVar(&r.layout, "layout", "", "folder to write the image to, as an OCI layout")
	flag.Func("owner", "FOLDER=ID, the user and group of a folder and all within it; may repeat", r.owners.add)
	r.settings.addFlags()
	flag.Parse()
	if err := r.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func (r recipe) run(folders []string) error {
	if len(folders) == 0 && r.push != "" && r.layout != "" {
		return r.pushLayout()
	}
	if len(folders) == 0 && r.push != "" && r.base != "" {
		return r.pushAlias()
	}
	if len(folders) == 0 || r.push == "" && r.layout == "" {
		return errors.New("give -push or -layout, and at least one PLATFORM=FOLDER")
	}
	var index v1.ImageIndex = empty.Index
	for _, argument := range folders {
		platformName, folder, _ := strings.Cut(argument, "=")
		platform, err := v1.ParsePlatform(platformName)
		if err != nil {
			return err
		}
		image, err := r.build(*platform, folder)
		if err != nil {
			return fmt.Errorf("%s: %w", argument, err)
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	if r.layout != "" {
		path, err := layout.Write(r.layout, empty.Index)
		if err != nil {
			return err
		}
		if err := path.AppendIndex(index); err != nil {
			return err
		}
	}
	if r.push == "" {
		return nil
	}
	return r.pushIndex(index)
}

func (r recipe) pushLayout() error {
	outer, err := layout.ImageIndexFromPath(r.layout)
	if err != nil {
		return err
	}
	manifest, err := outer.IndexManifest()
	if err != nil {
		return err
	} else if len(manifest.Manifests) != 1 {
		return fmt.Errorf("%s does not hold exactly one image", r.layout)
	}
	index, err := outer.ImageIndex(manifest.Manifests[0].Digest)
	if err != nil {
		return err
	}
	return r.pushIndex(index)
}

func (r recipe) pushAlias() error {
	if flag.NFlag() > 2 {
		return errors.New("to change an image, give a PLATFORM=FOLDER too; the folder may be empty")
	}
	source, err := name.ParseReference(r.base)
	if err != nil {
		return err
	}
	target, err := name.ParseReference(r.push)
	if err != nil {
		return err
	}
	found, err := remote.Get(source, keychain)
	if err != nil {
		return err
	}
	return remote.Push(target, found, keychain)
}

// pushIndex pushes the image itself if there is only one.
func (r recipe) pushIndex(index v1.ImageIndex) error {
	target, err := name.ParseReference(r.push)
	if err != nil {
		return err
	}
	manifest, err := index.IndexManifest()
	if err != nil {
		return err
	} else if len(manifest.Manifests) > 1 {
		return remote.Push(target, index, keychain)
	}
	image, err := index.Image(manifest.Manifests[0].Digest)
	if err != nil {
		return err
	}
	return remote.Push(target, image, keychain)
}

func (r recipe) baseImage(platform v1.Platform) (v1.Image, error) {
	if r.base == "" {
		return mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON), nil
	}
	base, err := name.ParseReference(r.base)
	if err != nil {
		return nil, err
	}
	return remote.Image(base, keychain, remote.WithPlatform(platform))
}

func (r recipe) build(platform v1.Platform, folder string) (v1.Image, error) {
	image, err := r.baseImage(platform)
	if err != nil {
		return nil, err
	}
	layerType := types.DockerLayer
	if manifestType, _ := image.MediaType(); manifestType == types.OCIManifestSchema1 {
		layerType = types.OCILayer
	}
	content, err := archive(folder, r.owners)
	if err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
		tarball.WithMediaType(layerType), tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return nil, err
	}
	file, err := image.ConfigFile()
	if err != nil {
		return nil, err
	}
	if file.Architecture != "" && file.Architecture != platform.Architecture {
		return nil, fmt.Errorf("%s is only for %s", r.base, file.Architecture)
	}
	file.OS, file.Architecture = platform.OS, platform.Architecture
	r.settings.applyTo(&file.Config)
	return mutate.ConfigFile(image, file)
}

// archive leaves out the host's owners and times, so that the same files give the same digest.
func archive(folder string, owners owners) ([]byte, error) {
	var buffer bytes.Buffer
	writer := tar.NewWriter(&buffer)
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		var link string
		switch {
		case info.Mode().IsRegular():
			content, err = fs.ReadFile(os.DirFS(folder), path)
		case info.Mode()&fs.ModeSymlink != 0:
			link, err = os.Readlink(filepath.Join(folder, path))
		}
		if err != nil {
			return err
		}
		found, err := tar.FileInfoHeader(info, link)
		if err != nil {
			return err
		}
		header := tar.Header{Name: path, Typeflag: found.Typeflag, Linkname: link, Mode: found.Mode, Size: found.Size}
		header.Uid = owners.of(path)
		header.Gid = header.Uid
		if err := writer.WriteHeader(&header); err != nil {
			return err
		}
		_, err = writer.Write(content)
		return err
	})
	err = errors.Join(err, writer.Close())
	return buffer.Bytes(), err
}
