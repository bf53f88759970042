package console

import (
	"context"
	"net/url"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// action is one thing that an operator can do to a preview.
type action struct {
	// reason is the reason of the event that records the action.
	reason string
	// ask returns what the visitor must agree to first, if anything.
	ask func(*v1alpha1.PreviewApp, url.Values) *question
	do  func(context.Context, *v1alpha1.PreviewApp, url.Values) (actionResult, error)
}

// actionResult is what an action has done.
type actionResult struct {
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

// confirmations holds what a preview's page says after each action.
var confirmations = map[string]string{
	"extend": "You have extended it.", "wake": "You have woken it.", "restart": "You have restarted it.",
	"rerun": "You have asked for it to run again.", "revoke": "You have revoked all of its links.",
}

func (c *Console) actions() map[string]action {
	type preview = *v1alpha1.PreviewApp
	return map[string]action{
		"extend": {reason: "Extended", do: c.extend},
		"wake": {reason: "Woken", do: func(ctx context.Context, p preview, _ url.Values) (actionResult, error) {
			return actionResult{text: "woke it"}, c.cluster.Wake(ctx, p)
		}},
		"restart": {reason: "Restarted", ask: askRestart, do: func(ctx context.Context, p preview, _ url.Values) (actionResult, error) {
			successor, err := c.cluster.Restart(ctx, p)
			return actionResult{text: "restarted it", successor: successor}, err
		}},
		"rerun": {reason: "JobRerun", ask: askRerun, do: func(ctx context.Context, p preview, form url.Values) (actionResult, error) {
			_, err := c.cluster.Rerun(ctx, p, actions.NameToRerun(p, form.Get("job")))
			return actionResult{text: "asked for " + form.Get("job") + " to run again"}, err
		}},
		"share": {reason: "Shared", do: c.share},
		"revoke": {reason: "SharesRevoked", do: func(ctx context.Context, p preview, _ url.Values) (actionResult, error) {
			_, err := c.cluster.Revoke(ctx, p)
			return actionResult{text: "revoked all of its shares"}, err
		}},
		"delete": {reason: "Deleted", ask: askDelete, do: func(ctx context.Context, p preview, _ url.Values) (actionResult, error) {
			return actionResult{text: "deleted it"}, c.cluster.Delete(ctx, p)
		}},
	}
}

// extend waits for the manager's answer, since only that shows whether PREVIEW_MAX_LIFETIME allows the new deadline.
func (c *Console) extend(ctx context.Context, preview *v1alpha1.PreviewApp, form url.Values) (actionResult, error) {
	by, err := settings.ParseDuration(form.Get("by"))
	if err == nil {
		preview, err = c.cluster.Extend(ctx, preview, by)
	}
	if err != nil {
		return actionResult{}, err
	}
	done := actionResult{text: "extended it by " + duration.HumanDuration(by)}
	answered := c.awaitCache(ctx, preview.Name, func(latest *v1alpha1.PreviewApp) bool { return latest.Status.ObservedGeneration >= preview.Generation })
	if answered != nil && answered.Status.RequestedExpiresAt != nil {
		done.text = "asked for " + duration.HumanDuration(by) + " more, but PREVIEW_MAX_LIFETIME ends it on " + instant(answered.Status.ExpiresAt.Time)
	}
	return done, nil
}

func (c *Console) share(ctx context.Context, preview *v1alpha1.PreviewApp, form url.Values) (actionResult, error) {
	span, err := settings.ParseDuration(form.Get("for"))
	if !c.settings.Sharing {
		err = actions.ErrSharingOff
	}
	if err != nil {
		return actionResult{}, err
	}
	share, err := c.cluster.Share(ctx, preview, span)
	return actionResult{text: "shared it until " + instant(share.End), share: &share}, err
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
	name := actions.NameToRerun(preview, job)
	if _, isCheck := status.Check(preview, name); isCheck || status.JobState(preview, name) != status.JobDone && !status.Workload(preview, name).Completed {
		return nil
	}
	return &question{
		frame: frame{Title: "Run " + job + " again?"}, Button: "Run it again", Job: job,
		Text: "It has already succeeded in " + preview.Name + ". A job that loads data may replace or repeat what is there.",
	}
}
