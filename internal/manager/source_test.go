package manager_test

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A PreviewSource", func() {
	var (
		first   change.Change
		preview *v1alpha1.PreviewApp
	)
	BeforeEach(func() {
		prepareSource()
		first, preview = server.Open(change.Change{Title: "First", Branch: "first"}), Preview(namespace, "shop-pr-1")
		cluster.Add(forgeSecret, source)
		cluster.Await(preview)
	})

	It("follows a request from opening to closing and reopening, in one comment", func() {
		Expect(preview.Spec.Image).To(BeEquivalentTo("shop:" + first.Commit))
		Expect(metav1.IsControlledBy(preview, source)).To(BeTrue())
		Eventually(server.Status).WithArguments(first.Commit).Should(HaveField("State", change.Pending))
		rollOut(preview)
		Eventually(server.Status).WithArguments(first.Commit).Should(And(HaveField("State", change.Success), HaveField("URL", preview.Status.URL)))

		commit, deadline := server.Push(1), preview.Status.ExpiresAt.Time
		poll()
		cluster.Await(preview, HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)), HaveField("Status.ExpiresAt.Time", BeTemporally(">", deadline)))
		Expect(comments()).To(ConsistOf(And(ContainSubstring("Running commit: `"+first.Commit[:7]), ContainSubstring("Wanted commit: `"+commit[:7]))))
		Expect(server.Status(commit).State).To(Equal(change.Pending))

		server.Shut(1)
		poll()
		cluster.AwaitGone(preview)
		Expect(comments()).To(ConsistOf(ContainSubstring("closed or merged")))
		Expect(source.Status).To(And(HaveField("PullRequests", BeEmpty()), HaveField("Ended", BeEmpty())))

		server.Change(1, func(r *change.Change) { r.Open = true })
		poll()
		Expect(previews()).To(HaveLen(1))
		Expect(comments()).To(ConsistOf(ContainSubstring("Starting")))
	})

	It("catches up on all that happened while the manager was down, and says why a request has no preview", func() {
		rest()
		operator.stop()
		server.Change(1, func(r *change.Change) { r.Draft = true })
		server.Open(change.Change{Branch: "fork", Fork: true})
		server.Open(change.Change{Branch: "third"})
		operator.start()
		cluster.Await(source, HaveField("Status.PullRequests", ConsistOf(
			v1alpha1.PullRequestStatus{Number: 1, Skipped: v1alpha1.SkipDraft}, v1alpha1.PullRequestStatus{Number: 2, Skipped: v1alpha1.SkipFork},
			v1alpha1.PullRequestStatus{Number: 3, Preview: "shop-pr-3"})))
		Expect(previews()).To(ConsistOf(HaveField("Name", "shop-pr-3")))
		Eventually(comments).Should(ContainElement(ContainSubstring("is a draft")))
	})

	It("keeps an expired preview expired until a commit comes, or its record is deleted", func() {
		expire := func() {
			cluster.Edit(preview, func() { preview.Spec.ExpiresAt = fromNow(-time.Hour) })
			awaitExpired(preview)
			poll()
			cluster.Await(preview, HaveReason(v1alpha1.ReasonExpired))
		}
		expire()
		Expect(comments()).To(ConsistOf(ContainSubstring("Push a commit")))
		server.Push(1)
		poll()
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut))
		expire()
		cluster.Remove(preview)
		poll()
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut))
	})

	It("deletes nothing for a false empty list", func() {
		intercept(reply(200, "[]"))
		poll()
		Expect(source).To(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonForgeUnavailable, "at the forge"))
		Expect(previews()).To(ConsistOf(HaveField("UID", preview.UID)))
		awaitEvent(source, "Warning", v1alpha1.ReasonForgeUnavailable)
	})

	It("writes a commit although the preview was edited during the poll", func() {
		rest()
		commit := server.Push(1)
		release := hang(pathHas("/pulls"))
		startPoll()
		cluster.Edit(preview, func() { preview.Annotations["mine"] = "kept" })
		release()
		cluster.Await(preview, HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)), HaveField("Annotations", HaveKey("mine")))
	})

	It("leaves a limited forge alone for as long as it asks", func() {
		intercept(func(w http.ResponseWriter, request *http.Request) bool {
			w.Header().Set("Retry-After", "600")
			return reply(429, "")(w, request)
		})
		cluster.Edit(source, func() { source.Spec.IntervalSeconds = 10 })
		cluster.Await(source, HaveField("Status.Conditions", ContainElement(HaveField("Reason", v1alpha1.ReasonRateLimited))))
		rest()
		intercept(nil)
		before := server.Snapshot().Received
		operator.clock.set(operator.clock.Now().Add(9 * time.Minute))
		poke(source)
		rest()
		Expect(server.Snapshot().Received).To(Equal(before))
		operator.clock.set(operator.clock.Now().Add(time.Minute))
		poll()
		Expect(source).To(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonPolled, ""))
	})

	It("lets neither a deadline nor another source wait for a forge that hangs", func() {
		rest()
		hanging, freed := make(chan struct{}, 8), make(chan struct{})
		defer close(freed)
		intercept(func(http.ResponseWriter, *http.Request) bool {
			hanging <- struct{}{}
			<-freed
			return false
		})
		cluster.Edit(source, func() { source.Spec.IntervalSeconds = 10 })
		Eventually(hanging).Should(Receive())
		gitLab := forgetest.GitLab()
		gitLab.Open(change.Change{Branch: "same-number"})
		cluster.Add(newSource("other", gitLab, v1alpha1.ProviderGitLab))
		cluster.Await(Preview(namespace, "other-pr-1"))
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = fromNow(-time.Hour) })
		awaitExpired(preview)
		intercept(nil)
	})

	It("uses none of the hourly limit, and writes nothing, for 100 unchanged requests", func() {
		cluster.Edit(source, func() { source.Spec.MaxPreviews = new(int32(5)) })
		for i := range 99 {
			server.Open(change.Change{Branch: fmt.Sprint("more-", i)})
		}
		for range 4 {
			poll()
		}
		Expect(source.Status).To(And(HaveField("Previews", int32(5)), HaveField("PullRequests", ContainElement(HaveField("Skipped", v1alpha1.SkipLimit)))))
		before, mark := server.Snapshot(), operator.Mark()
		for range 3 {
			poll()
		}
		Expect(server.Snapshot().Charged - before.Charged).To(BeZero())
		operator.restart()
		poll()
		Expect(server.Snapshot().Writes - before.Writes).To(BeZero())
		Expect(operator.Writes(mark)).To(BeEmpty())

		commit := server.Push(1)
		poll()
		cluster.Await(preview, HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)))
	})

	It("leaves a stranger's copy of its marker alone, and posts a deleted comment again, once", func() {
		Eventually(comments).Should(HaveLen(1))
		rest()
		marker, _, _ := strings.Cut(comments()[0], "\n")
		server.Do(func(state *forgetest.State) { state.Comments = nil })
		server.Interject(1, marker)
		poll()
		poll()
		Expect(comments()).To(HaveExactElements(marker, ContainSubstring("Starting")))
	})

	It("gives previews with a token that cannot write, and says what that lacks", func() {
		server.Do(func(state *forgetest.State) { state.ReadOnly = true })
		server.Open(change.Change{Branch: "second"})
		poll()
		Expect(previews()).To(HaveLen(2))
		Expect(source).To(And(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonPolled, ""),
			haveCondition(v1alpha1.ConditionReporting, v1alpha1.ReasonForbidden, "statuses=write")))
		server.Do(func(state *forgetest.State) { state.ReadOnly = false })
		poll()
		Expect(source).To(haveCondition(v1alpha1.ConditionReporting, v1alpha1.ReasonReported, ""))
		Expect(comments()).To(HaveLen(2))
	})

	DescribeTable("names the cause, and keeps its previews, with", func(breakIt func(), conditionType, reason, words string) {
		breakIt()
		cluster.Await(source, haveCondition(conditionType, reason, words))
		Expect(previews()).To(HaveLen(1))
	},
		Entry("an unlabelled Secret", func() { cluster.Edit(forgeSecret, func() { forgeSecret.Labels = nil }) },
			v1alpha1.ConditionReady, v1alpha1.ReasonNotAllowed, v1alpha1.LabelForge+"=true"),
		Entry("a Secret for another host", func() { cluster.Edit(forgeSecret, func() { forgeSecret.Data["url"] = []byte("https://example.com") }) },
			v1alpha1.ConditionReady, v1alpha1.ReasonInvalidSecret, "url must be"),
		Entry("a bad token", func() { cluster.Edit(forgeSecret, func() { forgeSecret.Data["token"] = []byte("wrong") }) },
			v1alpha1.ConditionReady, v1alpha1.ReasonUnauthorized, "401"),
		Entry("an unknown placeholder", func() { cluster.Edit(source, func() { source.Spec.Template.Image = "shop:{{commit}}" }) },
			v1alpha1.ConditionStalled, v1alpha1.ReasonInvalidTemplate, "{{commit}}"),
	)
})
