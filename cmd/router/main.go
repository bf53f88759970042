// Command router serves the previews of one namespace under one wildcard host.
package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"math"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/process/daemon"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var (
	address        = flag.String("bind-address", ":8080", "where to serve the previews")
	ownAddress     = flag.String("own-urls-bind-address", ":8082", "where to serve pods that call their own URLs; 0 for nowhere")
	metricsAddress = flag.String("metrics-bind-address", ":9090", "where to serve /metrics and /healthz")
	console        = flag.String("console-address", "", "the console's host and port; by default its Service's")
	profiling      = flag.Bool("pprof", false, "serve /debug/pprof beside the metrics")
	drain          = flag.Duration("drain", 15*time.Second, "how long to keep accepting after SIGTERM, while the load balancer catches up")
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // The live heap is small, so by default it would be collected many times a second.
	}
	if limit := debug.SetMemoryLimit(-1); limit != math.MaxInt64 {
		debug.SetMemoryLimit(limit / 4 * 3) // GOMEMLIMIT is the pod's limit, which also holds the program and its sockets' buffers.
	}
	daemon.Main("router", run)
}

func run(ctx context.Context, config *rest.Config, s settings.Settings) error {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.Handler())
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	if *profiling {
		mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	}
	metrics, err := new(net.ListenConfig).Listen(ctx, "tcp", *metricsAddress)
	if err != nil {
		return err
	}
	go func() { _ = (&http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}).Serve(metrics) }()

	// Watching and reporting go on while the router drains: a held request may still be waiting for its wake.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	var reporting sync.WaitGroup
	defer reporting.Wait()
	defer stop()
	keepWorking := context.AfterFunc(ctx, stop) // Until the table is filled there is nothing to drain, so a signal stops everything.
	table, activity, err := router.Connect(working, config, s.Namespace)
	if !keepWorking() || errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	reporting.Go(func() { activity.Run(working) })

	handler := router.New(s, router.DefaultLimits, table, activity)
	handler.UseConsole(cmp.Or(*console, v1alpha1.ConsoleName+"."+s.Namespace+".svc:8080"))
	servers, serving := errgroup.WithContext(ctx)
	if *ownAddress != "0" && s.ServesOwnURLs() {
		callers, certificate, err := router.ConnectOwnURLs(working, config, s.Namespace)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *ownAddress)
		if err != nil {
			return err
		}
		if s.BaseURL.Scheme == "https" {
			listener = tls.NewListener(listener, certificate.TLSConfig())
		}
		servers.Go(func() error { return handler.ServeOwnURLs(serving, listener, callers, *drain) })
	}

	// The port opens only now, so a pod that passes its readiness probe has a full table.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *address)
	if err != nil {
		return err
	}
	servers.Go(func() error { return handler.Serve(serving, listener, *drain) })
	return servers.Wait()
}
