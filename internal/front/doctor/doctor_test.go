package doctor_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/doctor"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestDoctor(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Doctor")
}

var (
	cluster APIServer
	ctx     = context.Background()
	// Each spec has an install of v0.2.0 from the shipped manifests, with two ready pods of each program, and a leader.
	namespace                string
	manager, router, console *appsv1.Deployment
	examiner                 doctor.Doctor
)

var _ = BeforeSuite(func() {
	cluster = StartAPIServer()
	DeferCleanup(cluster.Stop)
})

var _ = BeforeEach(func() {
	namespace = cluster.Namespace("doctor", "baseline")
	install := func(file string) *appsv1.Deployment {
		deployment := Only[*appsv1.Deployment](Load(file, namespace))
		template := &deployment.Spec.Template
		template.Spec.ServiceAccountName, template.Spec.Containers[0].Image = "", "registry.test:5000/preview-operator:v0.2.0"
		cluster.Add(deployment)
		for _, node := range []string{"a", "b"} {
			pod := &corev1.Pod{ObjectMeta: Meta(namespace, deployment.Name+"-"+node), Spec: *template.Spec.DeepCopy()}
			pod.Labels, pod.Spec.NodeName = template.Labels, node
			cluster.Add(pod)
			setStatus(pod.Name, corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}})
		}
		return deployment
	}
	manager, router, console = install("config/manager/manager.yaml"), install("config/router/router.yaml"), install("config/console/console.yaml")
	cluster.Add(&coordinationv1.Lease{ObjectMeta: Meta(namespace, v1alpha1.ManagerName), Spec: coordinationv1.LeaseSpec{
		HolderIdentity: new("preview-operator-a_1"), RenewTime: new(metav1.NowMicro()),
	}})
	examiner = doctor.Doctor{
		Client: cluster, Discovery: discovery.NewDiscoveryClientForConfigOrDie(cluster.Config), Web: http.NewFileTransport(http.Dir(GinkgoT().TempDir())),
		Namespace: namespace, Version: "v0.2.0", Now: time.Now,
	}
})

func setStatus(name string, status corev1.PodStatus) {
	pod := &corev1.Pod{ObjectMeta: Meta(namespace, name)}
	Expect(cluster.Refresh(pod)).To(Succeed())
	pod.Status = status
	Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
}

func edit(change func(*corev1.Container), deployments ...*appsv1.Deployment) {
	for _, deployment := range deployments {
		cluster.Edit(deployment, func() { change(&deployment.Spec.Template.Spec.Containers[0]) })
	}
}

// set gives NAME=VALUE to these programs, or to all three.
func set(variable string, deployments ...*appsv1.Deployment) {
	if deployments == nil {
		deployments = []*appsv1.Deployment{manager, router, console}
	}
	name, value, _ := strings.Cut(variable, "=")
	edit(func(c *corev1.Container) { c.Env = append(c.Env, corev1.EnvVar{Name: name, Value: value}) }, deployments...)
}

// findings are those of one check, or of all, as in "warning: text advice".
func findings(check string) (found []string) {
	GinkgoHelper()
	Expect(examiner.Examine(ctx, func(finding doctor.Finding) {
		Expect(finding.Advice == "").To(Equal(finding.Level == doctor.OK), "each finding but ok says what to do: %v", finding)
		if check == "" || finding.Check == check {
			found = append(found, string(finding.Level)+": "+finding.Text+" "+finding.Advice)
		}
	})).To(Succeed())
	return found
}

func find(level doctor.Level, words ...string) OmegaMatcher {
	matchers := []OmegaMatcher{HavePrefix(string(level) + ":")}
	for _, word := range words {
		matchers = append(matchers, ContainSubstring(word))
	}
	return And(matchers...)
}

var _ = Describe("A sound install", func() {
	It("has warnings only for what is not set up yet", func() {
		Eventually(findings).WithArguments("").Should(HaveEach(Or(find(doctor.OK), find(doctor.Warning, "StorageClass"), find(doctor.Warning, "port-forward"))))
		Expect(findings("Programs")).To(And(HaveLen(3), HaveEach(find(doctor.OK, "2 ready pods, on 2 nodes"))))
		Expect(findings("Leader")).To(ConsistOf(find(doctor.OK, "preview-operator-a leads")))
	})

	It("is checked as far as a developer's Role allows", func() {
		examiner.Client = Connect(cluster.As(cluster.Grant(namespace, "config/developer/role.yaml")))
		Eventually(findings).WithArguments("").ShouldNot(ContainElement(find(doctor.Failed)))
		Expect(findings("Settings")).To(ConsistOf(find(doctor.OK)))
		Expect(findings("Quota")).To(ConsistOf(find(doctor.Skipped, "administrator")))
	})

	It("is not found in another namespace", func() {
		examiner.Namespace = "mistyped"
		Expect(findings("")).To(ContainElements(find(doctor.Failed, "no pod in namespace mistyped", "-n"), find(doctor.Failed, "no namespace mistyped")))
	})
})

