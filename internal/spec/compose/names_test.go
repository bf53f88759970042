package compose_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Names", func() {
	It("are all kept, and no mention of one is rewritten", func() {
		result := convert(web(`environment: {A: "pg://my_db/my_db"}, command: [psql, -h, my_db], volumes: ["./a.conf:/a.conf"], links: ["my_db:old_db"]`,
			"my_db: {image: postgres, container_name: rows, hostname: Db.Local, networks: {default: {aliases: [pg]}}}"), "a.conf", "server my_db:5432;")
		Expect(named(result, "my-db")).To(And(HaveField("Hostname", "db"),
			HaveField("Aliases", []v1alpha1.ObjectName{"rows", "db.local", "pg"}), HaveField("DNSNames", []string{"my_db", "old_db"})))
		Expect(result).To(And(haveA("pg://my_db/my_db"), HaveField("Spec.Args", []string{"psql", "-h", "my_db"}), HaveField("Spec.Discovery", v1alpha1.DiscoveryDNS),
			HaveField("Spec.Files", ConsistOf(HaveField("Text", HaveValue(Equal("server my_db:5432;")))))))
	})

	It("keep app for the service that has it behind a proxy", func() {
		Expect(named(convert(web("", "app: {image: 'php:8-fpm'}")), "app-2").Aliases).To(ConsistOf(BeEquivalentTo("app")))
	})

	It("lead to a service that has no known port", func() {
		Expect(named(convert(web("", "a: {image: a, container_name: bb}")), "a")).To(And(HaveField("AnyPort", true), HaveField("DNSNames", []string{"bb"})))
	})

	DescribeTable("of Compose's containers declare a port too", func(address string, want ...int32) {
		Expect(named(convert(web("environment: {A: '"+address+"'}", "api: {image: a}", "my-api: {image: a}")), "api").PortNumbers()).To(ConsistOf(want))
	},
		Entry("in any project", "http://my-shop-api-1:81", int32(81)),
		Entry("with underscores", "shop_api_1:82", int32(82)),
		Entry("but not another's", "shop-my-api-1:81 shop-api-10:82"),
	)

	It("lead to one service each", func() {
		Expect(convert(web("", "a: {image: a, networks: {default: {aliases: [b]}}}", "b: {image: b}"))).To(haveNote("the name b leads only to the service b"))
	})

	DescribeTable("need a name server in a project of one service", func(keys string, discovery v1alpha1.Discovery, hostname string) {
		Expect(convert(web(keys)).Spec).To(And(HaveField("Discovery", discovery), HaveField("Hostname", hostname)))
	},
		Entry("not for its own name", "command: gunicorn -b web:8080", v1alpha1.Discovery(""), "web"),
		Entry("nor for its hostname", "hostname: box, command: gunicorn -b box:8080", v1alpha1.Discovery(""), "box"),
		Entry("nor for a name that it never uses", "container_name: shop_web", v1alpha1.Discovery(""), "web"),
		Entry("but for another that it calls", "container_name: shop_web, environment: {BIND_HOST: shop_web}", v1alpha1.DiscoveryDNS, ""),
		Entry("in whatever form", "container_name: shop_web, command: ping shop_web", v1alpha1.DiscoveryDNS, ""),
		Entry("or for its container's", "command: ping shop-web-1", v1alpha1.DiscoveryDNS, ""),
		Entry("and if it asks Docker's", "environment: {RESOLVER: 127.0.0.11}", v1alpha1.DiscoveryDNS, ""),
	)

	DescribeTable("are looked up only once", func(keys string, want bool) {
		Expect(named(convert(web("x-preview: {publish: [8080]}", "a: {"+keys+"}\nx-preview: {app: web}"), "Dockerfile", "FROM nginx:1.28"), "a").ResolvesOnce).To(Equal(want))
	},
		Entry("by nginx", "image: nginx", true),
		Entry("by what is built on it", "build: .", true),
		Entry("but not by Caddy", "image: caddy", false),
		Entry("nor by other programs", "image: node", false),
	)

	It("in a built proxy's settings declare the ports of its upstreams", func() {
		result := convert(web("", "api: {image: a}", "other: {image: a}", "proxy: {build: proxy}"), "proxy/conf/api.conf", "proxy_pass http://api:7000;", "proxy/site/a.js", "other:7001",
			"proxy/Dockerfile", "FROM nginx\nCOPY conf /etc/nginx/conf.d\nCOPY site /usr/share/nginx/html\nCOPY absent.conf /etc/nginx/")
		Expect(named(result, "api").PortNumbers()).To(ConsistOf(int32(7000)))
		Expect(named(result, "other").PortNumbers()).To(BeEmpty())
	})

	It("in any single file of a built proxy declare them too", func() {
		result := convert(web("", "api: {image: a}", "proxy: {build: proxy}"), "proxy/site.tpl", "proxy_pass http://api:7000;", "proxy/Dockerfile", "FROM nginx\nCOPY site.tpl /")
		Expect(named(result, "api").PortNumbers()).To(ConsistOf(int32(7000)))
	})

	It("in its configuration count before those in its pages", func() {
		result := convert(web("", "api: {image: a}", "proxy: {build: proxy}"), "proxy/a.js", strings.Repeat("-", 64<<10), "proxy/a.conf", "proxy_pass http://api:7000;",
			"proxy/Dockerfile", "FROM nginx\nCOPY a.js /www/\nCOPY a.conf /etc/nginx/")
		Expect(named(result, "api").PortNumbers()).To(ConsistOf(int32(7000)))
	})

	DescribeTable("in a proxy's template declare them too", func(template string, want int32) {
		result := convert(web("", "api: {image: a}", "proxy: {image: nginx, environment: {TO: api, AT: 7000}, volumes: ['./a:/etc/nginx/templates/a.template']}"), "a", template)
		Expect(named(result, "api").PortNumbers()).To(ConsistOf(want))
	},
		Entry("through its variables", "proxy_pass http://${TO}:$AT;", int32(7000)),
		Entry("and where it leaves the port out", "upstream a { server api; }", int32(80)),
	)

	It("declare no port where they are an image's", func() {
		Expect(named(convert(web("volumes: ['./a:/a']", "search: {image: 'other/search:11.4'}"), "a", "image: search:11.4, at: search:9200"), "search").PortNumbers()).To(ConsistOf(int32(9200)))
	})

	It("get an explanation where a proxy keeps the address of a pod", func() {
		const proxy = "proxy: {image: nginx, depends_on: [api]}"
		explainIt := ContainElement(HaveField("Text", ContainSubstring("may restart proxy. To avoid that, name its port under expose")))
		Expect(convert(web("", proxy, "api: {image: a}"))).To(And(HaveField("Explanations", explainIt), HaveField("Notes", BeEmpty())))
		Expect(convert(web("", proxy, "api: {image: a, expose: [7000]}")).Explanations).NotTo(explainIt)
	})

	It("lead to the port in a built proxy's settings, however much the binds have read", func() {
		files := repository(web("build: ., volumes: ['.:/app']", "proxy: {build: proxy}", "api: {image: a}"), "Dockerfile", "FROM a\nCOPY . /app", ".dockerignore", "a\nb\nc/*",
			"proxy/Dockerfile", "FROM nginx\nCOPY a.conf /etc/nginx/", "proxy/a.conf", "proxy_pass http://api:7000;")
		withFiles(files, 200, "a/%d", "")
		withFiles(files, 80, "b/%d", "")
		withFiles(files, 20, "c/%d", "")
		Expect(named(Must(compose.Convert(files, options)), "api").PortNumbers()).To(ConsistOf(int32(7000)))
	})

	It("lead to the ports that an image exposes", func() {
		withConfigs := options
		withConfigs.ReadConfigs = func(images []string) (configs []v1alpha1.ImageConfig) {
			for _, image := range images {
				configs = append(configs, v1alpha1.ImageConfig{Image: image, Ports: []string{"8125/udp", "8126/tcp"}})
			}
			return configs
		}
		Expect(named(Must(compose.Convert(repository(web("", "a: {image: a}")), withConfigs)), "a").ExtraPorts).To(
			Equal([]v1alpha1.ExtraPort{{ContainerPort: 8125, Protocol: v1alpha1.ProtocolUDP}, {ContainerPort: 8126}}))
	})
})

