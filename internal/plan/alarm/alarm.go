// Package alarm collects the earliest time at which a plan may change although nothing else has.
package alarm

import "time"

// PullRetry is the age at which a pod or Job without its image is replaced. The kubelet's own pauses grow to five minutes.
// This is the fallback for a registry that the manager cannot ask. Package arrivals is quicker for the others.
const PullRetry = 30 * time.Second

// Alarm is such a time. It is zero if there is none.
type Alarm struct{ At time.Time }

// Set asks for another plan at the given time, or sooner. It passes over the zero time.
func (a *Alarm) Set(at time.Time) {
	if !at.IsZero() && (a.At.IsZero() || at.Before(a.At)) {
		a.At = at
	}
}

// HasPassed reports whether a time has come, and otherwise asks for another plan then.
func (a *Alarm) HasPassed(now, at time.Time) bool {
	if now.Before(at) {
		a.Set(at)
	}
	return !now.Before(at)
}
