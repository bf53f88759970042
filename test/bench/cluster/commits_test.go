package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

const (
	commitSamples = 5
	pollSeconds   = 5
	giteaPassword = "test-password"
)

// In fourBuilt, only api has a health check that gates. A new pod of any other service must first stay up for 5 s.
const fourBuilt = `services:
  web: {build: web, ports: ['80:8080'], depends_on: {api: {condition: service_healthy}}}
  api: {build: api, expose: [8080], healthcheck: {test: test -f /usr/share/nginx/html/index.html, interval: 1s}}
  search: {build: search, expose: [8080]}
  admin: {build: admin, expose: [8080]}
`

// forgeSite is an install beside a real Gitea.
type forgeSite struct {
	RealCluster
	namespace, gitea, plugin string
}

// BenchmarkCommits follows commits to a project of four built services, whose images are named with {{content}}.
func BenchmarkCommits(b *testing.B) {
	s := newForgeSite(b)
	site{RealCluster: s.RealCluster, namespace: s.namespace}.letManagerAskRegistry()
	b.Run("FourServices", s.fourServices)
	b.Run("50000Files", s.manyFiles)
}

func newForgeSite(b *testing.B) forgeSite {
	b.Helper()
	RegisterTestingT(b)
	s := forgeSite{RealCluster: ConnectReal()}
	Expect(os.Getenv("CLUSTER_DRIVER")).To(Equal("node"), "this benchmark needs CLUSTER_DRIVER=node")
	s.Make("0.3.0", "image-push", "install")
	s.namespace, s.plugin = s.Namespace("bench", "baseline"), Build("kubectl-preview", b.TempDir())
	b.Cleanup(func() { Run("kubectl", "delete", "namespace", s.namespace, "--wait=false") })
	Apply(s.namespace, "test/e2e/testdata/gitea.yaml", "MAX_RESPONSE_ITEMS = 3", "MAX_RESPONSE_ITEMS = 50")
	ApplyText(s.namespace, Run("kubectl", "kustomize", "config/operator"), "example.com/preview-operator:latest", s.Repository+"/preview-operator:v0.3.0")
	AwaitDeployments(s.namespace, v1alpha1.ManagerName, "gitea")
	s.gitea = s.Pods(s.namespace, map[string]string{"app": "gitea"})[0].Status.PodIP + ":3000"
	return s
}

// request is a pull request with its checkout, its source and its preview.
type request struct {
	forgeSite
	name, folder, images string
	dev                  *sdk.Client
	preview              *v1alpha1.PreviewApp
}

func reply[T any](value T, _ *sdk.Response, err error) T { return Must(value, err) }

func (s forgeSite) clone(b *testing.B, name string) request {
	b.Helper()
	r := request{forgeSite: s, name: name, folder: b.TempDir(), images: s.Repository + "/" + name + "-{{service}}:{{content}}", preview: Preview(s.namespace, name+"-pr-1")}
	r.dev = Must(sdk.NewClient("http://"+s.gitea, sdk.SetBasicAuth("dev", giteaPassword), sdk.SetGiteaVersion("")))
	reply(r.dev.CreateRepo(sdk.CreateRepoOption{Name: name, AutoInit: true, DefaultBranch: "main"}))
	r.git("clone", "http://dev:"+giteaPassword+"@"+s.gitea+"/dev/"+name, ".")
	for _, service := range []string{"web", "api", "search", "admin"} {
		r.write(service+"/Dockerfile", "FROM docker.io/"+Image+"\nCOPY index.html /usr/share/nginx/html/\n")
		r.write(service+"/.dockerignore", "**/node_modules\n**/*.md\n")
		r.write(service+"/index.html", service)
	}
	r.write("compose.yaml", fourBuilt)
	return r
}

func (r request) git(args ...string) string {
	return Run("git", append([]string{"-C", r.folder, "-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "gc.auto=0"}, args...)...)
}

func (r request) write(name, text string) {
	Expect(os.MkdirAll(filepath.Dir(filepath.Join(r.folder, name)), 0o755)).To(Succeed())
	Expect(os.WriteFile(filepath.Join(r.folder, name), []byte(text), 0o644)).To(Succeed())
}

func (r request) commit() string {
	r.git("add", ".")
	r.git("commit", "--quiet", "--message", "Change")
	return r.git("rev-parse", "HEAD")
}

func (r request) push() { r.git("push", "origin", "HEAD:refs/heads/change") }

func (r request) open() (remove func()) {
	reply(r.dev.CreatePullRequest("dev", r.name, sdk.CreatePullRequestOption{Title: "Change", Head: "change", Base: "main"}))
	secret, source := r.source()
	r.Add(secret, source)
	return func() { r.Remove(source, secret) }
}

func (r request) source() (*corev1.Secret, *v1alpha1.PreviewSource) {
	token := reply(r.dev.CreateAccessToken(sdk.CreateAccessTokenOption{Name: r.name, Scopes: []sdk.AccessTokenScope{"write:repository", "write:issue", "read:user"}}))
	secret := &corev1.Secret{ObjectMeta: Meta(r.namespace, r.name), StringData: map[string]string{"url": "http://" + r.gitea, "token": token.Token}}
	secret.Labels = map[string]string{v1alpha1.LabelForge: "true"}
	return secret, &v1alpha1.PreviewSource{ObjectMeta: Meta(r.namespace, r.name), Spec: v1alpha1.PreviewSourceSpec{
		Provider: v1alpha1.ProviderGitea, Repository: "http://" + r.gitea + "/dev/" + r.name, SecretRef: v1alpha1.Reference{Name: v1alpha1.ObjectName(r.name)},
		IntervalSeconds: pollSeconds, From: &v1alpha1.From{Images: v1alpha1.Image(r.images)},
	}}
}

func (r request) runPlugin(args ...string) string {
	command := Command(r.plugin, append(args, "--images", r.images)...)
	command.Dir = r.folder
	return Output(command)
}

// build returns the names of the project's images.
func (r request) build() sets.Set[string] {
	return sets.New(strings.Fields(r.runPlugin("build", "--builder", "buildah", "--platform", "linux/"+runtime.GOARCH))...)
}

func (r request) awaitGreen(commit string) time.Time {
	Eventually(func() []*sdk.Status { return reply(r.dev.GetCombinedStatus("dev", r.name, commit)).Statuses }).
		WithPolling(100 * time.Millisecond).Should(ContainElement(HaveField("State", sdk.StatusSuccess)))
	return time.Now()
}

func (r request) pods() sets.Set[types.UID] {
	all := sets.New[types.UID]()
	for _, pod := range r.Pods(r.namespace, map[string]string{v1alpha1.LabelPreview: r.preview.Name}) {
		if pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil {
			all.Insert(pod.UID)
		}
	}
	return all
}

func isReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue })
}

