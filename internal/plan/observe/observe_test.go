package observe_test

import (
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/observe"
	"neuralops.ca/preview-operator/internal/plan/rollout"
	"neuralops.ca/preview-operator/internal/plan/supports"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestObserve(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Observe")
}

var now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// cluster is a snapshot that a spec can edit.
type cluster struct {
	observe.Snapshot
	preview *v1alpha1.PreviewApp
}

// running gives an app whose Deployments are all ready, each with one pod, and whose status says so. No job has run.
func running(fields string) *cluster {
	c := &cluster{preview: Stack("ns", "shop", fields)}
	c.preview.UID, c.preview.Generation, c.preview.Spec.Replicas = "1", 1, 1
	c.Snapshot = observe.Snapshot{App: c.preview, Now: now, Deployments: map[string]*appsv1.Deployment{}}
	c.Settings.OwnImage.Name = "operator"
	c.Named.Labels = policy.Existing{{Kind: workload.Secret, Name: "keys"}: {v1alpha1.LabelUsable: "true"}}
	for label, d := range c.view().WantedDeployments {
		d.Status = appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1}
		pod := &corev1.Pod{ObjectMeta: d.Spec.Template.ObjectMeta, Spec: d.Spec.Template.Spec, Status: corev1.PodStatus{Phase: corev1.PodRunning}}
		pod.Name, pod.UID = label, types.UID(label)
		c.Deployments[label], c.Pods = d, append(c.Pods, pod.DeepCopy())
	}
	v := c.view()
	diagnose.Status(c.preview, v.Evidence, rollout.Plan(v.Seen), rollout.Done{})
	c.preview.Status.Revisions = v.Revisions
	return c
}

func (c *cluster) view() *observe.View {
	return observe.Workloads(observe.Admit(&c.Snapshot), supports.Assess(c.preview, nil))
}

func (c *cluster) edit(fields string) {
	c.preview.Spec.AppSpec = Stack("ns", "shop", fields).Spec.AppSpec
	c.preview.Generation++
}

func (c *cluster) workload(label string) rollout.Workload {
	GinkgoHelper()
	all := c.view().Workloads
	Expect(all).To(ContainElement(HaveField("Label", label)))
	return all[slices.IndexFunc(all, func(w rollout.Workload) bool { return w.Label == label })]
}

// olderRelease makes the app's template one that today's renderer would not give.
func (c *cluster) olderRelease() {
	template := &c.Deployments["app"].Spec.Template
	template.Annotations[v1alpha1.AnnotationRevision], template.Spec.EnableServiceLinks = "old", nil
	c.preview.Status.Revisions, c.UnrecordedTemplates = nil, map[string]*corev1.PodTemplateSpec{"app": template}
}

// undoRollout gives the app the template of a version that the status no longer lists, as kubectl rollout undo does.
func (c *cluster) undoRollout() {
	c.Deployments["app"] = running("args: [earlier]").Deployments["app"]
	c.UnrecordedTemplates = map[string]*corev1.PodTemplateSpec{"app": &c.Deployments["app"].Spec.Template}
}

const (
	cache    = "dependencies: [{name: cache, image: c}]"
	database = "dependencies: [{name: db, image: d, storage: {mountPath: /data, size: 1Gi}}]"
	secret   = "envFrom: [{secretRef: {name: keys}}]"
)

func sharing(tag string) string {
	return "volumes: [{name: site, size: 1Gi}], mounts: [{volume: site, mountPath: /a}], " +
		"components: [{name: assets, image: 'assets:" + tag + "', mounts: [{volume: site, mountPath: /b, fill: true}]}]"
}

