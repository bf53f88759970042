package source

import (
	"cmp"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
)

const (
	// farewellTime is how long the final reports of a deleted source are tried.
	farewellTime = time.Hour
	// secretGrace is how long before its source a Secret may be deleted and still serve for those reports. One kubectl delete often removes both.
	secretGrace = time.Minute
)

// farewell holds the final reports of a deleted source. No finalizer keeps the source, so they exist only in memory.
type farewell struct {
	messages map[report.Subject]report.Message
	until    time.Time
}

// reportDeletion tells a deleted source's changes that their previews are gone, and then forgets the source.
// The terminating source is empty if the API server no longer has it.
func (r *Reconciler) reportDeletion(ctx context.Context, name string, terminating *v1alpha1.PreviewSource) reconcile.Result {
	if p := (&pass{Reconciler: r, session: r.knownSession(name), now: r.Clock.Now()}); p.session != nil {
		if p.farewell == nil {
			p.farewell = p.composeFarewell(ctx, slices.Contains(terminating.Finalizers, metav1.FinalizerOrphanDependents))
		}
		if p.farewell != nil && p.now.Before(p.farewell.until) {
			// The outbox asks for a pass whenever it has sent all that it can.
			if progress := p.connection.outbox.offer(p.farewell.messages); progress.Pending.Len() > 0 {
				return loop.RequeueAt(cmp.Or(progress.RetryAt, p.farewell.until), p.now)
			}
		}
	}
	r.endSession(name)
	return reconcile.Result{}
}

// composeFarewell returns nil if there are no credentials to send one with.
func (p *pass) composeFarewell(ctx context.Context, orphansAll bool) *farewell {
	if p.connection == nil {
		if p.lastForge == nil || p.now.Sub(p.disconnectedAt) > secretGrace {
			return nil
		}
		p.openConnection(p.lastForge, "")
	}
	p.startReads(previews.Decision{})
	orphans := sets.New[change.Key]()
	for _, listed := range status.Changes(&p.source.Status) {
		if listed.Preview != "" && (orphansAll || p.isOrphan(ctx, listed.Preview)) {
			orphans.Insert(status.KeyOf(listed))
		}
	}
	return &farewell{messages: previews.FinalMessages(p.source, p.entries, orphans), until: p.now.Add(farewellTime)}
}

// isOrphan reports whether a preview has been released from its source, as by kubectl delete --cascade=orphan.
func (p *pass) isOrphan(ctx context.Context, name string) bool {
	var preview v1alpha1.PreviewApp
	return p.Client.Get(ctx, client.ObjectKey{Namespace: p.source.Namespace, Name: name}, &preview) == nil && metav1.GetControllerOf(&preview) == nil
}
