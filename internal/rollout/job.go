package rollout

import "slices"

// job plans for a workload that runs to its end, once for each revision.
func (p *planner) job(w *Workload) Step {
	var step Step
	due := !w.Retired && !w.IsReady() && p.awake(w) && p.mayRoll(w)
	for _, job := range w.Jobs {
		if p.isObsolete(w, job) || due && !job.IsWanted {
			step.Delete = append(step.Delete, job.Name)
		} else if job.State == JobRunning || job.State == JobWaiting && w.Health == Starting {
			step.UnderWay = true
		}
	}
	switch {
	case w.IsReady() && !w.Retired:
	case len(step.Delete) < len(w.Jobs) && slices.ContainsFunc(w.Jobs, func(job Job) bool { return job.IsWanted }):
		var again []string
		again, step.Wait = p.replacements(w)
		step.Delete = append(step.Delete, again...)
		if step.UnderWay = step.UnderWay || step.restarts(); w.Health == Crashing && !p.awake(w) && !p.failedForGood(w) {
			step.Wait = ForVisitor // Its failure says nothing of a spec that has yet to be tried.
		}
	case !p.awake(w):
		step.Wait = ForVisitor
	case !due:
		step.Wait = ForTurn
	case len(w.Jobs) > 0 || w.Pods.Any():
		// Two migrations must never overlap, and a pod that is still being created may yet start.
		step.Wait, step.UnderWay = ForOldPod, w.Health != MissingImage && !w.OldPodOverdue
	case slices.ContainsFunc(p.all, (*Workload).isDroppedJob):
		// It may be this one under its former name.
		step.Wait, step.UnderWay = ForOldPod, !p.somePodOverdue()
	default:
		step.Action, step.UnderWay = Apply, w.Health != MissingImage
	}
	return step
}

func (p *planner) somePodOverdue() bool {
	return slices.ContainsFunc(p.all, func(w *Workload) bool { return w.OldPodOverdue })
}

func (w *Workload) isDroppedJob() bool {
	return w.IsJob && w.Retired && (len(w.Jobs) > 0 || w.Pods.Any())
}

// isObsolete reports whether a Job should go although no other is about to take its place.
func (p *planner) isObsolete(w *Workload, job Job) bool {
	switch {
	case job.State == JobWaiting && (p.Refused || !p.awake(w)):
		return true // Its pod would start against the refusal, or with the database asleep.
	case job.State == JobFailed && job.Lingers && !p.awake(w):
		return true
	case w.Retired:
		return !p.Refused
	case w.didTheWork(job):
		// It is kept for its logs, and until the status has recorded it, as the only proof.
		return job.Lingers && w.ReadyRevision == w.Revision
	default:
		return w.IsReady()
	}
}
