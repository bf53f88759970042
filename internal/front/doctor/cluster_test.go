package doctor_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/internal/front/doctor"
	. "neuralops.ca/preview-operator/test/harness"
)

func flow(mapping string) []client.Object { return Decode(Must(yaml.YAMLToJSON([]byte(mapping)))) }

var _ = Describe("The CRDs", func() {
	const webApps = "platform.neuralops.ca_webapps.yaml"
	load := func(folder string) *apiextensionsv1.CustomResourceDefinition {
		return Only[*apiextensionsv1.CustomResourceDefinition](Load(folder+"/"+webApps, ""))
	}
	use := func(wanted *apiextensionsv1.CustomResourceDefinition) {
		stored := wanted.DeepCopy()
		cluster.Edit(stored, func() { stored.Spec.Versions = wanted.Spec.Versions })
	}
	crds := func() []string { return findings("CRDs") }
	AfterEach(func() {
		Eventually(func() error { return client.IgnoreAlreadyExists(cluster.Create(ctx, load("config/crd/bases"))) }).Should(Succeed())
		use(load("config/crd/bases"))
		Eventually(crds).Should(ConsistOf(find(doctor.OK)))
	})

	It("fail when they are older than the operator, and warn when both are older than the plugin", func() {
		use(load("test/upgrade/testdata/0.1.0/crds"))
		Eventually(crds).Should(ConsistOf(find(doctor.Failed, "drops WebApp.spec.", "crds.yaml")))
		edit(func(c *corev1.Container) { c.Image = "preview-operator:v0.1.0" }, manager, router, console)
		Expect(crds()).To(ConsistOf(find(doctor.Warning, "older than this plugin")))
		edit(func(c *corev1.Container) { c.Image = "preview-operator:main" }, manager, router, console)
		Expect(crds()).To(ConsistOf(find(doctor.Warning, "Unless the operator is as old")))
	})

	It("warn when they are newer", func() {
		newer := load("config/crd/bases")
		newer.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties["novelty"] = apiextensionsv1.JSONSchemaProps{Type: "string"}
		use(newer)
		Eventually(crds).Should(ConsistOf(find(doctor.Warning, "WebApp.spec.novelty")))
	})

	It("fail when one is missing", func() {
		cluster.Remove(load("config/crd/bases"))
		cluster.AwaitGone(load("config/crd/bases"))
		Eventually(crds).Should(ConsistOf(find(doctor.Failed, "no CRD for WebApp")))
	})

	It("fail when all have been deleted", func() {
		for _, crd := range cluster.Environment.CRDs {
			cluster.Remove(crd.DeepCopy())
			cluster.AwaitGone(crd.DeepCopy())
		}
		Eventually(crds).Should(ConsistOf(find(doctor.Failed, "no CRD for PreviewApp, PreviewSource, WebApp")))
		Expect(findings("Sources")).To(BeEmpty())
		Must(envtest.InstallCRDs(cluster.Config, envtest.CRDInstallOptions{Paths: []string{Path("config/crd/bases")}, MaxTime: time.Minute}))
	})
})

var _ = It("warns of the restricted level", func() {
	Expect(findings("Pod Security")).To(ConsistOf(find(doctor.OK, "baseline")))
	examiner.Namespace = cluster.Namespace("strict", "restricted")
	Expect(findings("Pod Security")).To(ConsistOf(find(doctor.Warning, "Compose", "enforce=baseline")))
})

var _ = DescribeTable("The default StorageClass", func(fields string, want OmegaMatcher) {
	objects := flow(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disks, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, ` + fields + "}")
	objects = append(objects, &storagev1.CSIDriver{ObjectMeta: Meta("", "ebs.csi.eks.amazonaws.com")})
	cluster.Add(objects...)
	defer cluster.Remove(objects...)
	Expect(findings("Storage")).To(ConsistOf(want))
},
	Entry(nil, "provisioner: ebs.csi.eks.amazonaws.com, volumeBindingMode: WaitForFirstConsumer", find(doctor.OK, "disks")),
	Entry(nil, "provisioner: kubernetes.io/aws-ebs, volumeBindingMode: WaitForFirstConsumer", find(doctor.Warning, "driver ebs.csi.aws.com")),
	Entry(nil, "provisioner: ebs.csi.eks.amazonaws.com", find(doctor.Warning, "binds at once")),
	Entry(nil, "provisioner: local.test, volumeBindingMode: WaitForFirstConsumer, reclaimPolicy: Retain", find(doctor.Warning, "keeps each volume")),
)

var _ = DescribeTable("A quota", func(hard, used, limits string, want OmegaMatcher) {
	quota := Only[*corev1.ResourceQuota](flow(
		"{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {" + hard + "}}, status: {hard: {" + hard + "}, used: {" + used + "}}}"))
	limitRange := Only[*corev1.LimitRange](flow("{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, " + limits + "}]}}"))
	status := quota.Status
	quota.Namespace, limitRange.Namespace = namespace, namespace
	cluster.Add(quota, limitRange)
	quota.Status = status
	Expect(cluster.Status().Update(ctx, quota)).To(Succeed())
	Expect(findings("Quota")).To(ConsistOf(want))
},
	Entry(nil, "pods: 100, services.loadbalancers: 0", "pods: 50", "min: {cpu: 50m}", find(doctor.OK)),
	Entry(nil, "requests.memory: 1Gi", "requests.memory: 1000Mi", "", find(doctor.Warning, "requests.memory 1000Mi of 1Gi")),
	Entry(nil, "count/previewapps.platform.neuralops.ca: 5", "count/previewapps.platform.neuralops.ca: 5", "", find(doctor.Warning, "down --expired")),
	Entry(nil, "limits.cpu: 8", "", "", find(doctor.Failed, "without a cpu limit")),
	Entry(nil, "limits.memory: 8Gi", "", "default: {cpu: 1}", find(doctor.Failed, "without a memory limit")),
	Entry(nil, "limits.cpu: 8", "", "default: {cpu: 1}", find(doctor.OK)),
	Entry(nil, "pods: 100", "", "min: {cpu: 100m}", find(doctor.Failed, "requests 50m of cpu, below 100m")),
	Entry(nil, "pods: 100", "", "max: {memory: 256Mi}", find(doctor.Failed, "512Mi of memory, above 256Mi")),
)
