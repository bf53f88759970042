package manager_test

import (
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A PreviewSource that reads a request's files", func() {
	const manifest = "apiVersion: platform.neuralops.ca/v1alpha1\nkind: PreviewApp\nspec:\n  image: shop:{{sha}}\n"
	push := func(number int64, name, content string) string {
		return server.Commit(number, fstest.MapFS{name: {Data: []byte(content)}})
	}
	open := func(name, content string) string {
		return push(server.Open(change.Change{Branch: "b"}).Number, name, content)
	}
	runs := func(commit string) OmegaMatcher { return HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)) }
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() {
		prepareSource()
		source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Files: []string{"deploy/app.yaml"}}
		preview = Preview(namespace, "shop-pr-1")
	})

	It("needs either from or template", func() {
		source.Spec.Template.Image = "shop"
		Expect(cluster.Create(ctx, source)).To(MatchError(ContainSubstring("not both")))
		source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, nil
		Expect(cluster.Create(ctx, source)).To(MatchError(ContainSubstring("set from")))
	})

	It("runs each request's own Compose file, and reads it once for each commit", func() {
		const services = "services:\n  web: {build: ., ports: ['80:80'], volumes: ['.:/src:ro', './local.ini:/local.ini']}\n"
		source.Spec.From, source.Spec.Filter.ExcludePaths = &v1alpha1.From{Images: "shop-{{service}}:{{sha}}"}, []string{"**/*.md"}
		source.Spec.Report.Deployment = true
		open("Dockerfile", "FROM scratch\nWORKDIR /src\nCOPY . .")
		commit := push(1, "compose.yaml", services)
		open("compose.yaml", "broken: [")
		open("README.md", "words")
		cluster.Add(forgeSecret, source)
		cluster.Await(preview, HaveField("Spec.Image", BeEquivalentTo("shop-web:"+commit)))
		Eventually(comments).Should(ContainElement(ContainSubstring("differs from the Compose file")))
		poll()
		poll()
		charged, mark := server.Snapshot().Charged, operator.Mark()
		poll()
		Expect(server.Snapshot().Charged).To(Equal(charged))
		Expect(operator.Writes(mark)).To(BeEmpty())

		push(1, "compose.yaml", services+"  cache: {image: 'redis:8'}\n")
		poll()
		cluster.Await(preview, HaveField("Spec.Dependencies", ConsistOf(HaveField("Name", BeEquivalentTo("cache")))))
	})

	DescribeTable("keeps the last good version, and says where the fault is", func(fault, words string) {
		good := open("deploy/app.yaml", manifest)
		open("deploy/app.yaml", manifest+fault)
		cluster.Add(forgeSecret, source)
		cluster.Await(preview, runs(good))
		bad, where := push(1, "deploy/app.yaml", manifest+fault), MatchRegexp(`deploy/app\.yaml\D+5\b.*`+words)
		poll()
		cluster.Await(preview, runs(good))
		Expect(source).To(And(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonPolled, ""),
			listed(1, HaveField("Skipped", BeEmpty()), HaveField("Message", where)), listed(2, HaveField("Skipped", v1alpha1.SkipInvalidFile))))
		Expect(comments()).To(HaveExactElements(where, where))
		Expect(server.Status(bad)).To(And(HaveField("State", change.Failure), HaveField("Description", where)))

		writes := server.Snapshot().Writes
		operator.restart()
		poll()
		Expect(server.Snapshot().Writes).To(Equal(writes))
		mended := push(1, "deploy/app.yaml", manifest)
		poll()
		cluster.Await(preview, runs(mended))
		Expect(source).To(listed(1, HaveField("Message", BeEmpty())))
	},
		Entry("for a Secret that the source does not name", "  envFrom: [{secretRef: {name: prod}}]", "Secret prod"),
		Entry("for what only the API server sees", "  replicas: 9", "spec.replicas"),
	)

	It("lets no broken file keep what the source takes back, or a place that another waits for", func() {
		keys := &corev1.Secret{ObjectMeta: Meta(namespace, "keys")}
		keys.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		whole := v1alpha1.EnvFromSource{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}
		source.Spec.From.Access, source.Spec.MaxPreviews = v1alpha1.AccessPublic, new(int32(1))
		source.Spec.From.EnvFrom = []v1alpha1.SourceEnvFrom{{EnvFromSource: whole}}
		good := open("deploy/app.yaml", manifest)
		open("deploy/app.yaml", "broken: [")
		cluster.Add(keys, forgeSecret, source)
		cluster.Await(preview, HaveField("Spec.Access", v1alpha1.AccessPublic), HaveField("Spec.EnvFrom", ConsistOf(whole)))
		push(1, "deploy/app.yaml", "broken: [")
		cluster.Edit(source, func() { source.Spec.From.Access, source.Spec.From.EnvFrom = v1alpha1.AccessPrivate, nil })
		cluster.Await(preview, runs(good), HaveField("Spec.Access", v1alpha1.AccessPrivate))
		Expect(preview.Spec.EnvFrom).To(BeEmpty())
	})

	It("lets a request whose files hang or fail delay no other, and does not blame its files", func() {
		slow := open("deploy/app.yaml", manifest+"# slow\n")
		open("deploy/app.yaml", manifest)
		release := hang(pathHas("/trees/" + slow))
		cluster.Add(forgeSecret, source)
		cluster.Await(Preview(namespace, "shop-pr-2"))
		failCalls(404, pathHas("/blobs/"+forgetest.BlobID(manifest+"# slow\n")))
		release()
		cluster.Await(source, haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonNotFound, "files of pull request 1"))
		Expect(source).To(listed(1, HaveField("Skipped", BeEmpty()), HaveField("Message", BeEmpty())))
		intercept(nil)
		poll()
		cluster.Await(preview, runs(slow))
	})

	It("gives a preview only while a request changes a path that counts", func() {
		source.Spec.Filter.Paths = []string{"src/**"}
		open("deploy/app.yaml", manifest)
		cluster.Add(forgeSecret, source)
		cluster.Await(source, listed(1, HaveField("Skipped", v1alpha1.SkipPaths)))
		Expect(comments()).To(BeEmpty())
		push(1, "src/main.go", "")
		poll()
		cluster.Await(preview)
		failCalls(502, pathHas("/files"))
		server.Push(1)
		server.Do(func(state *forgetest.State) { state.Changed[1] = []string{"README.md"} })
		poll()
		Expect(previews()).To(HaveLen(1))
		intercept(nil)
		poll()
		Expect(previews()).To(BeEmpty())
		Expect(comments()).To(ConsistOf(ContainSubstring("changes no file")))
	})
})
