package manager_test

import (
	"net/http"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTableSubtree("A check's commit status", func(serve func() *forgetest.Server, provider v1alpha1.Provider) {
	var (
		first   string
		preview *v1alpha1.PreviewApp
	)
	// history lists every state that a status of a commit has been given. An empty name means the preview's own.
	history := func(commit, name string) (states []change.State) {
		for _, written := range server.Snapshot().Statuses {
			if written.Commit == commit && written.Name == strings.TrimSuffix("preview/shop/"+name, "/") {
				states = append(states, written.State)
			}
		}
		return states
	}
	hasBeen := func(commit, name string, states ...change.State) {
		GinkgoHelper()
		Eventually(history).WithArguments(commit, name).Should(HaveExactElements(states))
		rest()
		Expect(history(commit, name)).To(HaveExactElements(states))
	}
	// started rolls the preview out, and returns the Job of a check.
	started := func(name string) *batchv1.Job {
		GinkgoHelper()
		var check v1alpha1.CheckStatus
		Eventually(func(g Gomega) {
			cluster.Complete(deploymentOf(preview, v1alpha1.WorkloadApp))
			g.Expect(cluster.Refresh(preview)).To(Succeed())
			check, _ = status.Check(preview, name)
			g.Expect(check.Job).NotTo(BeEmpty())
		}).Should(Succeed())
		return existing(&batchv1.Job{ObjectMeta: Meta(namespace, check.Job)})
	}
	fail := func(job *batchv1.Job) {
		job.Status = EndedJob(batchv1.JobFailureTarget, batchv1.JobFailed)
		Expect(cluster.Status().Update(ctx, job)).To(Succeed())
	}
	push := func() string {
		defer poll()
		return server.Push(1)
	}
	BeforeEach(func() {
		prepareSource()
		server = serve()
		forgeSecret, source = newSource("shop", server, provider)
		source.Spec.Template.Checks = Stack("", "", "checks: [{name: e2e, args: [test]}, {name: smoke, args: [ping]}]").Spec.Checks
		first, preview = server.Open(change.Change{Branch: "first"}).Commit, Preview(namespace, "shop-pr-1")
		cluster.Add(forgeSecret, source)
		hasBeen(first, "e2e", change.Pending)
		existing(preview)
	})

	It("fails, passes on a rerun, and is neither lost nor repeated at a restart", func() {
		server.Do(func(state *forgetest.State) { state.StartPipeline(first, "first") })
		e2e, smoke := started("e2e"), started("smoke")
		operator.stop()
		fail(e2e)
		cluster.Complete(smoke)
		operator.start()
		hasBeen(first, "e2e", change.Pending, change.Failure)
		hasBeen(first, "smoke", change.Pending, change.Success)
		Expect(comments()).To(ConsistOf(And(ContainSubstring("but a check has failed"), ContainSubstring("Check `e2e`: failed"), ContainSubstring("Check `smoke`: passed"))))

		cluster.Edit(preview, func() { metav1.SetMetaDataAnnotation(&preview.ObjectMeta, v1alpha1.AnnotationRerunPrefix+"e2e", "1") })
		hasBeen(first, "e2e", change.Pending, change.Failure, change.Pending)
		cluster.Complete(started("e2e"))
		hasBeen(first, "e2e", change.Pending, change.Failure, change.Pending, change.Success)

		writes := server.Snapshot().Writes
		operator.stop()
		operator.start()
		poll()
		Expect(server.Snapshot().Writes).To(Equal(writes))
		Expect(history(first, "")).To(HaveExactElements(change.Pending, change.Success))
		pipelines := server.Snapshot().Pipelines
		Expect(pipelines[len(pipelines)-1].Status).To(BeZero(), "GitLab's later pipeline gets none of them")
	})

	It("stays with its own commit when a newer one comes, although the forge fails and the manager restarts", func() {
		smoke := started("smoke")
		hasBeen(first, "", change.Pending, change.Success)
		failCalls(http.StatusBadGateway, pathHas("/status"))
		cluster.Complete(smoke)
		rest()
		second := push()
		operator.stop()
		intercept(nil)
		operator.start()
		hasBeen(first, "smoke", change.Pending, change.Success)
		hasBeen(first, "e2e", change.Pending, change.Canceled)
		hasBeen(second, "smoke", change.Pending)
		cluster.Await(source, HaveField("Status.EndedCommits", BeEmpty()))
	})

	It("is not left pending when the check is dropped while the manager is away, or the preview expires", func() {
		operator.stop()
		cluster.Edit(source, func() { source.Spec.Template.Checks = source.Spec.Template.Checks[1:] })
		operator.start()
		hasBeen(first, "e2e", change.Pending, change.Canceled)
		started("smoke")
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = &metav1.Time{Time: operator.clock.Now()} })
		hasBeen(first, "smoke", change.Pending, change.Failure)
	})

	It("is not left pending when the request closes", func() {
		server.Shut(1)
		poll()
		hasBeen(first, "e2e", change.Pending, change.Canceled)
	})
},
	Entry("on GitHub", forgetest.GitHub, v1alpha1.ProviderGitHub),
	Entry("on GitLab", forgetest.GitLab, v1alpha1.ProviderGitLab),
	Entry("on Gitea", forgetest.Gitea, v1alpha1.ProviderGitea),
)

var _ = DescribeTable("A commit that changes no workload gets its checks' verdicts at once", func(serve func() *forgetest.Server, provider v1alpha1.Provider) {
	prepareSource()
	server = serve()
	forgeSecret, source = newSource("shop", server, provider)
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{}
	server.Open(change.Change{Branch: "first"})
	first := server.Commit(1, fstest.MapFS{"compose.yaml": {Data: []byte(
		"services:\n  web: {image: 'shop:1', ports: ['80:80']}\n  smoke: {image: 'tests:1', x-preview: {check: true}}\n")}})
	cluster.Add(forgeSecret, source)
	preview := existing(Preview(namespace, "shop-pr-1"))
	Eventually(func() []change.Status {
		completeChildren(preview)
		return server.Snapshot().NewestStatuses(first)
	}).Should(And(HaveLen(2), HaveEach(HaveField("State", change.Success))))

	before := len(server.Snapshot().Statuses)
	second := server.Commit(1, fstest.MapFS{"README.md": {Data: []byte("news")}})
	poll()
	Expect(server.Snapshot().Statuses[before:]).To(HaveExactElements(
		And(HaveField("Commit", second), HaveField("Name", "preview/shop/smoke"), HaveField("State", change.Success), HaveField("Description", ContainSubstring(first[:7]))),
		And(HaveField("Commit", second), HaveField("Name", "preview/shop"), HaveField("State", change.Success)),
	))
},
	Entry("on GitHub", forgetest.GitHub, v1alpha1.ProviderGitHub),
	Entry("on GitLab", forgetest.GitLab, v1alpha1.ProviderGitLab),
	Entry("on Gitea", forgetest.Gitea, v1alpha1.ProviderGitea),
)
