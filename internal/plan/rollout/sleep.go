package rollout

import "slices"

// Mode says which of an app's workloads should run.
type Mode int

// The modes.
const (
	// Awake runs them all.
	Awake Mode = iota
	// Asleep runs only those that never sleep.
	Asleep
	// CheckingImages is Asleep, with one pod that waits for a new version's images.
	CheckingImages
	// Trying runs a sleeping app's changed workloads, and those that they come after.
	Trying
)

// chooseMode follows the status into sleep, so that what is wrong is on record before the pods that show it go.
func (p *planner) chooseMode() (mode Mode, checkImages bool) {
	switch sleep := p.Sleep; {
	case p.Paused:
		return Asleep, false
	case !sleep.Asleep:
		return Awake, false
	case p.wakeRefused():
		return Asleep, false
	case sleep.Visited:
		return Awake, false
	case !slices.ContainsFunc(p.all, p.untried):
		// A check runs only on an app that is Ready, so one that has failed is left asleep.
		if sleep.CheckDue && sleep.Sound && !p.blocked() {
			return Awake, false
		}
		return Asleep, false
	case sleep.Tried && sleep.Trying:
		return Trying, false
	case sleep.Tried && !sleep.AwaitsImage, p.blocked():
		return Asleep, false
	case sleep.Images == ImagesAwaited, sleep.Images == ImagesUnknown && sleep.Tried:
		return CheckingImages, !p.retryPull(sleep.ImageCheckStuckSince)
	case sleep.CheckDue, slices.ContainsFunc(p.all, func(w *Workload) bool { return w.IsMain && p.neededForTrial(w) }):
		return Awake, true // A check needs every workload, and the app may need any of its components in order to start.
	default:
		return Trying, true
	}
}

// forSnapshot turns the stop for a snapshot into a sleep in which every workload keeps its version. A database that
// stays awake only for the sake of another dependency stops too, since it writes to a volume.
func forSnapshot(seen Seen) Seen {
	seen.Unsupported, seen.ServicesOverQuota, seen.Workloads = true, false, slices.Clone(seen.Workloads)
	for i := range seen.Workloads {
		w := &seen.Workloads[i]
		w.Sleeps = w.Sleeps || len(w.heldVolumes()) > 0
	}
	return seen
}

// untried reports whether a workload's wanted version has yet to show that it works. Within a spec
// that has been Ready, a version differs only by its configuration, which is no reason to wake it.
func (p *planner) untried(w *Workload) bool {
	switch {
	case w.Retired || !w.Sleeps:
		return false
	case w.IsJob:
		return !w.IsReady()
	case w.FellAsleepFailing:
		return !p.Sleep.Trying || !w.IsReady()
	default:
		return w.Revision != w.ReadyRevision && !w.IsReady() && (!p.Sleep.Proven || w.ReadyRevision == "")
	}
}

func (p *planner) neededForTrial(w *Workload) bool {
	return p.untried(w) || slices.ContainsFunc(p.after[w], p.untried)
}

// blocked reports whether waking for a trial would be in vain.
func (p *planner) blocked() bool {
	return p.isHeld() || slices.ContainsFunc(p.all, func(w *Workload) bool {
		// What never sleeps mends without a trial, unless it waits for a job.
		awaitsJob := slices.ContainsFunc(p.before[w], func(earlier *Workload) bool { return earlier.IsJob && p.untried(earlier) })
		return !w.Retired && !w.IsReady() && (!w.Sleeps && !awaitsJob || p.failedForGood(w))
	})
}

// failedForGood reports whether a failed Job will stay: nothing before it is changing, and sleep need not end a sidecar of its.
func (p *planner) failedForGood(w *Workload) bool {
	return w.IsJob && w.Health == Crashing && !slices.ContainsFunc(p.before[w], (*Workload).isChanging) &&
		!slices.ContainsFunc(w.Jobs, func(job Job) bool { return job.Lingers })
}

// wakeRefused reports whether some workload has no version that may get a pod. The rest would run for nothing.
func (p *planner) wakeRefused() bool {
	return p.Refused && slices.ContainsFunc(p.all, func(w *Workload) bool { return w.Sleeps && w.Deployment != nil && w.Deployment.Refused })
}

func (p *planner) awake(w *Workload) bool {
	if p.mode == Trying && w.Sleeps {
		return w.replicas() > 0 || p.neededForTrial(w)
	}
	return p.mode == Awake || !w.Sleeps
}

// UnderWay reports whether a start, a job, a check or a restore is, now that the plan has been carried out.
func (d Decisions) UnderWay(done Done) bool {
	for label, step := range d.Steps {
		if step.UnderWay && done.Failures[label] == nil {
			return true
		}
	}
	return d.otherWork
}

// FallsAsleep reports whether the status should record that the app is asleep, which the next plan acts on.
func (d Decisions) FallsAsleep(seen Seen, done Done) bool {
	running := d.Mode == Awake && !seen.Sleep.Asleep || d.Mode == Trying && seen.Sleep.Trying
	return running && seen.Sleep.Idle && !d.UnderWay(done)
}
