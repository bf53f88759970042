package render_test

import (
	"math"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/install"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

func itsContainer(field string, want OmegaMatcher) OmegaMatcher {
	return HaveField("Containers", HaveExactElements(HaveField(field, want)))
}

var (
	withHelper    = HaveField("InitContainers", HaveLen(1))
	withoutHelper = HaveField("InitContainers", BeEmpty())
)

func withGrace(seconds int) OmegaMatcher {
	return HaveField("TerminationGracePeriodSeconds", HaveValue(BeEquivalentTo(seconds)))
}

var _ = DescribeTable("A component's pod", func(fields string, want ...OmegaMatcher) {
	Expect(templateOf(renderer(Stack("ns", "shop", "components: [{name: c, image: i, "+fields+"}]")), "c").Spec).To(And(want...))
},
	Entry("needs no helper for what Kubernetes has", "tty: true, init: true, groups: ['44'], onSuccess: Complete", withoutHelper, itsContainer("TTY", BeTrue()),
		HaveField("ShareProcessNamespace", HaveValue(BeTrue())), HaveField("SecurityContext.SupplementalGroups", []int64{44})),
	Entry("runs a command that may end below the helper", "command: [a, $(B)], args: [c], onSuccess: Complete", withHelper,
		itsContainer("Command", HaveExactElements(install.Path, "run", "-on-success", "Complete", "--", "a", "$(B)")), itsContainer("Args", ConsistOf("c"))),
	Entry("becomes a user by name, in its check too", "command: [a], runAsName: node, healthCommand: [b], capabilities: {drop: [ALL]}", withHelper,
		itsContainer("StartupProbe.Exec.Command", HaveExactElements(install.Path, "run", "-user", "node", "--", "b")),
		itsContainer("SecurityContext.Capabilities.Add", ContainElement(corev1.Capability("SETUID")))),
	Entry("drops all as a user other than root, whatever it adds", "runAsUser: 1, capabilities: {add: [NET_BIND_SERVICE]}",
		itsContainer("SecurityContext.Capabilities", Equal(&corev1.Capabilities{Add: []corev1.Capability{"NET_BIND_SERVICE"}, Drop: []corev1.Capability{"ALL"}}))),
	Entry("gets its signal and its time once the router has left it", "port: {containerPort: 80}, stopSignal: SIGINT, stopSeconds: 5", withHelper, withGrace(7),
		itsContainer("Lifecycle.PreStop.Exec.Command", HaveExactElements(install.Path, "stop", "-signal", "2", "-after", "2s"))),
	Entry("is never deleted by force", "stopSeconds: 0", withGrace(1)),
	Entry("leaves SIGKILL to the kubelet", "stopSignal: SIGKILL", withoutHelper, withGrace(1)),
	Entry("runs an awaited check once its port is open, and stays ready", "port: {containerPort: 80}, healthCommand: [a], healthCheck: {awaited: true}",
		itsContainer("StartupProbe.TCPSocket", Not(BeNil())), itsContainer("ReadinessProbe", And(
			HaveField("Exec.Command", []string{"a"}), HaveField("InitialDelaySeconds", BeZero()), HaveField("FailureThreshold", BeEquivalentTo(math.MaxInt32))))),
	Entry("or after an interval, with no port", "healthCommand: [a], healthCheck: {awaited: true, intervalSeconds: 7}",
		itsContainer("StartupProbe", BeNil()), itsContainer("ReadinessProbe.InitialDelaySeconds", BeEquivalentTo(7))),
	Entry("lets any other check decide nothing", "healthCommand: [a], healthCheck: {}",
		itsContainer("ReadinessProbe", BeNil()), itsContainer("LivenessProbe.FailureThreshold", BeEquivalentTo(math.MaxInt32))),
)

// The converter gives these fields to jobs that ran without them under release 0.2.0.
var _ = DescribeTable("A job does not run again", func(was, is string) {
	keyOf := func(fields string) string {
		app := Stack("ns", "shop", "jobs: [{name: j, image: i, "+fields+"}]")
		job, _ := renderer(app).Job(workload.All(app.AppSpec())[0])
		Expect(app).To(HaveField("Spec", Stack("ns", "shop", "jobs: [{name: j, image: i, "+fields+"}]").Spec))
		return job.Labels[v1alpha1.LabelSetup]
	}
	Expect(keyOf(is)).To(Equal(keyOf(was)))
},
	Entry("for a change to its process", "", "tty: true"),
	Entry("for a host name", "", "hostname: seed"),
	Entry("for a copy of the same files", "files: [{mountPath: /a, text: a}]", "files: [{mountPath: /a, text: a, copy: Writable}]"),
)
