package compose_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

// other converts a service with these keys beside the app. With a Dockerfile it is built from that, so its image's config is known.
func other(keys, dockerfile string) compose.Result {
	GinkgoHelper()
	if dockerfile == "" && !strings.Contains(keys, "image:") {
		keys = "image: example.org/other, " + keys
	} else if dockerfile != "" {
		keys = "build: ., " + keys
	}
	return convert(web("", "other: {"+keys+"}"), "Dockerfile", "FROM scratch\n"+dockerfile)
}

func runLine(command []string, args ...string) OmegaMatcher {
	return And(HaveField("Command", command), HaveField("Args", HaveExactElements(args)))
}

func haveMemory(request, limit string) OmegaMatcher {
	limits := HaveField("Limits.Memory.String()", limit)
	if limit == "" {
		limits = HaveField("Limits", BeNil())
	}
	return HaveField("Resources", And(HaveField("Requests.Memory.String()", request), limits))
}

const (
	entryAndCommand = "ENTRYPOINT [\"start\", \"$(A)\"]\nCMD [\"work\"]\n"
	imageCheck      = "HEALTHCHECK --interval=2s --retries=5 CMD test -e $A\n"
)

var _ = DescribeTable("A service's process", func(keys, dockerfile string, want ...OmegaMatcher) {
	result := other(keys, dockerfile)
	Expect(named(result, "other")).To(And(want...))
	Expect(result.Notes).NotTo(ContainElement(HaveField("Text", ContainSubstring("service other"))))
},
	Entry("takes the plain keys", "tty: true, stdin_open: true, init: true, read_only: true, stop_signal: SIGINT, stop_grace_period: 1m500ms, group_add: [44, root]", "",
		HaveField("Process", v1alpha1.Process{
			TTY: true, Stdin: true, Init: true, ReadOnlyRoot: true, StopSignal: "SIGINT", StopSeconds: new(int32(61)), Groups: []string{"44", "0"}, OnSuccess: v1alpha1.OnSuccessComplete,
		})),

	Entry("may end, so its image's command is written out", "", entryAndCommand, runLine([]string{"start", "$$(A)"}, "work"), HaveField("IsSupervised()", true)),
	Entry("with its own arguments", "command: [own]", entryAndCommand, runLine([]string{"start", "$$(A)"}, "own")),
	Entry("or with no entry point", "", `CMD ["work", "hard"]`, runLine([]string{"work"}, "hard")),
	Entry("but with none of it after an entrypoint of its own", "entrypoint: [own]", entryAndCommand, runLine([]string{"own"})),
	Entry("is left alone where that is not known", "command: [own]", "", runLine(nil, "own"), HaveField("OnSuccess", v1alpha1.OnSuccessComplete)),
	Entry("or too long", "", `CMD [`+strings.Repeat(`"a",`, 200)+`"a"]`, runLine(nil)),
	Entry("or if it has a URL", "ports: ['81:81']", entryAndCommand, runLine(nil)),
	Entry("starts again", "restart: unless-stopped", "", HaveField("OnSuccess", v1alpha1.OnSuccessRestart)),
	Entry("also by its deploy key", "deploy: {restart_policy: {condition: any}}", "", HaveField("OnSuccess", v1alpha1.OnSuccessRestart)),
	Entry("is still a job where its command says so, whatever its image checks", "command: [rails, 'db:prepare']", entryAndCommand+imageCheck,
		HaveField("Role", workload.Job), runLine(nil, "rails", "db:prepare"), HaveField("Process", BeZero())),

	Entry("has a user by name", "user: 'node:staff', group_add: [audio]", entryAndCommand, HaveField("RunAsName", "node:staff"), HaveField("Groups", []string{"audio"})),
	Entry("needs no look-up of its image's own", "user: node", "USER node\n"+entryAndCommand, HaveField("RunAsName", ""), HaveField("AsImageUser()", true)),
	Entry("but of a group for that", "group_add: [audio]", "USER node\n"+entryAndCommand, HaveField("RunAsName", "node")),

	Entry("drops all capabilities but one", "cap_drop: [all], cap_add: [CAP_CHOWN]", "", HaveField("Capabilities", &v1alpha1.Capabilities{Add: []string{"CHOWN"}, Drop: []string{"ALL"}})),
	Entry("keeps NET_RAW, which it could not add", "cap_drop: [ALL], cap_add: [NET_RAW]", "", HaveField("Capabilities", &v1alpha1.Capabilities{Drop: workload.BaselineCapabilities})),
	Entry("adds none that it has", "cap_add: [CHOWN], cap_drop: [SYS_ADMIN]", "", HaveField("Capabilities", BeNil())),
	Entry("stays within restricted as a numeric user", "user: '1000', cap_add: [CHOWN]", "", HaveField("Capabilities", &v1alpha1.Capabilities{Add: []string{"NET_BIND_SERVICE"}})),

	Entry("has its image's check", "", imageCheck,
		HaveField("HealthCommand", []string{"/bin/sh", "-c", "test -e $$A"}), HaveField("HealthCheck", &v1alpha1.HealthCheck{IntervalSeconds: 2, Retries: 5})),
	Entry("with times of its own", "healthcheck: {interval: 100ms, start_period: 1m}", imageCheck,
		HaveField("HealthCommand", HaveLen(3)), HaveField("HealthCheck", &v1alpha1.HealthCheck{IntervalSeconds: 1, StartPeriodSeconds: 60, Retries: 5})),
	Entry("or its own, in the image's shell", "healthcheck: {test: own}", "SHELL [\"bash\", \"-ec\"]\n"+imageCheck,
		HaveField("HealthCommand", []string{"bash", "-ec", "own"}), HaveField("HealthCheck.IntervalSeconds", BeEquivalentTo(2))),
	Entry("or none", "healthcheck: {disable: true}", imageCheck, HaveField("HealthCommand", BeEmpty()), HaveField("HealthCheck", BeNil())),

	Entry("asks for a JVM's heap, with a limit above it", "image: 'elasticsearch:8', environment: [ES_JAVA_OPTS=-Xms512m -Xmx512m]", "", haveMemory("896Mi", "1792Mi")),
	Entry("may grow to the largest heap", "", `CMD ["java", "-Xmx2g"]`, haveMemory("256Mi", "2816Mi")),
	Entry("keeps within its own limit", "image: 'elasticsearch:8', mem_limit: 600m", "", haveMemory("600Mi", "600Mi")),
	Entry("asks for what a database uses, with no limit", "image: 'mysql:8'", "", haveMemory("384Mi", "")),
)

