package console_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Access", func() {
	var shop *v1alpha1.PreviewApp
	everyAction := []string{"extend by=1h", "wake ", "restart confirm=yes", "rerun job=setup&confirm=yes", "share for=1h", "revoke ", "delete confirm=yes", "snapshot "}
	BeforeEach(func() {
		newNamespace()
		shop = store(Shop(namespace, "shop"), v1alpha1.PhaseReady)
	})
	AfterEach(func() {
		version := shop.ResourceVersion
		Expect(cluster.Refresh(shop)).To(Succeed())
		Expect(shop.ResourceVersion).To(Equal(version))
	})

	It("needs a session, whatever a request claims or wherever it comes from", func() {
		serveWithSignIn()
		claims := []string{"X-Auth-Request-Email", "dev@example.com", "X-Forwarded-Email", "dev@example.com", "Peer", "127.0.0.1", "Host", "localhost"}
		for _, target := range []string{"/", "/p/shop", "/p/shop/logs/app", "/p/shop/delete confirm=yes", "/other"} {
			Expect(send(target, claims...)).To(be(401), target)
		}
		Expect(send("/p/shop", "Sec-Fetch-Mode", "navigate").Header.Get("Location")).To(HaveSuffix("/oauth2/start?rd=https%3A%2F%2Fpreview.example.com%2Fp%2Fshop"))
	})

	It("leads from a form to sign-in and back once the session has ended, and offers to sign out", func() {
		serveWithSignIn()
		Expect(send("/p/shop/extend by=1d", "Sec-Fetch-Mode", "navigate", "Referer", "https://preview.example.com/p/shop")).
			To(be(401, "Your session has ended", `href="https://preview.example.com/oauth2/start\?rd=https%3A%2F%2Fpreview.example.com%2Fp%2Fshop">Sign in`))
		Expect(as("guest", "/")).To(be(200, `href="/oauth2/sign_out\?rd=/signed-out">Sign out`))
		serve("PREVIEW_AUTH", "none")
		Expect(send("/").Body).NotTo(ContainSubstring("Sign out"))
	})

	It("leaves logs and actions to operators, and shows nobody a variable", func() {
		serveWithSignIn()
		Expect(as("guest", "/p/shop")).To(And(be(200, "PREVIEW_OPERATORS"), Not(be(200, `<form|href="/p/shop/logs/`))))
		for _, target := range []string{"/p/shop/logs/app", "/p/shop/logs", "/p/shop/link", "/snapshots/a/delete confirm=yes", "/snapshots/a/extend by=1d"} {
			Expect(as("guest", target)).To(be(403), target)
		}
		for _, action := range everyAction {
			Expect(as("guest", "/p/shop/"+action)).To(be(403), action)
		}
		for _, operator := range []string{"dev", "guest/qa", "old"} {
			Expect(as(operator, "/p/shop/logs/app")).To(be(200, "no log yet"), operator)
			Expect(as(operator, "/p/shop")).To(And(be(200, "<form"), Not(be(200, "postgres://"))))
		}
	})

	It("refuses what another origin's page sends, takes no action from a GET, and cannot be framed", func() {
		serveWithSignIn()
		for _, action := range everyAction {
			Expect(as("dev", "/p/shop/"+action, "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "document")).To(be(403), action)
			Expect(as("dev", "/p/shop/"+action, "Origin", "https://shop.preview.example.com")).To(be(403), action)
			Expect(as("dev", "/p/shop/"+strings.Replace(action, " ", "?", 1))).To(be(303), action)
		}
		Expect(as("dev", "/p/shop", "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "script")).To(be(403))
		for _, got := range []answer{as("dev", "/"), send("/"), as("dev", "/p/none"), as("dev", "/p/shop/delete ")} {
			Expect(got.Header.Get("Content-Security-Policy")).To(ContainSubstring("frame-ancestors 'none'"))
		}
	})

	It("without sign-in lets a port-forward act, a router look, and any other pod do neither", func() {
		router := &corev1.Pod{ObjectMeta: Meta(namespace, "router"), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "router", Image: "router"}}}}
		router.Labels = map[string]string{"app.kubernetes.io/name": v1alpha1.RouterName}
		cluster.Add(router)
		router.Status = corev1.PodStatus{Phase: corev1.PodRunning, PodIPs: []corev1.PodIP{{IP: "192.0.2.7"}}}
		Expect(cluster.Status().Update(context.Background(), router)).To(Succeed())
		serve("PREVIEW_OPERATORS", "*")
		const log = "/p/shop/logs/app"
		Expect(send(log, "Peer", "127.0.0.1", "Host", "localhost:4000")).To(be(200))
		Expect(send(log, "Peer", "127.0.0.1", "Host", "rebound.test:4000")).To(be(403))
		Expect(send(log, "Peer", "127.0.0.1", "Host", "localhost", "X-Forwarded-For", "192.0.2.8")).To(be(403))
		Expect(send(log, "Peer", "192.0.2.7", "Host", "localhost")).To(be(403, "kubectl preview open"))
		Expect(send("/p/shop", "Peer", "192.0.2.7")).To(be(200))
		Expect(send("/p/shop", "Peer", "192.0.2.8", "Host", "localhost")).To(be(403))
		serve("PREVIEW_AUTH", "none", "PREVIEW_OPERATORS", "*")
		Expect(send("/p/shop")).To(be(200))
		Expect(send("/")).To(be(200, `href="/p/shop"`))
		Expect(send(log)).To(be(403))
	})
})
