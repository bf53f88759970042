package e2e_test

import (
	"runtime"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("An app with PostgreSQL, a migration and a worker", Ordered, long, func() {
	var (
		shop, twin *v1alpha1.PreviewApp
		router     Visitor
	)
	page := func(preview *v1alpha1.PreviewApp, path string) func() string {
		return func() string { return router.Page(preview.Status.URL + path) }
	}

	BeforeAll(func() {
		shop, twin, router = Shop(installed(), "shop"), Shop(installed(), "twin"), viaRouter(installed())
		shop.Spec.Image, twin.Spec.Image = cluster.ShopImage("v1"), cluster.ShopImage("v1")
		start(shop)
		start(twin)
	})

	It("migrates before the app and the worker start", func() {
		Expect(page(ready(shop), "/migrations")()).To(Equal("200 v1"))
		// Both exit if they find the database unmigrated.
		Expect(cluster.Pods(shop.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(shop.UID)})).
			To(And(HaveLen(4), HaveEach(HaveField("Status.ContainerStatuses", ConsistOf(HaveField("RestartCount", int32(0)))))))
		Expect(router.Ask("POST", shop.Status.URL+"/orders?item=tea")).To(Equal("200 "))
		Eventually(page(shop, "/orders")).Should(Equal("200 tea shipped"))
	})

	It("keeps its data from a second preview of the same app", func() {
		Expect(router.Ask("POST", ready(twin).Status.URL+"/orders?item=jam")).To(Equal("200 "))
		Eventually(page(twin, "/orders")).Should(Equal("200 jam shipped"))
		Expect(page(shop, "/orders")()).To(Equal("200 tea shipped"))
	})

	It("keeps a row through a new image, a deleted database pod and a repaired Service", func() {
		cluster.Edit(shop, func() { shop.Spec.Image = cluster.ShopImage("v2") })
		Eventually(page(ready(shop), "/")).Should(Equal("200 shop v2"))
		Kubectl(shop.Namespace, "delete", "pod,service", "--selector", v1alpha1.LabelPreview+"=shop,"+v1alpha1.LabelWorkload+"=db")
		Eventually(page(shop, "/orders")).Should(Equal("200 tea shipped"))
		Eventually(page(ready(shop), "/migrations")).Should(Equal("200 v1,v2"))
	})

	It("keeps the old version serving when a migration fails", func() {
		cluster.Edit(shop, func() { shop.Spec.Image = cluster.ShopImage("broken") })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed, "code 1"))
		Expect(page(shop, "/")()).To(Equal("200 shop v2"))
	})

	It("keeps its data through sleep", func() {
		cluster.Edit(twin, func() { twin.Spec.SleepAfterSeconds = new(int32(10)) })
		cluster.Await(twin, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(podsOf).WithArguments(twin).Should(HaveLen(1), "only the finished setup is left")
		Expect(page(twin, "/orders")()).To(Equal("200 jam shipped"))
	})

	It("waits asleep for an image with one pod, and serves the version before meanwhile", func() {
		live := func() (workloads []string) {
			for _, pod := range cluster.Pods(twin.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(twin.UID)}) {
				if pod.Status.Phase != corev1.PodSucceeded {
					workloads = append(workloads, pod.Labels[v1alpha1.LabelWorkload])
				}
			}
			return workloads
		}
		Eventually(live).Should(BeEmpty())
		cluster.Edit(twin, func() { twin.Spec.Image = cluster.ShopImage("late") })
		cluster.Await(twin, HaveReason(v1alpha1.ReasonWaitingForImage, "once pushed"))
		Consistently(live, 3*time.Second).Should(ConsistOf(v1alpha1.WorkloadImageCheck))
		Expect(page(twin, "/")()).To(Equal("200 shop v1"))
		Eventually(live).Should(ConsistOf(v1alpha1.WorkloadImageCheck))
		cluster.Await(twin, HaveReason(v1alpha1.ReasonWaitingForImage))
		Run("image", "-base", string(cluster.ShopImage("v2")), "-push", string(twin.Spec.Image), "linux/"+runtime.GOARCH+"="+GinkgoT().TempDir())
		Expect(page(ready(twin), "/migrations")()).To(Equal("200 v1,v2"))
	})

	It("is gone whole at its deadline, although it has failed", func() {
		cluster.Edit(shop, func() { shop.Spec.ExpiresAt = new(metav1.Now()) })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonExpired))
		awaitNothingLeft(shop)
		Eventually(Kubectl).WithArguments(shop.Namespace, "get", "pvc,secrets,jobs", "--selector", v1alpha1.LabelPreview+"=shop").Should(BeEmpty())
		Expect(page(shop, "/")()).To(HavePrefix("410 Expired"))
	})
})

var _ = It("serves a component under its route", func() {
	preview := ready(start(Only[*v1alpha1.PreviewApp](Load("config/samples/two-services.yaml", installed()))))
	router := viaRouter(installed())
	Expect(router.Page(preview.Status.URL + "/api/")).To(Equal("200 This is two-services\n"))
	Expect(router.Page(preview.Status.URL)).To(ContainSubstring(welcome))
})

// This runs alone. Beside other specs the kubelet can be four seconds behind, and Kubernetes then ends the probation before it hears of the exit.
var _ = It("keeps the good version, through sleep too, when the next opens its port and exits three seconds later", Serial, func() {
	preview := Preview(installed(), "flaky")
	preview.Spec.SleepAfterSeconds = new(int32(10))
	good, router := podsOf(ready(start(preview))), viaRouter(installed())
	cluster.Edit(preview, func() {
		preview.Spec.Command = []string{"sh", "-c", "echo bad >/tmp/index.html; httpd -p 8080 -h /tmp; sleep 3; exit 1"}
	})
	Eventually(func() (*v1alpha1.PreviewApp, error) {
		Expect(podsOf(preview)).To(ContainElements(good))
		return preview, cluster.Refresh(preview)
	}).Should(HaveReason(v1alpha1.ReasonCrashLooping, "code 1"))
	Eventually(podsOf).WithArguments(preview).Should(BeEmpty())
	cluster.Await(preview, HaveReason(v1alpha1.ReasonCrashLooping), HaveField("Status.Sleep", Not(BeNil())))
	Expect(router.Page(preview.Status.URL)).To(HavePrefix("200 "))
	Eventually(router.Page).WithArguments(preview.Status.URL).Should(ContainSubstring(welcome))
})
