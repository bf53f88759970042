package e2e_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

const (
	// base is the one that the shipped manifests name. Both clients lead it to a local port.
	base     = "https://preview.example.com"
	callback = base + "/oauth2/callback"
)

// idToken has the provider issue a token for the user whose cookies these are, as it would for CI.
func idToken(provider Visitor, client *sdk.Oauth2, cookies string) string {
	form := url.Values{"client_id": {client.ClientID}, "redirect_uri": {callback}, "response_type": {"code"}, "scope": {"openid email profile"}, "state": {"s"}}
	send := func(method, path string) *http.Response {
		request := Must(http.NewRequestWithContext(ctx, method, "http://"+giteaHost()+path+"?"+form.Encode(), strings.NewReader(form.Encode())))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("Cookie", cookies)
		return Must(provider.Do(request))
	}
	granted := send(http.MethodGet, "/login/oauth/authorize")
	defer granted.Body.Close()
	form["code"], form["client_secret"], form["grant_type"] = Must(granted.Location()).Query()["code"], []string{client.ClientSecret}, []string{"authorization_code"}
	issued := send(http.MethodPost, "/login/oauth/access_token")
	defer issued.Body.Close()
	var tokens struct {
		ID string `json:"id_token"`
	}
	Expect(json.NewDecoder(issued.Body).Decode(&tokens)).To(Succeed())
	Expect(tokens.ID).NotTo(BeEmpty(), issued.Status)
	return tokens.ID
}

