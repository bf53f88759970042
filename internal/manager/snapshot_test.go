package manager_test

import (
	"net/http"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A PreviewSnapshot", func() {
	const week = 7 * 24 * time.Hour
	var preview *v1alpha1.PreviewApp
	var snapshot *v1alpha1.PreviewSnapshot

	notes := func(name, more string) *v1alpha1.PreviewApp {
		return Stack(namespace, name, "ttlSeconds: 86400, generatedSecrets: [PASSWORD], volumes: [{name: rows, size: 1Gi, storageClassName: fast}], mounts: [{volume: rows, mountPath: /rows}]"+more)
	}
	ask := func(name string) {
		snapshot = &v1alpha1.PreviewSnapshot{ObjectMeta: Meta(namespace, name), Spec: v1alpha1.PreviewSnapshotSpec{PreviewApp: v1alpha1.ObjectName(preview.Name)}}
		cluster.Add(snapshot)
	}
	child := func() metav1.ObjectMeta {
		return Meta(namespace, render.SnapshotName(snapshot.Name, string(snapshot.UID)))
	}
	store := func() *appsv1.Deployment { return existing(&appsv1.Deployment{ObjectMeta: child()}) }
	children := func() []client.Object {
		return slices.DeleteFunc(cluster.Objects(namespace), func(o client.Object) bool { return o.GetName() != child().Name })
	}
	// play completes the Deployments, and the Jobs too if so told, until the snapshot is as expected.
	play := func(withJobs bool, expected OmegaMatcher) {
		GinkgoHelper()
		Eventually(func() (*v1alpha1.PreviewSnapshot, error) {
			for _, runnable := range cluster.Runnables(namespace) {
				if _, isDeployment := runnable.(*appsv1.Deployment); isDeployment || withJobs {
					cluster.Complete(runnable)
				}
			}
			return snapshot, cluster.Refresh(snapshot)
		}).Should(expected)
	}
	take := func(name string) {
		GinkgoHelper()
		ask(name)
		play(true, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
		rollOut(preview)
	}
	expectFailure := func(reason string, words ...string) {
		GinkgoHelper()
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotFailed, reason, words...))
		awaitEvent(snapshot, corev1.EventTypeWarning, reason)
		Eventually(children).Should(BeEmpty())
	}
	expectPreviewRuns := func() {
		GinkgoHelper()
		rollOut(preview)
		remainAt(1, preview, v1alpha1.WorkloadApp)
	}
	setClock := func(sinceCreation time.Duration) {
		operator.clock.set(snapshot.CreationTimestamp.Add(sinceCreation))
		poke(snapshot)
	}
	expectGauge := func(name, help, series string) {
		GinkgoHelper()
		census := manager.Census{Cache: operator.manager.GetCache(), Settings: operator.settings(), Clock: &operator.clock}
		Eventually(func() error {
			return testutil.CollectAndCompare(census, strings.NewReader("# HELP "+name+" "+help+"\n# TYPE "+name+" gauge\n"+name+" "+series+"\n"), name)
		}).Should(Succeed())
	}

	BeforeEach(func() { preview = running(notes("notes", "")) })

	It("prepares while the preview runs, keeps its secrets, outlives it, and then rests", func() {
		ask(strings.Repeat("long.", 45) + "name")
		cluster.Await(store(), haveReplicas(1))
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotPending, v1alpha1.ReasonPreparing))
		remainAt(1, preview, v1alpha1.WorkloadApp)
		claim := existing(&corev1.PersistentVolumeClaim{ObjectMeta: child()})
		Expect(claim.Spec.StorageClassName).To(HaveValue(Equal("fast")))
		Expect(claim.Spec.Resources.Requests.Storage().String()).To(Equal("1127Mi"))

		play(true, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
		Expect(snapshot.Status.Volumes).To(ConsistOf(HaveField("Name", "rows")))
		expectPreviewRuns()
		password := existing(&corev1.Secret{ObjectMeta: childMeta(preview, v1alpha1.WorkloadApp)}).Data["PASSWORD"]
		cluster.Remove(preview)
		cluster.Await(store(), haveReplicas(0))
		mark := operator.settle()
		operator.restart()
		operator.settle()
		Expect(operator.Writes(mark)).To(BeEmpty())
		Expect(operator.Since(0, func(call Call) bool { return call.Resource == "volumesnapshots" })).To(BeEmpty())
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
		Expect(existing(&corev1.Secret{ObjectMeta: child()}).Data).To(HaveKeyWithValue("generated.PASSWORD", password))
	})

	It("runs its store only while a preview fetches, and tells that preview why the store gets no pod", func() {
		take("seeded")
		copied := notes("copy", ", dataFrom: {snapshot: seeded}")
		cluster.Add(copied)
		serving := store()
		cluster.Await(serving, haveReplicas(1), HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("VolumeMounts", ConsistOf(HaveField("ReadOnly", true))))))
		serving.Status = appsv1.DeploymentStatus{Conditions: []appsv1.DeploymentCondition{{
			Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: `pods "a" is forbidden: exceeded quota: previews, requested: pods=1, used: pods=9, limited: pods=9`,
		}}}
		Expect(cluster.Status().Update(ctx, serving)).To(Succeed())
		cluster.Await(copied, HaveField("Status.Conditions", ContainElement(HaveField("Message", ContainSubstring("store gets no pod: exceeded quota")))))
		awaitEvent(snapshot, corev1.EventTypeWarning, "StoreUnavailable")
		expectGauge("preview_snapshots_unfetchable", "PreviewSnapshots that a preview waits for, and whose store cannot start.", "1")

		rollOut(copied)
		cluster.Await(serving, haveReplicas(0))
		cluster.Await(snapshot, HaveField("Status.StoreProblem", ""))
	})

	It("repairs the children that hold no data, and lends its Secret to no app", func() {
		take("seeded")
		for _, object := range []client.Object{&corev1.Service{ObjectMeta: child()}, &networkingv1.NetworkPolicy{ObjectMeta: child()}, store()} {
			deleted := existing(object).GetUID()
			cluster.Remove(object)
			cluster.Await(object, HaveField("GetUID()", Not(Equal(deleted))))
		}
		secret := existing(&corev1.Secret{ObjectMeta: child()})
		cluster.Edit(secret, func() { secret.OwnerReferences, secret.Labels[v1alpha1.LabelUsable] = nil, "true" })
		cluster.Await(secret, HaveField("OwnerReferences", HaveLen(1)))
		other := Stack(namespace, "other", "envFrom: [{secretRef: {name: "+secret.Name+"}}]")
		cluster.Add(other)
		cluster.Await(other, HaveReason(v1alpha1.ReasonNotAllowed, "belongs to another app or to the operator"))
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
	})

	DescribeTable("fails once its data is lost, even while the manager is away", func(lose func(metav1.ObjectMeta)) {
		take("seeded")
		operator.settle()
		operator.stop()
		lose(child())
		operator.start()
		expectFailure(v1alpha1.ReasonDataLost, child().Name, "Take another")
	},
		Entry("with its claim", func(meta metav1.ObjectMeta) { cluster.Remove(&corev1.PersistentVolumeClaim{ObjectMeta: meta}) }),
		Entry("with its Secret", func(meta metav1.ObjectMeta) { cluster.Remove(&corev1.Secret{ObjectMeta: meta}) }),
		Entry("with one of that Secret's keys", func(meta metav1.ObjectMeta) {
			secret := &corev1.Secret{ObjectMeta: meta}
			cluster.Edit(secret, func() { delete(secret.Data, "generated.PASSWORD") })
		}),
	)

	It("fails for a preview that is missing, and for one that is replaced during the copy", func() {
		ask("replaced")
		play(false, BeSnapshot(v1alpha1.SnapshotPending, v1alpha1.ReasonCopying))
		operator.stop()
		cluster.Remove(preview)
		preview = notes("notes", "")
		cluster.Add(preview)
		operator.start()
		expectFailure(v1alpha1.ReasonPreviewUnavailable, "was replaced")
		expectPreviewRuns()

		preview = notes("absent", "")
		ask("missing")
		expectFailure(v1alpha1.ReasonPreviewUnavailable, "There is no preview absent")
	})

	It("fails at a full quota, and never stops the preview", func() {
		operator.forbids = true
		claims := corev1.ResourceList{corev1.ResourcePersistentVolumeClaims: resource.MustParse("1")}
		quota := &corev1.ResourceQuota{ObjectMeta: Meta(namespace, "full"), Spec: corev1.ResourceQuotaSpec{Hard: claims}}
		cluster.Add(quota)
		quota.Status = corev1.ResourceQuotaStatus{Hard: claims, Used: claims}
		Expect(cluster.Status().Update(ctx, quota)).To(Succeed())
		probe := existing(&corev1.PersistentVolumeClaim{ObjectMeta: Meta(namespace, render.VolumeName(preview, preview.Spec.Volumes[0]))})
		Eventually(func() error {
			return cluster.Create(ctx, &corev1.PersistentVolumeClaim{ObjectMeta: Meta(namespace, "probe"), Spec: probe.Spec}, client.DryRunAll)
		}).Should(MatchError(ContainSubstring("exceeded quota")))
		generation := deploymentOf(preview, v1alpha1.WorkloadApp).Generation
		ask("seeded")
		expectFailure(v1alpha1.ReasonQuotaExceeded, "Delete a snapshot or a preview")
		expectPreviewRuns()
		Expect(deploymentOf(preview, v1alpha1.WorkloadApp).Generation).To(Equal(generation))
	})

	It("gives up on a store that does not start", func() {
		ask("seeded")
		store()
		setClock(11 * time.Minute)
		expectFailure(v1alpha1.ReasonWaitingForStorage, "class fast")
		expectPreviewRuns()
	})

	It("expires at its deadline, and its record after the retention", func() {
		operator.restart("PREVIEW_MAX_LIFETIME", "3d", "PREVIEW_RECORD_RETENTION", "1d")
		take("seeded")
		Expect(snapshot.Status.ExpiresAt.Time).To(BeTemporally("==", snapshot.CreationTimestamp.Add(72*time.Hour)))
		setClock(72 * time.Hour)
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotExpired, v1alpha1.ReasonExpired))
		Eventually(children).Should(BeEmpty())
		cluster.Edit(snapshot, func() { snapshot.Spec.TTLSeconds *= 2 })
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotExpired, v1alpha1.ReasonExpired))
		operator.settle()
		setClock(96 * time.Hour)
		cluster.AwaitGone(snapshot)
	})

	It("loses its children at the deadline although its status cannot be written", func() {
		take("seeded")
		operator.settle()
		operator.Inject(failingUpdates("previewsnapshots/status"))
		setClock(week)
		Eventually(children).Should(BeEmpty())
		expectGauge("preview_snapshots_overdue", "PreviewSnapshots that have failed or are past their deadline, and still have children.", "1")
	})

	It("is kept as a baseline through a restart of the manager, and for an hour afterwards", func() {
		take("seeded")
		operator.stop()
		// The source has no credentials, so it polls nothing.
		keeper := &v1alpha1.PreviewSource{ObjectMeta: Meta(namespace, "shop"), Spec: v1alpha1.PreviewSourceSpec{
			Repository: "https://github.com/acme/shop", SecretRef: v1alpha1.Reference{Name: "absent"}, Baseline: &v1alpha1.Baseline{Branch: "main"},
			Template: v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: "shop:{{sha}}"}},
		}}
		cluster.Add(keeper)
		keeper.Status.Baseline = &v1alpha1.BaselineStatus{Preview: "shop-main", Snapshot: snapshot.Name, SnapshotUID: string(snapshot.UID)}
		Expect(cluster.Status().Update(ctx, keeper)).To(Succeed())
		Expect(cluster.Refresh(snapshot)).To(Succeed())
		snapshot.Status.Source = keeper.Name
		Expect(cluster.Status().Update(ctx, snapshot)).To(Succeed())
		setClock(2 * week)
		operator.start()
		operator.settle()
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable), HaveField("Status.BaselineOf", "shop"), HaveField("Status.ExpiresAt", BeNil()))

		cluster.Remove(keeper)
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable), HaveField("Status.BaselineOf", ""))
		setClock(2*week + time.Hour)
		cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotExpired, v1alpha1.ReasonExpired))
	})

	It("leaves no orphans for good", func() {
		take("seeded")
		operator.settle()
		operator.stop()
		cluster.Remove(snapshot)
		orphans := children()
		Expect(orphans).To(HaveLen(5))
		for _, orphan := range orphans {
			cluster.Edit(orphan, func() { orphan.SetOwnerReferences(nil) })
		}
		operator.start()
		operator.settle()
		Expect(children()).To(HaveLen(5))
		operator.clock.set(operator.clock.Now().Add(time.Hour))
		operator.restart()
		Eventually(children).Should(BeEmpty())
	})

	Context("with PREVIEW_SNAPSHOT_CLASS", func() {
		cuts := func() []unstructured.Unstructured { return cluster.VolumeSnapshots(namespace) }
		awaitCut := func() *unstructured.Unstructured {
			GinkgoHelper()
			ask("seeded")
			play(false, BeSnapshot(v1alpha1.SnapshotPending, v1alpha1.ReasonCopying))
			Eventually(cuts).Should(HaveLen(1))
			return &cuts()[0]
		}
		const isCut, isReady = "creationTime: '2027-01-01T00:00:00Z'", "creationTime: '2027-01-01T00:00:00Z', readyToUse: true, restoreSize: 2Gi"

		BeforeEach(func() {
			Eventually(func() error { // Another process may be installing it too.
				_, err := envtest.InstallCRDs(cluster.Config, envtest.CRDInstallOptions{Paths: []string{VolumeSnapshotCRD()}, MaxTime: time.Minute})
				return err
			}).Should(Succeed())
			operator.restart("PREVIEW_SNAPSHOT_CLASS", "ebs")
		})

		It("stops the preview only until the cut, is Ready once that is usable, and expires without the setting", func() {
			cut := awaitCut()
			Expect(cut.Object["spec"]).To(And(HaveKeyWithValue("volumeSnapshotClassName", "ebs"),
				HaveKeyWithValue("source", HaveKeyWithValue("persistentVolumeClaimName", render.VolumeName(preview, preview.Spec.Volumes[0])))))
			Expect(deploymentOf(preview, v1alpha1.WorkloadApp)).To(haveReplicas(0))
			cluster.ReportVolumeSnapshot(cut, isCut)
			cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotPending, v1alpha1.ReasonCompleting))
			rollOut(preview)

			operator.restart("PREVIEW_SNAPSHOT_CLASS", "")
			cluster.ReportVolumeSnapshot(cut, isReady)
			poke(snapshot)
			cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
			Expect(children()).To(ConsistOf(HaveField("Data", HaveKey("generated.PASSWORD"))))
			copied := notes("copy", ", dataFrom: {snapshot: seeded}")
			cluster.Add(copied)
			claim := existing(&corev1.PersistentVolumeClaim{ObjectMeta: Meta(namespace, render.VolumeName(copied, copied.Spec.Volumes[0]))})
			Expect(claim.Spec.DataSource.Name).To(Equal(cut.GetName()))
			Expect(claim.Spec.Resources.Requests.Storage().String()).To(Equal("2Gi"))

			By("repairing that claim once the restore is done")
			rollOut(copied)
			cluster.Edit(claim, func() { delete(claim.Labels, v1alpha1.LabelRestored) })
			cluster.Await(claim, HaveField("Labels", HaveKeyWithValue(v1alpha1.LabelRestored, "done")))
			operator.settle()
			Expect(existing(claim.DeepCopy())).To(And(HaveField("UID", claim.UID), HaveField("DeletionTimestamp", BeNil()), HaveField("Spec.DataSource.Name", cut.GetName())))
			Expect(claim.Spec.Resources.Requests.Storage().String()).To(Equal("2Gi"))

			setClock(week)
			Eventually(cuts).Should(BeEmpty())
			Eventually(children).Should(BeEmpty())
		})

		It("fails once a VolumeSnapshot is deleted", func() {
			cut := awaitCut()
			cluster.ReportVolumeSnapshot(cut, isReady)
			cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
			cluster.Remove(cut)
			poke(snapshot)
			expectFailure(v1alpha1.ReasonDataLost, cut.GetName())
		})

		It("starts the preview again when nothing is cut, and quotes the controller", func() {
			cluster.ReportVolumeSnapshot(awaitCut(), "error: {message: Failed to get snapshot class}")
			setClock(5 * time.Minute)
			expectFailure(v1alpha1.ReasonVolumeSnapshotFailed, "Failed to get snapshot class", "VolumeSnapshotClass ebs")
			Eventually(cuts).Should(BeEmpty())
			expectPreviewRuns()
		})

		It("starts the preview again when VolumeSnapshots cannot be read for long", func() {
			awaitCut()
			operator.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
				if call.Resource == "volumesnapshots" && call.Verb == http.MethodGet {
					return nil, http.ErrNotSupported
				}
				return send()
			})
			Eventually(func() (*v1alpha1.PreviewSnapshot, error) {
				operator.manager.RunTimers(5 * time.Second)
				return snapshot, cluster.Refresh(snapshot)
			}).Should(BeSnapshot(v1alpha1.SnapshotFailed, v1alpha1.ReasonReconcileFailed))
			rollOut(preview)
			operator.Inject(nil)
			Eventually(cuts).Should(BeEmpty())
		})
	})
})
