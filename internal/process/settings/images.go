package settings

import (
	"fmt"
	"strings"

	"github.com/distribution/reference"
)

func parseImagePrefixes(value string) ([]string, error) {
	prefixes, err := splitList(value)
	for i, entry := range prefixes {
		if prefixes[i], err = normalisePrefix(entry); err != nil {
			return nil, err
		}
	}
	return prefixes, err
}

// normalisePrefix spells a prefix as the images below it are spelled once normalised. A bare word
// is an official Docker Hub image; with a trailing slash it is a Docker Hub account.
func normalisePrefix(entry string) (string, error) {
	const below = "/x/x"
	prefix := entry
	if !strings.ContainsAny(entry, "./:") && entry != "localhost" {
		prefix = "library/" + entry
	}
	named, err := reference.ParseNormalizedNamed(strings.TrimSuffix(prefix, "/") + below)
	if err != nil || !reference.IsNameOnly(named) {
		return "", fmt.Errorf("%q is not a registry or repository such as ghcr.io/acme; leave out any scheme, tag or wildcard", entry)
	}
	return strings.ToLower(strings.TrimSuffix(named.Name(), below)), nil
}
