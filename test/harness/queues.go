package harness

import (
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// longestRetry shortens the wait after repeated failures, so that a test which lifts a fault soon sees the recovery.
const longestRetry = time.Second

// Queues makes work queues for a manager's controllers. Unlike controller-runtime's own, they tell when all work is done,
// and their timers can be run early.
type Queues struct {
	// unfinished counts the requests that are queued or in a pass, and the controllers that have yet to start.
	unfinished atomic.Int64

	mutex  sync.Mutex
	timers map[timerKey]*timer
}

type timerKey struct {
	queue   *queue
	request reconcile.Request
}

type timer struct {
	*time.Timer
	// due is when controller-runtime's queue would have run the request.
	due time.Time
}

// QueueFactory makes a manager that embeds Queues a loop.QueueProvider.
func (s *Queues) QueueFactory() func(string, workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	s.unfinished.Add(1)
	return func(_ string, backoff workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
		storage := countingStorage{workqueue.DefaultQueue[reconcile.Request](), &s.unfinished}
		return &queue{
			Typed: workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{Queue: storage}), TypedRateLimiter: backoff, all: s,
		}
	}
}

// Idle reports whether every controller has started, and none has a request that is queued or in a pass. Timers do not count.
func (s *Queues) Idle() bool { return s.unfinished.Load() == 0 }

// RunTimers queues every request whose timer is due within a span. It does not move the manager's clock.
func (s *Queues) RunTimers(within time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for key, timer := range s.timers {
		if time.Until(timer.due) <= within {
			key.queue.Add(key.request)
		}
	}
}

// setTimer keeps only the earliest timer of a request, as controller-runtime's queue does.
func (s *Queues) setTimer(key timerKey, asked, actual time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	due := time.Now().Add(asked)
	if earlier := s.timers[key]; earlier != nil {
		if earlier.due.Before(due) {
			return
		}
		earlier.Stop()
	}
	if s.timers == nil {
		s.timers = map[timerKey]*timer{}
	}
	s.timers[key] = &timer{time.AfterFunc(actual, func() { key.queue.Add(key.request) }), due}
}

func (s *Queues) stopTimers(selects func(timerKey) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for key, timer := range s.timers {
		if selects(key) {
			timer.Stop()
			delete(s.timers, key)
		}
	}
}

// countingStorage counts a request under the queue's own lock, and only if the queue does not merge it with one that it has.
type countingStorage struct {
	workqueue.Queue[reconcile.Request]
	unfinished *atomic.Int64
}

func (c countingStorage) Push(request reconcile.Request) {
	c.unfinished.Add(1)
	c.Queue.Push(request)
}

type queue struct {
	*workqueue.Typed[reconcile.Request]
	workqueue.TypedRateLimiter[reconcile.Request]
	all     *Queues
	started sync.Once
}

// Get drops the request's timer, since each pass asks anew for the next.
func (q *queue) Get() (request reconcile.Request, shutDown bool) {
	q.started.Do(func() { q.all.unfinished.Add(-1) })
	request, shutDown = q.Typed.Get()
	q.all.stopTimers(func(key timerKey) bool { return key.queue == q && (shutDown || key.request == request) })
	return request, shutDown
}

func (q *queue) Done(request reconcile.Request) {
	q.Typed.Done(request)
	q.all.unfinished.Add(-1)
}

func (q *queue) AddAfter(request reconcile.Request, delay time.Duration) {
	q.all.setTimer(timerKey{q, request}, delay, delay)
}

func (q *queue) AddRateLimited(request reconcile.Request) {
	delay := q.When(request)
	q.all.setTimer(timerKey{q, request}, delay, min(delay, longestRetry))
}
