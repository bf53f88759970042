package doctor

import (
	"encoding/json"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// flow decodes the inside of a YAML flow mapping.
func flow[T corev1.PodStatus | corev1.Container | corev1.ResourceQuota | corev1.LimitRange | storagev1.StorageClass | v1alpha1.PreviewSourceStatus](fields string) (value T) {
	Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &value)).To(Succeed())
	return value
}

func readyPod(node string) corev1.Pod {
	return corev1.Pod{Spec: corev1.PodSpec{NodeName: node}, Status: flow[corev1.PodStatus](`conditions: [{type: Ready, status: "True"}]`)}
}

// programsOf returns the manager, the router and the console of a sound install, which run one image.
func programsOf(image string) (programs []program) {
	for _, names := range [][2]string{{v1alpha1.ManagerName, "manager"}, {v1alpha1.RouterName, "router"}, {v1alpha1.ConsoleName, "console"}} {
		container := flow[corev1.Container]("resources: {requests: {cpu: 50m}, limits: {memory: 512Mi}}")
		container.Name, container.Image = names[1], image
		programs = append(programs, program{name: names[0], role: names[1], container: container, pods: []corev1.Pod{readyPod("a"), readyPod("b")}})
	}
	return programs
}

// examOf returns an exam that has found such an install, in a cluster that holds only these objects.
func examOf(objects ...client.Object) *exam {
	tracker := clienttesting.NewObjectTracker(Scheme, scheme.Codecs.UniversalDecoder()) // The default one tracks field owners, and is slow to make.
	cluster := fake.NewClientBuilder().WithScheme(Scheme).WithObjectTracker(tracker).WithObjects(objects...).Build()
	return &exam{Doctor: Doctor{Client: cluster, Namespace: "ns", Now: time.Now}, programs: programsOf("operator:v0.2.0")}
}

var _ = Describe("The programs", func() {
	DescribeTable("say why they are not ready", func(status string, words ...string) {
		router := programsOf("a")[1]
		router.pods[0].Status = flow[corev1.PodStatus](status)
		Expect(judgeProgram("ns", router)).To(ConsistOf(find(Warning, append(words, "router runs, but lacks a pod")...)))
		router.pods[1].Status = router.pods[0].Status
		Expect(judgeProgram("ns", router)).To(ConsistOf(find(Failed, append(words, "router has no ready pod")...)))
	},
		Entry(nil, `conditions: [{type: PodScheduled, status: "False", message: Insufficient cpu}]`, "Insufficient cpu", "Add a node"),
		Entry(nil, `containerStatuses: [{image: "gone:1", state: {waiting: {reason: ImagePullBackOff}}}]`, "cannot pull gone:1"),
		Entry(nil, `containerStatuses: [{lastState: {terminated: {exitCode: 1, message: "Starting\nrouter: no luck\n"}}}]`, "code 1: router: no luck"),
		Entry(nil, `containerStatuses: [{lastState: {terminated: {reason: OOMKilled}}}]`, "out of memory"),
		Entry(nil, "", "kubectl describe pod"),
	)

	DescribeTable("need", func(change func([]program), want OmegaMatcher) {
		programs := programsOf("a")
		change(programs)
		Expect(judgePrograms("ns", programs)).To(ConsistOf(want, find(OK), find(OK)))
	},
		Entry("room for their pods", func(p []program) {
			p[0].deployment.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "exceeded quota"}}
		}, find(Warning, "manager", "exceeded quota", "reserve.yaml")),
		Entry("a second pod", func(p []program) { p[0].pods = p[0].pods[:1] }, find(Warning, "manager has one pod")),
		Entry("a second node", func(p []program) { p[0].pods[1] = readyPod("a") }, find(Warning, "on one node")),
		Entry("the router", func(p []program) { p[1].container.Name = "" }, find(Failed, "router has no pod", "-n ns")),
		Entry("the console less", func(p []program) { p[2].container.Name = "" }, find(Warning, "console has no pod")),
	)

	It("need a leader that still renews its Lease", func() {
		lease := &coordinationv1.Lease{ObjectMeta: Meta("ns", v1alpha1.ManagerName), Spec: coordinationv1.LeaseSpec{
			HolderIdentity: new("a_1"), RenewTime: &metav1.MicroTime{Time: time.Now().Add(-time.Hour)},
		}}
		Expect(examOf(lease).checkLeader(ctx)).To(ConsistOf(find(Failed, "No manager holds the Lease")))
	})

	DescribeTable("need one image, of the plugin's release", func(plugin, managerImage string, want OmegaMatcher) {
		programs := programsOf("operator:v0.2.0")
		programs[0].container.Image = managerImage
		Expect(judgeVersions(plugin, programs)).To(ConsistOf(want))
	},
		Entry(nil, "v0.2.0", "operator:v0.2.0", find(OK)),
		Entry(nil, "v0.3.0", "operator:v0.2.0", find(Warning, "v0.2.0", "Upgrade the install")),
		Entry(nil, "v0.1.0", "operator:v0.2.0", find(Warning, "plugin only v0.1.0")),
		Entry(nil, "v0.2.0", "mirror/operator@sha256:"+strings.Repeat("a", 64), find(Failed, "manager runs mirror/operator")),
	)
})

