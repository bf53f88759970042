package e2e_test

import (
	"net/url"
	"os"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Behind Traefik, with oauth2-proxy and Gitea", Ordered, long, func() {
	var (
		web       signInSite
		namespace string
		ingress   Visitor
		chromium  browser
		checkout  *v1alpha1.PreviewApp
	)
	sleep := func(preview *v1alpha1.PreviewApp) {
		GinkgoHelper()
		cluster.Await(preview, HaveReason(v1alpha1.ReasonSleeping))
		Eventually(podsOf).WithArguments(preview).Should(BeEmpty())
	}

	BeforeAll(func() {
		web = newSignInSite(func(namespace string) {
			const lastSetting = "      value: 30d"
			subscribe(namespace, version, lastSetting, lastSetting+`
    - {name: PREVIEW_BASE_URL, value: "`+base+`"}
    - {name: PREVIEW_AUTH, value: "`+authURL+`"}
    resources: {requests: {cpu: 10m}, limits: {memory: 512Mi}}`)
		})
		namespace, ingress, chromium = web.namespace, web.ingress, web.browser()
		checkout = Preview(namespace, "checkout")
		checkout.Spec.SleepAfterSeconds = new(int32(10))
		cluster.Add(checkout)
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
		chromium.do(chromedp.Navigate(checkout.Status.URL + "/?from=link"))
		chromium.signIn("dev")
		Eventually(chromium.text).Should(ContainSubstring("Waking up"))
		chromium.inspect("waking")
		cluster.Remove(quota)
		Eventually(func() string {
			// Each refusal has doubled the wait of the manager's ReplicaSet, up to 16 minutes. An edit makes it try at once.
			Kubectl(namespace, "annotate", "replicasets", "--selector", "app.kubernetes.io/name=preview-operator", "--overwrite", "test/edited="+time.Now().String())
			return Kubectl(namespace, "get", "pods", "--selector", "app.kubernetes.io/name=preview-operator", "--output", "name")
		}).ShouldNot(BeEmpty())
		Eventually(chromium.text).Should(ContainSubstring(welcome))
		Expect(try(chromium, chromedp.Location())).To(Equal(checkout.Status.URL + "/?from=link"))
	})

	It("shows the preview neither the session nor CI's token", func() {
		echo := Preview(namespace, "echo")
		echo.Spec.Image, echo.Spec.RunAsUser = "busybox:1.37", new(int64(1000))
		echo.Spec.Command = []string{"sh", "-c",
			`mkdir /tmp/cgi-bin; printf '#!/bin/sh\necho; env' >/tmp/cgi-bin/env; chmod +x /tmp/cgi-bin/env; trap exit TERM; httpd -f -p 8080 -h /tmp & wait`}
		address, token := ready(start(echo)).Status.URL+"/cgi-bin/env", idToken(Visit(web.repo.address), web.client, chromium.cookies("http://"+sharedGitea.host()))
		Expect(ingress.Page(address, "Cookie", chromium.cookies(address)+"own=1")).
			To(And(ContainSubstring("HTTP_COOKIE=own=1\n"), ContainSubstring("HTTP_X_FORWARDED_PROTO=https"), Not(ContainSubstring("oauth2"))))
		Expect(ingress.Page(address, "X-Preview-Authorization", "Bearer "+token)).To(And(HavePrefix("200 "), Not(ContainSubstring(token))))
	})

	It("opens two previews in two tabs whose sign-ins overlap", func() {
		second := web.browser()
		first := second.newTab()
		first.open(checkout.Status.URL, "Sign In")
		// Gitea's form has forgotten where it came from by the time that the other tab has signed in.
		onward := "http://" + sharedGitea.host() + Must(url.QueryUnescape(regexp.MustCompile(`redirect_to=([^;]+)`).FindStringSubmatch(first.cookies("http://" + sharedGitea.host()))[1]))
		second.open(ready(start(Preview(namespace, "second"))).Status.URL, "Sign In")
		second.signIn("stranger")
		Eventually(second.text).Should(ContainSubstring(welcome))
		first.open(onward, welcome)
		Expect(try(first, chromedp.Location())).To(HavePrefix(checkout.Status.URL))
	})

	It("lets a signed-in page post JSON to another host of its preview", func() {
		spa := Stack(namespace, "spa", "hosts: [{name: api, port: 8081}]")
		spa.Spec.Command = nginxWith(`server { listen 8080; location /docs { return 301 /docs/; } location /docs/ { default_type text/html; return 200 "the docs"; } }
			server { listen 8081; add_header Access-Control-Allow-Origin https://spa.preview.example.com; add_header Access-Control-Allow-Credentials true; return 200 "taken"; }`)
		chromium.open(ready(start(spa)).Status.URL+"/docs", "the docs") // nginx redirects to its own scheme and port.
		Expect(chromium.evaluate(`fetch("https://api--spa.preview.example.com", {method: "POST", credentials: "include", body: "{}", headers: {"Content-Type": "application/json"}})
			.then(answer => answer.text(), String)`)).To(Equal("taken"))
	})

	It("explains each state, and lists the previews while the console is away", func() {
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
		Kubectl(namespace, "patch", "service", v1alpha1.ConsoleName, "--patch", `{"spec": {"selector": {"away": "true"}}}`)
		Kubectl(namespace, "delete", "pod", "--selector", "app.kubernetes.io/name="+v1alpha1.ConsoleName)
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
