package rollout

import "slices"

// The workloads of one spec may share a volume. But a new version must not write to it beside an old one, which
// may be the same program under another name or role. So the old writers yield: they stop before the new one starts.

// stopsFirst reports whether the workload's old pod must have gone before its new one starts. A refused template
// is never kept as the version that serves, since Kubernetes would replace its lost pods for as long as the new one fails.
func (w *Workload) stopsFirst() bool {
	d := w.Deployment
	return w.StopsFirst || w.OldPodOwnsData || d != nil && (d.OwnsData || d.Refused && w.IsOutdated())
}

// awaitsOwnPod reports whether the workload must ask for no pod, because one of its own has yet to stop.
func (w *Workload) awaitsOwnPod() bool {
	switch d := w.Deployment; {
	case w.replicas() == 0:
		// Until Kubernetes has seen that there are to be none, more replicas would keep the old version's pods.
		scaleDownUnseen := d != nil && !d.Observed && w.Pods.Running > 0 && w.isUnproven()
		return scaleDownUnseen || w.Pods.Any() && (w.stopsFirst() || slices.ContainsFunc(w.OpenVolumes, w.noLongerWrites))
	case d.StopsFirst && w.Replicas == 1:
		return w.Pods.Terminating > 0
	default: // Beside a running pod, this is the end of a scaling or of an overlap, which was allowed when it began.
		return w.StopsFirst && w.Pods.Terminating > 0 && w.Pods.Running == 0
	}
}

// heldVolumes lists the volumes that the workload writes to as it is now, or would if its Deployment were scaled up.
func (w *Workload) heldVolumes() []string {
	if w.Deployment == nil {
		return w.OpenVolumes
	}
	return slices.Concat(w.Deployment.Writes, w.OpenVolumes)
}

// noLongerWrites reports whether the spec no longer lets the workload write to a volume.
func (w *Workload) noLongerWrites(volume string) bool { return !slices.Contains(w.Writes, volume) }

// isUnproven reports whether the Deployment has a version that has never been ready.
func (w *Workload) isUnproven() bool {
	return w.Deployment != nil && w.Deployment.Revision != w.ReadyRevision
}

// volumesBeingTaken lists the volumes on which a new version of the workload is being tried, or is about to be.
func (p *planner) volumesBeingTaken(w *Workload) []string {
	switch {
	case w.Retired || w.GaveWay():
		return nil
	case w.IsJob:
		if w.isChanging() && (w.Pods.Any() || w.IsReady() || p.isDue(w) && w.Health != Crashing) {
			return w.Writes
		}
	case !w.IsOutdated() && (w.isChanging() || w.Deployment == nil), w.IsOutdated() && p.mayRoll(w):
		return w.Writes
	case w.isUnproven() && w.replicas() > 0:
		return w.Deployment.Writes
	}
	return nil
}

// mustYield reports whether old has to stop before a new version of taker starts on a volume that old holds.
func (p *planner) mustYield(old, taker *Workload, volume string) bool {
	if old.noLongerWrites(volume) {
		return true
	}
	if !old.StopsFirst || !taker.StopsFirst || !old.IsOutdated() || old.GaveWay() {
		return false
	}
	// It serves until the jobs before it have run, unless the taker is new, and so may be itself under another name.
	return taker.ReadyRevision == "" || every(p.before[old], func(earlier *Workload) bool { return !earlier.IsJob || earlier.Retired || earlier.IsReady() })
}

// successors lists the workloads whose new versions need the workload's present one to stop.
func (p *planner) successors(w *Workload) (takers []*Workload) {
	if w.Deployment == nil {
		return nil
	}
	for _, volume := range w.heldVolumes() {
		for _, other := range p.all {
			if other != w && slices.Contains(other.heldOrWantedVolumes(), volume) && slices.Contains(p.volumesBeingTaken(other), volume) && p.mustYield(w, other, volume) {
				takers = append(takers, other)
			}
		}
	}
	return takers
}

func (w *Workload) heldOrWantedVolumes() []string { return slices.Concat(w.heldVolumes(), w.Writes) }

// yields reports whether the workload must have no pod of the template that it has, for the sake of another writer.
func (p *planner) yields(w *Workload) bool { return len(p.successors(w)) > 0 || p.cannotReturn(w) }

// cannotReturn reports whether the template that the workload has is never to get a pod again.
func (p *planner) cannotReturn(w *Workload) bool {
	return w.Deployment != nil && slices.ContainsFunc(w.Deployment.Writes, func(volume string) bool { return p.hasLostVolume(w, volume) })
}

// hasLostVolume reports whether a volume has passed to others for good, so that the workload's old template may not return to it.
func (p *planner) hasLostVolume(w *Workload, volume string) bool {
	stopped, leaves := w.replicas() == 0, w.noLongerWrites(volume)
	if stopped && leaves && w.Replaced {
		return true
	}
	return slices.ContainsFunc(p.all, func(other *Workload) bool {
		switch d := other.Deployment; {
		case other == w || !slices.Contains(other.heldVolumes(), volume):
			return false
		case w.isUnproven() && w.IsOutdated():
			// A try that the spec has moved on from must not keep the volume from a version that has worked.
			return leaves || stopped && other.noLongerWrites(volume)
		default:
			return stopped && leaves && w.Deployment.OwnsData && d != nil && d.OwnsData && !other.isUnproven() && !other.Replaced && !other.Retired
		}
	})
}

// isReplaced reports whether a successor has become ready on a volume that the workload has left.
func (p *planner) isReplaced(w *Workload) bool {
	return slices.ContainsFunc(w.heldVolumes(), w.noLongerWrites) && slices.ContainsFunc(p.successors(w), (*Workload).IsReady)
}

// volumesBeingVacated lists the volumes that the workload may still have open in a pod that is on its way out.
func (p *planner) volumesBeingVacated(w *Workload) []string {
	d := w.Deployment
	isStopping := d != nil && w.stopsFirst() && (d.Replicas == 0 || w.IsOutdated() && p.mayRoll(w))
	switch {
	case d == nil && w.Retired:
		return w.OpenVolumes
	case d == nil:
		return w.ClosingVolumes
	case !isStopping && !p.yields(w) && !p.givesWay(w):
		dropped := slices.DeleteFunc(slices.Clone(w.OpenVolumes), func(volume string) bool { return slices.Contains(d.Writes, volume) })
		return append(dropped, w.ClosingVolumes...)
	case d.Replicas > 0 || !d.Observed:
		return w.heldVolumes()
	default:
		return w.OpenVolumes
	}
}

// awaitsHandover reports whether a pod that writes to these volumes must wait for another workload's to stop.
// One that may overlap with its own old version waits only for those that have left the volume.
func (p *planner) awaitsHandover(w *Workload, volumes []string) bool {
	overlaps := !w.IsJob && !w.Retired && !w.stopsFirst()
	return len(volumes) > 0 && slices.ContainsFunc(p.all, func(other *Workload) bool {
		return other != w && shares(other.heldVolumes(), volumes) && slices.ContainsFunc(p.volumesBeingVacated(other), func(volume string) bool {
			return slices.Contains(volumes, volume) && (!overlaps || other.noLongerWrites(volume) || other.GaveWay())
		})
	})
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(volume string) bool { return slices.Contains(b, volume) })
}
