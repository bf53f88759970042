package console_test

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/console"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestConsole(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Console")
}

var (
	cluster   APIServer
	namespace string
	// account has the console's shipped Role, and nothing else.
	account *rest.Config
	handler http.Handler
)

var _ = ShareAPIServer(&cluster)

func newNamespace() {
	namespace = cluster.Namespace("console", "baseline")
	account = cluster.As(cluster.Grant(namespace, "config/console/role.yaml"))
}

// settingsOf takes pairs of a setting's name and its value.
func settingsOf(pairs ...string) settings.Settings {
	env := map[string]string{"PREVIEW_BASE_URL": "https://preview.example.com"}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		env[pairs[0]] = pairs[1]
	}
	return Must(settings.Parse(func(name string) string { return env[name] }, namespace))
}

// serve starts a console in the namespace.
func serve(pairs ...string) {
	ctx, stop := context.WithCancel(context.Background())
	DeferCleanup(stop)
	handler = Must(console.Connect(ctx, account, settingsOf(pairs...)))
}

// serveWithSignIn plays an oauth2-proxy whose session is NAME/GROUP. Only the session "old" gets a verdict with no name in it.
func serveWithSignIn(pairs ...string) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		session, err := r.Cookie("_oauth2_proxy")
		switch {
		case err != nil:
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/oauth2/userinfo":
			fmt.Fprint(w, `{"user": "1", "email": "old@example.com", "groups": ["qa"]}`)
		case session.Value == "old":
			w.WriteHeader(http.StatusAccepted)
		default:
			name, group, _ := strings.Cut(session.Value, "/")
			w.Header().Set("X-Auth-Request-Email", name+"@example.com")
			w.Header().Set("X-Auth-Request-Groups", "staff,"+group)
			w.WriteHeader(http.StatusAccepted)
		}
	}))
	DeferCleanup(proxy.Close)
	serve(append(pairs, "PREVIEW_AUTH", proxy.URL, "PREVIEW_OPERATORS", "dev@example.com,group:qa")...)
}

type answer struct {
	Code   int
	Header http.Header
	Body   string
}

// send takes a path, with a form after a space for a POST; and pairs of a header, or Host or Peer, and its value.
func send(target string, pairs ...string) answer {
	method := http.MethodGet
	path, form, posts := strings.Cut(target, " ")
	if posts {
		method = http.MethodPost
	}
	request := httptest.NewRequestWithContext(context.Background(), method, "https://preview.example.com"+path, strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for ; len(pairs) > 0; pairs = pairs[2:] {
		switch pairs[0] {
		case "Host":
			request.Host = pairs[1]
		case "Peer":
			request.RemoteAddr = pairs[1] + ":1"
		default:
			request.Header.Set(pairs[0], pairs[1])
		}
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, request)
	return answer{recorder.Code, recorder.Header(), recorder.Body.String()}
}

func as(session, target string, pairs ...string) answer {
	return send(target, append(pairs, "Cookie", "_oauth2_proxy="+session)...)
}

// follow opens the page that an action has led to, as the browser would.
func follow(session string, action answer) answer {
	GinkgoHelper()
	Expect(action.Code).To(Equal(http.StatusSeeOther), action.Body)
	cookie := Must(http.ParseSetCookie(action.Header.Get("Set-Cookie")))
	return as(session+"; "+cookie.Name+"="+cookie.Value, action.Header.Get("Location"), "Sec-Fetch-Mode", "navigate")
}

var hiddenField = regexp.MustCompile(`type="hidden" name="([^"]+)" value="([^"]*)"`)

// formOn returns one of a page's forms as a target for send, with its hidden fields and more.
func formOn(page answer, id, more string) string {
	GinkgoHelper()
	form := regexp.MustCompile(`(?s)<form id="` + id + `"[^>]* action="([^"]+)">(.*?)</form>`).FindStringSubmatch(page.Body)
	Expect(form).NotTo(BeNil(), "no form %s in %s", id, page.Body)
	fields := Must(url.ParseQuery(more))
	for _, field := range hiddenField.FindAllStringSubmatch(form[2], -1) {
		fields.Set(field[1], html.UnescapeString(field[2]))
	}
	return form[1] + " " + fields.Encode()
}

func be(code int, patterns ...string) OmegaMatcher {
	matchers := []OmegaMatcher{HaveField("Code", code)}
	for _, pattern := range patterns {
		matchers = append(matchers, HaveField("Body", MatchRegexp("(?s)"+pattern)))
	}
	return And(matchers...)
}

// store plays the manager: it creates a preview, and gives it a status.
func store(preview *v1alpha1.PreviewApp, phase v1alpha1.Phase, more ...func(*v1alpha1.PreviewAppStatus)) *v1alpha1.PreviewApp {
	cluster.Add(preview)
	Expect(cluster.Status().Update(context.Background(), withStatus(preview, phase, more...))).To(Succeed())
	return preview
}

func withStatus(preview *v1alpha1.PreviewApp, phase v1alpha1.Phase, more ...func(*v1alpha1.PreviewAppStatus)) *v1alpha1.PreviewApp {
	if preview.CreationTimestamp.IsZero() {
		preview.CreationTimestamp = metav1.Now()
	}
	preview.Status = v1alpha1.PreviewAppStatus{
		AppStatus: v1alpha1.AppStatus{Phase: phase, ObservedGeneration: preview.Generation, URL: "https://" + preview.Name + ".preview.example.com"},
		ExpiresAt: &metav1.Time{Time: lifecycle.Requested(preview)},
	}
	for _, change := range more {
		change(&preview.Status)
	}
	return preview
}

func ofRequest(number int, title, author string) *v1alpha1.PreviewApp {
	preview := Preview(namespace, fmt.Sprint("shop-pr-", number))
	preview.Labels = map[string]string{v1alpha1.LabelSource: "shop", v1alpha1.LabelPullRequest: strconv.Itoa(number)}
	preview.Annotations = map[string]string{v1alpha1.AnnotationTitle: title, v1alpha1.AnnotationAuthor: author, v1alpha1.AnnotationCommit: "aaaaaaa1"}
	return preview
}
