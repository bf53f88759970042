package expiry

import (
	"slices"
	"strconv"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

const (
	// orphanGrace is the time that someone has to adopt an orphan.
	orphanGrace = 30 * time.Minute
	// labelOrphanedAt is the Unix time at which an orphan was found. It is kept on the orphan, so that a new manager does not restart the grace period.
	labelOrphanedAt = "platform.neuralops.ca/orphaned-at"
)

// recordDeletionTime is when to delete an expired preview itself, if this reconciler is to do that at all.
// A source deletes its own previews, because only it knows whether their pull requests are still open.
func recordDeletionTime(preview *v1alpha1.PreviewApp, retention time.Duration) (at time.Time, deletes bool) {
	if lifecycle.SourceOf(preview) != "" || preview.DeletionTimestamp != nil {
		return time.Time{}, false
	}
	return lifecycle.RecordEnds(preview, retention)
}

// orphanPlan is what to do with the orphans of one preview that is over.
type orphanPlan struct {
	mark, delete []client.Object
	// next asks for another pass while a grace period is running.
	next reconcile.Result
}

// planOrphans starts a grace period for each child that has none, and deletes those whose period has passed.
// A pod holds no data, so it gets no period of its own: it is deleted with the last of the children.
func planOrphans(children, pods []client.Object, now time.Time) (plan orphanPlan) {
	for _, child := range children {
		if since, isMarked := orphanedAt(child, now); !isMarked {
			plan.mark = append(plan.mark, child)
		} else if !now.Before(since.Add(orphanGrace)) {
			plan.delete = append(plan.delete, child)
		}
	}
	if len(plan.delete) == len(children) {
		return orphanPlan{delete: slices.Concat(pods, children)}
	}
	plan.next.RequeueAfter = loop.LongestTimer
	return plan
}

// orphanedAt ignores a mark that is malformed or far in the future, which would otherwise keep the orphan for ever.
func orphanedAt(child client.Object, now time.Time) (since time.Time, isMarked bool) {
	seconds, err := strconv.ParseInt(child.GetLabels()[labelOrphanedAt], 10, 64)
	return time.Unix(seconds, 0), err == nil && seconds <= now.Add(loop.LongestTimer).Unix()
}
