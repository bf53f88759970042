package e2e_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "neuralops.ca/preview-operator/test/harness"
)

// Every other spec needs the CRDs, so these run alone.
var _ = DescribeTable("The first install in a cluster brings the CRDs", Serial, func(install func(namespace string)) {
	DeferCleanup(Run, "make", "install")
	Run("make", "uninstall")
	namespace := ownNamespace("first")
	install(namespace)
	awaitOperator(namespace)
	url := Output(asDeveloper(namespace)("up hello --image " + Image))
	Expect(viaRouter(namespace).Page(url)).To(ContainSubstring(welcome))
	Run("kubectl", "get", "crd", "previewsources.platform.neuralops.ca", "previewsnapshots.platform.neuralops.ca", "webapps.platform.neuralops.ca")
},
	Entry("with Helm", func(namespace string) {
		Output(outside("helm", "install", "previews", chart, "--namespace", namespace))
	}),
	Entry("with OLM", func(namespace string) {
		subscribe(namespace, version)
		awaitCSV(namespace, version)
	}),
)
