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

// LastActive is until when the app counts as in use: by the routers' report, or because someone has asked to keep it awake.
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

// Visited reports whether the last request, which counts until lastActive, is less than the idle time ago.
func Visited(app v1alpha1.App, lastActive, now time.Time) bool {
	return now.Before(lastActive.Add(IdleTime(app)))
}

// SleepsAt is when the app is due to sleep, unless it is used after lastActive. It is not while a
// start or a job is under way, or the present spec has yet to be looked at.
func SleepsAt(app v1alpha1.App, lastActive time.Time) (at time.Time, sleeps bool) {
	idleSince := app.AppStatus().IdleSince
	if IdleTime(app) == 0 || !status.Current(app) || idleSince == nil {
		return time.Time{}, false
	}
	// Status drops fractions of a second; the extra one keeps sleep from coming early.
	return later(idleSince.Add(time.Second), lastActive).Add(IdleTime(app)), true
}

// Idle reports whether the app is due to sleep now.
func Idle(app v1alpha1.App, lastActive, now time.Time) bool {
	at, sleeps := SleepsAt(app, lastActive)
	return sleeps && !now.Before(at)
}
