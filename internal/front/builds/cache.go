package builds

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// cacheFlags passes on cache_from or cache_to. As under Compose, an entry that cannot be used does not stop the build.
func (b builder) cacheFlags(direction string, entries []string, o Options, to *row) (flags []string) {
	for i, entry := range entries {
		if value, err := b.cacheValue(direction, entry, o); err != nil {
			to.note(fmt.Sprintf("entry %d of cache_%s is left out, since %v.", i+1, direction, err)) // An entry may hold a key or a token.
		} else {
			flags = append(flags, "--cache-"+direction+"="+value)
		}
	}
	return flags
}

func (b builder) cacheValue(direction, entry string, o Options) (string, error) {
	cache, err := parseCache(entry)
	switch {
	case err != nil:
		return "", err
	case b.dialect == buildx && cache["type"] == "local":
		return entry, o.checkCacheFolder(cache["dest"])
	case b.dialect == buildx:
		return entry, nil
	case cache["type"] != "registry" || cache["ref"] == "", b.dialect == classicDocker && direction == "to":
		return "", errors.New("only Docker's buildx has such a cache")
	case b.dialect == buildah:
		return repositoryOf(cache["ref"]), nil // Buildah tags each layer itself.
	default:
		return cache["ref"], nil
	}
}

// parseCache reads NAME or type=TYPE,KEY=VALUE as buildx does.
func parseCache(entry string) (map[string]string, error) {
	fields, err := csv.NewReader(strings.NewReader(entry)).Read()
	if err != nil || strings.ContainsAny(entry, "\r\n") {
		return nil, errors.New("it is neither an image's name nor type=TYPE,KEY=VALUE")
	}
	if !strings.Contains(entry, "=") {
		return map[string]string{"type": "registry", "ref": entry}, nil
	}
	cache := map[string]string{}
	for _, field := range fields {
		key, value, _ := strings.Cut(field, "=")
		cache[strings.ToLower(key)] = value
	}
	return cache, nil
}

// checkCacheFolder keeps a branch's file from having the builder write outside the repository, by a path or by a link.
func (o Options) checkCacheFolder(folder string) error {
	if folder == "" {
		return nil
	}
	outside := errors.New("its folder must be a relative path within the repository")
	fromRoot, err := filepath.Rel(o.Root, o.Folder)
	if err != nil || filepath.IsAbs(folder) {
		return outside
	}
	root, err := os.OpenRoot(o.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	if root.MkdirAll(fromRoot+string(filepath.Separator)+folder, 0o750) != nil {
		return outside
	}
	return nil
}
