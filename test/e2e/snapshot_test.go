package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// shopWithReceipts has a row in PostgreSQL for each order, and a file on another volume. It runs at the restricted level.
func shopWithReceipts(namespace, name string) *v1alpha1.PreviewApp {
	shop, more := Shop(namespace, name), Stack(namespace, name, "volumes: [{name: receipts, size: 1Gi}], mounts: [{volume: receipts, mountPath: /receipts}]").Spec
	shop.Spec.Image, shop.Spec.Components, shop.Spec.Volumes, shop.Spec.Mounts = cluster.ShopImage("v1"), nil, more.Volumes, more.Mounts
	shop.Spec.Env = append(shop.Spec.Env, v1alpha1.EnvVar{Name: "RECEIPTS", Value: "/receipts"})
	return shop
}

func shopFrom(snapshot *v1alpha1.PreviewSnapshot, name string) *v1alpha1.PreviewApp {
	shop := shopWithReceipts(snapshot.Namespace, name)
	shop.Spec.DataFrom = &v1alpha1.DataFrom{Snapshot: v1alpha1.ObjectName(snapshot.Name)}
	return start(shop)
}

// takeSnapshot asks for a snapshot, which is deleted after the spec.
func takeSnapshot(preview *v1alpha1.PreviewApp, name string) *v1alpha1.PreviewSnapshot {
	snapshot := &v1alpha1.PreviewSnapshot{ObjectMeta: Meta(preview.Namespace, name), Spec: v1alpha1.PreviewSnapshotSpec{PreviewApp: v1alpha1.ObjectName(preview.Name)}}
	cluster.Add(snapshot)
	DeferCleanup(func() { _ = cluster.Delete(ctx, snapshot) })
	return snapshot
}

func taken(snapshot *v1alpha1.PreviewSnapshot) *v1alpha1.PreviewSnapshot {
	GinkgoHelper()
	cluster.Await(snapshot, HaveField("Status.Phase", BeElementOf(v1alpha1.SnapshotReady, v1alpha1.SnapshotFailed)))
	Expect(snapshot.Status.Phase).To(Equal(v1alpha1.SnapshotReady), "%+v", snapshot.Status.Conditions)
	return snapshot
}

// listed returns the entries of the shop's orders or receipts.
func listed(router Visitor, shop *v1alpha1.PreviewApp, path string) []string {
	GinkgoHelper()
	var page string
	Eventually(func() string {
		page = router.Page(shop.Status.URL + path)
		return page
	}).Should(HavePrefix("200 "))
	return strings.Split(page[len("200 "):], ",")
}

