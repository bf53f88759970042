// Package usage works out what an app reserves, for how long it has done so, and what that may have cost.
package usage

import (
	"cmp"
	"maps"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

const (
	gibibyte = 1 << 30
	// hoursInMonth is the figure that clouds bill by.
	hoursInMonth = 730
)

// Requests are the CPU and memory requests of some pods, added up.
type Requests struct{ CPUs, GiB float64 }

func (r Requests) cost(prices settings.Prices, span time.Duration) float64 {
	return (r.CPUs*prices.CPU + r.GiB*prices.GiB) * span.Hours()
}

// Usage is what an app reserves by its present spec, and for how long it has done so. AddJob and AddSnapshot add what the spec does not tell.
type Usage struct {
	// Reserved is what the app requests while it is awake. Resting is the part of that which it keeps while it sleeps.
	Reserved, Resting Requests
	StorageGiB        float64
	Awake, Slept      time.Duration
	// JobTime is for how long its Jobs have run, and jobHours their requests multiplied by the hours.
	JobTime  time.Duration
	jobHours Requests
	// SnapshotGiB is what its snapshots take now, and snapshotGiBHours what they have taken over time.
	SnapshotGiB      float64
	snapshotGiBHours float64
}

// Of gives an app's usage from its creation until now, or its deadline.
func Of(app v1alpha1.App, ranges []corev1.LimitRange, now time.Time) (u Usage) {
	if preview, expires := app.(*v1alpha1.PreviewApp); expires && lifecycle.Over(preview, now) {
		now = lifecycle.KnownDeadline(preview)
	}
	life := max(now.Sub(app.GetCreationTimestamp().Time), 0)
	u.Slept = min(lifecycle.Slept(app.AppStatus(), now), life)
	u.Awake = life - u.Slept

	defaults := maps.Clone(workload.DefaultRequests)
	maps.Copy(defaults, workload.LimitRangeRequests(ranges))
	var sidecar corev1.ResourceList
	if app.AppSpec().Discovery == v1alpha1.DiscoveryDNS {
		sidecar = workload.NameServerResources(corev1.ResourceRequirements{}, ranges).Requests
	}
	all := workload.All(app.AppSpec())
	order := workload.Order(all)
	for _, w := range all {
		pods := 1.0
		if w.Role == workload.App {
			pods = float64(app.AppReplicas())
		} else if w.IsJob() {
			continue
		}
		given := ptr.Deref(w.Resources, v1alpha1.Resources{})
		requests, limits := ptr.Deref(given.Requests, v1alpha1.ResourceList{}), ptr.Deref(given.Limits, v1alpha1.ResourceList{})
		// As in Kubernetes, a limit stands in for a missing request.
		cpus := pods * (cmp.Or(requests.CPU, limits.CPU, defaults.Cpu()).AsApproximateFloat64() + sidecar.Cpu().AsApproximateFloat64())
		memory := pods * (cmp.Or(requests.Memory, limits.Memory, defaults.Memory()).AsApproximateFloat64() + sidecar.Memory().AsApproximateFloat64()) / gibibyte
		if u.Reserved = (Requests{u.Reserved.CPUs + cpus, u.Reserved.GiB + memory}); order.StaysAwake(w.Label(), false) {
			u.Resting = Requests{u.Resting.CPUs + cpus, u.Resting.GiB + memory}
		}
		if w.Storage != nil {
			u.StorageGiB += gibibytes(w.Storage.Size)
		}
	}
	for _, volume := range app.AppSpec().Volumes {
		if volume.Medium == "" {
			u.StorageGiB += gibibytes(volume.Size)
		}
	}
	return u
}

func gibibytes(size string) float64 {
	amount, _ := resource.ParseQuantity(size) // The schema has checked its form.
	return amount.AsApproximateFloat64() / gibibyte
}

// AddJob counts one run of a job, a check or a copy, from its start until its end or now.
func (u *Usage) AddJob(job *batchv1.Job, now time.Time) {
	if job.Status.StartTime == nil {
		return
	}
	for _, condition := range job.Status.Conditions {
		if (condition.Type == batchv1.JobComplete || condition.Type == batchv1.JobFailed) && condition.Status == corev1.ConditionTrue {
			now = condition.LastTransitionTime.Time
		}
	}
	span := max(now.Sub(job.Status.StartTime.Time), 0)
	u.JobTime += span
	for _, container := range job.Spec.Template.Spec.Containers {
		requests := corev1.ResourceList{}
		maps.Copy(requests, container.Resources.Limits)
		maps.Copy(requests, container.Resources.Requests)
		u.jobHours.CPUs += requests.Cpu().AsApproximateFloat64() * span.Hours()
		u.jobHours.GiB += requests.Memory().AsApproximateFloat64() / gibibyte * span.Hours()
	}
}

// AddSnapshot counts a snapshot's claim as a volume, from its creation until now or its deadline. One that has failed keeps nothing.
func (u *Usage) AddSnapshot(snapshot *v1alpha1.PreviewSnapshot, now time.Time) {
	size := gibibytes(snapshot.Status.Size)
	switch snapshot.Status.Phase {
	case v1alpha1.SnapshotFailed:
		return
	case v1alpha1.SnapshotExpired:
		now = ptr.Deref(snapshot.Status.ExpiresAt, snapshot.CreationTimestamp).Time
	default:
		u.SnapshotGiB += size
	}
	u.snapshotGiBHours += size * max(now.Sub(snapshot.CreationTimestamp.Time), 0).Hours()
}

// Cost is an estimate of what the requests and the storage have cost.
func (u Usage) Cost(prices settings.Prices) float64 {
	storedGiBHours := u.StorageGiB*(u.Awake+u.Slept).Hours() + u.snapshotGiBHours
	return u.Reserved.cost(prices, u.Awake) + u.Resting.cost(prices, u.Slept) + u.jobHours.cost(prices, time.Hour) + storedGiBHours*prices.Storage/hoursInMonth
}

// Saved estimates how much more the requests would have cost without sleep.
func (u Usage) Saved(prices settings.Prices) float64 {
	return u.Reserved.cost(prices, u.Slept) - u.Resting.cost(prices, u.Slept)
}
