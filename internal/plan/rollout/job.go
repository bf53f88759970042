package rollout

import (
	"slices"
	"time"
)

// jobTimeLimit is how long after its start a running job may hold up a newer spec. Stopping a migration half way can
// leave data that no version can use, but one that hangs must not keep its own fix out.
const jobTimeLimit = 10 * time.Minute

// job plans for a workload that runs to its end, once for each revision.
func (p *planner) job(w *Workload) Step {
	due := p.isDue(w)
	step, finishing := p.existingJobs(w, due)
	switch {
	case w.IsReady() && !w.Retired:
	case finishing:
		step.Wait = ForJob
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
	case p.awaitsHandover(w, w.Writes):
		step.Wait, step.UnderWay = ForHandover, !p.somePodOverdue()
	case w.ReadyRevision != "" && !w.Displaced:
		// The status must first say that the last success is no longer the last run, or going back to it would count as done.
		step.Wait, step.UnderWay = ForRecord, true
	default:
		step.Action, step.UnderWay = Apply, w.Health != MissingImage
	}
	return step
}

// existingJobs decides which of a workload's Jobs go, and reports whether a superseded one is left to finish.
func (p *planner) existingJobs(w *Workload, due bool) (step Step, finishing bool) {
	for _, job := range w.Jobs {
		if p.mayFinish(job) {
			p.Set(job.StartedAt.Add(jobTimeLimit))
		}
		if !job.IsWanted && p.mayFinish(job) {
			finishing, step.UnderWay = true, true
		} else if p.isObsolete(w, job) || due && !job.IsWanted {
			step.Delete = append(step.Delete, job.Name)
		} else if job.State == JobRunning || job.State == JobWaiting && w.Health == Starting {
			step.UnderWay = true
		}
	}
	return step, finishing
}

// isDue reports whether a job's wanted version should run.
func (p *planner) isDue(w *Workload) bool { return !w.IsReady() && p.awake(w) && p.mayRoll(w) }

// mayFinish reports whether a Job is running, and within its time limit.
func (p *planner) mayFinish(job Job) bool {
	return job.State == JobRunning && p.Now.Before(job.StartedAt.Add(jobTimeLimit))
}

// servesRunningJob reports whether a new version of the workload would take away what a running job is using.
func (p *planner) servesRunningJob(w *Workload) bool {
	return !w.IsJob && w.IsOutdated() && (w.Deployment == nil || w.isUp()) && slices.ContainsFunc(p.all, func(job *Workload) bool {
		// The spec no longer says what a dropped job comes after, so it may be using any workload that would stop.
		return slices.ContainsFunc(job.Jobs, p.mayFinish) && (slices.Contains(p.after[w], job) || job.Retired && w.stopsFirst())
	})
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
	case job.State == JobCutOff:
		return w.Retired || !w.IsReady() || job.Revision != w.Revision
	case job.State == JobWaiting && (!job.IsWanted || p.Refused || !p.awake(w)):
		return true // Its pod would start with what the spec no longer gives it, against the refusal, or with the database asleep.
	case job.State == JobFailed && job.Lingers && !p.awake(w):
		return true
	case w.Retired:
		return !p.Refused
	case w.isSuccessOfWantedVersion(job):
		// It is kept for its logs, and until the status has recorded it, as the only proof.
		return job.Lingers && w.ReadyRevision == w.Revision
	default:
		return w.IsReady()
	}
}
