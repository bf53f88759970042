package lifecycle

import (
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// IdleTime is how long the app may go without a request before it sleeps. Zero means never.
func IdleTime(app v1alpha1.App) time.Duration {
	if seconds := app.AppSpec().SleepAfterSeconds; seconds != nil {
		return time.Duration(*seconds) * time.Second
	}
	return 0
}

// SleepsAt is when the app falls asleep, or fell asleep, unless it is used after lastActive.
// An app that is not Ready with its present spec does not sleep.
func SleepsAt(app v1alpha1.App, lastActive time.Time) (at time.Time, sleeps bool) {
	readySince := app.AppStatus().ReadySince
	if IdleTime(app) == 0 || !Settled(app) || readySince == nil {
		return time.Time{}, false
	}
	// Status drops fractions of a second; the extra one keeps sleep from coming early.
	return later(readySince.Add(time.Second), lastActive).Add(IdleTime(app)), true
}

// Waking reports whether the app is on its way back to a spec that was Ready before, with nothing in the way.
func Waking(app v1alpha1.App) bool {
	status := app.AppStatus()
	reason := status.ReadyCondition().Reason
	return status.ReadySince != nil && (reason == v1alpha1.ReasonRollingOut || reason == v1alpha1.ReasonNotListening)
}
