// Package daemon is the start-up that the manager, the router and the console share.
package daemon

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/internal/process/version"
)

// Program runs until its context ends, which SIGTERM brings about.
type Program func(context.Context, *rest.Config, settings.Settings) error

// Main parses the flags and the settings, and runs the program. It exits if either fails.
func Main(name string, program Program) {
	printVersion := flag.Bool("version", false, "print the version and exit")
	kubeconfig := flag.String("kubeconfig", "", "the kubeconfig to use, outside a cluster")
	var level slog.Level
	flag.TextVar(&level, "log-level", level, "debug, info, warn or error")
	flag.Parse()
	if *printVersion {
		fmt.Println(name, version.Version)
		return
	}
	handler := slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level})
	slog.SetDefault(slog.New(handler))
	log.SetLogger(logr.FromSlogHandler(handler))
	klog.SetSlogLogger(slog.Default())
	if err := run(name, *kubeconfig, program); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(1)
	}
}

func run(name, kubeconfig string, program Program) error {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	// Without a kubeconfig this falls back to the pod's ServiceAccount and namespace.
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil)
	namespace, _, _ := loader.Namespace()
	s, err := settings.Parse(os.Getenv, namespace)
	if err != nil {
		return err
	}
	config, err := loader.ClientConfig()
	if err != nil {
		return fmt.Errorf("no cluster to talk to; set KUBECONFIG: %w", err)
	}
	// The client sets no rate limit of its own, since the API server's Priority and Fairness does that.
	config.QPS, config.UserAgent = -1, "preview-"+name+"/"+version.Version
	slog.Info("Starting", "program", name, "version", version.Version, "namespace", s.Namespace)
	return program(signals.SetupSignalHandler(), config, s)
}

// CacheFilled is a readiness check. Once it has passed, it keeps passing even while the API server is down.
func CacheFilled(informers cache.Informers) healthz.Checker {
	return func(request *http.Request) error {
		ctx, cancel := context.WithTimeout(request.Context(), 500*time.Millisecond)
		defer cancel()
		if !informers.WaitForCacheSync(ctx) {
			return errors.New("the cache is not filled yet")
		}
		return nil
	}
}
