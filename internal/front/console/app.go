package console

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/usage"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const eventsOnPage = 15

type appPage struct {
	frame
	summary
	// Done says what the visitor has just done.
	Done string
	UID  types.UID
	// CanAct is true where there are actions, and the visitor may take them.
	CanAct, CanShare, Asleep bool
	// Capped is true if PREVIEW_MAX_LIFETIME has shortened the deadline.
	Capped bool
	Hosts  []v1alpha1.HostURL
	// OldImage is the one that was last ready, if the spec has another.
	Image, OldImage string
	Workloads       []workloadRow
	// Blamed is the workload that the trouble is about, if it may have a log.
	Blamed workloadRow
	Events []eventRow
	Shares []string
	Usage  usage.Usage
	Spent  spending
	Priced bool
}

type workloadRow struct {
	Name, Role, State, Tone, Message string
	Logs, Commit                     string
	// CanRerun is true for a job that has ended.
	CanRerun bool
}

type eventRow struct {
	Age, At, Reason, Message string
	Warning                  bool
}

// missingPage is for a preview that does not exist, although its request may.
type missingPage struct {
	frame
	Request  v1alpha1.PullRequestStatus
	Text     string
	Expected bool
}

func (c *Console) show(v *visit, kind string) {
	name := v.PathValue("name")
	app, appErr := c.app(v.Context(), kind, name)
	around, err := c.surroundings(v.Context())
	var events corev1.EventList
	if err = errors.Join(err, appErr, c.cache.List(v.Context(), &events, client.MatchingFields{bySubject: kind + "/" + name})); err != nil {
		v.fail(err)
		return
	}
	if app == nil {
		showMissing(v, name, around)
		return
	}
	recorded := app.AppStatus()
	page := appPage{
		frame: v.frame(name), summary: summarize(app, around), Done: outcomes[v.URL.Query().Get("done")], UID: app.GetUID(), Asleep: status.Asleep(app),
		Hosts: recorded.URLs, Image: string(app.AppSpec().Image), Events: eventRows(events.Items),
		Usage: usage.Of(app, around.ranges, time.Now()), Priced: c.settings.Prices != nil,
	}
	if page.Spent.add(page.Usage, c.settings.Prices); recorded.Image != page.Image {
		page.OldImage = recorded.Image
	}
	page.Workloads, page.Blamed = workloadRows(app, page.Commits)
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		page.CanAct, page.Capped = v.Operator, preview.Status.RequestedExpiresAt != nil
		if page.Capped && page.Done == outcomes["extend"] {
			page.Done = "It now has the latest deadline that it may have."
		}
		page.CanShare = c.settings.Sharing && preview.Spec.Access != v1alpha1.AccessNone
		for _, end := range auth.SharesOf(preview, time.Now()).Ends() {
			page.Shares = slices.Insert(page.Shares, 0, instant(end))
		}
	}
	render(v, http.StatusOK, "app.html", page)
}

func showMissing(v *visit, name string, around surroundings) {
	page, code := missingPage{frame: v.frame(name)}, http.StatusOK
	switch page.Request, page.Expected = around.requests[name]; {
	case !page.Expected:
		code, page.Text = http.StatusNotFound, "It may have been deleted, or its request closed. If it is on its way, it will show here."
	case page.Request.Skipped != "":
		page.Text = status.WhySkipped(page.Request.Skipped)
	default:
		page.Text = "Its source is about to start it. It will show here in a moment."
	}
	render(v, code, "missing.html", page)
}

var roles = map[workload.Role]string{
	workload.Component: "component", workload.Dependency: "dependency", workload.Setup: "job", workload.Job: "job",
}

func workloadRows(app v1alpha1.App, commits status.Commits) (rows []workloadRow, blamed workloadRow) {
	if status.Expired(app) {
		return nil, blamed
	}
	recorded, ready := app.AppStatus(), app.AppStatus().ReadyCondition()
	for _, w := range workload.All(app.AppSpec()) {
		own := v1alpha1.WorkloadStatus{Reason: v1alpha1.ReasonRollingOut}
		if i := slices.IndexFunc(recorded.Workloads, func(listed v1alpha1.WorkloadStatus) bool { return listed.Name == w.Label() }); i >= 0 {
			own = recorded.Workloads[i]
		} else if len(recorded.Workloads) == 0 && ready.Reason != "" {
			own = v1alpha1.WorkloadStatus{Reason: ready.Reason, Message: ready.Message}
		}
		phase := status.PhaseOf(own.Reason)
		row := workloadRow{Name: w.Name, Role: roles[w.Role], State: own.Reason, Tone: webpage.Tone(phase), Logs: logsPath(app, w), Commit: commits.Of(w.Name)}
		// The Ready condition's own message says no more than that all is well.
		if phase != v1alpha1.PhaseSleeping && (phase != v1alpha1.PhaseReady || own.Name != "") {
			row.Message = forReviewers(strings.TrimPrefix(own.Message, w.Name+": "))
		}
		if w.IsJob() {
			progress := status.JobState(app, w.Name)
			if row.CanRerun = progress == status.JobDone || progress == status.JobFailed; own.Reason == v1alpha1.ReasonAvailable {
				row.State = "Done"
			}
		}
		if rows = append(rows, row); w.Label() == status.Blamed(app).Name && own.Reason == ready.Reason && (w.IsJob() || !status.Asleep(app)) {
			blamed = row
		}
	}
	return rows, blamed
}

func eventRows(events []corev1.Event) (rows []eventRow) {
	last := func(event corev1.Event) time.Time {
		if event.Series != nil {
			return event.Series.LastObservedTime.Time
		}
		return cmp.Or(event.EventTime.Time, event.LastTimestamp.Time, event.CreationTimestamp.Time)
	}
	slices.SortFunc(events, func(a, b corev1.Event) int { return cmp.Or(last(b).Compare(last(a)), cmp.Compare(b.Name, a.Name)) })
	for _, event := range events[:min(len(events), eventsOnPage)] {
		rows = append(rows, eventRow{
			Age: duration.ShortHumanDuration(max(time.Since(last(event)), 0)), At: instant(last(event)),
			Reason: event.Reason, Message: forReviewers(event.Message), Warning: event.Type == corev1.EventTypeWarning,
		})
	}
	return rows
}
