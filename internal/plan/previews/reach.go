package previews

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Reach says which registries the manager may ask about a branch's images.
type Reach struct{ allowedImages, namedHosts []string }

// ReachOf takes a source's from with its placeholders unfilled, so that a branch's name cannot choose a host.
func ReachOf(from *v1alpha1.From, s settings.Settings) Reach {
	reach := Reach{allowedImages: s.AllowedImages}
	for _, prefix := range append([]string{string(from.Images)}, s.AllowedImages...) {
		// As in an image's name, a first word with no dot and no port is an account on Docker Hub.
		if host, _, _ := strings.Cut(strings.ToLower(prefix), "/"); strings.ContainsAny(host, ".:") || host == "localhost" {
			reach.namedHosts = append(reach.namedHosts, host)
		}
	}
	return reach
}

// Allowed leaves out the images that PREVIEW_ALLOWED_IMAGES does not allow.
func (r Reach) Allowed(images []string) []string {
	return slices.DeleteFunc(slices.Clone(images), func(image string) bool { return policy.Image(image, r.allowedImages) != nil })
}

// Names reports whether the settings or the source name a host, with its port. Only such a one may be private, or get the manager's own login.
func (r Reach) Names(host string) bool { return slices.Contains(r.namedHosts, strings.ToLower(host)) }
