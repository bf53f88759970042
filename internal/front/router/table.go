package router

import (
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Table maps hosts to apps, and Services to ready pods. It keeps what it has while the API server is away.
type Table struct {
	mutex  sync.RWMutex
	byHost map[string]*site
	byUID  map[types.UID]*site
	pools  map[string]*pool
	// otherPools names, for each EndpointSlice that has more ports than the main one, the pools of those.
	otherPools map[string][]string
	// emptied holds when each pool lost its last ready pod, for those that have lately.
	emptied map[string]time.Time
	// waiting holds a channel for each host or pool that a request waits on. A change closes it.
	waiting map[string]chan struct{}
}

// NewTable makes an empty Table.
func NewTable() *Table {
	return &Table{
		byHost: map[string]*site{}, byUID: map[types.UID]*site{},
		pools: map[string]*pool{}, otherPools: map[string][]string{}, emptied: map[string]time.Time{}, waiting: map[string]chan struct{}{},
	}
}

// SetApp adds or updates an app.
func (t *Table) SetApp(app v1alpha1.App) { t.replace(app.GetUID(), newSite(app)) }

// DeleteApp removes an app, and not a successor that has its host.
func (t *Table) DeleteApp(app v1alpha1.App) { t.replace(app.GetUID(), nil) }

func (t *Table) replace(uid types.UID, next *site) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	shared := &load{}
	for _, old := range t.byUID[uid].withOthers() {
		if shared = old.load; t.byHost[old.host] == old {
			delete(t.byHost, old.host)
		}
		t.announce(old.host)
	}
	if next == nil {
		delete(t.byUID, uid)
	} else {
		shared.followWake(t.byUID[uid], next)
		t.byUID[uid] = next
	}
	for _, s := range next.withOthers() {
		s.load, t.byHost[s.host] = shared, s
		t.announce(s.host)
	}
	shared.places.endNoLongerOpen(t.byHost)
}

func (t *Table) announce(key string) {
	if changed := t.waiting[key]; changed != nil {
		close(changed)
		delete(t.waiting, key)
	}
}

// changes returns a channel that the next change to a host or pool closes. Hosts have a dot, and pools none.
func (t *Table) changes(key string) <-chan struct{} {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.waiting[key] == nil {
		t.waiting[key] = make(chan struct{})
	}
	return t.waiting[key]
}

func (t *Table) site(host string) *site {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.byHost[host]
}

func (t *Table) sites() []*site {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return slices.Collect(maps.Values(t.byUID))
}

// sitesOf lists an app's sites, its own first.
func (t *Table) sitesOf(uid types.UID) []*site {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.byUID[uid].withOthers()
}
