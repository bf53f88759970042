package e2e_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("gives a Compose project of one plain image no helper", asDocker, func() {
	p := newProject("compose.yaml", "services: {web: {image: '"+Image+"', ports: ['80:8080']}}")
	p.up()
	Expect(p.page("/")).To(ContainSubstring(welcome))
	Expect(cluster.Pods(p.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(p.UID)})).To(ConsistOf(
		HaveField("Spec", And(HaveField("InitContainers", BeEmpty()), HaveField("Containers", HaveLen(1))))))
})
