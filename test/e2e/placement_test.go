package e2e_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

// These nodes have no kubelet, so only the scheduler is real. A taint keeps other pods off them.
var _ = It("has the scheduler keep a chain of shared volumes on one of three nodes, even when that is full", Serial, func() {
	const pool = "example.com/placement"
	namespace := ownNamespace("placement")
	for i := range 3 {
		name := fmt.Sprint(namespace, "-", i)
		node := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{pool: namespace, corev1.LabelHostname: name}},
			Spec:       corev1.NodeSpec{Taints: []corev1.Taint{{Key: pool, Effect: corev1.TaintEffectNoSchedule}}},
			Status: corev1.NodeStatus{Allocatable: corev1.ResourceList{
				corev1.ResourcePods: resource.MustParse("99"), corev1.ResourceCPU: resource.MustParse("1"), corev1.ResourceMemory: resource.MustParse("128Mi"),
			}},
		}
		cluster.Add(node)
		DeferCleanup(func() { cluster.Remove(node) })
	}
	DeferCleanup(Kubectl, namespace, "delete", "pods", "--all", "--force")
	preview := Stack(namespace, "chain", `volumes: [{name: a}, {name: b}, {name: c}], mounts: [{volume: a}], jobs: [{name: job, image: i, mounts: [{volume: a}, {volume: b}]}],
		components: [{name: far, image: i, mounts: [{volume: b}]}], dependencies: [{name: db, image: i, mounts: [{volume: c}]}]`)
	preview.UID = "placement"
	renderer := render.New(preview, settings.Settings{NodeSelector: map[string]string{pool: namespace}, Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}})
	schedule := func(name string) *corev1.Pod {
		w := renderer.Workloads[slices.IndexFunc(renderer.Workloads, func(w workload.Workload) bool { return w.Name == name })]
		deployment, _ := renderer.Deployment(w)
		template := deployment.Spec.Template
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		pod.Namespace, pod.GenerateName, pod.Spec.Volumes, pod.Spec.Containers[0].VolumeMounts = namespace, name, nil, nil
		cluster.Add(pod)
		cluster.Await(pod, HaveField("Status.Conditions", ContainElement(HaveField("Type", corev1.PodScheduled))))
		return pod
	}

	// Each asks for 32Mi. The first two have no volume in common, but the job needs both.
	node := schedule("app").Spec.NodeName
	Expect(node).NotTo(BeEmpty())
	for _, name := range []string{"far", "job", "app"} {
		Expect(schedule(name).Spec.NodeName).To(Equal(node), name)
	}
	Expect(schedule("db").Spec.NodeName).NotTo(BeElementOf("", node), "it shares nothing, so may go elsewhere")
	Expect(schedule("db").Spec.NodeName).To(BeEmpty(), "a second database has no place, on any node")
	finding := diagnose.Observation{Pods: []*corev1.Pod{schedule("far")}}.Deployment(nil, 1)
	Expect(finding).To(And(HaveField("Reason", v1alpha1.ReasonUnschedulable), HaveField("Message", ContainSubstring("must join the pods that share its volumes"))))
})