var _ = DescribeTable("A workload", func(fields string, arrange func(*cluster), label string, want ...OmegaMatcher) {
	c := running(fields)
	arrange(c)
	w := c.workload(label)
	Expect(&w).To(And(want...))
},
	Entry("at rest is ready", cache, func(*cluster) {}, "app", HaveField("IsReady()", true), HaveField("After", ConsistOf("cache")), HaveField("Sleeps", true)),
	Entry("is outdated by a change to its own part of the spec", cache, func(c *cluster) { c.edit(cache + ", args: [new]") }, "app", HaveField("IsOutdated()", true)),
	Entry("but not by one to another's", cache, func(c *cluster) { c.edit(cache + ", args: [new]") }, "cache", HaveField("IsOutdated()", false)),
	Entry("is outdated by the data that it reads", secret, func(c *cluster) {
		c.Named.Digests = map[workload.Object]string{{Kind: workload.Secret, Name: "keys"}: "new"}
	}, "app", HaveField("IsOutdated()", true)),
	Entry("waits for another's new image, with which it may have to fill their volume", sharing("1"), func(c *cluster) { c.edit(sharing("2") + ", args: [new]") },
		"app", HaveField("Image.IsAwaited", true)),
	Entry("keeps the revision of an older release's template", "", (*cluster).olderRelease, "app", HaveField("Revision", "old"), HaveField("Deployment.TemplateStillFits", true)),
	Entry("unless the spec has changed meanwhile", "", func(c *cluster) { c.olderRelease(); c.edit("args: [new]") }, "app", HaveField("IsOutdated()", true)),
	Entry("is outdated if someone brings back an earlier template", "", (*cluster).undoRollout, "app", HaveField("IsOutdated()", true)),
	Entry("needs today's template once its own cannot make a pod", "", func(c *cluster) {
		c.Deployments["app"].Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "forbidden"}}
	}, "app", HaveField("Deployment.TemplateStillFits", false)),

	Entry("that names a revoked Secret is refused", secret, func(c *cluster) { clear(c.Named.Labels) }, "app", HaveField("Refused", true), HaveField("Deployment.Refused", true)),
	Entry("and its template is, after the spec has dropped the Secret", secret, func(c *cluster) { clear(c.Named.Labels); c.edit("") },
		"app", HaveField("Refused", false), HaveField("Deployment.Refused", true)),

	Entry("that the spec has dropped still sleeps and wakes in order", database+", components: [{name: w}]", func(c *cluster) { c.edit(database) },
		"w", HaveField("Retired", true), HaveField("After", ConsistOf("db")), HaveField("Sleeps", true)),
	Entry("or stays awake, if its data is in its pod", cache, func(c *cluster) { c.edit("") }, "cache", HaveField("Retired", true), HaveField("Sleeps", false)),
	Entry("counts after pruning, while a pod has its volume open", database, func(c *cluster) { c.edit(""); delete(c.Deployments, "db") }, "db", HaveField("OpenVolumes", HaveLen(1))),
	Entry("stays awake although a mistaken spec gives it a volume", cache, func(c *cluster) {
		c.edit("after: [nothing], dependencies: [{name: cache, image: c, storage: {mountPath: /data, size: 1Gi}}]")
	}, "cache", HaveField("Sleeps", false)),

	Entry("counts a pod as terminating from when the manager deletes it", database, func(c *cluster) { c.Deleted = sets.New[types.UID]("db") },
		"db", HaveField("Pods", rollout.Pods{Terminating: 1}), HaveField("ClosingVolumes", HaveLen(1))),
	Entry("stops waiting for a pod on a lost node", "", func(c *cluster) { c.Pods[0].DeletionTimestamp = new(metav1.NewTime(now.Add(-time.Hour))) }, "app", HaveField("OldPodOverdue", true)),
	Entry("lists a pod that was ended for its logs", "", func(c *cluster) {
		c.Pods[0].Status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "DeadlineExceeded"}
	},
		"app", HaveField("KeptPods", ConsistOf("app")), HaveField("Pods", BeZero())),
	Entry("has a new image checked ahead", database, func(c *cluster) { c.preview.Spec.Dependencies[0].Image = "d:2" }, "db", HaveField("Image.IsAwaited", true)),
	Entry("but not one that it runs already", database, func(c *cluster) { c.preview.Spec.Dependencies[0].Args = []string{"new"} }, "db", HaveField("Image", BeZero())),
)

var _ = It("holds the rollout while a Service hides an anyPort workload", func() {
	c := running("components: [{name: api, anyPort: true}]")
	c.HidingServices = sets.New("api")
	v := c.view()
	Expect(v.Unsupported).To(BeTrue())
	Expect(v.Supports).To(HaveKeyWithValue("api", HaveField("Reason", v1alpha1.ReasonNameConflict)))
	Expect(v.NextPass(c.preview, rollout.Decisions{}, 0)).To(BeTemporally("~", now, 5*time.Second))
})

var _ = DescribeTable("A Job that an older release rendered", func(fields string, isWanted bool) {
	c := running("setup: {}")
	c.preview.Status.Revisions = c.view().Revisions
	for i := range c.preview.Status.Revisions {
		c.preview.Status.Revisions[i].Revision += "-old"
	}
	job := c.view().WantedJobs[v1alpha1.WorkloadSetup]
	c.Jobs, c.UnrecordedTemplates = []*batchv1.Job{job}, map[string]*corev1.PodTemplateSpec{v1alpha1.WorkloadSetup: &job.Spec.Template}
	c.preview.Status.Revisions = nil
	c.edit(fields)
	Expect(c.workload(v1alpha1.WorkloadSetup).Jobs).To(ConsistOf(HaveField("IsWanted", isWanted)))

	c.preview.Status.Revisions, c.UnrecordedTemplates = c.view().Revisions, nil
	Expect(c.workload(v1alpha1.WorkloadSetup).Jobs).To(ConsistOf(HaveField("IsWanted", isWanted)), "once the status has recorded it")
},
	Entry("is not replaced", "setup: {}", true),
	Entry("unless something that it inherits has changed", "setup: {}, env: [{name: A, value: b}]", false),
)

var _ = It("records a revision for as long as it is wanted, runs or was last ready", func() {
	c := running("")
	first := c.preview.Status.Revisions[0]
	for _, args := range []string{"second", "third"} {
		c.edit("args: [" + args + "]")
		c.preview.Status.Revisions = c.view().Revisions
		Expect(c.preview.Status.Revisions).To(ConsistOf(first, HaveField("Revision", c.workload("app").Revision)))
	}
})

var _ = DescribeTable("A Job's events are read", func(age time.Duration, status batchv1.JobStatus, want int) {
	c := running("setup: {}")
	job := c.view().WantedJobs[v1alpha1.WorkloadSetup]
	job.CreationTimestamp, job.Status = metav1.NewTime(now.Add(-age)), status
	c.Jobs = []*batchv1.Job{job}
	Expect(c.JobsWithoutPod()).To(HaveLen(want))
},
	Entry("once it has had no pod for some seconds", time.Minute, batchv1.JobStatus{}, 1),
	Entry("but not at once", time.Second, batchv1.JobStatus{}, 0),
	Entry("nor if it has made one", time.Minute, batchv1.JobStatus{Active: 1}, 0),
)
