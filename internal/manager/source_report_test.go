package manager_test

import (
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A PreviewSource's reports", func() {
	var first change.Change
	open := func(count int) {
		for i := range count {
			server.Open(change.Change{Branch: fmt.Sprint("more-", i)})
		}
	}
	start := func() *v1alpha1.PreviewApp {
		cluster.Add(forgeSecret, source)
		return existing(Preview(namespace, "shop-pr-1"))
	}
	BeforeEach(func() {
		prepareSource()
		first = server.Open(change.Change{Branch: "first"})
	})

	It("never delay a poll", func() {
		release := hang(func(request *http.Request) bool { return !pathHas("/pulls")(request) })
		preview := start()
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut))
		server.Shut(1)
		startPoll()
		cluster.AwaitGone(preview)
		cluster.Await(source, HaveField("Status.EndedCommits", HaveLen(1)))
		release()
		cluster.Await(source, HaveField("Status.Ended", BeEmpty()), HaveField("Status.EndedCommits", BeEmpty()))
		Expect(server.Status(first.Commit).State).To(Equal(change.Canceled))
	})

	It("back off from a token that cannot write, until the Secret changes", func() {
		open(3)
		failCalls(403, func(request *http.Request) bool { return request.Method == http.MethodPost })
		start()
		poll()
		Expect(source).To(haveCondition(v1alpha1.ConditionReporting, v1alpha1.ReasonForbidden, ""))
		intercept(nil)
		poke(forgeSecret)
		Eventually(comments).Should(HaveLen(4))
	})

	It("tell a request that waits for the limit, which does not take a restarted preview's place", func() {
		source.Spec.MaxPreviews = new(int32(1))
		preview := start()
		open(1)
		poll()
		Expect(comments()).To(ContainElement(And(ContainSubstring("shop-pr-2"), ContainSubstring("as many previews as it may"))))
		cluster.Edit(preview, func() { preview.Finalizers = []string{"example.com/slow"} })
		cluster.Remove(preview)
		poll()
		cluster.Edit(preview, func() { preview.Finalizers = nil })
		poll()
		Expect(previews()).To(ConsistOf(HaveField("Name", "shop-pr-1")))
		server.Shut(2)
		poll()
		Expect(comments()).To(ContainElement(And(ContainSubstring("shop-pr-2"), ContainSubstring("closed"))))
	})

	It("tell a request why the cluster refuses its preview", func() {
		cluster.Add(Preview(namespace, "shop-pr-1"))
		start()
		Eventually(comments).Should(ConsistOf(ContainSubstring("already exists")))
		cluster.Await(source, listed(1, HaveField("Skipped", v1alpha1.SkipRefused)))
	})

	It("leave no commit pending, although the forge fails and the manager restarts", func() {
		preview := start()
		Eventually(server.Status).WithArguments(first.Commit).Should(HaveField("State", change.Pending))
		failCalls(502, pathHas("/status"))
		second := server.Push(1)
		poll()
		rollOut(preview)
		server.Push(1)
		poll()
		operator.stop()
		intercept(nil)
		operator.start()
		cluster.Await(source, HaveField("Status.EndedCommits", BeEmpty()))
		Expect([]change.State{server.Status(first.Commit).State, server.Status(second).State}).To(HaveExactElements(change.Canceled, change.Success))
	})

	DescribeTable("can be a deployment alone", func(serve func() *forgetest.Server, provider v1alpha1.Provider) {
		server = serve()
		forgeSecret, source = newSource("shop", server, provider)
		source.Spec.Report = v1alpha1.Report{Comment: new(false), CommitStatus: new(false), Deployment: true}
		server.Open(change.Change{Branch: "first"})
		preview := start()
		for range 2 {
			commit := server.Push(1)
			poll()
			rollOut(preview)
			Eventually(server.Deployed).Should(ConsistOf(change.Deployment{Environment: "preview/shop-pr-1", Commit: commit, URL: preview.Status.URL}))
		}
		server.Shut(1)
		poll()
		Expect(server.Deployed()).To(BeEmpty())
		Expect(server.Snapshot()).To(And(HaveField("Comments", BeEmpty()), HaveField("Statuses", BeEmpty())))
	}, Entry("on GitHub", forgetest.GitHub, v1alpha1.ProviderGitHub), Entry("on GitLab", forgetest.GitLab, v1alpha1.ProviderGitLab))
})
