package router_test

import (
	"net/http"
	"net/netip"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("Waking", func() {
	var f *fixture
	BeforeEach(func() { f = start("none", quick) })
	request := func() <-chan answer { return f.later(f.request(http.MethodPost, host, "/", nil)) }

	It("holds a request for the version before a failed one, unless that is refused too", func() {
		shop := preview("shop", v1alpha1.PhaseFailed)
		shop.Status.Image, shop.Status.Sleep = "shop:1", &v1alpha1.SleepStatus{Refused: true}
		f.table.SetApp(shop)
		Expect(f.get(host, "/")).To(be(503, "Failed"))
		shop.Status.Sleep.Refused = false
		f.table.SetApp(shop)
		Expect(f.get(host, "/", navigate...)).To(be(503, "The one before it will open"))
		answers := request()
		Eventually(f.reported).ShouldNot(BeEmpty())
		shop.Status.Sleep = nil
		f.table.SetApp(shop)
		Consistently(answers).ShouldNot(Receive())
		f.setPods("shop", wire.Serve(says("old")))
		Eventually(answers).Should(Receive(be(200, "old")))
	})

	It("names the cause, on its page and in a metric, when the wake cannot be written", func() {
		failing := func() float64 { return metric("preview_router_activity_failing").GetGauge().GetValue() }
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		f.refusing.Store(true)
		Eventually(request()).Should(Receive(And(be(503, "preview-activity"), be(503, "no Role"))))
		Expect(f.get(host, "/", navigate...)).To(be(503, "Cannot wake"))
		Expect(failing()).To(BeEquivalentTo(1))
		f.refusing.Store(false)
		Eventually(failing).Should(BeZero())
		Expect(f.get(host, "/", navigate...)).To(be(503, "Waking up"))
	})

	DescribeTable("checks a starting pod itself, and sends it nothing else until it passes", func(healthPath, check string) {
		var healthy atomic.Bool
		checks := make(chan string, 1000)
		address := netip.MustParseAddrPort(wire.Serve(func(w http.ResponseWriter, request *http.Request) {
			if request.Method != http.MethodPost {
				checks <- request.Method + " " + request.Host + request.URL.Path
			}
			if !healthy.Load() {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}))
		shop := preview("shop", v1alpha1.PhaseProvisioning)
		shop.Spec.HealthPath, shop.Status.ReadySince = healthPath, new(metav1.Now())
		shop.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonRollingOut}}
		f.table.SetApp(shop)
		slice := &discoveryv1.EndpointSlice{
			ObjectMeta: metav1.ObjectMeta{Name: "a", Labels: map[string]string{discoveryv1.LabelServiceName: "shop", v1alpha1.LabelWorkload: "app"}},
			Ports:      []discoveryv1.EndpointPort{{Name: new(v1alpha1.PortName), Port: new(int32(address.Port()))}},
			Endpoints: []discoveryv1.Endpoint{{
				Addresses: []string{address.Addr().String()}, Conditions: discoveryv1.EndpointConditions{Ready: new(false), Terminating: new(true)},
			}},
		}
		f.table.SetSlice(slice)
		answers := request()
		Consistently(checks).ShouldNot(Receive(), "a terminating pod is not starting")
		slice.Endpoints[0].Conditions.Terminating = nil
		f.table.SetSlice(slice)
		Eventually(checks).Should(Receive(Equal(check)))
		Consistently(answers).ShouldNot(Receive())
		healthy.Store(true)
		Eventually(answers).Should(Receive(HaveField("Code", 200)))
	}, Entry("at its healthPath", "/healthz", "GET "+host+"/healthz"), Entry("or for any answer", "", "HEAD "+host+"/"))
})

var _ = It("measures each wake once, however long it takes and whatever follows", func() {
	f := start("none", quick)
	wakes := func() uint64 { return metric("preview_router_wake_seconds").GetHistogram().GetSampleCount() }
	before := wakes()
	for i := range uint64(2) {
		f.setPods("shop")
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		reports, answers := len(f.reported()), f.later(f.request("GET", host, "/", nil))
		Eventually(func() int { return len(f.reported()) }).Should(BeNumerically(">", reports+2), "the wake is repeated")
		f.run(says("the app"))
		Eventually(answers).Should(Receive())
		Expect(f.get(host, "/").Code).To(Equal(200))
		Expect(wakes()).To(Equal(before + i + 1))
	}
})
