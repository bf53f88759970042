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
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

// site is what the router knows about one host of an app. It is immutable but for its traffic: a change to the app makes new sites.
type site struct {
	*traffic
	uid             types.UID
	kind, name      string
	url, host       string
	access          v1alpha1.Access
	phase           v1alpha1.Phase
	reason, message string
	// An app can be asleep in any phase. oldVersionComing is true if the phase is Failed, but the last ready version will serve.
	asleep, waking, oldVersionComing bool
	idleTime                         time.Duration
	expires                          time.Time
	request, requestURL              string
	title                            string
	// healthPaths holds the healthPath of each workload that the router can probe. Probes ask for mainHost, the host of the app's own URL.
	healthPaths map[string]string
	mainHost    string
	// routes has the longest path first, so the route for the whole host is last.
	routes      []route
	publicPaths []v1alpha1.PublicPath
	shares      auth.Shares
	jobs        []status.Job
	// If callsOwnURL is set, the pods that have the label owner may call the site from inside the cluster.
	callsOwnURL bool
	owner       owner
	// extraHosts are the sites of spec.hosts. In each of those, label is the entry's name; in the app's main site it is empty.
	extraHosts []*site
	label      string
}

// route leads a path, and all below it, to a pool.
type route struct{ path, pool string }

// traffic is the router's state for one app. All of the app's sites share it, and it outlives changes to the app.
type traffic struct {
	// ownAccount is for the calls of its own pods. Visitors at their limit must not lock out the calls that their requests wait for.
	account, ownAccount proxy.Account
	failures            failureLog
	// openRequests counts the requests in progress that keep the app awake.
	openRequests atomic.Int64
	// leasedUntil is the end of the app's last lease, in Unix nanoseconds. See Activity.
	leasedUntil atomic.Int64
	// wakeBegan is when a request found the app asleep, in Unix nanoseconds.
	// It is wakeNotRequested before that, and zero once the wake has been measured.
	wakeBegan atomic.Int64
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
		phase: recorded.Phase, reason: ready.Reason, message: webpage.WithJobAdvice(app, ready.Message, jobAdvice), waking: status.Waking(app), idleTime: lifecycle.IdleTime(app),
		asleep: status.Asleep(app), oldVersionComing: status.OldVersionComing(app), healthPaths: healthPaths(app.AppSpec()), mainHost: address.Hostname(),
		request: app.GetLabels()[v1alpha1.LabelPullRequest], requestURL: app.GetAnnotations()[v1alpha1.AnnotationPullRequestURL],
		title: app.GetAnnotations()[v1alpha1.AnnotationTitle], publicPaths: app.AppSpec().PublicPaths, jobs: status.ShownJobs(app),
		routes: []route{{pool: recorded.ServiceName}}, callsOwnURL: app.AppSpec().CallsOwnURL, owner: ownerOf(app),
	}
	for _, r := range recorded.Routes {
		s.routes = append(s.routes, route{r.Path, r.ServiceName})
	}
	slices.SortFunc(s.routes, func(a, b route) int { return cmp.Compare(len(b.path), len(a.path)) })
	if preview, expires := app.(*v1alpha1.PreviewApp); expires && preview.Status.ExpiresAt != nil {
		s.expires, s.shares = preview.Status.ExpiresAt.Time, auth.SharesOf(preview, time.Now())
	}
	for _, host := range recorded.URLs {
		// The spec must name the host too, so that removing a host closes it even while the manager is down.
		if slices.ContainsFunc(app.AppSpec().Hosts, func(h v1alpha1.Host) bool { return h.Name == host.Name }) {
			s.addExtraHost(host, recorded.HostRoutes)
		}
	}
	return s
}

func (s *site) addExtraHost(host v1alpha1.HostURL, routes []v1alpha1.HostRoute) {
	address, err := url.Parse(host.URL)
	if err != nil {
		return
	}
	other := *s
	other.label, other.url, other.host, other.routes, other.publicPaths, other.extraHosts = host.Name, host.URL, address.Hostname(), nil, nil, nil
	for _, r := range routes {
		if r.Name == host.Name {
			other.routes = []route{{pool: poolName(r.ServiceName, r.PortName)}}
		}
	}
	s.extraHosts = append(s.extraHosts, &other)
}

// withExtraHosts lists all of an app's sites, the main one first. It returns nil for nil.
func (s *site) withExtraHosts() []*site {
	if s == nil {
		return nil
	}
	return append([]*site{s}, s.extraHosts...)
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

// poolFor names the pool that serves a path.
func (s *site) poolFor(path string) string {
	for _, route := range s.routes {
		if isBelow(path, route.path) {
			return route.pool
		}
	}
	return ""
}

// needsHelp reports whether the app will get no ready pod until someone fixes or restarts it.
func (s *site) needsHelp() bool {
	return s.phase == v1alpha1.PhaseFailed && !s.oldVersionComing || s.phase == v1alpha1.PhaseExpired
}

// state changes whenever the app's waiting page would. It is a hash, because strangers may not see the reason or the message.
func (s *site) state() string {
	if s.waking || s.phase == v1alpha1.PhaseSleeping {
		return "waking"
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(fmt.Append(nil, s.reason, s.message, s.needsHelp()))), 36)
}
