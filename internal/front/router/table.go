package router

import (
	"maps"
	"net/url"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Table maps hosts to apps, and Services to ready pods. It keeps its contents while the API server is unreachable.
type Table struct {
	mutex  sync.RWMutex
	byHost map[string]*site
	byUID  map[types.UID]*site
	pools  map[string]*pool
	// extraPools names, by EndpointSlice, the pools of that slice's ports other than the main one.
	extraPools map[string][]string
	// emptiedAt holds when a pool lost its last ready pod. An entry is kept for at least maxHandover.
	emptiedAt map[string]time.Time
	// silentUntil holds, by address, until when a pod that has not answered is passed over.
	silentUntil map[string]time.Time
	// subscriptions holds a channel for each host or pool that a request waits on. The next change closes it.
	subscriptions map[string]chan struct{}
}

// NewTable makes an empty Table.
func NewTable() *Table {
	return &Table{
		byHost: map[string]*site{}, byUID: map[types.UID]*site{}, silentUntil: map[string]time.Time{},
		pools: map[string]*pool{}, extraPools: map[string][]string{}, emptiedAt: map[string]time.Time{}, subscriptions: map[string]chan struct{}{},
	}
}

// SetApp adds or updates an app.
func (t *Table) SetApp(app v1alpha1.App) { t.replace(app.GetUID(), newSite(app)) }

// DeleteApp removes an app. It leaves a newer app that has taken over its host.
func (t *Table) DeleteApp(app v1alpha1.App) { t.replace(app.GetUID(), nil) }

func (t *Table) replace(uid types.UID, next *site) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	shared := &traffic{}
	for _, old := range t.byUID[uid].withExtraHosts() {
		if shared = old.traffic; t.byHost[old.host] == old {
			delete(t.byHost, old.host)
		}
		t.notify(old.host)
	}
	if next == nil {
		delete(t.byUID, uid)
	} else {
		shared.trackWake(t.byUID[uid], next)
		t.byUID[uid] = next
	}
	for _, s := range next.withExtraHosts() {
		s.traffic, t.byHost[s.host] = shared, s
		t.notify(s.host)
	}
	// Requests that came in without sign-in are cut off, streams included, if their address needs it now.
	shared.account.CancelAnonymous(errAppGone, func(host string, address *url.URL) bool {
		latest := t.byHost[hostname(host)]
		return latest == nil || !latest.isPublic(address)
	})
}

func (t *Table) notify(key string) {
	if changed := t.subscriptions[key]; changed != nil {
		close(changed)
		delete(t.subscriptions, key)
	}
}

// nextChange returns a channel that is closed at the next change to a host or a pool.
// The two kinds of key cannot collide, since only a host has a dot.
func (t *Table) nextChange(key string) <-chan struct{} {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.subscriptions[key] == nil {
		t.subscriptions[key] = make(chan struct{})
	}
	return t.subscriptions[key]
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

// hostsOf lists an app's hosts, the main one first.
func (t *Table) hostsOf(uid types.UID) (hosts []string) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	for _, s := range t.byUID[uid].withExtraHosts() {
		hosts = append(hosts, s.host)
	}
	return hosts
}
