package router

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

// site is what the router knows of one version of one app. Only its load changes.
type site struct {
	*load
	uid             types.UID
	kind, name      string
	url, host       string
	access          v1alpha1.Access
	phase           v1alpha1.Phase
	reason, message string
	// asleep holds in any phase. oldVersionComing is true if a request may yet be served although the phase is Failed.
	asleep, waking, oldVersionComing bool
	idleTime                         time.Duration
	expires                          time.Time
	request, requestURL              string
	title                            string
	// healthPaths maps the name of each workload to its healthPath.
	healthPaths map[string]string
	// routes has the longest path first, and the app's own last.
	routes []v1alpha1.RouteStatus
}

// load is shared by all versions of one app.
type load struct {
	// open counts the requests in progress, held ones included.
	open, held atomic.Int64
	// leased is until when the manager has been told, or is about to be, that the app is in use, in Unix nanoseconds.
	leased atomic.Int64
	// wakeBegan is when a request found the app asleep, in Unix nanoseconds, until one gets through.
	wakeBegan atomic.Int64
}

// newSite returns nil for an app that has no URL.
func newSite(app v1alpha1.App) *site {
	status, ready := app.AppStatus(), app.AppStatus().ReadyCondition()
	address, err := url.Parse(status.URL)
	if err != nil || status.URL == "" || app.AppSpec().Access == v1alpha1.AccessNone {
		return nil
	}
	s := &site{
		uid: app.GetUID(), kind: app.AppKind(), name: app.GetName(), url: status.URL, host: address.Hostname(), access: app.AppSpec().Access,
		phase: status.Phase, reason: ready.Reason, message: ready.Message, waking: lifecycle.Waking(app), idleTime: lifecycle.IdleTime(app),
		asleep: lifecycle.Asleep(app), oldVersionComing: lifecycle.OldVersionComing(app), healthPaths: map[string]string{v1alpha1.WorkloadApp: app.AppSpec().HealthPath},
		request: app.GetLabels()[v1alpha1.LabelPullRequest], requestURL: app.GetAnnotations()[v1alpha1.AnnotationPullRequestURL],
		title:  app.GetAnnotations()[v1alpha1.AnnotationTitle],
		routes: append(slices.Clone(status.Routes), v1alpha1.RouteStatus{ServiceName: status.ServiceName}),
	}
	for _, component := range app.AppSpec().Components {
		s.healthPaths[string(component.Name)] = component.HealthPath
	}
	slices.SortFunc(s.routes, func(a, b v1alpha1.RouteStatus) int { return cmp.Compare(len(b.Path), len(a.Path)) })
	if preview, expires := app.(*v1alpha1.PreviewApp); expires && preview.Status.ExpiresAt != nil {
		s.expires = preview.Status.ExpiresAt.Time
	}
	return s
}

// service names the Service for a path. A route matches whole segments: /api is not a prefix of /apiary.
func (s *site) service(path string) string {
	for _, route := range s.routes {
		if rest, below := strings.CutPrefix(path, route.Path); below && (route.Path == "" || rest == "" || rest[0] == '/') {
			return route.ServiceName
		}
	}
	return ""
}

// hopeless reports whether no pod will come without someone's help.
func (s *site) hopeless() bool {
	return s.phase == v1alpha1.PhaseFailed && !s.oldVersionComing || s.phase == v1alpha1.PhaseExpired
}

// state changes whenever the page that explains the app would, and gives nothing away.
func (s *site) state() string {
	if s.waking || s.phase == v1alpha1.PhaseSleeping {
		return "waking"
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(fmt.Append(nil, s.reason, s.message, s.hopeless()))), 36)
}