var _ = It("A snapshot under a writer holds each row that was acknowledged before it, and each row's file", medium, func() {
	shop, router := ready(start(shopWithReceipts(installed(), "written"))), viaRouter(installed())
	var (
		mutex        sync.Mutex
		acknowledged []string
		writer       sync.WaitGroup
	)
	soFar := func() []string {
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Clone(acknowledged)
	}
	url, done := shop.Status.URL, make(chan struct{})
	stop := sync.OnceFunc(func() { close(done); writer.Wait() })
	defer stop()
	writer.Go(func() {
		for item := 0; ; item++ {
			if router.Ask(http.MethodPost, fmt.Sprint(url, "/orders?item=", item)) == "200 " {
				mutex.Lock()
				acknowledged = append(acknowledged, fmt.Sprint(item))
				mutex.Unlock()
			}
			select {
			case <-done:
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
	Eventually(func() int { return len(soFar()) }).Should(BeNumerically(">", 20))

	before := soFar()
	snapshot := taken(takeSnapshot(shop, "under-writer"))
	Expect(snapshot.Status.Volumes).To(ConsistOf(
		And(HaveField("Name", "db"), HaveField("Bytes", BeNumerically(">", 1<<20))), And(HaveField("Name", "receipts"), HaveField("Bytes", Not(BeZero())))))
	ready(shop)
	resumedAt := len(soFar())
	Eventually(func() int { return len(soFar()) }).Should(BeNumerically(">", resumedAt), "the preview takes rows again")
	stop()
	Expect(listed(router, shop, "/orders")).To(ContainElements(soFar()))
	Expect(listed(router, shop, "/migrations")).To(HaveLen(1), "no job has run again")

	By("starting another preview from it, when the first has gone")
	cluster.Remove(shop)
	copied := ready(shopFrom(snapshot, "copied"))
	rows := listed(router, copied, "/orders")
	Expect(rows).To(ContainElements(before))
	Expect(listed(router, copied, "/receipts")).To(ContainElements(rows))
})

// killer ends pods without warning, at moments that the seed decides.
type killer struct {
	*rand.Rand
	namespace string
}

// kill waits until a pod with these labels runs, and then a little longer. It gives up once over is true, since a busy test can miss a short pod.
func (k killer) kill(selector labels.Set, over func() bool) {
	GinkgoHelper()
	running := func() []corev1.Pod {
		return slices.DeleteFunc(cluster.Pods(k.namespace, selector), func(pod corev1.Pod) bool {
			return pod.DeletionTimestamp != nil || pod.Spec.NodeName == "" || pod.Status.Phase == corev1.PodSucceeded
		})
	}
	Eventually(func() bool { return len(running()) > 0 || over() }).WithPolling(50 * time.Millisecond).Should(BeTrue())
	time.Sleep(time.Duration(k.Int64N(int64(3 * time.Second))))
	for _, pod := range running() {
		By(fmt.Sprintf("killing %s, which is %s", pod.Name, pod.Status.Phase))
		Expect(client.IgnoreNotFound(cluster.Delete(ctx, &pod, client.GracePeriodSeconds(1)))).To(Succeed())
	}
}

var _ = It("Snapshots and restores that are killed give all of the data, and leave nothing after their deadlines", Label("durability"), long, func() {
	const size = 48 << 20
	namespace := ownNamespace("killed")
	installSmall(namespace)
	awaitOperator(namespace)
	k := killer{rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0)), namespace}
	shop, router := ready(start(shopWithReceipts(namespace, "shop"))), viaRouter(namespace)
	var rows []string
	var snapshots []*v1alpha1.PreviewSnapshot

	for round := range max(1, *rounds/5) {
		rows = append(rows, fmt.Sprint("crate", round))
		Eventually(router.Ask).WithArguments(http.MethodPost, fmt.Sprint(shop.Status.URL, "/orders?item=", rows[round], "&bytes=", size)).Should(Equal("200 "))
		receipts := listed(router, shop, "/receipts")
		snapshot := takeSnapshot(shop, fmt.Sprint("round-", round))
		snapshots = append(snapshots, snapshot)
		// strike kills the pods that copy, the snapshot's own pod and the manager, in some order.
		strike := func(workload string, over func() bool) {
			copying := labels.Set{v1alpha1.LabelWorkload: workload}
			victims := []labels.Set{copying, render.StoreSelector(string(snapshot.UID)), {"app.kubernetes.io/name": v1alpha1.ManagerName}}
			k.Shuffle(len(victims), func(i, j int) { victims[i], victims[j] = victims[j], victims[i] })
			Eventually(func() bool { return len(cluster.Pods(namespace, copying)) > 0 || over() }).WithPolling(50 * time.Millisecond).Should(BeTrue())
			for _, victim := range victims {
				k.kill(victim, over)
			}
		}

		By(fmt.Sprintf("saving, in round %d of seed %d", round+1, GinkgoRandomSeed()))
		strike(v1alpha1.WorkloadSave, func() bool {
			return cluster.Refresh(snapshot) == nil && snapshot.Status.Phase != "" && snapshot.Status.Phase != v1alpha1.SnapshotPending
		})
		taken(snapshot)

		By("restoring")
		copied := shopFrom(snapshot, fmt.Sprint("copy-", round))
		strike(v1alpha1.WorkloadRestore, func() bool {
			// The pods are listed first, so any that is found was made before the status below was read.
			pods := cluster.Pods(namespace, map[string]string{v1alpha1.LabelPreviewUID: string(copied.UID)})
			Expect(cluster.Refresh(copied)).To(Succeed())
			isDone := copied.Status.Restore != nil && copied.Status.Restore.Done
			if !isDone && len(pods) > 0 {
				Expect(pods).To(HaveEach(HaveField("Labels", HaveKeyWithValue(v1alpha1.LabelWorkload, v1alpha1.WorkloadRestore))), "no workload sees half of the data")
			}
			return isDone
		})
		for _, preview := range []*v1alpha1.PreviewApp{copied, shop} {
			Expect(listed(router, ready(preview), "/orders")).To(Equal(rows))
			Expect(listed(router, preview, "/receipts")).To(And(Equal(receipts), HaveEach(ContainSubstring(" x"))))
		}
		Eventually(cluster.Pods).WithArguments(namespace, map[string]string{v1alpha1.LabelSnapshotUID: string(snapshot.UID)}).Should(BeEmpty(), "its pod runs only while someone fetches")
		cluster.Edit(copied, func() { copied.Spec.ExpiresAt = new(metav1.Now()) })
	}

	By("passing the deadlines")
	cluster.Edit(shop, func() { shop.Spec.ExpiresAt = new(metav1.Now()) })
	for _, snapshot := range snapshots {
		cluster.Edit(snapshot, func() { snapshot.Spec.ExpiresAt = new(metav1.Now()) })
		cluster.Await(snapshot, HaveField("Status.Phase", v1alpha1.SnapshotExpired))
	}
	Eventually(Kubectl).WithArguments(namespace, "get", "deployments,jobs,pods,services,secrets,configmaps,persistentvolumeclaims,networkpolicies",
		"--selector", v1alpha1.LabelManagedBy+"="+v1alpha1.ManagedBy, "--output", "name").Should(Not(MatchRegexp("shop|copy|round")))
})

// holdStoreOpen takes a snapshot, and starts a preview from it whose volume never comes. It returns the store's pod, which runs for that preview.
func holdStoreOpen(of *v1alpha1.PreviewApp) (*v1alpha1.PreviewSnapshot, corev1.Pod) {
	GinkgoHelper()
	snapshot := taken(takeSnapshot(of, "wanted"))
	stuck := Shop(of.Namespace, "stuck")
	stuck.Spec.DataFrom, stuck.Spec.Dependencies[0].Storage.StorageClassName = &v1alpha1.DataFrom{Snapshot: "wanted"}, "none"
	start(stuck)
	var pods []corev1.Pod
	Eventually(func() []corev1.Pod {
		pods = cluster.Pods(of.Namespace, render.StoreSelector(string(snapshot.UID)))
		return pods
	}).Should(ConsistOf(And(
		HaveField("Spec.Containers", ConsistOf(HaveField("Command", ContainElement("serve")))),
		HaveField("Status.ContainerStatuses", ConsistOf(HaveField("Ready", true))))))
	return snapshot, pods[0]
}
