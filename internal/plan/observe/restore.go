package observe

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/transfers"
)

// HasRun reports whether any workload has had a Deployment or a Job, and so may have written to a volume.
func (s *Snapshot) HasRun() bool {
	recorded := s.App.AppStatus()
	return len(s.Deployments) > 0 || len(recorded.ReadyRevisions) > 0 || recorded.Image != "" || recorded.CompletedSetup != "" ||
		slices.ContainsFunc(s.Jobs, func(job *batchv1.Job) bool { return isWorkload(labelOf(job)) })
}

// isWorkload is false for the label of the operator's own Jobs.
func isWorkload(label string) bool {
	return label != v1alpha1.WorkloadImageCheck && label != v1alpha1.WorkloadSave && label != v1alpha1.WorkloadRestore
}

func (a Admission) beginning() transfers.Beginning {
	seen := transfers.Beginning{
		Renderer: a.renderer, Recorded: a.App.AppStatus().Restore, Wanted: status.WantedSnapshot(a.App), Snapshots: a.Sources,
		Marks: map[string]string{}, HasRun: a.HasRun(), IsRefused: a.Refusal != nil,
	}
	for _, store := range a.Stores {
		seen.Marks[store.GetName()] = store.GetLabels()[v1alpha1.LabelRestored]
	}
	return seen
}

// observeRestore holds the workloads until their data is in place, and gives the plan of the restore its facts.
func (v *View) observeRestore(start transfers.Start) {
	v.Restoring = transfers.Restoring{Start: start, Now: v.Now, CreatedAt: v.app.GetCreationTimestamp().Time, Jobs: v.jobNames(v1alpha1.WorkloadRestore)}
	if start.Fetches {
		v.observeRestoreJobs(start)
	} else if start.Problem.Reason == v1alpha1.ReasonSnapshotUnavailable && v.Snapshot.Sources[start.Status.Snapshot].HasLostSecrets {
		v.recheck(v.Now.Add(refusalRecheck))
	}
	v.Unsupported = v.Unsupported || start.Holds
	v.Restored = start.Status
}

func (v *View) observeRestoreJobs(start transfers.Start) {
	seen, jobsFor := &v.Restoring, v.renderer.RestoreJobs
	if start.Source.Status.Class != "" {
		jobsFor = v.renderer.BindingJobs
	}
	seen.IsSupported = !v.supports.Missing && !v.supports.LacksMark
	for _, want := range jobsFor(*start.Status, start.Volumes) {
		v.renderer.TieToClaims(want, v.supports.ClaimUID)
		seen.Wanted = append(seen.Wanted, v.observeTransfer(want))
	}
	seen.HasStrayPod = slices.ContainsFunc(v.Snapshot.Pods, func(pod *corev1.Pod) bool {
		isWanted := slices.ContainsFunc(seen.Wanted, func(job transfers.Job) bool { return isPodOf(v.Snapshot.Job(job.Name), pod) })
		return labelOf(pod) == v1alpha1.WorkloadRestore && (!isWanted || v.Snapshot.isTerminating(pod)) && v.MayRun(transferWorkload, pod)
	})
}

// AwaitRestore tells the rollout and the status how a restore stands. It keeps the preview awake while it is under way.
func (v *View) AwaitRestore(plan transfers.Restore) {
	if v.recheck(plan.RecheckAt); plan.Problem.Reason != "" {
		v.General = append(v.General, diagnose.Finding{Reason: plan.Problem.Reason, Message: plan.Problem.Message})
		v.Sleep.RestoreUnderWay = status.PhaseOf(plan.Problem.Reason) == v1alpha1.PhaseProvisioning
	} else if plan.Status != nil && plan.Status.Done {
		v.observeRestored(plan.Status)
	}
}

// transferWorkload stands for the pod of a save or a restore in a diagnosis, whose advice then names the app's fields.
var transferWorkload = workload.Workload{Role: workload.App, Name: v1alpha1.WorkloadApp}

func (v *View) observeTransfer(want *batchv1.Job) transfers.Job {
	v.WantedTransfers[want.Name] = want
	job := v.Snapshot.Job(want.Name)
	switch {
	case v.Snapshot.Settings.OwnImage.Name == "":
		return transfers.Job{Name: want.Name, State: transfers.JobPodless, Obstacle: transfers.Problem{
			Reason: v1alpha1.ReasonPodRejected, Message: "the operator does not know its own image, which makes the copy. An administrator sets HELPER_IMAGE.",
		}}
	case job == nil:
		return transfers.Job{Name: want.Name}
	default:
		return v.observationOfJob(transferWorkload, job).Transfer(job, v.podRefusal(job))
	}
}

// TransferRefused explains why the Job of a save or a restore could not be created.
func TransferRefused(err error) transfers.Problem {
	return diagnose.TransferObstacle(diagnose.WriteFailure(transferWorkload, err))
}

func (v *View) jobNames(label string) (names []string) {
	for _, job := range v.Snapshot.Jobs {
		if labelOf(job) == label {
			names = append(names, job.Name)
		}
	}
	return names
}

// beganWithRows reports whether a snapshot has brought what a seed would. The databases that the seed comes after
// decide, so restored uploads do not stand in for an empty database. With none, any restored volume counts.
func (v *View) beganWithRows(seed workload.Workload) bool {
	if v.Restored == nil || !v.Restored.Done || len(v.Restored.Claims) == 0 {
		return false
	}
	before := v.order.Before(seed.Label())
	databases := workload.Databases(slices.DeleteFunc(slices.Clone(v.Wanted), func(w workload.Workload) bool { return !slices.Contains(before, w.Label()) }))
	return len(databases) == 0 || slices.ContainsFunc(databases, v.isRestored)
}

// isRestored reports whether a dependency writes to a volume that has got a snapshot's data.
func (v *View) isRestored(w workload.Workload) bool {
	isRestored := func(claim string) bool { return slices.Contains(v.Restored.Claims, claim) }
	return w.Storage != nil && isRestored(render.Name(v.app, w.Name)) || slices.ContainsFunc(w.Mounts, func(mount v1alpha1.Mount) bool {
		volume, _ := w.Volume(mount)
		return !mount.ReadOnly && isRestored(render.VolumeName(v.app, volume))
	})
}

// observeRestored notes where the snapshot's data is not what the spec would have begun with.
func (v *View) observeRestored(restore *v1alpha1.RestoreStatus) {
	gaps := diagnose.RestoreGaps{App: v.app.GetName(), Restore: restore}
	for _, w := range workload.Databases(v.Wanted) {
		if !v.isRestored(w) {
			gaps.Empty = append(gaps.Empty, w.Name)
			continue
		}
		if slices.ContainsFunc(w.Files, func(files v1alpha1.Files) bool { return workload.IsSeedPath(files.MountPath) }) {
			gaps.Unseeded = append(gaps.Unseeded, w.Name)
		}
		if finding := v.Running[w.Label()]; finding.Reason == v1alpha1.ReasonCrashLooping && v.app.AppStatus().LastReady(w.Label()).Revision == "" {
			v.Running[w.Label()] = gaps.Explain(finding)
		}
	}
	v.General = append(v.General, gaps.Finding())
}
