package router

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// owner is the label by which a pod belongs to an app.
type owner struct{ key, value string }

func ownerOf(app v1alpha1.App) owner {
	key, value := v1alpha1.OwnerLabel(app)
	return owner{key, value}
}

// caller is a pod that has not ended.
type caller struct {
	uid   types.UID
	owner owner
	// endsAt is when a pod that is being deleted is killed, or zero. On a lost node nothing else ever shows its end.
	endsAt time.Time
}

// callerOf returns the addresses that a pod holds. It holds none once it has ended, since another pod may have been given them.
func callerOf(pod *corev1.Pod) (c caller, addresses []netip.Addr) {
	c.uid = pod.UID
	for _, key := range []string{v1alpha1.LabelWebApp, v1alpha1.LabelPreviewUID} {
		if value := pod.Labels[key]; value != "" {
			c.owner = owner{key, value}
		}
	}
	if pod.DeletionTimestamp != nil {
		c.endsAt = pod.DeletionTimestamp.Time
	}
	running := slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.State.Running != nil })
	if phase := pod.Status.Phase; phase == corev1.PodSucceeded || phase == corev1.PodFailed || pod.DeletionTimestamp != nil && !running || pod.Spec.HostNetwork {
		return c, nil
	}
	for _, ip := range pod.Status.PodIPs {
		if address, err := netip.ParseAddr(ip.IP); err == nil {
			addresses = append(addresses, address)
		}
	}
	return c, addresses
}

// Callers tells from a connection's source address which app's pod has opened it.
type Callers struct {
	mutex     sync.RWMutex
	byAddress map[netip.Addr][]caller
	addresses map[types.UID][]netip.Addr
	// changed is closed, and replaced, at each change.
	changed chan struct{}
}

// NewCallers makes one that knows no pod.
func NewCallers() *Callers {
	return &Callers{byAddress: map[netip.Addr][]caller{}, addresses: map[types.UID][]netip.Addr{}, changed: make(chan struct{})}
}

// SetPod adds or updates a pod.
func (c *Callers) SetPod(pod *corev1.Pod) { c.replace(callerOf(pod)) }

// DeletePod removes a pod.
func (c *Callers) DeletePod(pod *corev1.Pod) { c.replace(caller{uid: pod.UID}, nil) }

func (c *Callers) replace(next caller, addresses []netip.Addr) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, address := range c.addresses[next.uid] {
		if c.byAddress[address] = slices.DeleteFunc(c.byAddress[address], func(old caller) bool { return old.uid == next.uid }); len(c.byAddress[address]) == 0 {
			delete(c.byAddress, address)
		}
	}
	delete(c.addresses, next.uid)
	for _, address := range addresses {
		c.byAddress[address], c.addresses[next.uid] = append(c.byAddress[address], next), addresses
	}
	close(c.changed)
	c.changed = make(chan struct{})
}

// ownerAt names the app whose pod has an address. While pods of two apps claim it, one claim is stale, and neither counts.
func (c *Callers) ownerAt(address netip.Addr, now time.Time) (found owner, known bool, changed <-chan struct{}) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	for _, claim := range c.byAddress[address] {
		if !claim.endsAt.IsZero() && now.After(claim.endsAt) {
			continue
		}
		if known && claim.owner != found {
			return owner{}, false, c.changed
		}
		found, known = claim.owner, true
	}
	return found, known, c.changed
}

// await waits for an address to have an owner, because a pod runs for a moment before the kubelet reports its address.
func (c *Callers) await(ctx context.Context, address netip.Addr, longest time.Duration) (owner, bool) {
	timeout := time.After(longest)
	for {
		found, known, changed := c.ownerAt(address, time.Now())
		if known {
			return found, true
		}
		select {
		case <-changed:
		case <-timeout:
			return owner{}, false
		case <-ctx.Done():
			return owner{}, false
		}
	}
}
