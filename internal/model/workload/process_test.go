package workload_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

func specWith(fields string) *v1alpha1.AppSpec { return Stack("ns", "shop", fields).AppSpec() }

var _ = DescribeTable("A process is refused", func(fields, words string) {
	Expect(workload.Validate(specWith(fields))).To(MatchError(ContainSubstring(words)))
},
	Entry("with a capability beyond baseline", "capabilities: {add: [NET_ADMIN]}", `spec.capabilities: "NET_ADMIN" is beyond`),
	Entry("with a capability that is misspelt", "capabilities: {drop: [CAP_CHOWN]}", "is no capability"),
	Entry("with a sysctl beyond baseline", "components: [{name: c, sysctls: {net.ipv4.ip_forward: '1'}}]", "spec.components[c].sysctls"),
	Entry("with a sysctl that is no number", "sysctls: {net.ipv4.tcp_syncookies: many}", "takes numbers"),
	Entry("with an unknown signal", "stopSignal: SIGNAL", "is no signal"),
	Entry("with a user's name and no command", "runAsName: node", "Set command"),
	Entry("with a user's name and a number", "runAsName: node, runAsUser: 1, command: [a]", "Set only one kind"),
	Entry("with a user's name that would be expanded", "runAsName: $(KEY), command: [a]", "is no user"),
	Entry("with a group's name and no user's", "groups: [audio]", "no group's number"),
	Entry("in an app that would complete", "onSuccess: Complete", "nothing to serve"),
	Entry("in a job that would restart", "jobs: [{name: j, onSuccess: Restart}]", "a job is done"),
	Entry("with times for no check", "healthCheck: {}", "spec.healthCheck"),
	Entry("if it awaits the start of what it does not come after", "afterStarted: [db]", "is not in after"),
)

var _ = DescribeTable("A signal's number", func(text string, want int) { Expect(workload.SignalNumber(text)).To(Equal(want)) },
	EntryDescription("for %q is %d"),
	Entry(nil, "SIGINT", 2), Entry(nil, "usr1", 10), Entry(nil, "SIGWINCH", 28), Entry(nil, "15", 15), Entry(nil, "SIGRTMIN+3", 37),
	Entry(nil, "0", 0), Entry(nil, "65", 0), Entry(nil, "", 0),
)

var _ = It("gives an heir what the app may do, but not how it ends or is checked", func() {
	spec := specWith(`command: [a], runAsName: node, groups: [audio], readOnlyRoot: true, capabilities: {drop: [ALL]}, tty: true, stopSignal: SIGINT, onSuccess: Restart,
		healthCommand: [b], healthCheck: {}, jobs: [{name: heir}, {name: other, runAsName: www-data}]`)
	Expect(workload.Validate(spec)).To(Succeed())
	all := workload.All(spec)
	Expect(all[0].Process).To(Equal(v1alpha1.Process{RunAsName: "node", Groups: []string{"audio"}, ReadOnlyRoot: true, Capabilities: spec.Capabilities}))
	Expect(all[1].RunAsName).To(Equal("www-data"))
})

var _ = DescribeTable("The app needs only the start of a database that others await", func(fields string, want bool) {
	order := workload.Order(workload.All(specWith("dependencies: [{name: db, image: d, healthCommand: [a], healthCheck: {awaited: true}}], " + fields)))
	Expect(order.Before("app")).To(ContainElement("db"))
	Expect(slices.Contains(order.StartedBefore("app"), "db")).To(Equal(want))
},
	Entry("by default", "args: []", true),
	Entry("if it says so", "after: [db], afterStarted: [db]", true),
	Entry("or if the one between them does", "after: [c], components: [{name: c, after: [db], afterStarted: [db]}]", true),
	Entry("but not if it comes after it", "after: [db]", false),
	Entry("nor if the one between them does", "after: [c, db], afterStarted: [db], components: [{name: c, after: [db]}]", false),
)
