package router

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

// site is what the router knows of one host of one version of an app. Only its load changes.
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
	// healthPaths maps the name of each workload that the router can check to its healthPath. The kubelet asks for that as ownHost.
	healthPaths map[string]string
	ownHost     string
	// routes has the longest path first, and the host's own last.
	routes      []route
	publicPaths []v1alpha1.PublicPath
	shares      auth.Shares
	jobs        []status.Job
	// others are the sites of spec.hosts, each of which has its name there for a label.
	others []*site
	label  string
}

// route leads a path, and all below it, to a pool.
type route struct{ path, pool string }

// load is shared by all versions of one app.
type load struct {
	// open counts the requests in progress that keep the app awake.
	open atomic.Int64
	// requests, held and bytes are its part of each quota.
	requests, held, bytes atomic.Int64
	// leased is until when the manager has been told, or is about to be, that the app is in use, in Unix nanoseconds.
	leased atomic.Int64
	// wakeBegan is wakeAwaited while the app sleeps, then when a request found it so, in Unix nanoseconds, and zero once that wake has been measured.
	wakeBegan atomic.Int64
	places    places
	failures  failureLog
}

// newSite returns nil for an app that has no URL.
func newSite(app v1alpha1.App) *site {
	recorded, ready := app.AppStatus(), app.AppStatus().ReadyCondition()
	address, err := url.Parse(recorded.URL)
	if err != nil || recorded.URL == "" || app.AppSpec().Access == v1alpha1.AccessNone {
		return nil
	}
	s := &site{
		uid: app.GetUID(), kind: app.AppKind(), name: app.GetName(), url: recorded.URL, host: address.Hostname(), access: app.AppSpec().Access,
		phase: recorded.Phase, reason: ready.Reason, message: ready.Message, waking: status.Waking(app), idleTime: lifecycle.IdleTime(app),
		asleep: status.Asleep(app), oldVersionComing: status.OldVersionComing(app), healthPaths: healthPaths(app.AppSpec()), ownHost: address.Hostname(),
		request: app.GetLabels()[v1alpha1.LabelPullRequest], requestURL: app.GetAnnotations()[v1alpha1.AnnotationPullRequestURL],
		title: app.GetAnnotations()[v1alpha1.AnnotationTitle], publicPaths: app.AppSpec().PublicPaths, jobs: status.Jobs(app),
		routes: []route{{pool: recorded.ServiceName}},
	}
	for _, r := range recorded.Routes {
		s.routes = append(s.routes, route{r.Path, r.ServiceName})
	}
	slices.SortFunc(s.routes, func(a, b route) int { return cmp.Compare(len(b.path), len(a.path)) })
	if preview, expires := app.(*v1alpha1.PreviewApp); expires && preview.Status.ExpiresAt != nil {
		s.expires, s.shares = preview.Status.ExpiresAt.Time, auth.SharesOf(preview, time.Now())
	}
	for _, host := range recorded.URLs {
		// The spec has the last word, so that a host closes even while the manager is away.
		if slices.ContainsFunc(app.AppSpec().Hosts, func(h v1alpha1.Host) bool { return h.Name == host.Name }) {
			s.addOther(host, recorded.HostRoutes)
		}
	}
	return s
}

func (s *site) addOther(host v1alpha1.HostURL, routes []v1alpha1.HostRoute) {
	address, err := url.Parse(host.URL)
	if err != nil {
		return
	}
	other := *s
	other.label, other.url, other.host, other.routes, other.publicPaths, other.others = host.Name, host.URL, address.Hostname(), nil, nil, nil
	for _, r := range routes {
		if r.Name == host.Name {
			other.routes = []route{{pool: poolName(r.ServiceName, r.PortName)}}
		}
	}
	s.others = append(s.others, &other)
}

// withOthers lists all of an app's sites, and none for nil.
func (s *site) withOthers() []*site {
	if s == nil {
		return nil
	}
	return append([]*site{s}, s.others...)
}

// healthPaths leaves out a workload with a healthCommand, which only the kubelet can run.
func healthPaths(spec *v1alpha1.AppSpec) map[string]string {
	paths := map[string]string{}
	add := func(name v1alpha1.WorkloadName, c v1alpha1.Container) {
		if len(c.HealthCommand) == 0 {
			paths[string(name)] = c.HealthPath
		}
	}
	add(v1alpha1.WorkloadApp, spec.Container)
	for _, c := range spec.Components {
		add(c.Name, c.Container)
	}
	for _, d := range spec.Dependencies {
		add(d.Name, d.Container)
	}
	return paths
}

// pool names the pods that serve a path.
func (s *site) pool(path string) string {
	for _, route := range s.routes {
		if below(path, route.path) {
			return route.pool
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
