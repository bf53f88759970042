package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/background"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	"neuralops.ca/preview-operator/internal/spec/branch"
)

// The waits after a failure that may pass, and after a refusal, which lasts until someone acts.
var (
	afterFailure = background.Delays{Shortest: 4 * time.Second, Longest: 5 * time.Minute}
	afterRefusal = background.Delays{Shortest: 15 * time.Second, Longest: time.Hour}
)

const (
	// callsAtOnce bounds one source's calls for changed paths, and likewise its calls for files.
	callsAtOnce = 4
	// fileWorkers exceeds callsAtOnce, because a commit's files can take hundreds of calls. The reads take turns call by call, so a long one holds up no other.
	fileWorkers = 32
)

// connection is all the work that is done with one version of a source's Secret. A new version ends that work, and every back-off with it.
type connection struct {
	// identity stands for the repository, the provider and the version of the Secret.
	identity   string
	sourceName string
	forge      forge.Forge
	objects    *forge.Repository
	clock      clock.PassiveClock
	ctx        context.Context
	close      context.CancelFunc
	// requestPass puts the source in the controller's queue.
	requestPass func()

	// A rate limit that a poll runs into holds back all work. One that a read or a report runs into holds back only its own kind.
	polls, reads, reports background.Pause

	paths      *background.Pool[change.Key, previews.Relevance]
	files      *background.Pool[change.Key, branch.Reading]
	ancestries *background.Pool[change.Key, previews.Ancestry]
	fileCalls  *semaphore.Weighted
	outbox     *outbox
}

func newConnection(ctx context.Context, source *v1alpha1.PreviewSource, remote forge.Forge, now clock.PassiveClock, requestPass func()) *connection {
	c := &connection{sourceName: source.Name, forge: remote, clock: now, requestPass: requestPass, fileCalls: semaphore.NewWeighted(callsAtOnce)}
	c.ctx, c.close = context.WithCancel(log.IntoContext(ctx, log.FromContext(ctx, "source", source.Name)))
	c.paths = background.NewPool[change.Key, previews.Relevance](c.ctx, background.Options{Workers: callsAtOnce, Retry: afterFailure, Clock: now, Notify: requestPass})
	c.files = background.NewPool[change.Key, branch.Reading](c.ctx, background.Options{Workers: fileWorkers, Retry: afterFailure, Clock: now, Notify: requestPass})
	c.ancestries = background.NewPool[change.Key, previews.Ancestry](c.ctx, background.Options{Workers: callsAtOnce, Retry: afterFailure, Clock: now, Notify: requestPass})
	c.outbox = &outbox{connection: c, marker: report.Marker(source)}
	return c
}

// obeyRateLimit pauses one kind of work if a call ran into a rate limit. Any other hint to wait may be about one change alone, whose own back-off obeys it.
func obeyRateLimit(work *background.Pause, err error) {
	if failure := forge.Explain(err); failure.Kind == forge.RateLimited {
		work.Extend(failure.RetryAt)
	}
}

var forgeProblems = map[forge.Kind]struct{ reason, advice string }{
	forge.Unavailable:  {v1alpha1.ReasonForgeUnavailable, "If this lasts, check spec.repository and spec.provider."},
	forge.Unauthorized: {v1alpha1.ReasonUnauthorized, "Put valid credentials in the Secret."},
	forge.Forbidden:    {v1alpha1.ReasonForbidden, "Give the token that permission."},
	forge.NotFound:     {v1alpha1.ReasonNotFound, "Check spec.repository, and that the token may see it."},
	forge.RateLimited:  {v1alpha1.ReasonRateLimited, "Requests resume when the limit allows; a longer spec.intervalSeconds needs fewer."},
}

// explain puts a failure in words. If the forge is to blame, it also counts the failure in the metrics.
func (c *connection) explain(action string, err error) *previews.Problem {
	if _, sealing := errors.AsType[sealer.Error](err); sealing || errors.Is(err, background.PanicError{}) {
		return &previews.Problem{Reason: v1alpha1.ReasonReconcileFailed, Message: fmt.Sprintf("Cannot %s: %.1000v", action, err)}
	}
	failure := forge.Explain(err)
	known := forgeProblems[failure.Kind]
	forgeErrors.WithLabelValues(c.sourceName, known.reason).Inc()
	return &previews.Problem{Reason: known.reason, Message: fmt.Sprintf("Cannot %s at the forge: %s. %s", action, failure.Detail, cmp.Or(failure.Advice, known.advice))}
}
