package router_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/test/wire"
)

var session = []string{"Cookie", "theme=dark; _oauth2_proxy=good; __Secure-oauth2_proxy_1=part"}

var _ = Describe("Sign-in", func() {
	var f *fixture
	var questions atomic.Int64
	BeforeEach(func() {
		questions.Store(0)
		f = start("http://"+wire.Serve(func(w http.ResponseWriter, r *http.Request) {
			switch questions.Add(1); {
			case r.URL.Path != "/oauth2/auth":
				fmt.Fprint(w, "oauth2-proxy at ", r.URL.Path)
			case strings.Contains(r.Header.Get("Cookie"), "_oauth2_proxy=good"), r.Header.Get("Authorization") == "Bearer good":
				w.Header().Set("Set-Cookie", "_oauth2_proxy=renewed")
				w.WriteHeader(http.StatusAccepted)
			default:
				w.WriteHeader(http.StatusUnauthorized)
			}
		}), quick)
	})

	It("comes before waking, whatever a request claims", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		for _, headers := range [][]string{
			nil, {"Authorization", "Bearer good"}, {"X-Preview-Authorization", "Bearer bad"}, {"X-Forwarded-For", "127.0.0.1"},
			{"X-Auth-Request-User", "admin"}, {"User-Agent", "kube-probe/1.34"}, {"X-Preview-Wait", "waking"},
		} {
			Expect(f.get(host, "/", headers...)).To(be(401, "X-Preview-Authorization"), "%v", headers)
		}
		Expect(f.get(host, "/a?b=c", navigate...).Header.Get("Location")).
			To(Equal("https://preview.example.com/oauth2/start?rd=https%3A%2F%2Fshop.preview.example.com%2Fa%3Fb%3Dc"))
		f.expectNoReport()
	})

	It("guards the list and unknown hosts, and is served on the base host alone", func() {
		f.run(says("the app"))
		Expect(f.get("preview.example.com", "/").Code).To(Equal(401))
		Expect(f.get("nothing.preview.example.com", "/").Code).To(Equal(401))
		Expect(f.get("preview.example.com", "/oauth2/callback")).To(be(200, "oauth2-proxy at /oauth2/callback"))
		Expect(f.get(host, "/oauth2/callback", session...)).To(be(200, "the app"))
	})

	DescribeTable("keeps the credentials from the preview, which cannot replace them either", func(access v1alpha1.Access, cookies ...string) {
		f.run(func(w http.ResponseWriter, r *http.Request) {
			w.Header()["Set-Cookie"] = []string{"cart=1", "_oauth2_proxy=planted"}
			_ = r.Header.Write(w)
		})
		shop := preview("shop", v1alpha1.PhaseReady)
		shop.Spec.Access = access
		f.table.SetApp(shop)
		got := f.get(host, "/", append([]string{
			"X-Preview-Authorization", "Bearer good", "Authorization", "the app's", "X-Forwarded-User", "forged", "X_Auth_Request_Email", "forged",
		}, session...)...)
		Expect(got.Body).To(And(ContainSubstring("Cookie: theme=dark\r"), ContainSubstring("Authorization: the app's"), Not(MatchRegexp("good|part|forged"))))
		Expect(got.Header["Set-Cookie"]).To(ConsistOf(cookies))
	}, Entry("when Private", v1alpha1.AccessPrivate, "cart=1", "_oauth2_proxy=renewed"), Entry("when Public", v1alpha1.AccessPublic, "cart=1"))

	It("is needed for the details of a Public preview's failure", func() {
		shop := preview("shop", v1alpha1.PhaseFailed)
		shop.Spec.Access, shop.Status.Conditions = v1alpha1.AccessPublic, []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: "CrashLooping", Message: "internal"}}
		f.table.SetApp(shop)
		Expect(f.get(host, "/", navigate...)).To(And(be(503, "Failed"), Not(be(503, "internal"))))
		Expect(f.get(host, "/", session...)).To(be(503, "CrashLooping internal"))
	})

	It("does not let a held request into a preview that has turned Private", func() {
		shop := preview("shop", v1alpha1.PhaseSleeping)
		shop.Spec.Access = v1alpha1.AccessPublic
		f.table.SetApp(shop)
		answers := f.later(f.request("GET", host, "/", nil))
		Eventually(held).Should(BeEquivalentTo(1))
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		f.run(says("the app"))
		Eventually(answers).Should(Receive(HaveField("Code", 404)))
	})

	It("is asked about once for a page's assets", func() {
		f.run(says("the app"))
		Expect(f.get(host, "/", session...).Header["Set-Cookie"]).To(HaveLen(1))
		for i := range 5 {
			got := f.get(host, "/", "Cookie", fmt.Sprint("own=", i, "; ", session[1]))
			Expect(got).To(And(be(200, "the app"), HaveField("Header", Not(HaveKey("Set-Cookie")))))
		}
		Expect(questions.Load()).To(BeEquivalentTo(1))
		Expect(f.get(host, "/", "Cookie", "_oauth2_proxy=bad").Code).To(Equal(401))
	})

	It("lets a page ask whether it may call another of its preview's hosts, which opens and wakes nothing", func() {
		shop, api := preview("shop", v1alpha1.PhaseSleeping), "api--"+host
		shop.Spec.Hosts, shop.Status.URLs = []v1alpha1.Host{{Name: "api"}}, []v1alpha1.HostURL{{Name: "api", URL: "https://" + api}}
		f.table.SetApp(shop)
		f.table.SetApp(preview("other", v1alpha1.PhaseReady))
		ask := func(method, origin string) answer {
			return f.send(f.request(method, api, "/", nil, "Origin", origin, "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "content-type"))
		}
		Expect(ask("OPTIONS", "https://"+host)).To(And(HaveField("Code", 204), HaveField("Header", And(
			HaveKeyWithValue("Access-Control-Allow-Origin", ConsistOf("https://"+host)), HaveKeyWithValue("Access-Control-Allow-Headers", ConsistOf("content-type"))))))
		for _, origin := range []string{"https://other.preview.example.com", "https://" + host + ".evil.test", "http://" + host, "null"} {
			Expect(ask("OPTIONS", origin).Code).To(Equal(401), origin)
		}
		Expect(ask("POST", "https://"+host).Code).To(Equal(401))
		f.expectNoReport()
	})

	It("fails closed when PREVIEW_AUTH names something else, or nothing that answers", func() {
		for _, address := range []string{wire.Serve(says("yes")), wire.NewClosedPort().Address} {
			f = start("http://"+address, quick)
			f.run(says("the app"))
			Expect(f.get(host, "/", session...)).To(be(503, "PREVIEW_AUTH"))
		}
	})

	DescribeTable("without PREVIEW_AUTH is being a port-forward", func(peer, header string, code int) {
		f = start("", quick)
		f.run(says("the app"))
		request, recorder := httptest.NewRequestWithContext(context.Background(), "GET", "http://"+host, nil), httptest.NewRecorder()
		request.RemoteAddr, request.Header = peer, http.Header{header: {"127.0.0.1"}}
		f.router.ServeHTTP(recorder, request)
		Expect(recorder.Code).To(Equal(code))
	},
		Entry(nil, "127.0.0.1:1", "Accept", 200), Entry(nil, "192.0.2.1:1", "X-Forwarded-For", 403), Entry(nil, "127.0.0.1:1", "X-Forwarded-For", 403))
})

