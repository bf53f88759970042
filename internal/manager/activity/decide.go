package activity

import (
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
)

const (
	// routerCatchUp is the time that routers get to report the traffic that they saw while they could not write.
	routerCatchUp = 5 * time.Second
	// blockedRecheck is how long an app stays awake after a check has found that the routers cannot write.
	blockedRecheck = 30 * time.Second
)

// aboutToSleep reports whether an app is awake, but due to sleep.
func aboutToSleep(app v1alpha1.App, lastActive, now time.Time) bool {
	return !status.Asleep(app) && lifecycle.Idle(app, lastActive, now)
}

// reporting is what is known of the routers' ability to report traffic.
type reporting struct {
	blocked bool
	// interruptedAt is the last time at which they may have been unable to.
	interruptedAt time.Time
}

// postponeSleep returns a later lastActive if the routers' reports cannot be relied on, so that the app is looked at again in place of sleeping.
func postponeSleep(app v1alpha1.App, lastActive time.Time, routers reporting, now time.Time) time.Time {
	switch caughtUpAt := routers.interruptedAt.Add(routerCatchUp); {
	case !lifecycle.Idle(app, lastActive, now):
		return lastActive
	case routers.blocked:
		return now.Add(blockedRecheck - lifecycle.IdleTime(app))
	case now.Before(caughtUpAt):
		return caughtUpAt.Add(-lifecycle.IdleTime(app))
	default:
		return lastActive
	}
}

// isRefusal tells an answer that a router would get too from a failure that may pass by itself.
func isRefusal(err error) bool {
	_, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && !apierrors.IsUnexpectedServerError(err) && !apierrors.IsTooManyRequests(err)
}
