package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/builds"
	"neuralops.ca/preview-operator/internal/remote/registry"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// configReader reads images' configs with the user's logins, from wherever docker pull could.
type configReader struct {
	platform string
	// failures holds the cause for each image that could not be read.
	failures map[string]error
}

func (r *configReader) read(ctx context.Context, images []string) (configs []v1alpha1.ImageConfig) {
	var cache registry.Folder
	if folder, err := os.UserCacheDir(); err == nil {
		cache = registry.Folder(filepath.Join(folder, "kubectl-preview", "images"))
	}
	architecture := compose.ArchitectureOf(cmp.Or(r.platform, builds.DefaultPlatform))
	access := registry.Access{Login: usersLogin, MayBePrivate: func(string) bool { return true }, Architecture: architecture}
	configs, r.failures = registry.NewReader(cache, registry.DefaultPatience).Read(ctx, access, images)
	return configs
}

// usersLogin is nil where a credential helper fails, since the image may be public.
func usersLogin(ctx context.Context, image name.Reference) authn.Authenticator {
	login, _ := authn.Resolve(ctx, authn.DefaultKeychain, image.Context())
	return login
}
