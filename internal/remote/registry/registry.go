// Package registry reads images' configs from their registries, and watches for images that are awaited. Reading is optional, so no failure is tried again and no wait is long.
// A branch may choose the registry, so its answers are hostile input.
package registry

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"golang.org/x/sync/semaphore"
	"k8s.io/apimachinery/pkg/util/cache"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	// maxImages bounds one Read, and maxAtOnce the look-ups of it that are under way.
	maxImages, maxAtOnce = 64, 8
	// silenceRemembered is how long a registry that gave no answer is not asked again.
	silenceRemembered = time.Minute
)

// Patience bounds the waits of a Read.
type Patience struct {
	// Answer is for each connection and each answer's first byte, and Total for the whole Read.
	Answer, Total time.Duration
}

// DefaultPatience leaves room for the seven requests that an image on Docker Hub takes, from the other side of the world.
var DefaultPatience = Patience{Answer: 3 * time.Second, Total: 10 * time.Second}

// Reader reads configs. It may be shared by callers with different logins, since it asks the registry before it uses its cache.
type Reader struct {
	patience Patience
	cache    Cache
	// silent holds the registries that gave no answer lately.
	silent *cache.LRUExpireCache
}

// NewReader returns a Reader that keeps what it has read in a cache.
func NewReader(configs Cache, patience Patience) *Reader {
	return &Reader{patience: patience, cache: configs, silent: cache.NewLRUExpireCache(maxImages)}
}

// Access says on whose behalf images are read.
type Access struct {
	// Login gives the login for an image, or nil for none.
	Login func(ctx context.Context, image name.Reference) authn.Authenticator
	// MayBePrivate reports whether a host, written as in an image's name, may be dialled at a private address.
	MayBePrivate func(host string) bool
	// Architecture is the one to prefer, where an image has several.
	Architecture string
}

func (a Access) loginFor(ctx context.Context, image name.Reference) authn.Authenticator {
	if a.Login != nil {
		if given := a.Login(ctx, image); given != nil {
			return given
		}
	}
	return authn.Anonymous
}

var (
	errTooMany = fmt.Errorf("only %d images are looked up", maxImages)
	errSilent  = errors.New("its registry gave no answer in time")
)

// Read looks the images up side by side. It returns the configs that it got, in the images' order, and the cause for each other image.
func (r *Reader) Read(ctx context.Context, access Access, images []string) (configs []v1alpha1.ImageConfig, failures map[string]error) {
	ctx, cancel := context.WithTimeout(ctx, r.patience.Total)
	defer cancel()
	// The connections are not shared with another Read, which may not have the right to an address.
	connections := newConnections(access.MayBePrivate, r.patience.Answer)
	defer connections.close()

	var mutex sync.Mutex
	found, failed := map[string]v1alpha1.ImageConfig{}, map[string]error{}
	var lookUps sync.WaitGroup
	slots := semaphore.NewWeighted(maxAtOnce)
	for i, image := range images {
		if failed[image] = errSilent; i >= maxImages {
			failed[image] = errTooMany
		}
	}
	for _, image := range images[:min(len(images), maxImages)] {
		lookUps.Go(func() {
			if slots.Acquire(ctx, 1) != nil {
				return
			}
			defer slots.Release(1)
			config, err := r.readOne(ctx, access, connections, image)
			mutex.Lock()
			defer mutex.Unlock()
			if failed[image] = err; err == nil {
				found[image] = config
				delete(failed, image)
			}
		})
	}
	// A credential helper is a program that ignores the context, so the look-ups may outlast it.
	go func() { lookUps.Wait(); cancel() }()
	<-ctx.Done()

	mutex.Lock()
	defer mutex.Unlock()
	for _, image := range images {
		if config, is := found[image]; is {
			configs = append(configs, config)
		}
	}
	return configs, maps.Clone(failed)
}

func (r *Reader) readOne(ctx context.Context, access Access, connections *connections, image string) (config v1alpha1.ImageConfig, err error) {
	reference, err := name.ParseReference(image)
	if err != nil {
		return config, err
	}
	host := reference.Context().RegistryStr()
	if _, silent := r.silent.Get(host); silent {
		return config, errSilent
	}
	repository, err := open(ctx, reference.Context(), access.loginFor(ctx, reference), connections)
	// Only silence at the first contact counts against the whole registry. One slow image must not keep the others from being read.
	if isTimeout(err) && ctx.Err() == nil {
		r.silent.Add(host, true, silenceRemembered)
		return config, errSilent
	}
	if err != nil {
		return config, err
	}
	config, err = r.readConfig(ctx, repository, reference.Identifier(), access.Architecture)
	config.Image = image
	return config, err
}

// isTimeout looks at both tries, where a registry was tried with HTTPS and with HTTP.
func isTimeout(err error) bool {
	first, is := errors.AsType[net.Error](err)
	return is && first.Timeout() || errors.Is(err, context.DeadlineExceeded)
}

// readConfig asks for the digest first. Docker Hub does not count that as a pull, and it proves that this login may read the image.
func (r *Reader) readConfig(ctx context.Context, from repository, tagOrDigest, architecture string) (v1alpha1.ImageConfig, error) {
	digest, err := from.digestOf(ctx, tagOrDigest)
	if err != nil {
		return v1alpha1.ImageConfig{}, err
	}
	if digest == "" {
		return from.config(ctx, tagOrDigest, architecture)
	}
	key := from.Name() + "@" + digest + " " + architecture
	if config, cached := r.cache.Get(key); cached {
		return config, nil
	}
	config, err := from.config(ctx, digest, architecture)
	if err == nil {
		r.cache.Put(key, config)
	}
	return config, err
}
