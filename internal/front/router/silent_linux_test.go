package router_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"
	discoveryv1 "k8s.io/api/discovery/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

// mortalPod is a server whose sockets can be made to drop every packet, as if its node had gone.
type mortalPod struct {
	address  string
	requests atomic.Int32
	mutex    sync.Mutex
	sockets  []syscall.Conn
}

func newMortalPod(handler http.HandlerFunc) *mortalPod {
	config := net.ListenConfig{KeepAlive: -1}
	config.SetMultipathTCP(false) // Such a socket takes no filter.
	listener := Must(config.Listen(context.Background(), "tcp", "127.0.0.1:0"))
	pod := &mortalPod{address: listener.Addr().String()}
	pod.add(listener)
	server := &http.Server{ReadHeaderTimeout: time.Minute, Protocols: &http.Protocols{}}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		pod.requests.Add(1)
		handler(w, request)
	})
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context {
		pod.add(c)
		return ctx
	}
	go func() { _ = server.Serve(listener) }()
	DeferCleanup(server.Close)
	return pod
}

func (p *mortalPod) add(opened io.Closer) {
	socket, _ := opened.(syscall.Conn)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.sockets = append(p.sockets, socket)
}

func (p *mortalPod) die() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	dropAll := &unix.SockFprog{Len: 1, Filter: &unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K}}
	for _, socket := range p.sockets {
		// Control fails for a connection that has been closed since.
		_ = Must(socket.SyscallConn()).Control(func(descriptor uintptr) {
			Expect(unix.SetsockoptSockFprog(int(descriptor), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, dropAll)).To(Succeed())
		})
	}
}

var _ = Describe("When a pod's node has gone, and Kubernetes still calls it ready,", func() {
	var f *fixture
	serve := func(limits router.Limits, addresses ...string) {
		f = start("none", limits)
		f.client.Timeout = time.Minute
		f.setPods("shop", addresses...)
		f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	}

	It("another pod takes the requests, and goes on taking them", func() {
		gone := newMortalPod(says("gone"))
		gone.die()
		serve(quick, gone.address, wire.Serve(says("other")))
		for range 2 {
			Expect(f.get(host, "/")).To(be(200, "other"))
		}
		By("passing it over although it would answer")
		Expect(Must(gone.sockets[0].SyscallConn()).Control(func(descriptor uintptr) {
			Expect(unix.SetsockoptInt(int(descriptor), unix.SOL_SOCKET, unix.SO_DETACH_FILTER, 0)).To(Succeed())
		})).To(Succeed())
		for range 2 {
			Expect(f.get(host, "/")).To(be(200, "other"))
		}
		By("using it again when it is the only one")
		f.setPods("shop", gone.address)
		Expect(f.get(host, "/")).To(be(200, "gone"))
	})

	It("a request that was not sent is held for the next pod", func() {
		gone := newMortalPod(says("gone"))
		gone.die()
		serve(quick, gone.address)
		answers := f.later(f.request("POST", host, "/", strings.NewReader("row")))
		Eventually(held).WithPolling(time.Millisecond).Should(BeEquivalentTo(1))
		f.setPods("shop", wire.Serve(func(w http.ResponseWriter, request *http.Request) { _, _ = w.Write(Must(io.ReadAll(request.Body))) }))
		Eventually(answers).Should(Receive(be(200, "row")))
	})

	It("a request that has waited in vain says that it was not sent, and does not blame the port", func() {
		gone := newMortalPod(says("gone"))
		gone.die()
		serve(router.Limits{Wait: time.Nanosecond}, gone.address)
		Expect(f.get(host, "/")).To(be(503, "cannot be reached, so the request was not sent"))
	})

	It("a request that the pod has taken fails, and is not sent again", func() {
		gone, other := newMortalPod(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }), newMortalPod(says("other"))
		serve(quick, gone.address)
		answers := f.later(f.request("POST", host, "/", nil))
		Eventually(gone.requests.Load).Should(BeEquivalentTo(1))
		gone.die()
		f.setPods("shop", gone.address, other.address)
		Eventually(answers).Should(Receive(be(502, "may have arrived")))
		Expect(other.requests.Load()).To(BeZero())
	})

	DescribeTable("a request on a connection that was open fails too", func(protocol string) {
		serve(router.Limits{Wait: time.Nanosecond})
		// On a busy machine the connection may have been closed as idle, and the request is then one that was not sent.
		Eventually(func() answer {
			gone := newMortalPod(says("alive"))
			slice := endpoints("shopa", "shop", gone.address)
			slice.Ports = []discoveryv1.EndpointPort{{Name: slice.Ports[0].Name, Port: slice.Ports[0].Port, AppProtocol: &protocol}}
			f.table.SetSlice(slice)
			Expect(f.get(host, "/")).To(be(200, "alive"))
			gone.die()
			return f.get(host, "/")
		}).Should(be(502, "may have arrived"))
	}, Entry("over HTTP/1.1", "http"), Entry("over HTTP/2", v1alpha1.AppProtocolH2CName))
})

var _ = It("waits for a pod that is slow to read a large body, on a connection that has been used", func() {
	f := start("none", quick)
	f.run(func(w http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodPost {
			time.Sleep(7 * time.Second) // Longer than a node may be silent.
		}
		Must(io.Copy(io.Discard, request.Body))
		says("read")(w, request)
	})
	for range 2 {
		Expect(f.get(host, "/")).To(be(200, "read"))
	}
	Expect(f.send(f.request("POST", host, "/", io.LimitReader(wire.Zeros{}, 32<<20)))).To(be(200, "read"))
})

var _ = It("does not take an HTTP/2 pod that has paused during an upload for a dead one", func() {
	const (
		// These two frames let the router send 16 MiB, on each stream and in all.
		settings     = "\x00\x00\x06\x04\x00\x00\x00\x00\x00" + "\x00\x04\x01\x00\x00\x00"
		windowUpdate = "\x00\x00\x04\x08\x00\x00\x00\x00\x00" + "\x01\x00\x00\x00"
		// This one answers the first stream with 200.
		ok = "\x00\x00\x01\x01\x05\x00\x00\x00\x01" + "\x88"
	)
	slice := endpoints("shopa", "shop", wire.ServeRaw(func(c net.Conn, from *bufio.Reader) {
		_, _ = io.WriteString(c, settings+windowUpdate)
		time.Sleep(7 * time.Second) // Longer than a node may be silent.
		_, _ = io.CopyN(io.Discard, from, 4<<20)
		_, _ = io.WriteString(c, ok)
		_, _ = io.Copy(io.Discard, from)
	}))
	slice.Ports[0].AppProtocol = new(v1alpha1.AppProtocolH2CName)
	f := start("none", quick)
	f.table.SetSlice(slice)
	f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	Expect(f.send(f.request("POST", host, "/", io.LimitReader(wire.Zeros{}, 4<<20)))).To(be(200, ""))
})
