package router_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

const mailHost = "mail--shop.preview.example.com"

func withMail(p *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	p.Spec.Hosts, p.Spec.PublicPaths = []v1alpha1.Host{{Name: "mail"}}, []v1alpha1.PublicPath{"/hooks/stripe/"}
	p.Status.URLs = []v1alpha1.HostURL{{Name: "mail", URL: "https://" + mailHost}}
	p.Status.HostRoutes = []v1alpha1.HostRoute{{Name: "mail", ServiceName: "shop-mail", PortName: "tcp-8025"}}
	p.Status.Workloads = []v1alpha1.WorkloadStatus{{Name: "migrate.job", Reason: v1alpha1.ReasonAvailable}}
	return p
}

// sliceOf has one pod, whose ports are those of the servers, by name.
func sliceOf(service string, servers map[string]string) *discoveryv1.EndpointSlice {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: Meta("ns", service+"a"), Endpoints: []discoveryv1.Endpoint{{Addresses: []string{"127.0.0.1"}}}}
	slice.Labels = map[string]string{discoveryv1.LabelServiceName: service}
	for name, address := range servers {
		slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: &name, Port: new(int32(netip.MustParseAddrPort(address).Port()))})
	}
	return slice
}

var _ = Describe("Another host of an app", func() {
	var f *fixture
	BeforeEach(func() { f = start("none", quick) })

	It("leads to its own port, is listed, and closes when the spec drops it", func() {
		f.run(says("the app"))
		f.table.SetSlice(sliceOf("shop-mail", map[string]string{v1alpha1.PortName: wire.Serve(says("SMTP")), "tcp-8025": wire.Serve(says("the inbox"))}))
		shop := withMail(preview("shop", v1alpha1.PhaseReady))
		f.table.SetApp(shop)
		Expect(f.get(mailHost, "/")).To(be(200, "the inbox"))
		Expect(f.get(host, "/")).To(be(200, "the app"))
		Expect(f.get("preview.example.com", "/")).To(And(be(200, `href="https://`+mailHost+`">mail<`), be(200, "Jobs: migrate done")))
		f.table.SetSlice(sliceOf("shop-mail", map[string]string{v1alpha1.PortName: wire.Serve(says("SMTP"))}))
		Expect(f.get(mailHost, "/", navigate...).Code).To(Equal(503))
		shop.Spec.Hosts = nil
		f.table.SetApp(shop)
		Expect(f.get(mailHost, "/").Code).To(Equal(404))
	})

	It("wakes the whole app, and holds the request until its own pod is ready", func() {
		f.table.SetApp(withMail(preview("shop", v1alpha1.PhaseSleeping)))
		answers := f.later(f.request(http.MethodGet, mailHost, "/", nil))
		Eventually(f.reported).Should(ContainElement(HaveKey("shop-uid")))
		f.table.SetApp(withMail(preview("shop", v1alpha1.PhaseProvisioning)))
		f.table.SetSlice(sliceOf("shop-mail", map[string]string{"tcp-8025": wire.Serve(says("the inbox"))}))
		Eventually(answers).Should(Receive(be(200, "the inbox")))
	})

	It("names a port on which nothing listens", func() {
		f, closed := start("none", router.Limits{Wait: 100 * time.Millisecond}), wire.NewClosedPort().Address
		f.table.SetSlice(sliceOf("shop-mail", map[string]string{"tcp-8025": closed}))
		f.table.SetApp(withMail(preview("shop", v1alpha1.PhaseReady)))
		Expect(f.get(mailHost, "/")).To(be(503, "no connection on port "+closed[strings.LastIndex(closed, ":")+1:]))
	})

	It("explains the app's end, and goes with it", func() {
		shop := withMail(preview("shop", v1alpha1.PhaseExpired))
		f.table.SetApp(shop)
		Expect(f.get(mailHost, "/").Code).To(Equal(410))
		f.table.DeleteApp(shop)
		Expect(f.get(mailHost, "/").Code).To(Equal(404))
	})
})

var _ = It("speaks HTTP/2 to a port that asks for it", func() {
	f, server := start("none", quick), httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Proto) }))
	server.Config.Protocols = &http.Protocols{}
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	server.Start()
	DeferCleanup(server.Close)
	slice := sliceOf("shop", map[string]string{v1alpha1.PortName: server.Listener.Addr().String()})
	slice.Ports[0].AppProtocol = new(v1alpha1.AppProtocolH2CName)
	f.table.SetSlice(slice)
	f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	Expect(f.get(host, "/")).To(be(200, "HTTP/2.0"))
	Expect(f.send(f.request(http.MethodPost, host, "/", strings.NewReader("body")))).To(be(200, "HTTP/2.0"))
})

var _ = Describe("A public path of a Private app", func() {
	var f *fixture
	BeforeEach(func() {
		f = start("http://"+wire.Serve(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }), quick)
		f.setPods("shop", wire.Serve(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "[", r.RequestURI, r.Header.Get("X-Original-Url"), r.Header.Get("Upgrade"), "]")
		}))
		f.table.SetApp(withMail(preview("shop", v1alpha1.PhaseReady)))
	})

	DescribeTable("needs no sign-in, and reaches the app cleaned", func(sent, got string) {
		Expect(f.get(host, sent, "X-Original-URL", "/admin", "Connection", "Upgrade", "Upgrade", "h2c")).To(be(200, "["+got+"]"))
	},
		Entry(nil, "/hooks/stripe", "/hooks/stripe"), Entry(nil, "/hooks/stripe/a%20b/?to=../x", "/hooks/stripe/a%20b/?to=../x"),
		Entry(nil, "/hooks/stripe/a%2Fb", "/hooks/stripe/a%2Fb"), Entry(nil, "/admin/../hooks//stripe/./x", "/hooks/stripe/x"),
	)

	It("opens nothing beside it, however that is spelt", func() {
		for _, path := range []string{
			"/", "/hooks", "/hooks/stripes", "/HOOKS/stripe", "/x?/hooks/stripe", "/hooks%2Fstripe", "/hooks/stripe/..", "/hooks/stripe/../../admin",
			"/hooks/stripe/%2e%2E/x", "/hooks/stripe/..%2f..%2fx", "/hooks/stripe/%252e%252e/x", "/hooks/stripe/..;/x", `/hooks/stripe/a\..\..\x`,
			"/hooks/stripe/a%5c..%5cx", "/hooks/stripe/.%09./x", "/hooks/stripe/%c0%ae%c0%ae/x", "/hooks/stripe;/x",
		} {
			Expect(f.get(host, path).Code).To(Equal(401), path)
		}
		Expect(f.get(mailHost, "/hooks/stripe").Code).To(Equal(401))
	})

	It("wakes the app, and shows a stranger no details", func() {
		f.setPods("shop")
		shop := withMail(preview("shop", v1alpha1.PhaseFailed))
		shop.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: "CrashLooping", Message: "internal"}}
		f.table.SetApp(shop)
		Expect(f.get(host, "/hooks/stripe")).To(And(be(503, "Failed"), Not(be(503, "internal"))))
		f.table.SetApp(withMail(preview("shop", v1alpha1.PhaseSleeping)))
		answers := f.later(f.request(http.MethodPost, host, "/hooks/stripe", nil))
		Eventually(held).Should(BeEquivalentTo(1))
		Eventually(f.reported).Should(ContainElement(HaveKey("shop-uid")))
		f.setPods("shop", wire.Serve(says("paid")))
		Eventually(answers).Should(Receive(be(200, "paid")))
	})
})
