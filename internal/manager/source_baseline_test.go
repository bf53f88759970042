package manager_test

import (
	"net/http"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A source's baseline", func() {
	var baseline *v1alpha1.PreviewApp
	BeforeEach(func() {
		prepareSource()
		baseline, source.Spec.Baseline = Preview(namespace, "shop-main"), &v1alpha1.Baseline{Branch: "main"}
		source.Spec.Template.AppSpec = Stack(namespace, "shop", "image: 'shop:{{sha}}', volumes: [{name: rows, size: 1Gi}], mounts: [{volume: rows, mountPath: /rows}]").Spec.AppSpec
	})
	snapshots := func() []v1alpha1.PreviewSnapshot {
		var list v1alpha1.PreviewSnapshotList
		Expect(cluster.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
		return list.Items
	}
	// endSnapshot rolls the baseline out, and gives the source's snapshot of it a result, since no pod runs here that could copy it.
	endSnapshot := func(phase v1alpha1.SnapshotPhase) *v1alpha1.PreviewSnapshot {
		GinkgoHelper()
		commit, snapshot := server.Snapshot().Branches["main"], &v1alpha1.PreviewSnapshot{}
		cluster.Await(baseline, HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)))
		rollOut(baseline)
		Eventually(snapshots).Should(ContainElement(HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationCommit, commit)), snapshot))
		rest()
		Eventually(func(g Gomega) {
			g.Expect(cluster.Refresh(snapshot)).To(Succeed())
			now, result := metav1.NewTime(operator.clock.Now()), &snapshot.Status
			result.Phase, result.Source, result.PreviewUID, result.Commit, result.TakenAt = phase, source.Name, string(baseline.UID), commit, &now
			result.Volumes, result.Conditions = []v1alpha1.SnapshotVolume{{Name: "rows", Bytes: 1}}, nil
			ready := metav1.Condition{Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonAvailable, LastTransitionTime: now}
			if phase == v1alpha1.SnapshotFailed {
				ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, "Full", "The disk is full."
			}
			meta.SetStatusCondition(&result.Conditions, ready)
			g.Expect(cluster.Status().Update(ctx, snapshot)).To(Succeed())
		}).Should(Succeed())
		return snapshot
	}
	restartRepeatsNothing := func() {
		GinkgoHelper()
		rest()
		mark, writes := operator.Mark(), server.Snapshot().Writes
		operator.restart()
		poll()
		Expect(operator.Writes(mark)).NotTo(ContainElement(HaveField("Resource", HavePrefix("preview"))))
		Expect(server.Snapshot().Writes).To(Equal(writes))
	}

	It("holds a request until its first snapshot, says where the data is from, and keeps what is being fetched", func() {
		var comparisons atomic.Int32
		intercept(func(_ http.ResponseWriter, request *http.Request) bool {
			if strings.Contains(request.URL.Path, "/compare/") {
				comparisons.Add(1)
			}
			return false
		})
		request, preview := server.Open(change.Change{Branch: "basket"}), Preview(namespace, "shop-pr-1")
		data := server.PushBranch("main")
		cluster.Add(forgeSecret, source)
		Eventually(comments).Should(ConsistOf(ContainSubstring("Waiting for data")))
		Expect(server.Status(request.Commit).State).To(Equal(change.Pending))

		first := endSnapshot(v1alpha1.SnapshotReady)
		Expect(metav1.IsControlledBy(first, source)).To(BeTrue())
		cluster.Await(preview, HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationLacksDataCommit, data)))
		Eventually(comments).Should(ConsistOf(ContainSubstring("does not contain `" + change.Short(data))))
		restartRepeatsNothing()
		Expect(comparisons.Load()).To(BeEquivalentTo(1))

		server.PushBranch("main")
		poll()
		second := endSnapshot(v1alpha1.SnapshotReady)
		poll()
		Expect(source.Status.Baseline.Snapshot).To(Equal(second.Name))
		Expect(snapshots()).To(HaveLen(2))
		server.Shut(1)
		poll()
		cluster.AwaitGone(first)
	})

	It("lets a request start empty when its snapshot fails, and does not try again", func() {
		server.Open(change.Change{Branch: "basket"})
		cluster.Add(forgeSecret, source)
		failed := endSnapshot(v1alpha1.SnapshotFailed)
		Eventually(comments).Should(ConsistOf(And(ContainSubstring("it started empty"), ContainSubstring("The disk is full"))))
		cluster.Await(source, haveCondition(v1alpha1.ConditionBaseline, v1alpha1.ReasonBaselineUnavailable, failed.Name))
		restartRepeatsNothing()
		Expect(snapshots()).To(ConsistOf(HaveField("UID", failed.UID)))
	})
})
