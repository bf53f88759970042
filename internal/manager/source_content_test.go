package manager_test

import (
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTableSubtree("A PreviewSource whose images hold {{content}}", func(provider v1alpha1.Provider, start func() *forgetest.Server) {
	// The secret is sealed anew for each commit, so no two commits give the same spec.
	const project = `
services:
  web: {build: {context: ., dockerfile: web/Dockerfile}, ports: ['80:8080'], depends_on: [api], volumes: ['./web:/app']}
  api: {build: api, expose: [3000], secrets: [key], depends_on: {migrate: {condition: service_completed_successfully}}}
  migrate: {build: api, command: [migrate], secrets: [key], depends_on: [db]}
  worker: {build: worker, depends_on: [db]}
  db: {build: db, expose: [5432]}
secrets: {key: {file: key.txt}}
`
	var preview *v1alpha1.PreviewApp
	push := func(pairs ...string) string {
		files := fstest.MapFS{}
		for ; len(pairs) > 0; pairs = pairs[2:] {
			files[pairs[0]] = &fstest.MapFile{Data: []byte(pairs[1])}
		}
		return server.Commit(1, files)
	}
	generations := func() map[string]int64 {
		all := map[string]int64{}
		for _, child := range cluster.Children(preview) {
			if deployment, is := child.(*appsv1.Deployment); is {
				all[deployment.Labels[v1alpha1.LabelWorkload]] = deployment.Generation
			}
		}
		return all
	}
	// migrations leaves out the Jobs that only pull an image ahead.
	migrations := func() sets.Set[types.UID] {
		all := sets.New[types.UID]()
		for _, child := range cluster.Children(preview) {
			if job, is := child.(*batchv1.Job); is && job.Labels[v1alpha1.LabelWorkload] != v1alpha1.WorkloadImageCheck {
				all.Insert(job.UID)
			}
		}
		return all
	}
	expectGreen := func(commit string) {
		GinkgoHelper()
		Expect(cluster.Refresh(preview)).To(Succeed())
		Expect(preview).To(And(HaveReason(v1alpha1.ReasonAvailable), HaveField("Status.RunningCommit", commit), HaveField("Status.Workloads", HaveEach(HaveField("Commit", commit)))))
		Expect(server.Status(commit)).To(HaveField("State", change.Success))
		Expect(comments()).To(ConsistOf(And(ContainSubstring("Running commit: `"+change.Short(commit)), Not(ContainSubstring("Wanted")))))
		if provider != v1alpha1.ProviderGitea {
			Expect(server.Snapshot().Deployments).To(ContainElement(HaveField("Commit", commit)))
		}
	}
	// follow returns the workloads that a commit has rolled, and how many jobs it has run.
	follow := func(commit string) (rolled []string, jobs int) {
		GinkgoHelper()
		before, jobsBefore := generations(), migrations()
		poll()
		rollOut(preview)
		rest()
		expectGreen(commit)
		for name, generation := range generations() {
			if generation != before[name] {
				rolled = append(rolled, name)
			}
		}
		return rolled, migrations().Difference(jobsBefore).Len()
	}

	BeforeEach(func() {
		prepareSource()
		server = start()
		forgeSecret, source = newSource("shop", server, provider)
		source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: "example.com/shop-{{service}}:{{content}}"}
		source.Spec.Report.Deployment = true
		server.Open(change.Change{Branch: "b"})
		const copies = "FROM scratch\nUSER 1000\nCOPY . /app\n"
		first := push("compose.yaml", project, "key.txt", "k", "README.md", "1", "api/Dockerfile", copies, "worker/Dockerfile", copies, "db/Dockerfile", copies,
			"web/Dockerfile", "FROM scratch\nUSER 1000\nCOPY web /app\n", "web/Dockerfile.dockerignore", "*\n!web\n**/*.md\n", "web/index.js", "1")
		preview = Preview(namespace, "shop-pr-1")
		cluster.Add(forgeSecret, source)
		cluster.Await(preview)
		rollOut(preview)
		rest()
		expectGreen(first)
	})

	It("is green after one poll for a commit to the README, and changes only what any other commit touches", func() {
		before, jobs := generations(), jobsCreated()
		readme := push("README.md", "2", "web/README.md", "2")
		poll()
		expectGreen(readme)
		Expect(generations()).To(And(HaveLen(4), Equal(before)))
		Expect(jobsCreated()).To(Equal(jobs))
		Expect(source).NotTo(haveCondition(v1alpha1.ConditionFollowsCommits, v1alpha1.ReasonNoCommitInImages, ""))

		rolled, ran := follow(push("web/index.js", "2"))
		Expect(rolled).To(ConsistOf("app"))
		Expect(ran).To(BeZero())
		rolled, ran = follow(push("worker/main.go", "2"))
		Expect(rolled).To(ConsistOf("worker"))
		Expect(ran).To(BeZero())
		rolled, ran = follow(push("api/main.go", "2"))
		Expect(rolled).To(ConsistOf("api"))
		Expect(ran).To(Equal(1))

		operator.restart()
		rolled, ran = follow(push("README.md", "3"))
		Expect(rolled).To(BeEmpty())
		Expect(ran).To(BeZero())
	})

	It("leaves a preview asleep for a commit to the README", func() {
		cluster.Edit(source, func() { source.Spec.From.SleepAfterSeconds = new(int32(600)) })
		cluster.Await(preview, HaveField("Spec.SleepAfterSeconds", HaveValue(BeEquivalentTo(600))))
		rollOut(preview)
		operator.clock.set(operator.clock.Now().Add(11 * time.Minute))
		poke(preview)
		Eventually(func() (*v1alpha1.PreviewApp, error) {
			completeChildren(preview)
			operator.settle()
			return preview, cluster.Refresh(preview)
		}).Should(HaveReason(v1alpha1.ReasonSleeping))
		remainAt(0, preview, "app", "api", "worker", "db")
		before, jobs := generations(), jobsCreated()
		readme := push("README.md", "2")
		poll()
		Expect(server.Status(readme)).To(HaveField("State", change.Success))
		cluster.Await(preview, HaveReason(v1alpha1.ReasonSleeping), HaveField("Status.RunningCommit", readme))
		Expect(generations()).To(Equal(before))
		Expect(jobsCreated()).To(Equal(jobs))
	})
}, Entry("on GitHub", v1alpha1.ProviderGitHub, forgetest.GitHub), Entry("on GitLab", v1alpha1.ProviderGitLab, forgetest.GitLab), Entry("on Gitea", v1alpha1.ProviderGitea, forgetest.Gitea))
