package rollout

import (
	"slices"
	"time"
)

// A version that has stopped the one before it, and then fails, leaves nothing serving. So it gives way: the status
// records the failure, and the next pass brings back the last version that was ready.

const (
	// endTimeout is how long a failed version's pod gets to end where it is, which keeps its logs, before it is deleted.
	// It can be generous: a kubelet that is slow to end a pod is as slow to delete it, and the old version waits for either.
	endTimeout = time.Minute
	// rollBackTimeout is how long after a failure the old template may take to be written, before it counts as out of reach.
	rollBackTimeout = endTimeout + 10*time.Second
	// neighbourStartGrace is how long a version may crash while another workload, which it may need, is still starting.
	neighbourStartGrace = 20 * time.Second
)

// GaveWay reports whether the status has recorded that the wanted version failed in another's place.
func (w *Workload) GaveWay() bool { return !w.GaveWayAt.IsZero() }

// MayHaveToGoBack reports whether the wanted version starts only after an earlier one has stopped, so that the old templates must be kept.
func (w *Workload) MayHaveToGoBack() bool {
	d := w.Deployment
	if d == nil || !w.IsOutdated() {
		return d != nil && d.StoppedAnother
	}
	return w.StopsFirst || w.OldPodOwnsData || d.OwnsData || d.StoppedAnother && w.isUnproven()
}

// hasFallback reports whether a version that has worked was stopped for the one that the workload's Deployment has.
func (p *planner) hasFallback(w *Workload) bool {
	if !w.isUnproven() || w.Retired {
		return false
	}
	return w.ReadyRevision != "" && (w.stopsFirst() || w.Deployment.StoppedAnother) || slices.ContainsFunc(p.all, func(other *Workload) bool {
		return other != w && other.ReadyRevision != "" && other.Deployment != nil && !other.Replaced &&
			slices.ContainsFunc(other.Deployment.Writes, func(volume string) bool {
				return other.noLongerWrites(volume) && slices.Contains(w.Deployment.Writes, volume)
			})
	})
}

// isFailing reports whether the Deployment's version will not become ready by itself, or not soon.
func (p *planner) isFailing(w *Workload) bool {
	switch w.Health {
	case Crashing, Stalled:
		return true
	case MissingImage:
		return len(w.Stuck) > 0
	case OverQuota: // Pruning may yet make room.
		return !p.hasRetiredDeployment()
	default:
		return false
	}
}

// fails reports whether the wanted version's failure should be recorded.
func (p *planner) fails(w *Workload, step Step) bool {
	runs := step.Action == Apply && !w.IsOutdated() && w.replicas() > 0 && (step.Wait == NotWaiting || step.Wait == ForRestart && !step.restarts())
	if !runs || !p.isFailing(w) || !p.hasFallback(w) {
		return false
	}
	neighbourStarts := slices.ContainsFunc(p.all, func(other *Workload) bool { return other.Deployment != nil && other.Health == Starting })
	if due := w.StartedAt.Add(neighbourStartGrace); w.Health == Crashing && neighbourStarts && p.Now.Before(due) {
		p.Set(due)
		return false
	}
	return true
}

// givesWay reports whether the Deployment's version must stop, so that the one before can return.
func (p *planner) givesWay(w *Workload) bool {
	if !w.IsOutdated() {
		return w.GaveWay() && w.isUnproven()
	}
	if p.mayRoll(w) {
		return false
	}
	// A try that the spec has moved on from, and that has stopped for good, would leave nothing serving until the next version can start.
	isAbandoned := w.isUnproven() && w.ReadyRevision != "" && !w.Retired && w.replicas() == 0 && p.yields(w)
	return isAbandoned || p.hasFallback(w) && p.isFailing(w)
}

// hasPodToEnd reports whether the failed version has a pod on a node, and none has been ended yet. Kubernetes replaces an ended pod, so one is enough.
func (w *Workload) hasPodToEnd() bool {
	return w.Pods.Running > 0 && w.Pods.Pending == 0 && !w.StartedAt.IsZero() && len(w.KeptPods) == 0
}

// giveWay plans for a Deployment that does so.
func (p *planner) giveWay(w *Workload) Step {
	step := Step{Action: ScaleOnly, Wait: ForTurn, UnderWay: w.replicas() > 0 && w.ReadyRevision == ""}
	if due := w.GaveWayAt.Add(endTimeout); w.hasPodToEnd() && p.Now.Before(due) {
		p.Set(due)
		step.Replicas, step.UnderWay = w.replicas(), true
		for _, stuck := range w.Stuck {
			if stuck.IsRunning {
				step.End = append(step.End, stuck.Name)
			}
		}
	} else if w.ReadyRevision != "" {
		// The replicas stay as they are, in case the old template is gone or refused, and this one has to remain.
		step.Action, step.Replicas = RollBack, w.replicas()
		if due := w.GaveWayAt.Add(rollBackTimeout); p.Now.Before(due) {
			p.Set(due)
		} else {
			step.CannotGoBack = w.GaveWay()
		}
	}
	return step
}

// interrupted reports whether a version that served has been stopped, and it or its successor is about to serve.
func (p *planner) interrupted(w *Workload, step Step) bool {
	if w.IsJob || !p.awake(w) || w.isUp() || w.Deployment == nil {
		return false
	}
	if w.isUnproven() {
		return p.hasFallback(w) && !step.CannotGoBack && (w.ReadyRevision != "" || w.replicas() > 0 || !w.GaveWay() && !w.IsOutdated())
	}
	return (w.stopsFirst() || len(w.Deployment.Writes) > 0) && (step.UnderWay || len(p.successors(w)) > 0)
}
