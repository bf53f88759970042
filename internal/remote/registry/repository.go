package registry

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// repository reads manifests and configs. The library's own reader has no bound on an index's depth, and links the code for layers.
type repository struct {
	name.Repository
	client *http.Client
}

// open signs in to a repository.
func open(ctx context.Context, at name.Repository, login authn.Authenticator, connections http.RoundTripper) (repository, error) {
	signedIn, err := transport.NewWithContext(ctx, at.Registry, login, connections, []string{at.Scope(transport.PullScope)})
	return repository{at, &http.Client{Transport: signedIn}}, err
}

const manifestTypes = "application/vnd.oci.image.index.v1+json, application/vnd.docker.distribution.manifest.list.v2+json, " +
	"application/vnd.oci.image.manifest.v1+json, application/vnd.docker.distribution.manifest.v2+json"

var wellFormedDigest = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

// statusError is an answer other than 200.
type statusError int

func (e statusError) Error() string {
	return fmt.Sprintf("its registry answered %d %s", int(e), http.StatusText(int(e)))
}

// ask makes one request. An error has only the status, since the body is the registry's to choose.
func (r repository) ask(ctx context.Context, method, kind, identifier string) (http.Header, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, fmt.Sprintf("%s://%s/v2/%s/%s/%s", r.Scheme(), r.RegistryStr(), r.RepositoryStr(), kind, identifier), nil)
	if err != nil {
		return nil, nil, err
	}
	if kind == "manifests" {
		request.Header.Set("Accept", manifestTypes)
	}
	response, err := r.client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil, statusError(response.StatusCode)
	}
	body, err := io.ReadAll(response.Body)
	return response.Header, body, err
}

// digestOf is empty if the registry has the image, but does not tell its digest.
func (r repository) digestOf(ctx context.Context, tagOrDigest string) (string, error) {
	header, _, err := r.ask(ctx, http.MethodHead, "manifests", tagOrDigest)
	if err == nil && wellFormedDigest.MatchString(tagOrDigest) {
		return tagOrDigest, nil
	}
	return wellFormedDigest.FindString(header.Get("Docker-Content-Digest")), err
}

// maxListEntries bounds the commas in a document. An entry of three bytes takes some fifty once it is decoded.
const maxListEntries = 10_000

// fetch decodes a manifest or a config. One that is asked for by its digest must have that digest.
func fetch[T manifest | configFile](ctx context.Context, r repository, kind, identifier string) (document T, err error) {
	_, body, err := r.ask(ctx, http.MethodGet, kind, identifier)
	switch {
	case err != nil:
		return document, err
	case strings.Contains(identifier, ":") && identifier != fmt.Sprintf("sha256:%x", sha256.Sum256(body)):
		return document, errors.New("its registry gave something else than was asked for")
	case strings.Count(string(body), ",") > maxListEntries:
		return document, errTooLarge
	}
	err = json.Unmarshal(body, &document)
	return document, err
}

// manifest is an index, which has Manifests, or else one image's.
type manifest struct {
	Manifests []descriptor
	Config    descriptor
}

type descriptor struct {
	Digest   string
	Platform struct{ OS, Architecture string }
}

var errNoLinuxImage = errors.New("it is no image for Linux")

func (r repository) config(ctx context.Context, tagOrDigest, architecture string) (v1alpha1.ImageConfig, error) {
	found, err := fetch[manifest](ctx, r, "manifests", tagOrDigest)
	if chosen := choosePlatform(found.Manifests, architecture); err == nil && chosen != "" {
		found, err = fetch[manifest](ctx, r, "manifests", chosen)
	}
	if err != nil {
		return v1alpha1.ImageConfig{}, err
	}
	if !wellFormedDigest.MatchString(found.Config.Digest) {
		return v1alpha1.ImageConfig{}, errNoLinuxImage
	}
	file, err := fetch[configFile](ctx, r, "blobs", found.Config.Digest)
	if err != nil {
		return v1alpha1.ImageConfig{}, err
	}
	return file.imageConfig()
}

// choosePlatform gives the digest of the image for Linux and an architecture. Without one, any for Linux will do, since
// the nodes may have that architecture. An index may also list images for Windows, and attestations.
func choosePlatform(all []descriptor, architecture string) string {
	all = slices.DeleteFunc(all, func(d descriptor) bool { return d.Platform.OS != "linux" || !wellFormedDigest.MatchString(d.Digest) })
	if len(all) == 0 {
		return ""
	}
	return all[max(0, slices.IndexFunc(all, func(d descriptor) bool { return d.Platform.Architecture == architecture }))].Digest
}
