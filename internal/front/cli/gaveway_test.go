package cli_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A preview whose newest version is not ready", func() {
	var shop *v1alpha1.PreviewApp
	BeforeEach(func() {
		shop = Preview("ns", "shop")
		shop.CreationTimestamp, shop.Status.Image = metav1.Now(), "shop:1"
	})

	It("is not restarted while any workload lacks its image, whatever the reason of the whole", func() {
		shop.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonSettingUp}}
		Expect(actions.CheckCanRestart(shop, time.Now())).To(Succeed())
		shop.Status.Workloads = []v1alpha1.WorkloadStatus{{Name: "app", Reason: v1alpha1.ReasonWaitingForImage, Message: "app: no image."}}
		Expect(actions.CheckCanRestart(shop, time.Now())).To(MatchError(ContainSubstring("app: no image. Nothing was deleted")))
	})

	It("can be tried again only once the version before is back", func() {
		shop.Status.FailedVersions, shop.Status.Interrupted = []v1alpha1.FailedVersion{{Name: "app"}}, true
		Expect(status.RunState(shop, "app")).To(Equal(status.JobRunning))
		shop.Status.Interrupted = false
		Expect(status.RunState(shop, "app")).To(Equal(status.JobFailed))
	})
})
