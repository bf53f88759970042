package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"
)

// servedPort is the router's, and the console's.
const servedPort = "8080"

func (s *session) portForward() *cobra.Command {
	var name string
	timeout := defaultTimeout
	command := s.command(&cobra.Command{
		Use: "port-forward NAME [-c WORKLOAD] [[LOCAL:]PORT...]", Short: "Lead local ports to a workload, and keep the preview awake until Ctrl-C",
		Example: "  kubectl preview port-forward shop -c db 5432\n  kubectl preview port-forward shop -c db 15432:5432",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return oneName(command, args)
			}
			for _, port := range args[1:] {
				if _, err := portforward.NewForStreaming(nil, []string{port}, nil, nil, nil, nil); err != nil {
					return fmt.Errorf("%q is no port: write PORT or LOCAL:PORT, and name a workload with -c", port)
				}
			}
			return nil
		},
	}, func(ctx context.Context, args []string) error {
		preview, w, err := s.getWorkload(ctx, args[0], name)
		ports := args[1:]
		if err != nil {
			return err
		} else if len(ports) == 0 && w.Port == 0 {
			return fmt.Errorf("%s has no port of its own, so name one", w.Name)
		} else if len(ports) == 0 {
			ports = []string{strconv.Itoa(int(w.Port))}
		}
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		for first := true; ; first = false {
			pod, err := s.runningPod(ctx, preview, w, timeout)
			if err != nil {
				return err
			}
			running, release := s.whileRunning(ctx, pod)
			opened, ended, err := s.forward(running, pod, ports)
			if err != nil {
				return err
			}
			for i, port := range opened {
				if ports[i] = fmt.Sprintf("%d:%d", port.Local, port.Remote); first {
					fmt.Fprintf(s.Out, "Forwarding from 127.0.0.1:%d -> %s:%d\n", port.Local, w.Name, port.Remote)
				}
			}
			err = ended()
			switch release(); {
			case errors.Is(err, portforward.ErrLostConnectionToPod): // Some runtimes drop the whole tunnel when one connection is refused or reset.
				s.say("The tunnel was lost, as happens when %s does not listen on a port. Opening it again.", w.Name)
			case err != nil || ctx.Err() != nil:
				return err
			default:
				s.say("Pod %s is stopping. Moving to the next.", pod.Name)
			}
		}
	})
	s.workloadFlag(command, &name)
	command.Flags().Var(&timeout, "timeout", "how long to wait for a pod")
	return command
}

// whileRunning gives a context that ends when a pod is told to stop. An idle tunnel would not notice.
func (s *session) whileRunning(ctx context.Context, pod *corev1.Pod) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go wait.UntilWithContext(ctx, func(ctx context.Context) {
		latest, err := s.Core.Pods(pod.Namespace).Get(ctx, pod.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) || err == nil && latest.DeletionTimestamp != nil {
			cancel()
		}
	}, time.Second)
	return ctx, cancel
}

// forwardAddress leads an address's port to one of our programs until the context ends. If that port is taken, it puts another in the address.
func (s *session) forwardAddress(ctx context.Context, program string, address *url.URL) (ended func() error, err error) {
	pod, err := s.readyPod(ctx, program)
	if err != nil {
		return nil, err
	}
	local := "0"
	if probe, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+address.Port()); err == nil && probe.Close() == nil && address.Port() != "" {
		local = address.Port()
	}
	opened, ended, err := s.forward(ctx, pod, []string{local + ":" + servedPort})
	if err != nil {
		return nil, err
	}
	address.Host = net.JoinHostPort(address.Hostname(), strconv.Itoa(int(opened[0].Local)))
	s.say("Forwarding port %d to %s. Press Ctrl-C to stop.", opened[0].Local, program)
	return ended, nil
}

func (s *session) readyPod(ctx context.Context, program string) (*corev1.Pod, error) {
	pods, err := s.Core.Pods(s.namespace).List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=" + program})
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(pods.Items, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
	})
	if i < 0 {
		return nil, fmt.Errorf("no pod of %s is ready in namespace %s. Choose its namespace with -n, or ask an administrator to look at that Deployment", program, s.namespace)
	}
	return &pods.Items[i], nil
}

// forward returns once the ports are open. Its function waits until the context has ended or the pod is lost.
func (s *session) forward(ctx context.Context, pod *corev1.Pod, ports []string) (opened []portforward.ForwardedPort, ended func() error, err error) {
	target := s.Core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("portforward").URL()
	transport, upgrader, err := spdy.RoundTripperFor(s.config)
	if err != nil {
		return nil, nil, err
	}
	// As in kubectl: proxies in front of a cluster tend to pass WebSockets, and old clusters only SPDY.
	tunnel, err := portforward.NewSPDYOverWebsocketDialerForStreaming(target, s.config)
	if err != nil {
		return nil, nil, err
	}
	direct := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, target)
	ready, result := make(chan struct{}), make(chan error, 1)
	dialer := portforward.NewFallbackDialerForStreaming(tunnel, direct, httpstream.IsUpgradeFailure)
	forwarder, err := portforward.NewForStreaming(dialer, ports, ctx.Done(), ready, io.Discard, s.ErrOut)
	if err != nil {
		return nil, nil, err
	}
	go func() { result <- forwarder.ForwardPorts() }()
	select {
	case err := <-result:
		return nil, nil, fmt.Errorf("%w\nIf a local port is taken, choose another with LOCAL:PORT", cmp.Or(err, ctx.Err()))
	case <-ready:
	}
	opened, err = forwarder.GetPorts()
	return opened, func() error { return <-result }, err
}
