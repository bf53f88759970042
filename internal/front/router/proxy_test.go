package router_test

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("The proxy", func() {
	var f *fixture
	BeforeEach(func() { f = start("none", quick) })

	It("keeps the host, the path and the query as they came, and takes the scheme from the base URL", func() {
		f.run(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintln(w, r.Host, r.RequestURI, r.Header["X-Forwarded-Proto"], r.Header["X-Forwarded-For"], r.Header["Accept-Encoding"])
		})
		Expect(f.get("SHOP.preview.example.com:8443", "/a%2Fb//../c?x=1;y=%zz", "X-Forwarded-Proto", "ftp", "X-Forwarded-For", "192.0.2.1", "Accept-Encoding", "br").Body).
			To(Equal("SHOP.preview.example.com:8443 /a%2Fb//../c?x=1;y=%zz [https] [192.0.2.1, 127.0.0.1] [br]\n"))
	})

	It("sends a path to the component with the longest route, by whole segments", func() {
		shop := preview("shop", v1alpha1.PhaseReady)
		shop.Status.Routes = []v1alpha1.RouteStatus{{Path: "/api", ServiceName: "api"}, {Path: "/api/v2", ServiceName: "v2"}}
		f.table.SetApp(shop)
		for _, service := range []string{"shop", "api", "v2"} {
			f.setPods(service, wire.Serve(says(service)))
		}
		for path, service := range map[string]string{"/": "shop", "/apiary": "shop", "/api": "api", "/api/v21": "api", "/api/v2/x": "v2"} {
			Expect(f.get(host, path).Body).To(Equal(service), path)
		}
	})

	It("takes the pods in turn, and passes over one that refuses", func() {
		f.run(says(""))
		f.setPods("shop", wire.Serve(says("a")), wire.Serve(says("b")))
		Expect([]string{f.get(host, "/").Body, f.get(host, "/").Body}).To(ConsistOf("a", "b"))
		f.setPods("shop", wire.NewClosedPort().Address, wire.Serve(says("b")))
		Expect([]string{f.get(host, "/").Body, f.get(host, "/").Body}).To(ConsistOf("b", "b"))
	})

	It("does not send even a GET again when its connection breaks", func() {
		var taken atomic.Int64
		f.run(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/break" {
				taken.Add(1)
				panic(http.ErrAbortHandler)
			}
		})
		Expect(f.get(host, "/").Code).To(Equal(200))
		Expect(f.get(host, "/break")).To(be(502, "not sent again"))
		Expect(taken.Load()).To(BeEquivalentTo(1))
	})

	It("passes on an answer that comes before the upload has been read", func() {
		f.run(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no thanks", http.StatusForbidden) })
		for range 20 {
			Expect(f.send(f.request("POST", host, "/", strings.NewReader(strings.Repeat("x", 10_000))))).To(be(403, "no thanks"))
		}
	})

	It("wakes once for 50 requests, and delivers each once although the pod refuses at first", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		var requests []*http.Request
		for i := range 50 {
			requests = append(requests, f.request([]string{"GET", "POST"}[i%2], host, "/", strings.NewReader(fmt.Sprint("request ", i))))
		}
		wakes, answers := metric("preview_router_wake_seconds").GetHistogram().GetSampleCount(), f.later(requests...)
		Eventually(held).Should(BeEquivalentTo(50))
		Eventually(f.reported).Should(ContainElement(HaveKey("shop-uid")))
		port := wire.NewClosedPort()
		f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
		f.setPods("shop", port.Address)
		Consistently(answers, 300*time.Millisecond).ShouldNot(Receive())

		var deliveries sync.Map
		port.Serve(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if _, again := deliveries.LoadOrStore(string(body), true); again || len(body) == 0 {
				w.WriteHeader(http.StatusConflict)
			}
		})
		for range 50 {
			Eventually(answers).Should(Receive(HaveField("Code", 200)))
		}
		Expect(metric("preview_router_wake_seconds").GetHistogram().GetSampleCount()).To(Equal(wakes + 1))
	})

	It("gives the waking page to a navigation alone, and holds the rest", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		answers := f.later(
			f.request("GET", host, "/app.js", nil, "Sec-Fetch-Mode", "no-cors"), f.request("POST", host, "/", strings.NewReader("{}")),
			f.request("POST", host, "/form", strings.NewReader("a=b"), navigate...), f.request("GET", host, "/part", nil, "Accept", "text/html", "Sec-Fetch-Mode", "cors"))
		page := And(be(503, "<h1>Waking up"), HaveField("Header", HaveKeyWithValue("Cache-Control", []string{"no-store"})))
		Expect(f.get(host, "/", navigate...)).To(page)
		Expect(f.get(host, "/", "Accept", "text/html,*/*")).To(page)
		news := f.later(f.request("GET", host, "/", nil, "X-Preview-Wait", "waking"))
		Eventually(held).Should(BeEquivalentTo(5))
		f.run(says("the app"))
		for range 4 {
			Eventually(answers).Should(Receive(be(200, "the app")))
		}
		Eventually(news).Should(Receive(HaveField("Code", 204)))
	})

	It("bounds the wait", func() {
		f = start("none", router.Limits{Wait: 100 * time.Millisecond})
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		Expect(f.get(host, "/")).To(be(503, "Not ready in time"))
		Expect(f.get(host, "/", "X-Preview-Wait", "waking").Code).To(Equal(503))
	})

	DescribeTable("keeps each app within its own limits", func(limits proxy.Limits, refusal string) {
		f = start("none", router.Limits{Proxy: limits})
		for _, name := range []string{"shop", "other"} {
			f.table.SetApp(preview(name, v1alpha1.PhaseSleeping))
			wire.Dial(f.address, wire.Head("GET", name+".preview.example.com", "/")+"\r\n")
		}
		Eventually(held).Should(BeEquivalentTo(2))
		Expect(f.get(host, "/")).To(And(be(503, refusal), HaveField("Header", HaveKey("Retry-After"))))
	}, Entry("of held requests", proxy.Limits{HeldEach: 1}, "Too many"), Entry("of requests", proxy.Limits{RequestsEach: 1}, "limit of requests"))

	It("lets go of a held request when the preview fails, or its visitor leaves", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseProvisioning))
		ctx, leave := context.WithCancel(context.Background())
		go f.router.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, "GET", "http://"+host, nil))
		answers := f.later(f.request("GET", host, "/", nil))
		Eventually(held).Should(BeEquivalentTo(2))
		leave()
		Eventually(held).Should(BeEquivalentTo(1))
		f.table.SetApp(preview("shop", v1alpha1.PhaseFailed))
		Eventually(answers).Should(Receive(be(503, "Failed")))
	})

	It("finishes what it holds when it is told to stop", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		answers := f.later(f.request("GET", host, "/", nil))
		Eventually(held).Should(BeEquivalentTo(1))
		f.stop()
		Consistently(f.stopped).ShouldNot(BeClosed())
		f.run(says("the app"))
		Eventually(answers).Should(Receive(be(200, "the app")))
	})

	DescribeTableSubtree("streams", func(phase v1alpha1.Phase) {
		// serve starts the pod at once, or when a request is being held for it.
		serve := func(handler http.HandlerFunc) {
			address := wire.Serve(handler)
			f.table.SetApp(preview("shop", phase))
			go func() {
				for phase == v1alpha1.PhaseSleeping && held() == 0 {
					time.Sleep(10 * time.Millisecond)
				}
				f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
				f.setPods("shop", address)
			}()
		}

		It("passes a WebSocket's frames both ways", func() {
			serve(func(w http.ResponseWriter, r *http.Request) {
				socket := Must(new(websocket.Upgrader).Upgrade(w, r, nil))
				defer socket.Close()
				for kind, frame, err := socket.ReadMessage(); err == nil; kind, frame, err = socket.ReadMessage() {
					_ = socket.WriteMessage(kind, append(frame, '!'))
				}
			})
			socket, response, err := websocket.DefaultDialer.Dial("ws://"+f.address, http.Header{"Host": {host}})
			Expect(err).NotTo(HaveOccurred())
			defer response.Body.Close()
			defer socket.Close()
			for _, frame := range []string{"one", "two"} {
				Expect(socket.WriteMessage(websocket.TextMessage, []byte(frame))).To(Succeed())
				_, echo, err := socket.ReadMessage()
				Expect(string(echo), err).To(Equal(frame + "!"))
			}
		})

		It("passes each event at once, and counts the open stream as activity", func() {
			next := make(chan struct{})
			defer close(next)
			serve(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "text/event-stream")
				for open := true; open; _, open = <-next {
					fmt.Fprintln(w, "data: news")
					_ = http.NewResponseController(w).Flush()
				}
			})
			response := Must(f.client.Do(f.request("GET", host, "/", nil)))
			defer response.Body.Close()
			events := bufio.NewReader(response.Body)
			Expect(events.ReadString('\n')).To(Equal("data: news\n"))
			reports := len(f.reported())
			Eventually(func() int { return len(f.reported()) }).Should(BeNumerically(">=", reports+3))
			next <- struct{}{}
			Expect(events.ReadString('\n')).To(Equal("data: news\n"))
		})

		It("passes 40 MB without keeping them", func() {
			serve(func(w http.ResponseWriter, r *http.Request) {
				sum := sha256.New()
				_, _ = io.Copy(sum, r.Body)
				fmt.Fprintf(w, "%x", sum.Sum(nil))
			})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			sent := sha256.New()
			received := f.send(f.request("PUT", host, "/", io.TeeReader(io.LimitReader(rand.NewChaCha8([32]byte{}), 40e6), sent))).Body
			runtime.ReadMemStats(&after)
			Expect(received).To(Equal(fmt.Sprintf("%x", sent.Sum(nil))))
			Expect(after.TotalAlloc - before.TotalAlloc).To(BeNumerically("<", 20e6))
		})
	}, Entry("to an awake preview", v1alpha1.PhaseReady), Entry("to a sleeping one", v1alpha1.PhaseSleeping))
})

