package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// cost is what one phase took, in seconds: on the clock, and of the API server's processor time and the manager's.
type cost struct{ wall, server, manager float64 }

// turn is one run of the manager, or of a floor.
type turn struct {
	create            time.Duration
	provision, expire cost
	peakMiB           float64
}

func (s *site) serverCPU() (seconds float64) {
	metrics := Must(kubernetes.NewForConfigOrDie(s.Config).RESTClient().Get().AbsPath("/metrics").DoRaw(ctx))
	_, rest, _ := strings.Cut(string(metrics), "\nprocess_cpu_seconds_total ")
	Must(fmt.Sscan(rest, &seconds))
	return seconds
}

// measure times a phase, whose function says when it began and ended.
func (s *site) measure(name string, phase func() (began, ended time.Time)) cost {
	var profiling sync.WaitGroup
	defer profiling.Wait()
	if *profiles != "" {
		profiling.Go(func() {
			profile := Must(kubernetes.NewForConfigOrDie(s.Config).RESTClient().Get().AbsPath("/debug/pprof/profile").Param("seconds", "15").DoRaw(ctx))
			Expect(os.WriteFile(filepath.Join(*profiles, name+".pprof"), profile, 0o600)).To(Succeed())
		})
	}
	before := s.serverCPU()
	began, ended := phase()
	return cost{wall: ended.Sub(began).Seconds(), server: s.serverCPU() - before}
}

// watchAsManager opens the manager's watches, and decodes what they send as it does.
func watchAsManager(watching context.Context, s *site) {
	options := manager.Options(s.settings)
	options.Cache.Scheme = options.Scheme
	informers := Must(cache.New(s.Config, options.Cache))
	for _, kind := range append(converge.Watched(), &v1alpha1.PreviewApp{}, &v1alpha1.WebApp{}, &v1alpha1.PreviewSource{}, &corev1.Pod{}, &corev1.LimitRange{}) {
		Must(informers.GetInformer(watching, kind))
	}
	go func() { _ = informers.Start(watching) }()
	informers.WaitForCacheSync(watching)
}

// policies holds the preview's NetworkPolicy, unless isolation is off.
func (s *site) policies(preview *v1alpha1.PreviewApp) []client.Object {
	if renderer := (render.Renderer{App: preview, Settings: s.settings}); renderer.Isolated() {
		return []client.Object{renderer.NetworkPolicy()}
	}
	return nil
}

// floor is the bare client that the manager is compared with. It writes the same objects in the fewest requests: one for each child and one for the status, to provision and again to expire.
// Whatever prepare does counts as provisioning.
func floor(b *testing.B, name string, count int, prepare func(context.Context, *site)) (t turn) {
	b.Helper()
	s := newSite(b)
	defer s.Stop()
	running, stop := context.WithCancel(ctx)
	defer stop()
	began := time.Now()
	previews := s.create("p", count, tomorrow)
	t.create = time.Since(began)
	t.provision = s.measure(name+"-provision", func() (time.Time, time.Time) {
		provisioned, began := s.anticipate(count, v1alpha1.ReasonRollingOut), time.Now()
		prepare(running, s)
		inParallel(previews, func(preview *v1alpha1.PreviewApp) {
			deployment, service := s.children(preview)
			s.Add(append(s.policies(preview), service, deployment)...)
			address := render.URL(preview, s.settings.BaseURL)
			preview.Status.URL, preview.Status.ServiceName, preview.Status.DeploymentName = address.String(), service.Name, deployment.Name
			lifecycle.RecordDeadline(preview, s.settings.MaxLifetime)
			diagnose.Conclude(preview, []diagnose.Finding{diagnose.Waiting("app")}, time.Now())
			Expect(s.Status().Update(ctx, preview)).To(Succeed())
		})
		return began, provisioned().Last()
	})
	t.expire = s.measure(name+"-expire", func() (time.Time, time.Time) {
		expired, began := s.anticipate(count, v1alpha1.ReasonExpired), time.Now()
		inParallel(previews, func(preview *v1alpha1.PreviewApp) {
			child := Meta(s.namespace, preview.Status.ServiceName)
			s.Remove(&appsv1.Deployment{ObjectMeta: child}, &corev1.Service{ObjectMeta: child})
			s.Remove(s.policies(preview)...)
			diagnose.Expire(preview, diagnose.CleanedUp(nil), time.Now())
			Expect(s.Status().Update(ctx, preview)).To(Succeed())
		})
		return began, expired().Last()
	})
	return t
}

