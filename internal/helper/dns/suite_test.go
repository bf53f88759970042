package dns_test

import (
	"context"
	"encoding/json"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/net/dns/dnsmessage"

	"neuralops.ca/preview-operator/internal/helper/dns"
)

func TestDNS(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	RunSpecs(t, "Name server")
}

// Each Service has the loopback address, where a test plays the pod behind it.
const service, otherPod, ownPod = "127.0.0.1", "10.244.0.7", "10.244.0.2"

var table = dns.Table{
	{Workload: "app", Names: []string{"web", "app"}, Service: "shop", Ports: []int32{80}},
	{Workload: "my-db", Names: []string{"my_db", "db.local", "my-db"}, Service: "shop-my-db", Ports: []int32{5432}},
	{Workload: "worker", Names: []string{"worker"}, Service: "shop-worker"},
	{Workload: "seed.job", Names: []string{"seed"}},
}

// pod is a name server's surroundings: its files, the cluster's DNS, and one other pod.
type pod struct {
	*dns.Server
	sockets dns.Sockets
	root    string
	// peer is the other pod's name server.
	peer net.Listener

	mutex     sync.Mutex
	records   map[string]string
	listening []int32
	// peers holds the addresses that the other pod reports in turn. The last one stays.
	peers []string
	ended chan error
}

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

func closedAfterwards[T interface{ Close() error }](socket T) T {
	DeferCleanup(func() { _ = socket.Close() })
	return socket
}

func listenTCP() (net.Listener, error) {
	return (&net.ListenConfig{}).Listen(context.Background(), "tcp", "127.0.0.1:0")
}

func listenUDP(address string) (net.PacketConn, error) {
	return (&net.ListenConfig{}).ListenPacket(context.Background(), "udp", address)
}

func dial(network, address string) (net.Conn, error) {
	return (&net.Dialer{}).DialContext(context.Background(), network, address)
}

func newPod() *pod {
	p := &pod{peers: []string{otherPod}, ended: make(chan error, 1), root: GinkgoT().TempDir(), peer: closedAfterwards(must(listenTCP())), records: map[string]string{
		"shop-my-db.ns.svc.cluster.local.": service, "shop-worker.ns.svc.cluster.local.": service,
		"worker.ns.svc.cluster.local.": "10.96.0.99", "example.com.": "192.0.2.1",
	}}
	p.Server = &dns.Server{
		Workload: "app", OwnAddress: netip.MustParseAddr(ownPod), Upstream: []netip.AddrPort{p.startUpstream()}, ServiceDomain: "ns.svc.cluster.local",
		PodsService: "shop--pods", PeerPort: netip.MustParseAddrPort(p.peer.Addr().String()).Port(), Files: os.DirFS(p.root),
	}
	p.write(dns.Folder+"/"+dns.FirstTable, table.String())
	p.write(dns.Folder+"/"+dns.NewerTable, "")
	p.write("/etc/hosts", "# Kubernetes-managed\n127.0.0.1 localhost\n::1 localhost\n\n192.0.2.7\tbilling.example.com # more\n")
	p.write("/etc/resolv.conf", "search preview.internal ns.svc.cluster.local cluster.local\nnameserver 127.0.0.11\n")
	go func() {
		for connection, err := p.peer.Accept(); err == nil; connection, err = p.peer.Accept() {
			p.locked(func() {
				_, _ = connection.Write([]byte(`{"address":"` + p.peers[0] + `","listening":`))
				p.peers = p.peers[min(1, len(p.peers)-1):]
				_ = json.NewEncoder(connection).Encode(p.listening)
				_, _ = connection.Write([]byte("}"))
			})
			connection.Close()
		}
	}()
	return p
}

func (p *pod) locked(do func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	do()
}

func (p *pod) write(path, content string) {
	GinkgoHelper()
	path = filepath.Join(p.root, path)
	Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
	Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
}

