package render_test

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const uid = "3f9a1c2e-0000-4000-8000-000000000000"

func renderer(app v1alpha1.App) render.Renderer {
	app.SetUID(uid)
	r := render.New(app, Must(settings.Parse(func(string) string { return "" }, "ns")))
	r.Addresses = map[string]string{"app": "10.96.0.2", "db": "10.96.0.3", "api": "10.96.0.4"}
	return r
}

func templateOf(r render.Renderer, name string) corev1.PodTemplateSpec {
	_, deployment := deploymentOf(r, name)
	return deployment.Spec.Template
}

// A pod template may change here, since running pods keep theirs. A change to a hash of inputs restarts them at the next upgrade.
var _ = DescribeTable("The children are as recorded", func(input, golden string) {
	app, _ := Load(input, "ns")[0].(v1alpha1.App)
	r := renderer(app)
	var documents []string
	add := func(child client.Object) { documents = append(documents, string(Must(yaml.Marshal(child)))) }
	addPods := func(child client.Object, record v1alpha1.RevisionRecord) {
		documents = append(documents, "# inputs: "+record.Inputs+"\n"+string(Must(yaml.Marshal(child))))
	}
	for _, w := range workload.All(app.AppSpec()) {
		if w.IsJob() {
			addPods(r.Job(w))
		} else {
			addPods(r.Deployment(w))
		}
		if w.HasService() {
			add(r.Service(w))
		}
		if w.Storage != nil {
			add(r.Claim(w))
		}
		for _, configMap := range r.ConfigMaps(w) {
			add(configMap)
		}
		if w.AnyPort {
			add(r.PodsService())
		}
	}
	for _, volume := range workload.Lasting(app.AppSpec().Volumes) {
		add(r.VolumeClaim(volume))
	}
	if *update {
		Expect(os.WriteFile(golden, []byte(strings.Join(documents, "---\n")), 0o600)).To(Succeed())
	}
	Expect(strings.Join(documents, "---\n")).To(Equal(string(Must(os.ReadFile(golden)))))
},
	Entry("for a WebApp that runs as root", "config/samples/root-webapp.yaml", "testdata/root-webapp.golden"),
	Entry("for a preview with every field", "internal/plan/render/testdata/everything.yaml", "testdata/everything.golden"),
	Entry("for a stack", "internal/plan/render/testdata/stack.yaml", "testdata/stack.golden"),
)

