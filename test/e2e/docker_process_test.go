package e2e_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	. "neuralops.ca/preview-operator/test/harness"
)

// witness is the start of a project whose service "witness" keeps a line for each request to /cgi-bin/tell?LINE.
// It is a dependency with no volume, so it stays awake.
const witness = `
x-box: &box {image: $REGISTRY_OF_STAND_INS/library/busybox:1.37, stop_grace_period: 1s}
x-teller: &teller {<<: *box, depends_on: [witness], configs: [{source: tell, target: /bin/tell, mode: 0555}]}
configs:
  tell: {content: "#!/bin/sh\nuntil wget -qO- \"http://witness:7000/cgi-bin/tell?$$1\"; do sleep 0.2; done\n"}
services:
  witness:
    <<: *box
    expose: [7000]
    restart: always
    command:
    - sh
    - -c
    - |
      mkdir -p /tmp/www/cgi-bin; cd /tmp/www; : >index.html
      printf '#!/bin/sh\necho "$$QUERY_STRING" >>/tmp/www/index.html; echo; echo told\n' >cgi-bin/tell; chmod +x cgi-bin/tell
      exec httpd -f -p 7000
  web: {image: '` + Image + `', ports: ['80:8080']}
`

// told lists what the services have told the witness.
func (p project) told() []string {
	GinkgoHelper()
	return strings.Fields(Kubectl(p.Namespace, "exec", p.podsOf("witness")[0].Name, "--container", "witness", "--", "cat", "/tmp/www/index.html"))
}

func (p project) podsOf(workload string) []corev1.Pod {
	return cluster.Pods(p.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(p.UID), v1alpha1.LabelWorkload: workload})
}

func (p project) stateOf(workload string) v1alpha1.WorkloadStatus {
	GinkgoHelper()
	Expect(cluster.Refresh(p.PreviewApp)).To(Succeed())
	return status.Workload(p, workload)
}

func (p project) timesTold(line string) int {
	GinkgoHelper()
	return strings.Count(" "+strings.Join(p.told(), "  ")+" ", " "+line+" ")
}