// fourServices pushes each commit and then builds it, as CI does.
func (s forgeSite) fourServices(b *testing.B) {
	b.Helper()
	r := s.clone(b, "shop")
	first := r.commit()
	r.push()
	images := r.build()
	defer r.open()()
	r.awaitGreen(first)
	samples := map[string][]float64{}
	record := func(what string, from, to time.Time) { samples[what] = append(samples[what], to.Sub(from).Seconds()) }
	for i := range commitSamples {
		for service, kind := range map[string]string{"api": "checked", "search": "unchecked"} {
			before := r.pods()
			ready := Anticipate(r.Cluster, &corev1.PodList{}, r.namespace, 1, func(pod *corev1.Pod) bool {
				return pod.Labels[v1alpha1.LabelWorkload] == service && !before.Has(pod.UID) && pod.DeletionTimestamp == nil && isReady(pod)
			})
			r.write(service+"/index.html", fmt.Sprint(i))
			commit := r.commit()
			r.push()
			built := r.build()
			pushed, green := time.Now(), r.awaitGreen(commit)
			record("s-"+kind+"-built-to-green", pushed, green)
			record("s-"+kind+"-ready-to-green", ready().Last(), green)
			Expect(built.Difference(images)).To(HaveLen(1), "new images")
			Eventually(r.pods).Should(HaveLen(4))
			Expect(r.pods().Difference(before)).To(HaveLen(1), "new pods")
			images = built
		}
		before := r.pods()
		r.write("README.md", fmt.Sprint(i))
		r.write("api/README.md", fmt.Sprint(i))
		commit := r.commit()
		time.Sleep(time.Duration(i) * pollSeconds * time.Second / commitSamples) // The pushes spread over the time between two polls.
		r.push()
		pushed := time.Now()
		record("s-readme-to-green", pushed, r.awaitGreen(commit))
		Expect(r.build()).To(Equal(images))
		Expect(r.pods()).To(Equal(before))
	}
	b.ReportMetric(0, "ns/op")
	for unit, values := range samples {
		b.ReportMetric(Median(values), unit)
		b.ReportMetric(slices.Max(values), unit+"-max")
	}
}

// reads counts the calls for Git objects in Gitea's log. Only the manager makes those.
func (r request) reads() (count float64) {
	for line := range strings.Lines(Kubectl(r.namespace, "logs", "deployment/gitea")) {
		if strings.Contains(line, "completed GET /api/v1/repos/dev/"+r.name+"/git/") {
			count++
		}
	}
	return count
}

// manyFiles has 500 folders of 100 files in one context, into each of which a pattern reaches. It builds nothing.
func (s forgeSite) manyFiles(b *testing.B) {
	b.Helper()
	r := s.clone(b, "large")
	for i := range 50_000 {
		r.write(fmt.Sprintf("api/src/area-%d/part-%d/file-%d.js", i/2500, i/100, i), fmt.Sprint(i/10))
	}
	commit := r.commit()
	r.push()
	var before float64
	measure := func(what string) {
		began := time.Now()
		Eventually(func() (*v1alpha1.PreviewApp, error) { return r.preview, r.Refresh(r.preview) }).WithTimeout(20 * time.Minute).
			Should(HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationCommit, commit)))
		b.ReportMetric(time.Since(began).Seconds(), "s-"+what)
		converted, reads := r.runPlugin("convert", "--offline"), r.reads()
		b.ReportMetric(reads-before, "reads-"+what)
		before = reads
		for _, w := range workload.All(&r.preview.Spec.AppSpec) {
			Expect(converted).To(ContainSubstring(w.Image), "the plugin's name")
		}
	}
	defer r.open()()
	measure("first")
	for what, file := range map[string]string{"edit": "api/src/area-3/part-77/file-7700.js", "readme": "README.md"} {
		r.write(file, what)
		commit = r.commit()
		r.push()
		measure(what)
	}
	b.ReportMetric(0, "ns/op")
}
