package manager_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/dns"
	"neuralops.ca/preview-operator/internal/manager"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Name servers", func() {
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() {
		operator.dnsServers = manager.DNSServers("search cluster.local\n# nameserver 192.0.2.1\nnameserver 10.96.0.10\n")
		operator.restart()
		preview = Stack(namespace, "shop", "discovery: DNS, components: [{name: worker, anyPort: true}]")
	})
	knowing := func(name string) OmegaMatcher {
		return HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationNewerNames, ContainSubstring(`"`+name+`"`)))
	}

	It("learn a new name in pods that keep running, and in those made from an older template", func() {
		template := deploymentOf(running(preview), "app").Spec.Template
		Expect(template.Spec.InitContainers[0].Command).To(ContainElement("-upstream=10.96.0.10"))
		pod := startPod(template, up("app"))
		operator.settle()
		Expect(existing(pod).Annotations).NotTo(HaveKey(v1alpha1.AnnotationNewerNames))

		cluster.Edit(preview, func() { preview.Spec.Components[0].DNSNames = []string{"my_worker"} })
		cluster.Await(pod, knowing("my_worker"))
		cluster.Await(startPod(template, up("app")), knowing("my_worker"))
		operator.settle()
		Expect(deploymentOf(preview, "app").Spec.Template).To(Equal(template))
	})

	It("have a pod replaced that has kept the address of another that is gone", func() {
		template := deploymentOf(running(preview), "app").Spec.Template
		afterExit := func(code int32) *corev1.Pod {
			pod := startPod(template, up("app"))
			pod.Status.InitContainerStatuses = []corev1.ContainerStatus{{
				Name: "preview-dns", LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}},
			}}
			Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
			return pod
		}
		crashed, moved := afterExit(1), afterExit(dns.CodeMoved)
		operator.settle()
		Expect(existing(crashed).DeletionTimestamp).To(BeNil())
		Expect(cluster.Refresh(moved) != nil || moved.DeletionTimestamp != nil).To(BeTrue())
	})

	It("let a workload have the name of one of the namespace's Services", func() {
		cluster.Add(&corev1.Service{ObjectMeta: Meta(namespace, "worker"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}}})
		Expect(serviceOf(running(preview), "worker").Spec.Ports).To(ConsistOf(HaveField("Name", "name-server")))
	})
})