var _ = DescribeTable("Kubernetes", func(version string, want Level) { Expect(judgeKubernetes(version)).To(ConsistOf(find(want, version))) },
	Entry(nil, "v1.31.9-eks-1", Failed), Entry(nil, "v1.32.0", OK))

var _ = Describe("The CRDs", func() {
	It("are compared with the Go types, field by field", func() {
		crd := Only[*apiextensionsv1.CustomResourceDefinition](Load("test/upgrade/testdata/0.1.0/crds/platform.neuralops.ca_webapps.yaml", ""))
		crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties["novelty"] = apiextensionsv1.JSONSchemaProps{Type: "string"}
		var schema spec.Schema
		Expect(json.Unmarshal(Must(json.Marshal(crd.Spec.Versions[0].Schema.OpenAPIV3Schema)), &schema)).To(Succeed())
		diff := compareSchemas(map[string]*spec.Schema{"ca.neuralops.platform.v1alpha1.WebApp": &schema})
		Expect(diff.absent).To(ConsistOf("PreviewApp", "PreviewSource", "PreviewSnapshot"))
		Expect(diff.lacking).To(And(ContainElements("WebApp.spec.volumes", "WebApp.spec.components.mounts"), Not(ContainElement("WebApp.spec.env"))))
		Expect(diff.unknown).To(ConsistOf("WebApp.spec.novelty"))
	})

	older, newer := difference{lacking: []string{"WebApp.spec.a"}}, difference{unknown: []string{"WebApp.spec.novelty"}}
	DescribeTable("of a plugin of v0.2.0", func(diff difference, tag string, want OmegaMatcher) {
		Expect(judgeCRDs(diff, "v0.2.0", programsOf("operator:"+tag))).To(ConsistOf(want))
	},
		Entry("fail when one is missing", difference{absent: []string{"WebApp"}}, "v0.2.0", find(Failed, "no CRD for WebApp")),
		Entry("fail when they are older than the operator", older, "v0.2.0", find(Failed, "drops WebApp.spec.a", "crds.yaml")),
		Entry("warn when the operator is as old", older, "v0.1.0", find(Warning, "older than this plugin")),
		Entry("warn when its version is unknown", older, "main", find(Warning, "Unless the operator is as old")),
		Entry("warn when they are newer", newer, "v0.2.0", find(Warning, "WebApp.spec.novelty")),
		Entry("may be as new as the operator", newer, "v0.3.0", find(OK)),
	)
})

var _ = Describe("The settings", func() {
	DescribeTable("of the manager, the router and the console", func(all []variables, want OmegaMatcher) {
		programs := programsOf("a")
		for i, own := range all {
			programs[i].variables = own
		}
		Expect(judgeSettings("ns", programs)).To(ConsistOf(want))
	},
		Entry("may differ in their spelling", []variables{nil, {"PREVIEW_MAX_LIFETIME": "720h"}}, find(OK)),
		Entry("may not differ in their meaning", []variables{{"PREVIEW_AUTH": "none"}, {"PREVIEW_AUTH": "none"}},
			find(Failed, `PREVIEW_AUTH is "none" for the manager, "none" for the router, "" for the console`)),
		Entry("may be misspelt", []variables{{"PREVIEW_BASEURL": "https://a.test"}}, find(Warning, "PREVIEW_BASEURL is no setting")),
	)

	It("are followed into a ConfigMap and a Secret", func() {
		e := examOf(&corev1.ConfigMap{ObjectMeta: Meta("ns", "s"), Data: map[string]string{"ISOLATION": "true"}},
			&corev1.Secret{ObjectMeta: Meta("ns", "s"), Data: map[string][]byte{"key": []byte("true")}})
		e.programs[0].container = flow[corev1.Container]("envFrom: [{prefix: PREVIEW_, configMapRef: {name: s}}]")
		e.programs[1].container = e.programs[0].container
		Expect(e.checkSettings(ctx)).To(ConsistOf(find(Failed, "PREVIEW_ISOLATION")))
		e.programs[2].container = flow[corev1.Container]("env: [{name: PREVIEW_ISOLATION, valueFrom: {secretKeyRef: {name: s, key: key}}}]")
		Expect(e.checkSettings(ctx)).To(ConsistOf(find(OK)))
	})

	withRouter := func(name, value string, objects ...client.Object) *exam {
		e := examOf(objects...)
		e.programs[1].container.Env = []corev1.EnvVar{{Name: name, Value: value}}
		Must(e.checkSettings(ctx))
		return e
	}

	It("leave the route unchecked if the router cannot start with them", func() {
		e := withRouter("PREVIEW_MAX_LIFETIME", "soon")
		Expect(e.checkSettings(ctx)).To(ConsistOf(find(Failed, "router cannot start with PREVIEW_MAX_LIFETIME")))
		Expect(e.checkRoute(ctx)).To(ConsistOf(find(Skipped, "route")))
	})

	It("must name a PriorityClass that exists", func() {
		Expect(withRouter("PREVIEW_PRIORITY_CLASS", "absent").checkPriority(ctx)).To(ConsistOf(find(Failed, "no PriorityClass absent")))
	})

	DescribeTable("isolate previews", func(setting, enforced string, want OmegaMatcher) {
		var network []client.Object
		if enforced != "" {
			network = append(network, &corev1.ConfigMap{ObjectMeta: Meta("kube-system", "amazon-vpc-cni"), Data: map[string]string{"enable-network-policy-controller": enforced}})
		}
		Expect(withRouter("PREVIEW_ISOLATION", setting, network...).checkIsolation(ctx)).To(ConsistOf(want))
	},
		Entry("by default", "", "", find(OK, "NetworkPolicy")),
		Entry("unless that is off", "false", "", find(Warning, "PREVIEW_ISOLATION is false")),
		Entry("unless the network of EKS ignores policies", "", "false", find(Warning, "VPC CNI", "docs/eks.md")),
		Entry("once it enforces them", "", "true", find(OK)),
	)
})

