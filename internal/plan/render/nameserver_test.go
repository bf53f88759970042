package render_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/dns"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// inCluster renders as a manager does that runs in a pod.
func inCluster(fields string) render.Renderer {
	r := renderer(Stack("ns", "shop", fields))
	r.Settings.OwnImage.Name, r.Settings.DNSServers = "operator:1", []string{"10.96.0.10"}
	return r
}

var _ = Describe("With discovery: DNS", func() {
	const stack = "discovery: DNS, port: {containerPort: 8080}, aliases: [web], jobs: [{name: seed, args: [a]}], " +
		"dependencies: [{name: db, image: d, port: {containerPort: 5432}, dnsNames: [my_db]}]"

	It("a pod asks a sidecar, which needs no root", func() {
		pod := templateOf(inCluster(stack), "app").Spec
		Expect(pod).To(And(HaveField("DNSPolicy", corev1.DNSNone), HaveField("HostAliases", BeEmpty()), HaveField("DNSConfig.Nameservers", ConsistOf("127.0.0.11")),
			HaveField("SecurityContext.Sysctls", ConsistOf(corev1.Sysctl{Name: "net.ipv4.ip_unprivileged_port_start", Value: "0"}))))
		Expect(pod.InitContainers).To(ConsistOf(And(HaveField("RestartPolicy", HaveValue(Equal(corev1.ContainerRestartPolicyAlways))),
			HaveField("Command", ContainElements("-workload=app", "-upstream=10.96.0.10")), HaveField("SecurityContext.RunAsNonRoot", HaveValue(BeTrue())))))
	})

	It("that sidecar also installs the helper", func() {
		pod := templateOf(inCluster(stack+", stopSignal: SIGUSR1"), "app").Spec
		Expect(pod.InitContainers).To(ConsistOf(And(HaveField("Command", ContainElements("dns", "-install")), HaveField("VolumeMounts", ContainElement(HaveField("Name", "helper"))))))
	})

	It("the table has every name", func() {
		Expect(inCluster(stack + ", components: [{name: php, anyPort: true, dnsNames: [app]}, {name: idle}]").Names()).To(Equal(dns.Table{
			{Workload: "db", Names: []string{"my_db", "db"}, Service: "shop-3f9a1c2e-db", Ports: []int32{5432}},
			{Workload: "seed.job", Names: []string{"seed"}},
			{Workload: "app", Names: []string{"web"}, Service: "shop-3f9a1c2e", Ports: []int32{8080}},
			{Workload: "php", Names: []string{"app", "php"}, Service: "shop-3f9a1c2e-php"},
			{Workload: "idle", Names: []string{"idle"}},
		}))
	})

	It("a new workload, name or operator is no new version of any other", func() {
		next := inCluster(stack + ", components: [{name: api, anyPort: true, dnsNames: [my_api]}]")
		next.Settings.OwnImage.Name, next.Settings.DNSServers = "operator:2", []string{"10.96.0.53"}
		after := revisions(next)
		delete(after, "api")
		Expect(after).To(Equal(revisions(inCluster(stack))))
	})

	It("a Service leads to unready pods, to each port for TCP and UDP, and to the sidecar", func() {
		r := inCluster("discovery: DNS, components: [{name: c, port: {containerPort: 80}, extraPorts: [{containerPort: 80, protocol: UDP}, {containerPort: 8125}]}]")
		w, _ := deploymentOf(r, "c")
		var ports []string
		for _, port := range r.Service(w).Spec.Ports {
			ports = append(ports, port.Name)
		}
		Expect(ports).To(ConsistOf(v1alpha1.PortName, "udp-80", "tcp-8125", "udp-8125", "name-server"))
		Expect(r.Service(w).Spec.PublishNotReadyAddresses).To(BeTrue())
	})

	DescribeTable("a pod that resolves once may be replaced for an old address", func(fields string, may bool) {
		command := templateOf(inCluster("discovery: DNS, "+fields), "c").Spec.InitContainers[0].Command
		Expect(slices.Contains(command, "-replaceable")).To(Equal(may))
	},
		Entry("if it has a port", "components: [{name: c, resolvesOnce: true, port: {containerPort: 80}}]", true),
		Entry("not if others may keep its own", "components: [{name: c, resolvesOnce: true, anyPort: true}]", false),
		Entry("not if it is a dependency", "dependencies: [{name: c, image: i, resolvesOnce: true, port: {containerPort: 80}}]", false),
	)

	It("a workload that serves DNS itself gets the names in /etc/hosts", func() {
		pod := templateOf(inCluster(stack+", components: [{name: bind, extraPorts: [{containerPort: 53, protocol: UDP}]}]"), "bind").Spec
		Expect(pod).To(And(HaveField("InitContainers", BeEmpty()), HaveField("HostAliases", ContainElement(corev1.HostAlias{IP: "10.96.0.3", Hostnames: []string{"db"}}))))
	})
})

