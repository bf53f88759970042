package controller

import (
	"fmt"
	"strings"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
)

// The reasons of events that are no condition's.
const (
	eventRepaired  = "Repaired"
	eventContested = "RepairsSlowed"
	eventCreated   = "PreviewCreated"
	eventDeleted   = "PreviewDeleted"
)

// announcer records events. Status tells all that a Normal one does, so in a crowd those are dropped.
type announcer struct {
	recorder events.EventRecorder
	routine  *rate.Limiter
}

func newAnnouncer(recorder events.EventRecorder) *announcer {
	return &announcer{recorder: recorder, routine: rate.NewLimiter(2, 50)}
}

func (a *announcer) send(object client.Object, eventType, reason, message string) {
	const longest = 1000 // The API server refuses a note of more than 1 KiB.
	a.recorder.Eventf(object, nil, eventType, reason, "Reconcile", "%s", strings.ToValidUTF8(message[:min(len(message), longest)], ""))
}

func (a *announcer) normal(object client.Object, reason, message string) {
	if a.routine.Allow() {
		a.send(object, corev1.EventTypeNormal, reason, message)
	}
}

func (a *announcer) warn(object client.Object, reason, message string) {
	a.send(object, corev1.EventTypeWarning, reason, message)
}

// transition announces a new reason. That an app starts to roll out is no news.
func (a *announcer) transition(before, after v1alpha1.App) {
	ready := after.AppStatus().ReadyCondition()
	switch {
	case ready.Reason == before.AppStatus().ReadyCondition().Reason, ready.Reason == v1alpha1.ReasonRollingOut:
	case after.AppStatus().Phase == v1alpha1.PhaseFailed:
		a.warn(after, ready.Reason, ready.Message)
	default:
		a.normal(after, ready.Reason, ready.Message)
	}
}

func (a *announcer) repairs(app v1alpha1.App, pass *converge.Pass) {
	for _, child := range pass.Repaired {
		repairs.WithLabelValues(child.Kind).Inc()
		a.normal(app, eventRepaired, fmt.Sprintf("Restored %s %s, which had been changed or deleted.", child.Kind, child.Name))
	}
	for _, child := range pass.Contested {
		a.warn(app, eventContested, fmt.Sprintf(
			"Something keeps changing %s %s, so it is now repaired once in %s. Look for another controller, such as an autoscaler.",
			child.Kind, child.Name, converge.RepairInterval))
	}
}
