package e2e_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// outside is a command that runs away from the checkout, with the released plugin on its PATH.
func outside(name string, args ...string) *exec.Cmd {
	command := Command(name, args...)
	command.Dir, command.Env = release(), append(os.Environ(), "PATH="+release()+string(os.PathListSeparator)+os.Getenv("PATH"))
	return command
}

// asDeveloper gives kubectl preview the developers' Role and nothing else.
func asDeveloper(namespace string) func(line string, more ...string) *exec.Cmd {
	user := cluster.Grant(namespace, "config/developer/role.yaml")
	return func(line string, more ...string) *exec.Cmd {
		words := strings.Fields(line)
		return outside("kubectl", slices.Concat([]string{"preview", words[0], "--namespace", namespace, "--as", user}, words[1:], more)...)
	}
}

var _ = Describe("Without OLM or a checkout", func() {
	var namespace string
	BeforeEach(func() { namespace = ownNamespace("plain") })
	tryIt := func() {
		GinkgoHelper()
		awaitOperator(namespace)
		url := Output(asDeveloper(namespace)("up hello --image " + Image))
		Expect(viaRouter(namespace).Page(url)).To(ContainSubstring(welcome))
	}

	It("installs from install.yaml, beside the quota", func() {
		Apply(namespace, "config/quota/quota.yaml")
		Output(outside("kubectl", "apply", "--namespace", namespace, "--filename", "install.yaml"))
		awaitOperator(namespace)
		// A quota refuses objects of a kind that it has not counted yet. If Kubernetes learns of the CRD after the quota
		// was made, the first count takes minutes, so the quota is made again until it has one.
		Eventually(func(g Gomega) {
			quota := &corev1.ResourceQuota{ObjectMeta: Meta(namespace, "previews")}
			cluster.Remove(quota)
			Apply(namespace, "config/quota/quota.yaml")
			g.Eventually(func() (*corev1.ResourceQuota, error) { return quota, cluster.Refresh(quota) }, "3s").
				Should(HaveField("Status.Used", HaveKey(corev1.ResourceName("count/previewapps.platform.neuralops.ca"))))
		}).Should(Succeed())
		tryIt()
		Expect(Output(outside("kubectl", "preview", "--version"))).To(HaveSuffix("v" + version))
		Expect(Kubectl(namespace, "exec", "deployment/preview-operator", "--", "/manager", "-version")).To(Equal("manager v" + version))
		uninstall(namespace, func() {
			Kubectl(namespace, "delete", "deployment", "preview-operator", "preview-router", "preview-console")
		})
	})

	It("installs from a git URL", func() {
		repository, overlay := GinkgoT().TempDir(), GinkgoT().TempDir()
		Expect(os.CopyFS(filepath.Join(repository, "config"), os.DirFS(Path("config")))).To(Succeed())
		git(repository, "init", "--initial-branch", "main")
		git(repository, "add", ".")
		git(repository, "commit", "--message", "Copy")
		Expect(os.WriteFile(filepath.Join(overlay, "kustomization.yaml"), fmt.Appendf(nil, `
namespace: %s
resources: ["file://%s//config/default?ref=main"]
images: [{name: example.com/preview-operator, newName: %s/preview-operator, newTag: v%s}]
replicas: [{name: preview-operator, count: 1}, {name: preview-router, count: 1}, {name: preview-console, count: 1}]
`, namespace, repository, cluster.Repository, version), 0o600)).To(Succeed())
		Output(outside("kubectl", "apply", "--kustomize", overlay))
		tryIt()
	})

	It("installs from the chart, with settings and a route as values", func() {
		installSmall(namespace, "settings.baseURL=http://previews.test", "settings.maxLifetime=5m", "settings.isolation=true",
			`settings.podAnnotations.ports=80\,443`, "settings.podLabels.team=web", "route.type=ingress", "route.spec.ingressClassName=none")
		tryIt()
		hello := ready(Preview(namespace, "hello"))
		Expect(hello.Status).To(And(HaveField("URL", "http://hello.previews.test"), HaveField("RequestedExpiresAt", Not(BeNil()))))
		Expect(cluster.Pods(namespace, map[string]string{"team": "web"})).To(ConsistOf(HaveField("Annotations", HaveKeyWithValue("ports", "80,443"))))
		Expect(cluster.Children(hello)).To(ContainElement(BeAssignableToTypeOf(&networkingv1.NetworkPolicy{})))
		cluster.Await(&networkingv1.Ingress{ObjectMeta: Meta(namespace, v1alpha1.RouterName)}, HaveField("Spec.IngressClassName", HaveValue(Equal("none"))),
			HaveField("Spec.Rules", ConsistOf(HaveField("Host", "previews.test"), HaveField("Host", "*.previews.test"))))
	})

	It("has a chart that by default is install.yaml, and that renders every route", func() {
		template := func(values ...string) string {
			return Output(outside("helm", append([]string{"template", chart, "--namespace", "ns", "--include-crds"}, values...)...))
		}
		objects := Decode([]byte(template()))
		for _, object := range objects {
			object.SetNamespace("")
		}
		Expect(objects).To(ConsistOf(Decode(Must(os.ReadFile(filepath.Join(release(), "install.yaml"))))))
		for route, mark := range map[string]string{"alb": "ingressClassName: alb", "auto-mode": "kind: IngressClassParams", "gateway": "request: 0s", "aws-gateway": "targetType: ip"} {
			Expect(template("--set", "settings.baseURL=https://p.test:8443,monitoring.enabled=true,route.type="+route)).
				To(And(ContainSubstring(mark), ContainSubstring("'*.p.test'"), ContainSubstring("{{ $labels.namespace }}")))
		}
		Expect(Decode([]byte(template("--set", "router.replicas=3,settings.nodeSelector.pool=spot,settings.sharing=false,settings.priceCPUHour=0.04,settings.priceGiBHour=0,router.env[0].name=MORE")))).To(ContainElement(And(
			BeAssignableToTypeOf(&appsv1.Deployment{}), HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(3))),
			HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Env", ContainElements(
				corev1.EnvVar{Name: "PREVIEW_NODE_SELECTOR", Value: "pool=spot"}, corev1.EnvVar{Name: "MORE"},
				corev1.EnvVar{Name: "PREVIEW_SHARING", Value: "false"}, corev1.EnvVar{Name: "PREVIEW_PRICE_GIB_HOUR", Value: "0"})))))))
	})
})

