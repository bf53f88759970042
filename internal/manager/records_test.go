package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The record of an expired preview", func() {
	const month = 30 * 24 * time.Hour
	expire := func(preview *v1alpha1.PreviewApp) {
		GinkgoHelper()
		cluster.Await(preview, HaveField("Status.ExpiresAt", Not(BeNil())))
		operator.clock.set(preview.Status.ExpiresAt.Time)
		poke(preview)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonExpired))
	}
	remainFor := func(span time.Duration, preview *v1alpha1.PreviewApp) {
		GinkgoHelper()
		operator.clock.set(operator.clock.Now().Add(span))
		poke(preview)
		operator.settle()
		Expect(cluster.Refresh(preview)).To(Succeed())
	}

	It("stays for good without PREVIEW_RECORD_RETENTION, and with it goes on time", func() {
		preview := running(Preview(namespace, "shop"))
		expire(preview)
		remainFor(month, preview)
		operator.restart("PREVIEW_RECORD_RETENTION", "31d")
		remainFor(24*time.Hour-time.Second, preview)
		operator.clock.set(operator.clock.Now().Add(time.Second))
		cluster.AwaitGone(preview)
	})

	It("stays while its request is open or the forge is away, and goes once the request has been deleted", func() {
		operator.restart("PREVIEW_RECORD_RETENTION", "1h")
		prepareSource()
		server.Open(change.Change{Branch: "first"})
		cluster.Add(forgeSecret, source)
		preview := Preview(namespace, "shop-pr-1")
		expire(preview)
		remainFor(month, preview)
		poll()
		intercept(reply(404, ""))
		poll()
		Expect(previews()).To(ConsistOf(HaveField("UID", preview.UID)))
		server.Shut(1)
		failCalls(404, pathHas("/pulls/1"))
		operator.clock.set(operator.clock.Now().Add(time.Hour))
		poll()
		Expect(previews()).To(BeEmpty())
	})
})

var _ = Describe("A request's preview", func() {
	var (
		preview *v1alpha1.PreviewApp
		request change.Change
	)
	BeforeEach(func() {
		prepareSource()
		request, preview = server.Open(change.Change{Branch: "feat/basket", Author: "dev"}), Preview(namespace, "shop-pr-1")
		cluster.Add(forgeSecret, source)
		cluster.Await(preview)
	})

	It("is reached through the console until its commit runs", func() {
		const page = "http://localhost:8080/p/shop-pr-1"
		Eventually(server.Status).WithArguments(request.Commit).Should(And(HaveField("State", change.Pending), HaveField("URL", page)))
		rollOut(preview)
		Eventually(server.Status).WithArguments(request.Commit).Should(And(HaveField("State", change.Success), HaveField("URL", preview.Status.URL)))
		Eventually(comments).Should(ConsistOf(ContainSubstring("(" + page + ")")))
	})

	It("names its branch and author, and keeps its shares through a new commit", func() {
		cluster.Edit(preview, func() { preview.Annotations[v1alpha1.AnnotationShares] = "kept" })
		commit := server.Push(1)
		poll()
		cluster.Await(preview, HaveField("Annotations", And(
			HaveKeyWithValue(v1alpha1.AnnotationCommit, commit), HaveKeyWithValue(v1alpha1.AnnotationShares, "kept"),
			HaveKeyWithValue(v1alpha1.AnnotationBranch, "feat/basket"), HaveKeyWithValue(v1alpha1.AnnotationAuthor, "dev"))))
	})

	It("comes back from a restart without waiting for the interval", func() {
		rest()
		old := preview.UID
		cluster.Remove(preview)
		cluster.Await(preview, HaveField("UID", Not(Equal(old))))
	})
})
