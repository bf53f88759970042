package diagnose_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/workload"
)

var (
	now        = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	deployment = appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: new(int32(1))}}
)

func observe(pods ...*corev1.Pod) diagnose.Observation {
	return diagnose.Observation{Workload: workload.Workload{Role: workload.Component, Name: "api", Image: "api:1", Port: 3000}, Pods: pods, Now: now}
}

func pod(restarts int32, state, last corev1.ContainerState) *corev1.Pod {
	return &corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{
		{Name: "api", RestartCount: restarts, State: state, LastTerminationState: last},
	}}}
}

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func ended(reason string) corev1.ContainerState {
	return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: reason, ExitCode: 3}}
}

func runningFor(d time.Duration) corev1.ContainerState {
	return corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(now.Add(-d))}}
}

func find(reason, words string) OmegaMatcher {
	return And(HaveField("Reason", reason), HaveField("Message", And(HavePrefix("api: "), ContainSubstring(words))))
}

var none corev1.ContainerState

var _ = DescribeTable("A pod", func(p *corev1.Pod, reason, words string) {
	Expect(observe(p).Deployment(&deployment, 1)).To(find(reason, words))
},
	Entry("that is being made", &corev1.Pod{}, v1alpha1.ReasonRollingOut, "api:1"),
	Entry("with no node", &corev1.Pod{Status: corev1.PodStatus{Conditions: []corev1.PodCondition{
		{Type: corev1.PodScheduled, Reason: corev1.PodReasonUnschedulable, Message: "1 Insufficient cpu. preemption: none"},
	}}}, v1alpha1.ReasonUnschedulable, "Insufficient cpu. Lower spec.components[api].resources.requests"),
	Entry("whose image is not pushed", pod(0, waiting("ErrImagePull", "api:1: not found"), none), v1alpha1.ReasonWaitingForImage, "once pushed"),
	Entry("that may not pull", pod(0, waiting("ImagePullBackOff", "401 Unauthorized"), none), v1alpha1.ReasonWaitingForImage, "imagePullSecrets"),
	Entry("for another architecture", pod(0, waiting("ErrImagePull", "no match for platform: not found"), none), v1alpha1.ReasonWaitingForImage, "architecture"),
	Entry("with a named user", pod(0, waiting("CreateContainerConfigError", "image has non-numeric user (nonroot)"), none), v1alpha1.ReasonRunsAsRoot, "runAsUser"),
	Entry("with a missing key", pod(0, waiting("CreateContainerConfigError", "couldn't find key K"), none), v1alpha1.ReasonConfigMissing, "key K"),
	Entry("that crashed once", pod(1, runningFor(0), ended("Error")), v1alpha1.ReasonRollingOut, ""),
	Entry("that crashed again", pod(1, ended("Error"), ended("Error")), v1alpha1.ReasonCrashLooping, "code 3"),
	Entry("that backs off", pod(1, waiting("CrashLoopBackOff", "back-off 10s"), ended("Error")), v1alpha1.ReasonCrashLooping, "code 3"),
	Entry("between two crashes", pod(2, runningFor(9*time.Second), ended("Error")), v1alpha1.ReasonCrashLooping, "code 3"),
	Entry("whose crashes are long past", pod(2, runningFor(time.Hour), ended("Error")), v1alpha1.ReasonNotListening, "port 3000"),
	Entry("out of memory", pod(0, ended("OOMKilled"), none), v1alpha1.ReasonOutOfMemory, "limits.memory"),
	Entry("that has just started", pod(0, runningFor(time.Second), none), v1alpha1.ReasonRollingOut, ""),
)

var _ = Describe("A refused pod", func() {
	refused := func(message string) diagnose.Finding {
		d := deployment
		d.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: message}}
		return observe().Deployment(&d, 1)
	}

	It("gets the same message whatever its name and the quota's usage", func() {
		first := refused(`pods "api-1" is forbidden: exceeded quota: q, requested: pods=1, used: pods=7, limited: pods=7`)
		Expect(first).To(find(v1alpha1.ReasonQuotaExceeded, "limited: pods=7"))
		Expect(refused(`pods "api-2" is forbidden: exceeded quota: q, requested: pods=1, used: pods=9, limited: pods=7`)).To(Equal(first))
	})

	It("is not held against a later version that has its pods", func() {
		d := deployment
		d.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue}}
		Expect(observe(&corev1.Pod{}).Deployment(&d, 1).Reason).To(Equal(v1alpha1.ReasonRollingOut))
	})

	It("is explained for a Deployment and a Job alike", func() {
		const text = `pods "api-1" is forbidden: violates PodSecurity "restricted:latest"`
		Expect(refused(text)).To(find(v1alpha1.ReasonPodRejected, "PodSecurity"))
		Expect(observe().Job(&batchv1.Job{}, "Error creating: "+text)).To(Equal(refused(text)))
	})
})

var _ = DescribeTable("A Deployment is not complete", func(change func(*appsv1.Deployment)) {
	d := deployment
	d.Status = appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1}
	Expect(diagnose.Complete(&d, 1)).To(BeTrue())
	change(&d)
	Expect(diagnose.Complete(&d, 1)).To(BeFalse())
},
	Entry("before its generation is observed", func(d *appsv1.Deployment) { d.Generation++ }),
	Entry("with an old pod left", func(d *appsv1.Deployment) { d.Status.Replicas++ }),
	Entry("with only an old pod", func(d *appsv1.Deployment) { d.Status.UpdatedReplicas-- }),
	Entry("with an unavailable pod", func(d *appsv1.Deployment) { d.Status.AvailableReplicas-- }),
)
