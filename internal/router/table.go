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

// pool holds the pods of one Service.
type pool struct {
	workload string
	bySlice  map[string]pods
	pods
	// answering holds the starting pods that the router has itself found ready.
	answering []string
	turn      atomic.Uint32
}

// pods holds addresses. Those that are starting are neither ready nor terminating.
type pods struct{ ready, starting []string }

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
func (t *Table) SetSlice(slice *discoveryv1.EndpointSlice) { t.setPods(slice, podsOf(slice)) }

// DeleteSlice removes some of a Service's pods.
func (t *Table) DeleteSlice(slice *discoveryv1.EndpointSlice) { t.setPods(slice, pods{}) }

func (t *Table) setPods(slice *discoveryv1.EndpointSlice, inSlice pods) {
	service := slice.Labels[discoveryv1.LabelServiceName]
	t.mutex.Lock()
	defer t.mutex.Unlock()
	next := &pool{workload: slice.Labels[v1alpha1.LabelWorkload], bySlice: map[string]pods{}}
	if old := t.pools[service]; old != nil {
		next.bySlice, next.answering = old.bySlice, old.answering
	}
	if next.bySlice[slice.Name] = inSlice; inSlice.ready == nil && inSlice.starting == nil {
		delete(next.bySlice, slice.Name)
	}
	for _, some := range next.bySlice {
		next.ready, next.starting = append(next.ready, some.ready...), append(next.starting, some.starting...)
	}
	slices.Sort(next.ready)
	next.ready = slices.Compact(next.ready)
	// Once the kubelet has spoken of a pod, its word counts.
	next.answering = slices.DeleteFunc(slices.Clone(next.answering), func(address string) bool { return !slices.Contains(next.starting, address) })
	if t.pools[service] = next; len(next.bySlice) == 0 {
		delete(t.pools, service)
	}
	t.announce(service)
}

func podsOf(slice *discoveryv1.EndpointSlice) (found pods) {
	for _, port := range slice.Ports {
		if ptr.Deref(port.Name, "") != v1alpha1.PortName || port.Port == nil || slice.AddressType == discoveryv1.AddressTypeFQDN {
			continue
		}
		for _, endpoint := range slice.Endpoints {
			if len(endpoint.Addresses) == 0 {
				continue
			}
			address := net.JoinHostPort(endpoint.Addresses[0], strconv.Itoa(int(*port.Port)))
			if ptr.Deref(endpoint.Conditions.Ready, true) {
				found.ready = append(found.ready, address)
			} else if !ptr.Deref(endpoint.Conditions.Terminating, false) {
				found.starting = append(found.starting, address)
			}
		}
	}
	return found
}

// starting lists a Service's starting pods, unless some pod is known to answer, and names its workload.
func (t *Table) starting(service string) (addresses []string, workload string) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	if p := t.pools[service]; p != nil && len(p.ready)+len(p.answering) == 0 {
		return p.starting, p.workload
	}
	return nil, ""
}

// setAnswering says whether a starting pod may be used until the kubelet has caught up.
func (t *Table) setAnswering(service, address string, answers bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if p := t.pools[service]; p != nil && slices.Contains(p.starting, address) {
		if p.answering = slices.DeleteFunc(p.answering, func(other string) bool { return other == address }); answers {
			p.answering = append(p.answering, address)
		}
		t.announce(service)
	}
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
	addresses := p.ready
	if len(addresses) == 0 {
		addresses = p.answering
	}
	if len(addresses) == 0 {
		return "", 0
	}
	return addresses[int(p.turn.Add(1))%len(addresses)], len(addresses)
}
