package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

const routerPort = "8080"

func (s *session) open() *cobra.Command {
	var printOnly bool
	command := s.command(&cobra.Command{
		Use: "open NAME [HOST]", Short: "Open a preview, or one of its hosts, in the browser, through a port-forward if the URL is on localhost",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 2 {
				return nil
			}
			return oneName(command, args)
		},
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err == nil && (preview.Status.URL == "" || len(preview.Status.URLs) < len(preview.Spec.Hosts)) {
			err = s.follow(ctx, preview, func() (bool, error) { return true, nil })
		}
		if err != nil {
			return err
		}
		address, err := url.Parse(preview.Status.URL)
		switch {
		case lifecycle.Expired(preview):
			return fmt.Errorf("%s has expired. Start it afresh with kubectl preview restart %[1]s", preview.Name)
		case err != nil || address.Scheme != "http" && address.Scheme != "https":
			return fmt.Errorf("%s has no URL, since its access is None. Try kubectl port-forward service/%s 8080:80", preview.Name, preview.Status.ServiceName)
		}
		if len(args) == 2 {
			if address, err = hostURL(preview, args[1]); err != nil {
				return err
			}
		}
		show := func() {
			s.sayHosts(preview, address.Port())
			fmt.Fprintln(s.Out, address)
			browser.Stdout, browser.Stderr = s.ErrOut, s.ErrOut
			if !printOnly && browser.OpenURL(address.String()) != nil {
				s.say("No browser could be started; open the address yourself.")
			}
		}
		if strings.HasSuffix(address.Hostname(), ".localhost") {
			return s.forward(ctx, address, show)
		}
		show()
		return nil
	})
	command.Flags().BoolVar(&printOnly, "no-browser", false, "only print the URL")
	return command
}

func hostURL(preview *v1alpha1.PreviewApp, name string) (*url.URL, error) {
	var names []string
	for _, host := range preview.Status.URLs {
		if host.Name == name {
			return url.Parse(host.URL)
		}
		names = append(names, host.Name)
	}
	return nil, fmt.Errorf("%s has no host %q; it has %s", preview.Name, name, cmp.Or(strings.Join(names, ", "), "none beside its own URL"))
}

// sayHosts lists a preview's other URLs, on another port if one is given. Standard output keeps to one URL, for scripts.
func (s *session) sayHosts(preview *v1alpha1.PreviewApp, port string) {
	for _, host := range preview.Status.URLs {
		if address, err := url.Parse(host.URL); err == nil {
			if port != "" {
				address.Host = net.JoinHostPort(address.Hostname(), port)
			}
			s.say("Its host %s is at %s", host.Name, address)
		}
	}
}

// forward leads the address's port to a router until the context ends. If that port is taken, it puts another in the address.
func (s *session) forward(ctx context.Context, address *url.URL, listening func()) error {
	dialer, err := s.routerDialer(ctx)
	if err != nil {
		return err
	}
	local := "0"
	if probe, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+address.Port()); err == nil && probe.Close() == nil {
		local = cmp.Or(address.Port(), local)
	}
	ready := make(chan struct{})
	forwarder, err := portforward.NewForStreaming(dialer, []string{local + ":" + routerPort}, ctx.Done(), ready, io.Discard, s.ErrOut)
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- forwarder.ForwardPorts() }()
	select {
	case err := <-ended:
		return err
	case <-ready:
	}
	ports, err := forwarder.GetPorts()
	if err != nil {
		return err
	}
	address.Host = net.JoinHostPort(address.Hostname(), strconv.Itoa(int(ports[0].Local)))
	s.say("Forwarding port %d to the router. Press Ctrl-C to stop.", ports[0].Local)
	listening()
	return <-ended
}

func (s *session) routerDialer(ctx context.Context) (httpstream.Dialer, error) {
	pods, err := s.core.Pods(s.namespace).List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=" + v1alpha1.RouterName})
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(pods.Items, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
	})
	if i < 0 {
		return nil, fmt.Errorf("no pod of %s is ready in namespace %s. Ask an administrator to look at that Deployment", v1alpha1.RouterName, s.namespace)
	}
	target := s.core.RESTClient().Post().Namespace(s.namespace).Resource("pods").Name(pods.Items[i].Name).SubResource("portforward").URL()
	transport, upgrader, err := spdy.RoundTripperFor(s.config)
	if err != nil {
		return nil, err
	}
	// As in kubectl: proxies in front of a cluster tend to pass WebSockets, and old clusters only SPDY.
	tunnel, err := portforward.NewSPDYOverWebsocketDialerForStreaming(target, s.config)
	if err != nil {
		return nil, err
	}
	direct := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, target)
	return portforward.NewFallbackDialerForStreaming(tunnel, direct, httpstream.IsUpgradeFailure), nil
}
