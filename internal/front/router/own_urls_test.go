package router_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

// podOf is a pod of an app that has the address from which the specs connect.
func podOf(app string, edits ...func(*corev1.Pod)) *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{UID: types.UID(app + "-pod"), Labels: map[string]string{v1alpha1.LabelPreviewUID: app + "-uid"}},
		Status:     corev1.PodStatus{Phase: corev1.PodPending, PodIPs: []corev1.PodIP{{IP: "127.0.0.1"}}},
	}
	for _, edit := range edits {
		edit(pod)
	}
	return pod
}

var _ = Describe("A pod that calls its own URL", func() {
	var (
		// outside asks as a visitor does, and inside as the pod that has this machine's address.
		outside, inside *fixture
		callers         *router.Callers
	)
	serveOwnURLs := func(listener net.Listener) {
		serving, stop := context.WithCancel(context.Background())
		stopped := make(chan error)
		go func() { stopped <- outside.router.ServeOwnURLs(serving, listener, callers, 0) }()
		DeferCleanup(func() {
			inside.client.CloseIdleConnections()
			stop()
			<-stopped
		})
		inside = &fixture{address: listener.Addr().String(), client: &http.Client{Transport: &http.Transport{}}}
	}
	shop := func(phase v1alpha1.Phase) *v1alpha1.PreviewApp {
		p := preview("shop", phase)
		p.Spec.CallsOwnURL = true
		return p
	}
	begin := func(limits router.Limits) {
		outside, callers = start("", limits), router.NewCallers()
		outside.run(says("data"))
		outside.table.SetApp(shop(v1alpha1.PhaseReady))
		serveOwnURLs(wire.Listen())
	}
	impatient := router.Limits{NewPod: time.Nanosecond}
	phase := func(phase corev1.PodPhase) func(*corev1.Pod) {
		return func(pod *corev1.Pod) { pod.Status.Phase = phase }
	}
	killedIn := func(grace time.Duration, state corev1.ContainerState) func(*corev1.Pod) {
		return func(pod *corev1.Pod) {
			pod.DeletionTimestamp, pod.Status.ContainerStatuses = new(metav1.NewTime(time.Now().Add(grace))), []corev1.ContainerStatus{{State: state}}
		}
	}
	running, stopped := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{}}
	admitted, refused := be(http.StatusOK, "data"), be(http.StatusForbidden, "Not your preview")

	DescribeTable("is known by its address", func(want OmegaMatcher, versions ...*corev1.Pod) {
		begin(impatient)
		for _, pod := range versions {
			callers.SetPod(pod)
		}
		Expect(inside.get(host, "/", "X-Forwarded-For", "192.0.2.1")).To(want)
		outside.expectNoReport()
	},
		Entry("before it is ready", admitted, podOf("shop")),
		Entry("while it stops", admitted, podOf("shop", killedIn(24*time.Hour, running))),
		Entry("which an ended pod had before", admitted, podOf("blog", phase(corev1.PodFailed)), podOf("shop")),
		Entry("and by no header", refused, podOf("shop", func(pod *corev1.Pod) { pod.Status.PodIPs[0].IP = "192.0.2.1" })),
		Entry("so another preview's is refused", refused, podOf("blog")),
		Entry("until it has ended", refused, podOf("shop"), podOf("shop", phase(corev1.PodSucceeded))),
		Entry("until it has stopped", refused, podOf("shop"), podOf("shop", killedIn(24*time.Hour, stopped))),
		Entry("until its time is up on a lost node", refused, podOf("shop", killedIn(-time.Second, running))),
		Entry("unless another preview's claims it too", refused, podOf("shop"), podOf("blog")),
	)

	It("is refused once it is deleted, and by an app that has not asked for it", func() {
		begin(impatient)
		callers.SetPod(podOf("shop"))
		public := preview("shop", v1alpha1.PhaseReady)
		public.Spec.Access = v1alpha1.AccessPublic
		outside.table.SetApp(public)
		Expect(inside.get(host, "/")).To(refused)
		Expect(inside.get("preview.example.com", "/")).To(refused)
		outside.table.SetApp(shop(v1alpha1.PhaseReady))
		Expect(inside.get(host, "/")).To(admitted)
		callers.DeletePod(podOf("shop"))
		Expect(inside.get(host, "/")).To(refused)
	})

	It("waits for the kubelet to report its address", func() {
		begin(router.Limits{NewPod: time.Hour})
		answers := inside.later(inside.request(http.MethodGet, host, "/", nil))
		Eventually(held).Should(BeEquivalentTo(1))
		callers.SetPod(podOf("shop"))
		Eventually(answers).Should(Receive(admitted))
	})

	It("reaches a server that is not ready, whose health check may wait for the call", func() {
		begin(impatient)
		callers.SetPod(podOf("shop"))
		starting := endpoints("shopa", "shop", wire.Serve(says("data")))
		starting.Endpoints[0].Conditions.Ready = new(false)
		outside.table.SetSlice(starting)
		Expect(inside.get(host, "/")).To(admitted)
	})

	It("is served while the visitors, whose requests wait for it, are at their limit", func() {
		begin(router.Limits{Proxy: proxy.Limits{RequestsEach: 1}})
		callers.SetPod(podOf("shop"))
		outside.setPods("shop", wire.Serve(func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path == "/" {
				_, _ = io.WriteString(w, "page of "+inside.get(host, "/api").Body)
			} else {
				_, _ = io.WriteString(w, "data")
			}
		}))
		Expect(outside.get(host, "/")).To(be(http.StatusOK, "page of data"))
	})

	It("does not wake its app", func() {
		begin(quick)
		callers.SetPod(podOf("shop"))
		outside.setPods("shop")
		outside.table.SetApp(shop(v1alpha1.PhaseSleeping))
		Expect(inside.get(host, "/")).To(HaveField("Code", http.StatusServiceUnavailable))
		outside.expectNoReport()
	})

	It("gets the newest good certificate", func(ctx context.Context) {
		begin(impatient)
		callers.SetPod(podOf("shop"))
		secret := TLSSecret("ns", v1alpha1.OwnURLsName, "*.preview.example.com")
		secrets := fake.NewClientBuilder().WithObjects(secret).Build()
		serveOwnURLs(tls.NewListener(wire.Listen(), (&router.Certificate{Reader: secrets, Namespace: "ns"}).TLSConfig()))
		trusting := func(certificate []byte) (answer, error) {
			roots := x509.NewCertPool()
			roots.AppendCertsFromPEM(certificate)
			transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: host, MinVersion: tls.VersionTLS12}, DisableKeepAlives: true}
			request := inside.request(http.MethodGet, host, "/", nil)
			request.URL.Scheme = "https"
			response, err := transport.RoundTrip(request)
			if err != nil {
				return answer{}, err
			}
			defer response.Body.Close()
			return answer{Code: response.StatusCode, Body: string(Must(io.ReadAll(response.Body)))}, nil
		}
		Expect(trusting(secret.Data[corev1.TLSCertKey])).To(admitted)
		renewed := TLSSecret("ns", v1alpha1.OwnURLsName, "*.preview.example.com").Data
		for _, secret.Data = range []map[string][]byte{renewed, {corev1.TLSCertKey: []byte("damaged")}} {
			Expect(secrets.Update(ctx, secret)).To(Succeed())
			Expect(trusting(renewed[corev1.TLSCertKey])).To(admitted)
		}
		Expect(secrets.Delete(ctx, secret)).To(Succeed())
		Expect(trusting(renewed[corev1.TLSCertKey])).Error().To(HaveOccurred())
	})
})

