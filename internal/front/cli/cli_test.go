package cli_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/cli"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestCLI(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "kubectl preview")
}

var (
	cluster APIServer
	// kubeconfig is that of a developer, who has only the shipped Role.
	namespace, kubeconfig string
)

var _ = BeforeSuite(func() {
	cluster = StartAPIServer()
	DeferCleanup(cluster.Stop)
})

// Each spec has a manager, and Deployments that complete at once unless their name is slow.
var _ = BeforeEach(func() {
	namespace = cluster.Namespace("cli", "restricted")
	kubeconfig = Kubeconfig(cluster.As(cluster.Grant(namespace, "config/developer/role.yaml")), namespace, GinkgoT().TempDir())
	s := Must(settings.Parse(func(string) string { return "" }, namespace))
	options := manager.Options(s)
	options.Metrics.BindAddress, options.Controller.SkipNameValidation = "0", new(true)
	options.LeaderElection, options.LeaderElectionID, options.LeaderElectionNamespace = true, v1alpha1.ManagerName, namespace
	ctx, cancel := context.WithCancel(context.Background())
	mgr := Must(ctrl.NewManager(cluster.Config, options))
	Expect(manager.Setup(ctx, mgr, s, clock.RealClock{})).To(Succeed())
	var background wait.Group
	background.Start(func() { _ = mgr.Start(ctx) })
	background.Start(func() {
		defer GinkgoRecover()
		wait.Until(func() {
			cluster.Complete(slices.DeleteFunc(cluster.Objects(s.Namespace), func(o client.Object) bool { return strings.HasPrefix(o.GetName(), "slow") })...)
		}, 50*time.Millisecond, ctx.Done())
	})
	DeferCleanup(background.Wait)
	DeferCleanup(cancel)
	<-mgr.Elected()
})

type result struct {
	Code     int
	Out, Err string
}

