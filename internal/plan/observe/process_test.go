package observe_test

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// pass plans, and records the status. It returns one workload's step, and carries out none.
func (c *cluster) pass(label string) rollout.Step {
	v := c.view()
	plan := rollout.Plan(v.Seen)
	diagnose.Status(c.preview, v.Evidence, plan, rollout.Done{})
	c.preview.Status.Revisions = v.Revisions
	return plan.Steps[label]
}

func (c *cluster) seedExits(code int32) {
	ended := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}}
	c.Pod("seed").Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "seed", RestartCount: 2, State: ended}}
	c.Deployments["seed"].Status.AvailableReplicas = 0
}

func (c *cluster) scaleToZero(label string) {
	c.Deployments[label].Spec.Replicas, c.Deployments[label].Status = new(int32(0)), appsv1.DeploymentStatus{}
	c.Pods = slices.DeleteFunc(c.Pods, func(pod *corev1.Pod) bool { return pod.Name == label })
}

func (c *cluster) run(label string, since time.Duration, isReady bool) {
	started := metav1.NewTime(now.Add(-since))
	c.Pod(label).CreationTimestamp = started
	c.Pod(label).Status.ContainerStatuses = []corev1.ContainerStatus{{
		Name: label, Started: new(true), Ready: isReady, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: started}},
	}}
}

func withReplicas(count int) OmegaMatcher { return HaveField("Replicas", BeEquivalentTo(count)) }

const seed = cache + ", components: [{name: seed, image: s, command: [load], onSuccess: Complete}]"

var _ = It("records a completion before it takes the pod away", func() {
	c := running(seed)
	c.seedExits(0)
	Expect(c.pass("seed")).To(withReplicas(1))
	Expect(c.pass("seed")).To(withReplicas(0))
	Expect(c.preview.Status.Phase).To(Equal(v1alpha1.PhaseReady))
	Expect(status.Workload(c.preview, "seed").Completed).To(BeTrue())
	Expect(status.Notices(c.preview)).To(BeEmpty())
})

var _ = DescribeTable("An exit is no completion", func(fields string, arrange func(*cluster), reason string) {
	c := running(fields)
	c.seedExits(0)
	arrange(c)
	c.pass("seed")
	Expect(c.pass("seed")).To(withReplicas(1))
	Expect(status.Workload(c.preview, "seed")).To(And(HaveField("Completed", false), HaveField("Reason", reason)))
},
	Entry("with another code", seed, func(c *cluster) { c.seedExits(1) }, v1alpha1.ReasonCrashLooping),
	Entry("in a pod that is being deleted", seed, func(c *cluster) { c.Pod("seed").DeletionTimestamp = new(metav1.NewTime(now)) }, v1alpha1.ReasonRollingOut),
	Entry("without onSuccess", "components: [{name: seed}]", func(*cluster) {}, v1alpha1.ReasonCrashLooping),
	Entry("of a server that has worked", "components: [{name: seed, image: s, port: {containerPort: 1}, onSuccess: Complete}]", func(*cluster) {}, v1alpha1.ReasonCrashLooping),
	Entry("nor a crash, where it restarts", "components: [{name: seed, image: s, onSuccess: Restart}]", func(*cluster) {}, v1alpha1.ReasonAvailable),
)

var _ = DescribeTable("A workload that has completed", func(arrange func(*cluster), replicas int) {
	c := running(seed)
	c.run("cache", time.Hour, true)
	c.seedExits(0)
	c.pass("seed")
	c.scaleToZero("seed")
	arrange(c)
	for range 2 {
		Expect(c.pass("seed")).To(withReplicas(replicas))
	}
},
	Entry("stays without a pod", func(*cluster) {}, 0),
	Entry("even if its Deployment is deleted", func(c *cluster) { delete(c.Deployments, "seed") }, 0),
	Entry("or the spec drops it", func(c *cluster) { c.edit(cache) }, 0),
	Entry("or its next version awaits a job", func(c *cluster) {
		c.edit(cache + ", jobs: [{name: j}], components: [{name: seed, image: s, command: [more], onSuccess: Complete}]")
	}, 0),
	Entry("runs its next version", func(c *cluster) {
		c.edit(cache + ", components: [{name: seed, image: s, command: [more], onSuccess: Complete}]")
	}, 1),
	Entry("runs again when asked", func(c *cluster) {
		c.preview.Annotations = map[string]string{v1alpha1.AnnotationRerunPrefix + "seed": "1"}
	}, 1),
	Entry("and when the data before it is lost", func(c *cluster) { c.Pod("cache").UID = "another" }, 1),
	Entry("but only after the jobs before it", func(c *cluster) { c.edit(seed + ", jobs: [{name: j}]"); c.Pod("cache").UID = "another" }, 0),
)

var _ = It("does not count one exit for a run that is asked for after it", func() {
	c := running(seed)
	c.seedExits(0)
	c.pass("seed")
	c.preview.Annotations = map[string]string{v1alpha1.AnnotationRerunPrefix + "seed": "1"}
	Expect(c.pass("seed")).To(withReplicas(0))
	Expect(c.preview.Status.Phase).To(Equal(v1alpha1.PhaseProvisioning))
	c.scaleToZero("seed")
	Expect(c.pass("seed")).To(withReplicas(1))
})

var _ = DescribeTable("A database that has started and is not healthy", func(after string, action rollout.Action) {
	const db = "dependencies: [{name: db, image: d, healthCommand: [check], healthCheck: {awaited: true}}]"
	c := running(db)
	c.run("db", time.Minute, false)
	c.Deployments["db"].Status.AvailableReplicas = 0
	c.edit(db + ", jobs: [{name: initiate, after: [db]" + after + "}]")
	Expect(c.pass("initiate.job").Action).To(Equal(action))
},
	Entry("holds back a job", "", rollout.Leave),
	Entry("but not one that awaits only its start", ", afterStarted: [db]", rollout.Apply),
)

func probeFailures(probe string, count int32, ago time.Duration) corev1.Event {
	return corev1.Event{Message: probe, Count: count, LastTimestamp: metav1.NewTime(now.Add(-ago))}
}

var _ = DescribeTable("A workload is shown as unhealthy, and stays available,", func(want bool, events ...corev1.Event) {
	c := running("healthCommand: [check], healthCheck: {intervalSeconds: 10}")
	c.run("app", time.Hour, true)
	c.FailedProbes = map[types.UID][]corev1.Event{"app": events}
	c.pass("app")
	Expect(status.Workload(c.preview, "app")).To(And(HaveField("Unhealthy", want), HaveField("Reason", v1alpha1.ReasonAvailable)))
},
	Entry("after three failures", true, probeFailures("Liveness", 3, time.Second)),
	Entry("whatever each has printed", true, probeFailures("Liveness", 2, time.Minute), probeFailures("Liveness", 1, time.Second)),
	Entry("also while the kubelet holds its events back", true, probeFailures("Liveness", 25, 4*time.Minute)),
	Entry("but not after two", false, probeFailures("Liveness", 2, time.Second)),
	Entry("nor once they have ceased", false, probeFailures("Liveness", 3, time.Minute)),
	Entry("nor for a slow start", false, probeFailures("Startup", 9, time.Second)),
)
