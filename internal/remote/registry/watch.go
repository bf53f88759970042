package registry

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
)

const (
	// watchInterval is the time between two questions about one image.
	watchInterval = 2 * time.Second
	// watchPause follows any answer but yes and no.
	watchPause = 30 * time.Second
	// questionsPerSecond bounds the load on one registry, however many images are awaited.
	questionsPerSecond = 10
	// sessionKept is how long a login is used before it is fetched again.
	sessionKept = 5 * time.Minute
	maxWatched  = 1024
)

// Watcher asks registries again and again whether they have an image yet. Each question is one HEAD request, which Docker Hub does not count as a pull.
type Watcher struct {
	clock    clock.PassiveClock
	patience Patience
	// mutex makes the look-up and the addition of a host's limiter one step.
	mutex                               sync.Mutex
	answers, sessions, limiters, paused *cache.LRUExpireCache
}

// NewWatcher returns a Watcher that has asked nothing yet.
func NewWatcher(now clock.PassiveClock, patience Patience) *Watcher {
	kept := func() *cache.LRUExpireCache { return cache.NewLRUExpireCacheWithClock(maxWatched, now) }
	return &Watcher{clock: now, patience: patience, answers: kept(), sessions: kept(), limiters: kept(), paused: kept()}
}

// Answer is what is known of an image.
type Answer struct {
	// Digest is empty unless the registry has the image.
	Digest string
	// Next is the earliest time at which there may be another answer.
	Next time.Time
	// Err is why the registry said neither yes nor no. It is set only for the caller whose question failed.
	Err error
}

// Ask gives the latest answer about an image, and asks the registry if that is due and within the limits.
// Callers with the same identity share answers and logins, so it must stand for all that the Access depends on.
func (w *Watcher) Ask(ctx context.Context, identity string, access Access, image string) Answer {
	now := w.clock.Now()
	reference, err := name.ParseReference(image)
	if err != nil {
		return Answer{Next: now.Add(watchPause), Err: err}
	}
	host, key := reference.Context().RegistryStr(), [2]string{identity, image}
	if answer, known := lookUp[Answer](w.answers, key); known && now.Before(answer.Next) {
		return answer
	}
	if until, isPaused := lookUp[time.Time](w.paused, host); isPaused {
		return Answer{Next: until}
	}
	if !w.limiterOf(host).AllowN(now, 1) {
		return Answer{Next: now.Add(rand.N(watchInterval))} //nolint:gosec // A random wait gives every image the same chance.
	}
	digest, err := w.digestOf(ctx, identity, access, reference)
	answer := Answer{Digest: digest, Next: now.Add(watchInterval)}
	status, _ := errors.AsType[statusError](err)
	if err == nil || status == http.StatusNotFound {
		w.answers.Add(key, answer, watchInterval)
		return answer
	}
	answer.Next = now.Add(watchPause)
	w.answers.Add(key, answer, watchPause)
	if status == http.StatusTooManyRequests || isTimeout(err) {
		w.paused.Add(host, answer.Next, watchPause)
	}
	answer.Err = err
	return answer
}

func (w *Watcher) limiterOf(host string) *rate.Limiter {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	limiter, known := lookUp[*rate.Limiter](w.limiters, host)
	if !known {
		limiter = rate.NewLimiter(questionsPerSecond, questionsPerSecond*int(watchInterval/time.Second))
		w.limiters.Add(host, limiter, time.Hour)
	}
	return limiter
}

// digestOf keeps a repository's token and connection between questions. A connection closes by itself once it is idle.
func (w *Watcher) digestOf(ctx context.Context, identity string, access Access, image name.Reference) (digest string, err error) {
	ctx, cancel := context.WithTimeout(ctx, w.patience.Total)
	defer cancel()
	key := [2]string{identity, image.Context().Name()}
	session, isOpen := lookUp[repository](w.sessions, key)
	if !isOpen {
		if session, err = open(ctx, image.Context(), access.loginFor(ctx, image), newConnections(access.MayBePrivate, w.patience.Answer)); err != nil {
			return "", err
		}
		w.sessions.Add(key, session, sessionKept)
	}
	if digest, err = session.digestOf(ctx, image.Identifier()); err != nil && !errors.Is(err, statusError(http.StatusNotFound)) {
		w.sessions.Remove(key)
	}
	return digest, err
}

func lookUp[V Answer | time.Time | *rate.Limiter | repository, K comparable](in *cache.LRUExpireCache, key K) (V, bool) {
	found, _ := in.Get(key)
	value, is := found.(V)
	return value, is
}
