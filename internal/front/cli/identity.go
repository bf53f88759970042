package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/distribution/reference"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/checkout"
)

// identity tells one Compose project from another, so that up does not hand a preview's volumes to the wrong one.
// Its parts are hashes, since an address may hold a token and a path a person's name.
type identity struct {
	// name is the folder's name, for messages.
	name string
	// remote is the same in every clone of the repository, or "" if it has no origin. local is for this machine alone.
	local, remote string
}

// addressDetails are the parts in which two addresses of one repository differ: the scheme, the user and the port.
var addressDetails = regexp.MustCompile(`^(?:[a-z+]+://(?:[^/]*@)?([^/:]*)(?::\d*)?/|(?:[^/]*@)?([^/:]*):/?)`)

func identify(ctx context.Context, at location) identity {
	within, _ := filepath.Rel(at.root, at.folder)
	hash := func(repository, folder string) string {
		sum := sha256.Sum256([]byte(repository + "\x00" + filepath.ToSlash(folder)))
		return hex.EncodeToString(sum[:6])
	}
	id := identity{name: at.name(), local: hash("", at.folder)}
	files := checkout.New(ctx, at.root, false)
	if common := files.CommonFolder(); common != "" {
		id.local = hash(common, within)
	}
	if address := files.Origin(); address != "" {
		address = addressDetails.ReplaceAllString(strings.ToLower(address), "$1$2/")
		id.remote = hash(strings.TrimSuffix(strings.TrimRight(address, "/"), ".git"), within)
	}
	return id
}

func (id identity) String() string {
	return strings.TrimSpace(strings.Join([]string{id.name, id.local, id.remote}, " "))
}

// identityOf is the identity of the project from which a preview was made. It is empty if the preview does not say.
func identityOf(preview *v1alpha1.PreviewApp) identity {
	parts := append(strings.Fields(preview.Annotations[v1alpha1.AnnotationProject]), "", "", "")
	return identity{name: parts[0], local: parts[1], remote: parts[2]}
}

// differsFrom reports whether the other is known to be another project. An empty identity is not.
func (id identity) differsFrom(other identity) bool {
	if id.remote != "" && other.remote != "" {
		return id.remote != other.remote
	}
	return other.local != "" && id.local != other.local
}

// couldBeNextVersion judges by two specs alone whether they come from one project.
func couldBeNextVersion(next, old *v1alpha1.AppSpec) bool {
	repository := func(image v1alpha1.Image) string {
		if named, err := reference.ParseNormalizedNamed(string(image)); err == nil {
			return named.Name()
		}
		return string(image)
	}
	// An app's first alias is the name of its service.
	return repository(next.Image) == repository(old.Image) && (len(old.Aliases) == 0 || slices.Contains(next.Aliases, old.Aliases[0]))
}
