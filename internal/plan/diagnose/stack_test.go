package diagnose_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A pod of a stack", func(p *corev1.Pod, reason, words string) {
	o := observe(p)
	o.Workload = workload.All(Stack("ns", "shop", `volumes: [{name: rows}], components: [{name: api, image: a, healthCommand: [ping], runAsImageUser: true,
		mounts: [{volume: rows, mountPath: /rows}, {volume: rows, mountPath: /tmp, subPath: f}], workingDir: /bin/sh, files: [{mountPath: /etc, text: a}]}]`).AppSpec())[1]
	Expect(o.Deployment(&deployment, 1)).To(find(reason, words))
},
	Entry("whose command does not succeed", pod(0, runningFor(time.Minute), none), v1alpha1.ReasonNotListening, "spec.components[api].healthCommand does not succeed"),
	Entry("whose volume's node is full", unscheduled("1 Insufficient cpu, 2 node(s) didn't match pod affinity rules."), v1alpha1.ReasonUnschedulable, "must join the pods"),
	Entry("whose volume is not bound", unscheduled("pod has unbound immediate PersistentVolumeClaims."), v1alpha1.ReasonWaitingForStorage, "spec.volumes"),
	Entry("that filled its scratch space", endedByNode("Evicted", `Usage of EmptyDir volume "volume-tmp" exceeds the limit "1Mi". `), v1alpha1.ReasonCrashLooping, "spec.volumes[tmp].size"),
	Entry("with a file mounted on a folder", failedStart(`error mounting "/x" to rootfs at "/etc": not a directory`), v1alpha1.ReasonCrashLooping, "mounts one file at /etc"),
	Entry("with that file in the way of another", failedStart(`error mounting "/x" to rootfs at "/etc/hosts": not a directory`), v1alpha1.ReasonCrashLooping, "mounts one file at /etc,"),
	Entry("whose subPath is a file", failedStart(`error mounting "/x" to rootfs at "/tmp": not a directory`), v1alpha1.ReasonCrashLooping, "Check its subPath"),
	Entry("whose script is not executable", failedStart(`exec: "/run.sh": permission denied`), v1alpha1.ReasonCrashLooping, "set executable"),
	Entry("whose working folder is a file", failedStart(`mkdir /bin/sh: not a directory: unknown`), v1alpha1.ReasonCrashLooping, "Correct spec.components[api].workingDir"),
	Entry("with a volume mounted on a file", failedStart(`error mounting "/x" to rootfs at "/rows": not a directory`), v1alpha1.ReasonCrashLooping, "[api].mounts mounts a folder at /rows"),
	Entry("whose subPath is below a file", pod(0, waiting("CreateContainerConfigError", `failed to create subPath directory for volumeMount "volume-rows"`), none),
		v1alpha1.ReasonCrashLooping, "each subPath"),
	Entry("with a working folder that it may not enter", failedStart(`chdir to cwd ("/root") set in config.json failed`), v1alpha1.ReasonCrashLooping, "[api].workingDir"),
)

var _ = It("names the volume that a job waits for", func() {
	o := observe()
	o.Role, o.Claims = workload.Job, []diagnose.Claim{{PersistentVolumeClaim: &corev1.PersistentVolumeClaim{}, Field: "spec.volumes[rows]"}}
	Expect(o.Job(&batchv1.Job{}, "")).To(find(v1alpha1.ReasonWaitingForStorage, "Set spec.volumes[rows].storageClassName"))
})
