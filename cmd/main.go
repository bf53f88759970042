// Command manager runs the controllers of preview-operator in one namespace.
package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"runtime/debug"

	_ "golang.org/x/crypto/x509roots/fallback" // The image has no certificates of its own, and forges speak TLS.
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	runtimemanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/process/daemon"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var (
	metricsAddress = flag.String("metrics-bind-address", ":9090", "where to serve /metrics; 0 for nowhere")
	probeAddress   = flag.String("health-probe-bind-address", ":8081", "where to serve /healthz and /readyz; 0 for nowhere")
	pprofAddress   = flag.String("pprof-bind-address", "0", "where to serve /debug/pprof; 0 for nowhere")
	leaderElect    = flag.Bool("leader-elect", true, "work only while holding the namespace's Lease")
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // The heap is nearly all cache, and the API server, not the collector, sets the pace.
	}
	daemon.Main("manager", run)
}

func run(ctx context.Context, config *rest.Config, s settings.Settings) error {
	options := manager.Options(s)
	options.Metrics.BindAddress, options.HealthProbeBindAddress, options.PprofBindAddress = *metricsAddress, *probeAddress, *pprofAddress
	options.LeaderElection, options.LeaderElectionReleaseOnCancel = *leaderElect, true
	options.LeaderElectionID, options.LeaderElectionNamespace = v1alpha1.ManagerName, s.Namespace
	mgr, err := runtimemanager.New(config, options)
	if err != nil {
		return err
	}
	pod, _ := os.Hostname()
	if s.OwnImage, err = manager.OwnImage(ctx, mgr.GetAPIReader(), s.Namespace, pod); err != nil {
		return err
	}
	if s.OwnImage.Name != "" {
		resolvConf, err := os.ReadFile("/etc/resolv.conf")
		if err != nil {
			return err
		}
		s.DNSServers = manager.DNSServers(string(resolvConf))
	}
	// A standby is ready too, or a rolling update would wait for a Lease that the old pod still holds.
	err = errors.Join(
		manager.Setup(ctx, mgr, s, clock.RealClock{}),
		metrics.Registry.Register(manager.Census{Cache: mgr.GetCache(), Settings: s, Clock: clock.RealClock{}}),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("cache", daemon.CacheFilled(mgr.GetCache())),
	)
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
