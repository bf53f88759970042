package router

import (
	"errors"
	"net"
	"net/http"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/internal/front/webpage"
)

const (
	// retryInterval is how often a held request looks again if no event will tell it to, as when a ready pod refuses connections.
	retryInterval = 50 * time.Millisecond
	// unprobedPortWait is how long a browser is held for a port in spec.hosts that refuses connections.
	// The kubelet does not probe that port, so it may simply be wrong.
	unprobedPortWait = 5 * time.Second
	// waitHeader marks the waiting page's poll, and holds the state that the page shows.
	waitHeader = "X-Preview-Wait"
	// stateCannotWake is the state of the page that says that a wake cannot be reported.
	stateCannotWake = "cannot-wake"
)

// Why a request was not sent to a pod.
var (
	errNoPod       = errors.New("no pod is ready")
	errAppGone     = errors.New("the app is gone")
	errTooManyHeld = errors.New("too many requests are waiting")
	errUnreachable = errors.New("no ready pod can be reached")
	errHeldTooLong = errors.New("no pod became ready in time")
)

// notListeningError holds the port on which the ready pods refuse connections.
type notListeningError string

func (e notListeningError) Error() string { return "nothing listens on port " + string(e) }

// sender is what has sent a request, as far as that matters for holding it.
type sender int

const (
	// fromProgram would rather wait than get an error.
	fromProgram sender = iota
	// fromBrowser has a person behind it, who would rather see a page that says what is happening.
	fromBrowser
	fromHealthCheck
	// fromOwnPod wakes nothing, and may be the very server that it waits for.
	fromOwnPod
)

func senderOf(request *http.Request) sender {
	switch {
	case isHealthCheck(request):
		return fromHealthCheck
	case webpage.Navigation(request) && request.Header.Get(auth.TokenHeader) == "": // A browser that sends a token is a test in CI.
		return fromBrowser
	default:
		return fromProgram
	}
}

func (v *visit) sender() sender {
	if v.ground == byOwnPod {
		return fromOwnPod
	}
	return senderOf(v.x.Request)
}

// undelivered describes a request that no pod has taken so far.
type undelivered struct {
	site   *site
	sender sender
	// heldFor is the time since the request was first held.
	heldFor time.Duration
	// refusedPort is set if there are ready pods and all refuse connections. refusedFor is the time since the first refusal.
	refusedPort string
	refusedFor  time.Duration
	// unreachable is true if the last of them did not even refuse, as on a node that has gone.
	unreachable bool
	// podlessFor is the time since the app lost its last ready pod. It is very long if that did not happen lately.
	podlessFor time.Duration
	// wakeFailure is why the wake of a sleeping app does not reach the manager, or nil.
	wakeFailure error
}

// decideHold returns how long to hold a request at most before deciding again, or else why to answer it with a notice.
func decideHold(u undelivered, limits Limits) (time.Duration, error) {
	left := limits.Wait - u.heldFor
	if u.unreachable {
		if left <= 0 {
			return 0, errUnreachable
		}
		return min(left, retryInterval), nil
	}
	if u.refusedPort != "" {
		if u.sender == fromOwnPod || u.sender == fromBrowser && u.site.label != "" {
			left = min(left, unprobedPortWait-u.refusedFor)
		}
		if left <= 0 {
			return 0, notListeningError(u.refusedPort)
		}
		return min(left, retryInterval), nil
	}
	waitsForStart := (u.sender == fromProgram || u.sender == fromOwnPod && !u.site.asleep) && !u.site.needsHelp()
	switch {
	case u.wakeFailure != nil:
		return 0, u.wakeFailure
	case !waitsForStart && !u.inHandover(limits):
		return 0, errNoPod
	case left <= 0:
		return 0, errHeldTooLong
	case !waitsForStart:
		return min(left, retryInterval), nil
	default:
		return left, nil
	}
}

// inHandover reports whether the app lost its pods so recently that their successors are probably moments away.
func (u undelivered) inHandover(limits Limits) bool {
	switch s := u.site; {
	case u.sender == fromHealthCheck || s.asleep || s.waking || s.phase == v1alpha1.PhaseExpired:
		return false
	case s.needsHelp():
		return u.podlessFor < limits.FailedHandover
	default:
		return u.podlessFor < limits.Handover
	}
}

