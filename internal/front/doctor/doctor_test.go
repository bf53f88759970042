package doctor

import (
	"context"
	"net/http"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	fakediscovery "k8s.io/client-go/discovery/fake"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestDoctor(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Doctor")
}

var ctx = context.Background()

// find matches a finding of this level whose text or advice holds the words. Each finding but OK must say what to do.
func find(level Level, words ...string) OmegaMatcher {
	matchers := []OmegaMatcher{HaveField("Level", level), WithTransform(func(f Finding) bool { return f.Advice == "" }, Equal(level == OK))}
	for _, word := range words {
		matchers = append(matchers, WithTransform(func(f Finding) string { return f.Text + " " + f.Advice }, ContainSubstring(word)))
	}
	return And(matchers...)
}

// These specs show that the checks read a real API server. The tables in the other files have the decisions.
var _ = Describe("An install from the shipped manifests", Ordered, func() {
	var cluster APIServer
	var sound Doctor
	BeforeAll(func() {
		cluster = StartAPIServer()
		DeferCleanup(cluster.Stop)
		namespace := cluster.Namespace("doctor", "baseline")
		for _, file := range []string{"config/manager/manager.yaml", "config/router/router.yaml", "config/console/console.yaml"} {
			deployment := Only[*appsv1.Deployment](Load(file, namespace))
			template := &deployment.Spec.Template
			template.Spec.ServiceAccountName, template.Spec.Containers[0].Image = "", "registry.test:5000/preview-operator:v0.2.0"
			cluster.Add(deployment)
			for _, node := range []string{"a", "b"} {
				pod := &corev1.Pod{ObjectMeta: Meta(namespace, deployment.Name+"-"+node), Spec: *template.Spec.DeepCopy()}
				pod.Labels, pod.Spec.NodeName = template.Labels, node
				cluster.Add(pod)
				pod.Status = readyPod(node).Status
				Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
			}
		}
		cluster.Add(&coordinationv1.Lease{ObjectMeta: Meta(namespace, v1alpha1.ManagerName), Spec: coordinationv1.LeaseSpec{
			HolderIdentity: new("preview-operator-a_1"), RenewTime: new(metav1.NowMicro()),
		}})
		installed := time.Now()
		sound = Doctor{
			Client: cluster, Discovery: discovery.NewDiscoveryClientForConfigOrDie(cluster.Config), Web: http.NewFileTransport(http.Dir(GinkgoT().TempDir())),
			Namespace: namespace, Version: "v0.2.0", Now: func() time.Time { return installed },
		}
	})
	examine := func(d Doctor) (findings []Finding) {
		Expect(d.Examine(ctx, func(finding Finding) { findings = append(findings, finding) })).To(Succeed())
		return findings
	}
	from := func(check string, level Level, words ...string) OmegaMatcher {
		return And(HaveField("Check", check), find(level, words...))
	}

	It("has warnings only for what is not set up yet", func() {
		// The API server publishes a new CRD's schema a moment after it serves the CRD.
		Eventually(examine).WithArguments(sound).Should(And(
			HaveEach(Or(find(OK), find(Warning, "StorageClass"), find(Warning, "port-forward"))),
			ContainElements(from("Programs", OK, "console has 2 ready pods, on 2 nodes"), from("Leader", OK, "preview-operator-a leads"), from("CRDs", OK), from("Pod Security", OK, "baseline"))))
	})

	It("is checked as far as a developer's Role allows", func() {
		developer := sound
		developer.Client = Connect(cluster.As(cluster.Grant(sound.Namespace, "config/developer/role.yaml")))
		Expect(examine(developer)).To(And(Not(ContainElement(find(Failed))), ContainElements(from("Settings", OK), from("Quota", Skipped, "administrator"))))
	})

	It("is not found in another namespace", func() {
		elsewhere := sound
		elsewhere.Namespace = "mistyped"
		Expect(examine(elsewhere)).To(ContainElements(find(Failed, "no pod in namespace mistyped", "-n"), find(Failed, "no namespace mistyped")))
	})
})

var _ = It("fails if the CRDs are missing, and says so only once", func() {
	e := examOf()
	e.Discovery = &fakediscovery.FakeDiscovery{Fake: &clienttesting.Fake{}}
	Expect(e.checkCRDs(ctx)).To(ConsistOf(find(Failed, "no CRD for PreviewApp, PreviewSource, WebApp")))
	for _, missing := range []error{&meta.NoKindMatchError{}, apierrors.NewNotFound(schema.GroupResource{}, "")} {
		e.Client = interceptor.NewClient(nil, interceptor.Funcs{
			List: func(context.Context, client.WithWatch, client.ObjectList, ...client.ListOption) error { return missing },
		})
		Expect(e.checkSources(ctx)).To(BeEmpty())
	}
})
