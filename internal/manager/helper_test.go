package manager_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A preview that needs the helper", func() {
	const fromFolder = "files: [{mountPath: /site, fromImage: {image: folders/site, path: /files}}]"

	It("has the operator's login for as long as it runs, and is not refused for that", func() {
		source := func(password string) *corev1.Secret {
			return &corev1.Secret{ObjectMeta: Meta(namespace, "operator"), Type: corev1.SecretTypeDockerConfigJson, StringData: map[string]string{
				corev1.DockerConfigJsonKey: `{"auths": {"registry.test": {"password": "` + password + `"}}}`,
			}}
		}
		account := &corev1.ServiceAccount{ObjectMeta: Meta(namespace, "default")}
		cluster.Add(source("first"))
		cluster.Edit(account, func() { account.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "previews"}} })
		operator.ownImage = settings.OwnImage{Name: "registry.test/operator:1", PullSecrets: []string{"operator"}}
		operator.restart("PREVIEW_ALLOWED_IMAGES", "nginxinc/,folders/")
		preview := running(Stack(namespace, "site", fromFolder))
		secrets := deploymentOf(preview, "app").Spec.Template.Spec.ImagePullSecrets
		Expect(secrets).To(HaveExactElements(HaveField("Name", HavePrefix("preview-operator.pull.")), HaveField("Name", "previews")))
		Expect(deploymentOf(running(Preview(namespace, "plain")), "app").Spec.Template.Spec.ImagePullSecrets).To(BeEmpty())

		By("asking nothing at rest")
		mark := operator.settle()
		poke(preview)
		operator.settle()
		Expect(operator.Work(mark)).To(BeEmpty())

		By("following a login that is made anew, and a copy that is deleted")
		lent := &corev1.Secret{ObjectMeta: Meta(namespace, secrets[0].Name)}
		isFresh := HaveField("Data", HaveKeyWithValue(corev1.DockerConfigJsonKey, ContainSubstring("second")))
		cluster.Remove(source("first"))
		cluster.Add(source("second"))
		cluster.Await(lent, isFresh)
		cluster.Remove(lent)
		cluster.Await(lent, isFresh)

		By("keeping its pods while a newer spec is refused")
		cluster.Edit(preview, func() { preview.Spec.Files[0].FromImage.Image = "others/site" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed, "docker.io/others/site"))
		Expect(deploymentOf(preview, "app")).To(haveReplicas(1))
	})

	It("cannot pass a Secret off as the operator's", func() {
		preview := Stack(namespace, "site", "imagePullSecrets: [{name: preview-operator.pull.0}, {name: theirs}], "+fromFolder)
		cluster.Add(preview)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed, "or to the operator"))
		Expect(cluster.Children(preview)).To(BeEmpty())
	})

	It("is refused by a manager that does not know its own image", func() {
		operator.ownImage = settings.OwnImage{}
		operator.restart()
		preview := Stack(namespace, "site", fromFolder)
		cluster.Add(preview)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed, "HELPER_IMAGE"))
		running(Preview(namespace, "plain"))
	})
})
