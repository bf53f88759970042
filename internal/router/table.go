package router

import (
	"maps"
	"net"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Table maps hosts to apps, and Services to ready pods. It keeps what it has while the API server is away.
type Table struct {
	mutex  sync.RWMutex
	byHost map[string]*site
	byUID  map[types.UID]*site
	pools  map[string]*pool
	// waiting holds a channel for each host or Service that a request waits on. A change closes it.
	waiting map[string]chan struct{}
}

// pool holds the ready pods of one Service.
type pool struct {
	bySlice   map[string][]string
	addresses []string
	turn      atomic.Uint32
}

// NewTable makes an empty Table.
func NewTable() *Table {
	return &Table{byHost: map[string]*site{}, byUID: map[types.UID]*site{}, pools: map[string]*pool{}, waiting: map[string]chan struct{}{}}
}

// SetApp adds or updates an app.
func (t *Table) SetApp(app v1alpha1.App) { t.replace(app.GetUID(), newSite(app)) }

// DeleteApp removes an app, and not a successor that has its host.
func (t *Table) DeleteApp(app v1alpha1.App) { t.replace(app.GetUID(), nil) }

func (t *Table) replace(uid types.UID, next *site) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	shared := &load{}
	if old := t.byUID[uid]; old != nil {
		shared = old.load
		delete(t.byUID, uid)
		if t.byHost[old.host] == old {
			delete(t.byHost, old.host)
		}
		t.announce(old.host)
	}
	if next != nil {
		next.load, t.byUID[uid], t.byHost[next.host] = shared, next, next
		t.announce(next.host)
	}
}

// SetSlice adds or updates some of a Service's pods.
func (t *Table) SetSlice(slice *discoveryv1.EndpointSlice) { t.setPods(slice, readyAddresses(slice)) }

// DeleteSlice removes some of a Service's pods.
func (t *Table) DeleteSlice(slice *discoveryv1.EndpointSlice) { t.setPods(slice, nil) }

func (t *Table) setPods(slice *discoveryv1.EndpointSlice, addresses []string) {
	service := slice.Labels[discoveryv1.LabelServiceName]
	t.mutex.Lock()
	defer t.mutex.Unlock()
	next := &pool{bySlice: map[string][]string{}}
	if old := t.pools[service]; old != nil {
		next.bySlice = old.bySlice
	}
	if next.bySlice[slice.Name] = addresses; addresses == nil {
		delete(next.bySlice, slice.Name)
	}
	next.addresses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(next.bySlice))...))))
	if t.pools[service] = next; len(next.addresses) == 0 {
		delete(t.pools, service)
	}
	t.announce(service)
}

func readyAddresses(slice *discoveryv1.EndpointSlice) (addresses []string) {
	for _, port := range slice.Ports {
		if ptr.Deref(port.Name, "") != v1alpha1.PortName || port.Port == nil || slice.AddressType == discoveryv1.AddressTypeFQDN {
			continue
		}
		for _, endpoint := range slice.Endpoints {
			if ptr.Deref(endpoint.Conditions.Ready, true) && len(endpoint.Addresses) > 0 {
				addresses = append(addresses, net.JoinHostPort(endpoint.Addresses[0], strconv.Itoa(int(*port.Port))))
			}
		}
	}
	return addresses
}

func (t *Table) announce(key string) {
	if changed := t.waiting[key]; changed != nil {
		close(changed)
		delete(t.waiting, key)
	}
}

// changes returns a channel that the next change to a host or Service closes. Hosts have a dot, and Services none.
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

// pick takes the Service's ready pods in turn, and says how many there are.
func (t *Table) pick(service string) (address string, of int) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	p := t.pools[service]
	if p == nil {
		return "", 0
	}
	return p.addresses[int(p.turn.Add(1))%len(p.addresses)], len(p.addresses)
}
