package e2e_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

const seededProject = `x-preview: {about: Log in as demo.}
services:
  web:
    image: $REGISTRY_OF_STAND_INS/library/busybox:1.37
    ports: ["8080:8080"]
    volumes: ["site:/www"]
    depends_on: {demo: {condition: service_completed_successfully}}
    command: sh -c 'echo serving; httpd -p 8080 -h /www; trap exit TERM; sleep 86400 & wait'
  demo:
    image: $REGISTRY_OF_STAND_INS/library/busybox:1.37
    volumes: ["site:/www"]
    command: sh -c 'echo seeding; echo seeded >> /www/index.html'
    x-preview: {when: Empty}
volumes: {site: {}}
`

var _ = It("lets a developer freeze a project's data, go back to it, and start empty", asDocker, medium, func() {
	p := newProject("compose.yaml", seededProject)
	plugin := func(command string, args ...string) string {
		GinkgoHelper()
		return Output(p.plugin(command, append([]string{p.Name}, args...)...))
	}
	page := func() string { return plugin("exec", "--", "cat", "/www/index.html") }
	plugin("up", "--ttl", "1h")
	Expect(plugin("logs", "--all")).To(Equal("[demo] seeding\n[web] serving"))
	plugin("exec", "--", "sh", "-c", "echo typed >> /www/index.html")

	name := plugin("snapshot")
	DeferCleanup(cluster.Remove, &v1alpha1.PreviewSnapshot{ObjectMeta: Meta(p.Namespace, name)})
	plugin("exec", "--", "sh", "-c", "echo later >> /www/index.html")

	plugin("restart", "--data-from", name)
	Expect(page()).To(Equal("seeded\ntyped"))
	Expect(plugin("status")).To(And(ContainSubstring("From snapshot "+name), ContainSubstring("| Log in as demo.")))

	plugin("restart", "--empty")
	Expect(page()).To(Equal("seeded"))
})