var _ = Describe("Activity", func() {
	var f *fixture
	BeforeEach(func() { f = start("none", quick) })

	It("is one write in each interval at most, and one entry a lease, however many requests and previews there are", func() {
		began := time.Now()
		f = start("none", quick)
		address := wire.Serve(says(""))
		for i := range 100 {
			p := preview(fmt.Sprint("p", i), v1alpha1.PhaseReady)
			p.Spec.SleepAfterSeconds = new(int32(3600))
			f.table.SetApp(p)
			f.setPods(p.Name, address)
		}
		for i := range 500 {
			Expect(f.get(fmt.Sprintf("p%d.preview.example.com", i%100), "/").Code).To(Equal(200))
		}
		entries := func() (n int) {
			for _, report := range f.reported() {
				n += len(report)
			}
			return n
		}
		Eventually(entries).Should(Equal(100))
		Consistently(entries, 4*interval).Should(Equal(100))
		Expect(len(f.reported())).To(BeNumerically("<=", int(time.Since(began)/interval)))
	})

	It("keeps a wake until the API server is back, and serves running previews meanwhile", func() {
		f.away.Store(true)
		f.run(says("the app"))
		f.table.SetApp(preview("other", v1alpha1.PhaseSleeping))
		Expect(f.get("other.preview.example.com", "/", navigate...).Code).To(Equal(503))
		Expect(f.get(host, "/")).To(be(200, "the app"))
		Consistently(f.reported).Should(BeEmpty())
		f.away.Store(false)
		Eventually(f.reported).Should(ContainElement(HaveKey("other-uid")))
	})

	It("does not include health checks", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		Expect(f.get(host, "/", "User-Agent", "ELB-HealthChecker/2.0").Code).To(Equal(503))
		Expect(f.get(f.address, "/healthz")).To(be(200, "ok"))
		f.expectNoReport()
	})
})
