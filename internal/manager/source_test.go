package manager_test

import (
	"encoding/json"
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

	It("knows that a commit ran although the preview expired before the next poll", func() {
		rollOut(preview)
		Expect(preview.Status.RunningCommit).To(Equal(first.Commit))
		Eventually(server.Status).WithArguments(first.Commit).Should(HaveField("State", change.Success))
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = fromNow(-time.Hour) })
		awaitExpired(preview)
		Eventually(comments).Should(ConsistOf(ContainSubstring("Expired")))
		Expect(server.Status(first.Commit).State).To(Equal(change.Success))
	})

	It("passes its listed labels on to its previews, and takes them back", func() {
		cluster.Edit(source, func() { source.Labels = map[string]string{"team": "web", "other": "x"} })
		operator.restart("PREVIEW_COPIED_LABELS", "team")
		cluster.Await(deploymentOf(preview, "app"), HaveField("Spec.Template.Labels", And(HaveKeyWithValue("team", "web"), Not(HaveKey("other")))))
		cluster.Edit(source, func() { source.Labels = nil })
		poll()
		cluster.Await(preview, HaveField("Labels", Not(HaveKey("team"))))
	})

	It("rolls the previews for a new template, without shortening a deadline that was set by hand", func() {
		far := fromNow(20 * 24 * time.Hour)
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = far })
		commit := server.Push(1)
		cluster.Edit(source, func() { source.Spec.Template.Image = "other:{{shortSha}}" })
		cluster.Await(preview, HaveField("Spec.Image", BeEquivalentTo("other:"+commit[:7])), HaveField("Spec.ExpiresAt.Time", BeTemporally("==", far.Time)))
	})

	DescribeTable("deletes nothing when the forge answers", func(code int, body, reason string) {
		intercept(reply(code, body))
		cluster.Edit(source, func() { source.Spec.IntervalSeconds = 10 })
		cluster.Await(source, haveCondition(v1alpha1.ConditionReady, reason, "at the forge"))
		Expect(previews()).To(ConsistOf(HaveField("UID", preview.UID)))
		Expect(string(Must(json.Marshal(source.Status))) + fmt.Sprint(cluster.Events(source))).NotTo(ContainSubstring(forgetest.Token))
	},
		Entry("a false empty list", 200, "[]", v1alpha1.ReasonForgeUnavailable), Entry("HTML", 200, "<html>", v1alpha1.ReasonForgeUnavailable),
		Entry("401", 401, forgetest.Token, v1alpha1.ReasonUnauthorized), Entry("403", 403, "", v1alpha1.ReasonForbidden),
		Entry("404", 404, "", v1alpha1.ReasonNotFound), Entry("502", 502, "", v1alpha1.ReasonForgeUnavailable),
	)

	It("removes a closed request's preview although another request cannot be read", func() {
		server.Open(change.Change{Branch: "second"})
		poll()
		server.Shut(1)
		server.Shut(2)
		intercept(func(w http.ResponseWriter, request *http.Request) bool {
			return strings.HasSuffix(request.URL.Path, "/pulls/1") && reply(410, "")(w, request)
		})
		poll()
		Expect(previews()).To(ConsistOf(HaveField("Name", "shop-pr-1")))
		Expect(source).To(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonForgeUnavailable, "delete PreviewApp shop-pr-1"))
	})

	It("leaves a limited forge alone for as long as it asks", func() {
		intercept(func(w http.ResponseWriter, request *http.Request) bool {
			w.Header().Set("Retry-After", "600")
			return reply(429, "")(w, request)
		})
		cluster.Edit(source, func() { source.Spec.IntervalSeconds = 10 })
		cluster.Await(source, HaveField("Status.Conditions", ContainElement(HaveField("Reason", v1alpha1.ReasonRateLimited))))
		intercept(nil)
		before := server.Snapshot().Received
		operator.clock.set(operator.clock.Now().Add(9 * time.Minute))
		poke(source)
		Consistently(server.Snapshot).Should(HaveField("Received", before))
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

	It("loses no preview among 250 requests when a page fails or shifts", func() {
		for i := range 249 {
			server.Open(change.Change{Branch: fmt.Sprint("draft-", i), Draft: true})
		}
		server.Do(func(state *forgetest.State) { state.PageCap = 83 }) // Request 1 is alone on the fourth page.
		intercept(func(w http.ResponseWriter, request *http.Request) bool {
			return request.URL.Query().Get("page") == "2" && reply(502, "")(w, request)
		})
		poll()
		Expect(source).To(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonForgeUnavailable, "502"))
		intercept(func(_ http.ResponseWriter, request *http.Request) bool {
			if request.URL.Query().Get("page") == "4" {
				server.Shut(250)
			}
			return false
		})
		poll()
		Expect(source).To(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonPolled, ""))
		Expect(previews()).To(ConsistOf(HaveField("UID", preview.UID)))
	})

	It("uses none of the hourly limit, and writes nothing, for 100 unchanged requests", func() {
		for i := range 99 {
			server.Open(change.Change{Branch: fmt.Sprint("more-", i)})
		}
		for range 4 {
			poll()
		}
		Expect(source.Status).To(And(HaveField("Previews", int32(20)), HaveField("PullRequests", ContainElement(HaveField("Skipped", v1alpha1.SkipLimit)))))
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
		Entry("an order with a cycle", func() { cluster.Edit(source, func() { source.Spec.Template.After = []string{"app"} }) },
			v1alpha1.ConditionStalled, v1alpha1.ReasonInvalidTemplate, "a cycle"),
		Entry("an image that names no commit", func() { cluster.Edit(source, func() { source.Spec.Template.Image = "shop:{{branch}}" }) },
			v1alpha1.ConditionFollowsCommits, v1alpha1.ReasonNoCommitInImages, "{{sha}}"),
	)
})