var _ = DescribeTable("A health check gates", func(needs string, awaited bool, afterStarted ...string) {
	result := convert(web("depends_on: {db: {condition: service_started}}", "db: {image: 'mongo:8', healthcheck: {test: check}}", "other: {image: o, depends_on: {db: "+needs+"}}"))
	Expect(named(result, "db").HealthCheck.Awaited).To(Equal(awaited))
	Expect(result.Spec.AfterStarted).To(HaveExactElements(afterStarted))
	Expect(named(result, "other").AfterStarted).To(BeEmpty())
},
	Entry("only those that await it", "{condition: service_healthy}", true, "db"),
	Entry("nothing for service_started", "{condition: service_started}", false),
	Entry("nor where it is not required", "{condition: service_healthy, required: false}", false),
)

var _ = DescribeTable("A note says what cannot be looked up", func(keys, words string) { Expect(other(keys, "")).To(haveNote(words)) },
	Entry("of a user", "user: node", "compose.yaml:3: service other: user: its image could not be read"),
	Entry("of a group", "user: '1000', entrypoint: [a], group_add: [audio]", "audio is dropped"),
)

var _ = DescribeTable("A process is refused, with its line,", func(keys, words string) {
	Expect(compose.Convert(repository(web(keys)), options)).Error().To(beFault("compose.yaml:2: service web: " + words))
},
	Entry("for a capability beyond the default ones", "cap_add: [NET_ADMIN]", "cap_add: a preview's containers get only"),
	Entry("or all of them", "cap_add: [ALL]", "cap_add:"),
	Entry("for an unknown signal", "stop_signal: SIGNAL", "stop_signal:"),
	Entry("for a user that is none", "user: 'a b'", "user:"),
)

var _ = It("keeps a safe sysctl, and leaves any other to the node, with a note", func() {
	result := convert(web("sysctls: [net.ipv4.tcp_syncookies=0, net.core.somaxconn=1024, vm.overcommit_memory=1]"))
	Expect(result.Spec.Sysctls).To(Equal(map[string]string{"net.ipv4.tcp_syncookies": "0"}))
	Expect(result).To(And(haveNote("net.core.somaxconn keeps the node's default"), haveNote("vm.overcommit_memory keeps the node's default")))
})

var _ = DescribeTable("A database's image runs below the helper, and so only once,", func(command string, isSupervised bool) {
	known := options
	known.Running = &v1alpha1.AppSpec{ImageConfigs: []v1alpha1.ImageConfig{{Image: "postgres:16", Entrypoint: []string{"docker-entrypoint.sh"}, Cmd: []string{"postgres"}}}}
	result := Must(compose.Convert(repository(web("", "other: {image: 'postgres:16', command: "+command+"}")), known))
	Expect(named(result, "other").IsSupervised()).To(Equal(isSupervised))
},
	Entry("for a script of the team's", "/scripts/load-rows.sh", true),
	Entry("but not for its server", "postgres -c fsync=off", false),
	Entry("nor for that server's flags", "-c fsync=off", false),
)
