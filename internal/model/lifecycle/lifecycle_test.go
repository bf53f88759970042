package lifecycle_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	. "neuralops.ca/preview-operator/test/harness"
)

var created = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func at(d time.Duration) *metav1.Time { return &metav1.Time{Time: created.Add(d)} }

func newPreview() *v1alpha1.PreviewApp {
	preview := Preview("ns", "checkout")
	preview.CreationTimestamp = *at(0)
	return preview
}

var _ = Describe("The deadline", func() {
	DescribeTable("follows the spec", func(expiresAt *metav1.Time, maxLifetime, want time.Duration) {
		preview := newPreview()
		preview.Spec.ExpiresAt = expiresAt
		Expect(lifecycle.Deadline(preview, maxLifetime)).To(Equal(created.Add(want)))
		Expect(lifecycle.Ended(preview, maxLifetime, created.Add(want-1))).To(BeFalse())
		Expect(lifecycle.Ended(preview, maxLifetime, created.Add(want))).To(BeTrue())
	},
		Entry("ttlSeconds", nil, 24*time.Hour, 2*time.Hour),
		Entry("ttlSeconds, capped", nil, time.Hour, time.Hour),
		Entry("expiresAt instead", at(time.Minute), time.Hour, time.Minute),
		Entry("expiresAt, capped", at(9*time.Hour), time.Hour, time.Hour),
		Entry("expiresAt before creation", at(-time.Hour), time.Hour, -time.Hour),
		Entry("a fraction, rounded up", at(1500*time.Millisecond), time.Hour, 2*time.Second),
	)

	It("is not moved by a new cap, and not shortened by an extension, in any history", func() {
		Property(func(t *rapid.T, g Gomega) {
			hours := rapid.Map(rapid.IntRange(1, 50), func(n int) time.Duration { return time.Duration(n) * time.Hour })
			preview, maxLifetime := newPreview(), hours.Draw(t, "cap")
			lifecycle.RecordDeadline(preview, maxLifetime)
			for range 10 {
				before := preview.Status.ExpiresAt.Time
				maxLifetime = hours.Draw(t, "new cap")
				g.Expect(lifecycle.Deadline(preview, maxLifetime)).To(Equal(before))
				asked := at(hours.Draw(t, "request"))
				preview.Spec.ExpiresAt = asked
				lifecycle.RecordDeadline(preview, maxLifetime)
				if after := preview.Status.ExpiresAt.Time; asked.After(before) {
					g.Expect(after).To(And(BeTemporally(">=", before), BeTemporally("<=", asked.Time)))
					g.Expect(after).To(Or(Equal(before), BeTemporally("<=", created.Add(maxLifetime))))
				} else {
					g.Expect(after).To(Equal(asked.Time))
				}
			}
		})
	})
})

var _ = DescribeTable("Sleep", func(phase v1alpha1.Phase, generation int, idleSince *metav1.Time, lastActive time.Duration, want OmegaMatcher) {
	preview := newPreview()
	preview.Generation, preview.Spec.SleepAfterSeconds = int64(generation), new(int32(60))
	preview.Status.AppStatus = v1alpha1.AppStatus{Phase: phase, ObservedGeneration: 1, IdleSince: idleSince}
	sleepsAt, _ := lifecycle.SleepsAt(preview, created.Add(lastActive))
	Expect(sleepsAt).To(want)
},
	Entry("counts from the end of the start without a visit", v1alpha1.PhaseReady, 1, at(0), -time.Hour, Equal(created.Add(61*time.Second))),
	Entry("counts from the last visit", v1alpha1.PhaseSleeping, 1, at(0), time.Hour, Equal(created.Add(61*time.Minute))),
	Entry("comes to a failed app too", v1alpha1.PhaseFailed, 1, at(0), time.Hour, Equal(created.Add(61*time.Minute))),
	Entry("does not come to a spec that has not been looked at", v1alpha1.PhaseReady, 2, at(0), time.Hour, BeZero()),
	Entry("does not come during a start", v1alpha1.PhaseProvisioning, 1, nil, time.Hour, BeZero()),
)
