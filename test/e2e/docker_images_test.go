package e2e_test

import (
	"fmt"
	"net"
	"os"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

// askOthers serves at /cgi-bin/ask?HOST:PORT the page of another service.
const askOthers = "#!/bin/sh\necho; wget -qO- \"http://$QUERY_STRING/\"\n"

var _ = Describe("A Compose project of several files and bases", asDocker, Ordered, ContinueOnFailure, func() {
	var p project
	BeforeAll(func() {
		p = newProject("compose.yaml", `
include: [shop/compose.yaml]
services:
  web:
    build: {context: web, additional_contexts: {common: "service:base"}}
    ports: ['80:8080']
  base: {build: base, scale: 0}
  named: {build: named}
  tools: {build: tools, image: team-tools, profiles: [build]}
  extender:
    extends: {file: templates/base.yaml, service: server}
    environment: {WHO: extender}
  stock: {image: $REGISTRY_OF_STAND_INS/library/nginx:1.28}
`,
			".env", "SHARED=main\n",
			"base/Dockerfile", "FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37\nWORKDIR /www\nRUN echo from the base >index.html\nSTOPSIGNAL SIGKILL\nCMD [\"httpd\", \"-f\", \"-p\", \"8080\"]\n",
			"web/Dockerfile", "FROM common\nCOPY ask cgi-bin/\n", "web/ask", askOthers,
			"tools/Dockerfile", "FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37\nENV PORT=7001\nWORKDIR /www\nRUN echo from the tools >index.html\nSTOPSIGNAL SIGKILL\n",
			"named/Dockerfile", "FROM team-tools\nEXPOSE $PORT\nCMD httpd -f -p $PORT\n",
			"shop/.env", "SHARED=own\nOWN=own\n", "shop/title", "the shop",
			"shop/compose.yaml", `
services:
  shop:
    extends: {file: ../templates/base.yaml, service: server}
    environment: {WHO: "$SHARED and $OWN"}
    volumes: ['./title:/title:ro']
`,
			"templates/title", "the template",
			"templates/base.yaml", `
services:
  server:
    image: $REGISTRY_OF_STAND_INS/library/busybox:1.37
    expose: [7000]
    stop_grace_period: 1s
    environment: {WHO: nobody}
    volumes: ['./title:/title:ro']
    command: [sh, -c, 'mkdir /www; echo "$$(cat /title) for $$WHO" >/www/index.html; exec httpd -f -p 7000 -h /www']
`)
		p.up()
	})

	DescribeTable("serves what Docker would", func(path, want string) {
		Eventually(p.page).WithArguments(path).Should(And(HavePrefix("200 "), ContainSubstring(want)))
	},
		Entry("from an image that is built on a service with no replicas", "/", "from the base"),
		Entry("from an image that is built on the name of another's, in a profile that is not chosen", "/cgi-bin/ask?named:7001", "from the tools"),
		Entry("from a service that extends one of another file", "/cgi-bin/ask?extender:7000", "the template for extender"),
		Entry("from an included project, with its own folder and .env", "/cgi-bin/ask?shop:7000", "the shop for main and own"),
	)

	It("runs no service that is only a base", func() {
		Expect(p.Annotations[v1alpha1.AnnotationServices]).To(And(ContainSubstring("named"), Not(MatchRegexp("base|tools"))))
	})

	It("knows the ports that images expose, a base's variables included", func() {
		Expect(p.Spec.Components).To(ContainElement(And(HaveField("Name", BeEquivalentTo("named")), HaveField("ExtraPorts", ConsistOf(v1alpha1.ExtraPort{ContainerPort: 7001})))))
		Expect(p.Spec.ImageConfigs).To(ContainElement(And(HaveField("Image", HaveSuffix("nginx:1.28")), HaveField("Ports", ConsistOf("80/tcp")))))
	})
})

// letManagerReadStandIns returns where the manager finds the public images. A test cluster with no route out has them
// in its own registry, whose name and certificate its pods do not know. A source's from.images has to name that registry.
func letManagerReadStandIns(namespace string) (registry string) {
	if os.Getenv("CLUSTER_DRIVER") != "node" {
		return "docker.io"
	}
	registry = os.Getenv("REGISTRY")
	Kubectl(namespace, "patch", "deployment", v1alpha1.ManagerName, "--patch", fmt.Sprintf(`{"spec": {"template": {"spec": {
		"hostAliases": [{"ip": %q, "hostnames": [%q]}],
		"containers": [{"name": "manager", "env": [{"name": "SSL_CERT_FILE", "value": "/var/run/secrets/kubernetes.io/serviceaccount/ca.crt"}]}]}}}}`,
		Must(net.DefaultResolver.LookupHost(ctx, registry))[0], registry))
	Kubectl(namespace, "rollout", "status", "deployment", v1alpha1.ManagerName)
	return registry
}

var _ = It("has a source read its images' configs from a real registry", asDocker, func() {
	forge, namespace := startGitea(), ownNamespace("configs")
	enforce(namespace, "baseline")
	installSmall(namespace)
	registry := letManagerReadStandIns(namespace)
	repo := forge.newRepository()
	secret, source := repo.source(namespace)
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Images: v1alpha1.Image(cluster.Repository + "/{{service}}:{{sha}}")}
	file := fmt.Sprintf("services:\n  web: {image: %[1]s/library/nginx:1.28, ports: ['80:80']}\n  cache: {image: %[1]s/library/redis:7}\n", registry)
	request := repo.Open(change.Change{Title: "A change", Branch: "change"})
	repo.Commit(request.Number, fstest.MapFS{"compose.yaml": {Data: []byte(file)}})
	cluster.Add(secret, source)

	preview := Preview(namespace, source.Name+"-pr-1")
	cluster.Await(preview, HaveField("Spec.ImageConfigs", And(HaveLen(2), HaveEach(HaveField("Unread", false)))))
	Expect(preview.Spec.ImageConfigs).To(ContainElement(And(HaveField("Volumes", ConsistOf("/data")), HaveField("Ports", ConsistOf("6379/tcp")))))
})
