package e2e_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A real failure", func() {
	type spec = v1alpha1.AppSpec
	asUser := func(user string) func(*spec) {
		return func(s *spec) {
			s.Image = v1alpha1.Image(cluster.Repository + "/user:" + user)
			PushPage(string(s.Image), "hello", "-user", user)
		}
	}

	DescribeTable("is named, and clears when the spec is mended", func(reason, words string, breakIt func(*spec)) {
		preview := Preview(installed(), "failing")
		breakIt(&preview.Spec.AppSpec)
		cluster.Await(start(preview), HaveReason(reason, words))
		cluster.Edit(preview, func() {
			preview.Spec.AppSpec = spec{Image: preview.Spec.Image, Container: v1alpha1.Container{RunAsUser: new(int64(101))}}
		})
		ready(preview)
	},
		Entry("a crash", v1alpha1.ReasonCrashLooping, "code 3", func(s *spec) { s.Command = []string{"sh", "-c", "exit 3"} }),
		Entry("a mistyped command", v1alpha1.ReasonCrashLooping, "nothing", func(s *spec) { s.Command = []string{"/nothing"} }),
		Entry("a folder of files where the image has a file", v1alpha1.ReasonCrashLooping, "spec.files mounts a folder at /bin/busybox", func(s *spec) {
			s.Files = []v1alpha1.Files{{MountPath: "/bin/busybox", ConfigMap: "kube-root-ca.crt"}}
		}),
		Entry("a memory limit", v1alpha1.ReasonOutOfMemory, "limits.memory", func(s *spec) {
			s.Command = []string{"dd", "if=/dev/zero", "of=/dev/null", "bs=200M"}
			s.Resources = &v1alpha1.Resources{Limits: &v1alpha1.ResourceList{Memory: new(resource.MustParse("32Mi"))}}
		}),
		Entry("the wrong port", v1alpha1.ReasonNotListening, "port 3000", func(s *spec) { s.Port = &v1alpha1.Port{ContainerPort: 3000} }),
		Entry("too large a request", v1alpha1.ReasonUnschedulable, "Insufficient cpu", func(s *spec) {
			s.Resources = &v1alpha1.Resources{Requests: &v1alpha1.ResourceList{CPU: new(resource.MustParse("999"))}}
		}),
		Entry("root under the restricted level", v1alpha1.ReasonPodRejected, "PodSecurity", func(s *spec) { s.RunAsUser = new(int64(0)) }),
		Entry("a setup that asks for root", v1alpha1.ReasonPodRejected, "setup: ", func(s *spec) {
			s.Setup = &v1alpha1.Container{Command: []string{"true"}, RunAsUser: new(int64(0))}
		}),
		Entry("a missing key", v1alpha1.ReasonConfigMissing, "nothing", func(s *spec) {
			s.Env = []v1alpha1.EnvVar{{Name: "A", ValueFrom: &v1alpha1.EnvVarSource{ConfigMapKeyRef: &v1alpha1.KeySelector{
				ConfigReference: v1alpha1.ConfigReference{Name: "kube-root-ca.crt"}, Key: "nothing",
			}}}}
		}),
		Entry("an image with a named user", v1alpha1.ReasonRunsAsRoot, "spec.runAsUser", asUser("nonroot")),
		Entry("an image that runs as root", v1alpha1.ReasonRunsAsRoot, "spec.runAsUser", asUser("0")),
	)

	It("is named for an image with no user", func() {
		preview := Preview(installed(), "no-user")
		preview.Spec.Image = "nginx:1.28"
		cluster.Await(start(preview), HaveReason(v1alpha1.ReasonRunsAsRoot, "spec.runAsUser"))
	})

	It("is named, for a root image that setup inherits, by the field that mends them all", func() {
		preview := Preview(installed(), "heir")
		preview.Spec.Image, preview.Spec.Setup = "nginx:1.28", &v1alpha1.Container{Command: []string{"true"}}
		cluster.Await(start(preview), HaveReason(v1alpha1.ReasonRunsAsRoot, "setup: ", "Set spec.runAsUser"))
	})

	It("is not what a LimitRange's minimum is", func() {
		floor := &corev1.LimitRange{ObjectMeta: Meta(installed(), "floor"), Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{{
			Type: corev1.LimitTypeContainer, Min: corev1.ResourceList{"cpu": resource.MustParse("50m"), "memory": resource.MustParse("64Mi")},
		}}}}
		cluster.Add(floor)
		DeferCleanup(func() { cluster.Remove(floor) })
		ready(start(Preview(installed(), "floor")))
	})

	It("is not what a server that knows only its own host is", func() {
		preview := Preview(installed(), "strict")
		preview.Spec.HealthPath, preview.Spec.Command = "/healthz", nginxWith(`server { listen 8080 default_server; return 400; } server { listen 8080; server_name $(PREVIEW_HOST); return 200; }`)
		ready(start(preview))
	})

	It("is named for a quota of no pods, and clears when that goes", func() {
		quota := &corev1.ResourceQuota{ObjectMeta: Meta(installed(), "none"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"pods": resource.MustParse("0")}}}
		cluster.Add(quota)
		DeferCleanup(func() { _ = cluster.Delete(ctx, quota) })
		cluster.Await(quota, HaveField("Status.Hard", HaveLen(1)))
		preview := start(Preview(installed(), "over-quota"))
		cluster.Await(preview, HaveReason(v1alpha1.ReasonQuotaExceeded))
		cluster.Remove(quota)
		ready(preview)
	})

	It("is not what a late image is: the old version serves, and a new pod keeps trying", medium, func() {
		preview, late := ready(start(Preview(installed(), "late"))), cluster.Repository+"/late:2"
		cluster.Edit(preview, func() { preview.Spec.Image = v1alpha1.Image(late) })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonWaitingForImage, late, "once pushed"))
		router, stuck := viaRouter(installed()), podsOf(preview)
		Eventually(podsOf, 2*time.Minute).WithArguments(preview).Should(And(HaveLen(2), Not(ConsistOf(stuck))))
		Expect(router.Page(preview.Status.URL)).To(ContainSubstring(welcome))
		PushPage(late, "late")
		ready(preview)
		Eventually(router.Page).WithArguments(preview.Status.URL).Should(Equal("200 late"))
	})
})
