// Package observe turns what has been read of an app and its children into the facts that its plans depend on.
// Admit gives those for the supports, and Workloads those for the rollout and the status.
package observe

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/seal"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/supports"
	"neuralops.ca/preview-operator/internal/plan/transfers"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Snapshot is all that one pass reads before it writes. Its objects may be the cache's own, so none but App may be changed.
type Snapshot struct {
	App      v1alpha1.App
	Settings settings.Settings
	Now      time.Time
	// LastActive is until when the app counts as in use.
	LastActive time.Time

	// Deployments holds the app's Deployments by the workload's label, those that the spec has dropped included.
	Deployments map[string]*appsv1.Deployment
	// UnrecordedTemplates holds, by the same, the whole pod template of each whose revision the status does not list.
	// While the status lists no revision at all, it also holds that of each job's newest Job.
	UnrecordedTemplates map[string]*corev1.PodTemplateSpec
	Jobs                []*batchv1.Job
	// PodRefusals holds why each of JobsWithoutPod has been unable to make one, by the Job's name.
	PodRefusals map[string]string
	// Pods has the oldest first.
	Pods []*corev1.Pod
	// FailedProbes holds the Unhealthy events of the pods that have a healthCheck, by the pod's UID.
	FailedProbes map[types.UID][]corev1.Event
	// Deleted holds the Deployments and pods that the manager has deleted, although the cache may not show that yet.
	Deleted sets.Set[types.UID]
	// Content names the app's ConfigMaps of inline files, and its Secrets of sealed values.
	Content       []string
	NetworkPolicy *networkingv1.NetworkPolicy

	// Stores holds the app's claims, and its generated Secret without the data.
	Stores []supports.Object
	// Requests holds the Pending snapshots of a preview, and Sources those that it may start from, by their names.
	Requests []v1alpha1.PreviewSnapshot
	Sources  map[string]transfers.Snapshot

	// ForeignDeployments holds the label of each workload whose Deployment's name belongs to something else.
	ForeignDeployments sets.Set[string]
	// HidingServices holds the name of each anyPort workload that a Service in the namespace has too.
	HidingServices sets.Set[string]
	// Named covers the objects that the spec and the Deployments name.
	Named       Named
	LimitRanges []corev1.LimitRange
	// Source is the one that owns the app, if any.
	Source *v1alpha1.PreviewSource
	// SealingKey is nil if the spec has no sealed value, or if the key is missing or damaged.
	SealingKey *seal.Key
}

// Named is what exists of the objects that an app names. Only one that a container reads, and may read, has keys and a digest.
type Named struct {
	Labels  policy.Existing
	Keys    policy.Keys
	Digests map[workload.Object]string
}

// podlessPatience is how long a Job may be without a pod before its events are read.
const podlessPatience = 3 * time.Second

// JobsWithoutPod lists the workloads' Jobs that should have made a pod by now. Only their events tell why they have not.
func (s *Snapshot) JobsWithoutPod() []*batchv1.Job {
	return slices.DeleteFunc(slices.Clone(s.Jobs), func(job *batchv1.Job) bool {
		return labelOf(job) == v1alpha1.WorkloadImageCheck || !s.hasMadeNoPod(job) || s.Now.Sub(job.CreationTimestamp.Time) < podlessPatience
	})
}

func (s *Snapshot) hasMadeNoPod(job *batchv1.Job) bool {
	return job.Status.Active+job.Status.Failed+job.Status.Succeeded == 0 && len(job.Status.Conditions) == 0 &&
		!slices.ContainsFunc(s.Pods, func(pod *corev1.Pod) bool { return isPodOf(job, pod) && !s.isTerminating(pod) })
}

// Job finds a Job by its name, or returns nil.
func (s *Snapshot) Job(name string) *batchv1.Job { return byName(s.Jobs, name) }

// Pod finds a pod by its name, or returns nil.
func (s *Snapshot) Pod(name string) *corev1.Pod { return byName(s.Pods, name) }

func byName[T metav1.Object](objects []T, name string) (found T) {
	if i := slices.IndexFunc(objects, func(object T) bool { return object.GetName() == name }); i >= 0 {
		found = objects[i]
	}
	return found
}

func (s *Snapshot) isTerminating(object metav1.Object) bool {
	return object.GetDeletionTimestamp() != nil || s.Deleted.Has(object.GetUID())
}

func labelOf(object metav1.Object) string { return object.GetLabels()[v1alpha1.LabelWorkload] }

func isPodOf(job *batchv1.Job, pod *corev1.Pod) bool {
	return job != nil && job.UID != "" && pod.Labels[batchv1.ControllerUidLabel] == string(job.UID)
}
