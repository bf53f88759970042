package router

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

var (
	//go:embed pages/*.html
	templates embed.FS
	//go:embed pages/style.css
	style string
	//go:embed pages/wait.js
	script string

	pages = template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) }, //nolint:gosec // It is our own file.
		"script": func() template.JS { return template.JS(script) },  //nolint:gosec // It is our own file.
	}).ParseFS(templates, "pages/*.html"))

	contentPolicy = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; connect-src 'self'; img-src data:", digest(style), digest(script))
)

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// explain answers with a notice. The details of a Public preview still need sign-in.
func (r *Router) explain(w http.ResponseWriter, request *http.Request, n notice, signedIn bool) {
	if n.Details != nil && (signedIn || r.gate.check(w, request) == nil) {
		n.Details.Base = r.settings.BaseURL.String()
	} else {
		n.Details = nil
	}
	n.write(w, request)
}

func (n notice) write(w http.ResponseWriter, request *http.Request) {
	requests.WithLabelValues(n.outcome).Inc()
	if n.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "5")
	}
	if navigation(request) {
		writePage(w, n.status, "notice.html", n)
		return
	}
	text := n.Title + ". " + n.Text
	if n.Details != nil {
		text = strings.TrimSpace(strings.Join([]string{text, n.Details.Reason, n.Details.Message, n.Details.Command}, " "))
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, text, n.status)
}

func writePage[T notice | listing](w http.ResponseWriter, status int, name string, data T) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", contentPolicy)
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, name, data) // It fails only if the visitor has left.
}

type listing struct {
	Namespace string
	Rows      []row
}

type row struct {
	details
	URL, Phase, Tone string
	Hosts            []v1alpha1.HostURL
	Jobs             []workload.JobState
}

var tones = map[v1alpha1.Phase]string{
	v1alpha1.PhaseReady: "good", v1alpha1.PhaseProvisioning: "busy", v1alpha1.PhaseFailed: "bad",
	v1alpha1.PhaseSleeping: "asleep", v1alpha1.PhaseExpired: "quiet",
}

func (r *Router) list(w http.ResponseWriter) {
	sites := r.table.sites()
	slices.SortFunc(sites, func(a, b *site) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.kind, b.kind)) })
	var live, expired []row
	for _, s := range sites {
		entry := row{URL: s.url, Phase: string(s.phase), Tone: tones[s.phase], details: detailsOf(s), Jobs: s.jobs}
		for _, other := range s.others {
			entry.Hosts = append(entry.Hosts, v1alpha1.HostURL{Name: other.label, URL: other.url})
		}
		if s.phase == v1alpha1.PhaseFailed || s.phase == v1alpha1.PhaseProvisioning {
			entry.Reason = s.reason
		}
		if s.phase == v1alpha1.PhaseExpired {
			expired = append(expired, entry)
		} else {
			live = append(live, entry)
		}
	}
	writePage(w, http.StatusOK, "list.html", listing{Namespace: r.settings.Namespace, Rows: append(live, expired...)})
}

func timeLeft(s *site) string {
	switch left := time.Until(s.expires); {
	case s.expires.IsZero():
		return "no deadline"
	case s.phase == v1alpha1.PhaseExpired || left <= 0:
		return "ended " + duration.ShortHumanDuration(max(-left, 0)) + " ago"
	default:
		return duration.HumanDuration(left) + " left"
	}
}
