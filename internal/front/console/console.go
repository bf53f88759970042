// Package console serves the pages on which people without kubectl see previews and act on them.
package console

import (
	"crypto/rand"
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var (
	//go:embed pages/*.html
	templates embed.FS
	//go:embed pages/style.css
	style string
	//go:embed pages/live.js
	script string

	assets = webpage.Assets{Style: style, Script: script}
	pages  = template.Must(assets.Template().Funcs(template.FuncMap{"amount": amount, "ticket": rand.Text, "signOutURL": func() template.URL { return auth.SignOutURL }}).ParseFS(templates, "pages/*.html"))

	// Previews are unreviewed code on the same site, so they must not frame a page, load it, or keep a handle on its window.
	safetyHeaders = map[string]string{
		"Content-Security-Policy": assets.ContentPolicy() + "; form-action 'self'; frame-ancestors 'none'",
		"X-Frame-Options":         "DENY", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store",
		"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin",
	}
)

// Console is the http.Handler for the base host.
type Console struct {
	settings settings.Settings
	// cache has all that the pages show, except logs. Its objects are stripped, and must not be changed.
	cache   client.Reader
	cluster *actions.Cluster
	gate    *auth.Gate
	routes  http.Handler
	// logReaders is a semaphore with one slot for each log that may be read at once.
	logReaders chan struct{}
	// hasSnapshots is false until the cluster has the PreviewSnapshot CRD, which Helm does not add in an upgrade.
	hasSnapshots atomic.Bool
}

func newConsole(s settings.Settings, cache client.Reader, cluster *actions.Cluster) *Console {
	c := &Console{settings: s, cache: cache, cluster: cluster, gate: auth.NewGate(s), logReaders: make(chan struct{}, mostLogReaders)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.Handle("GET /{$}", c.forAll(c.list))
	for kind, prefix := range pathPrefixes {
		mux.Handle("GET "+prefix+"{name}", c.forAll(func(v *visit) { c.show(v, kind) }))
		mux.Handle("GET "+prefix+"{name}/logs", c.forOperators(func(v *visit) { c.logs(v, kind) }))
		mux.Handle("GET "+prefix+"{name}/logs/{workload}", c.forOperators(func(v *visit) { c.logs(v, kind) }))
	}
	for name, a := range c.previewActions() {
		mux.Handle("POST /p/{name}/"+name, c.forOperators(func(v *visit) { act(c, v, &v1alpha1.PreviewApp{}, a) }))
	}
	mux.Handle("GET /p/{name}/link", c.forOperators(c.showLink))
	mux.Handle("GET "+snapshotsPath, c.forAll(c.listSnapshots))
	for name, a := range c.snapshotActions() {
		mux.Handle("POST "+snapshotsPath+"/{name}/"+name, c.forOperators(func(v *visit) { act(c, v, &v1alpha1.PreviewSnapshot{}, a) }))
	}
	// Sign-in may lead back to the address of a form.
	for _, below := range []string{"/p/{name}/{rest...}", snapshotsPath + "/{rest...}"} {
		mux.Handle("GET "+below, c.forAll(func(v *visit) { v.redirect(v.back()) }))
	}
	mux.Handle("GET /", c.forAll(func(v *visit) {
		v.tell(http.StatusNotFound, "No such page", "Each preview has a host of its own, below this one.")
	}))
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(refuseOtherOrigin))
	c.routes = protection.Handler(http.MaxBytesHandler(mux, 4<<10))
	return c
}

func (c *Console) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	for name, value := range safetyHeaders {
		w.Header().Set(name, value)
	}
	if site := request.Header.Get("Sec-Fetch-Site"); (site == "same-site" || site == "cross-site") && request.Header.Get("Sec-Fetch-Dest") != "document" {
		refuseOtherOrigin(w, request)
		return
	}
	c.routes.ServeHTTP(w, request)
}

func refuseOtherOrigin(w http.ResponseWriter, request *http.Request) {
	(&visit{w: w, Request: request}).tell(http.StatusForbidden, "Refused", "Another site's page has asked for this, so nothing was done.")
}

// pathPrefixes holds the path below which the apps of each kind have their pages.
var pathPrefixes = map[string]string{v1alpha1.KindPreviewApp: "/p/", v1alpha1.KindWebApp: "/w/"}

func pathOf(kind, name string) string { return pathPrefixes[kind] + url.PathEscape(name) }

// visit is one request, from a visitor who is known.
type visit struct {
	*http.Request
	w http.ResponseWriter
	Visitor
}

// frame is what every page shows around its own content.
type frame struct {
	Title string
	Visitor
	// Live is true for a page that updates by itself.
	Live bool
	// Done says what the visitor has just done.
	Done string
}

// frame is for a page that updates by itself. An update does not use up the message about an action, which may be for another tab.
func (c *Console) frame(v *visit, title string) frame {
	f := frame{Title: title, Visitor: v.Visitor, Live: true}
	if webpage.Navigation(v.Request) {
		f.Done = c.takeMessage(v)
	}
	return f
}

// message is a page that only says something.
type message struct {
	frame
	Text, Back, Button string
}

func render[T listPage | appPage | missingPage | logPage | question | sharePage | snapshotsPage | message](v *visit, status int, name string, page T) {
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	if err := pages.ExecuteTemplate(v.w, name, page); err != nil && v.Context().Err() == nil {
		slog.Warn("Cannot write a page", "page", name, "error", err)
	}
}

func (v *visit) tell(status int, title, text string) {
	render(v, status, "message.html", message{frame: frame{Title: title, Visitor: v.Visitor}, Text: text, Back: v.back(), Button: "Back"})
}

// back is the page that the request is about.
func (v *visit) back() string {
	switch name := v.PathValue("name"); {
	case strings.HasPrefix(v.URL.Path, snapshotsPath+"/"):
		return snapshotsPath
	case name != "" && strings.HasPrefix(v.URL.Path, pathPrefixes[v1alpha1.KindPreviewApp]):
		return pathOf(v1alpha1.KindPreviewApp, name)
	default:
		return "/"
	}
}

func (v *visit) fail(err error) {
	v.tell(http.StatusBadGateway, "The cluster did not answer", err.Error())
}

func (v *visit) redirect(path string) { http.Redirect(v.w, v.Request, path, http.StatusSeeOther) }
