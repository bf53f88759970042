package diagnose

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// Evidence is what one pass has found, before it changed any workload.
type Evidence struct {
	rollout.Seen
	// Wanted lists the spec's workloads.
	Wanted []workload.Workload
	// General holds the findings about the whole app: a refusal of its spec, and the loss of data. They outrank a workload's of equal severity.
	General []Finding
	// The maps below are keyed by the workload's label. Supports holds what is wrong with its Service or its volumes.
	Supports map[string]Finding
	// Running holds how its Deployment or Job is doing, and Fresh how a new one would be doing at first.
	Running, Fresh map[string]Finding
	// Images holds the findings of a sleeping app's image check.
	Images map[string]Finding
	// NewImages holds the findings of the checks that pull a new image before the old version is stopped.
	NewImages map[string]Finding
	// ReadyRevisions holds each wanted workload's last ready revision, counting those that this pass has found ready.
	ReadyRevisions []string
	// Serving holds the revision that serves a workload's requests, where that may differ from its last ready one.
	Serving map[string]string
	// Data holds where each dependency keeps its data.
	Data map[string]*v1alpha1.DataStatus
	// Completions holds the record of each workload whose Deployment's version has completed.
	Completions map[string]*v1alpha1.Completion
	// UnhealthyPods names a pod of each workload whose healthCheck fails.
	UnhealthyPods map[string]string
	// LostNodes holds, for each workload that it holds up, a node that has stopped answering.
	LostNodes map[string]LostNode
	// PassedOver is true for each job with when: Empty that need not run, since the app began with the data of Restored.
	PassedOver map[string]bool
	Restored   *v1alpha1.RestoreStatus
	// InlineFiles names the ConfigMaps of each wanted or running revision.
	InlineFiles map[string][]string
	// Templates is a hash of all the wanted pod templates.
	Templates string
}

// Status writes into an app's status what follows from a pass.
func Status(app v1alpha1.App, evidence Evidence, plan rollout.Decisions, done rollout.Done) {
	recorded := app.AppStatus()
	findings, states := slices.Clone(evidence.General), []v1alpha1.WorkloadStatus(nil)
	var problems []v1alpha1.WorkloadStatus
	var failures []v1alpha1.FailedVersion
	for _, w := range evidence.Wanted {
		own := evidence.finding(w, plan, recorded.Sleep)
		if failure, failed := evidence.failedVersion(app, w, plan.Steps[w.Label()]); failed {
			failures, own = append(failures, failure), rolledBack(app, failure, plan.Steps[w.Label()])
		}
		if err := done.Failures[w.Label()]; err != nil {
			own = Worst(WriteFailure(w, err), own)
		}
		if seen := evidence.workload(w.Label()); seen.Sleeps && outlastsSleep(own, seen, plan.Steps[w.Label()]) {
			problems = append(problems, own.entry(w.Label()))
		}
		own = evidence.onLostNode(w, own)
		if support, faulty := evidence.Supports[w.Label()]; faulty {
			own = Worst(support, own)
		}
		if own.Fine() {
			own = evidence.notice(own.Reason, w)
		}
		if own.Detail != "" && own.Message == w.Name+": "+own.Detail {
			own.Message = workload.Shown(app, w.Name) + ": " + own.Detail
		}
		findings, states = append(findings, own), append(states, own.entry(w.Label()))
	}
	evidence.explainHeld(app, states)
	recorded.FailedVersions, recorded.Interrupted = failures, plan.Interrupted
	recordReady(recorded, evidence, plan, done)
	recordCommits(app, evidence, states)
	recorded.Workloads = states
	recordIdleness(app, evidence, plan, done)
	recordSleep(recorded, evidence, plan, done, problems)
	recordTimeAsleep(recorded, evidence.Now)
	recordReruns(app, slices.Concat(evidence.Wanted, workload.Checks(app.AppSpec())))
	Conclude(app, backFromSnapshot(app, findings, plan, done), evidence.Now)
}

func (e Evidence) workload(label string) *rollout.Workload {
	return &e.Workloads[slices.IndexFunc(e.Workloads, func(w rollout.Workload) bool { return w.Label == label })]
}

// finding is how a workload will be doing once its step has been taken.
func (e Evidence) finding(w workload.Workload, plan rollout.Decisions, sleep *v1alpha1.SleepStatus) Finding {
	step, seen := plan.Steps[w.Label()], e.workload(w.Label())
	switch step.Wait {
	case rollout.ForVisitor:
		return e.asleep(w, plan, sleep)
	case rollout.ForTurn:
		return Waiting(w.Name)
	case rollout.ForRestart:
		return found(v1alpha1.ReasonRollingOut, w.Name, "it has failed, and starts again once the workloads that have changed or moved are ready.")
	case rollout.ForHandover:
		return found(v1alpha1.ReasonRollingOut, w.Name, "waiting for an earlier writer of its volume to stop, since two versions must never write to it at once.")
	case rollout.ForImage:
		return e.NewImages[w.Label()]
	case rollout.ForJob:
		return found(v1alpha1.ReasonRollingOut, w.Name, "waiting for a job that has begun to finish, for up to 10 minutes from its start. Deleting its Job cuts it short.")
	case rollout.ForRecord:
		return found(v1alpha1.ReasonRollingOut, w.Name, "about to run.")
	case rollout.ForOldPod:
		if seen.Health == rollout.MissingImage {
			return e.Running[w.Label()] // Its stuck pod is being replaced.
		}
		return Observation{Workload: w}.awaitingOldPod()
	}
	switch {
	case (seen.IsJob || seen.Completed) && seen.IsReady():
		return Available()
	case seen.RunsAgain:
		return found(v1alpha1.ReasonRollingOut, w.Name, "about to run.")
	case !seen.IsJob && (seen.Deployment == nil || seen.IsOutdated() || seen.Deployment.Replicas == 0 && step.Replicas > 0):
		return e.Fresh[w.Label()]
	case !seen.IsJob && seen.Deployment.Replicas != seen.Replicas:
		return Worst(e.Running[w.Label()], Waiting(w.Name))
	default:
		return e.Running[w.Label()]
	}
}

func (e Evidence) asleep(w workload.Workload, plan rollout.Decisions, sleep *v1alpha1.SleepStatus) Finding {
	if image, checked := e.Images[w.Label()]; checked && plan.Mode == rollout.CheckingImages && !image.Fine() {
		return image
	}
	if !plan.Steps[w.Label()].Untried {
		return Finding{Reason: v1alpha1.ReasonSleeping}
	}
	if sleep != nil && e.Sleep.Tried {
		for _, problem := range sleep.Problems {
			if problem.Name == w.Label() {
				return findingOf(problem)
			}
		}
	}
	return Waiting(w.Name)
}
