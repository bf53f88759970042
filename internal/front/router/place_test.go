package router_test

import (
	"io"
	"net/http"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("Strangers who stall", func() {
	const places = 8
	var (
		f       *fixture
		reached *atomic.Int64
	)
	BeforeEach(func() {
		calls := &atomic.Int64{}
		serve := func(w http.ResponseWriter, r *http.Request) {
			calls.Add(1)
			if _, _ = io.Copy(io.Discard, r.Body); r.URL.Query().Has("hang") {
				<-r.Context().Done()
			}
			says("served")(w, r)
		}
		f, reached = startWithSignIn(router.Limits{Proxy: proxy.Limits{RequestsEach: places, WriteStall: 50 * time.Millisecond}}, serve), calls
		f.router.UseConsole(wire.Serve(serve))
		f.openShop(v1alpha1.AccessPrivate, wire.Serve(serve))
	})
	// stall starts an upload that never ends. The router asks for the body only once the request has its place.
	stall := func(host, path, more string) wire.Client {
		GinkgoHelper()
		var c wire.Client
		Eventually(func() string {
			c = wire.Dial(f.address, wire.Head("POST", host, path)+more+"Expect: 100-continue\r\nContent-Length: 6\r\n\r\n")
			return c.Answer().Line
		}, "3s").Should(ContainSubstring("100"))
		return c
	}
	expectServed := func(host, path string) {
		GinkgoHelper()
		Eventually(func() answer { return f.get(host, path, session...) }, "10s").Should(be(200, "served"))
	}

	It("keep nobody from signing in or from the console", func() {
		var stalled []wire.Client
		for range 3 * places {
			stalled = append(stalled, stall(baseHost, "/oauth2/sign_in", ""))
		}
		expectServed(baseHost, "/oauth2/start")
		expectServed(baseHost, "/")
		Expect(io.ReadAll(stalled[0].Reader)).NotTo(ContainSubstring("served"), "the oldest was closed")
		newest := stalled[len(stalled)-1]
		newest.Send("a=form")
		Expect(newest.Answer().Body).To(Equal("served"))
	})

	DescribeTable("keep nobody from an app", func(access v1alpha1.Access, path string) {
		shop := withMail(preview("shop", v1alpha1.PhaseReady))
		shop.Spec.Access = access
		f.table.SetApp(shop)
		for range 2 * places {
			stall(host, path, "")
		}
		expectServed(host, "/")
	}, Entry("at a public path", v1alpha1.AccessPrivate, "/hooks/stripe"), Entry("that is Public", v1alpha1.AccessPublic, "/"))

	It("cannot fill a Private app with requests that wait at a public path", func() {
		for range places {
			wire.Dial(f.address, wire.Head("GET", host, "/hooks/stripe?hang")+"\r\n")
		}
		Eventually(reached.Load).Should(BeEquivalentTo(places))
		expectServed(host, "/")
	})

	It("lose their connection at once when a held upload is cut off", func() {
		shop := preview("late", v1alpha1.PhaseProvisioning)
		shop.Spec.Access = v1alpha1.AccessPublic
		f = startWithSignIn(router.Limits{Proxy: proxy.Limits{RequestsEach: 1, Continue: time.Millisecond}}, says("served"))
		f.table.SetApp(shop)
		oldest := stall("late."+baseHost, "/", "")
		stall("late."+baseHost, "/", "")
		// A router that waited for the rest of the body would close only after ten seconds.
		Expect(oldest.SetReadDeadline(time.Now().Add(5 * time.Second))).To(Succeed())
		Expect(io.ReadAll(oldest.Reader)).To(BeEmpty())
	})

	It("never cut off the slow upload of one who has signed in", func() {
		upload := stall(host, "/", signedIn)
		for range 2 * places {
			stall(host, "/hooks/stripe", "")
		}
		upload.Send("a file")
		Expect(upload.Answer().Body).To(Equal("served"))
	})

	It("keep nobody from signing in with uploads over HTTP/2", func() {
		client, ended := wire.H2CClient(), make(chan struct{}, places+1)
		for range places + 1 {
			body, sender := io.Pipe()
			DeferCleanup(sender.Close)
			request := f.request("POST", baseHost, "/", body)
			go func() {
				if response, err := client.Do(request); err == nil {
					response.Body.Close()
				}
				ended <- struct{}{}
			}()
		}
		Eventually(ended).Should(Receive(), "there is one too many")
		expectServed(baseHost, "/oauth2/start")
	})

	DescribeTable("keep nobody from signing in by reading no answer", func(limits router.Limits, readers int) {
		large := make([]byte, 1<<20)
		f = startWithSignIn(limits, func(w http.ResponseWriter, r *http.Request) {
			if says("served")(w, r); r.URL.Path != "/oauth2/start" {
				_, _ = w.Write(large)
			}
		})
		client := wire.H2CClient()
		for range readers {
			DeferCleanup(Must(client.Do(f.request("GET", baseHost, "/oauth2/static/style.css", nil))).Body.Close)
		}
		expectServed(baseHost, "/oauth2/start")
	},
		Entry("in all the base host's places", router.Limits{Proxy: proxy.Limits{RequestsEach: places, WriteStall: 50 * time.Millisecond}}, places),
		Entry("on more connections than oauth2-proxy is asked on at once", quick, 70),
	)
})
