package cluster

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/client-go/util/workqueue"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// playPods serves, on the node's own address, as the pod of every app: it answers /quick, upgrades /tunnel, and lets all else hang.
func playPods(b *testing.B, address string) (port int32) {
	b.Helper()
	part := make([]byte, 32<<10)
	server := &http.Server{Protocols: &http.Protocols{}, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		switch r.URL.Path {
		case "/quick":
		case "/tunnel":
			c, _, _ := control.Hijack()
			defer c.Close()
			_, _ = io.WriteString(c, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"+string(part))
			_, _ = io.Copy(io.Discard, c)
		case "/duplex":
			_ = control.EnableFullDuplex()
			_, _ = w.Write(part)
			_ = control.Flush()
			_, _ = io.Copy(io.Discard, r.Body)
		default:
			<-r.Context().Done()
		}
	})}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	listener := Must(new(net.ListenConfig).Listen(b.Context(), "tcp", address+":0"))
	go func() { _ = server.Serve(listener) }()
	b.Cleanup(func() { server.Close() })
	return int32(netip.MustParseAddrPort(listener.Addr().String()).Port())
}

// flood reaches all of one router's limits at once, beside 2,000 other previews, and reports its memory. The manager is stopped, and this plays it.
func (s site) flood(b *testing.B) {
	b.Helper()
	Kubectl(s.namespace, "scale", "deployment", v1alpha1.ManagerName, "--replicas", "0")
	Kubectl(s.namespace, "wait", "pod", "--selector", "app.kubernetes.io/name="+v1alpha1.ManagerName, "--for", "delete")
	router := s.Pods(s.namespace, map[string]string{"app.kubernetes.io/name": v1alpha1.RouterName})[0]
	port := playPods(b, router.Status.HostIP)
	workqueue.ParallelizeUntil(b.Context(), 8, 2000, func(i int) {
		preview := s.preview(fmt.Sprint("f", i), 1800)
		s.Add(preview)
		preview.Status.AppStatus = v1alpha1.AppStatus{Phase: v1alpha1.PhaseProvisioning, URL: "http://" + preview.Name + ".localhost", ServiceName: preview.Name}
		Expect(s.Status().Update(b.Context(), preview)).To(Succeed())
		slice := &discoveryv1.EndpointSlice{
			ObjectMeta: Meta(s.namespace, preview.Name), AddressType: discoveryv1.AddressTypeIPv4,
			Endpoints: []discoveryv1.Endpoint{{Addresses: []string{router.Status.HostIP}}}, Ports: []discoveryv1.EndpointPort{{Name: new(v1alpha1.PortName), Port: &port}},
		}
		if slice.Labels = map[string]string{discoveryv1.LabelServiceName: preview.Name, v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}; i == 1 {
			slice.Ports[0].AppProtocol = new(v1alpha1.AppProtocolH2CName)
		}
		if i > 0 { // The first has no pod, so its requests are held.
			s.Add(slice)
		}
	})
	metric := func(name string) (value float64) {
		_, rest, _ := strings.Cut(Visit(router.Status.PodIP+":9090").Page("http://router/metrics"), "\n"+name+" ")
		Must(fmt.Sscan(rest, &value))
		return value
	}
	const resident = "process_resident_memory_bytes"
	b.ReportMetric(metric(resident)/(1<<20), "at-rest-MiB")
	s.console(b)

	flooding, stop := context.WithCancel(b.Context())
	defer stop()
	send := func(count, app int, request string) {
		for range count {
			c := Must(new(net.Dialer).DialContext(flooding, "tcp", s.router))
			context.AfterFunc(flooding, func() { c.Close() })
			go func() {
				defer c.Close()
				_, _ = io.WriteString(c, strings.Replace(request, "HOST", fmt.Sprint("f", app, ".localhost"), 1))
				if line, _ := bufio.NewReader(c).ReadString('\n'); !strings.Contains(line, " 503 ") {
					_, _ = c.Write(make([]byte, 8<<10))
					_, _ = io.Copy(io.Discard, c)
				}
			}()
			time.Sleep(200 * time.Microsecond)
		}
	}
	head := func(line string) string { return line + " HTTP/1.1\r\nHost: HOST\r\n" }
	cookie, upload := "Cookie: "+strings.Repeat("x", 60_000)+"\r\n", "Content-Length: 9000000\r\n\r\n"
	send(600, 0, head("PUT /")+upload+strings.Repeat("x", 1<<20))
	http2 := &http.Transport{Protocols: &http.Protocols{}}
	http2.Protocols.SetUnencryptedHTTP2(true)
	defer http2.CloseIdleConnections()
	for range 500 {
		request := Must(http.NewRequestWithContext(flooding, http.MethodPut, "http://"+s.router, rand.NewChaCha8([32]byte{})))
		request.Host = "f1.localhost"
		go http2.RoundTrip(request) //nolint:errcheck // It ends with the flood.
		time.Sleep(2 * time.Millisecond)
	}
	send(1100, 2, head("GET /tunnel")+"Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
	for app := 3; app < 6; app++ {
		send(1100, app, head("PUT /duplex")+upload+strings.Repeat("x", 20_000))
	}
	Expect(Visit(s.router).Page("http://f1999.localhost/quick")).To(Equal("200 "), "floods must leave other apps served")
	for app := 6; app < 46; app++ {
		send(32, app, head("PUT /duplex")+cookie[:20_000]+"\r\n"+upload)
	}
	for app := 46; !strings.Contains(Visit(s.router).Page("http://f1999.localhost/quick"), "at its limit"); app++ {
		Expect(app).To(BeNumerically("<", 200), "the limit in all was never reached")
		send(32, app, head("PUT /duplex")+upload)
	}
	b.ReportMetric(metric("preview_router_held_requests"), "held")
	peak, connections := 0.0, 0.0
	for round := range 24 {
		send(500, 0, head("GET /")+[]string{cookie, strings.Repeat("a:\r\n", 15_000), cookie[:7000], cookie[:7000]}[round%4])
		peak, connections = max(peak, metric(resident)), max(connections, metric("preview_router_connections"))
	}
	stop()
	Eventually(Visit(s.router).Page).WithArguments("http://f2.localhost/quick").Should(Equal("200 "))
	Expect(s.Refresh(&router)).To(Succeed())
	Expect(router.Status.ContainerStatuses).To(ConsistOf(HaveField("RestartCount", int32(0))))
	b.ReportMetric(peak/(1<<20), "peak-MiB")
	b.ReportMetric(connections, "connections")
	b.ReportMetric(0, "ns/op")
}

// console times the list of those previews, through the router, and with a search.
func (s site) console(b *testing.B) {
	b.Helper()
	cookie := s.session()
	for unit, path := range map[string]string{"console-list-ms": "/", "console-search-ms": "/?q=f19&state=Provisioning"} {
		Eventually(Visit(s.router).Page).WithArguments("http://localhost"+path, "Cookie", cookie).Should(MatchRegexp(`1 to 100 of (200\d|111)`))
		var times []float64
		for range samples {
			began := time.Now()
			Expect(Visit(s.router).Page("http://localhost"+path, "Cookie", cookie)).To(HavePrefix("200 "))
			times = append(times, time.Since(began).Seconds()*1000)
		}
		b.ReportMetric(Median(times), unit)
	}
}
