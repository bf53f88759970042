package rollout

import "slices"

// A volume changes hands when the spec moves it from one dependency to another, as a rename does.
// The old version usually serves until the new one is ready, but two servers must never have the same files open.

// ownsData reports whether the wanted version or the one that is there must never have two pods.
func (w *Workload) ownsData() bool {
	return w.HasVolume || w.Deployment != nil && w.Deployment.HasVolume
}

// holds lists the volumes that the workload's Deployment mounts as their owner.
func (w *Workload) holds() []string {
	if w.Deployment == nil || !w.Deployment.HasVolume {
		return nil
	}
	return w.Deployment.Volumes
}

// takes lists the volumes that the wanted version is to open as their owner. While the rollout is held, that
// is only a version that has run before, whose Deployment may be made again.
func (p *planner) takes(w *Workload) []string {
	if !w.HasVolume || p.held() && !p.mayApply(w) {
		return nil
	}
	return w.Volumes
}

// handsOver reports whether a workload must have no pod of the template that it has, because another has taken or is to take one of its volumes.
func (p *planner) handsOver(w *Workload) bool {
	return slices.ContainsFunc(w.holds(), func(volume string) bool {
		return !slices.Contains(w.Volumes, volume) && slices.ContainsFunc(p.all, func(other *Workload) bool {
			isToTake := slices.Contains(p.takes(other), volume)
			hasTaken := slices.Contains(other.holds(), volume) || slices.Contains(other.OpenVolumes, volume)
			return other != w && (isToTake || hasTaken && w.replicas() == 0)
		})
	})
}

// awaitsHandover reports whether a volume that a workload is about to open may still be open in its former owner.
func (p *planner) awaitsHandover(w *Workload) bool {
	return slices.ContainsFunc(slices.Concat(w.holds(), p.takes(w)), func(volume string) bool {
		return !slices.Contains(w.OpenVolumes, volume) && slices.ContainsFunc(p.all, func(other *Workload) bool {
			mayRun := slices.Contains(other.holds(), volume) && (other.replicas() > 0 || !other.Deployment.Observed)
			return other != w && !slices.Contains(other.Volumes, volume) && (mayRun || slices.Contains(other.OpenVolumes, volume))
		})
	})
}

// givesUpData reports whether the wanted version no longer owns data. Kubernetes would start it
// beside the old pod, whose anti-affinity forbids that.
func (w *Workload) givesUpData() bool { return !w.HasVolume && w.ownsData() }
