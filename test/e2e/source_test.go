package e2e_test

import (
	"regexp"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

func pullImage(commit string) string { return cluster.Repository + "/pull:" + commit }

// source gives each request a preview of its pullImage.
func (r *repository) source(namespace string) (*corev1.Secret, *v1alpha1.PreviewSource) {
	secret := &corev1.Secret{ObjectMeta: Meta(namespace, "forge"), StringData: map[string]string{"url": "http://" + r.server.host(), "token": r.token}}
	secret.Labels = map[string]string{v1alpha1.LabelForge: "true"}
	return secret, &v1alpha1.PreviewSource{ObjectMeta: Meta(namespace, "pull"), Spec: v1alpha1.PreviewSourceSpec{
		Repository: "http://" + r.server.host() + "/dev/" + r.name, Provider: v1alpha1.ProviderGitea, SecretRef: v1alpha1.Reference{Name: "forge"},
		IntervalSeconds: 5, Template: v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: v1alpha1.Image(pullImage("{{sha}}"))}},
	}}
}

var _ = Describe("A pull request on Gitea", Ordered, medium, func() {
	var (
		repo    *repository
		source  *v1alpha1.PreviewSource
		preview *v1alpha1.PreviewApp
		request change.Change
		router  Visitor
	)
	havePolled := func(reason string) OmegaMatcher {
		return HaveField("Status.Conditions", ContainElement(And(HaveField("Type", v1alpha1.ConditionReady), HaveField("Reason", reason))))
	}

	BeforeAll(func() {
		server := startGitea()
		router, repo, preview = viaRouter(installed()), server.newRepository(), Preview(installed(), "pull-pr-1")
		var secret *corev1.Secret
		secret, source = repo.source(installed())
		request = repo.Open(change.Change{Title: "Faster checkout", Branch: "feat/checkout"})
		cluster.Add(secret, source)
	})

	It("waits for its image, and then serves it at the comment's URL", func() {
		Eventually(repo.comments).Should(ConsistOf(ContainSubstring("WaitingForImage")))
		Expect(repo.Status(request.Commit).State).To(Equal(change.Pending))
		PushPage(pullImage(request.Commit), "first")
		Eventually(repo.comments).Should(ConsistOf(ContainSubstring(": Ready")))
		url := regexp.MustCompile(`<(http\S+)>`).FindStringSubmatch(repo.comments()[0])[1]
		Expect(router.Page(url)).To(Equal("200 first"))
		Expect(repo.Status(request.Commit)).To(And(HaveField("State", change.Success), HaveField("URL", url)))
		Expect(router.Page("http://localhost:8080")).To(And(ContainSubstring("Faster checkout"), ContainSubstring("/pulls/1")))
	})

	It("serves the first commit until the second one's image arrives", func() {
		commit := repo.Push(request.Number)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonWaitingForImage, commit))
		Expect(router.Page(preview.Status.URL)).To(Equal("200 first"))
		PushPage(pullImage(commit), "second")
		Eventually(repo.Status).WithArguments(commit).Should(HaveField("State", change.Success))
		Eventually(router.Page).WithArguments(preview.Status.URL).Should(Equal("200 second"))
	})

	It("keeps its preview while Gitea is down", func() {
		repo.server.stop()
		cluster.Await(source, havePolled(v1alpha1.ReasonForgeUnavailable))
		Consistently(router.Page, 6*time.Second).WithArguments(preview.Status.URL).Should(Equal("200 second"))
		repo.server.resume()
		cluster.Await(source, havePolled(v1alpha1.ReasonPolled))
		cluster.Await(preview, HaveField("UID", preview.UID))
	})

	It("loses it on closing, and the comment says so", func() {
		repo.connect()
		repo.Shut(request.Number)
		cluster.AwaitGone(preview)
		awaitNothingLeft(preview)
		Eventually(repo.comments).Should(ConsistOf(ContainSubstring("Removed")))
	})

	It("loses it with its source, and the token was never logged", func() {
		repo.connect()
		repo.Open(change.Change{Title: "Second", Branch: "second"})
		second := Preview(installed(), "pull-pr-2")
		cluster.Await(second)
		cluster.Remove(source)
		cluster.AwaitGone(second)
		Expect(Kubectl(installed(), "logs", "--selector", "app.kubernetes.io/name=preview-operator", "--tail", "-1") + Kubectl(installed(), "get", "events")).NotTo(ContainSubstring(repo.token))
	})
})
