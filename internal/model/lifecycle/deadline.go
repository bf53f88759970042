// Package lifecycle decides, from an object and a time alone, when an app ends and when it sleeps.
package lifecycle

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// term is what a preview's or a snapshot's deadline depends on.
type term struct {
	created    time.Time
	ttlSeconds int32
	expiresAt  *metav1.Time
	// granted is the deadline in the status. grantedFor is the request that it answers, where the two differ.
	granted, grantedFor *metav1.Time
	expired             bool
}

func termOf(preview *v1alpha1.PreviewApp) term {
	return term{
		created: preview.CreationTimestamp.Time, ttlSeconds: preview.Spec.TTLSeconds, expiresAt: preview.Spec.ExpiresAt,
		granted: preview.Status.ExpiresAt, grantedFor: preview.Status.RequestedExpiresAt, expired: status.Expired(preview),
	}
}

func (t term) requested() time.Time {
	if t.expiresAt != nil {
		return t.expiresAt.Add(time.Second - 1).Truncate(time.Second)
	}
	return t.created.Add(time.Duration(t.ttlSeconds) * time.Second)
}

func (t term) deadline(maxLifetime time.Duration) time.Time {
	requested, limit := t.requested(), t.created.Add(maxLifetime)
	if t.granted != nil {
		if t.expired || t.grantedFor != nil && t.grantedFor.Time.Equal(requested) {
			return t.granted.Time
		}
		limit = later(limit, t.granted.Time)
	}
	if requested.After(limit) {
		return limit
	}
	return requested
}

func (t term) recordEnds(retention time.Duration) (at time.Time, ends bool) {
	if retention == 0 || !t.expired || t.granted == nil {
		return time.Time{}, false
	}
	return later(t.granted.Time, t.created).Add(retention), true
}

// Requested is the deadline that the spec asks for. It is rounded up to the whole second that
// status can hold, so that nothing ends early.
func Requested(preview *v1alpha1.PreviewApp) time.Time { return termOf(preview).requested() }

// Deadline returns the deadline in force. maxLifetime applies only when the spec asks for a new deadline,
// and even then takes away no time that has been granted. So lowering the setting ends no preview early.
func Deadline(preview *v1alpha1.PreviewApp, maxLifetime time.Duration) time.Time {
	return termOf(preview).deadline(maxLifetime)
}

// RecordDeadline writes the deadline in force into the preview's status.
func RecordDeadline(preview *v1alpha1.PreviewApp, maxLifetime time.Duration) {
	deadline, requested := Deadline(preview, maxLifetime), Requested(preview)
	preview.Status.ExpiresAt, preview.Status.RequestedExpiresAt = &metav1.Time{Time: deadline}, nil
	if requested.After(deadline) && !status.Expired(preview) {
		preview.Status.RequestedExpiresAt = &metav1.Time{Time: requested}
	}
}

// Ended reports whether the preview has expired or is due to.
func Ended(preview *v1alpha1.PreviewApp, maxLifetime time.Duration, now time.Time) bool {
	return status.Expired(preview) || !now.Before(Deadline(preview, maxLifetime))
}

// RecordEnds returns when an expired preview, which is kept as a record, is due to be deleted. A retention of zero keeps it for ever.
func RecordEnds(preview *v1alpha1.PreviewApp, retention time.Duration) (at time.Time, ends bool) {
	return termOf(preview).recordEnds(retention)
}

// SourceOf returns the name of the PreviewSource that owns a preview, or "".
func SourceOf(preview metav1.Object) string {
	if owner := metav1.GetControllerOfNoCopy(preview); owner != nil && owner.Kind == v1alpha1.KindPreviewSource {
		return owner.Name
	}
	return ""
}

// KnownDeadline is Deadline for the programs that do not know PREVIEW_MAX_LIFETIME. It returns the deadline in the
// status, or the one that the spec asks for until the manager has answered.
func KnownDeadline(preview *v1alpha1.PreviewApp) time.Time {
	if granted := preview.Status.ExpiresAt; granted != nil && status.Answered(preview) {
		return granted.Time
	}
	return Requested(preview)
}

// Over is Ended for the same programs.
func Over(preview *v1alpha1.PreviewApp, now time.Time) bool {
	return status.Expired(preview) || !now.Before(KnownDeadline(preview))
}

// AwaitsManager reports whether the manager has yet to act on a preview's present spec, or on its deadline.
func AwaitsManager(preview *v1alpha1.PreviewApp, now time.Time) bool {
	return !status.Expired(preview) && (!status.Current(preview) || Over(preview, now))
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
