package console_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Logs", func() {
	var shop *v1alpha1.PreviewApp
	run := func(label, container string) {
		pod := &corev1.Pod{ObjectMeta: Meta(namespace, container), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: container, Image: "image"}}}}
		pod.Labels = actions.Selector(shop, label)
		pod.Labels[v1alpha1.LabelSnapshotUID] = "uid"
		cluster.Add(pod)
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{
			{Name: container, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}},
		}}
		Expect(cluster.Status().Update(context.Background(), pod)).To(Succeed())
	}
	BeforeEach(func() {
		newNamespace()
		shop = Stack(namespace, "shop", "sleepAfterSeconds: 600, components: [{name: worker}], volumes: [{name: rows, size: 1Gi}]")
		logs := map[string]string{
			"app": "2027-01-01T00:00:01Z one\n2027-01-01T00:00:03Z 5%\r<three>\n", "worker": "2027-01-01T00:00:02Z two\n", "fetch": "rows: 3 MiB of 9 MiB\n",
		}
		intercept(func(w *httptest.ResponseRecorder, request *http.Request, _ http.RoundTripper) bool {
			fmt.Fprint(w, logs[request.URL.Query().Get("container")])
			return path.Base(request.URL.Path) == "log"
		})
	})

	It("of all workloads are merged by time, and keep the preview awake", func() {
		store(shop, v1alpha1.PhaseReady)
		run("app", "app")
		run("worker", "worker")
		serveWithSignIn()
		Expect(as("dev", "/p/shop/logs")).To(be(200, `app \| one\nworker \| two\napp \| &lt;three&gt;\n</pre>`))
		cluster.Await(shop, HaveField("Annotations", HaveKey(v1alpha1.AnnotationAwakeUntil)))
		Expect(cluster.Events(shop)).To(BeEmpty())
	})

	It("wake nothing by themselves, and have a button that leads back to them", func() {
		store(shop, v1alpha1.PhaseSleeping, func(status *v1alpha1.PreviewAppStatus) { status.Sleep = &v1alpha1.SleepStatus{} })
		serveWithSignIn()
		for _, log := range []string{"/p/shop/logs/worker", "/p/shop/logs"} {
			Expect(as("dev", log)).To(be(200, "data-keeps-lines>It is asleep"))
		}
		cluster.Await(shop, HaveField("Annotations", BeEmpty()))
		for _, log := range []string{"/p/shop/logs/worker", "/p/shop/logs"} {
			Expect(as("dev", formOn(as("dev", log), "wake", "")).Header.Get("Location")).To(Equal(log))
		}
	})

	It("give operators the progress of a copy", func() {
		store(shop, v1alpha1.PhaseProvisioning, func(status *v1alpha1.PreviewAppStatus) {
			status.Restore = &v1alpha1.RestoreStatus{Snapshot: "seeded", UID: "uid"}
		})
		run(v1alpha1.WorkloadRestore, "fetch")
		serveWithSignIn()
		Expect(as("dev", "/p/shop")).To(be(200, "rows: 3 MiB of 9 MiB"))
		Expect(as("guest", "/p/shop").Body).NotTo(ContainSubstring("3 MiB"))
	})
})
