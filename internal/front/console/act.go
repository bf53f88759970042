package console

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	eventutil "k8s.io/client-go/tools/record/util"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

// act serves the form of one action: it asks first if the action destroys data, runs it, and records who did.
func (c *Console) act(v *visit, name string, a action) {
	// A visitor who leaves must not stop an action halfway, or lose its event.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.Context()), 30*time.Second)
	defer cancel()
	app, err := c.app(ctx, v1alpha1.KindPreviewApp, v.PathValue("name"))
	if err = errors.Join(err, v.ParseForm()); err != nil {
		v.tell(http.StatusBadRequest, "Nothing was done", err.Error())
		return
	}
	// A form holds the UID of the preview that its page showed. So a page that was left open cannot erase the data of a later preview of that name.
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
	case confirmations[name] == "":
		v.redirect("/")
	default:
		v.redirect(path + "?done=" + name)
	}
}

func (v *visit) name() string { return cmp.Or(v.Who, "Someone with a port-forward to the console") }

// record leaves an event about an action. It writes to the log as well, since Kubernetes keeps an event for only an hour.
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
		// Only EventTime has fractions of a second, which the page needs to order this event among the manager's.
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
