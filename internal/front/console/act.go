package console

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/apimachinery/pkg/util/wait"
	eventutil "k8s.io/client-go/tools/record/util"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// action is one thing that an operator can do to a preview.
type action struct {
	// reason is that of the event which it leaves.
	reason string
	// ask returns what the visitor must agree to first, if anything.
	ask func(*v1alpha1.PreviewApp, url.Values) *question
	do  func(context.Context, *v1alpha1.PreviewApp, url.Values) (deed, error)
}

// deed is what an action has done.
type deed struct {
	// text follows the visitor's name in the event.
	text string
	// successor is the preview that has taken this one's place, if the action has made it.
	successor *v1alpha1.PreviewApp
	share     *actions.Share
}

// question is a page that asks before data is destroyed.
type question struct {
	frame
	Text, Button, Path, Action, Job string
	UID                             types.UID
}

type sharePage struct {
	frame
	actions.Share
	Path, Until string
}

// outcomes holds what a preview's page says after each action.
var outcomes = map[string]string{
	"extend": "You have extended it.", "wake": "You have woken it.", "restart": "You have restarted it.",
	"rerun": "You have asked for the job to run again.", "revoke": "You have revoked all of its links.",
}

func (c *Console) actions() map[string]action {
	type preview = *v1alpha1.PreviewApp
	return map[string]action{
		"extend": {reason: "Extended", do: c.extend},
		"wake": {reason: "Woken", do: func(ctx context.Context, p preview, _ url.Values) (deed, error) {
			return deed{text: "woke it"}, c.cluster.Wake(ctx, p)
		}},
		"restart": {reason: "Restarted", ask: askRestart, do: func(ctx context.Context, p preview, _ url.Values) (deed, error) {
			successor, err := c.cluster.Restart(ctx, p)
			return deed{text: "restarted it", successor: successor}, err
		}},
		"rerun": {reason: "JobRerun", ask: askRerun, do: func(ctx context.Context, p preview, form url.Values) (deed, error) {
			_, err := c.cluster.Rerun(ctx, p, form.Get("job"))
			return deed{text: "asked for " + form.Get("job") + " to run again"}, err
		}},
		"share": {reason: "Shared", do: c.share},
		"revoke": {reason: "SharesRevoked", do: func(ctx context.Context, p preview, _ url.Values) (deed, error) {
			_, err := c.cluster.Revoke(ctx, p)
			return deed{text: "revoked all of its shares"}, err
		}},
		"delete": {reason: "Deleted", ask: askDelete, do: func(ctx context.Context, p preview, _ url.Values) (deed, error) {
			return deed{text: "deleted it"}, c.cluster.Delete(ctx, p)
		}},
	}
}

// extend waits for the operator's answer, since only that tells whether the cap allows it.
func (c *Console) extend(ctx context.Context, preview *v1alpha1.PreviewApp, form url.Values) (deed, error) {
	by, err := settings.ParseDuration(form.Get("by"))
	if err == nil {
		preview, err = c.cluster.Extend(ctx, preview, by)
	}
	if err != nil {
		return deed{}, err
	}
	done := deed{text: "extended it by " + duration.HumanDuration(by)}
	answered := c.awaitCache(ctx, preview.Name, func(latest *v1alpha1.PreviewApp) bool { return latest.Status.ObservedGeneration >= preview.Generation })
	if answered != nil && answered.Status.RequestedExpiresAt != nil {
		done.text = "asked for " + duration.HumanDuration(by) + " more, but PREVIEW_MAX_LIFETIME ends it on " + instant(answered.Status.ExpiresAt.Time)
	}
	return done, nil
}

func (c *Console) share(ctx context.Context, preview *v1alpha1.PreviewApp, form url.Values) (deed, error) {
	span, err := settings.ParseDuration(form.Get("for"))
	if !c.settings.Sharing {
		err = actions.ErrSharingOff
	}
	if err != nil {
		return deed{}, err
	}
	share, err := c.cluster.Share(ctx, preview, span)
	return deed{text: "shared it until " + instant(share.End), share: &share}, err
}

func askRestart(preview *v1alpha1.PreviewApp, _ url.Values) *question {
	if status.Expired(preview) {
		return nil // Its data has gone already.
	}
	return &question{
		frame: frame{Title: "Restart " + preview.Name + "?"}, Button: "Erase its data and restart",
		Text: "It starts afresh. Its databases and uploads are erased, it gets new passwords, and its shared links end. This cannot be undone.",
	}
}

func askDelete(preview *v1alpha1.PreviewApp, _ url.Values) *question {
	q := &question{frame: frame{Title: "Delete " + preview.Name + "?"}, Button: "Delete it", Text: "It goes with all of its data. This cannot be undone."}
	if lifecycle.SourceOf(preview) != "" {
		q.Text += " While its request is open, its source starts it again, with empty data. Close the request to be rid of it."
	}
	return q
}

