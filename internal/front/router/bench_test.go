package router_test

import (
	"bufio"
	"context"
	"net"
	"net/netip"
	"testing"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// BenchmarkRequest sends requests through the router over the loopback interface. Neither the client nor
// the pod allocates, so the allocations that it reports are the router's.
func BenchmarkRequest(b *testing.B) {
	const head = " / HTTP/1.1\r\nHost: shop.localhost\r\n"
	b.Run("PublicGet", func(b *testing.B) { benchmark(b, v1alpha1.AccessPublic, "GET"+head+"\r\n") })
	b.Run("PrivateGet", func(b *testing.B) {
		benchmark(b, v1alpha1.AccessPrivate, "GET"+head+"Cookie: _oauth2_proxy=good\r\n\r\n")
	})
	b.Run("PrivatePost", func(b *testing.B) { benchmark(b, v1alpha1.AccessPrivate, "POST"+head+"Content-Length: 4\r\n\r\nab\n$") })
}

func benchmark(b *testing.B, access v1alpha1.Access, request string) {
	b.Helper()
	g := NewWithT(b)
	listen := func() net.Listener {
		listener, err := new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0")
		g.Expect(err).NotTo(HaveOccurred())
		b.Cleanup(func() { listener.Close() })
		return listener
	}
	front, back := listen(), listen()
	go answerEach(back, request[len(request)-1] == '$')

	app, table := &v1alpha1.PreviewApp{}, router.NewTable()
	app.Spec.Access, app.Status.AppStatus = access, v1alpha1.AppStatus{Phase: v1alpha1.PhaseReady, URL: "http://shop.localhost", ServiceName: "shop"}
	table.SetApp(app)
	slice := &discoveryv1.EndpointSlice{Endpoints: []discoveryv1.Endpoint{{Addresses: []string{"127.0.0.1"}}}}
	slice.Labels = map[string]string{discoveryv1.LabelServiceName: "shop"}
	slice.Ports = []discoveryv1.EndpointPort{{Name: new(v1alpha1.PortName), Port: new(int32(netip.MustParseAddrPort(back.Addr().String()).Port()))}}
	table.SetSlice(slice)
	s, err := settings.Parse(func(name string) string { return map[string]string{"PREVIEW_AUTH": "none"}[name] }, "ns")
	g.Expect(err).NotTo(HaveOccurred())
	activity := router.NewActivity(table, func(context.Context, map[string]string) error { return nil })
	go func() { _ = router.New(s, router.DefaultLimits, table, activity).Serve(b.Context(), front, 0) }()

	c, err := new(net.Dialer).DialContext(b.Context(), "tcp", front.Addr().String())
	g.Expect(err).NotTo(HaveOccurred())
	defer c.Close()
	reader, text := bufio.NewReader(c), []byte(request)
	b.ReportAllocs()
	for b.Loop() {
		_, _ = c.Write(text)
		if answer, err := reader.ReadSlice('$'); err != nil || string(answer[:12]) != "HTTP/1.1 200" {
			b.Fatal(string(answer), err)
		}
	}
}

// answerEach plays a pod. Every body, in both directions, ends with a dollar sign.
func answerEach(listener net.Listener, hasBody bool) {
	for c, err := listener.Accept(); err == nil; c, err = listener.Accept() {
		go func() {
			defer c.Close()
			reader, answer := bufio.NewReader(c), []byte("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 3\r\n\r\nok$")
			for line, err := reader.ReadSlice('\n'); err == nil; line, err = reader.ReadSlice('\n') {
				if string(line) != "\r\n" {
					continue
				}
				if hasBody {
					_, _ = reader.ReadSlice('$')
				}
				_, _ = c.Write(answer)
			}
		}()
	}
}
