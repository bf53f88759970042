package lifecycle

import (
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// IdleTime is how long the app may go without a request before it sleeps. Zero means never.
func IdleTime(app v1alpha1.App) time.Duration {
	if seconds := app.AppSpec().SleepAfterSeconds; seconds != nil {
		return time.Duration(*seconds) * time.Second
	}
	return 0
}

// LastActive returns until when the app counts as in use. That is the later of the time that the routers have reported,
// and the time until which someone has asked to keep it awake.
func LastActive(app v1alpha1.App, reported time.Time) time.Time {
	asked, _ := time.Parse(time.RFC3339, app.GetAnnotations()[v1alpha1.AnnotationAwakeUntil])
	return later(reported, asked)
}

// Slept is how long the app has slept in all, up to a time.
func Slept(recorded *v1alpha1.AppStatus, until time.Time) time.Duration {
	slept := time.Duration(recorded.SleptSeconds) * time.Second
	if since := recorded.AsleepSince; since != nil {
		slept += max(until.Sub(since.Time), 0)
	}
	return slept
}

// Visited reports whether the app has been in use within its idle time.
func Visited(app v1alpha1.App, lastActive, now time.Time) bool {
	return now.Before(lastActive.Add(IdleTime(app)))
}

// SleepsAt returns when the app is due to sleep, unless it is used after lastActive. There is no such time
// while a start or a job is under way, or while the manager has yet to see the present spec.
func SleepsAt(app v1alpha1.App, lastActive time.Time) (at time.Time, sleeps bool) {
	idleSince := app.AppStatus().IdleSince
	if IdleTime(app) == 0 || !status.Current(app) || idleSince == nil {
		return time.Time{}, false
	}
	// The status holds only whole seconds. The extra second keeps sleep from coming early.
	return later(idleSince.Add(time.Second), lastActive).Add(IdleTime(app)), true
}

// Idle reports whether the app is due to sleep now.
func Idle(app v1alpha1.App, lastActive, now time.Time) bool {
	at, sleeps := SleepsAt(app, lastActive)
	return sleeps && !now.Before(at)
}
