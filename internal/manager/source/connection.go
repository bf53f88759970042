package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	"neuralops.ca/preview-operator/internal/spec/branch"
)

// connection is all that is done with one version of a source's Secret. A new Secret ends that work, and every back-off with it.
type connection struct {
	// credentials identifies the repository, the provider and the version of the Secret.
	credentials string
	source      string
	forge       forge.Forge
	clock       clock.PassiveClock
	ctx         context.Context
	close       context.CancelFunc
	// wake asks for a pass.
	wake func()

	// A limit that a poll runs into holds back everything. One that other work runs into holds back only that work.
	polls, reads, reports pause

	reporter *reporter
	changes  *readings[relevance]
	files    *readings[branch.Reading]
	// hasRead is raised when a reading ends.
	hasRead atomic.Bool
}

func (p *pass) newConnection(to forge.Forge, credentials string) *connection {
	queue, request := p.queue, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(p.seen.Source)}
	c := &connection{credentials: credentials, source: request.Name, forge: to, clock: p.Clock, wake: func() { queue.Add(request) }}
	c.ctx, c.close = context.WithCancel(p.running)
	c.reporter = newReporter(c, pullrequest.Marker(p.seen.Source))
	c.changes, c.files = newReadings[relevance](c, "list the changed files"), newReadings[branch.Reading](c, "read the files")
	c.changes.provisional = func(r relevance) bool { return r == doubtful }
	return c
}

// pause is the time until which the forge asked to be left alone.
type pause struct {
	mutex sync.Mutex
	end   time.Time
}

func (p *pause) until() time.Time {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.end
}

func (p *pause) extend(end time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.end = later(p.end, end)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// backoff doubles the wait after each failure in a row.
type backoff struct {
	wait    time.Duration
	retryAt time.Time
}

func (b *backoff) fail(now time.Time, shortest, longest time.Duration) {
	b.wait = min(max(2*b.wait, shortest), longest)
	b.retryAt = now.Add(b.wait)
}

// The waits after a failure that may pass, and after a refusal, which lasts until someone acts.
const (
	shortestRetry, longestRetry     = 4 * time.Second, 5 * time.Minute
	shortestRefusal, longestRefusal = 15 * time.Second, time.Hour
)

var forgeProblems = map[forge.Kind]problem{
	forge.Unavailable:  {v1alpha1.ReasonForgeUnavailable, "If this lasts, check spec.repository and spec.provider."},
	forge.Unauthorized: {v1alpha1.ReasonUnauthorized, "Put valid credentials in the Secret."},
	forge.Forbidden:    {v1alpha1.ReasonForbidden, "Give the token that permission."},
	forge.NotFound:     {v1alpha1.ReasonNotFound, "Check spec.repository, and that the token may see it."},
	forge.RateLimited:  {v1alpha1.ReasonRateLimited, "Requests resume when the limit allows; a longer spec.intervalSeconds needs fewer."},
}

// failed counts a failure, obeys its hint, and puts it in words.
func (c *connection) failed(work *pause, action string, err error) *problem {
	if _, inCluster := errors.AsType[sealer.Error](err); inCluster {
		return &problem{v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot %s: %.1000v", action, err)}
	}
	failure := forge.Explain(err)
	// Any other hint may be about one request, whose own back-off obeys it.
	if failure.Kind == forge.RateLimited || work == &c.polls {
		work.extend(failure.RetryAt)
	}
	advice := forgeProblems[failure.Kind]
	forgeErrors.WithLabelValues(c.source, advice.reason).Inc()
	return &problem{advice.reason, fmt.Sprintf("Cannot %s at the forge: %s. %s", action, failure.Detail, cmp.Or(failure.Advice, advice.message))}
}
