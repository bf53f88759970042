// Package bench measures the manager, as its own process on default settings, against a bare API server.
package bench

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

var (
	pprofAddress = flag.String("pprof", "0", "where the manager serves /debug/pprof")
	turns        = flag.Int("turns", 5, "how often the manager and the floors take turns")
	profiles     = flag.String("profiles", "", "a folder for processor profiles of the API server")
	ctx          = context.Background()
)

// site is an API server for one measurement. None is reused, because an API server creates Services more slowly the more it holds.
type site struct {
	APIServer
	namespace, program, folder string
	settings                   settings.Settings
}

func newSite(b *testing.B) *site {
	b.Helper()
	RegisterTestingT(b)
	s := &site{APIServer: StartAPIServer(), folder: b.TempDir()}
	s.namespace, s.program = s.Namespace("bench", "restricted"), Build("manager", s.folder)
	s.settings = Must(settings.Parse(os.Getenv, s.namespace))
	return s
}

func (s *site) manager(config *rest.Config) Process {
	return Start(io.Discard, s.program, "-kubeconfig", Kubeconfig(config, s.namespace, s.folder),
		"-metrics-bind-address", "0", "-health-probe-bind-address", "0", "-pprof-bind-address", *pprofAddress)
}

// inParallel spreads work over eight workers, which is how many the bare client has.
func inParallel[T any](items []T, do func(T)) {
	workqueue.ParallelizeUntil(ctx, 8, len(items), func(i int) { do(items[i]) })
}

func (s *site) create(prefix string, count int, deadline func(i int) time.Time) (previews []*v1alpha1.PreviewApp) {
	for i := range count {
		previews = append(previews, Preview(s.namespace, fmt.Sprint(prefix, i)))
		previews[i].Spec.ExpiresAt = &metav1.Time{Time: deadline(i).Truncate(time.Second)}
	}
	inParallel(previews, func(preview *v1alpha1.PreviewApp) { s.Add(preview) })
	return previews
}

func at(deadline time.Time) func(int) time.Time { return func(int) time.Time { return deadline } }

var tomorrow = at(time.Now().Add(24 * time.Hour))

func (s *site) anticipate(count int, reason string) func() Arrivals {
	return Anticipate(s.Cluster, &v1alpha1.PreviewAppList{}, s.namespace, count, func(preview *v1alpha1.PreviewApp) bool {
		return preview.Status.ReadyCondition().Reason == reason
	})
}

func (s *site) children(preview *v1alpha1.PreviewApp) (*appsv1.Deployment, *corev1.Service) {
	renderer, app := render.Renderer{App: preview, Settings: s.settings}, workload.All(preview.AppSpec())[0]
	deployment, _ := renderer.Deployment(app)
	return deployment, renderer.Service(app)
}

// BenchmarkRequests counts requests through a proxy, which would distort any time, so it reports none.
func BenchmarkRequests(b *testing.B) {
	s, tap := newSite(b), &Tap{}
	defer s.Stop()
	config, stop := Proxy(s.Config, tap)
	defer stop()
	manager, provisioned := s.manager(config), s.anticipate(1000, v1alpha1.ReasonRollingOut)
	s.create("p", 1000, tomorrow)
	provisioned()
	time.Sleep(time.Second)
	mark := tap.Mark()
	b.ReportMetric(float64(len(tap.Writes(0)))/1000, "writes-each")
	b.ReportMetric(float64(len(tap.Work(0))-len(tap.Writes(0)))/1000, "reads-each")
	time.Sleep(65 * time.Second) // Every expiry timer fires once in this time.
	b.ReportMetric(float64(len(tap.Work(mark))), "requests-at-rest")
	manager.End(syscall.SIGTERM)
	defer s.manager(config).End(syscall.SIGTERM)
	time.Sleep(5 * time.Second)
	b.ReportMetric(float64(len(tap.Work(mark))), "requests-after-restart")
	provisioned = s.anticipate(1, v1alpha1.ReasonRollingOut)
	s.create("alive", 1, tomorrow)
	provisioned()
	b.ReportMetric(0, "ns/op")
}