// managed starts the manager on previews that are already stored, so its start-up counts. They all have one deadline.
func managed(b *testing.B, count int, lifetime time.Duration) (t turn) {
	b.Helper()
	s := newSite(b)
	defer s.Stop()
	deadline := time.Now().Add(lifetime).Truncate(time.Second)
	s.create("p", count, at(deadline))
	var manager Process
	t.provision = s.measure("manager-provision", func() (time.Time, time.Time) {
		// One that expires first counts too, so that a slow turn fails below instead of hanging here.
		provisioned := Anticipate(s.Cluster, &v1alpha1.PreviewAppList{}, s.namespace, count, func(preview *v1alpha1.PreviewApp) bool { return preview.Status.Phase != "" })
		began := time.Now()
		manager = s.manager(s.Config)
		return began, provisioned().Last()
	})
	defer manager.End(syscall.SIGTERM)
	t.provision.manager = manager.CPUSeconds()
	expired := Anticipate(s.Cluster, &v1alpha1.PreviewAppList{}, s.namespace, count, func(preview *v1alpha1.PreviewApp) bool {
		if status.Expired(preview) && time.Now().Before(deadline) {
			b.Errorf("%s expired early", preview.Name)
		}
		return preview.Status.ReadyCondition().Reason == v1alpha1.ReasonExpired
	})
	Expect(time.Now()).To(BeTemporally("<", deadline))
	time.Sleep(time.Until(deadline) - 500*time.Millisecond)
	t.expire = s.measure("manager-expire", func() (time.Time, time.Time) { return deadline, expired().Last() })
	t.expire.manager, t.peakMiB = manager.CPUSeconds()-t.provision.manager, manager.PeakMiB()
	Expect(s.Objects(s.namespace)).To(BeEmpty())
	return t
}

// BenchmarkScale reports medians. At 10,000 it takes a single turn, which lasts a quarter of an hour.
func BenchmarkScale(b *testing.B) {
	for _, size := range []struct{ count, turns int }{{1000, *turns}, {10000, 1}} {
		b.Run(fmt.Sprint(size.count), func(b *testing.B) {
			figures := map[string][]float64{}
			note := func(who string, t turn) turn {
				fmt.Printf("%s: provision %.1f, expire %.1f\n", who, t.provision, t.expire)
				for phase, c := range map[string]cost{"provision": t.provision, "expire": t.expire} {
					for unit, value := range map[string]float64{"-s": c.wall, "-server-cpu-s": c.server, "-own-cpu-s": c.manager} {
						figures[who+"-"+phase+unit] = append(figures[who+"-"+phase+unit], value)
					}
				}
				figures[who+"-peak-MiB"] = append(figures[who+"-peak-MiB"], t.peakMiB)
				return t
			}
			for range size.turns {
				bare := note("floor", floor(b, "floor", size.count, func(context.Context, *site) {}))
				lifetime := (bare.create+time.Duration(bare.provision.wall*float64(time.Second)))*3/2 + 8*time.Second
				if *profiles != "" {
					lifetime += 10 * time.Second
				}
				note("manager", managed(b, size.count, lifetime))
				note("watching", floor(b, "watching", size.count, watchAsManager))
			}
			for unit, values := range figures {
				if Median(values) > 0 {
					b.ReportMetric(Median(values), unit)
				}
			}
			for _, phase := range []string{"provision", "expire"} {
				CompareTurns(b, phase+"-s", figures["manager-"+phase+"-s"], figures["floor-"+phase+"-s"])
			}
		})
	}
}
