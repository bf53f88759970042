package compose_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

// outline is each workload as its role, name, probed port, other ports and order, and then the hosts.
func outline(result compose.Result) string {
	var parts []string
	for _, w := range workload.All(&result.Spec) {
		part := fmt.Sprintf("%c:%s", "dsjac"[w.Role], w.Name)
		if w.Role == workload.App && len(w.Aliases) > 0 {
			part = "a:" + string(w.Aliases[0])
		}
		if w.Port != 0 {
			part += fmt.Sprint("=", w.Port)
		}
		for _, port := range w.ExtraPorts {
			part += fmt.Sprint("+", port.ContainerPort, port.Protocol)
		}
		if w.AnyPort {
			part += "*"
		}
		parts = append(parts, strings.TrimSuffix(part+"<"+strings.Join(w.After, ","), "<"))
	}
	for _, host := range result.Spec.Hosts {
		parts = append(parts, fmt.Sprintf("%s->%s:%d", host.Name, host.Workload, host.Port))
	}
	return strings.Join(parts, " ")
}

var _ = DescribeTable("Services", func(want string, services ...string) {
	Expect(outline(convert("services:\n  "+strings.Join(services, "\n  "), "Dockerfile", "ARG P=7000\nFROM node AS base\nARG P\nEXPOSE $P 53/udp\nFROM base AS dev\nENV Q=7001\nEXPOSE ${Q}\nFROM scratch",
		"db/Dockerfile", "FROM postgres:16", "up.conf", "server api:9001;"))).To(Equal(want))
},
	Entry("have the page for the app, not a database or a debugger", "d:db=5432 a:shop=3000+9229",
		"db: {image: postgres, ports: ['5432:5432']}", "shop: {image: a, ports: ['9229:9229', '3000:3000']}"),
	Entry("put a proxy before what it serves, and a tool last", "a:edge=80<api c:adminer=8080 c:api=8000 adminer->adminer:8080 api->api:8000",
		"adminer: {image: adminer, ports: ['8080:8080']}", "api: {build: ., ports: ['8000:8000']}", "edge: {image: nginx, ports: ['8081:80'], depends_on: [api]}"),
	Entry("prefer a usual port, and give FastCGI no URL", "a:web=3000+1234+4000 c:php+9000 web-4000->app:4000",
		"web: {image: a/b, ports: ['1234:1234', '4000:4000', '3000:3000']}", "php: {image: 'a/php:fpm', ports: ['9000:9000']}"),
	Entry("tell a job by its command", "j:topics j:prisma a:web=80 c:idle*", "web: {image: a, ports: ['80:80']}", "idle: {image: minio/mc, command: tail -f /dev/null}",
		"topics: {image: confluentinc/cp-kafka, command: kafka-topics --bootstrap-server k}", "prisma: {image: a, command: npx prisma migrate deploy}"),
	Entry("take an app that only exposes its port", "a:site=3000", "site: {image: a, expose: [3000]}"),
	Entry("give a mail catcher both its ports, and a URL for its page", "d:mail=8025+1025 a:web=80 mail->mail:8025",
		"web: {image: a, ports: ['80:80']}", "mail: {image: axllent/mailpit, ports: ['1025:1025', '8025:8025']}"),
	Entry("give a URL to a backing service's page that has moved, and not to its other ports", "d:s3=9000+9001+9090 d:bus=4222+6222+8222 d:queue=4222+8222+8223 a:web=80 s3->s3:9000 s3-9090->s3:9090 bus->bus:8222 queue->queue:8223",
		"web: {image: a, ports: ['80:80']}", "s3: {image: minio/minio, command: 'server /data --console-address :9090', ports: [9000, 9090]}",
		"bus: {image: nats, command: -js -m 8222, ports: [4222, 6222, 8222]}", "queue: {image: nats, command: -m 8223, ports: [4222, 8223]}"),
	Entry("give a URL to a moved page whose usual port is still published", "d:s3=9000+9001+9090 a:web=80 s3->s3:9000 s3-9001->s3:9001 s3-9090->s3:9090",
		"web: {image: a, ports: ['80:80']}", "s3: {image: minio/minio, command: 'server /data --console-address :9090', ports: [9000, 9001, 9090]}"),
	Entry("give no URL to a backing service's other port just because it has a command", "d:bus=4222+6222+8222 a:web=80",
		"web: {image: a, ports: ['80:80']}", "bus: {image: nats, command: -js, ports: [4222, 6222]}"),
	Entry("make a job of what is awaited, or plainly ends", "d:db=3306 j:prepare<db j:migrate j:buckets a:web=80<prepare",
		"web: {image: a, ports: ['80:80'], depends_on: {prepare: {condition: service_completed_successfully}}}",
		"prepare: {image: a, depends_on: [db]}", "migrate: {image: a}", "buckets: {image: minio/mc}", "db: {image: mariadb}"),
	Entry("tell the team's code from other people's", "d:search* a:web=80 c:worker* c:part* c:client*<search",
		"web: {image: acme/web, ports: ['80:80']}", "worker: {image: acme/web}", "part: {image: acme/part}", "search: {image: other/search}", "client: {image: other/client, depends_on: [search]}"),
	Entry("know a database that is built", "d:store=5432 d:rows* a:web=80", "web: {image: a, ports: ['80:80']}", "store: {build: db}", "rows: {build: ., volumes: ['./rows:/var/lib/mysql']}"),
	Entry("know any well-known database by its folder, unless others use that too", "d:events* a:web=80 c:files*", "web: {image: a, ports: ['80:80']}",
		"events: {build: ., volumes: ['./events:/var/lib/clickhouse']}", "files: {build: ., volumes: ['./files:/data']}"),
	Entry("probe no port that may have moved", "d:a+6379 d:b+5432 a:web=80 c:backup+5432",
		"web: {image: a, ports: ['80:80']}", "a: {image: redis, command: --port 7000}", "b: {image: postgres, environment: {PGPORT: 5433}}", "backup: {image: postgres, command: pg_dump, restart: always}"),
	Entry("find ports in a Dockerfile's stage, in values and in files", "d:cache+81+6000 a:web=80 c:api+53UDP+80+7000+7001+9001",
		"web: {image: a, ports: ['80:80'], environment: {A: 'tcp://cache:81', B: http://api/x, C_HOST: cache, C_PORT: 6000}, volumes: ['./up.conf:/up.conf']}",
		"api: {build: {context: ., target: dev}}", "cache: {image: other/cache}"),
	Entry("obey x-preview", "j:once a:b=82+1 c:init* c:a=81 a->a:81",
		"init: {image: a, x-preview: {job: false}}", "once: {image: a, x-preview: {job: true}}", "a: {image: a, ports: ['80:81'], depends_on: [proxy]}",
		"b: {image: a, ports: ['1:1'], x-preview: {publish: [82]}, deploy: {replicas: 2}}", "proxy: {image: a, privileged: true, x-preview: {skip: true}}\nx-preview: {app: b}"),
)