var _ = It("warns of the restricted level", func() {
	Expect(judgePodSecurity("ns", "restricted")).To(ConsistOf(find(Warning, "Compose", "enforce=baseline")))
})

var _ = DescribeTable("The default StorageClass", func(fields string, want OmegaMatcher) {
	class := flow[storagev1.StorageClass](`metadata: {name: disks, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, ` + fields)
	others := []client.Object{&storagev1.StorageClass{ObjectMeta: Meta("", "another")}, &storagev1.CSIDriver{ObjectMeta: Meta("", "ebs.csi.eks.amazonaws.com")}}
	Expect(examOf(append(others, &class)...).checkStorage(ctx)).To(ConsistOf(want))
},
	Entry(nil, "provisioner: ebs.csi.eks.amazonaws.com, volumeBindingMode: WaitForFirstConsumer", find(OK, "disks")),
	Entry(nil, "provisioner: kubernetes.io/aws-ebs, volumeBindingMode: WaitForFirstConsumer", find(Warning, "driver ebs.csi.aws.com")),
	Entry(nil, "provisioner: ebs.csi.eks.amazonaws.com", find(Warning, "binds at once")),
	Entry(nil, "provisioner: local.test, volumeBindingMode: WaitForFirstConsumer, reclaimPolicy: Retain", find(Warning, "keeps each volume")),
)

var _ = DescribeTable("A quota", func(hard, used, limits string, want OmegaMatcher) {
	quota := flow[corev1.ResourceQuota]("metadata: {namespace: ns, name: q}, spec: {hard: {" + hard + "}}, status: {hard: {" + hard + "}, used: {" + used + "}}")
	limitRange := flow[corev1.LimitRange]("metadata: {namespace: ns, name: l}, spec: {limits: [{type: Container, " + limits + "}]}")
	Expect(examOf(&quota, &limitRange).checkQuota(ctx)).To(ConsistOf(want))
},
	Entry(nil, "pods: 100, services.loadbalancers: 0", "pods: 50", "min: {cpu: 50m}", find(OK)),
	Entry(nil, "requests.memory: 1Gi", "requests.memory: 1000Mi", "", find(Warning, "requests.memory 1000Mi of 1Gi")),
	Entry(nil, "count/previewapps.platform.neuralops.ca: 5", "count/previewapps.platform.neuralops.ca: 5", "", find(Warning, "down --expired")),
	Entry(nil, "limits.cpu: 8", "", "", find(Failed, "without a cpu limit")),
	Entry(nil, "limits.memory: 8Gi", "", "default: {cpu: 1}", find(Failed, "without a memory limit")),
	Entry(nil, "limits.cpu: 8", "", "default: {cpu: 1}", find(OK)),
	Entry(nil, "pods: 100", "", "min: {cpu: 100m}", find(Failed, "requests 50m of cpu, below 100m")),
	Entry(nil, "pods: 100", "", "max: {memory: 256Mi}", find(Failed, "512Mi of memory, above 256Mi")),
)

var _ = DescribeTable("A source", func(status string, want ...OmegaMatcher) {
	source := &v1alpha1.PreviewSource{ObjectMeta: Meta("ns", "shop"), Status: flow[v1alpha1.PreviewSourceStatus](status)}
	Expect(examOf(source).checkSources(ctx)).To(HaveExactElements(want))
},
	Entry("that is new", "observedGeneration: -1", find(Warning, "shop has not been polled")),
	Entry("that cannot poll", `conditions: [{type: Ready, status: "False", message: bad token}, {type: Stalled, status: "True"}]`, find(Failed, "shop: bad token")),
	Entry("that cannot report", `conditions: [{type: Ready, status: "True"}, {type: Reporting, status: "False", message: may not comment}]`,
		find(OK, "shop polls"), find(Warning, "shop: may not comment")),
)
