// Package webpage is what the router's pages and the console's have in common.
package webpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

var (
	//go:embed theme.css
	theme string
	//go:embed head.html
	head string
)

// The titles of the router's answers for a host that it does not serve. The doctor tells the router's answers
// from a load balancer's by these, and may meet a router of any version, so they must not be reworded.
const (
	TitleNoPreview           = "No preview here"
	TitleUnknownHost         = "Unknown host"
	TitlePrivate             = "Private"
	TitleSignInNeeded        = "Sign-in needed"
	TitleSignInUnavailable   = "Sign-in is unavailable"
	TitleSignInMisconfigured = "Sign-in is set up wrongly"
)

// Assets are the one style sheet and the one script of a set of pages. Both go inline, so a page loads nothing.
type Assets struct{ Style, Script string }

// Template returns the start of a set of templates. It defines the template "head", which takes a title, and the function script.
func (a Assets) Template() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(theme + a.Style) }, //nolint:gosec // They are our own files.
		"script": func() template.JS { return template.JS(a.Script) },          //nolint:gosec // It is our own file.
	}).Parse(head))
}

// ContentPolicy returns a Content-Security-Policy that allows the style sheet, the script and requests to the page's own origin, and nothing else.
func (a Assets) ContentPolicy() string {
	return fmt.Sprintf("default-src 'none'; base-uri 'none'; style-src %s; script-src %s; connect-src 'self'; img-src data:", digest(theme+a.Style), digest(a.Script))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Navigation reports whether a person will see the answer as a page. Browsers send Sec-Fetch-Mode only to
// secure origins, so without that header it goes by Accept.
func Navigation(request *http.Request) bool {
	return request.Method == http.MethodGet && opensPage(request)
}

// Submission is Navigation for a form that is posted.
func Submission(request *http.Request) bool {
	return request.Method == http.MethodPost && opensPage(request)
}

// What the router and the console answer to a form from someone who is not signed in.
const (
	TitleSessionEnded = "Your session has ended"
	TextSessionEnded  = "Nothing was done. Sign in to go back to your page, and then try again."
)

// PageOfForm returns the path of the page that has posted a form, or "/" if that is unknown or on another host.
func PageOfForm(request *http.Request) string {
	if page, err := url.Parse(request.Referer()); err == nil && page.Host == request.Host {
		return page.RequestURI()
	}
	return "/"
}

func opensPage(request *http.Request) bool {
	if mode := request.Header.Get("Sec-Fetch-Mode"); mode != "" {
		return mode == "navigate"
	}
	return strings.HasPrefix(request.Header.Get("Accept"), "text/html") && request.Header.Get("Upgrade") == ""
}

// Tone is the class that gives a phase its colour.
func Tone(phase v1alpha1.Phase) string {
	switch phase {
	case v1alpha1.PhaseReady:
		return "good"
	case v1alpha1.PhaseFailed:
		return "bad"
	case v1alpha1.PhaseSleeping:
		return "asleep"
	case v1alpha1.PhaseExpired:
		return "quiet"
	default:
		return "busy"
	}
}

// TimeLeft describes a deadline, which is zero for an app that has none.
func TimeLeft(deadline time.Time, phase v1alpha1.Phase) string {
	switch left := time.Until(deadline); {
	case deadline.IsZero():
		return "no deadline"
	case phase == v1alpha1.PhaseExpired || left <= 0:
		return "ended " + duration.ShortHumanDuration(max(-left, 0)) + " ago"
	default:
		return duration.HumanDuration(left) + " left"
	}
}
