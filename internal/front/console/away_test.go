package console_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// intercept puts an answer of the spec's in the place of the API server's, for each request for which answer returns true.
func intercept(answer func(*httptest.ResponseRecorder, *http.Request, http.RoundTripper) bool) {
	account = rest.CopyConfig(account)
	account.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(request *http.Request) (*http.Response, error) {
			if recorder := httptest.NewRecorder(); answer(recorder, request, next) {
				return recorder.Result(), nil
			}
			return next.RoundTrip(request)
		})
	})
}

var _ = Describe("The console", func() {
	BeforeEach(func() {
		newNamespace()
		store(Stack(namespace, "shop", "volumes: [{name: rows, size: 1Gi}]"), v1alpha1.PhaseReady)
	})

	It("shows what it last knew while the API server is away, and claims nothing about an action", func() {
		var stop func()
		account, stop = Proxy(account, &Tap{})
		serveWithSignIn()
		stop()
		Expect(as("dev", "/")).To(be(200, `href="/p/shop"`))
		Expect(as("dev", "/p/shop")).To(be(200, "Ready"))
		Expect(as("dev", "/p/shop/logs/app")).To(be(200, "data-keeps-lines>The log cannot be read"))
		Expect(as("dev", "/p/shop/link")).To(be(502, "The cluster did not answer"))
		for _, action := range []string{"extend by=1h", "restart ", "delete confirm=yes", "snapshot "} {
			Expect(as("dev", "/p/shop/"+action)).To(be(502, "The cluster did not answer", "Look at the page", `href="/p/shop">Back`), action)
		}
	})

	It("shows and does nothing while sign-in is away, and stays healthy", func() {
		serve("PREVIEW_AUTH", "http://"+wire.NewClosedPort().Address, "PREVIEW_OPERATORS", "*")
		for _, target := range []string{"/", "/snapshots", "/p/shop/delete confirm=yes"} {
			Expect(as("dev", target)).To(be(503, "Sign-in is unavailable", "PREVIEW_AUTH"), target)
		}
		Expect(send("/healthz")).To(be(200))
		Expect(cluster.Refresh(Preview(namespace, "shop"))).To(Succeed())
	})

	It("serves without the PreviewSnapshot CRD, and takes that up when it comes", func() {
		var hasCRD atomic.Bool
		intercept(func(w *httptest.ResponseRecorder, request *http.Request, next http.RoundTripper) bool {
			if hasCRD.Load() || !strings.HasPrefix(request.URL.Path, "/apis") || strings.Contains(request.URL.Path, "/namespaces/") {
				return false
			}
			discovery := Must(next.RoundTrip(request))
			defer discovery.Body.Close()
			Must(w.Body.ReadFrom(discovery.Body))
			renamed := strings.NewReplacer("PreviewSnapshot", "Other", "previewsnapshot", "other").Replace(w.Body.String())
			w.Body.Reset()
			w.Header().Set("Content-Type", discovery.Header.Get("Content-Type"))
			Must(w.WriteString(renamed))
			return true
		})
		serveWithSignIn()
		Expect(as("dev", "/snapshots")).To(be(200, "no PreviewSnapshot CRD"))
		Expect(as("dev", "/p/shop")).To(And(be(200, "Ready"), Not(be(200, "Take a snapshot"))))
		Expect(as("dev", "/p/shop/snapshot ")).To(be(409, "crds.yaml"))
		Expect(as("dev", "/p/shop/restart confirm=yes")).To(be(303))
		hasCRD.Store(true)
		Eventually(as, time.Minute).WithArguments("dev", "/p/shop").Should(be(200, "Take a snapshot"))
	})
})
