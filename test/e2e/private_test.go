package e2e_test

import (
	"crypto/rand"
	"encoding/base64"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A value from an ignored .env", func() {
	const project = `services:
  web:
    image: ` + Image + `
    user: "101"
    ports: ["80:8080"]
    environment: {API_KEY: null, CALLBACK: "http://localhost/?key=${API_KEY}"}
    secrets: [token]
    healthcheck: {test: "grep -qxF '${API_KEY}' /run/secrets/token"}
    depends_on: {migrate: {condition: service_completed_successfully}}
  migrate:
    image: ` + Image + `
    user: "101"
    secrets: [token]
    entrypoint: [grep, -qxF, "${API_KEY}", /run/secrets/token]
secrets:
  token: {environment: API_KEY}
`

	It("reaches the container, shows nowhere else, and rolls the preview only when it changes", func() {
		namespace, folder := installed(), GinkgoT().TempDir()
		plugin, preview := asDeveloper(namespace), Preview(namespace, "private")
		DeferCleanup(Kubectl, namespace, "delete", "rolebinding", "test-preview-developer")
		DeferCleanup(func() { cluster.Remove(preview) })
		write := func(name, content string) {
			Expect(os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600)).To(Succeed())
		}
		run := func(line string) string {
			GinkgoHelper()
			command := plugin(line)
			command.Dir = folder
			output, err := command.CombinedOutput()
			Expect(err).NotTo(HaveOccurred(), string(output))
			return string(output)
		}
		key := rand.Text()
		write("compose.yaml", project)
		write(".gitignore", ".env\n")
		write(".env", "API_KEY='"+key+"$(HOME)'\n")
		git(folder, "init")
		git(folder, "add", ".")
		git(folder, "commit", "--message", "Start")

		said := run("up private")
		ready(preview)
		value := key + "$(HOME)"
		Expect(runIn(preview, "app", "sh", "-c", `echo "$API_KEY $CALLBACK $(cat /run/secrets/token)"`)).To(Equal(value + " " + preview.Status.URL + "/?key=" + value + " " + value))

		By("looking wherever someone without the right to Secrets can")
		console := forward(namespace, "service/"+v1alpha1.ConsoleName, 8080)
		page := console.Page("http://localhost:8080/p/private")
		Expect(page).To(And(HavePrefix("200"), ContainSubstring("migrate")))
		for place, text := range map[string]string{
			"the plugin's output": said + run("status private") + run("status private -o yaml") + run("logs private") + run("logs private -c migrate"),
			"the objects":         Kubectl(namespace, "get", "previewapps,configmaps,pods,deployments,replicasets,jobs,events", "--show-managed-fields", "--output", "json"),
			"the operator's logs": Kubectl(namespace, "logs", "--selector", "app.kubernetes.io/name in (preview-operator,preview-router,preview-console)", "--tail", "-1"),
			"the pages":           page + console.Page("http://localhost:8080/") + viaRouter(namespace).Page(preview.Status.URL),
		} {
			Expect(text).NotTo(Or(ContainSubstring(key), ContainSubstring(base64.StdEncoding.EncodeToString([]byte(key[:24])))), place)
		}

		By("running up again")
		before := podsOf(preview)
		run("up private")
		Expect(podsOf(preview)).To(ConsistOf(before))

		By("changing the value")
		write(".env", "API_KEY=changed\n")
		run("up private")
		Expect(runIn(preview, "app", "sh", "-c", `echo "$API_KEY"`)).To(Equal("changed"))
	})
})
