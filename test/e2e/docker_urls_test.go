package e2e_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	. "neuralops.ca/preview-operator/test/harness"
)

// renderingServer serves /cgi-bin/page, which it makes from what it fetches at $API_URL. /cgi-bin/host answers only for the hosts in $ALLOWED_HOSTS.
const renderingServer = `#!/bin/sh
mkdir -p /tmp/site/cgi-bin; cd /tmp/site
echo "data of $1" >data.txt
printf '#!/bin/sh\necho; echo "page with $(wget -qO- "$API_URL" 2>&1)"\n' >cgi-bin/page
printf '#!/bin/sh\necho; case ",$ALLOWED_HOSTS," in *,"${HTTP_HOST%%:*}",*) echo allowed;; *) echo refused;; esac\n' >cgi-bin/host
chmod +x cgi-bin/*
echo "$1 has started"
exec httpd -f -p "$2"
`

var _ = Describe("A project's URLs, variables and names", asDocker, medium, Ordered, ContinueOnFailure, func() {
	var p project
	BeforeAll(func() {
		p = newProject("compose.yaml", `
services:
  store_front:
    build: .
    command: [/serve, front, "3000"]
    ports: ["80:3000"]
    env_file: .env
    environment: {"ConnectionStrings:Default": "Server=db", "Keys:Private": "${FROM_THE_SHELL:-none}", API_HOST: "${PREVIEW_HOST_APP}"}
    healthcheck: {test: 'wget -qO- "$$OWN_URL"', interval: 1s}
  app:
    build: .
    command: [/serve, api, "8000"]
    ports: ["8000:8000"]
    env_file: .env
  warm_up:
    build: .
    command: [sh, -c, 'wget -qO- "$$API_URL"']
    env_file: .env
    depends_on: [app]
    x-preview: {job: true}
  say_hello:
    build: .
    command: [echo, hello]
x-preview: {app: store_front}
`, "Dockerfile", "FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37\nCOPY serve /serve\n", "serve", renderingServer, ".gitignore", ".env\n",
			".env.example", "API_URL=http://localhost:8000/data.txt\nOWN_URL=http://localhost/data.txt\nALLOWED_HOSTS=localhost,127.0.0.1\n")
		GinkgoT().Setenv("FROM_THE_SHELL", "hunter2")
		p.up()
	})
	plugin := func(command string, args ...string) string {
		return Output(p.plugin(command, append([]string{p.Name}, args...)...))
	}
	apiURL := func() string { return p.Status.URLs[0].URL }

	DescribeTable("are as under Docker", func(ask func() string, want string) { Expect(ask()).To(ContainSubstring(want)) },
		Entry("a server renders from the address that the browser uses", func() string { return p.page("/cgi-bin/page") }, "page with data of api"),
		Entry("a job calls that address", func() string { return plugin("logs", "-c", "warm_up") }, "data of api"),
		Entry("the page's host is allowed", func() string { return p.page("/cgi-bin/host") }, "allowed"),
		Entry("the API's host is allowed", func() string { return p.router.Page(apiURL() + "/cgi-bin/host") }, "allowed"),
		Entry("a service's host is a variable", func() string { return "//" + plugin("env", "API_HOST") + ":" }, "//app--project"),
		Entry("Vite allows the hosts", func() string { return plugin("exec", "--", "env") }, "__VITE_ADDITIONAL_SERVER_ALLOWED_HOSTS=project"),
		Entry("Rails allows the hosts", func() string { return plugin("env", "RAILS_DEVELOPMENT_HOSTS") }, ".localhost,app--project"),
		Entry("a variable has any name", func() string { return plugin("exec", "-c", "store_front", "--", "env") }, "ConnectionStrings:Default=Server=db"),
		Entry("so has a private one", func() string { return plugin("exec", "--", "env") }, "Keys:Private=hunter2"),
		Entry("the app has its service's name", func() string { return plugin("logs", "-c", "store_front") }, "front has started"),
		Entry("another service may be called app", func() string { return plugin("logs", "-c", "app") }, "api has started"),
		Entry("the status shows the names", func() string { return plugin("status") }, "\nstore_front "),
		Entry("the console shows them", func() string { return p.router.Page("http://localhost:8080/p/" + p.Name) }, ">store_front<"),
		Entry("a job is run again by its name", func() string { return plugin("rerun", "warm_up") }, "warm_up has run again"),
		Entry("a service that has ended is shown as such", func() string {
			Eventually(plugin).WithArguments("status").Should(MatchRegexp(`\nsay_hello +Completed`))
			return plugin("status")
		}, "it has completed"),
		Entry("and is run again by its name", func() string { return plugin("rerun", "say_hello") }, "say_hello has run again"),
	)

	It("lead a single image to its own URL with no helper, and to no other preview", func() {
		other := newProject("compose.yaml", `
services:
  web:
    image: busybox:1.37
    ports: ["3000:3000"]
    environment: {API_URL: "http://localhost:3000/data.txt"}
    command: [sh, -c, `+fmt.Sprintf("%q", strings.ReplaceAll(renderingServer, "$", "$$"))+`, serve, web, "3000"]
`)
		other.up()
		Expect(other.page("/cgi-bin/page")).To(ContainSubstring("page with data of web"))
		Expect(cluster.Pods(p.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(other.UID)})).To(HaveEach(HaveField("Spec.InitContainers", BeEmpty())))
		first := "Host: " + strings.TrimPrefix(p.Status.URL, "http://")
		Expect(Output(other.plugin("exec", other.Name, "--", "sh", "-c", `wget -qO- --header "$0" "$API_URL" 2>&1 || true`, first))).To(ContainSubstring("403"))
	})
})