// BenchmarkLateness has ten deadlines in each of ten seconds, while 1,000 previews are created and provisioned.
func BenchmarkLateness(b *testing.B) {
	s := newSite(b)
	defer s.Stop()
	defer s.manager(s.Config).End(syscall.SIGTERM)
	first, provisioned := time.Now().Add(10*time.Second).Truncate(time.Second), s.anticipate(100, v1alpha1.ReasonRollingOut)
	due := s.create("due", 100, func(i int) time.Time { return first.Add(time.Duration(i/10) * time.Second) })
	provisioned()
	expired := s.anticipate(100, v1alpha1.ReasonExpired)
	time.Sleep(time.Until(first) - time.Second)
	s.create("p", 1000, tomorrow)
	var lateness []float64
	arrivals := expired()
	for _, preview := range due {
		lateness = append(lateness, arrivals[preview.Name].Sub(preview.Spec.ExpiresAt.Time).Seconds())
	}
	b.ReportMetric(Median(lateness), "median-s")
	b.ReportMetric(Quantile(0.99, lateness), "p99-s")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkRepair times from the delete until a watch sees the new Deployment. The floor creates it as soon as the delete returns.
func BenchmarkRepair(b *testing.B) {
	s := newSite(b)
	defer s.Stop()
	defer s.manager(s.Config).End(syscall.SIGTERM)
	provisioned := s.anticipate(100, v1alpha1.ReasonRollingOut)
	previews := s.create("p", 100, tomorrow)
	provisioned()
	measure := func(deployment *appsv1.Deployment, repair func()) float64 {
		back := Anticipate(s.Cluster, &appsv1.DeploymentList{}, s.namespace, 1, func(*appsv1.Deployment) bool { return true })
		time.Sleep(50 * time.Millisecond)
		began := time.Now()
		s.Remove(deployment)
		repair()
		return back().Last().Sub(began).Seconds() * 1000
	}
	var ours, bare []float64
	for _, preview := range previews {
		deployment, _ := s.children(preview)
		ours = append(ours, measure(deployment, func() {}))
		deployment.Name, deployment.OwnerReferences = "bare-"+preview.Name, nil
		s.Add(deployment.DeepCopy())
		bare = append(bare, measure(deployment, func() { s.Add(deployment) }))
	}
	Compare(b, "ms", Median(ours), Median(bare))
}

// BenchmarkMemoryWithPods takes 1,000 previews to Ready, each with a running pod.
func BenchmarkMemoryWithPods(b *testing.B) {
	s := newSite(b)
	defer s.Stop()
	manager, provisioned := s.manager(s.Config), s.anticipate(1000, v1alpha1.ReasonRollingOut)
	previews := s.create("p", 1000, tomorrow)
	provisioned()
	ready := s.anticipate(1000, v1alpha1.ReasonAvailable)
	inParallel(previews, func(preview *v1alpha1.PreviewApp) {
		deployment, _ := s.children(preview)
		pod := &corev1.Pod{ObjectMeta: deployment.Spec.Template.ObjectMeta, Spec: deployment.Spec.Template.Spec}
		pod.Namespace, pod.Name = s.namespace, deployment.Name
		s.Add(pod)
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, PodIP: "192.0.2.1", ContainerStatuses: []corev1.ContainerStatus{{
			Name: "app", Image: Image, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}},
		}}}
		Expect(s.Status().Update(ctx, pod)).To(Succeed())
		Expect(s.Refresh(deployment)).To(Succeed())
		s.Complete(deployment)
	})
	ready()
	b.ReportMetric(manager.PeakMiB(), "peak-MiB")
	manager.End(syscall.SIGTERM)

	restart := func(name string) float64 {
		manager, provisioned := s.manager(s.Config), s.anticipate(1, v1alpha1.ReasonRollingOut)
		defer manager.End(syscall.SIGTERM)
		s.create(name, 1, tomorrow)
		provisioned()
		time.Sleep(5 * time.Second)
		return manager.PeakMiB()
	}
	b.ReportMetric(restart("before"), "restarted-MiB")
	secrets := make([]*corev1.Secret, 1000)
	for i := range secrets {
		secrets[i] = &corev1.Secret{ObjectMeta: Meta(s.namespace, fmt.Sprint("unrelated-", i)), Data: map[string][]byte{"key": make([]byte, 100_000)}}
	}
	inParallel(secrets, func(secret *corev1.Secret) { s.Add(secret) })
	b.ReportMetric(restart("after"), "restarted-beside-Secrets-MiB")
	b.ReportMetric(0, "ns/op")
}