var _ = Describe("Behind Traefik, with oauth2-proxy and Gitea", Ordered, func() {
	var (
		namespace         string
		ingress, provider Visitor
		client            *sdk.Oauth2
		chromium          browser
		checkout          *v1alpha1.PreviewApp
	)
	sleep := func(preview *v1alpha1.PreviewApp) {
		GinkgoHelper()
		cluster.Await(preview, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(podsOf).WithArguments(preview).Should(BeEmpty())
	}

	BeforeAll(func() {
		namespace = ownNamespace("web")
		repo := newRepository()
		client = reply(repo.as("bot").CreateOauth2(sdk.CreateOauth2Option{Name: "previews", ConfidentialClient: true, RedirectURIs: []string{callback}}))
		cluster.Add(&corev1.Secret{ObjectMeta: Meta(namespace, "oauth2-proxy"), StringData: map[string]string{
			"OAUTH2_PROXY_PROVIDER": "oidc", "OAUTH2_PROXY_OIDC_ISSUER_URL": "http://" + giteaHost(), "OAUTH2_PROXY_EMAIL_DOMAINS": "example.com",
			"OAUTH2_PROXY_CLIENT_ID": client.ClientID, "OAUTH2_PROXY_CLIENT_SECRET": client.ClientSecret, "OAUTH2_PROXY_COOKIE_SECRET": client.ClientID[:32],
		}})
		for _, manifest := range []string{"config/auth/oauth2-proxy.yaml", "config/routes/ingress.yaml", "test/e2e/testdata/traefik.yaml"} {
			Apply(namespace, manifest)
		}
		subscribe(namespace, "      value: 30d", "      value: 30d\n    - {name: PREVIEW_BASE_URL, value: '"+base+"'}\n    - {name: PREVIEW_AUTH, value: 'http://oauth2-proxy:4180'}")
		AwaitDeployments(namespace, "oauth2-proxy", "traefik")
		address, stop := Forward(namespace, "deployment/traefik", 8443)
		DeferCleanup(stop)
		ingress, provider = Visit(address), Visit(repo.address)
		chromium = newBrowser("MAP *.example.com "+address, "MAP "+giteaHost()+" "+repo.address)
		checkout = Preview(namespace, "checkout")
		checkout.Spec.SleepAfterSeconds = new(int32(10))
		cluster.Add(checkout)
		Eventually(ingress.Page).WithArguments(base + "/healthz").Should(Equal("200 ok\n"))
	})

	It("lets a preview that nobody visits fall asleep, and no stranger wake it", func() {
		sleep(checkout)
		Consistently(ingress.Page, 3*time.Second).WithArguments(checkout.Status.URL,
			"X-Forwarded-For", "127.0.0.1", "X-Auth-Request-Email", "dev@example.com", "Cookie", "_oauth2_proxy=forged", "X-Preview-Authorization", "Bearer forged",
		).Should(HavePrefix("401 "))
		Expect(podsOf(checkout)).To(BeEmpty())
	})

	It("takes a browser through sign-in and the waking page to the app, although the manager restarts", func() {
		// With no room for the pod, the waking page stays long enough to be looked at.
		quota := &corev1.ResourceQuota{ObjectMeta: Meta(namespace, "none"), Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"pods": resource.MustParse("0")}}}
		cluster.Add(quota)
		cluster.Await(quota, HaveField("Status.Hard", HaveLen(1)))
		Kubectl(namespace, "delete", "pod", "--selector", "app.kubernetes.io/name=preview-operator")
		chromium.do(chromedp.Navigate(checkout.Status.URL+"/?from=link"), chromedp.SendKeys("#user_name", "dev"), chromedp.SendKeys("#password", password+"\r"))
		Eventually(chromium.text).Should(ContainSubstring("Authorize"))
		chromium.do(chromedp.Click("#authorize-app"))
		Eventually(chromium.text).Should(ContainSubstring("Waking up"))
		chromium.inspect("waking")
		cluster.Remove(quota)
		Eventually(chromium.text).Should(ContainSubstring(welcome))
		Expect(try(chromium, chromedp.Location())).To(Equal(checkout.Status.URL + "/?from=link"))
	})

	It("shows the preview neither the session nor CI's token", func() {
		echo := Preview(namespace, "echo")
		echo.Spec.Image, echo.Spec.RunAsUser = "busybox:1.37", new(int64(1000))
		echo.Spec.Command = []string{"sh", "-c",
			`mkdir /tmp/cgi-bin; printf '#!/bin/sh\necho; env' >/tmp/cgi-bin/env; chmod +x /tmp/cgi-bin/env; trap exit TERM; httpd -f -p 8080 -h /tmp & wait`}
		address, token := ready(start(echo)).Status.URL+"/cgi-bin/env", idToken(provider, client, chromium.cookies("http://"+giteaHost()))
		Expect(ingress.Page(address, "Cookie", chromium.cookies(address)+"own=1")).
			To(And(ContainSubstring("HTTP_COOKIE=own=1\n"), ContainSubstring("HTTP_X_FORWARDED_PROTO=https"), Not(ContainSubstring("oauth2"))))
		Expect(ingress.Page(address, "X-Preview-Authorization", "Bearer "+token)).To(And(HavePrefix("200 "), Not(ContainSubstring(token))))
	})

	It("explains each state, and lists the previews", func() {
		add := func(name, request, title, reason string, change func(*v1alpha1.PreviewAppSpec)) {
			preview := Preview(namespace, name)
			if change(&preview.Spec); request != "" {
				preview.Labels = map[string]string{v1alpha1.LabelPullRequest: request}
				preview.Annotations = map[string]string{v1alpha1.AnnotationTitle: title, v1alpha1.AnnotationPullRequestURL: "https://example.com/pull/" + request}
			}
			cluster.Await(start(preview), HaveReason(reason))
		}
		type spec = v1alpha1.PreviewAppSpec
		add("shop-pr-12", "12", "Remember the basket", v1alpha1.ReasonAvailable, func(s *spec) { s.ExpiresAt = &metav1.Time{Time: time.Now().Add(150 * time.Hour)} })
		add("shop-pr-14", "14", "Search as you type", v1alpha1.ReasonWaitingForImage, func(s *spec) { s.Image = v1alpha1.Image(os.Getenv("REGISTRY") + "/shop:4f2a9c1") })
		add("shop-pr-15", "15", "Move to the new payment API", v1alpha1.ReasonCrashLooping, func(s *spec) { s.Command = []string{"false"} })
		add("spring-sale", "", "", v1alpha1.ReasonExpired, func(s *spec) { s.ExpiresAt = &metav1.Time{Time: time.Now().Add(-3 * time.Hour)} })
		sleep(checkout)
		for _, page := range [][3]string{
			{"list", "", "(?s)checkout.*Sleeping.*#12 Remember.*Ready.*6d5h left"}, {"starting", "shop-pr-14.", "(?s)Starting.*WaitingForImage"},
			{"failed", "shop-pr-15.", "(?s)Failed.*CrashLooping"}, {"expired", "spring-sale.", "kubectl preview restart spring-sale"}, {"unknown", "nothing.", "No preview here"},
		} {
			chromium.do(chromedp.Navigate("https://" + page[1] + "preview.example.com"))
			Eventually(chromium.text).Should(MatchRegexp(page[2]))
			chromium.inspect(page[0])
		}
	})

	It("fails no request while the preview and then the routers are replaced", func() {
		busy := Preview(namespace, "busy")
		busy.Spec.Access, busy.Spec.SleepAfterSeconds = v1alpha1.AccessPublic, new(int32(10))
		address := ready(start(busy)).Status.URL
		var visitors sync.WaitGroup
		var done atomic.Bool
		var served atomic.Int64
		for range 4 {
			visitors.Go(func() {
				defer GinkgoRecover()
				for ; !done.Load(); time.Sleep(20 * time.Millisecond) {
					Expect(ingress.Page(address)).To(HavePrefix("200 "))
					served.Add(1)
				}
			})
		}
		defer visitors.Wait()
		defer done.Store(true)
		cluster.Edit(busy, func() { busy.Spec.Image = "nginxinc/nginx-unprivileged:1.29-alpine" })
		Eventually(podsOf).WithArguments(ready(busy)).Should(HaveLen(1))
		pods := podsOf(busy)
		for _, router := range cluster.Pods(namespace, map[string]string{"app.kubernetes.io/name": v1alpha1.RouterName}) {
			Kubectl(namespace, "delete", "pod", router.Name)
			AwaitDeployments(namespace, v1alpha1.RouterName)
		}
		Expect(served.Load()).To(BeNumerically(">", 100))
		Expect(podsOf(busy)).To(Equal(pods), "the traffic must have kept it awake")
	})
})
