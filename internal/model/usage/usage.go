// Package usage works out what an app reserves, for how long it has done so, and what that may have cost.
package usage

import (
	"cmp"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/process/settings"
)

const gibibyte = 1 << 30

// Requests are the CPU and memory requests of some pods, added up.
type Requests struct{ CPUs, GiB float64 }

func (r Requests) cost(prices settings.Prices, span time.Duration) float64 {
	return (r.CPUs*prices.CPU + r.GiB*prices.GiB) * span.Hours()
}

// Usage is what an app reserves by its present spec, and for how long it has done so. Jobs and checks are left out, since they end.
type Usage struct {
	// Reserved is what the app requests while it is awake. Resting is the part of that which it keeps while it sleeps.
	Reserved, Resting Requests
	StorageGiB        float64
	Awake, Slept      time.Duration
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

// Cost is an estimate of what the requests have cost.
func (u Usage) Cost(prices settings.Prices) float64 {
	return u.Reserved.cost(prices, u.Awake) + u.Resting.cost(prices, u.Slept)
}

// Saved estimates how much more the requests would have cost without sleep.
func (u Usage) Saved(prices settings.Prices) float64 {
	return u.Reserved.cost(prices, u.Slept) - u.Resting.cost(prices, u.Slept)
}
