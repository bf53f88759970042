package diagnose_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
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

func with(p *corev1.Pod, condition corev1.PodCondition) *corev1.Pod {
	p.Status.Conditions = append(p.Status.Conditions, condition)
	return p
}

func unscheduled(message string) *corev1.Pod {
	return with(&corev1.Pod{}, corev1.PodCondition{Type: corev1.PodScheduled, Reason: corev1.PodReasonUnschedulable, Message: message})
}

func endedByNode(reason, message string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(now)}, Status: corev1.PodStatus{Phase: corev1.PodFailed, Reason: reason, Message: message}}
}

func ready(others ...corev1.ContainerStatus) *corev1.Pod {
	return &corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: append(others, corev1.ContainerStatus{Name: "api", Ready: true, State: runningFor(time.Minute)})}}
}

func pull(message string) *corev1.Pod { return pod(0, waiting("ErrImagePull", message), none) }

func failedStart(message string) *corev1.Pod {
	return pod(1, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "StartError", Message: message}}, none)
}

func exits(code int32) *corev1.Pod {
	return pod(1, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}}, none)
}

var _ = DescribeTable("A pod", func(p *corev1.Pod, reason, words string) {
	Expect(observe(p).Deployment(&deployment, 1)).To(find(reason, words))
},
	Entry("that is being made", &corev1.Pod{}, v1alpha1.ReasonRollingOut, "api:1"),
	Entry("with no node", &corev1.Pod{Status: corev1.PodStatus{Conditions: []corev1.PodCondition{
		{Type: corev1.PodScheduled, Reason: corev1.PodReasonUnschedulable, Message: "1 Insufficient cpu. preemption: none"},
	}}}, v1alpha1.ReasonUnschedulable, "Insufficient cpu. Lower spec.components[api].resources.requests"),
	Entry("kept off by a taint", unscheduled("0/3 nodes are available: 3 node(s) had untolerated taint {pool: gpu}."), v1alpha1.ReasonUnschedulable, "PREVIEW_TOLERATIONS"),
	Entry("kept off by the selector", unscheduled("3 node(s) didn't match Pod's node affinity/selector."), v1alpha1.ReasonUnschedulable, "PREVIEW_NODE_SELECTOR"),
	Entry("too large for the pool that it may use", unscheduled("1 Insufficient memory, 2 node(s) had untolerated taint {a: b}."), v1alpha1.ReasonUnschedulable, "Lower"),
	Entry("whose nodes are not ready", unscheduled("1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }."), v1alpha1.ReasonUnschedulable, "Wait for a node, or ask an administrator."),
	Entry("past the nodes' count of pods", unscheduled("2 Too many pods."), v1alpha1.ReasonUnschedulable, "remove a preview"),
	Entry("whose volume is in another zone", unscheduled("2 node(s) had volume node affinity conflict."), v1alpha1.ReasonUnschedulable, "zone"),
	Entry("whose volume is not bound", unscheduled("pod has unbound immediate PersistentVolumeClaims."), v1alpha1.ReasonWaitingForStorage, "storage"),
	Entry("behind a scheduling gate", with(&corev1.Pod{}, corev1.PodCondition{Type: corev1.PodScheduled, Reason: corev1.PodReasonSchedulingGated}), v1alpha1.ReasonUnschedulable, "gate"),
	Entry("that its node turned away", endedByNode("OutOfmemory", "Pod was rejected"), v1alpha1.ReasonUnschedulable, "OutOfmemory"),
	Entry("that may not have its sysctl", endedByNode("SysctlForbidden", ""), v1alpha1.ReasonPodRejected, "below 1024"),
	Entry("that filled its disk", endedByNode("Evicted", "Pod ephemeral local storage usage exceeds the total limit of containers 1Mi."), v1alpha1.ReasonCrashLooping, "ephemeral-storage"),
	Entry("whose node shut down", endedByNode("Terminated", "imminent node shutdown"), v1alpha1.ReasonRollingOut, "starting"),
	Entry("that is long without a sandbox", with(pod(0, waiting("ContainerCreating", ""), none), corev1.PodCondition{Type: corev1.PodReadyToStartContainers, Status: corev1.ConditionFalse}),
		v1alpha1.ReasonRollingOut, "kubectl describe pod"),
	Entry("whose added init container fails", &corev1.Pod{Status: corev1.PodStatus{InitContainerStatuses: []corev1.ContainerStatus{{Name: "vault", State: waiting("CrashLoopBackOff", "")}}}},
		v1alpha1.ReasonCrashLooping, "container vault"),
	Entry("whose sidecar has no image", ready(corev1.ContainerStatus{Name: "mesh", State: waiting("ImagePullBackOff", "")}), v1alpha1.ReasonPodRejected, "container mesh"),
	Entry("behind a readiness gate", with(ready(), corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse, Message: `the status of pod readiness gate "alb" is not "True"`}),
		v1alpha1.ReasonRollingOut, `gate "alb"`),
	Entry("whose node is lost", with(ready(), corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse}), v1alpha1.ReasonRollingOut, "stopped reporting"),
	Entry("whose registry cannot give a token", pull(`failed to authorize: failed to fetch anonymous token: Get "https://auth.example.com/token": dial tcp: i/o timeout`), v1alpha1.ReasonWaitingForImage, "cannot reach"),
	Entry("whose image's name misleads", pull(`failed to resolve reference "docker.io/acme/access-denied:1": docker.io/acme/access-denied:1: not found`), v1alpha1.ReasonWaitingForImage, "once pushed"),
	Entry("whose registry is not trusted", pull("x509: certificate signed by unknown authority"), v1alpha1.ReasonWaitingForImage, "certificate"),
	Entry("whose registry is down", pull("unexpected status: 503 Service Unavailable"), v1alpha1.ReasonWaitingForImage, "is failing"),
	Entry("whose image fills the node", pull("failed to extract layer: no space left on device"), v1alpha1.ReasonWaitingForImage, "disk is full"),
	Entry("that may never pull", pod(0, waiting("ErrImageNeverPull", "is not present with pull policy of Never"), none), v1alpha1.ReasonWaitingForImage, "policy"),
	Entry("with a folder mounted on a file", failedStart(`error mounting "/var/lib/kubelet/x" to rootfs at "/nginx.conf": not a directory`),
		v1alpha1.ReasonCrashLooping, "spec.components[api].files mounts a folder at /nginx.conf"),
	Entry("with a mount inside files", failedStart(`error mounting "/x" to rootfs at "/a/b": mkdirat: read-only file system`), v1alpha1.ReasonCrashLooping, "inside a read-only folder"),
	Entry("with a mistyped command", failedStart(`exec: "/nothing": stat /nothing: no such file or directory: unknown`), v1alpha1.ReasonCrashLooping, "directory. Check spec.components[api].command"),
	Entry("with too large an environment", failedStart("exec /app: argument list too long"), v1alpha1.ReasonCrashLooping, "too long"),
	Entry("with too little memory to start", failedStart("container init was OOM-killed (memory limit too low?)"), v1alpha1.ReasonOutOfMemory, "limits.memory"),
	Entry("with a user that its image lacks", pod(0, waiting("CreateContainerError", "mount callback failed: no users found"), none), v1alpha1.ReasonCrashLooping, "runAsUser"),
	Entry("that fails in a way we do not know", failedStart("task "+strings.Repeat("ab12", 16)+" is odd"), v1alpha1.ReasonCrashLooping, "task … is odd"),
	Entry("that finishes", exits(0), v1alpha1.ReasonCrashLooping, "foreground"),
	Entry("that its shell cannot find", exits(127), v1alpha1.ReasonCrashLooping, "missing or not executable"),
	Entry("that is killed", exits(137), v1alpha1.ReasonCrashLooping, "memory"),
	Entry("that its node restarted", pod(2, ended("Unknown"), none), v1alpha1.ReasonRollingOut, ""),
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

	DescribeTable("gets the way out that fits", func(text, words string) { Expect(refused(text).Message).To(ContainSubstring(words)) },
		Entry("a label", `admission webhook "gatekeeper" denied the request: you must provide labels: {"team"}`, "PREVIEW_POD_LABELS"),
		Entry("an annotation", "ValidatingAdmissionPolicy 'p' denied request: pods need the annotation owner", "PREVIEW_POD_ANNOTATIONS"),
		Entry("a minimum", "minimum cpu usage per Pod is 50m, but request is 10m", "Raise spec.components[api].resources.requests"),
		Entry("a quota that needs limits", "failed quota: q: must specify limits.cpu for: api", "set spec.components[api].resources"),
		Entry("a webhook that is down", `Internal error occurred: failed calling webhook "mesh"`, "not answering"),
	)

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