var _ = Describe("extra_hosts", func() {
	It("become lines of /etc/hosts", func() {
		Expect(convert(web(`extra_hosts: ["Billing.example.com:192.0.2.7", "six=[2001:db8::1]"]`)).Spec.ExtraHosts).To(
			Equal([]v1alpha1.ExtraHost{{Name: "billing.example.com", Address: "192.0.2.7"}, {Name: "six", Address: "2001:db8::1"}}))
	})

	It("get a note for the laptop's address only where a service uses it", func() {
		const line = `extra_hosts: ["host.docker.internal:host-gateway"]`
		Expect(convert(web(line))).To(And(HaveField("Spec.ExtraHosts", BeEmpty()), Not(haveNote("leads nowhere"))))
		Expect(convert(web(line + ", environment: {A: 'http://host.docker.internal'}"))).To(haveNote("host.docker.internal leads nowhere"))
	})

	many := func(count int) string {
		var entries []string
		for i := range count {
			entries = append(entries, fmt.Sprintf("h%d:192.0.2.1", i))
		}
		return strings.Join(entries, ", ")
	}
	DescribeTable("are refused at their line", func(entries, words string) {
		Expect(compose.Convert(repository(web("extra_hosts: ["+entries+"]")), options)).Error().To(And(beFault("compose.yaml:2"), beFault(words)))
	},
		Entry("with no address", "'a:b'", `"b" is no IP address`),
		Entry("with a name that Kubernetes forbids", "'a_b:192.0.2.1'", `does not allow the name "a_b"`),
		Entry("if there are too many", many(65), "may have 64"),
	)
})
