package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("What is asked of a preview by annotation", func() {
	var shop *v1alpha1.PreviewApp
	BeforeEach(func() {
		shop = Shop(namespace, "shop")
		shop.Spec.SleepAfterSeconds = new(int32(600))
		running(shop)
		operator.clock.set(time.Now().Truncate(time.Second))
	})
	annotate := func(key, value string) {
		cluster.Edit(shop, func() { metav1.SetMetaDataAnnotation(&shop.ObjectMeta, key, value) })
	}
	pass := func(span time.Duration) {
		operator.clock.set(operator.clock.Now().Add(span))
		poke(shop)
	}
	fallAsleep := func() {
		GinkgoHelper()
		pass(11 * time.Minute)
		remainAt(0, shop, "app", "worker", "db")
		cluster.Complete(cluster.Children(shop)...)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
	}
	jobs := func() (names []string) {
		for _, child := range cluster.Children(shop) {
			if _, isJob := child.(*batchv1.Job); isJob {
				names = append(names, child.GetName())
			}
		}
		return names
	}

	It("wakes it, and keeps it awake until the time that it names", func() {
		fallAsleep()
		annotate(v1alpha1.AnnotationAwakeUntil, operator.clock.Now().Add(20*time.Minute).Format(time.RFC3339))
		rollOut(shop)
		pass(25 * time.Minute)
		remainAt(1, shop, "app", "worker", "db")
		fallAsleep()
	})

	It("adds up its sleep with no write at rest, and keeps the sum in the record", func() {
		fallAsleep()
		mark := operator.settle()
		pass(20 * time.Minute)
		operator.settle()
		Expect(operator.Work(mark)).To(BeEmpty())
		annotate(v1alpha1.AnnotationAwakeUntil, operator.clock.Now().Format(time.RFC3339))
		rollOut(shop)
		Expect(shop.Status).To(And(HaveField("SleptSeconds", BeEquivalentTo(1200)), HaveField("AsleepSince", BeNil())))
		fallAsleep()
		untilDeadline := shop.Status.ExpiresAt.Sub(operator.clock.Now())
		pass(1000 * time.Hour)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonExpired), HaveField("Status.SleptSeconds", BeEquivalentTo(1200+untilDeadline.Seconds())))
	})

	It("runs a job once for each request, restarts nothing, and does not run it when the request is lost", func() {
		first, app := jobs(), deploymentOf(shop, "app")
		annotate(v1alpha1.AnnotationRerunPrefix+"setup", "1")
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSettingUp), HaveField("Status.Reruns", HaveKeyWithValue("setup", "1")))
		rollOut(shop)
		second := jobs()
		Expect(second).To(And(HaveLen(1), Not(Equal(first))))
		cluster.Edit(shop, func() { shop.Annotations = nil })
		operator.restart()
		operator.settle()
		Expect(jobs()).To(Equal(second))
		Expect(deploymentOf(shop, "app").Generation).To(Equal(app.Generation))
	})

	It("says where sharing is turned off", func() {
		operator.restart("PREVIEW_SHARING", "false")
		cluster.Await(shop, HaveField("Status.SharingDisabled", true))
	})
})
