package e2e_test

import (
	"fmt"
	"os"
	"runtime"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// provideVolumes gives the host-process node what kind has already: a default StorageClass with volumes.
func provideVolumes(count int) {
	if os.Getenv("CLUSTER_DRIVER") != "node" {
		return
	}
	class := &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{GenerateName: "local-", Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}},
		Provisioner: "kubernetes.io/no-provisioner", VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
	}
	cluster.Add(class)
	DeferCleanup(func() { cluster.Remove(class) })
	for i := range count {
		volume := &corev1.PersistentVolume{ObjectMeta: Meta("", fmt.Sprint(class.Name, "-", i)), Spec: corev1.PersistentVolumeSpec{
			StorageClassName: class.Name, Capacity: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			AccessModes:            []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: Must(os.MkdirTemp(work, "volume"))}},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpExists}},
			}}}},
		}}
		cluster.Add(volume)
		DeferCleanup(func() { cluster.Remove(volume) })
	}
}

var _ = Describe("An app with PostgreSQL, a migration and a worker", Ordered, func() {
	var (
		shop, twin *v1alpha1.PreviewApp
		router     Visitor
	)
	image := func(version string) v1alpha1.Image { return v1alpha1.Image(cluster.Repository + "/shop:" + version) }
	page := func(preview *v1alpha1.PreviewApp, path string) func() string {
		return func() string { return router.Page(preview.Status.URL + path) }
	}

	BeforeAll(func() {
		layer := GinkgoT().TempDir()
		Run("env", "GOOS=linux", "CGO_ENABLED=0", "go", "-C", "test/shop", "build", "-o", layer+"/shop", ".")
		for _, version := range []string{"v1", "v2", "broken"} {
			Run("image", "-entrypoint", "/shop", "-user", "1000", "-env", "VERSION="+version, "-push", string(image(version)), "linux/"+runtime.GOARCH+"="+layer)
		}
		provideVolumes(2)
		shop, twin, router = Shop(bundled(), "shop"), Shop(bundled(), "twin"), viaRouter(bundled())
		shop.Spec.Image, twin.Spec.Image = image("v1"), image("v1")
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
		cluster.Edit(shop, func() { shop.Spec.Image = image("v2") })
		Eventually(page(ready(shop), "/")).Should(Equal("200 shop v2"))
		Kubectl(shop.Namespace, "delete", "pod,service", "--selector", v1alpha1.LabelPreview+"=shop,"+v1alpha1.LabelWorkload+"=db")
		Eventually(page(shop, "/orders")).Should(Equal("200 tea shipped"))
		Eventually(page(ready(shop), "/migrations")).Should(Equal("200 v1,v2"))
	})

	It("keeps the old version serving when a migration fails", func() {
		cluster.Edit(shop, func() { shop.Spec.Image = image("broken") })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed, "code 1"))
		Expect(page(shop, "/")()).To(Equal("200 shop v2"))
	})

	It("keeps its data through sleep", func() {
		cluster.Edit(twin, func() { twin.Spec.SleepAfterSeconds = new(int32(10)) })
		cluster.Await(twin, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(podsOf).WithArguments(twin).Should(HaveLen(1), "only the finished setup is left")
		Expect(page(twin, "/orders")()).To(Equal("200 jam shipped"))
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
	preview := ready(start(Only[*v1alpha1.PreviewApp](Load("config/samples/two-services.yaml", bundled()))))
	router := viaRouter(bundled())
	Expect(router.Page(preview.Status.URL + "/api/")).To(Equal("200 This is two-services\n"))
	Expect(router.Page(preview.Status.URL)).To(ContainSubstring(welcome))
})
