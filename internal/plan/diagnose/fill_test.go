package diagnose_test

import (
	"errors"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
)

var _ = Describe("A pod whose files the helper copies", func() {
	filling := func(image string, state, last corev1.ContainerState) diagnose.Observation {
		p := pod(0, waiting("PodInitializing", ""), none)
		p.Status.InitContainerStatuses = []corev1.ContainerStatus{{Name: render.FillContainer(image), State: state, LastTerminationState: last}}
		o := observe(p)
		o.Volumes = []v1alpha1.Volume{{Name: "site", Size: "1Gi"}}
		o.Files = []v1alpha1.Files{{FromImage: &v1alpha1.ImageFiles{Image: "folder:1"}}, {FromImage: &v1alpha1.ImageFiles{Image: "api:files-1"}}}
		return o
	}
	says := func(code int32, message string) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Message: message}}
	}
	full := says(1, `{"failure": "no space", "volume": "site", "full": true}`)

	DescribeTable("is explained", func(image string, state, last corev1.ContainerState, reason, words string) {
		Expect(filling(image, state, last).Deployment(&deployment, 1)).To(find(reason, words))
	},
		Entry("while that works", "api:1", runningFor(0), none, v1alpha1.ReasonRollingOut, "starting"),
		Entry("without its own image", "api:1", waiting("ErrImagePull", "not found"), none, v1alpha1.ReasonWaitingForImage, "image api:1: the registry does not have it"),
		Entry("without a folder's", "folder:1", waiting("ErrImagePull", "denied"), none, v1alpha1.ReasonWaitingForImage, "image folder:1: the registry refuses"),
		Entry("without a large bind's", "api:files-1", waiting("ErrImagePull", "not found"), none, v1alpha1.ReasonWaitingForImage, "only kubectl preview build pushes it"),
		Entry("without another workload's", "other:1", waiting("ImagePullBackOff", ""), none, v1alpha1.ReasonWaitingForImage, "that fills its volume"),
		Entry("if its image would run as root", "api:1", waiting("CreateContainerConfigError", "image will run as root"), none, v1alpha1.ReasonRunsAsRoot, "runAsUser"),
		Entry("if its volume is full", "api:1", full, none, v1alpha1.ReasonCrashLooping, "which has 1Gi. Raise spec.volumes[site].size"),
		Entry("alike during the next try", "api:1", runningFor(0), full, v1alpha1.ReasonCrashLooping, "Raise spec.volumes[site].size"),
		Entry("no longer once a try succeeds", "api:1", says(0, ""), full, v1alpha1.ReasonRollingOut, "starting"),
		Entry("by the helper's own words", "api:1", says(1, `{"failure": "\"/a\" is not a file"}`), none, v1alpha1.ReasonCrashLooping, `"/a" is not a file. Check`),
		Entry("if the helper runs out of memory", "api:1", ended("OOMKilled"), none, v1alpha1.ReasonOutOfMemory, "resources.limits.memory"),
		Entry("not by one interruption", "api:1", says(137, ""), none, v1alpha1.ReasonRollingOut, "starting"),
	)

	It("fails a job with that cause", func() {
		failed := &batchv1.Job{Status: batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: batchv1.JobFailed, Status: corev1.ConditionTrue}}}}
		Expect(filling("api:1", full, none).Job(failed, "")).To(find(v1alpha1.ReasonSetupFailed, "Raise spec.volumes[site].size"))
	})

	It("is available with what could not be done without root", func() {
		complete := deployment
		complete.Status = appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1}
		Expect(filling("api:1", says(0, `{"shortfall": "read /key"}`), none).Deployment(&complete, 1)).To(find(v1alpha1.ReasonAvailable, "could not read /key"))
	})

	It("is not blamed for another workload's root", func() {
		refusal := errors.New(`denied request: violates PodSecurity "restricted:latest": container "preview-copy" must not set runAsUser=0`)
		Expect(diagnose.WriteFailure(observe().Workload, refusal)).To(find(v1alpha1.ReasonPodRejected, "another workload may run as root"))
	})
})
