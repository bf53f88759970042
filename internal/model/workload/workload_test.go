package workload_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

var _ = It("hands an heir the app's mounts, files, folder and user, but not its place or its names", func() {
	const app = `volumes: [{name: v}], mounts: [{volume: v, mountPath: /v}], files: [{mountPath: /f, text: f}], workingDir: /srv, runAsImageUser: true, runAsGroup: 5,
		after: [], aliases: [web], anyPort: true, extraPorts: [{containerPort: 1}], healthCommand: [ping], `
	heir := named(app+"components: [{name: w}]", "w")
	Expect(heir).To(And(HaveField("Volumes", HaveLen(1)), HaveField("Files", HaveLen(1)), HaveField("WorkingDir", "/srv"), HaveField("AsImageUser()", true),
		HaveField("RunAsGroup", HaveValue(BeEquivalentTo(5))), HaveField("After", BeNil()), HaveField("Network", BeZero()), HaveField("HealthCommand", BeEmpty())))
	Expect(named(app+"jobs: [{name: j, runAsUser: 7}]", "j").AsImageUser()).To(BeFalse())
	Expect(named("runAsUser: 7, jobs: [{name: j, runAsImageUser: true}]", "j").RunAsUser).To(BeNil())
	Expect(named(app+"jobs: [{name: j, image: own}]", "j").Container).To(BeZero())
})

var _ = DescribeTable("A workload calls web", func(want bool, values ...string) {
	for _, value := range values {
		name, text, _ := strings.Cut(value, "=")
		Expect(workload.Workload{Container: v1alpha1.Container{Env: []v1alpha1.EnvVar{{Name: name, Value: text}}}}.Calls("web")).To(Equal(want), value)
	}
},
	Entry("by an address", true, "A=http://web/", "A=u:p@web/db", "A=web:80", "A=a:1,web:2", "API_HOST=web", "SERVERS=a,web", "A=--host web", "A=upstream x { server web; }"),
	Entry("but not by the mere word", false, "MARIADB_DATABASE=web", "A=http://webhook/", "A=my-web:80", "API_HOST=web.example.com", "A=postgres://web@db/web", "A=/srv/web"),
)
