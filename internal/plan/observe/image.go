package observe

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeImages reads the image checks, which are the Jobs that pull images ahead without running them.
func (v *View) observeImages() {
	for _, job := range v.Snapshot.Jobs {
		if labelOf(job) == v1alpha1.WorkloadImageCheck {
			v.ImageChecks = append(v.ImageChecks, job.Name)
		}
	}
	if v.Sleep.Asleep {
		v.observeSleepersImages()
	}
	for i, w := range v.Wanted {
		if seen := &v.Workloads[i]; v.hasNewImage(w, seen) {
			v.observeNewImage(w, seen)
		}
	}
}

// observeSleepersImages reads the one Job that pulls all the images of an app that is asleep.
func (v *View) observeSleepersImages() {
	sleepers := slices.DeleteFunc(slices.Clone(v.Wanted), func(w workload.Workload) bool {
		isSpent := w.RunsOnce && slices.ContainsFunc(v.Workloads, func(seen rollout.Workload) bool { return seen.Label == w.Label() && seen.IsReady() })
		return isSpent || v.order.StaysAwake(w.Label(), false)
	})
	var images []string
	for _, w := range sleepers {
		images = append(images, v.renderer.Images(w)...)
	}
	check := v.renderer.ImageCheck(images)
	v.WantedImageChecks[check.Name] = check
	v.Sleep.ImageCheck, v.Sleep.Images = check.Name, rollout.ImagesPulled
	for _, w := range sleepers {
		found, finding, image := v.readImageCheck(w, check)
		v.Images[w.Label()], v.Sleep.Images = finding, min(v.Sleep.Images, found)
		if image.IsMissing && !image.StuckSince.IsZero() {
			v.Sleep.ImageCheckStuckSince = image.StuckSince
		}
	}
}

// hasNewImage reports whether a version that is yet to be written may stop another, and has an image that is not known to be there.
func (v *View) hasNewImage(w workload.Workload, seen *rollout.Workload) bool {
	isWritten := !seen.IsOutdated()
	if w.IsJob() {
		isWritten = seen.IsReady() || slices.ContainsFunc(seen.Jobs, func(job rollout.Job) bool { return job.IsWanted })
	}
	if mayStopAnother := seen.Deployment != nil || len(seen.Writes) > 0; isWritten || !mayStopAnother || seen.Revision == seen.ReadyRevision {
		return false
	}
	isPulledForSleep := v.Sleep.Images == rollout.ImagesPulled && !v.order.StaysAwake(w.Label(), false)
	return !isPulledForSleep && slices.ContainsFunc(v.renderer.Images(w), func(image string) bool { return !v.someDeploymentHasImage(w, image) })
}

// someDeploymentHasImage reports whether the workload's own Deployment has already got an image, or any version that has been ready runs it.
func (v *View) someDeploymentHasImage(wanted workload.Workload, image string) bool {
	return slices.ContainsFunc(v.Workloads, func(w rollout.Workload) bool {
		if w.Deployment == nil || w.Deployment.Revision != w.ReadyRevision && (w.Label != wanted.Label() || w.Health == rollout.MissingImage) {
			return false
		}
		pod := &v.Snapshot.Deployments[w.Label].Spec.Template.Spec
		own, _ := workload.OfPod(pod, w.Label)
		return own == image || slices.Contains(workload.FileImages(pod), image)
	})
}

func (v *View) observeNewImage(w workload.Workload, seen *rollout.Workload) {
	check := v.renderer.NewImageCheck(w)
	found, finding, image := v.readImageCheck(w, check)
	v.WantedImageChecks[check.Name], v.NewImages[w.Label()], seen.Image = check, finding, image
	if found == rollout.ImagesPulled && !w.IsJob() {
		// The status may say that it waits for its image, which is no longer so.
		v.Fresh[w.Label()] = diagnose.Observation{Workload: w, Claims: v.supports.ClaimsOf(w), Now: v.Now}.Deployment(nil, seen.Replicas)
	}
}

func (v *View) readImageCheck(w workload.Workload, want *batchv1.Job) (rollout.Images, diagnose.Finding, rollout.Image) {
	job := v.Snapshot.Job(want.Name)
	o := v.observationOfJob(w, job)
	o.Previous = diagnose.Previous(v.app, w.Label())
	found, finding := rollout.ImagesPulled, diagnose.Available()
	for _, image := range v.renderer.Images(w) {
		o.Image = image
		own, ownFinding := o.ImageCheck(job, render.ImageCheckContainer(image))
		if found = min(found, own); finding.Fine() || diagnose.Worst(finding, ownFinding).Reason != finding.Reason || len(ownFinding.Stuck) > len(finding.Stuck) {
			finding = ownFinding
		}
	}
	v.recheck(finding.RecheckAt)
	isMissing := finding.Reason == v1alpha1.ReasonWaitingForImage || finding.Reason == v1alpha1.ReasonInvalidImage
	image := rollout.Image{Check: want.Name, IsNew: true, IsAwaited: found == rollout.ImagesAwaited, IsMissing: isMissing}
	if len(finding.Stuck) > 0 {
		image.StuckSince = diagnose.TryingSince(job, finding.Stuck...)
	}
	return found, finding, image
}
