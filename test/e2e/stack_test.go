package e2e_test

import (
	"context"
	"encoding/json"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// podsNamed lists the pods of one workload that are not ending.
func podsNamed(preview *v1alpha1.PreviewApp, workload string) (names []string) {
	for _, pod := range cluster.Pods(preview.Namespace, render.Selector(preview, workload)) {
		if pod.DeletionTimestamp == nil {
			names = append(names, pod.Name)
		}
	}
	return names
}

func runIn(preview *v1alpha1.PreviewApp, workload string, command ...string) string {
	GinkgoHelper()
	Eventually(podsNamed).WithArguments(preview, workload).Should(HaveLen(1))
	return Kubectl(preview.Namespace, append([]string{"exec", podsNamed(preview, workload)[0], "--"}, command...)...)
}

var _ = Describe("The WordPress sample", Ordered, long, func() {
	const content = "Seen by the worker"
	var (
		blog      *v1alpha1.PreviewApp
		developer Cluster
		plugin    func(string, ...string) *exec.Cmd
		router    Visitor
		// upload is the file's path below the site.
		upload string
	)
	php := func(code string) string {
		return runIn(blog, "app", "php", "-r", `require "/var/www/html/wp-load.php"; `+code)
	}
	change := func(edit func()) {
		GinkgoHelper()
		developer.Edit(blog, edit)
		ready(blog)
	}
	uploadIsThere := func() {
		GinkgoHelper()
		Expect(router.Page(blog.Status.URL + upload)).To(Equal("200 " + content))
		Expect(runIn(ready(blog), "worker", "cat", "/var/www/html"+upload)).To(Equal(content))
	}

	BeforeAll(func() {
		blog, plugin, router = Blog(installed()), asDeveloper(installed()), viaRouter(installed())
		developer = Connect(cluster.As(installed() + ":preview-developer"))
		DeferCleanup(Kubectl, installed(), "delete", "rolebinding", "test-preview-developer")
		developer.Add(blog)
		DeferCleanup(func() { cluster.Remove(blog) })
	})

	It("starts in order, from a developer's one manifest, with a URL for each page", func() {
		Expect(router.Page(ready(blog).Status.URL)).To(ContainSubstring("<title>Blog"))
		Expect(cluster.Pods(blog.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(blog.UID)})).
			To(And(HaveLen(6), HaveEach(HaveField("Status.ContainerStatuses", ConsistOf(HaveField("RestartCount", int32(0)))))))
		Expect(router.Page(blog.Status.URLs[1].URL)).To(ContainSubstring("Login - Adminer"))
		Expect(php(`echo ini_get("upload_max_filesize"), " ", getenv("PREVIEW_URL_MAIL");`)).To(Equal("8M http://mail--blog.localhost:8080"))
		Expect(Output(plugin("status blog"))).To(And(ContainSubstring("install done"), ContainSubstring(blog.Status.URLs[0].URL)))
		Expect(plugin("logs blog -c install").Run()).To(Succeed())
	})

	It("shows an upload to the worker", func() {
		request := Must(http.NewRequestWithContext(ctx, http.MethodPost, blog.Status.URL+"/?rest_route=/wp/v2/media", strings.NewReader(content)))
		request.Header = http.Header{"Content-Type": {"text/plain"}, "Content-Disposition": {"attachment; filename=note.txt"}}
		request.SetBasicAuth("admin", php(`echo WP_Application_Passwords::create_new_application_password(1, ["name" => "test"])[0];`))
		response := Must(router.Do(request))
		defer response.Body.Close()
		var media struct {
			URL string `json:"source_url"`
		}
		Expect(response).To(HaveHTTPStatus(http.StatusCreated))
		Expect(json.NewDecoder(response.Body).Decode(&media)).To(Succeed())
		upload = strings.TrimPrefix(media.URL, blog.Status.URL)
		uploadIsThere()
	})

	It("keeps the upload through a new image, and fails no request meanwhile", func() {
		next, old := cluster.Repository+"/wordpress:next", podsNamed(blog, "app")[0]
		PushFile(next, string(blog.Spec.Image), "usr/src/wordpress/version.txt", "next")
		visiting, stop := context.WithCancel(ctx)
		var visitors wait.Group
		defer visitors.Wait()
		defer stop()
		for url, words := range map[string]string{blog.Status.URL: "<title>Blog", blog.Status.URL + upload: content} {
			visitors.Start(func() {
				defer GinkgoRecover()
				wait.Until(func() { Expect(router.Page(url)).To(And(HavePrefix("200 "), ContainSubstring(words))) }, 50*time.Millisecond, visiting.Done())
			})
		}
		change(func() { blog.Spec.Image = v1alpha1.Image(next) })
		cluster.AwaitGone(&corev1.Pod{ObjectMeta: Meta(blog.Namespace, old)})
		Expect(router.Page(blog.Status.URL + "/version.txt")).To(Equal("200 next"))
		uploadIsThere()
	})

	It("keeps the upload when its pods are deleted", func() {
		Kubectl(blog.Namespace, slices.Concat([]string{"delete", "pod"}, podsNamed(blog, "app"), podsNamed(blog, "worker"))...)
		uploadIsThere()
	})

	It("rolls only what mounts a changed file, and then drops the old ConfigMap", func() {
		untouched := func() []string {
			return slices.Concat(podsNamed(blog, "db"), podsNamed(blog, "mail"), podsNamed(blog, "adminer"))
		}
		configMaps := func() []string {
			return strings.Fields(Kubectl(blog.Namespace, "get", "configmaps", "--output", "name", "--selector", v1alpha1.LabelPreview+"=blog"))
		}
		pods, before := untouched(), configMaps()
		change(func() { blog.Spec.Files[0].Text = new("upload_max_filesize = 9M\n") })
		Expect(runIn(blog, "worker", "php", "-r", `echo ini_get("upload_max_filesize");`)).To(Equal("9M"))
		Expect(untouched()).To(Equal(pods))
		Eventually(configMaps).Should(And(HaveLen(len(before)), Not(ConsistOf(before))))
	})

	It("gains a component and a host without restarting MariaDB, and reaches it on a port that nobody declared", func() {
		dependencies := slices.Concat(podsNamed(blog, "db"), podsNamed(blog, "mail"))
		change(func() {
			blog.Spec.Components = append(blog.Spec.Components, v1alpha1.Component{Name: "docs", Image: Image, Network: v1alpha1.Network{AnyPort: true},
				Container: v1alpha1.Container{Command: nginxWith(`server { listen 8080; return 200 "hosted"; } server { listen 999; return 200 "undeclared"; }`)}})
			blog.Spec.Hosts = append(blog.Spec.Hosts, v1alpha1.Host{Name: "docs", Workload: "docs", Port: 8080})
		})
		Expect(router.Page("http://docs--blog.localhost:8080")).To(Equal("200 hosted"))
		Expect(php(`echo file_get_contents("http://docs:999/");`)).To(Equal("undeclared"))
		Expect(slices.Concat(podsNamed(blog, "db"), podsNamed(blog, "mail"))).To(Equal(dependencies))
	})

	It("shows a mail at Mailpit's URL, also when that request wakes the preview, which still has the upload", func() {
		inbox := blog.Status.URLs[0].URL + "/api/v1/messages"
		Expect(php(`echo wp_mail("you@example.com", "Sent to port 1025", "Hello");`)).To(Equal("1"))
		Expect(router.Page(inbox)).To(ContainSubstring("Sent to port 1025"))
		developer.Edit(blog, func() { blog.Spec.SleepAfterSeconds = new(int32(10)) })
		cluster.Await(blog, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(podsOf).WithArguments(blog).Should(HaveLen(1), "only the finished job is left")
		Expect(router.Page(inbox)).To(ContainSubstring("Sent to port 1025"))
		change(func() { blog.Spec.SleepAfterSeconds = nil })
		uploadIsThere()
	})

	It("keeps its posts when the database is renamed", func() {
		change(func() {
			db := &blog.Spec.Dependencies[0]
			db.Name, db.Aliases, blog.Spec.Jobs[0].After = "mariadb", []v1alpha1.ObjectName{"db"}, nil
		})
		Expect(cluster.Pods(blog.Namespace, render.Selector(blog, "mariadb"))).
			To(ConsistOf(HaveField("Status.ContainerStatuses", ConsistOf(HaveField("RestartCount", int32(0))))))
		Expect(router.Page(blog.Status.URL + "/?rest_route=/wp/v2/media")).To(ContainSubstring("note.txt"))
	})

	It("is gone whole at its deadline", func() {
		developer.Edit(blog, func() { blog.Spec.ExpiresAt = new(metav1.Now()) })
		cluster.Await(blog, HaveReason(v1alpha1.ReasonExpired))
		awaitNothingLeft(blog)
		Expect(router.Page(blog.Status.URLs[0].URL)).To(HavePrefix("410 Expired"))
	})
})

var _ = It("gives a new volume to each user empty and writable, beside scratch space and files of each kind", func() {
	preview := ready(start(Stack(installed(), "mounts", `
		volumes: [{name: shared, size: 1Gi}, {name: shm, medium: Memory, size: 8Mi}], workingDir: /shared, runAsUser: 101, runAsGroup: 102,
		mounts: [{volume: shared, mountPath: /shared}, {volume: shm, mountPath: /dev/shm}],
		files: [{mountPath: /bin/hello, text: "#!/bin/sh\necho hello", executable: true}, {mountPath: /seed, entries: [{path: a/b, base64: /wAK}, {path: empty, text: ""}]}],
		jobs: [{name: first, runAsUser: 2000, command: [sh, -c, 'test -z "$(ls -A)" && touch first']}],
		components: [{name: part, runAsUser: 3000, command: [sh, -c, "touch /part/second; trap exit TERM; sleep inf & wait"], mounts: [{volume: shared, mountPath: /part, subPath: x/y}]}]`)))
	Expect(strings.Fields(runIn(preview, "app", "sh", "-c", "touch third; find . -type f | sort; id -g; hello; base64 /seed/a/b; wc -c </seed/empty; df -m /dev/shm | awk 'END {print $2}'"))).
		To(HaveExactElements("./first", "./third", "./x/y/second", "102", "hello", "/wAK", "0", "8"))
})

var _ = It("runs an image as its own user only at the baseline level, and says so", func() {
	namespace := installed()
	DeferCleanup(enforce, namespace, "restricted")
	preview := start(Stack(namespace, "named", "image: 'adminer:4', runAsImageUser: true"))
	cluster.Await(preview, HaveReason(v1alpha1.ReasonPodRejected, "spec.runAsImageUser needs the baseline"))
	enforce(namespace, "baseline")
	Expect(runIn(ready(preview), "app", "id", "-un")).To(Equal("adminer"))
})
