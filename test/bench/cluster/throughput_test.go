package cluster

import (
	"crypto/sha1"
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var routerProfile = flag.String("router-profile", "", "a file for a processor profile of the router under load")

// addSignIn puts the real oauth2-proxy before Private previews, with a list of passwords in the place of a provider.
func (s site) addSignIn() {
	sum := sha1.Sum([]byte("secret"))
	s.Add(&corev1.Secret{ObjectMeta: Meta(s.namespace, "oauth2-proxy"), StringData: map[string]string{
		"OAUTH2_PROXY_CLIENT_ID": "none", "OAUTH2_PROXY_CLIENT_SECRET": "none", "OAUTH2_PROXY_COOKIE_SECRET": strings.Repeat("k", 32), "OAUTH2_PROXY_EMAIL_DOMAINS": "*",
		"OAUTH2_PROXY_HTPASSWD_FILE": "/users/USERS", "USERS": "dev:{SHA}" + base64.StdEncoding.EncodeToString(sum[:]),
	}})
	Apply(s.namespace, "config/auth/oauth2-proxy.yaml", "replicas: 2", "replicas: 1", "        - --skip-jwt-bearer-tokens\n", "",
		"        envFrom:", "        volumeMounts: [{name: users, mountPath: /users}]\n        envFrom:",
		"      containers:", "      volumes: [{name: users, secret: {secretName: oauth2-proxy}}]\n      containers:")
	Kubectl(s.namespace, "patch", "deployment", v1alpha1.RouterName, "--patch",
		`{"spec": {"template": {"spec": {"containers": [{"name": "router", "args": ["-pprof", "-drain=0"], "env": [{"name": "PREVIEW_AUTH", "value": "http://oauth2-proxy:4180"}]}]}}}}`)
}

// session is padded to the 2 KB of one that holds a provider's tokens.
func (s site) session() string {
	response := Must(Visit(s.router).PostForm("http://localhost/oauth2/sign_in", url.Values{"username": {"dev"}, "password": {"secret"}})) //nolint:bodyclose,noctx // It is closed on the next line.
	defer response.Body.Close()
	cookies := slices.DeleteFunc(response.Cookies(), func(cookie *http.Cookie) bool { return cookie.Value == "" })
	Expect(cookies).To(HaveLen(1), response.Status)
	return cookies[0].Name + "=" + cookies[0].Value + "; _oauth2_proxy_padding=" + strings.Repeat("x", 2000-len(cookies[0].Value))
}

// throughput runs wrk against nginx: through the router's pod to a Public preview, to a Private one, and through Traefik's pod, in turn.
func (s site) throughput(b *testing.B) {
	b.Helper()
	public, private := s.preview("open", 1800), s.preview("private", 1800)
	private.Spec.Access = v1alpha1.AccessPrivate
	s.Add(public, private)
	s.Await(public, HaveReason(v1alpha1.ReasonAvailable))
	s.Await(private, HaveReason(v1alpha1.ReasonAvailable))
	Apply(s.namespace, "test/e2e/testdata/traefik.yaml")
	s.Add(&networkingv1.NetworkPolicy{ObjectMeta: Meta(s.namespace, "let-traefik-in"), Spec: networkingv1.NetworkPolicySpec{
		PodSelector: metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.LabelPreviewUID: string(public.UID)}},
		Ingress: []networkingv1.NetworkPolicyIngressRule{{From: []networkingv1.NetworkPolicyPeer{
			{PodSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "traefik"}}},
		}}},
	}})
	Kubectl(s.namespace, "create", "ingress", "open", "--rule", "open.localhost/*="+public.Status.ServiceName+":80")
	AwaitDeployments(s.namespace, "traefik")
	traefik := s.Pods(s.namespace, map[string]string{"app": "traefik"})[0].Status.PodIP + ":8000"
	Eventually(Visit(traefik).Page).WithArguments(public.Status.URL).Should(HavePrefix("200 "))
	Expect(Visit(s.router).Page(private.Status.URL)).To(HavePrefix("401 "))
	load := func(address, name string, flags ...string) (rate float64) {
		report := Run("wrk", append(flags, "--threads", "1", "--connections", "32", "--duration", "2s", "--header", "Host: "+name+".localhost", "http://"+address)...)
		Expect(report).NotTo(MatchRegexp("Non-2xx|Socket errors"))
		_, figure, _ := strings.Cut(report, "Requests/sec:")
		Must(fmt.Sscan(figure, &rate))
		return rate
	}
	activity, versions, cookie := &corev1.ConfigMap{ObjectMeta: Meta(s.namespace, v1alpha1.ActivityConfigMap)}, map[string]bool{}, "Cookie: "+s.session()
	var open, signedIn, theirs []float64
	for range samples {
		open, signedIn, theirs = append(open, load(s.router, "open")), append(signedIn, load(s.router, "private", "--header", cookie)), append(theirs, load(traefik, "open"))
		Expect(s.Refresh(activity)).To(Succeed())
		versions[activity.ResourceVersion] = true
	}
	b.Logf("public %.0f, signed in %.0f, Traefik %.0f", open, signedIn, theirs)
	CompareTurns(b, "public/s", open, theirs)
	CompareTurns(b, "signed-in/s", signedIn, open)
	b.ReportMetric(float64(len(versions)), "activity-versions")
	if *routerProfile != "" {
		profiler := Start(io.Discard, "curl", "-so", *routerProfile, strings.Replace(s.router, ":8080", ":9090", 1)+"/debug/pprof/profile?seconds=2")
		load(s.router, "private", "--header", cookie)
		Expect(profiler.Wait()).To(Succeed())
	}
	Kubectl(s.namespace, "delete", "deployment/traefik", "preview/open", "preview/private")
	s.awaitNoPods()
}
