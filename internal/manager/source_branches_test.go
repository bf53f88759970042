package manager_test

import (
	"fmt"
	"net/http"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A source's branches", func(start func() *forgetest.Server, provider v1alpha1.Provider) {
	prepareSource()
	server = start()
	forgeSecret, source = newSource("shop", server, provider)
	source.Spec.Branches = []string{"main", "release/*"}
	server.PushBranch("release/1.0")
	server.Do(func(state *forgetest.State) {
		for i := range 3000 {
			state.Branches[fmt.Sprint("topic/", i)] = forgetest.NewCommit()
		}
	})
	trunk, release := Preview(namespace, "shop-main"), Preview(namespace, status.BranchPreviewName("shop", "release/1.0"))
	cluster.Add(forgeSecret, source)
	cluster.Await(release, HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationBranchURL, HaveSuffix("/release/1.0"))))

	By("following a head, with a commit status and no comment")
	commit := server.PushBranch("main")
	poll()
	cluster.Await(trunk, HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)))
	rollOut(trunk)
	Eventually(server.Status).WithArguments(commit).Should(And(HaveField("Name", "preview/shop@main"), HaveField("State", change.Success)))
	Expect(comments()).To(BeEmpty())

	By("making four calls for a poll, and no write")
	rest()
	before := server.Snapshot()
	poll()
	Expect(server.Snapshot()).To(And(HaveField("Received", before.Received+4), HaveField("Writes", before.Writes)))

	By("ending nothing for an error, for a list that lacks a branch, or for a token that may not see the code")
	readsCode := func(request *http.Request) bool { return pathHas("/git/")(request) || pathHas("/branches")(request) }
	for _, code := range []int{http.StatusInternalServerError, http.StatusNotFound} {
		failCalls(code, readsCode)
		poll()
		Expect(source.Status.Branches).To(And(HaveLen(2), HaveEach(HaveField("Preview", Not(BeEmpty())))))
		Expect(source.Status.Conditions).To(ContainElement(And(HaveField("Type", v1alpha1.ConditionReady), HaveField("Status", BeEquivalentTo("False")))))
	}
	intercept(func(w http.ResponseWriter, request *http.Request) bool {
		lists := pathHas("refs/heads")(request) || request.URL.Query().Has("search")
		return lists && reply(http.StatusOK, "[]")(w, request)
	})
	poll()
	Expect(previews()).To(ConsistOf(HaveField("UID", trunk.UID), HaveField("UID", release.UID)))

	By("ending a preview once its branch is gone")
	intercept(nil)
	server.DeleteBranch("release/1.0")
	poll()
	Expect(previews()).To(ConsistOf(HaveField("UID", trunk.UID)))
	Expect(server.Status(release.Annotations[v1alpha1.AnnotationCommit]).State).To(Equal(change.Canceled))
},
	Entry("on GitHub", forgetest.GitHub, v1alpha1.ProviderGitHub),
	Entry("on GitLab", forgetest.GitLab, v1alpha1.ProviderGitLab),
	Entry("on Gitea", forgetest.Gitea, v1alpha1.ProviderGitea))

var _ = It("runs a branch's own files, with a deployment, and keeps it running through a faulty commit", func() {
	push := func(file string) string {
		return server.CommitToBranch("main", fstest.MapFS{"compose.yaml": {Data: []byte(file)}})
	}
	prepareSource()
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: "shop:{{branch}}-{{sha}}"}
	source.Spec.Branches, source.Spec.Report.Deployment = []string{"main"}, true
	good, trunk := push("services:\n  web: {build: ., ports: ['80:80']}\n"), Preview(namespace, "shop-main")
	cluster.Add(forgeSecret, source)
	cluster.Await(trunk, HaveField("Spec.Image", BeEquivalentTo("shop:main-"+good)))
	rollOut(trunk)
	Eventually(server.Snapshot).Should(HaveField("Deployments", ConsistOf(HaveField("Environment", "preview/shop-main"))))

	faulty := push("broken: [")
	poll()
	Expect(source.Status.Branches).To(ConsistOf(And(HaveField("Preview", trunk.Name), HaveField("Message", ContainSubstring("compose.yaml")))))
	Expect(server.Status(faulty)).To(And(HaveField("Name", "preview/shop@main"), HaveField("State", change.Failure)))
})
