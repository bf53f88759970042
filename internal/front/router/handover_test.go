package router_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("Between one pod and the next", func() {
	var f *fixture
	losePod := func(phase v1alpha1.Phase, handover time.Duration) {
		f = start("none", router.Limits{Handover: handover, FailedHandover: handover})
		f.run(says("the old version"))
		f.table.SetApp(preview("shop", phase))
		f.setPods("shop")
	}

	DescribeTable("a request is held that would otherwise get the router's page", func(phase v1alpha1.Phase, headers ...string) {
		losePod(phase, time.Minute)
		answers := f.later(f.request("GET", host, "/", nil, headers...))
		Eventually(held).Should(BeEquivalentTo(1))
		f.setPods("shop", wire.Serve(says("the new version")))
		Eventually(answers).Should(Receive(be(200, "the new version")))
	},
		Entry("a browser's", v1alpha1.PhaseProvisioning, "Sec-Fetch-Mode", "navigate"),
		Entry("a program's, although another workload has failed", v1alpha1.PhaseFailed),
	)

	It("a browser gets the page after all if no pod comes", func() {
		losePod(v1alpha1.PhaseFailed, 200*time.Millisecond)
		Expect(f.get(host, "/", navigate...)).To(be(503, "Failed"))
	})
})
