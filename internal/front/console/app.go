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
	UID types.UID
	// About is the spec's text for reviewers.
	About string
	// Cause is the message of the trouble, with advice that this visitor can follow.
	Cause string
	Data  *dataSection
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
	Prices *settings.Prices
}

type workloadRow struct {
	Name, Role, State, Tone, Message string
	Logs, Commit                     string
	// CanRerun is true for a job that has ended, and for a workload that has completed or has given way.
	CanRerun bool
}

// rerunForm is the button "Run again".
type rerunForm struct {
	Path, Name string
	UID        types.UID
}

// RerunOf returns the form for a job, a check or another workload, or nil if it cannot run again or the visitor may not act.
func (p appPage) RerunOf(name string, can bool) *rerunForm {
	if !can || !p.CanAct {
		return nil
	}
	return &rerunForm{Path: p.Path, Name: name, UID: p.UID}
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
		c.showMissing(v, name, around)
		return
	}
	page := newAppPage(c.frame(v, name), app, around, c.settings, time.Now())
	page.Events = page.eventRows(events.Items, time.Now())
	if v.Operator && page.Data != nil {
		c.addProgress(v.Context(), app, page.Data)
	}
	render(v, http.StatusOK, "app.html", page)
}

func newAppPage(f frame, app v1alpha1.App, around surroundings, s settings.Settings, now time.Time) appPage {
	page := appPage{
		frame: f, summary: summarize(app, around), UID: app.GetUID(), Asleep: status.Asleep(app), About: app.AppSpec().About,
		CanAct: f.Operator && app.AppKind() == v1alpha1.KindPreviewApp,
		Hosts:  app.AppStatus().URLs, Image: string(app.AppSpec().Image), Usage: around.usage(app, now), Prices: s.Prices,
	}
	page.Spent.add(page.Usage, s.Prices)
	if lastReady := app.AppStatus().Image; lastReady != page.Image {
		page.OldImage = lastReady
	}
	page.Workloads, page.Blamed = page.workloadRows()
	page.Cause = webpage.WithJobAdvice(app, app.AppStatus().ReadyCondition().Message, page.jobAdvice)
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		page.Capped, page.Data = preview.Status.RequestedExpiresAt != nil, newDataSection(preview, page.Usage.StorageGiB > 0, around, now)
		page.CanShare = s.Sharing && preview.Spec.Access != v1alpha1.AccessNone
		for _, end := range slices.Backward(auth.SharesOf(preview, now).Ends()) {
			page.Shares = append(page.Shares, instant(end))
		}
	}
	return page
}

func (c *Console) showMissing(v *visit, name string, around surroundings) {
	page, code := missingPage{frame: c.frame(v, name)}, http.StatusOK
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
func (p appPage) workloadRows() (rows []workloadRow, blamed workloadRow) {
	app := p.app
	if status.Expired(app) {
		return nil, blamed
	}
	for _, w := range workload.WithoutChecks(app.AppSpec()) {
		entry := status.Workload(app, w.Label())
		reason := cmp.Or(entry.Reason, v1alpha1.ReasonRollingOut) // The manager has yet to see a workload that is not listed.
		_, gaveWay := app.AppStatus().FailedVersion(w.Label())
		row := workloadRow{
			Name: workload.Shown(app, w.Name), Role: roles[w.Role], State: cmp.Or(status.StateOf(entry), reason), Tone: webpage.Tone(status.PhaseOf(reason)), Logs: logsPath(app, w), Commit: p.Commits.Of(w.Name),
			CanRerun: w.IsJob() && status.JobState(app, w.Name).Ended() || entry.Completed || gaveWay,
		}
		if entry.JobFailure != "" {
			row.Message = entry.JobFailure + " " + p.jobAdvice(entry)
		} else if reason != v1alpha1.ReasonSleeping {
			row.Message = entry.Detail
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

// jobAdvice gives the ways out of a failed job that this visitor has.
func (p appPage) jobAdvice(entry v1alpha1.WorkloadStatus) string {
	advice := "A new image or a change to the job tries again."
	if p.CanAct {
		advice = "A new image or a change to the job tries again, as does “Run again”."
	}
	switch {
	case !entry.JobHasLog:
		return advice
	case p.Operator:
		return "Its log says why. " + advice
	default:
		return "Ask an operator for its log. " + advice
	}
}

// eventRows returns the latest events, the newest first.
func (p appPage) eventRows(events []corev1.Event, now time.Time) (rows []eventRow) {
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
			Reason: event.Reason, Message: webpage.WithJobAdvice(p.app, event.Message, p.jobAdvice), Warning: event.Type == corev1.EventTypeWarning,
		})
	}
	return rows
}
