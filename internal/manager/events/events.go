// Package events records Kubernetes events for the reconcilers.
package events

import (
	"strings"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The reasons of events that are no condition's.
const (
	Repaired           = "Repaired"
	RepairsSlowed      = "RepairsSlowed"
	ActivityUnwritable = "ActivityUnwritable"
	PreviewCreated     = "PreviewCreated"
	PreviewDeleted     = "PreviewDeleted"
)

// Recorder records events. Status tells all that a Normal one does, so in a crowd those are dropped.
type Recorder struct {
	recorder events.EventRecorder
	routine  *rate.Limiter
}

// NewRecorder makes one, which all reconcilers share.
func NewRecorder(recorder events.EventRecorder) *Recorder {
	return &Recorder{recorder: recorder, routine: rate.NewLimiter(2, 50)}
}

func (r *Recorder) send(object client.Object, eventType, reason, message string) {
	const longest = 1000 // The API server refuses a note of more than 1 KiB.
	r.recorder.Eventf(object, nil, eventType, reason, "Reconcile", "%s", strings.ToValidUTF8(message[:min(len(message), longest)], ""))
}

// Normal records an event, unless there is a crowd.
func (r *Recorder) Normal(object client.Object, reason, message string) {
	if r.routine.Allow() {
		r.send(object, corev1.EventTypeNormal, reason, message)
	}
}

// Warn always records an event.
func (r *Recorder) Warn(object client.Object, reason, message string) {
	r.send(object, corev1.EventTypeWarning, reason, message)
}
