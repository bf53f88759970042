// Package events records Kubernetes events for the reconcilers.
package events

import (
	"strings"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The reasons that only events have. Other events take their reason from a condition.
const (
	Repaired           = "Repaired"
	RepairsSlowed      = "RepairsSlowed"
	ActivityUnwritable = "ActivityUnwritable"
	StoreUnavailable   = "StoreUnavailable"
	PreviewCreated     = "PreviewCreated"
	PreviewDeleted     = "PreviewDeleted"
)

// Recorder records events. A Normal event says nothing that the status does not, so those are dropped when there are too many.
type Recorder struct {
	recorder    events.EventRecorder
	normalLimit *rate.Limiter
}

// NewRecorder makes the Recorder that all reconcilers share.
func NewRecorder(recorder events.EventRecorder) *Recorder {
	return &Recorder{recorder: recorder, normalLimit: rate.NewLimiter(2, 50)}
}

func (r *Recorder) send(object client.Object, eventType, reason, message string) {
	const longest = 1000 // The API server refuses a note of more than 1 KiB.
	r.recorder.Eventf(object, nil, eventType, reason, "Reconcile", "%s", strings.ToValidUTF8(message[:min(len(message), longest)], ""))
}

// Normal records an event, unless too many Normal events have been recorded lately.
func (r *Recorder) Normal(object client.Object, reason, message string) {
	if r.normalLimit.Allow() {
		r.send(object, corev1.EventTypeNormal, reason, message)
	}
}

// Warn always records an event.
func (r *Recorder) Warn(object client.Object, reason, message string) {
	r.send(object, corev1.EventTypeWarning, reason, message)
}
