package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("rerun names at once a refusal of the spec", func() {
	startManager()
	refused := Stack(namespace, "refused", "jobs: [{name: migrate, args: [a]}], components: [{name: worker, envFrom: [{configMapRef: {name: absent}}]}]")
	cluster.Add(refused)
	cluster.Await(refused, HaveReason(v1alpha1.ReasonConfigMissing))
	Expect(run("rerun refused --timeout 20s")).To(failWith("migrate cannot run until this is mended: worker: ConfigMap absent"))
})
