package harness

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Quantile is the sample below which that share of them lies.
func Quantile(share float64, samples []float64) float64 {
	return slices.Sorted(slices.Values(samples))[min(int(share*float64(len(samples))), len(samples)-1)]
}

// Median is the middle sample.
func Median(samples []float64) float64 { return Quantile(0.5, samples) }

// Arrivals is when each object, by name, first met a condition.
type Arrivals map[string]time.Time

// Last is the latest of them.
func (a Arrivals) Last() (last time.Time) {
	for _, at := range a {
		if at.After(last) {
			last = at
		}
	}
	return last
}

// Anticipate starts a watch on a kind in a namespace. The function that it returns waits until count objects have changed to meet the condition.
func Anticipate[T client.Object](c Cluster, list client.ObjectList, namespace string, count int, met func(T) bool) (wait func() Arrivals) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Minute)
	gomega.Expect(c.List(ctx, list, client.InNamespace(namespace), client.Limit(1))).To(gomega.Succeed())
	watcher := Must(watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &toolscache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return c.Watch(ctx, list, &client.ListOptions{Namespace: namespace, Raw: &options})
		},
	}))
	arrivals, done := Arrivals{}, make(chan struct{})
	go func() {
		defer close(done)
		defer cancel()
		for event := range watcher.ResultChan() {
			if object, ok := event.Object.(T); ok && event.Type != watch.Deleted && arrivals[object.GetName()].IsZero() && met(object) {
				if arrivals[object.GetName()] = time.Now(); len(arrivals) == count {
					return
				}
			}
		}
	}()
	return func() Arrivals {
		<-done
		gomega.ExpectWithOffset(1, arrivals).To(gomega.HaveLen(count))
		return arrivals
	}
}

// Compare reports a figure, the floor's, and their ratio.
func Compare(b *testing.B, unit string, ours, floor float64) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours, unit)
	b.ReportMetric(floor, unit+"-floor")
	b.ReportMetric(ours/floor, unit+"-ratio")
}

// CompareTurns reports the medians, and the median of each turn's own ratio, which is less affected if the machine's speed varies.
func CompareTurns(b *testing.B, unit string, ours, floor []float64) {
	b.Helper()
	Compare(b, unit, Median(ours), Median(floor))
	var ratios []float64
	for i := range ours {
		ratios = append(ratios, ours[i]/floor[i])
	}
	b.ReportMetric(Median(ratios), unit+"-ratio")
}
