package console

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	logLines = 1000
	// mostLogReaders bounds the console's memory, and the load that it puts on kubelets.
	mostLogReaders = 16
)

type logPage struct {
	frame
	summary
	Workload               string
	Workloads, Pods, Views []choice
	// Check is set for the log of a check.
	Check *checkRow
	// Note stands in for a log that is not there.
	Text, Note string
	Lines, KiB int
}

type choice struct {
	Label, Path string
	Chosen      bool
}

func logsPath(app v1alpha1.App, w workload.Workload) string {
	return pathOf(app.AppKind(), app.GetName()) + "/logs/" + w.Label()
}

func (c *Console) logs(v *visit, kind string) {
	app, err := c.app(v.Context(), kind, v.PathValue("name"))
	if err != nil || app == nil {
		v.redirect(pathOf(kind, v.PathValue("name")))
		return
	}
	w, err := actions.WorkloadByLabel(app, v.PathValue("workload"))
	if err != nil {
		v.tell(http.StatusNotFound, "No such workload", err.Error()+".")
		return
	}
	shown := workload.Shown(app, w.Name)
	page := logPage{frame: v.frame(shown + " of " + app.GetName()), summary: summarize(app, surroundings{}), Workload: shown, Lines: logLines, KiB: actions.MostLogBytes >> 10}
	for _, other := range workload.All(app.AppSpec()) {
		page.Workloads = append(page.Workloads, choice{workload.Shown(app, other.Name), logsPath(app, other), other.Label() == w.Label()})
	}
	for _, check := range page.Checks() {
		if w.IsCheck() && check.Name == shown {
			page.Check = &check
		}
	}
	ctx, cancel := context.WithTimeout(v.Context(), 10*time.Second)
	defer cancel()
	select {
	case c.logReaders <- struct{}{}:
		defer func() { <-c.logReaders }()
		err = c.readLog(ctx, &page, w, v.URL.Query())
	case <-ctx.Done():
		err = errors.New("too many are being read at once")
	}
	if err != nil {
		page.Note = fmt.Sprintf("The log cannot be read: %v.", err)
	}
	render(v, http.StatusOK, "logs.html", page)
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

func whyNoPod(app v1alpha1.App, w workload.Workload) string {
	switch {
	case status.Expired(app):
		return "The preview has expired, and its logs have gone with its pods."
	case status.Asleep(app) && !w.IsJob():
		return "It is asleep, and a log lasts only as long as its pod. Wake it to see a new one."
	case w.IsCheck() && status.JobState(app, w.Name).Ended():
		return "It has ended, and no pod with its log is left. Run it again for a new one."
	case w.IsJob() && status.JobState(app, w.Name) == status.JobDone, status.Workload(app, w.Label()).Completed:
		return "It has succeeded, and its pod has since been removed."
	default:
		return "No pod of " + workload.Shown(app, w.Name) + " has started, so there is no log yet."
	}
}
