package manager_test

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// startPod makes a pod from a template, which the namespace admits only if it meets the restricted level.
func startPod(template corev1.PodTemplateSpec, containers ...corev1.ContainerStatus) *corev1.Pod {
	GinkgoHelper()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Namespace, pod.GenerateName = namespace, "pod-"
	cluster.Add(pod)
	if pod.Status.ContainerStatuses = containers; slices.ContainsFunc(containers, func(c corev1.ContainerStatus) bool { return c.State.Waiting == nil }) {
		pod.Status.Phase = corev1.PodRunning
	}
	pod.ResourceVersion = "" // The manager may have annotated it meanwhile.
	Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
	return pod
}

func waiting(name, reason, message string) corev1.ContainerStatus {
	return corev1.ContainerStatus{Name: name, State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}}
}

func up(name string) corev1.ContainerStatus {
	return corev1.ContainerStatus{Name: name, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}}
}

func exited(name string, code, restarts int32) corev1.ContainerStatus {
	return corev1.ContainerStatus{Name: name, RestartCount: restarts, State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}}}
}

// crash gives a workload a pod that keeps stopping.
func crash(app v1alpha1.App, workload string) *corev1.Pod {
	GinkgoHelper()
	deployment := deploymentOf(app, workload)
	pod := startPod(deployment.Spec.Template, exited(workload, 3, 2))
	Eventually(func() error { // The manager may write the Deployment meanwhile.
		deployment = deploymentOf(app, workload)
		deployment.Status = appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: 1, UpdatedReplicas: 1}
		return cluster.Status().Update(ctx, deployment)
	}).Should(Succeed())
	cluster.Await(app, HaveReason(v1alpha1.ReasonCrashLooping, workload+": "))
	return pod
}

var _ = Describe("Diagnosis", func() {
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() {
		preview = Preview(namespace, "checkout")
		cluster.Add(preview)
	})

	It("finds our container behind a webhook's, leaves the pod alone, and clears by itself", func() {
		pod := startPod(deploymentOf(preview, "app").Spec.Template,
			waiting("sidecar", "ErrImagePull", "not found"), waiting("app", "CreateContainerConfigError", "container has runAsNonRoot and image will run as root"))
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRunsAsRoot, "spec.runAsUser"), HaveField("Status.Phase", v1alpha1.PhaseFailed))
		awaitEvent(preview, corev1.EventTypeWarning, v1alpha1.ReasonRunsAsRoot)
		rollOut(preview)
		cluster.Await(pod, HaveField("ResourceVersion", pod.ResourceVersion))
	})

	It("does not blame a new spec for an old pod", func() {
		startPod(deploymentOf(preview, "app").Spec.Template, waiting("app", "InvalidImageName", "bad"))
		cluster.Await(preview, HaveReason(v1alpha1.ReasonInvalidImage))
		cluster.Edit(preview, func() { preview.Spec.Image = "shop:2" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut, "shop:2"))
	})

	It("notices a silent port with no further event", func() {
		startPod(deploymentOf(preview, "app").Spec.Template, corev1.ContainerStatus{
			Name: "app", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(time.Now().Add(-3 * time.Second))}},
		})
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotListening, "port 8080"))
	})

	It("replaces a pod that waits for its image, for an hour and no longer", func() {
		template := deploymentOf(preview, "app").Spec.Template
		operator.clock.set(time.Now())
		pod := startPod(template, waiting("app", "ErrImagePull", "not found"))
		cluster.Await(preview, HaveReason(v1alpha1.ReasonWaitingForImage, Image))
		Expect(cluster.Refresh(pod)).To(Succeed())
		operator.clock.set(time.Now().Add(31 * time.Second))
		poke(preview)
		cluster.AwaitGone(pod)
		operator.clock.set(time.Now().Add(61 * time.Minute))
		pod = startPod(template, waiting("app", "ImagePullBackOff", "Back-off"))
		operator.settle()
		Expect(cluster.Refresh(pod)).To(Succeed())
		cluster.Await(preview, HaveReason(v1alpha1.ReasonWaitingForImage, "does not have it yet"))
	})

	It("explains a Deployment that the API server refuses", func() {
		cluster.Edit(preview, func() {
			preview.Spec.Resources = &v1alpha1.Resources{
				Requests: &v1alpha1.ResourceList{Memory: new(resource.MustParse("2Gi"))}, Limits: &v1alpha1.ResourceList{Memory: new(resource.MustParse("1Gi"))},
			}
		})
		cluster.Await(preview, HaveReason(v1alpha1.ReasonPodRejected, "memory limit"))
		cluster.Edit(preview, func() { preview.Spec.Resources = nil })
		rollOut(preview)
	})

	It("explains a quota on children, and starts once that is lifted", func() {
		operator.forbids = true
		none := corev1.ResourceList{corev1.ResourceServices: resource.MustParse("0")}
		quota := &corev1.ResourceQuota{ObjectMeta: Meta(namespace, "none"), Spec: corev1.ResourceQuotaSpec{Hard: none}}
		service := serviceOf(preview, "app")
		cluster.Add(quota)
		quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none}
		Expect(cluster.Status().Update(ctx, quota)).To(Succeed())
		operator.settle()
		cluster.Remove(service)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonQuotaExceeded, "ResourceQuota"))
		cluster.Remove(quota)
		rollOut(preview)
	})
})
