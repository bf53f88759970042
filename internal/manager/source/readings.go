package source

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

// callsAtOnce bounds one source's calls of one kind. Readings take turns call by call, so a long one holds up no other.
const callsAtOnce = 4

// readings holds something that is read from the forge for each request, in the background and once for each version.
type readings[T any] struct {
	connection *connection
	action     string
	calls      *semaphore.Weighted
	// provisional, if set, picks the values that serve for now, but are read again at growing intervals.
	provisional func(T) bool

	mutex sync.Mutex
	all   map[int64]*reading[T]
}

type reading[T any] struct {
	version string
	cancel  context.CancelFunc
	running bool
	// value is nil until a try has succeeded, and failure is why the last one did not.
	value   *T
	failure *problem
	backoff backoff
}

func newReadings[T any](c *connection, action string) *readings[T] {
	return &readings[T]{connection: c, action: action, calls: semaphore.NewWeighted(callsAtOnce), all: map[int64]*reading[T]{}}
}

// known gives what has been read of this version, or nil.
func (r *readings[T]) known(number int64, version string) *T {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if entry := r.all[number]; entry != nil && entry.version == version {
		return entry.value
	}
	return nil
}

// need is like known, but also starts a reading, or another try, and tells why the last one failed.
func (r *readings[T]) need(number int64, version string, read func(context.Context) (T, error)) (*T, *problem) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	entry := r.all[number]
	if entry == nil || entry.version != version {
		r.drop(number)
		entry = &reading[T]{version: version, cancel: func() {}}
		r.all[number] = entry
	}
	if !r.settled(entry) && !entry.running && !r.connection.clock.Now().Before(entry.backoff.retryAt) {
		ctx, cancel := context.WithCancel(r.connection.ctx)
		entry.running, entry.cancel = true, cancel
		go func() {
			defer cancel()
			if value, err := read(ctx); ctx.Err() == nil {
				r.finish(number, entry, value, err)
			}
		}()
	}
	return entry.value, entry.failure
}

func (r *readings[T]) settled(entry *reading[T]) bool {
	return entry.value != nil && (r.provisional == nil || !r.provisional(*entry.value))
}

func (r *readings[T]) finish(number int64, entry *reading[T], value T, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := r.connection
	if entry.running = false; err == nil {
		entry.value, entry.failure = &value, nil
	} else {
		entry.failure = c.failed(&c.reads, fmt.Sprintf("%s of pull request %d", r.action, number), err)
	}
	if !r.settled(entry) {
		entry.backoff.fail(c.clock.Now(), shortestRetry, longestRetry)
		entry.backoff.retryAt = later(entry.backoff.retryAt, forge.Explain(err).RetryAt)
	}
	c.hasRead.Store(true)
	c.wake()
}

// keep stores a value in place of what was read, for one who has learnt more about it.
func (r *readings[T]) keep(number int64, version string, value T) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.drop(number)
	r.all[number] = &reading[T]{version: version, value: &value, cancel: func() {}}
}

// forget ends and drops the readings that are of no more use.
func (r *readings[T]) forget(useless func(number int64) bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for number := range r.all {
		if useless(number) {
			r.drop(number)
		}
	}
}

func (r *readings[T]) drop(number int64) {
	if entry := r.all[number]; entry != nil {
		entry.cancel()
		delete(r.all, number)
	}
}

// inTurn makes a call to the forge when there is room for it, unless the forge has asked to be left alone.
func (r *readings[T]) inTurn(ctx context.Context, call func() error) error {
	if err := r.calls.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.calls.Release(1)
	c := r.connection
	if until := later(c.polls.until(), c.reads.until()); c.clock.Now().Before(until) {
		return &forge.Error{Kind: forge.RateLimited, Detail: "it has asked to be left alone for a while", RetryAt: until}
	}
	return call()
}
