package manager_test

import (
	"fmt"
	"sort"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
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
		cluster.Edit(secret, func() { secret.Labels = map[string]string{v1alpha1.LabelUsable: "true"} })
		cluster.Edit(preview, func() {
			preview.Spec.Files, preview.Spec.GeneratedSecrets = []v1alpha1.Files{{MountPath: "/keys", Secret: "large"}}, []string{"KEY"}
		})
		rollOut(preview)
		cached := converge.Metadata("Secret")
		Expect(operator.manager.GetCache().Get(ctx, client.ObjectKeyFromObject(secret), cached)).To(Succeed())
		Expect(cached.Size()).To(BeNumerically("<", 400))
		Expect(operator.Streams("secrets")).To(And(Not(BeEmpty()), HaveEach(ContainSubstring("as=PartialObjectMetadata"))), "no list or watch may ask for whole Secrets")
	})

	It("puts pods on the administrator's pool", func() {
		operator.restart("PREVIEW_NODE_SELECTOR", "pool=previews", "PREVIEW_TOLERATIONS", "pool=previews:NoSchedule")
		cluster.Await(deploymentOf(preview, "app"), HaveField("Spec.Template.Spec", And(
			HaveField("NodeSelector", HaveKeyWithValue("pool", "previews")), HaveField("Tolerations", ConsistOf(HaveField("Key", "pool"))))))
	})

	It("gives pods the administrator's labels and annotations, and only those of the app's that are listed", func() {
		cluster.Edit(preview, func() { preview.Labels = map[string]string{"team": "web", "tier": "mine", "secret": "x"} })
		operator.restart("PREVIEW_POD_LABELS", "tier=preview", "PREVIEW_POD_ANNOTATIONS", `"ports=80,443"`, "PREVIEW_COPIED_LABELS", "team,tier,absent")
		cluster.Await(deploymentOf(preview, "app"), HaveField("Spec.Template.ObjectMeta", And(
			HaveField("Labels", And(HaveKeyWithValue("team", "web"), HaveKeyWithValue("tier", "preview"), Not(HaveKey("secret")), Not(HaveKey("absent")))),
			HaveField("Annotations", HaveKeyWithValue("ports", "80,443")))))
	})

	It("leaves default requests to a LimitRange, but restarts no pod for it", func() {
		cluster.Add(&corev1.LimitRange{ObjectMeta: Meta(namespace, "floor"), Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{{
			Type: corev1.LimitTypeContainer, Min: corev1.ResourceList{"cpu": resource.MustParse("50m"), "memory": resource.MustParse("64Mi")},
		}}}})
		operator.settle()
		poke(preview)
		later := running(Preview(namespace, "later"))
		Expect(startPod(deploymentOf(later, "app").Spec.Template).Spec.Containers[0].Resources.Requests.Cpu().String()).To(Equal("50m"))
		deployment := deploymentOf(preview, "app")
		Expect(deployment.Generation).To(BeEquivalentTo(1))

		By("refusing the next pod of the one that ran before")
		deployment.Status.AvailableReplicas, deployment.Status.Conditions = 0, []appsv1.DeploymentCondition{{
			Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "minimum cpu usage per Container is 50m, but request is 10m",
		}}
		Expect(cluster.Status().Update(ctx, deployment)).To(Succeed())
		cluster.Await(deployment, HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Resources.Requests", BeEmpty()))))
	})

	DescribeTable("refuses a spec past the limit before it makes any child", func(values int, told func(*v1alpha1.PreviewApp)) {
		large := Preview(namespace, "large")
		for i := range values {
			large.Spec.Env = append(large.Spec.Env, v1alpha1.EnvVar{Name: fmt.Sprint("V", i), Value: strings.Repeat("x", 32000)})
		}
		// The last value is as long as etcd has room for, to within 200 bytes.
		createShorterBy := func(steps int) (*v1alpha1.PreviewApp, error) {
			trial := large.DeepCopy()
			trial.Spec.Env = append(trial.Spec.Env, v1alpha1.EnvVar{Name: "LAST", Value: strings.Repeat("x", 32000-200*steps)})
			return trial, cluster.Create(ctx, trial)
		}
		operator.stop()
		large = Must(createShorterBy(sort.Search(160, func(steps int) bool {
			trial, err := createShorterBy(steps)
			return err == nil && cluster.Delete(ctx, trial) == nil
		})))
		operator.start()
		told(large)
		Expect(cluster.Children(large)).To(BeEmpty())
	},
		Entry("in its status", 33, func(large *v1alpha1.PreviewApp) {
			cluster.Await(large, HaveReason(v1alpha1.ReasonSpecTooLarge, "1024"))
		}),
		Entry("in an event, if no status fits", 49, func(large *v1alpha1.PreviewApp) {
			awaitEvent(large, corev1.EventTypeWarning, v1alpha1.ReasonSpecTooLarge)
			cluster.Await(large, HaveField("Status.Phase", BeEmpty()))
		}),
	)
})
