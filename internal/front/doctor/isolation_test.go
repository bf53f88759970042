package doctor_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/front/doctor"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Isolation", func() {
	It("is on by default, and gets a warning where it is off", func() {
		Expect(findings("Isolation")).To(ConsistOf(find(doctor.OK, "NetworkPolicy")))
		set("PREVIEW_ISOLATION=false")
		Expect(findings("Isolation")).To(ConsistOf(find(doctor.Warning, "PREVIEW_ISOLATION is false")))
	})

	It("gets a warning until the network of EKS enforces policies", func() {
		network := &corev1.ConfigMap{ObjectMeta: Meta("kube-system", "amazon-vpc-cni"), Data: map[string]string{"enable-network-policy-controller": "false"}}
		cluster.Add(network)
		DeferCleanup(func() { cluster.Remove(network) })
		Expect(findings("Isolation")).To(ConsistOf(find(doctor.Warning, "VPC CNI", "docs/eks.md")))
		cluster.Edit(network, func() { network.Data["enable-network-policy-controller"] = "true" })
		Expect(findings("Isolation")).To(ConsistOf(find(doctor.OK)))
	})
})
