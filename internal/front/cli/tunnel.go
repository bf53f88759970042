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
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"
)

// servedPort is the port on which the router and the console listen.
const servedPort = "8080"

// whileRunning returns a context that ends when a pod is told to stop, because an idle tunnel would not notice that.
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

// forwardAddress forwards an address's port to the router or the console until the context ends.
// If that local port is taken, it chooses another and changes the address to match.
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

// forward returns once the ports are open. Calling ended waits until the context has ended or the pod is lost.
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
