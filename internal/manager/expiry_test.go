package manager_test

import (
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/prometheus/common/expfmt"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager"
	. "neuralops.ca/preview-operator/test/harness"
)

func fromNow(d time.Duration) *metav1.Time {
	return &metav1.Time{Time: time.Now().Add(d).Truncate(time.Second)}
}

func reachDeadline(preview *v1alpha1.PreviewApp) {
	GinkgoHelper()
	operator.clock.set(preview.Status.ExpiresAt.Time)
	poke(preview)
}

func awaitExpired(preview *v1alpha1.PreviewApp) {
	GinkgoHelper()
	cluster.Await(preview, HaveReason(v1alpha1.ReasonExpired), HaveField("Status.Phase", v1alpha1.PhaseExpired))
	Eventually(cluster.Children).WithArguments(preview).Should(BeEmpty())
}

func census() string {
	collector := manager.Census{Cache: operator.manager.GetCache(), Settings: operator.settings(), Clock: &operator.clock}
	return string(Must(testutil.CollectAndFormat(collector, expfmt.TypeTextPlain, "preview_apps", "preview_apps_overdue", "preview_apps_cleanup_failing")))
}

var _ = Describe("Expiry", func() {
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() { preview = running(Preview(namespace, "checkout")) })

	It("comes by its own timer", func() {
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = fromNow(2 * time.Second) })
		awaitExpired(preview)
		Expect(preview.Status.ReadyCondition().LastTransitionTime.Time).To(BeTemporally(">=", preview.Spec.ExpiresAt.Time))
		awaitEvent(preview, corev1.EventTypeNormal, v1alpha1.ReasonExpired)
	})

	It("does not come a nanosecond early, and then needs no other event", func() {
		deadline := preview.Status.ExpiresAt.Time
		operator.clock.set(deadline.Add(-time.Nanosecond))
		poke(preview)
		operator.settle()
		Expect(cluster.Children(preview)).To(HaveLen(3))
		operator.clock.set(deadline)
		awaitExpired(preview)
	})

	It("records Expired before it deletes anything", func() {
		mark := operator.settle()
		reachDeadline(preview)
		awaitExpired(preview)
		Expect(operator.Writes(mark)).To(HaveExactElements(
			HaveField("Resource", "previewapps/status"), HaveField("Verb", "DELETE"), HaveField("Verb", "DELETE"), HaveField("Verb", "DELETE"),
			HaveField("Resource", "previewapps/status")))
	})

	It("counts a new ttlSeconds from creation", func() {
		cluster.Edit(preview, func() { preview.Spec.TTLSeconds = 86400 })
		cluster.Await(preview, HaveField("Status.ExpiresAt.Time", BeTemporally("==", preview.CreationTimestamp.Add(24*time.Hour))))
	})

	It("loses to an extension that is accepted just before it is recorded", func() {
		operator.settle()
		operator.Inject(once("PUT", "previewapps/status", func() {
			latest := Preview(namespace, "checkout")
			cluster.Edit(latest, func() { latest.Spec.TTLSeconds = 86400 })
		}))
		reachDeadline(preview)
		cluster.Await(preview, HaveField("Spec.TTLSeconds", int32(86400)), HaveReason(v1alpha1.ReasonAvailable))
		operator.settle()
		Expect(cluster.Children(preview)).To(HaveLen(3))
	})

	It("removes a child that is created as the deadline passes", func() {
		late := Preview(namespace, "late")
		operator.Inject(once("POST", "deployments", func() {
			operator.clock.set(time.Now().Add(3 * time.Hour))
			latest := Preview(namespace, "late")
			poke(latest)
			cluster.Await(latest, HaveField("Status.Phase", v1alpha1.PhaseExpired))
		}))
		mark := operator.settle()
		cluster.Add(late)
		Eventually(operator.Writes).WithArguments(mark).Should(ContainElement(Call{Verb: "POST", Resource: "deployments", Code: 201}))
		awaitExpired(late)
	})

	It("deletes the Service although the first 15 deletes of the Deployment fail, and finishes in the end", func() {
		var tries atomic.Int64
		var mended atomic.Bool
		operator.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
			if call.Verb == "DELETE" && call.Resource == "deployments" && (tries.Add(1) <= 15 || !mended.Load()) {
				return nil, errors.New("no luck")
			}
			return send()
		})
		reachDeadline(preview)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonReconcileFailed, "deleting Deployment"), HaveField("Status.Phase", v1alpha1.PhaseExpired))
		Expect(cluster.Children(preview)).To(ConsistOf(BeAssignableToTypeOf(&appsv1.Deployment{})))
		Eventually(census).Should(And(ContainSubstring("preview_apps_overdue 1"), ContainSubstring("preview_apps_cleanup_failing 1")))
		for tries.Load() < 15 {
			poke(preview)
		}
		mended.Store(true)
		awaitExpired(preview)
		Eventually(census).Should(And(ContainSubstring("preview_apps_overdue 0"), ContainSubstring(`preview_apps{phase="Expired"} 1`)))
	})

	It("is on time while every other write fails", func() {
		operator.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
			if call.Verb == "POST" && call.Resource != "events" {
				return nil, errors.New("no luck")
			}
			return send()
		})
		unlucky := Preview(namespace, "unlucky")
		cluster.Add(unlucky)
		cluster.Await(unlucky, HaveReason(v1alpha1.ReasonReconcileFailed, "no luck"))
		cluster.Edit(unlucky, func() { unlucky.Spec.ExpiresAt = fromNow(2 * time.Second) })
		awaitExpired(unlucky)
	})

	It("removes the children although no status can be written, and records the end once one can", func() {
		operator.Inject(failingUpdates("previewapps/status"))
		reachDeadline(preview)
		Eventually(cluster.Children).WithArguments(preview).Should(BeEmpty())
		awaitEvent(preview, corev1.EventTypeWarning, v1alpha1.ReasonExpired)
		operator.Inject(nil)
		poke(preview)
		awaitExpired(preview)
	})

	It("catches up after an hour's absence, and starts nothing that is already due", func() {
		operator.stop()
		unseen := Preview(namespace, "unseen")
		cluster.Add(unseen)
		operator.clock.set(time.Now().Add(3 * time.Hour))
		mark := operator.Mark()
		operator.start()
		awaitExpired(preview)
		awaitExpired(unseen)
		Expect(unseen.Status.URL).NotTo(BeEmpty())
		Expect(operator.Writes(mark)).NotTo(ContainElement(HaveField("Verb", "POST")))
	})

	It("is final, whatever is applied afterwards, and never edits the spec", func() {
		reachDeadline(preview)
		awaitExpired(preview)
		Expect(preview.Generation).To(BeEquivalentTo(1))
		mark, deadline := operator.settle(), preview.Status.ExpiresAt.Time
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt, preview.Spec.Image = fromNow(72*time.Hour), "shop:2" })
		operator.restart()
		awaitExpired(preview)
		operator.settle()
		Expect(operator.Writes(mark)).To(HaveEach(HaveField("Resource", "previewapps/status")))
		Expect(preview.Status.ExpiresAt.Time).To(BeTemporally("==", deadline))
	})

	It("caps a new deadline, but ends no running preview when the cap is lowered", func() {
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = fromNow(400 * 24 * time.Hour) })
		capped := HaveField("Status.ExpiresAt.Time", BeTemporally("==", preview.CreationTimestamp.Add(30*24*time.Hour)))
		cluster.Await(preview, capped, HaveField("Status.RequestedExpiresAt", Not(BeNil())))
		operator.clock.set(time.Now().Add(48 * time.Hour))
		operator.restart("PREVIEW_MAX_LIFETIME", "1h")
		cluster.Edit(preview, func() { preview.Spec.Replicas = 2 })
		rollOut(preview)
		Expect(preview).To(capped)
		Eventually(census).Should(And(
			ContainSubstring(`preview_apps{phase="Ready"} 1`), ContainSubstring(`preview_apps{phase="Expired"} 0`), ContainSubstring("preview_apps_overdue 0")))
	})
})
