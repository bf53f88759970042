package render_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/plan/render"
)

var _ = Describe("A narrowed pull secret", func() {
	narrow := func(image, logins string) *corev1.Secret {
		return render.NarrowedPullSecret(&corev1.Secret{
			Type: corev1.SecretTypeDockerConfigJson, Data: map[string][]byte{corev1.DockerConfigJsonKey: []byte(`{"auths": {` + logins + `}}`)},
		}, image)
	}
	holding := func(repository string) OmegaMatcher {
		return HaveField("Data", HaveKeyWithValue(corev1.DockerConfigJsonKey, MatchJSON(`{"auths": {"`+repository+`": {"auth": "right"}}}`)))
	}

	DescribeTable("holds one login, for one repository", func(image, key, repository string) {
		Expect(narrow(image, `"other.test": {"auth": "wrong"}, "`+key+`": {"auth": "right"}`)).To(holding(repository))
	},
		Entry("from a registry's", "registry.test/team/operator:1", "registry.test", "registry.test/team/operator"),
		Entry("from a URL's", "registry.test:5000/operator:1", "http://registry.test:5000/v2/", "registry.test:5000/operator"),
		Entry("from a wildcard's", "eu.registry.test/operator:1", "*.registry.test", "eu.registry.test/operator"),
		Entry("from Docker Hub's", "team/operator:1", "https://index.docker.io/v1/", "docker.io/team/operator"),
	)

	It("prefers the longest path", func() {
		Expect(narrow("registry.test/team/operator", `"registry.test": {"auth": "wrong"}, "registry.test/team": {"auth": "right"}`)).To(holding("registry.test/team/operator"))
	})

	It("reads the older format", func() {
		source := &corev1.Secret{Type: corev1.SecretTypeDockercfg, Data: map[string][]byte{corev1.DockerConfigKey: []byte(`{"registry.test": {"auth": "right"}}`)}}
		Expect(render.NarrowedPullSecret(source, "registry.test/operator")).To(holding("registry.test/operator"))
	})

	DescribeTable("is not made", func(logins string) { Expect(narrow("eu.registry.test/team/operator:1", logins)).To(BeNil()) },
		Entry("from another registry's login", `"registry.test": {}, "eu.registry.test:5000": {}, "*.test": {}`),
		Entry("from another path's", `"eu.registry.test/other": {}`),
		Entry("from what is no JSON", `{`),
	)
})