func run(line string, more ...string) result {
	streams, _, out, errOut := genericiooptions.NewTestIOStreams()
	args := slices.Insert(append(strings.Fields(line), more...), 1, "--kubeconfig="+kubeconfig)
	return result{cli.Run(context.Background(), args, streams), out.String(), errOut.String()}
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

var _ = Describe("up", func() {
	It("changes only what its flags name, and counts --ttl from now", func() {
		first := up("shop")
		Expect(run("up shop --port 3000 --replicas 2 --env A- --env C=x=y")).To(succeedWith("^http"))
		Expect(read("shop")).To(And(HaveField("UID", first.UID), HaveField("Status.ExpiresAt", first.Status.ExpiresAt), HaveField("Spec", And(
			HaveField("Image", BeEquivalentTo("shop:1")), HaveField("Replicas", int32(2)), HaveField("Port.ContainerPort", int32(3000)),
			HaveField("Env", []v1alpha1.EnvVar{{Name: "B", Value: "2,3"}, {Name: "C", Value: "x=y"}})))))
		Expect(run("up shop --ttl 3d -o json")).To(succeedWith(`"phase": "Ready"`))
		Expect(read("shop").Status.ExpiresAt.Time).To(BeTemporally("~", time.Now().Add(72*time.Hour), time.Minute))
	})

	It("replaces an expired record, but not with a spec that would be refused", func() {
		old := up("shop")
		expire(old)
		Expect(run("up shop --replicas 9")).To(failWith("less than or equal to 3"))
		Expect(read("shop").UID).To(Equal(old.UID))
		Expect(up("shop").UID).NotTo(Equal(old.UID))
	})

	It("exits with the reason on a failure or a time-out", func() {
		Expect(run("up shop --image Upper/Case")).To(failWith("InvalidImage: app:"))
		Expect(run("up slow --image shop --timeout 3s")).To(And(failWith("not ready after 3s"), failWith("\nerror: "), failWith("slow: RollingOut")))
	})

	It("refuses a variable that a file gives twice, also for a preview that exists", func() {
		up("shop")
		Expect(run("up -f", file(manifest("shop", "  env: [{name: A, value: x}, {name: A, value: z}]")))).To(failWith("Duplicate value"))
	})

	It("says that it was overtaken, but not by a new deadline", func() {
		ended := make(chan result, 1)
		go func() { ended <- run("up slow --image shop:1") }()
		slow := Preview(namespace, "slow")
		cluster.Await(slow, HaveReason(v1alpha1.ReasonRollingOut))
		Expect(run("extend slow --by 1h")).To(succeedWith("expires"))
		Consistently(ended).ShouldNot(Receive())
		cluster.Edit(slow, func() { slow.Spec.Image = "shop:2" })
		Eventually(ended).Should(Receive(And(failWith("overtaken"), failWith("shop:2"))))
	})

	It("updates a preview that another up has only just created", func() {
		var tap Tap
		config, stop := Proxy(cluster.Config, &tap)
		DeferCleanup(stop)
		kubeconfig = Kubeconfig(config, namespace, GinkgoT().TempDir())
		posts := 0
		tap.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
			if call.Verb == "POST" {
				if posts++; posts == 2 { // The first is the rehearsal.
					cluster.Add(Preview(namespace, "shop"))
				}
			}
			return send()
		})
		Expect(up("shop").Spec).To(And(HaveField("Image", BeEquivalentTo("shop:1")), HaveField("Env", HaveLen(2))))
		Expect(tap.Writes(0)).To(ContainElement(HaveField("Code", http.StatusConflict)))
	})

	two := "# Two previews.\n---\n" + manifest("one", "") + "---\n# Nothing.\n--- # More.\n" + manifest("two", "  ttlSeconds: 3600")
	DescribeTable("reads a file", func(content string) {
		Expect(run("up -f", file(content))).To(succeedWith(`^http://one\.\S+\nhttp://two\.\S+\n$`))
		Expect(read("two").Spec.TTLSeconds).To(BeEquivalentTo(3600))
	},
		Entry("with comments and several documents", two),
		Entry("with a byte-order mark and CRLF", "\ufeff"+strings.ReplaceAll(two, "\n", "\r\n")),
		Entry("in UTF-16", utf16(two)),
	)

	It("takes a name and an image over a file's, and reads what list prints", func() {
		Expect(run("up pr-7 --image shop:2 --ttl 2d -f", file(manifest("one", "")))).To(succeedWith("pr-7"))
		before := read("pr-7")
		Expect(run("up -f", file(run("list -o yaml").Out))).To(succeedWith("pr-7"))
		Expect(read("pr-7").Spec).To(And(Equal(before.Spec), HaveField("Image", BeEquivalentTo("shop:2"))))
	})

	DescribeTable("applies nothing of a file with", func(second, cause string) {
		Expect(run("up -f", file(manifest("one", "")+"---\n"+second))).To(failWith(cause))
		Expect(run("list")).To(And(succeedWith("^$"), HaveField("Err", ContainSubstring("There is no preview"))))
	},
		Entry("a misspelt field", manifest("two", "  ttl: 60"), `document 2: unknown field "spec.ttl"`),
		Entry("a text for a list", manifest("two", "  healthCommand: test -f /x"), "spec.healthCommand has a value of the wrong kind (string)"),
		Entry("a repeated key", manifest("two", "  image: other"), `"image" already set`),
		Entry("a zero", manifest("two", "  replicas: 0"), "at least 1"),
		Entry("a value that the server refuses", manifest("two", "  healthPath: x"), "must start with /"),
		Entry("an unknown volume", manifest("two", "  mounts: [{volume: a, mountPath: /a}]"), `two: spec.mounts[/a]: there is no volume named "a"`),
		Entry("a past deadline", manifest("two", "  expiresAt: '2020-01-01T00:00:00Z'"), "has passed"),
		Entry("another kind", "apiVersion: v1\nkind: ConfigMap", "kubectl apply"),
		Entry("a name twice", manifest("one", ""), "twice"),
		Entry("Latin-1", "# caf\xe9", "not UTF-8"),
		Entry("an endless exponent", manifest("two", `  resources: {requests: {cpu: "1e-999999999"}}`), "cpu: 1e-999999999 is out of range"),
		Entry("an endless number, in a component", manifest("two", "  components: [{name: a, resources: {limits: {memory: '"+strings.Repeat("9", 1e6)+"'}}}]"), "out of range"),
		Entry("a large anchor with many aliases", manifest("two", "  args: [&a "+strings.Repeat("x", 200_000)+strings.Repeat(", *a", 20_000)+"]"), "aliases written out"),
		Entry("an anchor that holds itself", "a: &a {<<: *a}", "holds itself"),
		Entry("too much in it", strings.Repeat("# more\n", 2<<20), "more than 8 MiB"),
		Entry("a spec past the limit", manifest("two", "  args: [&a "+strings.Repeat("x", 16_000)+strings.Repeat(", *a", 70)+"]"), "two: the spec has"),
	)
})

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var _ = Describe("The other commands", func() {
	It("list and describe, with others' text kept as text", func() {
		shop := Shop(namespace, "shop")
		shop.Labels = map[string]string{v1alpha1.LabelPullRequest: "12"}
		shop.Annotations = map[string]string{v1alpha1.AnnotationPullRequestURL: "https://example.com/12", v1alpha1.AnnotationTitle: "a\x1b[2J\nb"}
		cluster.Add(shop)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonAvailable))
		Expect(run("list")).To(succeedWith(`shop +Ready +Available +\w+ +http://shop.localhost:8080 +#12 https://example.com/12 +setup done\n`))
		Expect(run("status shop")).To(succeedWith(`(?s)12 a\[2J b\n.*db +Available.*setup +Available.*worker +Available`))
		Expect(run("logs shop -c wroker")).To(failWith("db, setup, app, worker"))
		Expect(run("__complete status", "")).To(succeedWith("^shop\n"))
	})

	It("extend, and say when the cap shortened it", func() {
		before := up("shop").Status.ExpiresAt
		Expect(run("extend shop --by 2d")).To(succeedWith(`in 2d\dh\.\n`))
		Expect(read("shop").Status.ExpiresAt.Time).To(BeTemporally("==", before.Add(48*time.Hour)))
		Expect(run("extend shop --by 90d")).To(succeedWith("shortened by 62d: PREVIEW_MAX_LIFETIME"))
		expire(read("shop"))
		Expect(run("extend shop --by 1h")).To(failWith("kubectl preview restart shop"))
	})

	It("restart with the same spec", func() {
		old := up("shop")
		Expect(run("restart shop")).To(succeedWith("^http"))
		Expect(read("shop")).To(And(HaveField("Spec", old.Spec), HaveField("UID", Not(Equal(old.UID)))))
	})

	It("restart once a finalizer has let the old preview go", func() {
		old := up("shop")
		cluster.Edit(old, func() { old.Finalizers = []string{"example.com/slow"} })
		ended := make(chan result, 1)
		go func() { ended <- run("restart shop") }()
		cluster.Await(old, HaveField("DeletionTimestamp", Not(BeNil())))
		Consistently(ended).ShouldNot(Receive())
		cluster.Edit(old, func() { old.Finalizers = nil })
		Eventually(ended).Should(Receive(succeedWith("^http")))
	})

	It("keep the fields that only a newer server knows", func() {
		crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: Meta("", "previewapps.platform.neuralops.ca")}
		cluster.Edit(crd, func() {
			spec, text := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"], apiextensionsv1.JSONSchemaProps{Type: "string"}
			spec.Properties["future"], spec.Properties["env"].Items.Schema.Properties["future"] = text, text
		})
		up("shop")
		whole := func() string {
			raw := Must(kubernetes.NewForConfig(cluster.Config)).RESTClient().Get().AbsPath("/apis", v1alpha1.GroupVersion.String(), "namespaces", namespace, "previewapps/shop")
			return string(Must(raw.DoRaw(context.Background())))
		}
		kept := And(ContainSubstring(`"future":"spec"`), ContainSubstring(`{"future":"item","name":"A"`))
		Eventually(func() string {
			Expect(cluster.Patch(context.Background(), Preview(namespace, "shop"), client.RawPatch(types.JSONPatchType,
				[]byte(`[{"op": "add", "path": "/spec/future", "value": "spec"}, {"op": "add", "path": "/spec/env/0/future", "value": "item"}]`)))).To(Succeed())
			return whole()
		}).Should(kept)
		for _, line := range []string{"extend shop --by 1h", "up shop --env B- --env C=3 --env A=2", "restart shop"} {
			Expect(run(line)).To(succeedWith("."), line)
			Expect(whole()).To(kept, line)
		}
		expire(read("shop"))
		up("shop")
		Expect(whole()).To(kept)
	})

	It("delete by name, or the expired records that no source needs", func() {
		up("live")
		expire(up("ended"))
		owned := Preview(namespace, "shop-pr-1")
		owned.OwnerReferences = []metav1.OwnerReference{{APIVersion: "other/v1", Kind: v1alpha1.KindPreviewSource, Name: "shop", UID: "1", Controller: new(true)}}
		cluster.Add(owned)
		expire(owned)
		Expect(run("down --expired")).To(And(succeedWith("^ended deleted\n$"), HaveField("Err", ContainSubstring("shop-pr-1 is kept"))))
		Expect(run("down nothing live")).To(Equal(result{1, "live deleted\n",
			`error: there is no preview "nothing" in namespace ` + namespace + ". See kubectl preview list, or choose another namespace with -n\n"}))
		Expect(run("down live --ignore-not-found")).To(succeedWith("^$"))
	})
})