var _ = Describe("The programs", func() {
	DescribeTable("say why they are not ready", func(status corev1.PodStatus, words ...string) {
		setStatus("preview-router-a", status)
		Expect(findings("Programs")).To(ContainElement(find(doctor.Warning, append(words, "router runs, but lacks a pod")...)))
		setStatus("preview-router-b", status)
		Expect(findings("Programs")).To(ContainElement(find(doctor.Failed, append(words, "router has no ready pod")...)))
	},
		Entry(nil, corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: "Insufficient cpu"}}}, "Insufficient cpu", "Add a node"),
		Entry(nil, corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "router", Image: "gone:1", State: corev1.ContainerState{
			Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff"}}}}}, "cannot pull gone:1"),
		Entry(nil, corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "router", LastTerminationState: corev1.ContainerState{
			Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: "Starting\nrouter: no luck\n"}}}}}, "code 1: router: no luck"),
		Entry(nil, corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "router", LastTerminationState: corev1.ContainerState{
			Terminated: &corev1.ContainerStateTerminated{Reason: "OOMKilled"}}}}}, "out of memory"),
		Entry(nil, corev1.PodStatus{}, "kubectl describe pod"),
	)

	It("say what refuses their pods", func() {
		manager.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "exceeded quota: previews"}}
		Expect(cluster.Status().Update(ctx, manager)).To(Succeed())
		Expect(findings("Programs")).To(ContainElement(find(doctor.Warning, "manager", "exceeded quota", "reserve.yaml")))
	})

	It("need a second pod, and a leader", func() {
		cluster.Remove(&corev1.Pod{ObjectMeta: Meta(namespace, "preview-operator-b")})
		examiner.Now = func() time.Time { return time.Now().Add(time.Hour) }
		Expect(findings("")).To(ContainElements(find(doctor.Warning, "manager has one pod"), find(doctor.Failed, "No manager holds the Lease")))
	})

	It("need one image, of the plugin's release", func() {
		examiner.Version = "v0.3.0"
		Expect(findings("Versions")).To(ConsistOf(find(doctor.Warning, "v0.2.0", "Upgrade the install")))
		examiner.Version = "v0.1.0"
		Expect(findings("Versions")).To(ConsistOf(find(doctor.Warning, "plugin only v0.1.0")))
		edit(func(c *corev1.Container) { c.Image = "mirror/operator@sha256:" + strings.Repeat("a", 64) }, manager)
		Expect(findings("Versions")).To(ConsistOf(find(doctor.Failed, "manager runs mirror/operator")))
	})
})

var _ = Describe("The settings", func() {
	It("may differ in their spelling, but not in their meaning", func() {
		set("PREVIEW_MAX_LIFETIME=720h", router)
		Expect(findings("Settings")).To(ConsistOf(find(doctor.OK)))
		set("PREVIEW_AUTH=none", manager, router)
		Expect(findings("Settings")).To(ConsistOf(find(doctor.Failed, `PREVIEW_AUTH is "none" for the manager, "none" for the router, "" for the console`)))
	})

	It("are followed into a ConfigMap and a Secret", func() {
		cluster.Add(&corev1.ConfigMap{ObjectMeta: Meta(namespace, "s"), Data: map[string]string{"ISOLATION": "true"}},
			&corev1.Secret{ObjectMeta: Meta(namespace, "s"), StringData: map[string]string{"on": "true"}})
		name := corev1.LocalObjectReference{Name: "s"}
		edit(func(c *corev1.Container) {
			c.EnvFrom = []corev1.EnvFromSource{{Prefix: "PREVIEW_", ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: name}}}
		}, manager, router)
		Expect(findings("Settings")).To(ConsistOf(find(doctor.Failed, "PREVIEW_ISOLATION")))
		edit(func(c *corev1.Container) {
			c.Env = []corev1.EnvVar{{Name: "PREVIEW_ISOLATION", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: name, Key: "on"}}}}
		}, console)
		Expect(findings("Settings")).To(ConsistOf(find(doctor.OK)))
	})

	It("are checked for a misspelt name, a bad value and a missing class", func() {
		set("PREVIEW_BASEURL=https://a.test")
		set("PREVIEW_PRIORITY_CLASS=absent")
		Expect(findings("")).To(ContainElements(find(doctor.Warning, "PREVIEW_BASEURL is no setting"), find(doctor.Failed, "no PriorityClass absent")))
		set("PREVIEW_MAX_LIFETIME=soon", router)
		Expect(findings("")).To(ContainElements(find(doctor.Failed, "router cannot start with PREVIEW_MAX_LIFETIME"), find(doctor.Skipped, "route")))
	})
})

var _ = It("reports each source", func() {
	add := func(name string, conditions ...metav1.Condition) {
		source := Only[*v1alpha1.PreviewSource](Load("config/samples/platform_v1alpha1_previewsource.yaml", namespace))
		source.Name = name
		if cluster.Add(source); conditions != nil {
			source.Status = v1alpha1.PreviewSourceStatus{ObservedGeneration: source.Generation, Conditions: conditions}
			Expect(cluster.Status().Update(ctx, source)).To(Succeed())
		}
	}
	condition := func(kind string, status metav1.ConditionStatus, message string) metav1.Condition {
		return metav1.Condition{Type: kind, Status: status, Reason: "Some", Message: message, LastTransitionTime: metav1.Now()}
	}
	add("fresh")
	add("locked", condition(v1alpha1.ConditionReady, metav1.ConditionFalse, "bad token"), condition(v1alpha1.ConditionStalled, metav1.ConditionTrue, "bad token"))
	add("mute", condition(v1alpha1.ConditionReady, metav1.ConditionTrue, ""), condition(v1alpha1.ConditionReporting, metav1.ConditionFalse, "may not comment"))
	Expect(findings("Sources")).To(ConsistOf(find(doctor.Warning, "fresh has not been polled"), find(doctor.Failed, "locked: bad token"),
		find(doctor.OK, "mute polls"), find(doctor.Warning, "mute: may not comment")))
})
