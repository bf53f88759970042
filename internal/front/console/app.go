package console

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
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
	"neuralops.ca/preview-operator/internal/process/settings"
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
	// OldImage is the last image that was ready, if the spec has another.
	Image, OldImage string
	Workloads       []workloadRow
	// Blamed is the workload that the trouble is about, if it may have a log.
	Blamed workloadRow
	Events []eventRow
	// Shares holds the end of each share, the latest first.
	Shares []string
	Usage  usage.Usage
	Spent  spending
	Priced bool
}

type workloadRow struct {
	Name, Role, State, Tone, Message string
	Logs, Commit                     string
	// CanRerun is true for a job that has ended, and for a workload that has completed.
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
	page := newAppPage(app, around, c.settings, v.URL.Query().Get("done"), time.Now())
	page.frame, page.Events = v.frame(name), eventRows(app, events.Items, time.Now())
	page.CanAct = v.Operator && kind == v1alpha1.KindPreviewApp
	render(v, http.StatusOK, "app.html", page)
}

// newAppPage fills in what every visitor sees of an app. lastAction names the action that has led to the page, if any.
func newAppPage(app v1alpha1.App, around surroundings, s settings.Settings, lastAction string, now time.Time) appPage {
	page := appPage{
		summary: summarize(app, around), Done: confirmations[lastAction], UID: app.GetUID(), Asleep: status.Asleep(app),
		Hosts: app.AppStatus().URLs, Image: string(app.AppSpec().Image), Usage: usage.Of(app, around.ranges, now), Priced: s.Prices != nil,
	}
	page.Spent.add(page.Usage, s.Prices)
	if lastReady := app.AppStatus().Image; lastReady != page.Image {
		page.OldImage = lastReady
	}
	page.Workloads, page.Blamed = workloadRows(app, page.Commits)
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		if page.Capped = preview.Status.RequestedExpiresAt != nil; page.Capped && lastAction == "extend" {
			page.Done = "It now has the latest deadline that it may have."
		}
		page.CanShare = s.Sharing && preview.Spec.Access != v1alpha1.AccessNone
		for _, end := range slices.Backward(auth.SharesOf(preview, now).Ends()) {
			page.Shares = append(page.Shares, instant(end))
		}
	}
	return page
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

// workloadRows returns a row for each workload, and again the one that the app's trouble is about if that may have a log.
func workloadRows(app v1alpha1.App, commits status.Commits) (rows []workloadRow, blamed workloadRow) {
	if status.Expired(app) {
		return nil, blamed
	}
	for _, w := range workload.WithoutChecks(app.AppSpec()) {
		entry := status.Workload(app, w.Label())
		reason := cmp.Or(entry.Reason, v1alpha1.ReasonRollingOut) // The manager has yet to see a workload that is not listed.
		row := workloadRow{
			Name: workload.Shown(app, w.Name), Role: roles[w.Role], State: cmp.Or(status.StateOf(entry), reason), Tone: webpage.Tone(status.PhaseOf(reason)), Logs: logsPath(app, w), Commit: commits.Of(w.Name),
			CanRerun: w.IsJob() && status.JobState(app, w.Name).Ended() || entry.Completed,
		}
		if reason != v1alpha1.ReasonSleeping {
			row.Message = detailForReviewers(entry)
		}
		if entry.Unhealthy {
			row.Tone = webpage.Tone(v1alpha1.PhaseFailed)
		}
		if w.IsJob() && reason == v1alpha1.ReasonAvailable {
			row.State = "Done"
		}
		// A job's pod outlasts sleep, and any other's does not.
		if rows = append(rows, row); w.Label() == status.Blamed(app).Name && (w.IsJob() || !status.Asleep(app)) {
			blamed = row
		}
	}
	return rows, blamed
}

// eventRows returns the latest events, the newest first.
func eventRows(app v1alpha1.App, events []corev1.Event, now time.Time) (rows []eventRow) {
	last := func(event corev1.Event) time.Time {
		if event.Series != nil {
			return event.Series.LastObservedTime.Time
		}
		return cmp.Or(event.EventTime.Time, event.LastTimestamp.Time, event.CreationTimestamp.Time)
	}
	slices.SortFunc(events, func(a, b corev1.Event) int { return cmp.Or(last(b).Compare(last(a)), cmp.Compare(b.Name, a.Name)) })
	for _, event := range events[:min(len(events), eventsOnPage)] {
		rows = append(rows, eventRow{
			Age: duration.ShortHumanDuration(max(now.Sub(last(event)), 0)), At: instant(last(event)),
			Reason: event.Reason, Message: messageForReviewers(app, event.Message), Warning: event.Type == corev1.EventTypeWarning,
		})
	}
	return rows
}
