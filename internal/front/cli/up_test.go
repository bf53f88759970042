package cli_test

import (
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

func gitHere(args ...string) { Run("git", append([]string{"-C", Must(os.Getwd())}, args...)...) }

var _ = Describe("up, given files or a port,", func() {
	BeforeEach(startManager)

	It("takes a Compose file for one, whatever its values hold", func() {
		inProject("stack.yaml", "services:\n  web:\n    image: shop:1\n    ports: [80]\n    environment:\n      A: |\n        {\"kind\": 1}\n")
		Expect(run("up -f stack.yaml")).To(succeedWith("^http://my-shop"))
	})

	It("applies every manifest, or none", func() {
		one, two := file(manifest("one", "")), file(manifest("two", ""))
		inProject("compose.yaml", shopFile)
		Expect(run("up -f", one, "-f", one)).To(failWith("one is there twice"))
		Expect(run("up other -f", one, "-f", two)).To(failWith("cannot all take one NAME"))
		Expect(run("up -f compose.yaml -f", one)).To(failWith("Run up once for each kind of file"))
		Expect(cluster.Refresh(Preview(namespace, "one"))).NotTo(Succeed())
		Expect(run("up -f", one, "-f", two)).To(succeedWith(`^http://one\..*\nhttp://two\.`))
	})

	It("changes only the port's number", func() {
		preview := up("shop")
		cluster.Edit(preview, func() {
			preview.Spec.Port = &v1alpha1.Port{ContainerPort: 80, SetEnv: new(false), AppProtocol: v1alpha1.AppProtocolH2C}
		})
		Expect(run("up shop --port 9000")).To(succeedWith("^http"))
		Expect(read("shop").Spec.Port).To(Equal(&v1alpha1.Port{ContainerPort: 9000, SetEnv: new(false), AppProtocol: v1alpha1.AppProtocolH2C}))
	})
})

var _ = Describe("up, in another folder than the one that made the preview,", func() {
	BeforeEach(startManager)

	project := func(image, origin string) {
		inProject("compose.yaml", "services: {web: {image: "+image+", ports: [80]}}")
		if origin != "" {
			gitHere("remote", "add", "origin", origin)
		}
	}
	BeforeEach(func() {
		project("shop:1", "git@example.com:acme/shop.git")
		Expect(run("up shop")).To(succeedWith("^http"))
	})
	runs := func(image string) OmegaMatcher { return HaveField("Spec.Image", BeEquivalentTo(image)) }

	DescribeTable("changes only what the flags name, until the file is named", func(origin string, recorded bool) {
		if preview := read("shop"); !recorded {
			cluster.Edit(preview, func() { delete(preview.Annotations, v1alpha1.AnnotationProject) })
		}
		project("blog:1", origin)
		Expect(run("up shop --ttl 4h")).To(And(succeedWith("^http"), HaveField("Err", ContainSubstring("only what the flags name"))))
		Expect(read("shop")).To(And(runs("shop:1"), HaveField("Spec.ExpiresAt.Time", BeTemporally(">", time.Now().Add(3*time.Hour)))))
		Expect(run("up shop")).To(failWith("up shop -f compose.yaml"))
		Expect(run("up shop --ttl 4h --images x/{{service}}:1")).To(failWith("was not made from the project in this folder"))
		Expect(run("up shop -f compose.yaml")).To(succeedWith("^http"))
		Expect(read("shop")).To(runs("blog:1"))
		Expect(run("up shop")).To(succeedWith("^http"))
	},
		Entry("in another repository", "https://example.com/acme/blog", true),
		Entry("in one with no origin", "", true),
		Entry("for a preview that names no project", "", false),
	)

	DescribeTable("updates it from a clone of the same repository", func(origin string) {
		project("shop:2", origin)
		Expect(run("up shop --ttl 4h")).To(succeedWith("^http"))
		Expect(read("shop")).To(runs("shop:2"))
	},
		Entry(nil, "https://user:token@example.com/Acme/shop"),
		Entry(nil, "ssh://git@example.com:2222/acme/shop.git"),
	)

	It("tells the projects of one repository apart", func() {
		Expect(os.Mkdir("blog", 0o755)).To(Succeed())
		Expect(os.WriteFile("blog/compose.yaml", []byte("services: {web: {image: blog:1, ports: [80]}}"), 0o600)).To(Succeed())
		Expect(os.Chdir("blog")).To(Succeed())
		Expect(run("up shop")).To(failWith("but from one in a folder named my-shop"))
	})
})
