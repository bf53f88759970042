package dns_test

import (
	"context"
	"io"
	"net"
	"net/netip"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/net/dns/dnsmessage"

	"neuralops.ca/preview-operator/internal/helper/dns"
)

const noSuchName, noRecord = "RCodeNameError", "RCodeSuccess"

var _ = DescribeTable("A name leads", func(name string, kind dnsmessage.Type, want string) {
	Expect(newPod().start().ask(name, kind)).To(Equal(want))
},
	Entry("to a workload's Service", "my_db", dnsmessage.TypeA, service),
	Entry("there too in any case, and under the first search domain", "Db.Local.preview.internal", dnsmessage.TypeA, service),
	Entry("to the pod of a workload with no declared port", "worker", dnsmessage.TypeA, otherPod),
	Entry("to the pod itself, if it is its own", "web.preview.internal", dnsmessage.TypeA, ownPod),
	Entry("to a service, if Compose would name its container so", "my-shop-worker-1.preview.internal", dnsmessage.TypeA, otherPod),
	Entry("or would have before its version 2", "my_shop_my_db_1", dnsmessage.TypeA, service),
	Entry("but not to one for a second container", "shop-worker-2.preview.internal", dnsmessage.TypeA, noSuchName),
	Entry("nor without a project", "worker-1.preview.internal", dnsmessage.TypeA, noSuchName),
	Entry("nor in another domain", "shop-worker-1.example.com.preview.internal", dnsmessage.TypeA, noSuchName),
	Entry("to what /etc/hosts says", "billing.example.com", dnsmessage.TypeA, "192.0.2.7"),
	Entry("for IPv6 too", "localhost", dnsmessage.TypeAAAA, "::1"),
	Entry("to no address of the other family", "my_db", dnsmessage.TypeAAAA, noRecord),
	Entry("to no record of another kind", "web", dnsmessage.TypeMX, noRecord),
	Entry("nowhere, if it is a job's", "seed", dnsmessage.TypeA, noSuchName),
	Entry("on to the next search domain, if it is none of the app's", "example.com.preview.internal", dnsmessage.TypeA, noSuchName),
	Entry("to what the cluster's DNS says of it", "example.com", dnsmessage.TypeA, "192.0.2.1"),
	Entry("to the namespace's Service, if it is that one's full name", "worker.ns.svc.cluster.local", dnsmessage.TypeA, "10.96.0.99"),
)

var _ = DescribeTable("A workload with a declared port has", func(listening []int32, resolvesOnce bool, name, want string) {
	p := newPod()
	p.locked(func() { p.listening = listening })
	p.ResolvesOnce = resolvesOnce
	Expect(p.start().address(name)).To(Equal(want))
},
	Entry("its Service's address while it listens on nothing", nil, false, "my_db", service),
	Entry("or only on that port", []int32{5432}, false, "my_db", service),
	Entry("its pod's once it listens on another", []int32{5432, 9000}, false, "my_db.preview.internal", otherPod),
	Entry("but not for a program that would keep that for good", []int32{5432, 9000}, true, "my_db.preview.internal", service),
	Entry("unless that asks with a resolver of its own", []int32{5432, 9000}, true, "my_db", otherPod),
)

var _ = Describe("A pod that resolves once", func() {
	const second, third = "10.244.0.8", "10.244.0.9"
	var p *pod
	BeforeEach(func() {
		p = newPod()
		p.ResolvesOnce, p.IsReplaceable = true, true
	})

	It("asks to be replaced once a name that it has kept leads to another pod", func() {
		p.locked(func() { p.peers = []string{otherPod, second, otherPod, third, third, otherPod} })
		Expect(p.start().address("worker.preview.internal")).To(Equal(otherPod))
		Eventually(p.ended).Should(Receive(MatchError(dns.ErrMoved)))
		p.locked(func() { Expect(p.peers).To(HaveLen(1), "one answer from another pod is not enough") })
	})

	It("stays for a Service's address, for one that it asks for again, and for one of several replicas", func() {
		p.locked(func() { p.peers = []string{otherPod, second, third} })
		p.write(dns.Folder+"/"+dns.NewerTable, dns.Table{{Workload: "many", Names: []string{"many"}, Service: "shop-worker", IsReplicated: true}}.String())
		p.start()
		for _, name := range []string{"my_db.preview.internal", "worker", "many.preview.internal"} {
			Expect(netip.ParseAddr(p.address(name))).NotTo(BeZero())
		}
		Consistently(p.ended, "3s").ShouldNot(Receive())
	})
})