var _ = Describe("A container", func() {
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() { preview = Shop("ns", "shop") })
	pod := func(name string) corev1.PodSpec { return templateOf(renderer(preview), name).Spec }

	It("gets our variables ahead of the user's, who may replace them", func() {
		preview.Spec.Port = &v1alpha1.Port{ContainerPort: 3000}
		preview.Spec.Env = []v1alpha1.EnvVar{{Name: "PREVIEW_NAME", Value: "mine"}}
		Expect(pod("app").Containers[0].Env).To(HaveExactElements(
			corev1.EnvVar{Name: "PREVIEW_URL", Value: "http://shop.localhost:8080"}, corev1.EnvVar{Name: "PREVIEW_HOST", Value: "shop.localhost"},
			corev1.EnvVar{Name: "PORT", Value: "3000"}, HaveField("Name", "DB_PASSWORD"), corev1.EnvVar{Name: "PREVIEW_NAME", Value: "mine"}))
	})

	It("inherits from the app only if it has no image of its own", func() {
		preview.Spec.Components = append(preview.Spec.Components, v1alpha1.Component{Name: "own", Image: "own"})
		Expect(pod("worker").Containers[0]).To(And(HaveField("Image", "example.com/shop:v1"), HaveField("Args", []string{"work"}),
			HaveField("Env", ContainElement(HaveField("Name", "DATABASE_URL"))), HaveField("ReadinessProbe", BeNil())))
		Expect(pod("own").Containers[0].Env).NotTo(ContainElement(HaveField("Name", "DATABASE_URL")))
	})

	It("has the ServiceAccount unless it is a dependency", func() {
		preview.Spec.ServiceAccountName = "shop"
		Expect(pod("worker").ServiceAccountName).To(Equal("shop"))
		Expect(pod("db")).To(And(HaveField("ServiceAccountName", ""), HaveField("AutomountServiceAccountToken", HaveValue(BeFalse()))))
	})

	It("is probed as its own host, each second until it is ready, and is never killed for it", func() {
		preview.Spec.Port = &v1alpha1.Port{ContainerPort: 3000}
		app := pod("app").Containers[0]
		Expect(app.StartupProbe).To(And(HaveField("PeriodSeconds", int32(1)), HaveField("FailureThreshold", BeNumerically(">", 1e9))))
		Expect(app.ReadinessProbe).To(And(HaveField("PeriodSeconds", int32(10)), HaveField("ProbeHandler", app.StartupProbe.ProbeHandler),
			HaveField("HTTPGet.HTTPHeaders", ConsistOf(corev1.HTTPHeader{Name: "Host", Value: "shop.localhost"}))))
		Expect(pod("db").Containers[0]).To(And(HaveField("StartupProbe.TCPSocket", Not(BeNil())), HaveField("ReadinessProbe", BeNil())))
	})

	It("names, in its pod, just the image and the objects that its spec does", func() {
		// Each way to name an object has one of its own, so that none can hide the loss of another.
		preview = Stack("ns", "shop", `imagePullSecrets: [{name: pull}], serviceAccountName: account,
			env: [{name: A, valueFrom: {secretKeyRef: {name: in-env, key: a}}}, {name: B, valueFrom: {configMapKeyRef: {name: in-env, key: b}}}],
			envFrom: [{secretRef: {name: in-env-from}}, {configMapRef: {name: in-env-from}}],
			files: [{mountPath: /a, secret: as-folder}, {mountPath: /b, configMap: as-folder},
				{mountPath: /c, secret: as-file, key: c}, {mountPath: /d, configMap: as-file, key: d}, {mountPath: /e, text: inline}]`)
		objects := func(references []workload.Reference) sets.Set[workload.Object] {
			all := sets.New[workload.Object]()
			for _, reference := range references {
				all.Insert(reference.Object)
			}
			return all
		}
		image, references := workload.OfPod(new(pod("app")), "app")
		Expect(image).To(BeEquivalentTo(preview.Spec.Image))
		Expect(objects(references)).To(And(HaveLen(10), Equal(objects(workload.References(preview.AppSpec())))))
	})

	It("gets no default request above a limit of its own", func() {
		preview.Spec.Resources = &v1alpha1.Resources{Limits: &v1alpha1.ResourceList{Memory: new(resource.MustParse("8Mi"))}}
		Expect(pod("app").Containers[0].Resources.Requests).To(And(HaveKey(corev1.ResourceCPU), Not(HaveKey(corev1.ResourceMemory))))
	})
})

var _ = It("keeps the pods of a chain of volumes beside those of its oldest, and no others", func() {
	r := renderer(Stack("ns", "shop", `volumes: [{name: a}, {name: b}, {name: c}], mounts: [{volume: a}],
		components: [{name: both, image: i, mounts: [{volume: a}, {volume: b}]}, {name: far, image: i, mounts: [{volume: b}]}],
		dependencies: [{name: db, image: i, mounts: [{volume: c}]}]`))
	r.VolumesCreated = map[v1alpha1.ShortName]time.Time{"a": time.Unix(2, 0), "b": time.Unix(1, 0), "c": time.Unix(0, 0)}
	beside := map[string][]string{}
	for _, w := range r.Workloads {
		terms := templateOf(r, w.Name).Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
		Expect(terms).To(HaveExactElements(HaveField("TopologyKey", corev1.LabelHostname)))
		for _, other := range r.Workloads {
			if Must(metav1.LabelSelectorAsSelector(terms[0].LabelSelector)).Matches(labels.Set(templateOf(r, other.Name).Labels)) {
				beside[w.Name] = append(beside[w.Name], other.Name)
			}
		}
		Expect(terms[0].LabelSelector.MatchExpressions[0].Key).NotTo(HaveSuffix("/a"))
	}
	chain := []string{"app", "both", "far"}
	Expect(beside).To(Equal(map[string][]string{"app": chain, "both": chain, "far": chain, "db": {"db"}}))
})

var hostName = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

var _ = It("gives an extra host its plain name, unless that could be an app's hashed one", func() {
	Expect(render.OtherHost(Preview("ns", "shop"), "mail")).To(Equal("mail--shop"))
	Expect(render.OtherHost(&v1alpha1.WebApp{ObjectMeta: Meta("ns", "shop")}, "mail")).To(Equal("mail--shop--app"))
	victim := render.Host(Preview("ns", "a.b"))
	host, name, _ := strings.Cut(victim, "--")
	Expect(render.OtherHost(Preview("ns", name), host)).NotTo(Equal(victim))
})

