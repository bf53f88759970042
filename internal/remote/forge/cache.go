package forge

import (
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
	"k8s.io/utils/lru"
)

// Cache keeps Git objects from one commit to the next, for all repositories together. An object never changes, so it leaves only to make room.
type Cache struct {
	mutex      sync.Mutex
	objects    *lru.Cache
	size, room int
	// repositories counts those that have been added.
	repositories atomic.Int64
	// wholeListings bounds the whole trees that are being decoded, each of which takes several times its reply's size.
	wholeListings *semaphore.Weighted
}

// cacheKey holds a number for the repository, since one source's token must not read what another's has fetched.
type cacheKey struct {
	repository int64
	kind       cachedKind
	name       string
}

type cachedKind int

const (
	cachedTree cachedKind = iota
	cachedBlob
	// cachedRefusal is for the path of a folder that is too large to be listed with all that is below it.
	cachedRefusal
)

type cached struct {
	entries []Entry
	content []byte
}

func (c cached) size() int { return 2*entryBytes + sizeOf(c.entries) + cap(c.content) }

func sizeOf(entries []Entry) (size int) {
	for _, entry := range entries {
		size += entryBytes + len(entry.Name)
	}
	return size
}

// NewCache makes one that holds about so many bytes.
func NewCache(bytes int) *Cache {
	c := &Cache{room: bytes, wholeListings: semaphore.NewWeighted(2)}
	c.objects = lru.NewWithEvictionFunc(0, func(_ lru.Key, value any) {
		object, _ := value.(cached)
		c.size -= object.size()
	})
	return c
}

// Repository is one repository's part of a Cache.
type Repository struct {
	cache  *Cache
	number int64
	// listsWhole is true of a WholeLister, and wasListed once any folder has been listed.
	listsWhole bool
	wasListed  atomic.Bool
	// deepListing lets one commit at a time list a folder with all that is below it. The others then find most of theirs in the cache.
	deepListing *semaphore.Weighted
}

// Repository starts with no object.
func (c *Cache) Repository(remote Objects) *Repository {
	_, listsWhole := remote.(WholeLister)
	return &Repository{cache: c, number: c.repositories.Add(1), listsWhole: listsWhole, deepListing: semaphore.NewWeighted(1)}
}

func (r *Repository) get(kind cachedKind, name string) (cached, bool) {
	r.cache.mutex.Lock()
	defer r.cache.mutex.Unlock()
	value, _ := r.cache.objects.Get(cacheKey{r.number, kind, name})
	object, found := value.(cached)
	return object, found
}

func (r *Repository) has(kind cachedKind, name string) bool {
	_, found := r.get(kind, name)
	return found
}

func (r *Repository) put(kind cachedKind, name string, object cached) {
	c, key := r.cache, cacheKey{r.number, kind, name}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.objects.Remove(key)
	c.objects.Add(key, object)
	for c.size += object.size(); c.size > c.room; {
		c.objects.RemoveOldest()
	}
}
