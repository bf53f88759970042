package e2e_test

import (
	"crypto/rand"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

func scriptPod(namespace, name, script string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: Meta(namespace, name), Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, TerminationGracePeriodSeconds: new(int64(0)),
		Containers: []corev1.Container{{Name: "script", Image: "busybox:1.37", Command: []string{"sh", "-c", script}}},
	}}
}

func leaderOf(namespace string) string {
	leader, _, _ := strings.Cut(Kubectl(namespace, "get", "lease/preview-operator", "--output", "jsonpath={.spec.holderIdentity}"), "_")
	return leader
}

// installGuarded installs with a reserve, and isolates WebApps too.
func installGuarded(level string) string {
	namespace, remove := newNamespace("resilience", level)
	DeferCleanup(remove)
	Apply(namespace, "config/quota/reserve.yaml")
	cluster.Add(Only[*corev1.LimitRange](Load("config/quota/quota.yaml", namespace)))
	Output(outside("helm", "install", "previews", chart, "--namespace", namespace, "--set", "settings.isolation=true,settings.priorityClass=previews"))
	awaitOperator(namespace)
	return namespace
}

var _ = Describe("An install with isolation and a reserve", Ordered, medium, ContinueOnFailure, func() {
	var namespace string
	BeforeAll(func() { namespace = installGuarded("privileged") }) // For the pod that stops the leader.

	It("wakes one preview and expires another while the leader hangs", func() {
		sleeper, brief := start(Stack(namespace, "sleeper", "sleepAfterSeconds: 10")), ready(start(Preview(namespace, "brief")))
		cluster.Await(sleeper, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(podsOf).WithArguments(sleeper).Should(BeEmpty())
		leader := &corev1.Pod{ObjectMeta: Meta(namespace, leaderOf(namespace))}
		Expect(cluster.Refresh(leader)).To(Succeed())
		// Only a process outside a container's PID namespace can stop its first one.
		signal := func(name string) {
			_, id, _ := strings.Cut(leader.Status.ContainerStatuses[0].ContainerID, "://")
			pod := scriptPod(namespace, strings.ToLower(name), "kill -"+name+" $(grep -ls "+id+" /proc/[0-9]*/cgroup | cut -d / -f 3)")
			pod.Spec.HostPID, pod.Spec.NodeName = true, leader.Spec.NodeName
			cluster.Add(pod)
			cluster.Await(pod, HaveField("Status.Phase", corev1.PodSucceeded))
		}
		signal("STOP")

		cluster.Edit(brief, func() { brief.Spec.ExpiresAt = new(metav1.Now()) })
		Expect(viaRouter(namespace).Page(sleeper.Status.URL)).To(ContainSubstring(welcome))
		cluster.Await(brief, HaveReason(v1alpha1.ReasonExpired))
		awaitNothingLeft(brief)
		Expect(leaderOf(namespace)).NotTo(Equal(leader.Name))
		Expect(cluster.Refresh(leader)).To(Succeed())
		Expect(leader.Status.ContainerStatuses).To(ConsistOf(HaveField("RestartCount", int32(0))), "it still hangs")

		By("letting it go on, to find that it has lost the Lease")
		signal("CONT")
		cluster.Await(leader, HaveField("Status.ContainerStatuses", ConsistOf(HaveField("RestartCount", int32(1)))))
		Expect(cluster.Children(brief)).To(BeEmpty())
	})

	It("rolls its own pods under a full quota and a minimum of 50m", func() {
		Eventually(cluster.Pods).WithArguments(namespace, map[string]string{v1alpha1.LabelWorkload: "app"}).Should(BeEmpty())
		quota := &corev1.ResourceQuota{ObjectMeta: Meta(namespace, "full"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("6")}}}
		cluster.Add(quota)
		limits := &corev1.LimitRange{ObjectMeta: Meta(namespace, "previews")}
		cluster.Edit(limits, func() {
			least := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m")}
			limits.Spec.Limits[0].Min, limits.Spec.Limits[0].DefaultRequest = least, least
		})
		Eventually(Kubectl).WithArguments(namespace, "get", "quota/full").Should(ContainSubstring("6/6"))
		Expect(Output(outside("kubectl", "preview", "doctor", "--namespace", namespace))).To(ContainSubstring("pods 6 of 6"))
		Kubectl(namespace, "rollout", "restart", "deployment/preview-operator")
		// After the quota's refusals, Kubernetes waits up to minutes before a ReplicaSet tries again. Any change to the ReplicaSet ends that wait.
		Eventually(func() string {
			Kubectl(namespace, "annotate", "replicasets", "--selector", "app.kubernetes.io/name="+v1alpha1.ManagerName, "--overwrite", "test/nudged="+rand.Text())
			return Kubectl(namespace, "rollout", "status", "deployment/preview-operator", "--watch=false")
		}).WithPolling(3 * time.Second).Should(ContainSubstring("successfully rolled out"))
		Expect(cluster.Pods(namespace, map[string]string{"app.kubernetes.io/name": v1alpha1.ManagerName})).
			To(ContainElement(HaveField("Annotations", HaveKey("kubectl.kubernetes.io/restartedAt"))))
	})
})
