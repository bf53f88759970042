package e2e_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestEndToEnd(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "End to end")
}

const (
	version     = "0.3.0"
	lastVersion = "0.2.0"
	chart       = "preview-operator-" + version + ".tgz"
	welcome     = "Welcome to nginx"
	// uninstalled labels a namespace that was checked for forbidden requests before its Roles went.
	uninstalled = "test/uninstalled"
	// The groups that take longest start first, so that no process is left to run one alone at the end.
	// A long one takes three minutes or more, and a medium one about a minute.
	long   = SpecPriority(2)
	medium = SpecPriority(1)
)

// These mark the specs that run Compose projects: from a laptop, and from a pull request.
// They need only the chart and the plugin, so with either for the label filter nothing else is built.
var asDocker, wholeProjects = Label("docker"), Label("projects")

var (
	cluster RealCluster
	ctx     = context.Background()
	// work is a folder outside the checkout.
	work string
	// leftovers removes what the specs of this process share. The functions run in reverse order.
	leftovers []func()
)

// The first process builds what all of them use.
var _ = SynchronizedBeforeSuite(func() []byte {
	cluster, work = ConnectReal(), GinkgoT().TempDir()
	// Kubernetes' controllers take up to half a minute to notice a new CRD, and Gitea is slow to start. Both happen during the builds.
	Run("make", "install")
	switch GinkgoLabelFilter() {
	case asDocker[0]:
		buildForChart()
	case "nodes":
		concurrently(buildForChart, cluster.PushShop)
	case wholeProjects[0]:
		sharedGitea = startGitea()
		buildForChart()
	default:
		sharedGitea = startGitea()
		buildRelease()
	}
	return Must(json.Marshal([]string{cluster.Repository, work, sharedGitea.namespace}))
}, func(built []byte) {
	cluster = ConnectReal()
	Expect(json.Unmarshal(built, &[]*string{&cluster.Repository, &work, &sharedGitea.namespace})).To(Succeed())
})