var _ = Describe("The way out is named for", func() {
	It("a mistyped name", func() {
		up("checkout")
		Expect(run("status chekout")).To(failWith("Did you mean checkout?"))
	})

	It("a denied request", func() { Expect(run("list -n default")).To(failWith("--role preview-developer")) })

	It("a namespace without the operator", func() {
		kubeconfig = Kubeconfig(cluster.Config, cluster.Namespace("bare", "restricted"), GinkgoT().TempDir())
		Expect(run("up shop --image shop")).To(failWith("preview-operator is not running in namespace bare-"))
	})

	It("a cluster without the CRD", func() {
		bare := &envtest.Environment{UseExistingCluster: new(false), ControlPlaneStartTimeout: 3 * time.Minute}
		kubeconfig = Kubeconfig(Must(bare.Start()), "default", GinkgoT().TempDir())
		Expect(run("list")).To(failWith("no PreviewApp CRD"))
		Expect(bare.Stop()).To(Succeed())
	})

	It("bad flags", func() {
		for line, words := range map[string]string{
			"up": "name one preview or a file", "up shop": "--image", "up shop --ttl 2": "such as 90m", "up shop --env A": "NAME=VALUE",
			"list -o xml": "json or yaml", "down": "--expired", "extend shop": `"by"`, "status": "kubectl preview status NAME",
		} {
			Expect(run(line)).To(failWith(words), line)
		}
	})
})

