package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// namesProject has a VERSION for the services that a commit changes. Each page has its service's name and that version.
// The file never has the ports 7001 and 9000 after a name, so the converter cannot know of them.
const namesProject = `
x-pages: &pages
  image: busybox:1.37
  stop_grace_period: 1s
  entrypoint: [sh, -c, 'echo "$$0" >/tmp/index.html; for port; do httpd -p "$$port" -h /tmp || exit; done; exec sleep 1d']
services:
  gateway:
    image: nginx:1.28
    ports: ["8080:80"]
    volumes: ["./default.conf:/etc/nginx/conf.d/default.conf:ro"]
    extra_hosts: ["billing.example.com:192.0.2.7", "host.docker.internal:host-gateway"]
    depends_on: [api]
  api: {<<: *pages, command: [api VERSION, "7000", "9000"], depends_on: [my_worker]}
  my_worker:
    <<: *pages
    command: [worker VERSION, "7001"]
    container_name: Shop_Worker
    networks: {default: {aliases: [jobs.shop_net]}}
  web:
    image: node:22-slim
    stop_grace_period: 1s
    hostname: box.local
    entrypoint: [node, -e, "for (const at of process.argv.slice(1)) http.createServer((_, page) => page.end('web VERSION')).listen(...at.split(':').reverse())"]
    command: ["web:8000", "box.local:8001"]
    depends_on: [my_worker]
  counter:
    image: node:22-slim
    stop_grace_period: 1s
    command: [node, -e, "const s = dgram.createSocket('udp4', (m, from) => s.send('counted ' + m, from.port, from.address)); s.bind(8125)"]
  client: {image: "node:22-slim", stop_grace_period: 1s, command: sleep 1d, environment: {STATSD: "counter:8125"}}
`

const namesGateway = `
server {
  listen 80;
  resolver 127.0.0.11;
  location /asked { set $to http://$arg_at; proxy_pass $to/; }
  location /kept/ { proxy_pass http://api:7000/; }
}`

// podOf is the one pod of a workload that is not ending.
func (p project) podOf(name string) (found corev1.Pod) {
	GinkgoHelper()
	var live []corev1.Pod
	for _, pod := range cluster.Pods(p.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(p.UID), v1alpha1.LabelWorkload: name}) {
		if pod.DeletionTimestamp == nil {
			live = append(live, pod)
		}
	}
	Expect(live).To(HaveLen(1))
	return live[0]
}

// outputIn runs a command in a workload's container, and returns all that it prints, whether it fails or not.
func (p project) outputIn(name string, command ...string) string {
	GinkgoHelper()
	output, _ := Command("kubectl", append([]string{"exec", "--namespace", p.Namespace, p.podOf(name).Name, "--container", name, "--"}, command...)...).CombinedOutput()
	return strings.TrimSpace(string(output))
}

var _ = Describe("Names are as under Docker", asDocker, Ordered, ContinueOnFailure, func() {
	var p project
	version := func(number, more string) string { return strings.ReplaceAll(namesProject, "VERSION", number) + more }
	fetch := func(from, address string) func() string {
		return func() string { return p.outputIn(from, "timeout", "5", "wget", "-qO-", "http://"+address) }
	}
	page := func(path string) func() string { return func() string { return p.page(path) } }
	node := func(script string) func() string {
		return func() string { return p.outputIn("counter", "timeout", "10", "node", "-e", script) }
	}
	addressOf := func(name string) func() string {
		return node(fmt.Sprintf(`dns.resolve4(%q, (error, all) => console.log(error ? error.code : all.join()))`, name))
	}

	BeforeAll(func() {
		p = newProject("compose.yaml", version("1", ""), "default.conf", namesGateway)
		p.up()
	})

	DescribeTable("so there is an answer", func(ask func() string, want string) {
		Eventually(ask).Should(ContainSubstring(want))
	},
		Entry("to nginx's resolver at 127.0.0.11", page("/asked?at=api:7000"), "api 1"),
		Entry("to nginx, which asks when it starts", page("/kept/"), "api 1"),
		Entry("for a name with an underscore, of a service with no known port", fetch("api", "my_worker:7001"), "worker 1"),
		Entry("for a container_name", fetch("api", "Shop_Worker:7001"), "worker 1"),
		Entry("for the name of Compose's container, which no file has", fetch("web", "my-shop-api-1:7000"), "api 1"),
		Entry("for an alias", page("/asked?at=jobs.shop_net:7001"), "worker 1"),
		Entry("on a port that nothing declares, beside one that is known", fetch("web", "api:9000"), "api 1"),
		Entry("from a server that binds its service's name", fetch("api", "web:8000"), "web 1"),
		Entry("from a server that binds its hostname", fetch("api", "box.local:8001"), "web 1"),
		Entry("from a UDP server that only a variable names", func() string {
			return p.outputIn("client", "timeout", "5", "node", "-e", `const s = dgram.createSocket('udp4', m => { console.log(m + ''); s.close() }); s.send('one', 8125, 'counter')`)
		}, "counted one"),
		Entry("for extra_hosts", func() string { return p.outputIn("app", "cat", "/etc/hosts") }, "192.0.2.7\tbilling.example.com"),
		Entry("for the cluster's other names", node(`dns.lookup('kubernetes.default', (error, address, family) => console.log(error || 'IPv' + family))`), "IPv4"),
	)

	It("through a commit, which restarts only what it changes", func() {
		Expect(addressOf("counter")()).To(Equal(p.podOf("counter").Status.PodIP))
		web, gateway, counter := addressOf("web")(), p.podOf("app").UID, p.podOf("counter").UID
		p.outputIn("client", "sh", "-c", `node -e "setInterval(() => fetch('http://my_worker:7001', {headers: {connection: 'close'}}).then(page => page.text()).then(text => {
			if (text != globalThis.last) process.stdout.write(last = text) }, () => {}), 500)" >/tmp/seen 2>&1 &`)
		seen := func() string { return p.outputIn("client", "cat", "/tmp/seen") }
		Eventually(seen).Should(Equal("worker 1"))
		p.change("compose.yaml", version("2", "  new_one: {<<: *pages, command: [new, '7002'], container_name: newest}\n"))
		p.up()
		Expect(p.podOf("app").UID).To(Equal(gateway))
		Expect(p.podOf("counter").UID).To(Equal(counter))
		Expect(addressOf("web")()).To(And(Equal(web), MatchRegexp(`^[\d.]+$`)))
		Eventually(page("/kept/")).Should(ContainSubstring("api 2"))
		Eventually(page("/asked?at=my_worker:7001")).Should(ContainSubstring("worker 2"))
		Eventually(page("/asked?at=newest:7002")).Should(ContainSubstring("new"))
		Eventually(seen).Should(Equal("worker 1\nworker 2"), "a name leads to one version at a time")
	})
})

