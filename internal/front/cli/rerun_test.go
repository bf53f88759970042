package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("rerun names at once a refusal of the spec", func(reason, fields, words string) {
	refused := Stack(namespace, "refused", "jobs: [{name: migrate, args: [a]}], "+fields)
	cluster.Add(refused)
	cluster.Await(refused, HaveReason(reason))
	Expect(run("rerun refused --timeout 20s")).To(failWith("migrate cannot run until this is mended: " + words))
},
	Entry(nil, v1alpha1.ReasonConfigMissing, "components: [{name: worker, envFrom: [{configMapRef: {name: absent}}]}]", "worker: ConfigMap absent"),
	Entry(nil, v1alpha1.ReasonInvalidImage, "components: [{name: worker, image: Capital}]", "worker: "),
	Entry(nil, v1alpha1.ReasonNotAllowed, "imagePullSecrets: [{name: absent}]", "app: Secret absent"),
)
