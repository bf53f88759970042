package transfers

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/archive"
	"neuralops.ca/preview-operator/internal/plan/alarm"
)

// A restore that has failed is tried again after a pause as long as the preview's age, within these bounds.
const shortestRetry, longestRetry = time.Minute, 15 * time.Minute

// Restoring is all that the plan of a restore's Jobs depends on.
type Restoring struct {
	Start
	Now time.Time
	// CreatedAt is when the preview was created.
	CreatedAt time.Time
	// IsSupported is true if all supports exist, and the claims and the Secret have their marks.
	IsSupported bool
	// Wanted are the Jobs that the restore needs, and Jobs names all restore Jobs that exist.
	Wanted []Job
	Jobs   []string
	// HasStrayPod is true while a pod that is no wanted Job's, or is terminating, may still write to a claim.
	HasStrayPod bool
}

// Restore is the plan for one pass.
type Restore struct {
	// Status is the next status.restore.
	Status *v1alpha1.RestoreStatus
	JobWrites
	// Problem is why the preview is held, if it is.
	Problem Problem
	// RecheckAt is when the plan may change although nothing else has.
	RecheckAt time.Time
}

// PlanRestore decides what one pass does about the Jobs that fetch a snapshot.
func PlanRestore(seen Restoring) Restore {
	plan := Restore{Status: seen.Status.DeepCopy(), JobWrites: JobWrites{Delete: slices.Clone(seen.Jobs)}}
	if seen.Holds {
		plan.Problem = seen.Problem
	}
	if !seen.Fetches {
		return plan
	}
	plan.keep(seen.Wanted, seen.IsSupported && !seen.HasStrayPod)
	if seen.IsSupported && !seen.HasStrayPod && allSucceeded(seen.Wanted) {
		plan.Status.Done, plan.Status.Failure = true, ""
		for _, job := range seen.Wanted {
			plan.Status.Shortfall = cmp.Or(plan.Status.Shortfall, job.Result.Shortfall)
		}
		return plan
	}
	var retry alarm.Alarm
	for _, job := range seen.Wanted {
		if job.Obstacle.Reason != "" {
			plan.Problem = cannotCopyYet(plan.Status.Snapshot, job.Obstacle)
		}
		if job.State != JobFailed {
			continue
		}
		// The failure is recorded first, and stays through the next try, so that the preview's phase does not flicker.
		plan.Status.Failure = job.failure(waysOutOfRestore)
		if seen.Status.Failure != "" && retry.HasPassed(seen.Now, job.FailedAt.Add(min(max(job.FailedAt.Sub(seen.CreatedAt), shortestRetry), longestRetry))) {
			plan.Delete = append(plan.Delete, job.Name)
		}
	}
	if plan.RecheckAt = retry.At; plan.Status.Failure != "" {
		plan.Problem = Problem{v1alpha1.ReasonRestoreFailed, fmt.Sprintf("Snapshot %s could not be copied: %s The operator keeps trying.", plan.Status.Snapshot, plan.Status.Failure)}
	}
	return plan
}

var waysOutOfRestore = map[archive.Kind]string{
	archive.NoRoom:      "Raise that volume's size, or ask an administrator to free some disk.",
	archive.Damaged:     "Take another snapshot, and restart the preview from it.",
	archive.Unwritable:  "Give the workload the user that it had in the snapshot, or ask an administrator for the baseline Pod Security level.",
	archive.Unreachable: unreachableAdvice,
}

// Refused returns the plan as it stands once the cluster has refused one of its Jobs.
func (r Restore) Refused(obstacle Problem) Restore {
	r.Problem = cannotCopyYet(r.Status.Snapshot, obstacle)
	return r
}

func cannotCopyYet(snapshot string, obstacle Problem) Problem {
	return Problem{obstacle.Reason, fmt.Sprintf("Snapshot %s cannot be copied yet: %s", snapshot, obstacle.Message)}
}
