package policy_test

import (
	"strings"
	"testing"

	"github.com/distribution/reference"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var prefixes = []string{"ghcr.io/acme", "docker.io/library/postgres"}

var _ = DescribeTable("An image", func(want OmegaMatcher, images ...string) {
	for _, image := range images {
		Expect(policy.Image(image, prefixes)).To(want, image)
	}
},
	Entry("below a prefix runs", BeNil(), "ghcr.io/acme/shop:1", "ghcr.io/acme", "postgres:17", "index.docker.io/library/postgres"),
	Entry("that only looks so is refused", HaveField("Reason", v1alpha1.ReasonNotAllowed),
		"ghcr.io/acme-evil/shop", "ghcr.io.example.com/acme/shop", "example.com/ghcr.io/acme/shop", "postgres-evil", "postgres/evil", "ghcr.io:444/acme/shop"),
	Entry("that is malformed is explained", HaveField("Reason", v1alpha1.ReasonInvalidImage),
		"ghcr.io/acme/Shop", "ghcr.io/acme/shop ", "https://ghcr.io/acme/shop", "ghcr.io/acme/../other"),
)

var _ = Describe("A Secret or ServiceAccount", func() {
	usable := map[string]string{v1alpha1.LabelUsable: "true"}
	check := func(spec v1alpha1.AppSpec, kind string) {
		GinkgoHelper()
		spec.Image = "shop"
		with := func(labels map[string]string) *policy.Refusal {
			return policy.Check(&spec, settings.Settings{Namespace: "ns"}, policy.Existing{{Kind: kind, Name: "keys"}: labels})
		}
		Expect(with(usable)).To(BeNil())
		Expect(policy.Check(&spec, settings.Settings{}, nil)).To(HaveField("Message", ContainSubstring("does not exist")))
		Expect(with(nil)).To(HaveField("Message", ContainSubstring("kubectl label "+strings.ToLower(kind)+" keys -n ns")))
		Expect(with(map[string]string{v1alpha1.LabelUsable: "false"})).To(HaveField("Reason", v1alpha1.ReasonNotAllowed))
		Expect(with(map[string]string{v1alpha1.LabelUsable: "true", v1alpha1.LabelForge: "true"})).To(HaveField("Reason", v1alpha1.ReasonNotAllowed))
	}

	It("needs its label as a pull secret or an identity", func() {
		check(v1alpha1.AppSpec{ImagePullSecrets: []v1alpha1.Reference{{Name: "keys"}}}, workload.Secret)
		check(v1alpha1.AppSpec{ServiceAccountName: "keys"}, workload.ServiceAccount)
	})

	optional := v1alpha1.ConfigReference{Name: "keys", Optional: true}
	DescribeTable("needs its label in every workload", func(container v1alpha1.Container) {
		check(v1alpha1.AppSpec{Container: container}, workload.Secret)
		check(v1alpha1.AppSpec{Setup: &container}, workload.Secret)
		check(v1alpha1.AppSpec{Jobs: []v1alpha1.Job{{Name: "j", Image: "j", Container: container}}}, workload.Secret)
		check(v1alpha1.AppSpec{Components: []v1alpha1.Component{{Name: "c", Container: container}}}, workload.Secret)
		check(v1alpha1.AppSpec{Dependencies: []v1alpha1.Dependency{{Name: "d", Image: "d", Container: container}}}, workload.Secret)
	},
		Entry("by env", v1alpha1.Container{Env: []v1alpha1.EnvVar{{ValueFrom: &v1alpha1.EnvVarSource{SecretKeyRef: &v1alpha1.KeySelector{ConfigReference: optional}}}}}),
		Entry("by envFrom", v1alpha1.Container{EnvFrom: []v1alpha1.EnvFromSource{{SecretRef: &optional}}}),
		Entry("by files", v1alpha1.Container{Files: []v1alpha1.Files{{Secret: "keys"}}}),
		Entry("by one key's file", v1alpha1.Container{Files: []v1alpha1.Files{{Secret: "keys", Key: "pem"}}}),
	)
})

var _ = It("checks the image of a job", func() {
	spec := v1alpha1.AppSpec{Image: "postgres", Jobs: []v1alpha1.Job{{Name: "heir"}, {Name: "own", Image: "example.com/own"}}}
	Expect(policy.Check(&spec, settings.Settings{AllowedImages: prefixes}, nil)).To(HaveField("Message", HavePrefix("own: image example.com/own is not allowed")))
})

func FuzzImageRules(f *testing.F) {
	f.Add("ghcr.io/acme", "ghcr.io/acme/shop:1")
	f.Add("postgres", "postgres:17")
	f.Add("localhost:5000/", "localhost:5000/a")
	f.Fuzz(func(t *testing.T, allowed, image string) {
		s, err := settings.Parse(func(name string) string { return map[string]string{"PREVIEW_ALLOWED_IMAGES": allowed}[name] }, "ns")
		if err != nil || len(s.AllowedImages) != 1 || policy.Image(image, s.AllowedImages) != nil {
			return
		}
		g := NewWithT(t)
		named, err := reference.ParseNormalizedNamed(image)
		g.Expect(err).NotTo(HaveOccurred())
		want, got := strings.Split(s.AllowedImages[0], "/"), strings.Split(strings.ToLower(named.Name()), "/")
		g.Expect(got[:min(len(got), len(want))]).To(Equal(want))
	})
}
