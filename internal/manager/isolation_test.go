package manager_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

func networkPolicyOf(app v1alpha1.App) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{ObjectMeta: childMeta(app, "app")}
}

func mainWebApp() *v1alpha1.WebApp {
	app := &v1alpha1.WebApp{ObjectMeta: Meta(namespace, "main")}
	app.Spec.Image = Image
	return app
}

var _ = Describe("Isolation", func() {
	It("gives a preview a NetworkPolicy by default, and repairs it", func() {
		preview := running(Preview(namespace, "checkout"))
		policy := existing(networkPolicyOf(preview))
		own := metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.LabelPreviewUID: string(preview.UID)}}
		router := metav1.LabelSelector{MatchLabels: map[string]string{"app.kubernetes.io/name": "preview-router"}}
		cluster.Edit(policy, func() { policy.Spec.Ingress = append(policy.Spec.Ingress, networkingv1.NetworkPolicyIngressRule{}) })
		cluster.Await(policy, HaveField("Spec.PodSelector", own),
			HaveField("Spec.Ingress", ConsistOf(HaveField("From", ConsistOf(HaveField("PodSelector", &own), HaveField("PodSelector", &router))))))
	})

	It("covers a WebApp only where it is true", func() {
		app := running(mainWebApp())
		Expect(cluster.Children(app)).NotTo(ContainElement(BeAssignableToTypeOf(&networkingv1.NetworkPolicy{})))
		operator.restart("PREVIEW_ISOLATION", "true")
		policy := existing(networkPolicyOf(app))
		operator.restart("PREVIEW_ISOLATION", "previews")
		cluster.AwaitGone(policy)
	})

	It("comes to a preview that runs, and writes no other child", func() {
		operator.restart("PREVIEW_ISOLATION", "false")
		shop := running(Shop(namespace, "shop"))
		mark := operator.settle()
		operator.ownImage.Name = "operator:2"
		operator.restart("PREVIEW_ISOLATION", "")
		existing(networkPolicyOf(shop))
		operator.settle()
		Expect(operator.Writes(mark)).To(HaveEach(HaveField("Resource", BeElementOf("networkpolicies", "previewapps/status"))))
	})

	It("lets a job pull the operator's image for its pause, with a login that opens no other", func() {
		login := func(password string) map[string][]byte {
			return map[string][]byte{corev1.DockerConfigJsonKey: []byte(`{"auths": {"registry.test": {"password": "` + password + `"}}}`)}
		}
		source := &corev1.Secret{ObjectMeta: Meta(namespace, "operator"), Type: corev1.SecretTypeDockerConfigJson, Data: login("first")}
		account := &corev1.ServiceAccount{ObjectMeta: Meta(namespace, "default")}
		cluster.Add(source)
		cluster.Edit(account, func() { account.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "previews"}} })
		operator.ownImage = settings.OwnImage{Name: "registry.test/operator:1", PullSecrets: []string{"absent", source.Name}}
		operator.restart()
		pod := Only[*batchv1.Job](cluster.Children(running(Shop(namespace, "shop")))).Spec.Template.Spec
		Expect(pod.InitContainers).To(ConsistOf(HaveField("Image", "registry.test/operator:1")))
		Expect(pod.ImagePullSecrets).To(HaveExactElements(HaveField("Name", HavePrefix("preview-operator.pull.")), HaveField("Name", "previews")))

		cluster.Edit(source, func() { source.Data = login("second") })
		running(Shop(namespace, "later"))
		lent := existing(&corev1.Secret{ObjectMeta: Meta(namespace, pod.ImagePullSecrets[0].Name)})
		Expect(lent.Data[corev1.DockerConfigJsonKey]).To(MatchJSON(`{"auths": {"registry.test/operator": {"password": "second"}}}`))
		neighbour := Stack(namespace, "neighbour", "envFrom: [{secretRef: {name: "+lent.Name+"}}]")
		cluster.Add(neighbour)
		cluster.Await(neighbour, HaveReason(v1alpha1.ReasonNotAllowed, "or to the operator"))
	})

	It("is lifted from a preview whose spec is refused, and spares a policy that is not the app's", func() {
		preview, app := running(Preview(namespace, "checkout")), running(mainWebApp())
		foreign := networkPolicyOf(app)
		cluster.Add(foreign)
		cluster.Edit(preview, func() { preview.Spec.ServiceAccountName = "default" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed))
		operator.restart("PREVIEW_ISOLATION", "false")
		cluster.AwaitGone(networkPolicyOf(preview))
		operator.settle()
		Expect(cluster.Refresh(foreign)).To(Succeed())
	})
})