func buildRelease() {
	By("pushing the operator, its bundle, its catalog and the shop, and making a release")
	concurrently(func() {
		cluster.Make(version, "publish", "DIST="+filepath.Join(work, version))
		cluster.PushShop()
	}, func() {
		cluster.Make(version, "release", "DIST="+release(), "PLUGIN_PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
		Run("tar", "-C", release(), "-xf", filepath.Join(release(), pluginArchive))
	})
}

func buildForChart() {
	By("pushing the operator, and building the chart and the plugin")
	cluster.Make(version, "image-push", "chart", "DIST="+release())
	Output(Command("env", "VERSION="+version, Path("hack/build"), "kubectl-preview", release()))
}

var _ = AfterSuite(func() {
	for _, remove := range slices.Backward(leftovers) {
		remove()
	}
})

var _ = JustAfterEach(func() {
	if CurrentSpecReport().Failed() {
		GinkgoWriter.Println(Run("kubectl", "get", "previews,webapps,previewsources,pods,csv", "--all-namespaces", "--output", "wide"))
	}
})

// concurrently runs the functions side by side, and waits for all of them.
func concurrently(functions ...func()) {
	var running sync.WaitGroup
	for _, function := range functions {
		running.Go(func() {
			defer GinkgoRecover()
			function()
		})
	}
	running.Wait()
}

// shared calls prepare the first time that a spec asks for the result.
// Each process has its own result and runs one spec at a time, so a spec may disturb it.
func shared(prepare func() string) func() string {
	var made, maker string
	return func() string {
		if maker == "" {
			maker = CurrentSpecReport().FullText()
			made = prepare()
		}
		Expect(made).NotTo(BeEmpty(), "what this spec needs was not prepared: see the failure of %q", maker)
		return made
	}
}

// newNamespace checks, before it deletes the namespace, that none of the operator's requests there was forbidden.
func newNamespace(prefix, level string) (name string, remove func()) {
	name = cluster.Namespace(prefix, level)
	return name, func() {
		namespace := &corev1.Namespace{ObjectMeta: Meta("", name)}
		defer cluster.Remove(namespace)
		Expect(cluster.Refresh(namespace)).To(Succeed())
		if namespace.Labels[uninstalled] == "" {
			Expect(forbidden(name)).To(BeEmpty())
		}
	}
}

func ownNamespace(prefix string) string {
	name, remove := newNamespace(prefix, "restricted")
	DeferCleanup(remove)
	return name
}

// forbidden lists the operator's requests that the API server refused.
// It reads the programs' own logs, and the audit log where the cluster keeps one.
func forbidden(namespace string) (found []string) {
	logs, _ := Command("kubectl", "logs", "-n", namespace, "-l", "app.kubernetes.io/name in (preview-operator,preview-router,preview-console)", "--tail", "-1").Output()
	for line := range strings.Lines(string(logs)) {
		if strings.Contains(line, "forbidden: User") {
			found = append(found, line)
		}
	}
	if os.Getenv("CLUSTER_DRIVER") != "node" {
		return found
	}
	for line := range bytes.Lines(Must(os.ReadFile(filepath.Join(filepath.Dir(os.Getenv("KUBECONFIG")), "log/audit.log")))) {
		var event auditv1.Event
		if bytes.Contains(line, []byte(`"code":403`)) && json.Unmarshal(line, &event) == nil &&
			strings.HasPrefix(event.User.Username, "system:serviceaccount:"+namespace+":preview-") {
			found = append(found, event.ResponseStatus.Message)
		}
	}
	return found
}

func awaitOperator(namespace string) {
	AwaitDeployments(namespace, v1alpha1.ManagerName, v1alpha1.RouterName, v1alpha1.ConsoleName)
}

// installSmall installs the chart with one pod of each program, and with small requests, so that many installs fit on two cores.
func installSmall(namespace string, values ...string) {
	args := []string{"install", "previews", chart, "--namespace", namespace, "--skip-crds"}
	for _, program := range []string{"manager", "router", "console"} {
		values = append(values, program+".replicas=1", program+".resources.requests.cpu=10m")
	}
	Output(outside("helm", append(args, "--set", strings.Join(values, ","))...))
}

// installed is a restricted namespace that has the operator, with no settings.
var installed = shared(func() string {
	namespace, remove := newNamespace("installed", "restricted")
	leftovers = append(leftovers, remove)
	installSmall(namespace)
	awaitOperator(namespace)
	return namespace
})

// runBundle runs the SDK's bundle or bundle-upgrade.
func runBundle(command, namespace, version string) {
	By("running the bundle of " + version)
	args := []string{"run", command, cluster.Repository + "/preview-operator-bundle:v" + version, "--namespace", namespace,
		"--security-context-config", "restricted", "--timeout", "5m"}
	if image := os.Getenv("OPM_IMAGE"); image != "" && command == "bundle" {
		args = append(args, "--index-image", image)
	}
	sdk := Command("operator-sdk", append(args, strings.Fields(os.Getenv("REGISTRY_FLAGS"))...)...)
	sdk.Dir = GinkgoT().TempDir() // The SDK keeps a cache in the working folder and deletes it, even while another run uses it.
	Output(sdk)
}

func enforce(namespace, level string) {
	Run("kubectl", "label", "namespace", namespace, "pod-security.kubernetes.io/enforce="+level, "--overwrite")
}

func subscribe(namespace, version string, replacements ...string) {
	By("subscribing to the catalog")
	ApplyText(namespace, Run("kubectl", "kustomize", "config/olm"), append(replacements, "preview-demo", namespace,
		"example.com/preview-operator-catalog:latest", cluster.Repository+"/preview-operator-catalog:v"+version)...)
}

func forward(namespace, target string, port int) Visitor {
	address, stop := Forward(namespace, target, port)
	DeferCleanup(stop)
	return Visit(address)
}

func viaRouter(namespace string) Visitor {
	return forward(namespace, "service/"+v1alpha1.RouterName, 8080)
}

// start creates an app, which is deleted after the spec.
func start[T v1alpha1.App](app T) T {
	GinkgoHelper()
	cluster.Add(app)
	DeferCleanup(func() { _ = cluster.Delete(ctx, app) })
	return app
}

func ready[T v1alpha1.App](app T) T {
	GinkgoHelper()
	cluster.Await(app, HaveReason(v1alpha1.ReasonAvailable))
	return app
}

func podsOf(preview *v1alpha1.PreviewApp) (uids []types.UID) {
	for _, pod := range cluster.Pods(preview.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(preview.UID)}) {
		uids = append(uids, pod.UID)
	}
	return uids
}

func awaitNothingLeft(preview *v1alpha1.PreviewApp) {
	GinkgoHelper()
	Eventually(cluster.Children).WithArguments(preview).Should(BeEmpty())
	Eventually(podsOf).WithArguments(preview).Should(BeEmpty())
}

// nginxWith is a command for the nginx image that runs it with these servers.
func nginxWith(servers string) []string {
	return []string{"sh", "-c", `cd /tmp; echo 'daemon off; pid /tmp/pid; events {} http { access_log off; client_body_temp_path /tmp/a; proxy_temp_path /tmp/b;
		fastcgi_temp_path /tmp/c; uwsgi_temp_path /tmp/d; scgi_temp_path /tmp/e; ` + servers + ` }' >conf; exec nginx -e stderr -c /tmp/conf`}
}
