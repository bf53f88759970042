package registry

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"k8s.io/utils/lru"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Cache keeps configs. A key holds an image's digest, so what is kept never goes out of date.
type Cache interface {
	Get(key string) (v1alpha1.ImageConfig, bool)
	Put(key string, config v1alpha1.ImageConfig)
}

// InMemory is a Cache for a program that keeps running. It holds the configs that were used last.
func InMemory() Cache { return memory{lru.New(128)} }

type memory struct{ encoded *lru.Cache }

func (m memory) Get(key string) (config v1alpha1.ImageConfig, found bool) {
	value, _ := m.encoded.Get(key)
	encoded, _ := value.([]byte)
	return decode(encoded)
}

func (m memory) Put(key string, config v1alpha1.ImageConfig) {
	encoded, _ := json.Marshal(config)
	m.encoded.Add(key, encoded)
}

// Folder is a Cache of files. An empty Folder, or one that cannot be written, keeps nothing.
type Folder string

func (f Folder) file(key string) string {
	return filepath.Join(string(f), fmt.Sprintf("%x.json", sha256.Sum256([]byte(key))))
}

// Get takes a file that is half written for one that is absent.
func (f Folder) Get(key string) (config v1alpha1.ImageConfig, found bool) {
	if f == "" {
		return config, false
	}
	encoded, _ := os.ReadFile(f.file(key))
	return decode(encoded)
}

// Put lets only the user read the file, since the image may be private.
func (f Folder) Put(key string, config v1alpha1.ImageConfig) {
	if encoded, _ := json.Marshal(config); os.MkdirAll(string(f), 0o700) == nil {
		_ = os.WriteFile(f.file(key), encoded, 0o600)
	}
}

func decode(encoded []byte) (config v1alpha1.ImageConfig, valid bool) {
	valid = json.Unmarshal(encoded, &config) == nil
	return config, valid
}
