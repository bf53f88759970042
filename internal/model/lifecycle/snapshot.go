package lifecycle

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// formerBaselineGrace is the least time that a snapshot has left when it stops being a baseline. A source may just have given its name to a new preview.
const formerBaselineGrace = time.Hour

func termOfSnapshot(snapshot *v1alpha1.PreviewSnapshot) term {
	return term{
		created: snapshot.CreationTimestamp.Time, ttlSeconds: snapshot.Spec.TTLSeconds, expiresAt: snapshot.Spec.ExpiresAt,
		granted: snapshot.Status.ExpiresAt, grantedFor: snapshot.Status.RequestedExpiresAt, expired: snapshot.Status.Phase == v1alpha1.SnapshotExpired,
	}
}

// RecordSnapshotDeadline writes the deadline in force into a snapshot's status, by the rules of Deadline.
// baselineOf names the source that keeps the snapshot, which then has no deadline.
func RecordSnapshotDeadline(snapshot *v1alpha1.PreviewSnapshot, baselineOf string, maxLifetime time.Duration, now time.Time) {
	t, status := termOfSnapshot(snapshot), &snapshot.Status
	if t.expired {
		return
	}
	deadline := t.deadline(maxLifetime)
	if status.BaselineOf != "" {
		deadline = later(deadline, now.Add(formerBaselineGrace).Truncate(time.Second))
	}
	if status.BaselineOf, status.ExpiresAt, status.RequestedExpiresAt = baselineOf, nil, nil; baselineOf != "" {
		return
	}
	if status.ExpiresAt = (&metav1.Time{Time: deadline}); !deadline.Equal(t.requested()) {
		status.RequestedExpiresAt = &metav1.Time{Time: t.requested()}
	}
}

// SnapshotRecordEnds is RecordEnds for a snapshot.
func SnapshotRecordEnds(snapshot *v1alpha1.PreviewSnapshot, retention time.Duration) (at time.Time, ends bool) {
	return termOfSnapshot(snapshot).recordEnds(retention)
}
