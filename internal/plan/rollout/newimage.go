package rollout

import "slices"

// Nothing stops for a version whose image may never come. A Job pulls that image first, without running it.

// stopsSomething reports whether putting the wanted version in place would stop a version that has worked.
func (p *planner) stopsSomething(w *Workload) bool {
	if w.Deployment != nil && w.ReadyRevision != "" && (w.stopsFirst() || p.handsOver(w)) {
		return true
	}
	return len(w.Writes) > 0 && slices.ContainsFunc(p.all, func(other *Workload) bool {
		return other != w && other.Deployment != nil && other.ReadyRevision != "" && slices.ContainsFunc(other.Deployment.Writes, func(volume string) bool {
			return slices.Contains(w.Writes, volume) && p.mustYield(other, w, volume)
		})
	})
}

// handsOver reports whether the workload leaves a volume to another's new version, and so has to stop before that starts.
func (p *planner) handsOver(w *Workload) bool {
	return slices.ContainsFunc(w.Deployment.Writes, func(volume string) bool {
		return w.noLongerWrites(volume) && slices.ContainsFunc(p.all, func(other *Workload) bool { return other.isChanging() && !other.noLongerWrites(volume) })
	})
}

// checksImage reports whether the wanted version's image is to be pulled ahead.
func (p *planner) checksImage(w *Workload) bool {
	return w.Image.IsNew && !w.Retired && !w.GaveWay() && !p.isHeld() && (p.stopsSomething(w) || len(p.volumesOfRenamedDependencies(w)) > 0)
}

// volumesOfRenamedDependencies lists the volumes of the dropped workloads that the workload's old version needs, and that are to stop for a successor.
func (p *planner) volumesOfRenamedDependencies(w *Workload) (volumes []string) {
	for _, earlier := range p.before[w] {
		if earlier.Retired && earlier.Deployment != nil && !earlier.Replaced && w.ReadyRevision != "" && p.handsOver(earlier) {
			volumes = append(volumes, earlier.Deployment.Writes...)
		}
	}
	return volumes
}

// awaitsImage reports whether the workload's image, or that of one that would stop or start with it, has yet to be pulled.
// A version that has been written goes on, since the one before has stopped for it.
func (p *planner) awaitsImage(w *Workload) bool {
	return (w.IsJob || w.IsOutdated()) && slices.ContainsFunc(p.all, func(other *Workload) bool {
		if !other.Image.IsAwaited || !p.checksImage(other) || p.awake(w) && !p.awake(other) { // No image is pulled ahead for a sleeper.
			return false
		}
		return other == w || shares(w.Writes, slices.Concat(other.heldOrWantedVolumes(), p.volumesOfRenamedDependencies(other))) && p.stopsSomething(w)
	})
}

// withImageCheck adds the check of a new image to the step of a workload that is awake.
func (p *planner) withImageCheck(w *Workload, step Step) Step {
	if !p.checksImage(w) {
		return step
	}
	step.CheckImage = !p.retryPull(w.Image.StuckSince)
	if w.Image.IsAwaited && step.Wait == ForTurn {
		step.Wait, step.UnderWay = ForImage, step.UnderWay || !w.Image.IsMissing
	}
	return step
}
