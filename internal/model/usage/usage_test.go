package usage_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/usage"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestUsage(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Usage")
}

var _ = Describe("Usage", func() {
	born, prices := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC), settings.Prices{CPU: 1, GiB: 10}
	stack := func(fields string) *v1alpha1.PreviewApp {
		preview := Stack("ns", "shop", "ttlSeconds: 36000, replicas: 2, "+fields)
		preview.CreationTimestamp = metav1.NewTime(born)
		return preview
	}

	It("charges all while awake, and during sleep only what stays up", func() {
		shop := stack(`resources: {requests: {cpu: 500m}, limits: {cpu: 4, memory: 1Gi}}, components: [{name: worker}], jobs: [{name: seed}],
			volumes: [{name: uploads, size: 512Mi}, {name: shm, size: 1Gi, medium: Memory}], dependencies: [
			{name: db, image: db, storage: {mountPath: /data, size: 2Gi}, resources: {requests: {cpu: 1, memory: 2Gi}}},
			{name: cache, image: cache, resources: {requests: {cpu: 250m, memory: 512Mi}}}]`)
		shop.Status.SleptSeconds, shop.Status.AsleepSince = 3600, new(metav1.NewTime(born.Add(3*time.Hour)))
		used := usage.Of(shop, nil, born.Add(5*time.Hour))
		Expect(used).To(Equal(usage.Usage{
			Reserved: usage.Requests{CPUs: 2.75, GiB: 5.5}, Resting: usage.Requests{CPUs: .25, GiB: .5}, StorageGiB: 2.5, Awake: 2 * time.Hour, Slept: 3 * time.Hour,
		}))
		Expect(used.Cost(prices)).To(Equal(2*57.75 + 3*5.25))
		Expect(used.Saved(prices)).To(Equal(3 * 52.5))
	})

	It("counts each pod's name server", func() {
		with, without := usage.Of(stack("discovery: DNS"), nil, born).Reserved, usage.Of(stack(""), nil, born).Reserved
		Expect(with.CPUs - without.CPUs).To(BeNumerically("~", 2*.002))
		Expect(with.GiB - without.GiB).To(BeNumerically("~", 2*8.0/1024))
	})

	It("stops at the deadline, and takes a LimitRange's requests before our own", func() {
		ranges := []corev1.LimitRange{{Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{
			{Type: corev1.LimitTypeContainer, DefaultRequest: corev1.ResourceList{"memory": resource.MustParse("256Mi")}},
		}}}}
		Expect(usage.Of(stack(""), ranges, born.Add(1000*time.Hour))).To(Equal(usage.Usage{Reserved: usage.Requests{CPUs: .02, GiB: .5}, Awake: 10 * time.Hour}))
	})
})
