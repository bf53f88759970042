// Package status answers the questions that the manager, the router, the console, the plugin and the reports ask of a status.
// Every program passes the objects that it reads through Upgrade, so the answers need to know only today's form of a status.
package status

import "neuralops.ca/preview-operator/api/v1alpha1"

// PhaseOf returns the phase that a reason belongs to. A reason that is not listed here means Failed.
func PhaseOf(reason string) v1alpha1.Phase {
	switch reason {
	case v1alpha1.ReasonAvailable:
		return v1alpha1.PhaseReady
	case v1alpha1.ReasonSleeping:
		return v1alpha1.PhaseSleeping
	case v1alpha1.ReasonRollingOut, v1alpha1.ReasonWaitingForImage, v1alpha1.ReasonUnschedulable, v1alpha1.ReasonNodeLost,
		v1alpha1.ReasonNotListening, v1alpha1.ReasonSettingUp, v1alpha1.ReasonWaitingForStorage, v1alpha1.ReasonSnapshotting, v1alpha1.ReasonRestoring:
		return v1alpha1.PhaseProvisioning
	default:
		return v1alpha1.PhaseFailed
	}
}

// Expired reports whether the manager has recorded the app's expiry. Nothing undoes that.
func Expired(app v1alpha1.App) bool {
	return app.AppStatus().Phase == v1alpha1.PhaseExpired
}

// Current reports whether the status describes the present spec.
func Current(app v1alpha1.App) bool {
	return app.AppStatus().ObservedGeneration == app.GetGeneration()
}

// Answered reports whether the manager has nothing to add about the present spec. It ignores edits to an expired preview.
func Answered(app v1alpha1.App) bool { return Current(app) || Expired(app) }

// Settled reports whether every workload runs the present spec, or did until it fell asleep.
func Settled(app v1alpha1.App) bool {
	phase := app.AppStatus().Phase
	return Current(app) && (phase == v1alpha1.PhaseReady || phase == v1alpha1.PhaseSleeping)
}

// Failed reports whether the present spec has failed.
func Failed(app v1alpha1.App) bool {
	return Current(app) && app.AppStatus().Phase == v1alpha1.PhaseFailed
}

// Asleep reports whether the app has been put to sleep. Its phase may be another, since a failed app sleeps too.
func Asleep(app v1alpha1.App) bool { return app.AppStatus().Sleep != nil }

// Waking reports whether the app is starting a spec that has been Ready before, and has met no obstacle.
func Waking(app v1alpha1.App) bool {
	reason := app.AppStatus().ReadyCondition().Reason
	return app.AppStatus().ReadySince != nil && (reason == v1alpha1.ReasonRollingOut || reason == v1alpha1.ReasonNotListening)
}

// MayRunOldVersion reports whether the app's pods may belong to an earlier spec, because the present one is not ready.
func MayRunOldVersion(app v1alpha1.App) bool {
	return !Settled(app) && !Waking(app) && !Snapshotting(app) && app.AppStatus().Image != ""
}

// OldVersionComing reports whether a version that once ran is about to serve again, whatever became of the present spec.
// That is so while it is being brought back or woken, and while a request would wake it.
func OldVersionComing(app v1alpha1.App) bool {
	switch s := app.AppStatus(); {
	case s.Interrupted:
		return true
	case app.AppSpec().SleepAfterSeconds == nil || s.Image == "":
		return false
	case s.Sleep != nil:
		return !s.Sleep.Refused
	default:
		return s.IdleSince == nil
	}
}