var _ = Describe("A service's process", asDocker, Ordered, ContinueOnFailure, func() {
	var p project
	BeforeAll(func() {
		p = newProject("compose.yaml", witness+`
  toolbox: {<<: *teller, tty: true, stdin_open: true, command: [sh, -c, 'test -t 0 && tell terminal; exec sh']}
  watcher: {<<: *teller, tty: true, command: [sh, -c, 'tell watching; cat']}
  reaper: {<<: *teller, init: true, stop_signal: SIGUSR1, stop_grace_period: 20s, command: [sh, -c, 'trap "tell USR1; exit" USR1; cmp -s /proc/1/cgroup /proc/self/cgroup || tell below-init; sleep inf & wait']}
  locked:
    <<: *teller
    read_only: true
    group_add: [4242]
    sysctls: {net.ipv4.ip_local_port_range: 20000 21000, net.core.somaxconn: 1024}
    cap_drop: [ALL]
    cap_add: [CHOWN]
    command:
    - sh
    - -c
    - |
      touch /new || tell read-only
      id -G | grep -qw 4242 && tell in-group
      tell ports=$$(tr -d '\t' </proc/sys/net/ipv4/ip_local_port_range)
      touch /dev/shm/file && chown 5 /dev/shm/file && tell chown
      chroot / true || tell no-chroot
      sleep inf
  named:
    <<: *teller
    image: named
    build: .
    user: alice
    group_add: [audio]
    healthcheck: {test: 'tell checked-as=$$(id -u)', interval: 2s}
    command: [sh, -c, 'echo hello >/dev/stderr && tell "as=$$(id -u),$$(id -G | tr " " ,),$$HOME"; sleep inf']
  caddy: {<<: *teller, user: '1000', command: [sh, -c, 'tell bounds=$$(grep CapBnd /proc/self/status | cut -f2); sleep inf']}
  search: {<<: *teller, environment: {ES_JAVA_OPTS: -Xms512m -Xmx512m}, command: [sh, -c, 'dd if=/dev/zero of=/dev/null bs=600M count=1 && tell 600MiB; sleep inf']}
`, "Dockerfile", `FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37
COPY passwd group /etc/
`, "passwd", "root:x:0:0::/root:/bin/sh\nalice:x:1234:77::/home/alice:/bin/sh\n", "group", "root:x:0:\nwheel:x:10:root\naudio:x:29:\nstaff:x:50:bob,alice\n")
		limits := Only[*corev1.LimitRange](Load("config/quota/quota.yaml", p.Namespace))
		cluster.Add(limits)
		DeferCleanup(func() { cluster.Remove(limits) })
		p.up()
	})

	DescribeTable("is as under Docker", func(workload string, lines ...string) {
		Eventually(p.told).Should(ContainElements(lines))
		Expect(p.stateOf(workload)).To(And(HaveField("Reason", v1alpha1.ReasonAvailable), HaveField("Completed", false)))
	},
		Entry("with tty and stdin_open", "toolbox", "terminal"),
		Entry("with tty alone", "watcher", "watching"),
		Entry("with init", "reaper", "below-init"),
		Entry("with read_only, group_add and a safe sysctl", "locked", "read-only", "in-group", "ports=2000021000"),
		Entry("with cap_drop ALL and cap_add CHOWN", "locked", "chown", "no-chroot"),
		Entry("with a user and a group by name, in its check too", "named", "as=1234,77,29,50,/home/alice", "checked-as=1234"),
		Entry("with a numeric user, for a program that has a file capability", "caddy", "bounds=0000000000000400"),
		Entry("with a JVM's heap above the LimitRange's default", "search", "600MiB"),
	)

	It("gets its stop_signal", func() {
		cluster.Remove(&p.podsOf("reaper")[0])
		Eventually(p.told).Should(ContainElement("USR1"))
	})
})

