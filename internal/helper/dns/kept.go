package dns

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"
)

// A workload with no declared port has only its pod's address, and a proxy that resolves once would keep that after the pod has gone.
// The server has no access to the cluster, so it ends with an exit code that has the manager replace the proxy's pod.

// CodeMoved is the exit code for ErrMoved.
const CodeMoved = 75

// ErrMoved ends a server whose pod must be replaced.
var ErrMoved = errors.New("its name now leads to another pod, and this one has kept the old address")

// keptAddress is the first address of a workload's pod that was given out for good.
type keptAddress struct {
	entry   Entry
	address netip.Addr
	// hasMoved is true if the last look found another pod.
	hasMoved bool
}

func (s *Server) noteKept(entry Entry, address netip.Addr) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.kept[entry.Service] == nil && !entry.IsReplicated {
		s.kept[entry.Service] = &keptAddress{entry: entry, address: address}
	}
}

// awaitMove returns once another pod has been found twice in a row. At the start of a rollout, a Service leads to both versions for a moment.
func (s *Server) awaitMove(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(freshFor):
		}
		s.mutex.Lock()
		all := slices.Collect(maps.Values(s.kept))
		s.mutex.Unlock()
		for _, kept := range all {
			found := s.findPod(kept.entry, s.serviceAddress(kept.entry))
			hasMoved := found.IsValid() && found != kept.address
			if hasMoved && kept.hasMoved {
				return fmt.Errorf("%s: %w", kept.entry.Workload, ErrMoved)
			}
			kept.hasMoved = hasMoved
		}
	}
}
