package loop

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	// LongestTimer limits how late a deadline is noticed after the wall clock has jumped, since timers do not follow such a jump.
	LongestTimer = time.Minute
	// StatusWriteTries is how often writing Expired must fail before the children are deleted without it.
	StatusWriteTries = 6
)

// TimerFor asks for a pass at a time, or sooner if that is more than LongestTimer away.
func TimerFor(at, now time.Time) reconcile.Result {
	result := RequeueAt(at, now)
	result.RequeueAfter = min(result.RequeueAfter, LongestTimer)
	return result
}
