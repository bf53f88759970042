package observe

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/checks"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
	"neuralops.ca/preview-operator/internal/plan/transfers"
)

// observeSaves finds the snapshots that ask for the preview's data, and pauses the preview if the status says that it stops for one.
func (v *View) observeSaves() {
	v.saving = transfers.Saving{Now: v.Now, Jobs: v.jobNames(v1alpha1.WorkloadSave)}
	for _, snapshot := range v.Snapshot.Requests {
		// One that has been taken stays Pending until its VolumeSnapshots are complete.
		if snapshot.Status.PreparedAt == nil || snapshot.Status.TakenAt != nil || snapshot.DeletionTimestamp != nil {
			continue
		}
		r := transfers.Request{
			Name: snapshot.Name, UID: string(snapshot.UID), PreparedAt: snapshot.Status.PreparedAt.Time,
			HasClass: snapshot.Status.Class != "", IsCut: snapshot.Status.CutAt != nil,
		}
		if i := slices.IndexFunc(v.app.AppStatus().Saves, func(save v1alpha1.SaveStatus) bool { return save.UID == r.UID }); i >= 0 {
			r.Recorded = v.app.AppStatus().Saves[i]
		}
		if r.Recorded.State == v1alpha1.SaveCopying {
			v.observeCopy(&r)
		}
		v.saving.Requests = append(v.saving.Requests, r)
	}
	v.Paused = v.saving.Pauses()
}

func (v *View) observeCopy(r *transfers.Request) {
	r.LacksVolume = slices.ContainsFunc(r.Recorded.Volumes, func(saved v1alpha1.SnapshotVolume) bool {
		return byName(v.Snapshot.Stores, render.ClaimName(v.app, saved)) == nil
	})
	switch names := r.Recorded.Jobs; {
	case r.HasClass:
	case len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return v.Snapshot.Job(name) == nil }):
		// A commit that arrives meanwhile may have other volumes, and would give other Jobs.
		for _, name := range names {
			r.Jobs = append(r.Jobs, v.observeTransfer(v.Snapshot.Job(name)))
		}
	default:
		volumes := slices.DeleteFunc(v.renderer.VolumesToSave(v.Snapshot.Deployments), func(volume render.DataVolume) bool { return !slices.ContainsFunc(r.Recorded.Volumes, volume.Is) })
		r.LacksVolume = r.LacksVolume || len(volumes) < len(r.Recorded.Volumes)
		for _, want := range v.renderer.SaveJobs(r.Recorded, volumes) {
			r.Jobs = append(r.Jobs, v.observeTransfer(want))
		}
	}
}

// Saving gives what the plan of the saves depends on. That includes what the other plans have under way.
func (v *View) Saving(plan rollout.Decisions, checking checks.Decisions) transfers.Saving {
	seen := v.saving
	preview, is := v.app.(*v1alpha1.PreviewApp)
	if !is || len(seen.Requests) == 0 {
		return seen
	}
	seen.Commit, seen.Writer = status.DataCommit(preview), v.writer()
	seen.Volumes, seen.Stillness = v.savedVolumes(), v.stillness()
	seen.Activity = transfers.Activity{IsNewSpec: !status.Current(preview) || v.Paused, RunsCheck: checking.UnderWay}
	for _, w := range v.Workloads {
		step := plan.Steps[w.Label]
		seen.Activity.IsMoving = seen.Activity.IsMoving || step.UnderWay
		seen.Activity.RunsJob = seen.Activity.RunsJob || slices.ContainsFunc(w.Jobs, func(job rollout.Job) bool { return job.State == rollout.JobRunning })
	}
	hasFailed := preview.Status.Phase == v1alpha1.PhaseFailed && v.Snapshot.HasRun() && !seen.Activity.IsMoving
	seen.Activity.IsUnmade = v.Restoring.Holds || preview.Status.Image == "" && !hasFailed
	return seen
}

// AwaitSaves asks for the pass that the plan of the saves needs.
func (v *View) AwaitSaves(plan transfers.Saves) { v.recheck(plan.RecheckAt) }

// savedVolumes lists the volumes that hold data.
func (v *View) savedVolumes() (volumes []v1alpha1.SnapshotVolume) {
	for _, volume := range v.renderer.VolumesToSave(v.Snapshot.Deployments) {
		if !v.holdsData(volume.Claim) {
			continue
		}
		saved := v1alpha1.SnapshotVolume{Name: volume.Name, Storage: volume.Storage}
		if !volume.Storage {
			saved.Origin = workload.OriginOf(v.app.AppSpec(), volume.Name)
		}
		volumes = append(volumes, saved)
	}
	return volumes
}

// stillness covers each Deployment that writes to a volume. Its generation tells if it was scaled up and down again while the manager was away.
func (v *View) stillness() string {
	var facts []string
	for _, w := range v.Workloads {
		if d := v.Snapshot.Deployments[w.Label]; w.Deployment != nil && len(w.Deployment.Writes) > 0 {
			facts = append(facts, fmt.Sprint(d.UID, "/", d.Generation))
		}
	}
	slices.Sort(facts)
	return render.Hash(facts)
}

// holdsData is false for a claim that no pod has used yet, as one that a commit has only just added.
// Such a claim may have no disk, and a volume that a snapshot lacks starts as a new one does.
func (v *View) holdsData(name string) bool {
	claim, _ := byName(v.Snapshot.Stores, name).(*corev1.PersistentVolumeClaim)
	return claim != nil && claim.DeletionTimestamp == nil && (claim.Status.Phase == corev1.ClaimBound ||
		slices.ContainsFunc(v.Workloads, func(w rollout.Workload) bool {
			return w.ReadyRevision != "" && (w.IsJob && slices.Contains(w.Writes, name) || w.Deployment != nil && slices.Contains(w.Deployment.Writes, name))
		}))
}

// writer names something that may write to a volume, now or later, or is "".
func (v *View) writer() string {
	for _, pod := range v.Snapshot.Pods {
		w := workload.Workload{Role: workload.Component}
		if name, isJob := workload.NameOf(labelOf(pod)); isJob {
			w = workload.Workload{Role: workload.Job, Name: name}
		}
		// Before a pod runs, its helper may fill a volume that the workload itself only reads.
		mayFill := pod.Status.Phase == corev1.PodPending && len(render.ClaimsOf(&pod.Spec)) > 0
		if labelOf(pod) != v1alpha1.WorkloadSave && v.MayRun(w, pod) && (mayFill || len(workload.WrittenClaims(&pod.Spec)) > 0) {
			return "Pod " + pod.Name
		}
	}
	for _, w := range v.Workloads {
		if d := w.Deployment; d != nil && len(d.Writes) > 0 && (d.Replicas > 0 || !d.Observed) {
			return "Deployment " + v.Snapshot.Deployments[w.Label].Name
		}
		if i := slices.IndexFunc(w.Jobs, func(job rollout.Job) bool { return job.State == rollout.JobWaiting || job.State == rollout.JobRunning }); i >= 0 {
			return "Job " + w.Jobs[i].Name
		}
	}
	for _, check := range v.Checks.Checks {
		if check.Job != nil && !check.Job.Phase.Ended() {
			return "Job " + check.JobName
		}
	}
	return ""
}
