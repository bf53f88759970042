package console

import (
	"context"
	"errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
)

// dataOf tells apart the three forms that restart a preview: Restart, Restore and Start empty.
func dataOf(sent form) actions.Data {
	return actions.Data{Snapshot: sent.Get("snapshot"), Empty: sent.Has("empty")}
}

// askRestart says what the preview would start with. If its own snapshot has become unusable, it offers to start empty instead.
func (c *Console) askRestart(ctx context.Context, preview *v1alpha1.PreviewApp, sent form) (*question, error) {
	snapshot, err := c.cluster.PlanRestart(ctx, preview, dataOf(sent))
	_, unusable := errors.AsType[actions.UnusableError](err)
	q := &question{frame: frame{Title: "Restart " + preview.Name + "?"}, Button: "Erase its data and restart"}
	switch {
	case unusable && dataOf(sent).Snapshot == "":
		sent.Set("empty", "yes")
		q.Text = err.Error() + ". "
	case err != nil:
		return nil, err
	}
	if warning := c.cluster.BaselineWarning(ctx, preview, dataOf(sent)); warning != "" {
		q.Text += warning + " "
	}
	if q.Text == "" && status.Expired(preview) {
		return nil, nil // Its data has gone already.
	}
	if sent.Has("empty") {
		q.Title, q.Button = "Start "+preview.Name+" empty?", "Erase its data and start empty"
	} else if dataOf(sent).Snapshot != "" {
		q.Title, q.Button = "Restore "+preview.Name+" from "+snapshot+"?", "Erase its data and restore"
	}
	if snapshot == "" {
		q.Text += "It starts with no data. Its databases and uploads are erased, it gets new passwords, and its shared links end."
	} else {
		q.Text += "It starts with the data and passwords of snapshot " + snapshot + ". Its present databases and uploads are erased, and its shared links end."
	}
	q.Text += " This cannot be undone."
	return q, nil
}

func (c *Console) restart(ctx context.Context, preview *v1alpha1.PreviewApp, sent form) (actionResult, error) {
	successor, err := c.cluster.RestartWith(ctx, preview, dataOf(sent))
	if err != nil {
		return actionResult{}, err
	}
	with := " with no data"
	if snapshot := status.WantedSnapshot(successor); snapshot != "" {
		with = " from snapshot " + snapshot
	}
	done := did("restarted it"+with, "You have restarted "+preview.Name+with+".")
	done.created = successor
	return done, nil
}
