package router

import (
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

// pool holds the pods behind one port of a Service.
type pool struct {
	// workload is empty unless the port is the one that the kubelet probes.
	workload string
	h2c      bool
	bySlice  map[string]pods
	pods
	// probed holds the starting pods that have passed the router's own probe.
	probed  []string
	nextPod atomic.Uint32
}

// pods holds addresses. Those that are starting are neither ready nor terminating.
type pods struct{ ready, starting []string }

func poolName(service, port string) string {
	if port == v1alpha1.PortName {
		return service
	}
	return service + ":" + port
}

// SetSlice adds or updates some of a Service's pods.
func (t *Table) SetSlice(slice *discoveryv1.EndpointSlice) { t.setPorts(slice, slice.Ports) }

// DeleteSlice removes some of a Service's pods.
func (t *Table) DeleteSlice(slice *discoveryv1.EndpointSlice) { t.setPorts(slice, nil) }

func (t *Table) setPorts(slice *discoveryv1.EndpointSlice, ports []discoveryv1.EndpointPort) {
	service := slice.Labels[discoveryv1.LabelServiceName]
	t.mutex.Lock()
	defer t.mutex.Unlock()
	stalePools := append(t.extraPools[slice.Name], service)
	delete(t.extraPools, slice.Name)
	for _, port := range ports {
		portName := ptr.Deref(port.Name, "")
		name, next := poolName(service, portName), &pool{h2c: ptr.Deref(port.AppProtocol, "") == v1alpha1.AppProtocolH2CName}
		switch {
		case port.Port == nil || slice.AddressType == discoveryv1.AddressTypeFQDN:
			continue
		case portName == v1alpha1.PortName:
			next.workload = slice.Labels[v1alpha1.LabelWorkload]
		case strings.HasPrefix(portName, "tcp-"):
			t.extraPools[slice.Name] = append(t.extraPools[slice.Name], name)
		default:
			continue
		}
		t.setPods(name, next, slice.Name, podsOf(slice, *port.Port))
		stalePools = slices.DeleteFunc(stalePools, func(other string) bool { return other == name })
	}
	for _, name := range stalePools {
		if old := t.pools[name]; old != nil {
			t.setPods(name, &pool{workload: old.workload, h2c: old.h2c}, slice.Name, pods{})
		}
	}
}

func (t *Table) setPods(name string, next *pool, slice string, inSlice pods) {
	if next.bySlice = map[string]pods{}; t.pools[name] != nil {
		next.bySlice, next.probed = t.pools[name].bySlice, t.pools[name].probed
	}
	if next.bySlice[slice] = inSlice; inSlice.ready == nil && inSlice.starting == nil {
		delete(next.bySlice, slice)
	}
	for _, some := range next.bySlice {
		next.ready, next.starting = append(next.ready, some.ready...), append(next.starting, some.starting...)
	}
	slices.Sort(next.ready)
	next.ready = slices.Compact(next.ready)
	if before := t.pools[name]; before != nil && len(before.ready) > 0 && len(next.ready) == 0 {
		maps.DeleteFunc(t.emptiedAt, func(_ string, at time.Time) bool { return time.Since(at) > maxHandover })
		t.emptiedAt[name] = time.Now()
	}
	// The router's probe counts only while a pod is starting. After that, the kubelet decides.
	next.probed = slices.DeleteFunc(slices.Clone(next.probed), func(address string) bool { return !slices.Contains(next.starting, address) })
	if t.pools[name] = next; len(next.bySlice) == 0 {
		delete(t.pools, name)
	}
	t.notify(name)
}

func podsOf(slice *discoveryv1.EndpointSlice, port int32) (found pods) {
	for _, endpoint := range slice.Endpoints {
		if len(endpoint.Addresses) == 0 {
			continue
		}
		address := net.JoinHostPort(endpoint.Addresses[0], strconv.Itoa(int(port)))
		// A Service that publishes unready pods calls all of them ready, and only serving tells the truth.
		switch is := endpoint.Conditions; {
		case ptr.Deref(is.Terminating, false):
		case ptr.Deref(is.Ready, true) && ptr.Deref(is.Serving, true):
			found.ready = append(found.ready, address)
		default:
			found.starting = append(found.starting, address)
		}
	}
	return found
}

// podsToProbe lists the starting pods that the router can probe, and names their workload. It lists none if some pod can serve already.
func (t *Table) podsToProbe(name string) (addresses []string, workload string) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	if p := t.pools[name]; p != nil && p.workload != "" && !p.h2c && len(p.ready)+len(p.probed) == 0 {
		return p.starting, p.workload
	}
	return nil, ""
}

// setProbed says whether a starting pod may be used until the kubelet has caught up.
func (t *Table) setProbed(name, address string, passed bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if p := t.pools[name]; p != nil && slices.Contains(p.starting, address) {
		if p.probed = slices.DeleteFunc(p.probed, func(other string) bool { return other == address }); passed {
			p.probed = append(p.probed, address)
		}
		t.notify(name)
	}
}

// lostLastPodAt returns when a pool last lost its last ready pod. It may be zero if that is longer ago than maxHandover.
func (t *Table) lostLastPodAt(name string) time.Time {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.emptiedAt[name]
}

// silentFor is how long a pod that has not answered gets requests only if there is no other.
// Kubernetes takes most of a minute to notice that a node has gone.
const silentFor = 30 * time.Second

func (t *Table) markSilent(address string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	maps.DeleteFunc(t.silentUntil, func(_ string, until time.Time) bool { return time.Now().After(until) })
	t.silentUntil[address] = time.Now().Add(silentFor)
}

func (t *Table) isSilent(address string) bool {
	until, isMarked := t.silentUntil[address]
	return isMarked && time.Now().Before(until)
}

// pickPod takes the ready pods of a pool in turn, and silent ones only if all are. It also returns how many there are to choose from.
func (t *Table) pickPod(name string) (pod proxy.Backend, candidates int) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	p := t.pools[name]
	if p == nil {
		return proxy.Backend{}, 0
	}
	addresses := p.ready
	if len(addresses) == 0 {
		addresses = p.probed
	}
	if len(addresses) == 0 {
		return proxy.Backend{}, 0
	}
	choice := addresses
	if slices.ContainsFunc(addresses, t.isSilent) {
		if others := slices.DeleteFunc(slices.Clone(addresses), t.isSilent); len(others) > 0 {
			choice = others
		}
	}
	return proxy.Backend{Address: choice[int(p.nextPod.Add(1))%len(choice)], H2C: p.h2c}, len(addresses)
}
