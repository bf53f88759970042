package background_test

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.uber.org/goleak"
	clocktesting "k8s.io/utils/clock/testing"

	"neuralops.ca/preview-operator/internal/manager/background"
)

type (
	task   = background.Task[string, int]
	result = background.Result[string, int]
)

var _ = It("survives a goroutine that panics", func() {
	before := goleak.IgnoreCurrent()
	background.Go(context.Background(), func() { panic("boom") })
	Expect(goleak.Find(before)).To(Succeed())
})

var _ = It("doubles a wait up to the longest", func() {
	var backoff background.Backoff
	for _, want := range []time.Duration{2, 4, 5, 5} {
		backoff.Fail(time.Time{}, background.Delays{Shortest: 2, Longest: 5})
		Expect(backoff.RetryAt).To(Equal(time.Time{}.Add(want)))
	}
})

var _ = Describe("A pool", func() {
	var (
		pool     *background.Pool[string, int]
		clock    *clocktesting.FakePassiveClock
		notified chan struct{}
		tries    atomic.Int32
	)
	BeforeEach(func() {
		before := goleak.IgnoreCurrent()
		ctx, cancel := context.WithCancel(context.Background())
		clock, notified = clocktesting.NewFakePassiveClock(time.Now()), make(chan struct{}, 8)
		tries.Store(0)
		pool = background.NewPool[string, int](ctx, background.Options{
			Workers: 1, Retry: background.Delays{Shortest: time.Second, Longest: time.Minute}, Clock: clock, Notify: func() { notified <- struct{}{} },
		})
		DeferCleanup(func() {
			cancel()
			Expect(goleak.Find(before)).To(Succeed(), "the workers end with the context")
		})
	})
	counting := task{Key: "a", Run: func(context.Context) (int, error) { return int(tries.Add(1)), errors.New("no luck") }}
	// drain wants the tasks and one more. The only worker takes them in order, so once the last has run, so have all that were queued.
	drain := func(tasks ...task) []result {
		GinkgoHelper()
		done := make(chan struct{})
		pool.Want(append(tasks, task{Key: "last", Run: func(ctx context.Context) (int, error) {
			close(done)
			<-ctx.Done()
			return 0, nil
		}}))
		Eventually(done).Should(BeClosed())
		pool.Want(tasks)
		return pool.Take()
	}

	It("runs a task once until its result is taken, and says when there is one", func() {
		pool.Want([]task{counting})
		Eventually(notified).Should(Receive())
		clock.SetTime(clock.Now().Add(time.Hour))
		Expect(drain(counting)).To(ConsistOf(And(HaveField("Key", "a"), HaveField("Value", 1), HaveField("Err", MatchError("no luck")))))
		Expect(pool.Take()).To(BeEmpty())
	})

	It("tries a task that is still wanted after a growing wait, and not before its own time", func() {
		after := func(wait time.Duration, wanted task) []result {
			clock.SetTime(clock.Now().Add(wait))
			return drain(wanted)
		}
		Expect(after(0, counting)).To(HaveLen(1))
		Expect(after(time.Second, counting)).To(HaveLen(1))
		Expect(after(time.Second, counting)).To(BeEmpty())
		Expect(after(time.Second, counting)).To(HaveLen(1))
		later := counting
		later.NotBefore = clock.Now().Add(time.Hour)
		Expect(after(time.Minute, later)).To(BeEmpty())
		Expect(after(time.Hour, later)).To(HaveLen(1))
	})

	It("cancels a task for a new version, and drops its result", func() {
		started := make(chan struct{})
		pool.Want([]task{{Key: "a", Version: "old", Run: func(ctx context.Context) (int, error) {
			close(started)
			<-ctx.Done()
			return -1, nil
		}}})
		Eventually(started).Should(BeClosed())
		pool.Want([]task{counting})
		Eventually(notified).Should(Receive())
		Expect(pool.Take()).To(ConsistOf(HaveField("Value", 1)))
	})

	It("gives a panic as an error, and keeps its worker", func() {
		Expect(drain(task{Key: "b", Run: func(context.Context) (int, error) { panic("boom") }}, counting)).To(ConsistOf(
			result{Key: "b", Err: background.PanicError{}}, HaveField("Value", 1)))
	})
})