// startUpstream answers from the records, on one port for UDP and TCP.
func (p *pod) startUpstream() netip.AddrPort {
	var datagrams net.PacketConn
	var streams net.Listener
	Eventually(func() (err error) {
		streams = closedAfterwards(must(listenTCP()))
		datagrams, err = listenUDP(streams.Addr().String())
		return err
	}).Should(Succeed())
	closedAfterwards(datagrams)
	go func() {
		buffer := make([]byte, 512)
		for length, client, err := datagrams.ReadFrom(buffer); err == nil; length, client, err = datagrams.ReadFrom(buffer) {
			_, _ = datagrams.WriteTo(p.upstreamAnswer(buffer[:length]), client)
		}
	}()
	go func() {
		buffer := make([]byte, 512)
		for connection, err := streams.Accept(); err == nil; connection, err = streams.Accept() {
			if length, err := connection.Read(buffer); err == nil {
				_, _ = connection.Write(framed(p.upstreamAnswer(buffer[2:length])))
			}
			connection.Close()
		}
	}()
	return netip.MustParseAddrPort(streams.Addr().String())
}

func framed(message []byte) []byte {
	return append([]byte{byte(len(message) >> 8), byte(len(message))}, message...)
}

func (p *pod) upstreamAnswer(query []byte) []byte {
	var message dnsmessage.Message
	if message.Unpack(query) != nil {
		return nil
	}
	var record string
	asked := message.Questions[0]
	p.locked(func() { record = p.records[asked.Name.String()] })
	message.Response, message.RecursionAvailable, message.Additionals = true, true, nil
	if record == "" {
		message.RCode = dnsmessage.RCodeNameError
	} else if asked.Type == dnsmessage.TypeA {
		message.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: asked.Name, Class: dnsmessage.ClassINET}, Body: &dnsmessage.AResource{A: netip.MustParseAddr(record).As4()},
		}}
	}
	answer, _ := message.Pack()
	return answer
}

// start runs the server, whose settings must not change from then on.
func (p *pod) start() *pod {
	p.sockets = dns.Sockets{UDP: must(listenUDP("127.0.0.1:0")), TCP: must(listenTCP()), Peers: must(listenTCP())}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer close(p.ended)
		p.ended <- p.Serve(ctx, p.sockets)
	}()
	DeferCleanup(func() {
		stop()
		Expect(<-p.ended).To(Succeed())
	})
	return p
}

// send returns the first answer to some datagrams.
func (p *pod) send(datagrams ...[]byte) (answer dnsmessage.Message) {
	GinkgoHelper()
	connection := must(dial("udp", p.sockets.UDP.LocalAddr().String()))
	defer connection.Close()
	for _, datagram := range datagrams {
		must(connection.Write(datagram))
	}
	buffer := make([]byte, 512)
	Expect(connection.SetDeadline(time.Now().Add(time.Minute))).To(Succeed())
	Expect(answer.Unpack(buffer[:must(connection.Read(buffer))])).To(Succeed())
	return answer
}

func query(name string, kind dnsmessage.Type) []byte {
	message := dnsmessage.Message{Header: dnsmessage.Header{ID: 7}, Questions: []dnsmessage.Question{{Name: dnsmessage.MustNewName(name + "."), Type: kind, Class: dnsmessage.ClassINET}}}
	return must(message.Pack())
}

// ask gives the addresses in an answer, or its code if it has none.
func (p *pod) ask(name string, kind dnsmessage.Type) string {
	GinkgoHelper()
	answer := p.send(query(name, kind))
	var addresses []string
	for _, record := range answer.Answers {
		switch body := record.Body.(type) {
		case *dnsmessage.AResource:
			addresses = append(addresses, netip.AddrFrom4(body.A).String())
		case *dnsmessage.AAAAResource:
			addresses = append(addresses, netip.AddrFrom16(body.AAAA).String())
		}
	}
	if addresses == nil {
		return answer.RCode.String()
	}
	return strings.Join(addresses, " ")
}

func (p *pod) address(name string) string { return p.ask(name, dnsmessage.TypeA) }
