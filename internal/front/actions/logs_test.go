package actions

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A Compose service's name", func() {
	preview := harness.Stack("ns", "shop", "components: [{name: app-2}, {name: my-worker}], jobs: [{name: load-data, args: [a]}]")
	preview.Annotations = map[string]string{v1alpha1.AnnotationServices: "app nginx\napp-2 app\nload-data load_data\nmy-worker $(worker)"}

	DescribeTable("finds its workload", func(name, label string) {
		Expect(harness.Must(Workload(preview, name)).Label()).To(Equal(label))
	},
		Entry(nil, "", "app"), Entry(nil, "nginx", "app"), Entry(nil, "app", "app-2"), Entry(nil, "app-2", "app-2"),
		Entry(nil, "load_data", "load-data.job"), Entry(nil, "load-data", "load-data.job"),
	)

	It("gives way to the label in a link", func() { Expect(WorkloadByLabel(preview, "app")).To(HaveField("Name", "app")) })

	It("is listed, unless Compose could not have had it", func() {
		Expect(Workload(preview, "web")).Error().To(MatchError(HaveSuffix("it has load_data, nginx, app, my-worker")))
	})
})

var _ = DescribeTable("The log to read is that of", func(fields, want string) {
	var pod corev1.Pod
	Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &pod.Status)).To(Succeed())
	Expect(ContainerToRead(&pod, "app").Name).To(Equal(want))
},
	Entry("the workload, before its pod has a node", "", "app"),
	Entry("the operator's container that keeps failing", "initContainerStatuses: [{name: preview-fill, lastState: {terminated: {exitCode: 1}}}]", "preview-fill"),
	Entry("the one that failed a job", "phase: Failed, initContainerStatuses: [{name: preview-fill, state: {terminated: {exitCode: 1}}}]", "preview-fill"),
	Entry("the workload, once that has recovered", "initContainerStatuses: [{name: preview-fill, ready: true, lastState: {terminated: {exitCode: 1}}}]", "app"),
	Entry("the workload, once it has started",
		"containerStatuses: [{name: app, state: {running: {}}}], initContainerStatuses: [{name: preview-dns, state: {terminated: {exitCode: 1}}}]", "app"),
	Entry("no container that a webhook has added", "initContainerStatuses: [{name: vault, state: {terminated: {exitCode: 1}}}]", "app"),
)