var _ = It("runs a request whose .env Git ignores, on the example and the source's variables", asDocker, medium, func() {
	namespace, repo := installed(), startGitea().newRepository()
	repo.Commit(repo.Open(change.Change{Title: "Greet", Branch: "greet"}).Number, fstest.MapFS{
		"compose.yaml": {Data: []byte("services: {web_server: {image: '" + Image + "', user: '101', ports: ['8080:8080'], env_file: .env}}")},
		".env.example": {Data: []byte("GREETING=hello\nNAME=example\n")},
	})
	token, source := repo.source(namespace)
	token.Name, source.Name, source.Spec.SecretRef.Name = "greet-forge", "greet", "greet-forge"
	source.Spec.Template, source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{Variables: map[string]string{"NAME": "reviewer", "MARK": "!"}}
	cluster.Add(token, source)
	DeferCleanup(func() { cluster.Remove(source, token) })
	preview := ready(Preview(namespace, "greet-pr-1"))
	Expect(preview.Annotations[v1alpha1.AnnotationNotes]).To(HavePrefix(".env.example: it stands in for .env"))
	Expect(Output(outside("kubectl", "preview", "exec", preview.Name, "--namespace", namespace, "-c", "web_server", "--", "sh", "-c", "echo $GREETING $NAME$MARK"))).
		To(Equal("hello reviewer!"))
})

var _ = It("lets a pod call its own https URL, with the wildcard certificate", asDocker, medium, func() {
	namespace := ownNamespace("own-urls")
	certificate := TLSSecret(namespace, "wildcard", "*.preview.example.com")
	cluster.Add(certificate)
	installSmall(namespace, "settings.baseURL=https://preview.example.com", "settings.tlsSecret=wildcard")
	awaitOperator(namespace)
	preview := Stack(namespace, "shop", "callsOwnURL: true, image: 'nginxinc/nginx-unprivileged:1.28'")
	preview.Spec.Files = []v1alpha1.Files{{MountPath: "/ca.pem", Content: v1alpha1.Content{Text: new(string(certificate.Data[corev1.TLSCertKey]))}}}
	ready(start(preview))
	Expect(Kubectl(namespace, "exec", "deployment/"+preview.Status.DeploymentName, "--",
		"sh", "-c", `curl -sS --cacert /ca.pem -o /dev/null -w '%{http_code} %{scheme}' "$PREVIEW_URL"`)).To(MatchRegexp("(?i)^200 https$"))
})

var _ = It("shows the log of the operator's container that keeps a pod from starting", asDocker, func() {
	preview := start(Stack(installed(), "held-up", "files: [{mountPath: /site, fromImage: {path: /no-such-file, oneFile: true}}]"))
	Eventually(func() (string, error) {
		log, err := outside("kubectl", "preview", "logs", preview.Name, "--namespace", preview.Namespace).CombinedOutput()
		return string(log), err
	}).Should(And(ContainSubstring("the operator's container in the pod of app"), ContainSubstring("no-such-file")))
})