var _ = It("Names are as under Docker for nginx, which follows a service with no known port through a commit", asDocker, func() {
	// The port never follows the name, so the converter cannot know of it.
	const file = `services:
  gateway:
    image: nginx:1.28
    ports: ["8080:80"]
    depends_on: [pages]
    command: [sh, -c, 'echo "server { listen 80; location / { proxy_pass http://$$0:$$1; } }" >/etc/nginx/conf.d/default.conf; exec nginx -g "daemon off;"', pages, "7001"]
  pages: {image: "busybox:1.37", stop_grace_period: 1s, command: [sh, -c, 'echo version %d >/tmp/index.html; exec httpd -f -p $$0 -h /tmp', "7001"]}`
	p := newProject("compose.yaml", fmt.Sprintf(file, 1))
	p.up()
	Expect(p.Spec.Dependencies).To(ConsistOf(HaveField("AnyPort", true)))
	Eventually(p.page).WithArguments("/").Should(ContainSubstring("version 1"))
	p.change("compose.yaml", fmt.Sprintf(file, 2))
	p.up()
	Eventually(p.page).WithArguments("/").Should(ContainSubstring("version 2"))
})

var _ = It("Names are as under Docker for a service alone, which binds its own name with no helper", asDocker, func() {
	p := newProject("compose.yaml", `services:
  web:
    image: node:22-slim
    ports: ["80:8000"]
    command: [node, -e, "http.createServer((_, page) => page.end('alone')).listen(8000, 'web')"]`)
	p.up()
	Expect(p.page("/")).To(ContainSubstring("alone"))
	Expect(p.podOf("app").Spec.InitContainers).To(BeEmpty())
})

var _ = It("Names are as under Docker at the restricted level, for a job, and for a workload that is not ready", asDocker, func() {
	const serve = `command: [sh, -c, "echo $0 >/tmp/index.html; exec httpd -f -p 8080 -h /tmp"]`
	p := project{PreviewApp: Stack(installed(), "unready", `discovery: DNS, image: "busybox:1.37", runAsUser: 1000, `+serve+`, args: [app], after: [ask],
		components: [{name: sick, dnsNames: [sick_one], port: {containerPort: 8080}, args: [sick], healthCommand: ["false"], after: []}],
		jobs: [{name: ask, after: [], command: [sh, -c, "until timeout 5 wget -qO- http://sick_one:8080 | grep sick; do sleep 1; done"]}]`)}
	namesake := &corev1.Service{ObjectMeta: Meta(p.Namespace, "sick"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 8080}}}}
	cluster.Add(namesake, p.PreviewApp)
	DeferCleanup(cluster.Remove, namesake, p.PreviewApp)
	podsOf := func(label string) []corev1.Pod {
		return cluster.Pods(p.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(p.UID), v1alpha1.LabelWorkload: label})
	}
	Eventually(podsOf).WithArguments("ask.job").Should(ContainElement(HaveField("Status.Phase", corev1.PodSucceeded)))
	Eventually(podsOf).WithArguments("app").Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
	Eventually(func() string { return p.outputIn("app", "timeout", "5", "wget", "-qO-", "http://sick:8080") }).Should(Equal("sick"))
})