// deliver forwards the request to a ready pod, and holds it until there is one if decideHold says so.
// It tries again only after a failed dial, so no request reaches the app twice.
func (v *visit) deliver() error {
	var firstRefusal time.Time
	for refusals := 0; ; {
		pod, candidates := v.pickPod()
		var unreachable bool
		if candidates > 0 {
			v.pod = pod.Address
			err := v.x.Forward(pod, v)
			if unreachable = errors.Is(err, proxy.ErrUnreachable); unreachable || errors.Is(err, proxy.ErrWentSilent) {
				v.router.table.markSilent(pod.Address)
			}
			if !errors.Is(err, proxy.ErrNotConnected) {
				return err
			}
			if refusals++; refusals == 1 {
				firstRefusal = time.Now()
			}
			if refusals%candidates != 0 {
				continue // Every pod gets a try before the request is held.
			}
		}
		u := undelivered{
			site: v.site, sender: v.sender(), heldFor: v.heldFor(), unreachable: unreachable,
			podlessFor: time.Since(v.router.table.lostLastPodAt(v.pool())), wakeFailure: v.router.activity.wakeFailure(v.site),
		}
		if candidates > 0 {
			_, u.refusedPort, _ = net.SplitHostPort(pod.Address)
			u.refusedFor = time.Since(firstRefusal)
		}
		longest, err := decideHold(u, v.router.limits)
		if err == nil {
			err = v.hold(longest, candidates)
		}
		if err != nil {
			return err
		}
	}
}

// answerPoll holds the waiting page's poll until the state that the page shows is out of date, and then answers 204.
func (v *visit) answerPoll(shown string) {
	v.x.Header().Set("Cache-Control", "no-store")
	for {
		state := v.site.state()
		if v.router.activity.wakeFailure(v.site) != nil {
			state = stateCannotWake
		}
		if _, candidates := v.pickPod(); candidates > 0 || state != shown {
			v.x.WriteHeader(http.StatusNoContent)
			return
		}
		if left := v.router.limits.Wait - v.heldFor(); left <= 0 || v.hold(left, 0) != nil {
			v.x.WriteHeader(http.StatusServiceUnavailable)
			return
		}
	}
}

// hold returns when the app or its pods have changed, or after the longest time, and updates the visit's site.
// candidates is the number of pods that the caller has seen.
func (v *visit) hold(longest time.Duration, candidates int) error {
	if !v.x.Hold() {
		return errTooManyHeld
	}
	r := v.router
	if v.site.asleep {
		longest = min(longest, r.activity.Interval) // The wake may need repeating, or may turn out to be refused.
	}
	// Subscribing comes before looking again, so that no change falls between the two.
	appChanged, podsChanged := r.table.nextChange(v.site.host), r.table.nextChange(v.pool())
	defer r.probers.start(v.site, v.pool())()
	if _, current := v.pickPod(); current == candidates && r.table.site(v.site.host) == v.site {
		select {
		case <-appChanged:
		case <-podsChanged:
		case <-time.After(longest):
		case <-v.x.Request.Context().Done():
			return v.x.Err()
		}
	}
	latest := r.table.site(v.site.host)
	if !staysAdmitted(v.ground, v.x.Request.URL, v.site, latest) {
		return errAppGone
	}
	if v.site = latest; v.ground != byOwnPod && !isHealthCheck(v.x.Request) {
		r.activity.renewLease(latest)
	}
	return nil
}

// heldFor starts to count at its first call.
func (v *visit) heldFor() time.Duration {
	if v.heldSince.IsZero() {
		v.heldSince = time.Now()
	}
	return time.Since(v.heldSince)
}

func (v *visit) pool() string { return v.site.poolFor(v.x.Request.URL.Path) }

// pickPod also returns how many pods there were to choose from. An expired app's pods are about to stop, so they get no new request.
func (v *visit) pickPod() (pod proxy.Backend, candidates int) {
	if v.site.phase == v1alpha1.PhaseExpired {
		return proxy.Backend{}, 0
	}
	if pod, candidates = v.router.table.pickPod(v.pool()); candidates == 0 && v.ground == byOwnPod {
		return v.router.table.pickStartingPod(v.pool())
	}
	return pod, candidates
}