var _ = Describe("A service that exits with code 0", asDocker, Ordered, func() {
	const services = `
  fixtures: {<<: *teller, command: [tell, VERSION]}
  ticker: {<<: *teller, restart: always, command: [sh, -c, 'tell tick; sleep 1']}
  unread: {image: 'busybox:1.37', command: [echo, loaded]}
`
	var p project
	version := func(name string) string { return witness + strings.ReplaceAll(services, "VERSION", name) }
	expectRuns := func(line string, times int) {
		GinkgoHelper()
		Eventually(p.timesTold).WithArguments(line).Should(BeNumerically(">=", times))
		Eventually(p.stateOf).WithArguments("fixtures").Should(HaveField("Completed", true))
		Eventually(p.podsOf).WithArguments("fixtures").Should(BeEmpty())
		ready(p.PreviewApp)
		Expect(p.timesTold(line)).To(Equal(times))
	}
	BeforeAll(func() {
		p = newProject("compose.yaml", version("first"))
		p.up()
	})

	It("has completed after one run, and the preview is Ready", func() { expectRuns("first", 1) })

	It("has completed too if its image's command is not known", func() {
		Eventually(p.stateOf).WithArguments("unread").Should(HaveField("Completed", true))
	})

	It("starts again with restart: always", func() {
		Eventually(p.timesTold).WithArguments("tick").Should(BeNumerically(">=", 4))
		Expect(p.podsOf("ticker")[0].Status.ContainerStatuses).To(ConsistOf(HaveField("RestartCount", BeZero())))
	})

	It("does not run at a wake", func() {
		cluster.Edit(p.PreviewApp, func() { p.Spec.SleepAfterSeconds = new(int32(10)) })
		cluster.Await(p.PreviewApp, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(p.podsOf).WithArguments("ticker").Should(BeEmpty())
		cluster.Edit(p.PreviewApp, func() { p.Spec.SleepAfterSeconds = nil })
		ready(p.PreviewApp)
		expectRuns("first", 1)
	})

	It("runs again for its next version", func() {
		p.change("compose.yaml", version("second"))
		p.up()
		expectRuns("second", 1)
		Expect(p.timesTold("first")).To(Equal(1))
	})

	It("runs again when the data that it came after is lost", func() {
		lost := p.podsOf("witness")[0]
		cluster.Remove(&lost)
		cluster.AwaitGone(&lost)
		Eventually(p.stateOf).WithArguments("witness").Should(HaveField("Message", ContainSubstring("without the earlier data")))
		expectRuns("second", 1)
	})
})

var _ = Describe("A health check", asDocker, Ordered, ContinueOnFailure, func() {
	var p project
	BeforeAll(func() {
		p = newProject("compose.yaml", witness+`
  api: {build: ., stop_grace_period: 1s}
  client: {<<: *teller, depends_on: {api: {condition: service_healthy}}, command: [sh, -c, 'tell api=$$(wget -qO- http://api:7000/state); sleep inf']}
  db:
    image: $REGISTRY_OF_STAND_INS/library/postgres:17
    environment: {POSTGRES_PASSWORD: secret}
    volumes: ['./seed.sql:/docker-entrypoint-initdb.d/seed.sql']
    healthcheck: {test: pg_isready, interval: 1s}
  reader:
    image: $REGISTRY_OF_STAND_INS/library/postgres:17
    x-preview: {job: true}
    depends_on: {db: {condition: service_healthy}}
    command: [psql, 'postgres://postgres:secret@db', -c, 'select * from seeded']
  uncheckable:
    <<: *box
    ports: ['81:8080']
    healthcheck: {test: [CMD, curl, -f, 'http://localhost:8080'], interval: 1s}
    command: [sh, -c, 'echo served >/tmp/index.html; exec httpd -f -p 8080 -h /tmp']
  caller: {<<: *teller, depends_on: [uncheckable], command: [sh, -c, 'until wget -qO /tmp/page http://uncheckable:8080; do sleep 1; done; tell $$(cat /tmp/page); sleep inf']}
  replica:
    <<: *box
    expose: [27017]
    healthcheck: {test: 'test -e /tmp/initiated', interval: 1s}
    command: [nc, -ll, -p, '27017', -e, touch, /tmp/initiated]
  initiator: {<<: *box, depends_on: [replica], command: [sh, -c, 'until nc replica 27017 </dev/null; do sleep 1; done']}
  member: {<<: *teller, depends_on: {replica: {condition: service_healthy}}, command: [sh, -c, 'tell initiated; sleep inf']}
`, "Dockerfile", `FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37
EXPOSE 7000
HEALTHCHECK --interval=1s CMD grep -q warm /tmp/state
CMD echo cold >/tmp/state; httpd -p 7000 -h /tmp; sleep 15; echo warm >/tmp/state; sleep inf
`, "seed.sql", "select pg_sleep(15); create table seeded (id int);\n")
		p.up()
	})

	DescribeTable("lets a service start", func(line string) { Eventually(p.told).Should(ContainElement(line)) },
		Entry("once the image's own check has passed, for service_healthy", "api=warm"),
		Entry("and reach one whose check needs a curl that it lacks", "served"),
		Entry("before the check that it alone can make pass, as with rs.initiate()", "initiated"),
	)

	It("does not pass on PostgreSQL's first server, so a job succeeds at its first try", func() {
		Expect(p.podsOf("reader" + v1alpha1.JobSuffix)).To(ConsistOf(HaveField("Status.Phase", corev1.PodSucceeded)))
	})

	It("is shown as failing, in a preview that is Ready", func() {
		Eventually(p.stateOf).WithArguments("uncheckable").Should(HaveField("Unhealthy", true))
		Expect(p.PreviewApp).To(HaveReason(v1alpha1.ReasonAvailable, "uncheckable: it is running and can be reached, but its health check fails"))
		Expect(p.stateOf("api").Unhealthy).To(BeFalse())
	})
})