var _ = Describe("Builds", func() {
	It("share an image where they are the same, and come after what they start from", func() {
		result := convert(`services:
			  web: {build: {context: ., dockerfile: web.Dockerfile, args: [A=1]}, ports: ['80:80']}
			  worker: {build: {context: ./, dockerfile: web.Dockerfile, args: {A: 1}}}
			  base: {build: ., image: shop-base}
			  cron: {image: 'shop-base:latest'}`, "web.Dockerfile", "FROM shop-base")
		Expect(result.Builds).To(HaveExactElements(
			And(HaveField("Image", "example.com/base:1"), HaveField("Services", []string{"base", "cron"}), HaveField("Dockerfile", "Dockerfile")),
			And(HaveField("Services", []string{"web", "worker"}), HaveField("Args", HaveKeyWithValue("A", "1")),
				HaveField("Contexts", HaveKeyWithValue("shop-base", "docker-image://example.com/base:1")))))
		Expect(named(result, "worker").Image).To(Equal("example.com/web:1"))
	})

	It("alone get the source's envFrom, and leave a database as it is from one commit to the next", func() {
		at := func(commit string) compose.Result {
			return Must(compose.Convert(repository("services: {web: {build: ., ports: ['80:80']}, db: {image: postgres}}"), compose.Options{
				Images: "example.com/shop:" + commit,
				EnvFrom: func(_ string, built bool) []v1alpha1.EnvFromSource {
					return map[bool][]v1alpha1.EnvFromSource{true: {{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}}}[built]
				},
			}))
		}
		Expect(at("a").Spec).To(And(HaveField("EnvFrom", HaveLen(1)), HaveField("Dependencies", And(Equal(at("b").Spec.Dependencies), HaveEach(HaveField("EnvFrom", BeEmpty()))))))
	})
})