var _ = Describe("The pages", func() {
	var f *fixture
	BeforeEach(func() { f = start("none", quick) })

	It("explain each state", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseProvisioning))
		Expect(f.get(host, "/", navigate...)).To(be(503, "<h1>Starting"))
		f.setPods("shop", wire.Serve(says("the old version")))
		f.table.SetApp(preview("shop", v1alpha1.PhaseFailed))
		Expect(f.get(host, "/", navigate...)).To(be(200, "the old version"))
		f.table.SetApp(preview("shop", v1alpha1.PhaseExpired))
		Expect(f.get(host, "/", navigate...)).To(be(410, "kubectl preview restart shop"))
		f.table.DeleteApp(preview("shop", v1alpha1.PhaseExpired))
		Expect(f.get(host, "/", navigate...)).To(be(404, "No preview here"))
		Expect(f.get("example.org", "/")).To(be(404, "PREVIEW_BASE_URL"))
	})

	It("list what has a URL, and keep a request's title and link as text", func() {
		shop, hidden := preview("shop", v1alpha1.PhaseSleeping), preview("hidden", v1alpha1.PhaseReady)
		shop.Labels, hidden.Spec.Access = map[string]string{v1alpha1.LabelPullRequest: "12"}, v1alpha1.AccessNone
		shop.Annotations = map[string]string{v1alpha1.AnnotationTitle: "<img src=x>", v1alpha1.AnnotationPullRequestURL: "javascript:alert(1)"}
		f.table.SetApp(shop)
		f.table.SetApp(hidden)
		Expect(f.get("preview.example.com", "/").Body).To(And(
			ContainSubstring(`href="https://`+host), ContainSubstring("Sleeping"), ContainSubstring("29h left"), ContainSubstring("&lt;img"),
			Not(MatchRegexp("<img|javascript:|>hidden<"))))
		Expect(f.get("hidden.preview.example.com", "/").Code).To(Equal(404))
	})
})

var _ = Describe("A slow sign-in", func() {
	var (
		f       *fixture
		waiting atomic.Int64
		resume  chan struct{}
	)
	// slowAt makes an oauth2-proxy that admits everyone, but at this path only once it is resumed.
	slowAt := func(path string) {
		waiting.Store(0)
		resume = make(chan struct{})
		f = start("http://"+wire.Serve(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == path {
				waiting.Add(1)
				<-resume
			}
			w.WriteHeader(http.StatusAccepted)
		}), quick)
	}

	It("holds up no verdict with its pages", func() {
		slowAt("/oauth2/callback")
		defer close(resume)
		f.run(says("the app"))
		for range 70 {
			wire.Dial(f.address, "GET /oauth2/callback HTTP/1.1\r\nHost: preview.example.com\r\n\r\n")
		}
		Eventually(waiting.Load).Should(BeEquivalentTo(64))
		Expect(f.get(host, "/", session...)).To(be(200, "the app"))
		Expect(waiting.Load()).To(BeEquivalentTo(64), "none has timed out to make room")
	})

	DescribeTable("delivers nothing whose client has left meanwhile", func(rest string) {
		slowAt("/oauth2/auth")
		var delivered atomic.Bool
		f.run(func(_ http.ResponseWriter, r *http.Request) {
			if _, err := io.ReadAll(r.Body); err == nil {
				delivered.Store(true)
			}
		})
		c := wire.Dial(f.address, "DELETE / HTTP/1.1\r\nHost: "+host+"\r\nCookie: _oauth2_proxy=good\r\n"+rest)
		Eventually(waiting.Load).Should(BeEquivalentTo(1))
		c.Close()
		time.Sleep(150 * time.Millisecond) // The router suspects that a client has left only after a wait of 100 ms.
		close(resume)
		Consistently(delivered.Load, 250*time.Millisecond).Should(BeFalse())
	}, Entry("with no body", "\r\n"), Entry("with one", "Content-Length: 1\r\n\r\nx"))
})
