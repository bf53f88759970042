package router_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
)

var _ = Describe("Between one pod and the next", func() {
	var f *fixture
	losePod := func(phase v1alpha1.Phase) {
		f = start("none", router.DefaultLimits)
		f.run(says("the old version"))
		f.table.SetApp(preview("shop", phase))
		f.setPods("shop")
	}

	DescribeTable("a request is held that would otherwise get the router's page", func(phase v1alpha1.Phase, headers ...string) {
		losePod(phase)
		answers := f.later(f.request("GET", host, "/", nil, headers...))
		Eventually(held).Should(BeEquivalentTo(1))
		f.setPods("shop", pod(says("the new version")))
		Eventually(answers).Should(Receive(be(200, "the new version")))
	},
		Entry("a browser's", v1alpha1.PhaseProvisioning, "Sec-Fetch-Mode", "navigate"),
		Entry("a program's, although another workload has failed", v1alpha1.PhaseFailed),
	)

	It("a browser gets the page after all if no pod comes", func() {
		losePod(v1alpha1.PhaseFailed)
		Expect(f.get(host, "/", navigate...)).To(be(503, "Failed"))
	})
})
