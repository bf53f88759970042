package console_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

var _ = It("says which workload runs which commit, and what an available one has to say", func() {
	const newest, older = "aaaaaaa1", "0000000f"
	for number, commits := range [][2]string{{newest, older}, {older, newest}} {
		preview := ofRequest(number, "", "")
		preview.Spec.Components = []v1alpha1.Component{{Name: "worker"}}
		store(preview, v1alpha1.PhaseFailed, func(status *v1alpha1.PreviewAppStatus) {
			status.RunningCommit, status.Workloads = older, []v1alpha1.WorkloadStatus{
				{Name: "app", Reason: v1alpha1.ReasonAvailable, Message: "app: it lost its data.", Commit: commits[0]},
				{Name: "worker", Reason: v1alpha1.ReasonCrashLooping, Commit: commits[1]},
			}
		})
	}
	serve("PREVIEW_AUTH", "none")
	Expect(send("/p/shop-pr-0")).To(be(200, "Open preview.*Only some workloads.*URL serves <[^>]*>aaaaaaa.*0000000</code>: worker", "<p>it lost its data"))
	Expect(send("/p/shop-pr-1")).To(be(200, "Open the older commit.*URL serves is <[^>]*>0000000.*aaaaaaa</code>: worker"))
	Expect(send("/")).To(be(200, "not in every workload", "not the newest"))
})
