package e2e_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	sdk "code.gitea.io/sdk/gitea"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// checkout is a working copy of a repository on Gitea.
type checkout struct{ folder string }

// commit writes pairs of a path and its content, and pushes them to a branch.
func (c checkout) commit(branch string, files ...string) string {
	GinkgoHelper()
	for ; len(files) > 0; files = files[2:] {
		path := filepath.Join(c.folder, files[0])
		Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		Expect(os.WriteFile(path, []byte(files[1]), 0o644)).To(Succeed())
	}
	git(c.folder, "add", ".")
	git(c.folder, "commit", "--allow-empty", "--message", "Change")
	git(c.folder, "push", "origin", "HEAD:refs/heads/"+branch)
	return git(c.folder, "rev-parse", "HEAD")
}

// run runs a command of the plugin in the working copy.
func (c checkout) run(command *exec.Cmd) string {
	GinkgoHelper()
	command.Dir = c.folder
	return Output(command)
}

func engine() string  { return cmp.Or(os.Getenv("CONTAINER_TOOL"), "docker") }
func builder() string { return strings.Fields(engine())[0] }

var _ = Describe("A repository's Compose file", Ordered, medium, func() {
	var (
		repo          *repository
		work          checkout
		router        Visitor
		first, second *v1alpha1.PreviewApp
		source        *v1alpha1.PreviewSource
	)
	images := func() string { return cluster.Repository + "/blog-{{service}}:{{sha}}" }
	build := func() string {
		return work.run(outside("kubectl", "preview", "build", "--builder", builder(), "--platform", "linux/"+runtime.GOARCH, "--images", images()))
	}
	open := func(branch string) {
		reply(repo.as("dev").CreatePullRequest("dev", repo.name, sdk.CreatePullRequestOption{Title: branch, Head: branch, Base: "main"}))
	}
	runs := func(preview *v1alpha1.PreviewApp, commit string) {
		GinkgoHelper()
		cluster.Await(preview, HaveField("Status.RunningCommit", commit), HaveReason(v1alpha1.ReasonAvailable))
	}
	const small = "services:\n  web:\n    image: " + Image + "\n    ports: ['80:8080']\n"

	BeforeAll(func() {
		enforce(installed(), "baseline")
		DeferCleanup(enforce, installed(), "restricted")
		repo, router, work = sharedGitea.newRepository(), viaRouter(installed()), checkout{GinkgoT().TempDir()}
		first, second = Preview(installed(), "blog-pr-1"), Preview(installed(), "blog-pr-2")
		git(work.folder, "clone", "http://dev:"+password+"@"+repo.address+"/dev/"+repo.name, ".")
		Expect(os.CopyFS(work.folder, os.DirFS(Path("test/e2e/testdata/blog")))).To(Succeed())

		secret := &corev1.Secret{ObjectMeta: Meta(installed(), "blog-forge"), StringData: map[string]string{"url": "http://" + sharedGitea.host(), "token": repo.token}}
		secret.Labels = map[string]string{v1alpha1.LabelForge: "true"}
		cluster.Add(secret)
		ApplyText(installed(), `{apiVersion: platform.neuralops.ca/v1alpha1, kind: PreviewSource, metadata: {name: blog}, spec: {provider: Gitea, intervalSeconds: 5,
			secretRef: {name: blog-forge}, repository: "http://`+sharedGitea.host()+"/dev/"+repo.name+`", from: {images: "`+images()+`"}, filter: {excludePaths: ["**/*.md"]}}}`, "\t", " ")
		source = &v1alpha1.PreviewSource{ObjectMeta: Meta(installed(), "blog")}
		DeferCleanup(func() { cluster.Remove(source, secret) })
	})

	It("is built by one command, and served for its pull request", func() {
		commit := work.commit("one")
		open("one")
		Expect(build()).To(Equal(cluster.Repository + "/blog-wordpress:" + commit))
		runs(first, commit)
		Expect(router.Page(first.Status.URL)).To(And(ContainSubstring("<title>The first edition"), ContainSubstring(first.Status.URL+"/")))
		Expect(router.Page("http://mail--blog-pr-1.localhost:8080/api/v1/messages")).To(ContainSubstring("New WordPress Site"))
		Eventually(repo.comments).Should(ContainElement(And(ContainSubstring(": Ready"), ContainSubstring("adminer--blog-pr-1"), ContainSubstring("Job `install`: done"))))
	})

	It("changes one preview alone for a new variable and a new service, and restarts no database", func() {
		git(work.folder, "switch", "--detach", "origin/main")
		commit := work.commit("two", "compose.yaml", small)
		open("two")
		runs(second, commit)
		untouched := func() []types.UID {
			var uids []types.UID
			for _, name := range []string{"blog-db", "mail"} {
				uids = append(uids, cluster.Pods(first.Namespace, render.Selector(first, name))[0].UID)
			}
			return append(uids, podsOf(second)...)
		}
		before := untouched()
		git(work.folder, "switch", "--detach", "origin/one")
		commit = work.commit("one", "compose.preview.yaml", "services:\n  wordpress: {environment: {SEARCH: 'http://search:8080'}}\n  search: {image: '"+Image+"'}\n")
		build()
		runs(first, commit)
		Expect(runIn(first, "app", "php", "-r", `echo file_get_contents(getenv("SEARCH"));`)).To(ContainSubstring(welcome))
		Expect(untouched()).To(Equal(before))
	})

	It("keeps serving when a commit breaks the file, and the comment has the line", func() {
		commit := work.commit("one", "compose.preview.yaml", "services:\n  wordpress:\n    enviroment: {}\n")
		Eventually(repo.comments).Should(ContainElement(ContainSubstring("compose.preview.yaml:3: service wordpress: enviroment")))
		Eventually(repo.Status).WithArguments(commit).Should(HaveField("State", change.Failure))
		Expect(router.Page(ready(first).Status.URL)).To(ContainSubstring("<title>The first edition"))
	})

	It("gives no preview to a request that changes only the docs", func() {
		git(work.folder, "switch", "--detach", "origin/main")
		work.commit("docs", "docs/news.md", "News")
		open("docs")
		cluster.Await(source, HaveField("Status.PullRequests", ContainElement(And(HaveField("Number", int64(3)), HaveField("Skipped", BeEquivalentTo("Paths"))))))
	})

	It("lets no branch reach a Secret or a ServiceAccount, or open its preview to all", func() {
		secret, account := &corev1.Secret{ObjectMeta: Meta(installed(), "payments")}, &corev1.ServiceAccount{ObjectMeta: Meta(installed(), "payments")}
		secret.Labels, account.Labels = map[string]string{v1alpha1.LabelUsable: "true"}, map[string]string{v1alpha1.LabelUsable: "true"}
		cluster.Add(secret, account)
		DeferCleanup(func() { cluster.Remove(secret, account) })
		git(work.folder, "switch", "--detach", "origin/two")
		const manifest = "apiVersion: platform.neuralops.ca/v1alpha1\nkind: PreviewApp\nmetadata: {name: a}\nspec:\n  image: " + Image + "\n  "
		generation := second.Generation
		for _, file := range []string{
			small + "    secrets: [payments]\nsecrets: {payments: {external: true}}\n", small + "x-preview: {access: Public}\n",
			small + "    env_file: /var/run/secrets/kubernetes.io/serviceaccount/token\n",
			manifest + "envFrom: [{secretRef: {name: payments}}]\n", manifest + "serviceAccountName: payments\n", manifest + "access: Public\n",
		} {
			Eventually(repo.Status).WithArguments(work.commit("two", "compose.yaml", file)).Should(HaveField("State", change.Failure), file)
		}
		cluster.Await(second, HaveField("Generation", generation), HaveField("Spec.Access", v1alpha1.AccessPrivate))
	})

	It("runs from a laptop too, with what is not committed under a name of its own", func() {
		laptop, plugin := checkout{GinkgoT().TempDir()}, asDeveloper(installed())
		DeferCleanup(Kubectl, installed(), "delete", "rolebinding", "test-preview-developer")
		git(laptop.folder, "init")
		git(laptop.folder, "commit", "--allow-empty", "--message", "Start")
		PushPage(cluster.Repository+"/page:base", "committed")
		for name, content := range map[string]string{
			"compose.yaml": "services: {web: {build: ., ports: ['80:8080']}}", "index.html": "from a laptop",
			"Dockerfile": "FROM " + cluster.Repository + "/page:base\nCOPY --chmod=644 index.html /usr/share/nginx/html/\n",
		} {
			Expect(os.WriteFile(filepath.Join(laptop.folder, name), []byte(content), 0o600)).To(Succeed())
		}
		url := laptop.run(plugin("up laptop --build --builder", builder(), "--platform", "linux/"+runtime.GOARCH, "--images", images()))
		preview := Preview(installed(), "laptop")
		DeferCleanup(func() { cluster.Remove(preview) })
		Expect(router.Page(url)).To(Equal("200 from a laptop"))
		Expect(string(ready(preview).Spec.Image)).To(ContainSubstring("-changed-"))

		By("running a rebuilt image, although the node has the one before")
		before := preview.Spec.Image
		laptop.run(plugin("up laptop --build --rebuild --builder", builder(), "--platform", "linux/"+runtime.GOARCH, "--images", images()))
		Expect(ready(preview).Status.Image).To(And(Not(BeEquivalentTo(before)), ContainSubstring("-rebuilt-")))
	})
})