var _ = It("names the field that mends every heir at once, and a workload's own where it has one", func() {
	spec := v1alpha1.AppSpec{Image: "shop", Setup: &v1alpha1.Container{}, Components: []v1alpha1.Component{
		{Name: "heir"}, {Name: "own", Container: v1alpha1.Container{RunAsUser: new(int64(1))}},
	}}
	var messages []string
	for _, w := range workload.All(&spec) {
		root := pod(0, waiting("CreateContainerConfigError", "image will run as root"), none)
		root.Status.ContainerStatuses[0].Name = w.Name
		messages = append(messages, diagnose.Observation{Workload: w, Pods: []*corev1.Pod{root}}.Deployment(nil, 1).Message)
	}
	shared := ContainSubstring("Set spec.runAsUser")
	Expect(messages).To(HaveExactElements(shared, shared, shared, ContainSubstring("Set spec.components[own].runAsUser")))
})

var _ = It("does not count a container as available between its crashes", func() {
	complete := deployment
	complete.Status = appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1}
	upFor := func(d time.Duration) string {
		p := pod(2, runningFor(d), ended("Error"))
		p.Status.ContainerStatuses[0].Ready = true
		return observe(p).Deployment(&complete, 1).Reason
	}
	Expect(upFor(3 * time.Second)).To(Equal(v1alpha1.ReasonCrashLooping))
	Expect(upFor(5 * time.Second)).To(Equal(v1alpha1.ReasonAvailable))
})

var _ = It("says how to leave out a one-off tool that fails", func() {
	tool := observe(exits(1))
	Expect(tool.Deployment(&deployment, 1)).NotTo(find(v1alpha1.ReasonCrashLooping, "skip"))
	tool.Port, tool.AnyPort, tool.OnSuccess = 0, true, v1alpha1.OnSuccessComplete
	Expect(tool.Deployment(&deployment, 1)).To(find(v1alpha1.ReasonCrashLooping, "x-preview: {skip: true}"))
})
