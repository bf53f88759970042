package cli_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/front/cli"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

// asPlugin is set in the environment of a copy of the test program that is to be the plugin. That spares linking the real one.
const asPlugin = "TEST_AS_KUBECTL_PREVIEW"

func TestMain(m *testing.M) {
	if os.Getenv(asPlugin) != "" {
		os.Exit(cli.Main())
	}
	m.Run()
}

func TestCLI(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "kubectl preview")
}

var (
	cluster APIServer
	// kubeconfig is that of a developer in the namespace, who has only the shipped Role.
	namespace, kubeconfig string
	// emptyNamespace and emptyKubeconfig are for the specs that store nothing. Each spec starts with them.
	emptyNamespace, emptyKubeconfig string
)

var _ = BeforeSuite(func() {
	cluster = StartAPIServer()
	DeferCleanup(cluster.Stop)
	// The CRD gets fields that the plugin's types lack, as a newer operator's would. Later, the edit would break every watch.
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: Meta("", "previewapps.platform.neuralops.ca")}
	cluster.Edit(crd, func() {
		spec, text := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"], apiextensionsv1.JSONSchemaProps{Type: "string"}
		spec.Properties["future"], spec.Properties["env"].Items.Schema.Properties["future"] = text, text
	})
	newNamespace()
	emptyNamespace, emptyKubeconfig = namespace, kubeconfig
})

var _ = BeforeEach(func() { namespace, kubeconfig = emptyNamespace, emptyKubeconfig })

// newNamespace moves to a namespace that no manager watches.
func newNamespace() {
	namespace = cluster.Namespace("cli", "restricted")
	prepareNamespace()
}

// prepareNamespace gives the namespace a developer, and the Lease by which the plugin tells that a manager runs.
func prepareNamespace() {
	cluster.Add(&coordinationv1.Lease{ObjectMeta: Meta(namespace, v1alpha1.ManagerName), Spec: coordinationv1.LeaseSpec{
		HolderIdentity: new("manager"), RenewTime: &metav1.MicroTime{Time: time.Now().Add(time.Hour)},
	}})
	kubeconfig = Kubeconfig(cluster.As(cluster.Grant(namespace, "config/developer/role.yaml")), namespace, GinkgoT().TempDir())
}

// startManager moves to a new namespace with a manager. Deployments and Jobs complete there at once, unless their name starts with slow.
func startManager() {
	namespace = cluster.Namespace("cli", "restricted")
	s := Must(settings.Parse(func(string) string { return "" }, namespace))
	s.OwnImage.Name = "operator:1"
	options := manager.Options(s)
	options.Metrics.BindAddress, options.Controller.SkipNameValidation = "0", new(true)
	ctx, cancel := context.WithCancel(context.Background())
	mgr := Must(ctrl.NewManager(cluster.Config, options))
	Expect(manager.Setup(ctx, mgr, s, clock.RealClock{})).To(Succeed())
	var background wait.Group
	background.Start(func() { _ = mgr.Start(ctx) })
	for _, list := range []client.ObjectList{&appsv1.DeploymentList{}, &batchv1.JobList{}} {
		changes := Must(cluster.Watch(ctx, list, &client.ListOptions{Namespace: namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}}))
		background.Start(func() {
			for change := range changes.ResultChan() {
				if object, ok := change.Object.(client.Object); ok && !strings.HasPrefix(object.GetName(), "slow") {
					cluster.Complete(object)
				}
			}
		})
	}
	DeferCleanup(background.Wait)
	DeferCleanup(cancel)
	prepareNamespace()
}

type result struct {
	Code     int
	Out, Err string
}

func run(line string, more ...string) result { return runWith(gbytes.NewBuffer(), line, more...) }

func runWith(errOut *gbytes.Buffer, line string, more ...string) result {
	streams, _, out, _ := genericiooptions.NewTestIOStreams()
	streams.ErrOut = errOut
	args := slices.Insert(append(strings.Fields(line), more...), 1, "--kubeconfig="+kubeconfig)
	code := cli.Run(context.Background(), args, streams, actions.Patience{Operator: 200 * time.Millisecond, Failure: 200 * time.Millisecond})
	return result{code, out.String(), string(errOut.Contents())}
}

// later runs a command in the background. Its standard error can be read meanwhile.
func later(line string) (<-chan result, *gbytes.Buffer) {
	done, errOut := make(chan result, 1), gbytes.NewBuffer()
	go func() { done <- runWith(errOut, line) }()
	return done, errOut
}

func succeedWith(pattern string) OmegaMatcher {
	return And(HaveField("Err", Not(ContainSubstring("error:"))), HaveField("Code", 0), HaveField("Out", MatchRegexp(pattern)))
}

func failWith(words string) OmegaMatcher {
	return And(HaveField("Err", ContainSubstring(words)), HaveField("Code", 1), HaveField("Out", ""))
}

func read(name string) *v1alpha1.PreviewApp {
	preview := Preview(namespace, name)
	Expect(cluster.Refresh(preview)).To(Succeed())
	return preview
}

func up(name string) *v1alpha1.PreviewApp {
	GinkgoHelper()
	Expect(run("up --image shop:1 --ttl 2h --env A=1 --env B=2,3", name)).To(succeedWith(`^http://` + name + `\.localhost:8080\n$`))
	return read(name)
}

func expire(preview *v1alpha1.PreviewApp) {
	patch := fmt.Appendf(nil, `{"spec": {"expiresAt": %q}}`, time.Now().Add(-time.Hour).Format(time.RFC3339))
	Expect(cluster.Patch(context.Background(), preview, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
	cluster.Await(preview, HaveReason(v1alpha1.ReasonExpired))
}

func file(content string) string {
	path := filepath.Join(GinkgoT().TempDir(), "preview.yaml")
	Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}

func manifest(name, spec string) string {
	return "apiVersion: platform.neuralops.ca/v1alpha1\nkind: PreviewApp\nmetadata:\n  name: " + name + " # é\nspec:\n  image: shop:1\n" + spec
}
