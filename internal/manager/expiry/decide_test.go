package expiry

import (
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/loop"
)

func TestExpiry(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Expiry")
}

var now = time.Date(2027, 1, 8, 12, 0, 0, 0, time.UTC)

var _ = DescribeTable("The timer", func(at time.Time, want time.Duration) { Expect(loop.TimerFor(at, now).RequeueAfter).To(Equal(want)) },
	Entry("runs until a near deadline", now.Add(time.Second), time.Second),
	Entry("checks the wall clock each minute until a far one", now.Add(time.Hour), time.Minute),
	Entry("still runs for a deadline that has just passed", now, time.Millisecond),
	Entry("is not set without a deadline", time.Time{}, time.Duration(0)),
)

var _ = DescribeTable("An expired preview", func(retention time.Duration, edit func(*v1alpha1.PreviewApp), want time.Time) {
	preview := &v1alpha1.PreviewApp{}
	preview.Status.Phase, preview.Status.ExpiresAt = v1alpha1.PhaseExpired, &metav1.Time{Time: now}
	edit(preview)
	at, deletes := recordDeletionTime(preview, retention)
	Expect(at).To(Equal(want))
	Expect(deletes).To(Equal(!want.IsZero()))
},
	Entry("is deleted after the retention", time.Hour, func(*v1alpha1.PreviewApp) {}, now.Add(time.Hour)),
	Entry("is kept if no retention is set", time.Duration(0), func(*v1alpha1.PreviewApp) {}, time.Time{}),
	Entry("is not deleted twice", time.Hour, func(p *v1alpha1.PreviewApp) { p.DeletionTimestamp = &metav1.Time{Time: now} }, time.Time{}),
	Entry("is left to its source", time.Hour, func(p *v1alpha1.PreviewApp) {
		p.OwnerReferences = []metav1.OwnerReference{{Kind: v1alpha1.KindPreviewSource, Name: "shop", Controller: new(true)}}
	}, time.Time{}),
)

var _ = Describe("Orphans", func() {
	type objects = []client.Object
	marked := func(mark string) client.Object {
		return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{labelOrphanedAt: mark}}}
	}
	foundAgo := func(span time.Duration) client.Object { return marked(strconv.FormatInt(now.Add(-span).Unix(), 10)) }
	var (
		pod, unmarked, malformed = &corev1.Pod{}, &corev1.Service{}, marked("soon")
		recent, due              = foundAgo(30*time.Minute - time.Second), foundAgo(30 * time.Minute)
		skewed, future           = foundAgo(-time.Minute), foundAgo(-time.Hour)
	)

	DescribeTable("are marked, and deleted half an hour later", func(children, wantMarked, wantDeleted objects, wantRecheck bool) {
		plan := planOrphans(children, objects{pod}, now)
		Expect(plan.mark).To(HaveExactElements(wantMarked))
		Expect(plan.delete).To(HaveExactElements(wantDeleted))
		Expect(plan.next.IsZero()).NotTo(Equal(wantRecheck))
	},
		Entry("a new one", objects{unmarked}, objects{unmarked}, nil, true),
		Entry("one with a second left", objects{recent}, nil, nil, true),
		Entry("the last one, after the pods that may use it", objects{due}, nil, objects{pod, due}, false),
		Entry("one that is due before another", objects{due, recent}, nil, objects{due}, true),
		Entry("pods alone", nil, nil, objects{pod}, false),
		Entry("marks that cannot be believed", objects{malformed, future}, objects{malformed, future}, nil, true),
		Entry("a mark by a manager whose clock is a little ahead", objects{skewed}, nil, nil, true),
	)
})
