// Command console serves the pages on which people see the previews of one namespace, and act on them.
package main

import (
	"context"
	"errors"
	"flag"
	"net/http"
	"time"

	"k8s.io/client-go/rest"

	"neuralops.ca/preview-operator/internal/front/console"
	"neuralops.ca/preview-operator/internal/process/daemon"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var (
	address = flag.String("bind-address", ":8080", "where to serve the pages and /healthz")
	drain   = flag.Duration("drain", 3*time.Second, "how long to keep accepting after SIGTERM, while the Service catches up")
)

func main() { daemon.Main("console", run) }

func run(ctx context.Context, config *rest.Config, s settings.Settings) error {
	handler, err := console.Connect(ctx, config, s)
	if errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	// The port opens only now, so a probe of it tells that the cache is filled.
	server := &http.Server{
		Addr: *address, Handler: handler, MaxHeaderBytes: 128 << 10,
		ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	time.Sleep(*drain)
	return server.Shutdown(context.WithoutCancel(ctx)) // A restart that is under way must get to create its preview.
}
