package router

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	// redialPause passes between tries at a pod that is Ready but refuses connections.
	redialPause = 50 * time.Millisecond
	// unprobedPatience is how long a person waits for a host's port, which no probe has vouched for.
	unprobedPatience = 5 * time.Second
	// handoverPatience is how long after an app's last pod has gone even a browser waits for the next one, as in a rollout.
	// The pods of a failed app are replaced only by ones that run already, which takes less than failedHandoverPatience.
	handoverPatience, failedHandoverPatience = 10 * time.Second, 2 * time.Second
	// waitHeader marks the waiting page's request for news, and holds the state that it shows.
	waitHeader = "X-Preview-Wait"
	// stateCannotWake is that of the page which says so.
	stateCannotWake = "cannot-wake"
)

var (
	errNoPod   = errors.New("no pod is ready")
	errGone    = errors.New("the app is gone")
	errTooMany = errors.New("too many requests are waiting")
	errTooLong = errors.New("no pod became ready in time")
)

// notListeningError holds a port on which ready pods refuse connections.
type notListeningError string

func (e notListeningError) Error() string { return "nothing listens on port " + string(e) }

// deliver sends a request to a ready pod, and waits for one if need be. It tries again only after
// a failed dial, when no byte can have reached the app.
func (r *Router) deliver(request *http.Request) (*http.Response, error) {
	v := visitOf(request)
	waiter := holder{Router: r, visit: v}
	defer waiter.release() //nolint:errcheck // Nothing is sent after this.
	for refused := 0; ; {
		pod, handover := r.pick(v), false
		if pod.of > 0 {
			if err := waiter.release(); err != nil {
				return nil, err
			}
			response, err := r.send(pod, request)
			if failure, ok := errors.AsType[*net.OpError](err); !ok || failure.Op != "dial" {
				v.site.measureWake()
				return response, err
			}
			if refused++; refused%pod.of != 0 {
				continue
			}
		} else if err := r.activity.cannotWake(v.site); err != nil {
			return nil, err
		} else if v.site.hopeless() || v.passive || !v.patient() {
			if handover = r.inHandover(v); !handover {
				return nil, errNoPod
			}
		}
		if pod.of > 0 && v.site.label != "" && !v.patient() && waiter.deadline.IsZero() {
			waiter.deadline = time.Now().Add(min(r.limits.Wait, unprobedPatience))
		}
		if err := waiter.wait(request.Context(), pod.of > 0 || handover); errors.Is(err, errTooLong) && pod.of > 0 {
			_, port, _ := net.SplitHostPort(pod.address)
			return nil, notListeningError(port)
		} else if err != nil {
			return nil, err
		}
	}
}

// inHandover reports whether the visit's pods have gone so lately that their successors are likely to be moments away.
func (r *Router) inHandover(v *visit) bool {
	if v.passive || v.site.asleep || v.site.waking || v.site.phase == v1alpha1.PhaseExpired {
		return false
	}
	patience := handoverPatience
	if v.site.hopeless() {
		patience = failedHandoverPatience
	}
	return time.Since(r.table.emptiedAt(v.site.pool(v.request.URL.Path))) < patience
}

// pick finds a pod for the visit. An expired app's are about to stop, so they get nothing new.
func (r *Router) pick(v *visit) choice {
	if v.site.phase == v1alpha1.PhaseExpired {
		return choice{}
	}
	return r.table.pick(v.site.pool(v.request.URL.Path))
}

// holder keeps one request within the limits while it waits.
type holder struct {
	*Router
	*visit
	deadline time.Time
	counted  *load
	// ahead is nil unless a body is being read ahead.
	ahead *readAhead
}

// wait returns when the app or its pods have changed, or, with soon, when it is time to try again.
func (h *holder) wait(ctx context.Context, soon bool) error {
	if h.deadline.IsZero() {
		h.deadline = time.Now().Add(h.limits.Wait)
	}
	if h.counted == nil {
		if !h.held.take(&h.site.held, 1) {
			return errTooMany
		}
		h.counted, h.ahead = h.site.load, h.readAhead(h.visit)
		heldRequests.Inc()
	}
	pause := time.Until(h.deadline)
	if pause <= 0 {
		return errTooLong
	}
	if soon {
		pause = min(pause, redialPause)
	} else if h.site.asleep {
		pause = min(pause, reportInterval) // To notice that the wake cannot be reported.
	}
	pool := h.site.pool(h.request.URL.Path)
	// Subscribed first and checked second, so that no change falls between the two.
	appChanged, podsChanged := h.table.changes(h.site.host), h.table.changes(pool)
	defer h.watchStarting(h.site, pool)()
	if h.table.site(h.site.host) == h.site && (soon || h.pick(h.visit).of == 0) {
		select {
		case <-appChanged:
		case <-podsChanged:
		case <-time.After(pause):
		case <-h.ahead.gone():
			return errLeft
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	// The visitor was admitted to this app as it was, and to no other.
	latest := h.table.site(h.site.host)
	if latest == nil || latest.uid != h.site.uid || !h.signedIn && h.share == "" && !latest.isOpen(h.request.URL) {
		return errGone
	}
	if h.site = latest; !h.passive {
		h.activity.touch(latest)
	}
	return nil
}

// release ends the wait, and fails if the client has left meanwhile.
func (h *holder) release() (err error) {
	if h.counted != nil {
		h.held.give(&h.counted.held, 1)
		heldRequests.Dec()
		err = cmp.Or(h.ahead.stop(h.visit), h.request.Context().Err())
		h.counted, h.ahead = nil, nil
	}
	return err
}

// answerPoll holds the waiting page's request until the page is out of date, and then answers 204.
func (r *Router) answerPoll(w http.ResponseWriter, v *visit) {
	waiter := holder{Router: r, visit: v}
	defer waiter.release() //nolint:errcheck // Nothing is sent after this.
	w.Header().Set("Cache-Control", "no-store")
	for {
		state := v.site.state()
		if r.activity.cannotWake(v.site) != nil {
			state = stateCannotWake
		}
		if r.pick(v).of > 0 || state != v.request.Header.Get(waitHeader) {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if waiter.wait(v.request.Context(), false) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
	}
}