var _ = DescribeTable("A page on another host may load", func(origin, contentType, allowed, want string) {
	f := start("none", quick)
	f.run(func(w http.ResponseWriter, _ *http.Request) {
		if w.Header().Set("Content-Type", contentType); allowed != "" {
			w.Header().Set("Access-Control-Allow-Origin", allowed)
		}
	})
	shop := preview("shop", v1alpha1.PhaseReady)
	shop.Spec.Hosts, shop.Status.URLs = []v1alpha1.Host{{Name: "web"}}, []v1alpha1.HostURL{{Name: "web", URL: "https://web--" + host}}
	f.table.SetApp(shop)
	f.table.SetApp(preview("blog", v1alpha1.PhaseReady))
	Expect(f.get(host, "/", "Origin", origin).Header.Get("Access-Control-Allow-Origin")).To(Equal(want))
},
	Entry("its preview's scripts", "https://web--"+host, "text/javascript; charset=utf-8", "", "https://web--"+host),
	Entry("its preview's fonts", "https://web--"+host, "font/woff2", "", "https://web--"+host),
	Entry("unless the app has said otherwise", "https://web--"+host, "text/javascript", "https://example.com", "https://example.com"),
	Entry("no data", "https://web--"+host, "application/json", "", ""),
	Entry("nothing of another preview", "https://blog.preview.example.com", "text/javascript", "", ""),
)