// checkNames holds for any two names that the API server accepts.
func checkNames(g Gomega, first, second, workloadName string) {
	hosts := map[string]string{}
	for _, name := range []string{first, second} {
		var apps []v1alpha1.App
		if validation.IsDNS1123Subdomain(name) == nil {
			apps = append(apps, Preview("ns", name))
		}
		if validation.IsDNS1035Label(name) == nil {
			apps = append(apps, &v1alpha1.WebApp{ObjectMeta: Meta("ns", name)})
		}
		for _, app := range apps {
			app.SetUID(uid)
			take := func(host, identity string) {
				g.Expect(validation.IsDNS1123Label(host)).To(BeEmpty(), host)
				g.Expect(host).NotTo(HavePrefix("xn--"))
				g.Expect(hosts[host]).To(BeElementOf("", identity))
				hosts[host] = identity
			}
			take(render.Host(app), app.AppKind()+"/"+name)
			for _, other := range []string{first, second, workloadName} {
				if hostName.MatchString(other) && len(other) <= 40 {
					take(render.OtherHost(app, other), app.AppKind()+"/"+name+"/"+other)
				}
			}
			g.Expect(validation.IsDNS1035Label(render.PodsName(app))).To(BeEmpty())
			for _, value := range render.Labels(app) {
				g.Expect(validation.IsValidLabelValue(value)).To(BeEmpty(), value)
			}
			g.Expect(validation.IsDNS1035Label(render.Name(app, "app"))).To(BeEmpty())
			if validation.IsDNS1123Label(workloadName) == nil && workloadName != "app" {
				g.Expect(validation.IsDNS1035Label(render.Name(app, workloadName))).To(BeEmpty())
				g.Expect(render.Name(app, workloadName)).NotTo(Equal(render.Name(app, "app")))
			}
		}
	}
}

var _ = It("gives legal names, and hosts that no two apps share", func() {
	Property(func(t *rapid.T, g Gomega) {
		name := rapid.StringMatching(`(xn|app|a|1|a{30})((-|--|\.)(xn|app|a|1|a{30})){0,4}`)
		checkNames(g, name.Draw(t, "first"), name.Draw(t, "second"), name.Draw(t, "workload"))
	})
})

func FuzzNames(f *testing.F) {
	f.Add("shop", "shop--app", "api")
	f.Add("xn", "1.2", strings.Repeat("a", 63))
	f.Fuzz(func(t *testing.T, first, second, workloadName string) {
		checkNames(NewWithT(t), first, second, workloadName)
	})
}

var _ = DescribeTable("A pod asks to keep its node", func(name, annotations, want string) {
	r := renderer(Stack("ns", "shop", "dependencies: [{name: cache, image: c}, {name: db, image: d, storage: {mountPath: /data, size: 1Gi}}]"))
	values := map[string]string{"PREVIEW_POD_ANNOTATIONS": annotations, "PREVIEW_PRIORITY_CLASS": "low"}
	r.Settings = Must(settings.Parse(func(name string) string { return values[name] }, "ns"))
	pod := templateOf(r, name)
	Expect(pod.Annotations["karpenter.sh/do-not-disrupt"]).To(Equal(want))
	Expect(pod.Spec.PriorityClassName).To(Equal("low"))
},
	Entry("if it holds a dependency's data", "cache", "", "true"),
	Entry("unless an administrator says otherwise", "cache", "karpenter.sh/do-not-disrupt=false", "false"),
	Entry("but not if a volume does", "db", "", ""),
	Entry("nor for the app", "app", "", ""),
)

var _ = It("holds a job back for the network under isolation, and is the same job all the same", func() {
	r := renderer(Shop("ns", "shop"))
	setup := r.Workloads[slices.IndexFunc(r.Workloads, workload.Workload.IsJob)]
	r.Settings.OwnImage.Name, r.Settings.Isolation = "operator:1", false
	open, _ := r.Job(setup)
	Expect(open.Spec.Template.Spec.InitContainers).To(BeEmpty())
	r.Settings.Isolation = true
	held, _ := r.Job(setup)
	Expect(held).To(And(HaveField("ObjectMeta", open.ObjectMeta), HaveField("Spec.Template.Spec.InitContainers", ConsistOf(HaveField("Image", "operator:1")))))
})
