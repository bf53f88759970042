package converge

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// eventTimeout limits the wait for a write's event. The event never comes if a watch breaks and the
// object is deleted before the next list.
const eventTimeout = 30 * time.Second

// Writes remembers each owner's latest writes until the cache has them. A pass over an older cache
// would try to create a child that exists, or to repair one that is already right.
type Writes struct {
	mutex sync.Mutex
	// seen holds the newest resource version that the cache has reported for each kind.
	seen map[string]string
	// pending maps an owner's UID to the newest resource version that it wrote of each kind.
	pending *utilcache.Expiring
}

func newWrites() *Writes {
	return &Writes{seen: map[string]string{}, pending: utilcache.NewExpiring()}
}

// Observer is a predicate that filters nothing, and notes how far the cache has come.
// It must be the first predicate of every watch on a kind that is passed to Wrote.
func (w *Writes) Observer() predicate.Predicate {
	return predicate.NewPredicateFuncs(func(object client.Object) bool {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if kind := KindOf(object); newer(object.GetResourceVersion(), w.seen[kind]) {
			w.seen[kind] = object.GetResourceVersion()
		}
		return true
	})
}

// Wrote notes the API server's answer to a write on the owner's behalf.
func (w *Writes) Wrote(owner types.UID, object client.Object) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	versions := w.versions(owner)
	if versions == nil {
		versions = map[string]string{}
	}
	versions[KindOf(object)] = object.GetResourceVersion()
	w.pending.Set(owner, versions, eventTimeout)
}

// Behind reports whether this copy of an owner, or the cache of its children, lacks one of its writes.
func (w *Writes) Behind(owner client.Object) bool {
	return w.Superseded(owner) || w.ChildrenBehind(owner)
}

// ChildrenBehind reports whether the cache lacks a write to one of the owner's children.
func (w *Writes) ChildrenBehind(owner client.Object) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for kind, version := range w.versions(owner.GetUID()) {
		if kind != KindOf(owner) && newer(version, w.seen[kind]) {
			return true
		}
	}
	return false
}

// Superseded reports whether this copy of an owner is older than its last write.
func (w *Writes) Superseded(owner client.Object) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	version, written := w.versions(owner.GetUID())[KindOf(owner)]
	return written && newer(version, owner.GetResourceVersion())
}

func (w *Writes) versions(owner types.UID) map[string]string {
	entry, _ := w.pending.Get(owner)
	versions, _ := entry.(map[string]string)
	return versions
}

func newer(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return than == "" || err == nil && order > 0
}
