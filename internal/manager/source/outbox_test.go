package source

import (
	"net/http"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/utils/clock"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
	"neuralops.ca/preview-operator/test/forgetest"
)

// deliver offers messages, waits until the outbox has sent all that it can, and returns its progress.
func (b bench) deliver(messages map[report.Subject]report.Message) previews.Progress {
	GinkgoHelper()
	o := b.connection.outbox
	o.offer(messages)
	Eventually(func() bool {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		return o.working
	}).WithTimeout(time.Minute).Should(BeFalse())
	return o.offer(messages)
}

// comments opens changes, and returns a comment for each.
func (b bench) comments(count int, message report.Message) map[report.Subject]report.Message {
	messages := map[report.Subject]report.Message{}
	message.Comment = b.connection.outbox.marker + "\nhello"
	for range count {
		messages[report.Subject{Change: b.server.Open(change.Change{Branch: "b"}).Key(), Channel: report.Comments}] = message
	}
	return messages
}

// tickingClock moves on by a nanosecond each time that it is read.
type tickingClock struct {
	clock.PassiveClock
	ticks atomic.Int64
}

func (c *tickingClock) Now() time.Time {
	return c.PassiveClock.Now().Add(time.Duration(c.ticks.Add(1) - 1))
}

var _ = Describe("The outbox", func() {
	var b bench
	BeforeEach(func() { b = newBench() })
	posted := func() []forgetest.Comment { return b.server.Snapshot().Comments }

	It("names the time of a retry that falls due during an offer", func() {
		messages := b.comments(1, report.Message{})
		b.answer("/issues/", http.StatusBadGateway, "")
		retryAt := b.deliver(messages).RetryAt
		b.clock.SetTime(retryAt.Add(-time.Nanosecond))
		b.connection.clock = &tickingClock{PassiveClock: b.clock}
		Expect(b.connection.outbox.offer(messages).RetryAt).To(Equal(retryAt))
	})

	DescribeTable("holds back only the subject that fails, and names it", func(code int, reason string, wait time.Duration) {
		messages := b.comments(5, report.Message{})
		b.answer("/issues/3/", code, "")
		Expect(b.deliver(messages)).To(And(haveProblem(reason, "pull request 3"), HaveField("RetryAt", b.clock.Now().Add(wait))))
		b.intercept(nil)
		b.wait(wait - time.Second)
		Expect(b.deliver(messages).Pending).To(HaveLen(1))
		Expect(posted()).To(HaveLen(4))
		b.wait(time.Second)
		Expect(b.deliver(messages)).To(And(HaveField("Pending", BeEmpty()), HaveField("Problem", BeNil())))
		Expect(posted()).To(HaveLen(5))
	}, Entry("with 500", 500, v1alpha1.ReasonForgeUnavailable, 4*time.Second), Entry("with 403", 403, v1alpha1.ReasonForbidden, 15*time.Second))

	DescribeTable("slows a whole channel down", func(code int, tries []int32) {
		messages := b.comments(10, report.Message{})
		var refused atomic.Int32
		b.intercept(func(w http.ResponseWriter, request *http.Request) bool {
			if request.Method == http.MethodPost {
				refused.Add(1)
				w.WriteHeader(code)
			}
			return request.Method == http.MethodPost
		})
		for _, want := range tries {
			Expect(b.deliver(messages).Pending).To(HaveLen(10))
			Expect(refused.Load()).To(Equal(want))
			b.wait(15 * time.Second)
		}
	},
		Entry("after three refusals of the token, to one try at each doubling", 403, []int32{3, 4, 4, 5}),
		Entry("for a rate limit", 429, []int32{1, 1, 1, 1, 2}),
		Entry("not for refusals of single messages", 422, []int32{10, 20, 20, 30}),
	)

	It("gives up on a final message that is refused", func() {
		messages := b.comments(1, report.Message{Final: true})
		b.answer("/issues/", 403, "")
		Expect(b.deliver(messages)).To(And(HaveField("Pending", BeEmpty()), haveProblem(v1alpha1.ReasonForbidden, "")))
	})

	It("starts no comment with a final message", func() {
		Expect(b.deliver(b.comments(1, report.Message{Final: true})).Pending).To(BeEmpty())
		Expect(posted()).To(BeEmpty())
	})

	It("makes no call for what has arrived, and rechecks ten comments at a time, in turn", func() {
		messages := b.comments(15, report.Message{Repost: true})
		b.deliver(messages)
		b.server.Do(func(state *forgetest.State) { state.Comments = nil })
		calls := b.server.Snapshot().Received
		b.deliver(messages)
		Expect(b.server.Snapshot().Received).To(Equal(calls))
		for _, want := range []int{10, 15} {
			b.connection.outbox.recheckComments()
			b.deliver(messages)
			Expect(posted()).To(HaveLen(want))
		}
	})
})

var _ = Describe("A commit's statuses", func() {
	var (
		b        bench
		commit   string
		messages map[report.Subject]report.Message
	)
	BeforeEach(func() {
		b, commit = newBench(), forgetest.NewCommit()
		message := report.Message{Status: change.Status{Commit: commit, Name: "preview/shop", State: change.Success}}
		for _, name := range []string{"preview/shop/a", "preview/shop/b"} {
			message.Checks = append(message.Checks, change.Status{Commit: commit, Name: name, State: change.Success})
		}
		messages = map[report.Subject]report.Message{{Change: change.Request(1), Channel: report.Statuses, Commit: commit}: message}
	})

	It("cost one read, and a write for each", func() {
		Expect(b.deliver(messages).Pending).To(BeEmpty())
		Expect(b.server.Snapshot()).To(And(HaveField("Received", 4), HaveField("Writes", 3)))
	})

	DescribeTable("are written once each, although the first write fails", func(code, atOnce int) {
		var failed atomic.Bool
		b.intercept(func(w http.ResponseWriter, request *http.Request) bool {
			fails := request.Method == http.MethodPost && !failed.Swap(true)
			if fails {
				w.WriteHeader(code)
			}
			return fails
		})
		Expect(b.deliver(messages).Pending).To(HaveLen(1))
		Expect(b.server.Snapshot().Statuses).To(HaveLen(atOnce))
		b.wait(time.Minute)
		Expect(b.deliver(messages).Pending).To(BeEmpty())
		Expect(b.server.Snapshot().Statuses).To(HaveLen(3))
	}, Entry("with an outage, which stops the rest", 502, 0), Entry("with a rate limit, which does too", 429, 0), Entry("with a refusal of that one alone", 422, 2))
})