var _ = Describe("While a workload has no pod", func() {
	var p *pod
	BeforeEach(func() {
		p = newPod()
		Expect(p.peer.Close()).To(Succeed())
	})

	It("its name still leads to its declared ports", func() {
		Expect(p.start().address("my_db")).To(Equal(service))
	})

	It("a search for one with no port does not end at the namespace's Service of that name", func() {
		Expect(p.start().address("worker.preview.internal")).To(Equal(noSuchName))
		Expect(p.address("worker.ns.svc.cluster.local")).To(Equal(noSuchName))
		Eventually(p.address).WithArguments("worker.ns.svc.cluster.local").Should(Equal("10.96.0.99"), "once that search is over")
	})

	It("with a name server, the headless Service tells of its pod", func() {
		p.locked(func() { p.records["worker.shop--pods.ns.svc.cluster.local."] = "127.0.0.1" })
		Expect(p.start().address("worker")).To(Equal("127.0.0.1"))
	})
})

var _ = Describe("The server", func() {
	It("learns newer names, and still knows those of its own version", func() {
		p := newPod().start()
		Expect(p.address("rows.preview.internal")).To(Equal(noSuchName))
		p.write(dns.Folder+"/"+dns.NewerTable, dns.Table{{Workload: "rows", Names: []string{"rows", "worker"}, Service: "shop-my-db", Ports: []int32{5432}}}.String())
		Eventually(p.address).WithArguments("rows.preview.internal").Should(Equal(service))
		Expect(p.address("worker")).To(Equal(service))
		Expect(p.address("my_db")).To(Equal(service))
	})

	DescribeTable("satisfies Go's resolver", func(network string) {
		p := newPod().start()
		at := map[string]net.Addr{"udp": p.sockets.UDP.LocalAddr(), "tcp": p.sockets.TCP.Addr()}[network]
		resolver := net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return dial(network, at.String()) }}
		Expect(resolver.LookupHost(context.Background(), "my_db.preview.internal.")).To(ConsistOf(service))
		Expect(resolver.LookupHost(context.Background(), "example.com.")).To(ConsistOf("192.0.2.1"))
	}, Entry("over UDP", "udp"), Entry("over TCP", "tcp"))

	It("reports a failure of the cluster's DNS, and tries each of its servers first", func() {
		gone := must(listenUDP("127.0.0.1:0"))
		Expect(gone.Close()).To(Succeed())
		dead := []netip.AddrPort{netip.MustParseAddrPort(gone.LocalAddr().String())}
		one, both := newPod(), newPod()
		one.Upstream, both.Upstream = dead, append(dead, both.Upstream...)
		Expect(one.start().address("example.com")).To(Equal("RCodeServerFailure"))
		Expect(both.start().address("example.com")).To(Equal("192.0.2.1"))
	})

	It("passes over what is no query, and refuses one that is cut short", func() {
		p, whole := newPod().start(), query("web", dnsmessage.TypeA)
		response := append([]byte{0, 1, 0x80}, whole[3:]...)
		Expect(p.send([]byte{1}, response, whole)).To(And(HaveField("Header.ID", BeEquivalentTo(7)), HaveField("Answers", HaveLen(1))))
		Expect(p.send(whole[:len(whole)-3]).RCode).To(Equal(dnsmessage.RCodeFormatError))
	})

	It("tells other pods of the ports on which they can reach its own", func() {
		p := newPod()
		const headings = "  sl  local_address rem_address   st\n"
		p.write("/proc/net/tcp", headings+"0: 00000000:1F40 00000000:0000 0A\n1: 0B00007F:0035 00000000:0000 0A\n2: 0200F40A:C383 00000000:0000 0A\n3: 0200F40A:1111 0700F40A:1538 01\n")
		p.write("/proc/net/tcp6", headings+"0: 00000000000000000000000000000000:FE1D 0:0 0A\n1: 00000000000000000000000001000000:2411 0:0 0A\n2: 00000000000000000000000000000000:1F40 0:0 0A\n")
		p.write("/proc/net/udp", headings+"0: 0200F40A:1000 0A00600A:0035 01\n1: 00000000:9C40 00000000:0000 07\n2: 00000000:1FBD 00000000:0000 07\n")
		connection := closedAfterwards(must(dial("tcp", p.start().sockets.Peers.Addr().String())))
		Expect(io.ReadAll(connection)).To(MatchJSON(`{"address": "127.0.0.1", "listening": [8000, 8125, 50051]}`))
	})
})
