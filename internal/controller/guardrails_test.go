package controller_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Guardrails", func() {
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() { preview = running(Preview(namespace, "checkout")) })

	It("leaves the running version alone for a refused image, and still expires it", func() {
		operator.restart("PREVIEW_ALLOWED_IMAGES", "nginxinc/")
		cluster.Edit(preview, func() { preview.Spec.Image = "nginxinc-evil/nginx" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed, "PREVIEW_ALLOWED_IMAGES", "docker.io/nginxinc"))
		Expect(deploymentOf(preview, "app")).To(And(haveImage(Image), haveReplicas(1)))
		reachDeadline(preview)
		awaitExpired(preview)
	})

	It("creates nothing for a new preview that is refused", func() {
		refused := Preview(namespace, "refused")
		refused.Spec.ServiceAccountName = "default"
		cluster.Add(refused)
		cluster.Await(refused, HaveReason(v1alpha1.ReasonNotAllowed, "kubectl label serviceaccount default"))
		Expect(cluster.Children(refused)).To(BeEmpty())
	})

	It("does not read a Secret until it is labelled, and then rolls with its data", func() {
		secret := &corev1.Secret{ObjectMeta: Meta(namespace, "keys"), Data: map[string][]byte{"KEY": []byte("one")}}
		cluster.Add(secret)
		cluster.Edit(preview, func() {
			preview.Spec.EnvFrom = []v1alpha1.EnvFromSource{{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}}
		})
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed, "kubectl label secret keys -n "+namespace+" "+v1alpha1.LabelUsable+"=true"))
		Expect(operator.Work(0)).NotTo(ContainElement(HaveField("Resource", "secrets")))
		cluster.Edit(secret, func() { secret.Labels = map[string]string{v1alpha1.LabelUsable: "true"} })
		rollOut(preview)
		deployment := deploymentOf(preview, "app")
		cluster.Edit(secret, func() { secret.Data["KEY"] = []byte("two") })
		cluster.Await(deployment, HaveField("Generation", deployment.Generation+1))
	})

	It("keeps nothing of a Secret's data in its cache", func() {
		secret := &corev1.Secret{ObjectMeta: Meta(namespace, "large"), StringData: map[string]string{"key": strings.Repeat("x", 100_000)}}
		secret.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: secret.StringData["key"]}
		cluster.Add(secret)
		cached := converge.Metadata("Secret")
		Eventually(operator.manager.GetCache().Get).WithArguments(ctx, client.ObjectKeyFromObject(secret), cached).Should(Succeed())
		Expect(cached.Size()).To(BeNumerically("<", 300))
	})

	It("puts pods on the administrator's pool", func() {
		operator.restart("PREVIEW_NODE_SELECTOR", "pool=previews", "PREVIEW_TOLERATIONS", "pool=previews:NoSchedule")
		cluster.Await(deploymentOf(preview, "app"), HaveField("Spec.Template.Spec", And(
			HaveField("NodeSelector", HaveKeyWithValue("pool", "previews")), HaveField("Tolerations", ConsistOf(HaveField("Key", "pool"))))))
	})

	It("adds, repairs and removes a NetworkPolicy with PREVIEW_ISOLATION", func() {
		operator.restart("PREVIEW_ISOLATION", "true")
		policy := existing(&networkingv1.NetworkPolicy{ObjectMeta: childMeta(preview, "app")})
		own := metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.LabelPreviewUID: string(preview.UID)}}
		router := metav1.LabelSelector{MatchLabels: map[string]string{"app.kubernetes.io/name": "preview-router"}}
		cluster.Edit(policy, func() { policy.Spec.Ingress = append(policy.Spec.Ingress, networkingv1.NetworkPolicyIngressRule{}) })
		cluster.Await(policy, HaveField("Spec.PodSelector", own),
			HaveField("Spec.Ingress", ConsistOf(HaveField("From", ConsistOf(HaveField("PodSelector", &own), HaveField("PodSelector", &router))))))
		operator.restart("PREVIEW_ISOLATION", "false")
		cluster.AwaitGone(policy)
	})
})