func git(folder string, args ...string) string {
	return Run("git", append([]string{"-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
}

var _ = Describe("A developer", func() {
	var preview func(string, ...string) *exec.Cmd
	BeforeEach(func() {
		preview = asDeveloper(installed())
		DeferCleanup(Kubectl, installed(), "delete", "rolebinding", "test-preview-developer")
	})

	It("opens a preview through a port-forward, but reaches no Secret or Deployment", func() {
		Output(preview("up mine --image " + Image))
		open := preview("open mine --no-browser")
		output := Must(open.StdoutPipe())
		Expect(open.Start()).To(Succeed())
		defer Process{Cmd: open}.End(os.Interrupt)
		url := strings.TrimSpace(Must(bufio.NewReader(output).ReadString('\n')))
		Expect(Visit("127.0.0.1" + url[strings.LastIndex(url, ":"):]).Page(url)).To(ContainSubstring(welcome))

		developer := "--as=" + installed() + ":preview-developer"
		Kubectl(installed(), developer, "scale", "preview/mine", "--replicas", "2")
		for _, denied := range []string{"get secrets", "get deployments", "create pods", "create pods --subresource exec", "create previewsources", "update previewapps --subresource status"} {
			answer, _ := Command("kubectl", append([]string{"-n", installed(), developer, "auth", "can-i"}, strings.Fields(denied)...)...).Output()
			Expect(string(answer)).To(HavePrefix("no"), denied)
		}
		Expect(Output(preview("down mine"))).To(Equal("mine deleted"))
	})

	It("is shown the last lines of what crashes", func() {
		up := preview("up -f -")
		up.Stdin = strings.NewReader(`{apiVersion: platform.neuralops.ca/v1alpha1, kind: PreviewApp, metadata: {name: crash}, spec: {image: "` + Image +
			`", setup: {command: [echo, prepared]}, components: [{name: worker, command: [sh, -c, "echo no queue; exit 3"]}]}}`)
		output, err := up.CombinedOutput()
		Expect(err).To(HaveOccurred())
		Expect(string(output)).To(MatchRegexp(`(?s)CrashLooping: worker: .*code 3.*\| no queue`))
		Expect(Output(preview("logs crash -c setup"))).To(Equal("prepared"))
		Output(preview("down crash"))
	})
})
