package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	logLines = 1000
	// linesOfEachPod applies where all workloads are shown together.
	linesOfEachPod = 200
	// mostLogReaders bounds the console's memory, and the load that it puts on kubelets.
	mostLogReaders = 16
)

type logPage struct {
	frame
	summary
	UID types.UID
	// Label is empty for the logs of all workloads.
	Workload, Label        string
	Workloads, Pods, Views []choice
	// Check is set for the log of a check.
	Check *checkRow
	// Note stands in for a log that is not there.
	Text, Note string
	Lines, KiB int
	// KeepsLines is true if an open page is to keep the lines that it has, since they cannot be read again now.
	KeepsLines bool
	CanWake    bool
}

type choice struct {
	Label, Path string
	Chosen      bool
}

func logsPath(app v1alpha1.App, w workload.Workload) string {
	return pathOf(app.AppKind(), app.GetName()) + "/logs/" + w.Label()
}

func allLogsPath(app v1alpha1.App) string { return pathOf(app.AppKind(), app.GetName()) + "/logs" }

// logs shows the log of the workload that the path names, or else those of all workloads together.
func (c *Console) logs(v *visit, kind string) {
	app, err := c.app(v.Context(), kind, v.PathValue("name"))
	if err != nil || app == nil {
		v.redirect(pathOf(kind, v.PathValue("name")))
		return
	}
	page := logPage{summary: summarize(app, surroundings{}), UID: app.GetUID(), Workload: "all workloads", Lines: logLines, KiB: actions.MostLogBytes >> 10}
	var w workload.Workload
	if label := v.PathValue("workload"); label != "" {
		if w, err = actions.WorkloadByLabel(app, label); err != nil {
			v.tell(http.StatusNotFound, "No such workload", err.Error()+".")
			return
		}
		page.Workload, page.Label = workload.Shown(app, w.Name), w.Label()
	}
	page.frame, page.Workloads = c.frame(v, page.Workload+" of "+app.GetName()), []choice{{"All", allLogsPath(app), page.Label == ""}}
	for _, other := range workload.All(app.AppSpec()) {
		page.Workloads = append(page.Workloads, choice{workload.Shown(app, other.Name), logsPath(app, other), other.Label() == page.Label})
	}
	for _, check := range page.Checks() {
		if w.IsCheck() && check.Name == page.Workload {
			page.Check = &check
		}
	}
	ctx, cancel := context.WithTimeout(v.Context(), 10*time.Second)
	defer cancel()
	err = c.asLogReader(ctx, func() error {
		if page.Label == "" {
			return c.readAllLogs(ctx, &page)
		}
		return c.readLog(ctx, &page, w, v.URL.Query())
	})
	if err != nil {
		page.Note, page.KeepsLines = fmt.Sprintf("The log cannot be read: %v.", err), true
	}
	if preview, isPreview := app.(*v1alpha1.PreviewApp); isPreview && !w.IsJob() {
		page.CanWake = status.Asleep(preview)
		c.keepAwake(ctx, preview)
	}
	page.KeepsLines = page.KeepsLines || status.Asleep(app) || status.Expired(app)
	render(v, http.StatusOK, "logs.html", page)
}

// keepAwake counts the reading of a log as a visit, since sleep would end the log. It wakes nothing, and writes once in a third of the idle time.
func (c *Console) keepAwake(ctx context.Context, preview *v1alpha1.PreviewApp) {
	idle := lifecycle.IdleTime(preview)
	if idle > 0 && !status.Asleep(preview) && !status.Expired(preview) && time.Since(lifecycle.LastActive(preview, time.Time{})) > idle/3 {
		_ = c.cluster.Wake(ctx, preview) // The page's next update tries again.
	}
}

// asLogReader runs read once there is a slot for it.
func (c *Console) asLogReader(ctx context.Context, read func() error) error {
	select {
	case c.logReaders <- struct{}{}:
		defer func() { <-c.logReaders }()
		return read()
	case <-ctx.Done():
		return errors.New("too many are being read at once")
	}
}

// readAllLogs merges the workloads' last lines by their times, within the bounds of one log.
func (c *Console) readAllLogs(ctx context.Context, page *logPage) error {
	lines, err := c.cluster.AllLogs(ctx, page.app, linesOfEachPod)
	var shown []string
	room := actions.MostLogBytes
	for _, line := range slices.Backward(lines[max(len(lines)-logLines, 0):]) {
		text := line.Name + " | " + actions.PlainLog(line.Text) + "\n"
		if room -= len(text); room < 0 && len(shown) > 0 {
			break
		}
		shown = append(shown, text)
	}
	slices.Reverse(shown)
	if page.Text = strings.Join(shown, ""); page.Text == "" {
		page.Note = cmp.Or(whyNoLogs(page.app), "No workload has written anything yet.")
	}
	return err
}

// readLog reads the log of the pod that the query names, if that is one of the workload's own.
// Otherwise it reads the newest pod's, since that is the one that a failure is about.
func (c *Console) readLog(ctx context.Context, page *logPage, w workload.Workload, query url.Values) error {
	pods, err := c.cluster.PodsWithLogs(ctx, page.app, w.Label())
	if err != nil {
		return err
	}
	if len(pods) == 0 {
		page.Note = whyNoPod(page.app, w)
		return nil
	}
	slices.Reverse(pods)
	pod, path := &pods[max(slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Name == query.Get("pod") }), 0)], logsPath(page.app, w)
	for _, other := range pods {
		label := "Pod " + other.Name[max(len(other.Name)-5, 0):] + ", " + duration.ShortHumanDuration(max(time.Since(other.CreationTimestamp.Time), 0)) + " old"
		page.Pods = append(page.Pods, choice{label, path + "?pod=" + other.Name, other.Name == pod.Name})
	}
	container := actions.ContainerToRead(pod, w.Name)
	page.Workload = actions.Writer(page.app, w.Name, container)
	crashed := container.LastTerminationState.Terminated != nil
	ofCrash := crashed && query.Has("crash")
	if own := path + "?pod=" + pod.Name; crashed {
		page.Views = []choice{{"Live", own, !ofCrash}, {"Last crash", own + "&crash", ofCrash}}
	}
	// Until a crashed container is restarted, Kubernetes counts its log as the present one, and not the previous.
	text, err := c.cluster.Tail(ctx, pod, corev1.PodLogOptions{Container: container.Name, TailLines: new(int64(logLines)), Previous: ofCrash && container.State.Terminated == nil})
	if err != nil {
		return err
	}
	if page.Text = actions.PlainLog(text); page.Text == "" {
		page.Note = "It has written nothing."
	}
	return nil
}

// whyNoLogs is empty for an app that is awake.
func whyNoLogs(app v1alpha1.App) string {
	switch {
	case status.Expired(app):
		return "The preview has expired, and its logs have gone with its pods."
	case status.Asleep(app):
		return "It is asleep, and a log lasts only as long as its pod. Wake it to see a new one."
	default:
		return ""
	}
}

func whyNoPod(app v1alpha1.App, w workload.Workload) string {
	switch {
	case status.Expired(app), status.Asleep(app) && !w.IsJob():
		return whyNoLogs(app)
	case w.IsCheck() && status.JobState(app, w.Name).Ended():
		return "It has ended, and no pod with its log is left. Run it again for a new one."
	case w.IsJob() && status.JobState(app, w.Name) == status.JobDone, status.Workload(app, w.Label()).Completed:
		return "It has succeeded, and its pod has since been removed."
	default:
		return "No pod of " + workload.Shown(app, w.Name) + " has started, so there is no log yet."
	}
}
