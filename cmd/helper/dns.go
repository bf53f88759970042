package main

import (
	"context"
	"flag"
	"net/netip"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"neuralops.ca/preview-operator/internal/helper/dns"
	"neuralops.ca/preview-operator/internal/helper/install"
)

func init() {
	commands["dns"] = serveNames
	commands["await-dns"] = func([]string) error { return dns.Await() }
}

func serveNames(args []string) error {
	// It runs as long as its pod, so its memory matters more than its speed.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(20)
	// A resolver gives up after five seconds, and the last try to reach a pod may take one.
	server := &dns.Server{Files: os.DirFS("/"), PeerPort: dns.PeerPort, Patience: 3 * time.Second}
	flags := flag.NewFlagSet("dns", flag.ContinueOnError)
	flags.StringVar(&server.Workload, "workload", "", "the label of this pod's workload")
	flags.TextVar(&server.OwnAddress, "address", netip.Addr{}, "this pod's address")
	flags.StringVar(&server.ServiceDomain, "domain", "", "the domain of the namespace's Services")
	flags.StringVar(&server.PodsService, "pods", "", "the app's headless Service")
	flags.BoolVar(&server.ResolvesOnce, "resolves-once", false, "give this pod addresses that outlive other pods")
	flags.BoolVar(&server.IsReplaceable, "replaceable", false, "ask for a new pod when this one has kept the address of another that is gone")
	flags.Func("upstream", "the address of one of the cluster's DNS servers", func(text string) error {
		address, err := netip.ParseAddr(text)
		server.Upstream = append(server.Upstream, netip.AddrPortFrom(address, dns.Port))
		return err
	})
	installs := flags.Bool("install", false, "first do what the command install does")
	if err := flags.Parse(args); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if *installs {
		if err := install.Into(install.Folder); err != nil {
			return err
		}
	}
	sockets, err := dns.Listen()
	if err != nil {
		return err
	}
	return server.Serve(ctx, sockets)
}