var _ = It("A container's host name leads to its pod, and its extraHosts come before the app's names", func() {
	pod := templateOf(inCluster("port: {containerPort: 80}, hostname: web, aliases: [web, www], extraHosts: [{name: www, address: 192.0.2.1}]"), "app").Spec
	Expect(pod).To(And(HaveField("Hostname", "web"), HaveField("InitContainers", BeEmpty()),
		HaveField("HostAliases", []corev1.HostAlias{{IP: "192.0.2.1", Hostnames: []string{"www"}}, {IP: "10.96.0.2", Hostnames: []string{"app", "www"}}})))
})

var _ = DescribeTable("A running dependency keeps its pod", func(was, is string, keeps bool) {
	const stack = "port: {containerPort: 80}, dependencies: [{name: db, image: d, runAsImageUser: true, %s"
	_, stored := deploymentOf(inCluster(fmt.Sprintf(stack, was)), "db")
	r := inCluster(fmt.Sprintf(stack, is))
	_, record := r.DeploymentOver(r.Workloads[0], render.Stored{Template: &stored.Spec.Template, MayKeepAliases: true})
	isKept := record.Revision == render.Revision(&stored.Spec.Template.ObjectMeta)
	Expect(isKept).To(Equal(keeps))
},
	Entry("when name servers come", "anyPort: true}]", "anyPort: true, hostname: rows, dnsNames: [my_db]}], discovery: DNS", true),
	Entry("and its ports become known with them", "anyPort: true}]", "extraPorts: [{containerPort: 1}]}], discovery: DNS", true),
	Entry("and it still knows what it calls", "args: ['//app']}]", "args: ['//app']}], discovery: DNS", true),
	Entry("but not if it calls a name that only they have", "args: ['//a_b']}]", "args: ['//a_b']}], discovery: DNS, dnsNames: [a_b]", false),
	Entry("nor when they go", "anyPort: true}], discovery: DNS", "anyPort: true}]", false),
	Entry("nor when its host name changes later", "hostname: a}], discovery: DNS", "hostname: b}], discovery: DNS", false),
	Entry("nor when it loses its extraHosts", "extraHosts: [{name: a, address: 192.0.2.1}]}]", "}]", false),
)

var _ = DescribeTable("A name server's resources", func(fields, limitRange, want string) {
	r := inCluster("discovery: DNS, " + fields)
	r.LimitRanges = []corev1.LimitRange{{}}
	Expect(yaml.UnmarshalStrict([]byte("limits: ["+limitRange+"]"), &r.LimitRanges[0].Spec)).To(Succeed())
	Expect(yaml.Marshal(templateOf(r, "app").Spec.InitContainers[0].Resources)).To(MatchYAML(want))
},
	Entry("are small, whatever the workload's", "resources: {requests: {cpu: '2', memory: 4Gi}}", "", "{requests: {cpu: 2m, memory: 8Mi}, limits: {memory: 48Mi}}"),
	Entry("have each limit that the workload has", "resources: {limits: {cpu: '2', ephemeral-storage: 1Gi}}", "",
		"{requests: {cpu: 2m, memory: 8Mi, ephemeral-storage: 1Mi}, limits: {cpu: 250m, memory: 48Mi, ephemeral-storage: 32Mi}}"),
	Entry("leave nothing to a LimitRange's defaults", "", "{type: Container, default: {cpu: 1, memory: 512Mi}}", "{requests: {cpu: 2m, memory: 8Mi}, limits: {cpu: 250m, memory: 48Mi}}"),
	Entry("keep within its bounds", "", "{type: Container, min: {memory: 64Mi}, max: {cpu: 100m}}, {type: Pod, min: {cpu: 50m}}", "{requests: {cpu: 2m, memory: 64Mi}, limits: {cpu: 100m, memory: 64Mi}}"),
	Entry("and its ratios", "", "{type: Container, maxLimitRequestRatio: {cpu: 3, memory: 2}}", "{requests: {cpu: 84m, memory: 24Mi}, limits: {cpu: 250m, memory: 48Mi}}"),
)
