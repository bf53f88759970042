package manager_test

import (
	"fmt"
	"net/http"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A PreviewSource that reads images' configs", func() {
	var (
		registry *Registry
		preview  *v1alpha1.PreviewApp
		store    string
	)
	push := func() string {
		file := fmt.Sprintf("services:\n  web: {build: ., ports: ['80:80']}\n  store: {image: '%s'}\n", store)
		return server.Commit(1, fstest.MapFS{"compose.yaml": {Data: []byte(file)}, "news": {Data: []byte(operator.clock.Now().String())}})
	}
	awaitCommit := func(commit string) {
		GinkgoHelper()
		cluster.Await(preview, HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationCommit, commit)))
	}
	start := func() {
		GinkgoHelper()
		commit := push()
		cluster.Add(forgeSecret, source)
		awaitCommit(commit)
	}
	haveRead := func(read bool) OmegaMatcher {
		return HaveField("Spec.ImageConfigs", ConsistOf(And(HaveField("Image", store), HaveField("Unread", !read))))
	}
	BeforeEach(func() {
		prepareSource()
		registry, preview = StartRegistry(), Preview(namespace, "shop-pr-1")
		store = registry.Push("team/store:1", `{"ExposedPorts": {"7000/tcp": {}}, "Volumes": {"/rows": {}}}`)
		source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: v1alpha1.Image(registry.Host + "/shop/{{service}}:{{sha}}")}
		server.Open(change.Change{Branch: "basket"})
	})

	DescribeTable("signs in with a pull Secret", func(labels map[string]string, read bool) {
		registry.RequireLogin("me", "right")
		login := &corev1.Secret{ObjectMeta: Meta(namespace, "login"), Type: corev1.SecretTypeDockerConfigJson, StringData: map[string]string{
			corev1.DockerConfigJsonKey: fmt.Sprintf(`{"auths": {%q: {"username": "me", "password": "right"}}}`, registry.Host),
		}}
		login.Labels, source.Spec.From.ImagePullSecrets = labels, []v1alpha1.Reference{{Name: "login"}}
		cluster.Add(login)
		start()
		Expect(preview).To(haveRead(read))
	},
		Entry("that is labelled usable", map[string]string{v1alpha1.LabelUsable: "true"}, true),
		Entry("but with no other", nil, false),
	)

	DescribeTable("asks a registry at a private address", func(arrange func(), read bool) {
		arrange()
		start()
		Expect(preview).To(haveRead(read))
		wasDialled := registry.Connections() > 0
		Expect(wasDialled).To(Equal(read))
	},
		Entry("that PREVIEW_ALLOWED_IMAGES names", func() {
			source.Spec.From.Images = "example.com/{{service}}:{{sha}}"
			operator.restart("PREVIEW_ALLOWED_IMAGES", "example.com,"+registry.Host+"/team")
		}, true),
		Entry("but none that only the branch names", func() { source.Spec.From.Images = "example.com/{{service}}:{{sha}}" }, false),
		Entry("and about no image that is not allowed", func() { operator.restart("PREVIEW_ALLOWED_IMAGES", registry.Host+"/shop") }, false),
	)

	DescribeTable("leaves a database as it is at the next commit, also after the manager has restarted", func(answersFirst bool) {
		answer := func(answers bool) {
			registry.Intercept("", func(w http.ResponseWriter, r *http.Request) bool {
				return !answers && reply(http.StatusServiceUnavailable, "")(w, r)
			})
		}
		answer(answersFirst)
		start()
		Expect(preview).To(haveRead(answersFirst))
		before := preview.Spec.DeepCopy()

		answer(!answersFirst)
		registry.Requests()
		operator.restart()
		poll()
		commit := push()
		poll()
		awaitCommit(commit)
		before.Image, before.ExpiresAt = preview.Spec.Image, preview.Spec.ExpiresAt
		Expect(preview.Spec).To(Equal(*before))
		Expect(registry.Requests()).To(BeEmpty())
	},
		Entry("when the registry has stopped answering", true),
		Entry("when it has started to", false),
	)
})
