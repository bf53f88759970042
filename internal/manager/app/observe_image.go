package app

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeImageCheck reads the one Job that pulls all the images of an app that is asleep.
func (v *view) observeImageCheck() {
	sleepers := slices.DeleteFunc(slices.Clone(v.Wanted), func(w workload.Workload) bool { return v.graph.StaysAwake(w.Label(), false) })
	var images []string
	for _, w := range sleepers {
		images = append(images, w.Image)
	}
	v.imageCheck = v.renderer.ImageCheck(images)
	v.Sleep.Images = rollout.ImagesPulled
	for _, w := range sleepers {
		found, finding, image := v.checkImage(w, v.imageCheck)
		v.Images[w.Label()], v.Sleep.Images = finding, min(v.Sleep.Images, found)
		if image.IsMissing && !image.StuckSince.IsZero() {
			v.Sleep.ImageCheckStuckSince = image.StuckSince
		}
	}
}

// observeNewImages reads, for each workload that may stop another, the Job that pulls its new image ahead.
func (v *view) observeNewImages() {
	for i, w := range v.Wanted {
		seen := &v.Workloads[i]
		isWritten := !seen.IsOutdated()
		if w.IsJob() {
			isWritten = seen.IsReady() || slices.ContainsFunc(seen.Jobs, func(job rollout.Job) bool { return job.IsWanted })
		}
		mayStopOne := seen.Deployment != nil || len(seen.Writes) > 0
		if isWritten || !mayStopOne || seen.Revision == seen.ReadyRevision || v.hasImage(w) || seen.Sleeps && v.Sleep.Images == rollout.ImagesPulled {
			continue
		}
		v.newImageChecks[w.Label()] = v.renderer.NewImageCheck(w)
		var found rollout.Images
		if found, v.NewImages[w.Label()], seen.Image = v.checkImage(w, v.newImageChecks[w.Label()]); found == rollout.ImagesPulled && !w.IsJob() {
			v.Fresh[w.Label()] = diagnose.Observation{Workload: w, Claims: v.supports.claimsOf(w), Now: v.Now}.Deployment(nil, seen.Replicas) // Its wait is over.
		}
	}
}

// hasImage reports whether the workload's Deployment has got its image already, or any version that has been ready does.
func (v *view) hasImage(wanted workload.Workload) bool {
	return slices.ContainsFunc(v.Workloads, func(w rollout.Workload) bool {
		if w.Deployment == nil || w.Deployment.Revision != w.ReadyRevision && (w.Label != wanted.Label() || w.Health == rollout.MissingImage) {
			return false
		}
		running, _ := workload.OfPod(&v.deployments[w.Label].Spec.Template.Spec, w.Label)
		return running == wanted.Image
	})
}

func (v *view) checkImage(w workload.Workload, want *batchv1.Job) (rollout.Images, diagnose.Finding, rollout.Image) {
	job := v.job(want.Name)
	o := v.observationOfJob(w, job)
	o.Previous = diagnose.Previous(v.app, w.Label())
	found, finding := o.ImageCheck(job, render.ImageCheckContainer(w.Image))
	isMissing := finding.Reason == v1alpha1.ReasonWaitingForImage || finding.Reason == v1alpha1.ReasonInvalidImage
	image := rollout.Image{IsNew: true, IsAwaited: found == rollout.ImagesAwaited, IsMissing: isMissing}
	if v.recheck(finding.RecheckAt); len(finding.Stuck) > 0 {
		image.StuckSince = job.CreationTimestamp.Time
	}
	return found, finding, image
}