var _ = Describe("The program", Ordered, func() {
	var program string
	BeforeAll(func() { program = Build("kubectl-preview", GinkgoT().TempDir()) })
	withUser := func(user *clientcmdapi.AuthInfo) {
		config := Must(clientcmd.LoadFromFile(kubeconfig))
		config.AuthInfos["test"] = user
		Expect(clientcmd.WriteToFile(*config, kubeconfig)).To(Succeed())
	}

	DescribeTable("stops on a signal while it waits for", func(signal os.Signal, args func(fifo string) []string) {
		fifo := filepath.Join(GinkgoT().TempDir(), "fifo")
		Expect(syscall.Mkfifo(fifo, 0o600)).To(Succeed())
		command := Command(program, append(args(fifo), "--kubeconfig", kubeconfig)...)
		Expect(command.Start()).To(Succeed())
		writer := Must(os.OpenFile(fifo, os.O_WRONLY, 0)) // It returns once the other end is being read.
		defer writer.Close()
		Process{Cmd: command}.End(signal)
		Expect(command.ProcessState.ExitCode()).To(Equal(130))
	},
		Entry("input", os.Interrupt, func(fifo string) []string { return []string{"up", "-f", fifo} }),
		Entry("a credential helper", syscall.SIGTERM, func(fifo string) []string {
			withUser(&clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
				APIVersion: "client.authentication.k8s.io/v1", Command: "cat", Args: []string{fifo}, InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
			}})
			return []string{"list"}
		}),
	)

	It("knows kubectl's auth providers", func() {
		withUser(&clientcmdapi.AuthInfo{AuthProvider: &clientcmdapi.AuthProviderConfig{Name: "oidc"}})
		Expect(run("list")).To(failWith("idp-issuer-url"))
	})
})