func askRerun(preview *v1alpha1.PreviewApp, form url.Values) *question {
	job := form.Get("job")
	if status.JobState(preview, job) != status.JobDone {
		return nil
	}
	return &question{
		frame: frame{Title: "Run " + job + " again?"}, Button: "Run it again", Job: job,
		Text: "It has already succeeded in " + preview.Name + ". A job that loads data may replace or repeat what is there.",
	}
}

func (c *Console) act(v *visit, name string, a action) {
	// A visitor who leaves must not stop an action halfway, or lose its event.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.Context()), 30*time.Second)
	defer cancel()
	app, err := c.app(ctx, v1alpha1.KindPreviewApp, v.PathValue("name"))
	if err = errors.Join(err, v.ParseForm()); err != nil {
		v.tell(http.StatusBadRequest, "Nothing was done", err.Error())
		return
	}
	// A form names the preview that its page showed, so one that was left open cannot erase a successor's data.
	preview, _ := app.(*v1alpha1.PreviewApp)
	if seen := v.PostForm.Get("uid"); preview == nil || seen != "" && seen != string(preview.UID) {
		v.tell(http.StatusConflict, "Nothing was done", actions.GoneError(v.PathValue("name")).Error()+".")
		return
	}
	path := pathOf(v1alpha1.KindPreviewApp, preview.Name)
	if a.ask != nil && v.PostForm.Get("confirm") != "yes" {
		if q := a.ask(preview, v.PostForm); q != nil {
			q.Visitor, q.Path, q.Action, q.UID = v.Visitor, path, name, preview.UID
			render(v, http.StatusOK, "question.html", *q)
			return
		}
	}
	done, err := a.do(ctx, preview, v.PostForm)
	if _, lost := errors.AsType[actions.LostError](err); lost {
		c.record(ctx, preview, "Deleted", v.name()+" deleted it, in a restart that failed.")
		v.tell(http.StatusInternalServerError, "Copy this before you leave", err.Error())
		return
	} else if err != nil {
		v.tell(http.StatusConflict, "Nothing was done", err.Error()+".")
		return
	}
	c.record(ctx, cmp.Or(done.successor, preview), a.reason, v.name()+" "+done.text+".")
	c.awaitCache(ctx, preview.Name, func(latest *v1alpha1.PreviewApp) bool { return latest.ResourceVersion != preview.ResourceVersion })
	switch {
	case done.share != nil:
		render(v, http.StatusOK, "share.html", sharePage{frame: frame{Title: "A link to " + preview.Name, Visitor: v.Visitor}, Share: *done.share, Path: path, Until: instant(done.share.End)})
	case outcomes[name] == "":
		v.redirect("/")
	default:
		v.redirect(path + "?done=" + name)
	}
}

func (v *visit) name() string { return cmp.Or(v.Who, "Someone with a port-forward to the console") }

// record writes to the log as well, since Kubernetes keeps an event for only an hour.
func (c *Console) record(ctx context.Context, preview *v1alpha1.PreviewApp, reason, text string) {
	slog.Info("Action", "preview", preview.Name, "reason", reason, "message", text)
	now := time.Now()
	err := c.cluster.Client.Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: preview.Namespace, Name: eventutil.GenerateEventName(preview.Name, now.UnixNano())},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.KindPreviewApp, Namespace: preview.Namespace, Name: preview.Name, UID: preview.UID,
		},
		Type: corev1.EventTypeNormal, Reason: reason, Message: text, Source: corev1.EventSource{Component: v1alpha1.ConsoleName},
		FirstTimestamp: metav1.NewTime(now), LastTimestamp: metav1.NewTime(now), Count: 1,
		// Only this time has fractions of a second, which order it among the operator's events.
		EventTime: metav1.NewMicroTime(now), Action: reason, ReportingController: v1alpha1.ConsoleName, ReportingInstance: v1alpha1.ConsoleName,
	})
	if err != nil {
		slog.Warn("Cannot record an action's event", "preview", preview.Name, "error", err)
	}
}

// awaitCache gives the cache a moment to show what an action has changed. It returns nil if the preview has gone.
func (c *Console) awaitCache(ctx context.Context, name string, changed func(*v1alpha1.PreviewApp) bool) (latest *v1alpha1.PreviewApp) {
	_ = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, 1500*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		app, err := c.app(ctx, v1alpha1.KindPreviewApp, name)
		latest, _ = app.(*v1alpha1.PreviewApp)
		return latest == nil || changed(latest), err
	})
	return latest
}
