package dns

import (
	"errors"
	"net/netip"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	// freshFor is how long the server, and its clients, go by what they have learnt.
	freshFor = time.Second
	// serviceFreshFor is longer, since a Service keeps its address.
	serviceFreshFor = 10 * time.Second
	podPollInterval = 200 * time.Millisecond
)

// memo remembers the result of a look-up for a while. Those who ask during the look-up wait for it.
type memo[T comparable] struct {
	mutex sync.Mutex
	value T
	until time.Time
}

// get passes the last value to lookUp, which says how long the next one lasts.
func (m *memo[T]) get(lookUp func(last T) (T, time.Duration)) T {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !time.Now().Before(m.until) {
		value, lasts := lookUp(m.value)
		m.value, m.until = value, time.Now().Add(lasts)
	}
	return m.value
}

// target is what is known of another workload.
type target struct {
	service memo[netip.Addr]
	// pod is the address to give in place of the Service's, if any.
	pod memo[netip.Addr]
}

func (s *Server) target(entry Entry) *target {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.targets[entry.Service] == nil {
		s.targets[entry.Service] = &target{}
	}
	return s.targets[entry.Service]
}

// serviceAddress is zero if the workload has no Service. It outlasts a failure of the cluster's DNS.
func (s *Server) serviceAddress(entry Entry) netip.Addr {
	if entry.Service == "" {
		return netip.Addr{}
	}
	return s.target(entry).service.get(func(last netip.Addr) (netip.Addr, time.Duration) {
		found, err := s.lookUp(entry.Service + "." + s.ServiceDomain)
		switch {
		case err != nil:
			return last, freshFor
		case len(found) == 0:
			return netip.Addr{}, freshFor
		default:
			return found[0], serviceFreshFor
		}
	})
}

// locate gives the address of another workload. That is its Service's, which outlives pods, as long as the Service has every port
// on which the pod listens. Otherwise it is the pod's own. It is zero for a workload that has neither a declared port nor a pod.
func (s *Server) locate(entry Entry, service netip.Addr, isKept bool) netip.Addr {
	hasPorts := len(entry.Ports) > 0
	if hasPorts && isKept || slices.Contains(entry.Ports, PeerPort) {
		return service
	}
	pod := s.target(entry).pod.get(func(netip.Addr) (netip.Addr, time.Duration) {
		if !hasPorts {
			return s.awaitPod(entry, service), freshFor
		}
		r, err := askPeer(netip.AddrPortFrom(service, s.PeerPort))
		if err == nil && slices.ContainsFunc(r.Listening, func(port int32) bool { return !slices.Contains(entry.Ports, port) }) {
			return r.Address, freshFor
		}
		return netip.Addr{}, freshFor
	})
	if hasPorts && !pod.IsValid() {
		return service
	}
	return pod
}

// awaitPod is patient, since the network learns of a new pod some moments after its start, and nginx exits if a name is unknown.
func (s *Server) awaitPod(entry Entry, service netip.Addr) netip.Addr {
	for deadline := time.Now().Add(s.Patience); ; time.Sleep(podPollInterval) {
		if pod := s.findPod(entry, service); pod.IsValid() || !time.Now().Before(deadline) {
			return pod
		}
	}
}

// findPod is zero if the Service leads to no pod.
func (s *Server) findPod(entry Entry, service netip.Addr) netip.Addr {
	r, err := askPeer(netip.AddrPortFrom(service, s.PeerPort))
	if errors.Is(err, syscall.ECONNREFUSED) {
		return s.podWithoutNameServer(entry)
	}
	return r.Address
}

// podWithoutNameServer finds a pod under the app's headless Service. The cluster's DNS may still have one that is gone, but that refuses no connection.
func (s *Server) podWithoutNameServer(entry Entry) netip.Addr {
	pods, _ := s.lookUp(entry.Workload + "." + s.PodsService + "." + s.ServiceDomain)
	for _, pod := range pods {
		if _, err := askPeer(netip.AddrPortFrom(pod, s.PeerPort)); errors.Is(err, syscall.ECONNREFUSED) {
			return pod
		}
	}
	return netip.Addr{}
}
