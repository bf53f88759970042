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
)

// pool holds the pods behind one port of a Service.
type pool struct {
	// workload is empty unless the port is the one that the kubelet probes.
	workload string
	h2c      bool
	bySlice  map[string]pods
	pods
	// answering holds the starting pods that the router has itself found ready.
	answering []string
	turn      atomic.Uint32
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
	gone := append(t.otherPools[slice.Name], service)
	delete(t.otherPools, slice.Name)
	for _, port := range ports {
		portName := ptr.Deref(port.Name, "")
		name, next := poolName(service, portName), &pool{h2c: ptr.Deref(port.AppProtocol, "") == v1alpha1.AppProtocolH2CName}
		switch {
		case port.Port == nil || slice.AddressType == discoveryv1.AddressTypeFQDN:
			continue
		case portName == v1alpha1.PortName:
			next.workload = slice.Labels[v1alpha1.LabelWorkload]
		case strings.HasPrefix(portName, "tcp-"):
			t.otherPools[slice.Name] = append(t.otherPools[slice.Name], name)
		default:
			continue
		}
		t.setPods(name, next, slice.Name, podsOf(slice, *port.Port))
		gone = slices.DeleteFunc(gone, func(other string) bool { return other == name })
	}
	for _, name := range gone {
		if old := t.pools[name]; old != nil {
			t.setPods(name, &pool{workload: old.workload, h2c: old.h2c}, slice.Name, pods{})
		}
	}
}

func (t *Table) setPods(name string, next *pool, slice string, inSlice pods) {
	if next.bySlice = map[string]pods{}; t.pools[name] != nil {
		next.bySlice, next.answering = t.pools[name].bySlice, t.pools[name].answering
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
		maps.DeleteFunc(t.emptied, func(_ string, at time.Time) bool { return time.Since(at) > handoverPatience })
		t.emptied[name] = time.Now()
	}
	// Once the kubelet has spoken of a pod, its word counts.
	next.answering = slices.DeleteFunc(slices.Clone(next.answering), func(address string) bool { return !slices.Contains(next.starting, address) })
	if t.pools[name] = next; len(next.bySlice) == 0 {
		delete(t.pools, name)
	}
	t.announce(name)
}

func podsOf(slice *discoveryv1.EndpointSlice, port int32) (found pods) {
	for _, endpoint := range slice.Endpoints {
		if len(endpoint.Addresses) == 0 {
			continue
		}
		address := net.JoinHostPort(endpoint.Addresses[0], strconv.Itoa(int(port)))
		if ptr.Deref(endpoint.Conditions.Ready, true) {
			found.ready = append(found.ready, address)
		} else if !ptr.Deref(endpoint.Conditions.Terminating, false) {
			found.starting = append(found.starting, address)
		}
	}
	return found
}

// starting lists the starting pods that the router can check, unless some pod is known to answer, and names their workload.
func (t *Table) starting(service string) (addresses []string, workload string) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	if p := t.pools[service]; p != nil && p.workload != "" && !p.h2c && len(p.ready)+len(p.answering) == 0 {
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

// emptiedAt is when a pool last lost its last ready pod. It may be zero if that is longer ago than handoverPatience.
func (t *Table) emptiedAt(name string) time.Time {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.emptied[name]
}

// choice is a pod to send a request to.
type choice struct {
	address string
	h2c     bool
	// of is the number of pods that there were to choose from.
	of int
}

// pick takes a pool's ready pods in turn.
func (t *Table) pick(name string) choice {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	p := t.pools[name]
	if p == nil {
		return choice{}
	}
	addresses := p.ready
	if len(addresses) == 0 {
		addresses = p.answering
	}
	if len(addresses) == 0 {
		return choice{}
	}
	return choice{addresses[int(p.turn.Add(1))%len(addresses)], p.h2c, len(addresses)}
}
