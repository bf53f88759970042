package cli_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
	. "neuralops.ca/preview-operator/test/harness"
)

// inProject moves to a new repository with these pairs of a path and its content, and returns its commit.
func inProject(files ...string) string {
	folder := filepath.Join(GinkgoT().TempDir(), "My_Shop")
	for ; len(files) > 0; files = files[2:] {
		path := filepath.Join(folder, files[0])
		Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		Expect(os.WriteFile(path, []byte(files[1]), 0o600)).To(Succeed())
	}
	git := func(args ...string) string {
		return Run("git", append([]string{"-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	}
	git("init")
	git("add", ".")
	git("commit", "--message", "Start")
	commit := git("rev-parse", "HEAD")
	DeferCleanup(os.Chdir, Must(os.Getwd()))
	Expect(os.Chdir(folder)).To(Succeed())
	return commit
}

const shopFile = `services:
  web: {build: {context: app, dockerfile: web.Dockerfile, target: dev, args: {A: "b c"}}, ports: ["80:3000"], environment: {MODE: "${MODE:-dev}"}}
  db: {image: postgres, volumes: ["./data:/rows"]}
`

var _ = Describe("convert", func() {
	It("needs no cluster, names the preview after the folder, and reads the environment", func() {
		commit := inProject("compose.yaml", shopFile, ".gitignore", "data\n", "data/PG_VERSION", "17", "app/main.go", "")
		GinkgoT().Setenv("MODE", "test")
		kubeconfig = "/nonexistent"
		Expect(os.Chdir("app")).To(Succeed())
		got := run("convert --images example.com/{{service}}:{{shortSha}}")
		const explanation = "explanation: ../compose.yaml:3: service db: it gets a volume"
		Expect(got.Err).NotTo(ContainSubstring(explanation))
		Expect(run("convert --explain --offline --images example.com/{{service}}:1").Err).To(ContainSubstring(explanation))
		preview := Only[*v1alpha1.PreviewApp](Decode([]byte(got.Out)))
		Expect(preview).To(And(HaveField("Name", "my-shop"), HaveField("Spec.Image", BeEquivalentTo("example.com/web:"+commit[:7])),
			HaveField("Spec.Env", ContainElement(HaveField("Value", "test")))))
	})

	It("names a branch's images as a source does, also where CI has checked out only its commit", func() {
		inProject("compose.yaml", shopFile)
		const line = "convert --offline --images example.com/web:{{number}}-{{branch}}"
		tag := Must(placeholder.Of(change.Change{Kind: change.Branch, Branch: "release/1.2"}).Fill("image: example.com/web:{{number}}-{{branch}}\n", nil))
		for _, name := range []string{"GITHUB_REF", "CI_MERGE_REQUEST_IID", "GITHUB_HEAD_REF", "GITHUB_REF_TYPE", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "CI_COMMIT_BRANCH"} {
			GinkgoT().Setenv(name, "")
		}
		Run("git", "-C", Must(os.Getwd()), "switch", "--create", "release/1.2")
		Expect(run(line)).To(succeedWith(tag))
		Run("git", "-C", Must(os.Getwd()), "switch", "--detach")
		Expect(run(line)).To(failWith("--branch"))
		Expect(run(line, "--branch", "release/1.2")).To(succeedWith(tag))
		GinkgoT().Setenv("CI_COMMIT_BRANCH", "release/1.2")
		Expect(run(line)).To(succeedWith(tag))
		GinkgoT().Setenv("GITHUB_REF", "refs/pull/12/merge")
		Expect(run(line)).To(succeedWith("web:12-release-1-2-"))
		Expect(run(line, "--number=7")).To(succeedWith("web:7-release-1-2-"))
	})

	It("names the way out", func() {
		inProject("deploy/stack.yml", shopFile)
		Expect(run("convert")).To(failWith("compose.yaml: there is no such file"))
		Expect(run("convert -f deploy/stack.yml")).To(failWith("deploy/stack.yml:2: service web: build: its image needs a name in a registry. Give --images"))
		Expect(run("convert -f deploy/stack.yml --images a:{{commit}}")).To(failWith(`"{{commit}}" is not a placeholder`))
		Expect(run("convert -f deploy/stack.yml --env-file gone")).To(failWith("gone: the repository lacks it"))
	})
})

var _ = Describe("up, in a folder with a Compose file,", func() {
	BeforeEach(startManager)

	It("runs that, and then keeps what such a file cannot say", func() {
		inProject("compose.yaml", shopFile, "other.yml", "services: {web: {environment: {MODE: other}}, db: {volumes: ['rows:/rows']}}\nvolumes: {rows: }",
			"compose.preview.yaml", "services: {db: {volumes: ['rows:/rows']}}\nvolumes: {rows: {x-preview: {size: 2Gi}}}")
		Expect(run("up --images example.com/web:1 --replicas 2")).To(succeedWith(`^http://my-shop\.localhost:8080\n$`))
		preview := read("my-shop")
		cluster.Edit(preview, func() { preview.Spec.Access = v1alpha1.AccessPublic })
		Expect(run("up my-shop -f compose.yaml -f other.yml --images example.com/web:2")).To(succeedWith("^http"))
		Expect(read("my-shop").Spec).To(And(HaveField("Image", BeEquivalentTo("example.com/web:2")), HaveField("Env", ContainElement(HaveField("Value", "other"))),
			HaveField("Access", v1alpha1.AccessPublic), HaveField("Replicas", int32(2)), HaveField("Volumes", ContainElement(HaveField("Size", "2Gi")))))
	})

	It("calls a workload by its service's name, until a manifest replaces the project", func() {
		inProject("compose.yaml", "services: {my_web: {image: example.com/web, user: '1', ports: ['80:8080']}}")
		Expect(run("up")).To(succeedWith("^http"))
		Expect(run("logs my-shop -c db")).To(failWith(`has no workload "db"; it has my_web`))
		Expect(run("up -f", file(manifest("my-shop", "")))).To(succeedWith("^http"))
		Expect(run("logs my-shop -c my_web")).To(failWith("it has app"))
	})

	It("leaves the file alone for an image, or for a preview that no such file made", func() {
		inProject("compose.yaml", shopFile)
		up("plain")
		Expect(run("up plain --ttl 3h")).To(succeedWith("^http"))
		Expect(read("plain").Spec.Dependencies).To(BeEmpty())
		Expect(run("up --build -f", file(manifest("one", "")))).To(failWith("is no Compose file"))
	})
})
