package rollout

import (
	"slices"
	"time"

	"neuralops.ca/preview-operator/internal/plan/alarm"
)

const (
	// pullRetryLimit is how long pods without their image are replaced, for one spec.
	pullRetryLimit = time.Hour
	// sameStart is how far apart two pods can be created by one pass.
	sameStart = 2 * time.Second
)

// replacements names the stuck pods, or the Job, to delete so that new ones try at once.
func (p *planner) replacements(w *Workload) (names []string, wait Wait) {
	if p.isHeld() {
		return nil, NotWaiting
	}
	var menders []*Workload
	if w.Health == Crashing {
		menders = slices.DeleteFunc(slices.Clone(p.all), func(other *Workload) bool { return !p.mayMendCrash(other, w) && !p.wasAwayFor(other, w) })
	}
	if len(menders) > 0 {
		wait = ForRestart
	}
	for _, stuck := range w.Stuck {
		if w.Health == MissingImage && p.retryPull(stuck.Created) || len(menders) > 0 && every(menders, (*Workload).hasMended) {
			names = append(names, stuck.Name)
		}
	}
	return names, wait
}

// hasMended reports whether a new version is ready, or the same one is back.
func (w *Workload) hasMended() bool { return w.IsReady() || !w.IsJob && !w.isChanging() && w.isUp() }

func (s Step) restarts() bool { return s.Wait == ForRestart && len(s.Delete) > 0 }

// retryPull reports whether what has waited for an image since its creation is due to be replaced.
func (p *planner) retryPull(created time.Time) bool {
	if created.IsZero() || !p.ImageMissingSince.IsZero() && p.Now.Sub(p.ImageMissingSince) > pullRetryLimit {
		return false
	}
	return p.HasPassed(p.Now, created.Add(alarm.PullRetry))
}

// wasAwayFor reports whether a workload that the crashed one comes after is away, or has come back since that one's pod was made.
// After a drain an app starts long before its database has its volume again, and the kubelet's pauses grow to five minutes.
// The new pod is younger than the return, so each return brings one restart. A job's failure is recorded only if nothing
// was away, and then stands, so a later wake of the database does not run it again.
func (p *planner) wasAwayFor(other, crashed *Workload) bool {
	if crashed.FailureRecorded || other.Deployment == nil || other.isChanging() || other.Retired || other.Health == Crashing {
		return false
	}
	if !p.awake(other) || !slices.Contains(p.before[crashed], other) {
		return false
	}
	return !other.isUp() || slices.ContainsFunc(crashed.Stuck, func(stuck Stuck) bool {
		// For a job only a new pod counts. A migration can itself make its database unready, at every run.
		return other.ReadySince.After(stuck.Created) && (!crashed.IsJob || other.StartedAt.After(stuck.Created))
	})
}

// mayMendCrash reports whether a workload is getting a new version that the crashed one has not yet run beside.
// That ends when the status records the version as ready, so each version brings one restart.
func (p *planner) mayMendCrash(other, crashed *Workload) bool {
	switch {
	case other == crashed || !other.isChanging() || slices.Contains(p.after[crashed], other):
		return false
	case other.IsJob && !slices.Contains(p.before[crashed], other), !p.awake(other):
		return false
	case other.GaveWay():
		return false
	case other.Deployment != nil && other.IsOutdated():
		return p.hasTurn(other) || slices.Contains(p.before[crashed], other)
	case other.Health != Healthy && other.Health != Starting && other.Health != MissingImage:
		return false
	case slices.Contains(p.before[crashed], other):
		return other.StartedAt.IsZero() || !other.StartedAt.Before(crashed.StartedAt)
	case other.StartedAt.IsZero():
		return other.ReadyRevision != "" && other.replicas() > 0
	default:
		return other.StartedAt.After(crashed.StartedAt.Add(sameStart))
	}
}
