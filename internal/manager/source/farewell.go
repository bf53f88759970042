package source

import (
	"cmp"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
)

const (
	// farewellTime is how long the last reports of a deleted source are tried.
	farewellTime = time.Hour
	// secretGrace is how long before its source a Secret may be deleted and still serve for those reports. One kubectl delete often removes both.
	secretGrace = time.Minute
)

// farewell holds the last reports of a deleted source. No finalizer keeps the source, so they exist only in memory.
type farewell struct {
	messages map[subject]message
	until    time.Time
}

// reportDeletion tells a deleted source's requests that their previews are gone, and then forgets the source.
// The terminating source is empty if it has gone altogether.
func (r *Reconciler) reportDeletion(ctx context.Context, name string, terminating *v1alpha1.PreviewSource) reconcile.Result {
	entry, _ := r.sessions.Load(name)
	remembered, known := entry.(*session)
	now := r.Clock.Now()
	if known && remembered.farewell == nil {
		p := &pass{Reconciler: r, remembered: remembered, seen: pullrequest.Situation{Source: remembered.source, Now: now}}
		remembered.farewell = p.composeFarewell(ctx, slices.Contains(terminating.Finalizers, metav1.FinalizerOrphanDependents))
	}
	if known && remembered.farewell != nil && now.Before(remembered.farewell.until) {
		// The reporter asks for a pass whenever it has done what it can.
		if progress := remembered.connection.reporter.offer(remembered.farewell.messages); progress.open.Len() > 0 {
			return loop.RequeueAt(cmp.Or(progress.retry, remembered.farewell.until), now)
		}
	}
	r.forget(name)
	return reconcile.Result{}
}

// composeFarewell returns nil if there are no credentials to send one with.
func (p *pass) composeFarewell(ctx context.Context, orphans bool) *farewell {
	remembered, status := p.remembered, &p.seen.Source.Status
	if remembered.connection == nil {
		if remembered.lastForge == nil || p.seen.Now.Sub(remembered.disconnected) > secretGrace {
			return nil
		}
		remembered.connection = p.newConnection(remembered.lastForge, "")
	}
	reports := map[int64]pullrequest.Report{}
	for _, ended := range status.Ended {
		reports[ended.Number] = pullrequest.DescribeEnd(p.seen.Source, ended)
	}
	for _, entry := range status.PullRequests {
		if hasComment(entry) {
			reports[entry.Number] = pullrequest.DescribeSourceDeleted(p.seen.Source, entry.Number, entry.Preview != "" && (orphans || p.isOrphan(ctx, entry.Preview)))
		}
	}
	status.PullRequests = nil // No preview is about to return, so each one's commit gets its last status.
	p.noteEndedCommits()
	return &farewell{messages: p.messages(reports), until: p.seen.Now.Add(farewellTime)}
}

// isOrphan reports whether a preview has been released from its source, as by kubectl delete --cascade=orphan.
func (p *pass) isOrphan(ctx context.Context, name string) bool {
	var preview v1alpha1.PreviewApp
	return p.Client.Get(ctx, client.ObjectKey{Namespace: p.seen.Source.Namespace, Name: name}, &preview) == nil && metav1.GetControllerOf(&preview) == nil
}
