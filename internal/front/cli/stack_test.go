package cli_test

import (
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("shows a stack's jobs and every URL", func() {
	startManager()
	sample := strings.Replace(string(Must(os.ReadFile(Path("config/samples/wordpress.yaml")))), "preview-demo", namespace, 1)
	Expect(run("up -f", file(sample))).To(And(succeedWith(`^http://blog\.localhost:8080\n$`), HaveField("Err", ContainSubstring("mail is at http://mail--blog.localhost:8080"))))
	Expect(run("list")).To(succeedWith(`MORE URLS +JOBS\n.* http://mail--blog\S+ http://adminer--blog\S+ +install done\n`))
	Expect(run("status blog")).To(succeedWith(`(?s)URL of mail: +http://mail--blog.*Jobs: +install done\n.*\ninstall +Available`))
	Expect(run("logs blog -c instal")).To(failWith("db, mail, install, app"))
	Expect(run("open blog mial")).To(failWith(`no host "mial"; it has mail, adminer`))
})

var _ = It("changes only the order when a file replaces the default with an empty one", func() {
	startManager()
	Expect(run("up -f", file(manifest("shop", "  jobs: [{name: a, args: [a]}]")))).To(succeedWith("^http"))
	Expect(run("up -f", file(manifest("shop", "  jobs: [{name: a, args: [a]}]\n  after: []")))).To(succeedWith("^http"))
	Expect(read("shop").Spec).To(And(HaveField("After", And(BeEmpty(), Not(BeNil()))), HaveField("Jobs", HaveLen(1))))
})
