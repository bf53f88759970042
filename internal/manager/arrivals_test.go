package manager_test

import (
	"fmt"
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A pod that waits for its image", func() {
	var registry *Registry
	var image string
	BeforeEach(func() {
		registry = StartRegistry()
		image = registry.Host + "/shop/web:1"
		operator.clock.set(time.Now())
	})
	// stuck gives a preview a pod whose pull has failed. The clock stands still, so no pod is replaced.
	stuck := func(preview *v1alpha1.PreviewApp, edit func(*corev1.PodSpec), others ...corev1.ContainerStatus) *corev1.Pod {
		cluster.Await(preview, HaveField("Status.DeploymentName", Not(BeEmpty())))
		template := deploymentOf(preview, "app").Spec.Template
		edit(&template.Spec)
		return startPod(template, append(others, waiting("app", "ImagePullBackOff", "not found"))...)
	}
	stuckAlone := func(edit func(*corev1.PodSpec), others ...corev1.ContainerStatus) *corev1.Pod {
		preview := Preview(namespace, "shop")
		preview.Spec.Image = v1alpha1.Image(image)
		cluster.Add(preview)
		return stuck(preview, edit, others...)
	}
	imagesAfterInterval := func(pod *corev1.Pod) (images []string) {
		operator.settle()
		operator.clock.set(operator.clock.Now().Add(2 * time.Second))
		operator.settle()
		Expect(cluster.Refresh(pod)).To(Succeed())
		for _, container := range pod.Spec.Containers {
			images = append(images, container.Image)
		}
		return images
	}
	havePinned := func() OmegaMatcher { return HavePrefix(image + "@sha256:") }

	It("gets the digest that arrives, and that of a later push, in the containers that have not run", func() {
		operator.restart("PREVIEW_ALLOWED_IMAGES", registry.Host+"/shop")
		registry.RequireLogin("me", "right")
		login := &corev1.Secret{ObjectMeta: Meta(namespace, "login"), Type: corev1.SecretTypeDockerConfigJson, StringData: map[string]string{
			corev1.DockerConfigJsonKey: fmt.Sprintf(`{"auths": {%q: {"username": "me", "password": "right"}}}`, registry.Host),
		}}
		login.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		cluster.Add(login)
		pod := stuckAlone(func(spec *corev1.PodSpec) {
			spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "login"}}
			for _, name := range []string{"later", "running"} {
				spec.Containers = append(spec.Containers, corev1.Container{Name: name, Image: image, SecurityContext: spec.Containers[0].SecurityContext})
			}
		}, waiting("later", "PodInitializing", ""), up("running"))
		Expect(imagesAfterInterval(pod)).To(HaveEach(image))

		registry.Push("shop/web:1", `{"User": "1"}`)
		first := imagesAfterInterval(pod)
		Expect(first).To(HaveExactElements(havePinned(), havePinned(), image))

		registry.Push("shop/web:1", `{"User": "2"}`)
		Expect(imagesAfterInterval(pod)).To(HaveExactElements(And(havePinned(), Not(Equal(first[0]))), havePinned(), image))
	})

	It("is not replaced while it pulls the image that has arrived, but is if that leads nowhere", func() {
		operator.restart("PREVIEW_ALLOWED_IMAGES", registry.Host)
		pod := stuckAlone(func(*corev1.PodSpec) {})
		preview := Preview(namespace, "shop")
		cluster.Await(preview, HaveReason(v1alpha1.ReasonWaitingForImage))
		after := func(age time.Duration) {
			operator.clock.set(pod.CreationTimestamp.Add(age))
			poke(preview)
			operator.settle()
		}
		after(20 * time.Second)
		registry.Push("shop/web:1", "{}")
		after(25 * time.Second)
		after(40 * time.Second)
		Expect(cluster.Refresh(pod)).To(Succeed())
		after(time.Minute)
		cluster.AwaitGone(pod)
	})

	It("gets it from a private registry that its source names", func() {
		prepareSource()
		source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: v1alpha1.Image(registry.Host + "/shop/{{service}}:1")}
		server.Open(change.Change{Branch: "basket"})
		server.Commit(1, fstest.MapFS{"compose.yaml": {Data: []byte("services: {web: {build: ., user: '1', ports: ['80:8080']}}")}})
		cluster.Add(forgeSecret, source)
		registry.Push("shop/web:1", "{}")
		Expect(imagesAfterInterval(stuck(Preview(namespace, "shop-pr-1"), func(*corev1.PodSpec) {}))).To(HaveExactElements(havePinned()))
	})

	DescribeTable("causes no request", func(allowed, podsImage string) {
		if allowed != "" {
			operator.restart("PREVIEW_ALLOWED_IMAGES", registry.Host+allowed)
		}
		registry.Push("shop/web:1", "{}")
		pod := stuckAlone(func(spec *corev1.PodSpec) { spec.Containers[0].Image = registry.Host + podsImage })
		Expect(imagesAfterInterval(pod)).To(HaveExactElements(registry.Host + podsImage))
		Expect(registry.Connections()).To(BeZero())
	},
		Entry("to a private address that nothing names", "", "/shop/web:1"),
		Entry("for an image that is not allowed", "/shop", "/other/web:1"),
		Entry("for an image that the spec has pinned", "/shop", fmt.Sprintf("/shop/web:1@sha256:%064d", 1)),
	)
})
