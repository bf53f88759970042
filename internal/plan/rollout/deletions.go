package rollout

import "slices"

// Content is about the ConfigMaps of inline files and the Secrets of sealed values. Each version of a spec has its own.
type Content struct {
	// Existing names those that the app has.
	Existing []string
	// The others name those that are mounted by a wanted or a stored template, by the last ready versions, and by pods that have not ended.
	OfTemplates, OfFallbacks, OfPods []string
}

// unused does not wait for a rollout to end, or each failed try would leave its ConfigMaps behind until a quota was full.
func (c Content) unused() []string {
	return without(c.Existing, slices.Concat(c.OfTemplates, c.OfFallbacks, c.OfPods))
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(some, name) })
}

// withPodDeletions discards the pods that were kept for their logs, once theirs is no longer the wanted version's failure.
func withPodDeletions(w *Workload, step Step) Step {
	if !step.Fails && !w.GaveWay() {
		step.Discard = w.KeptPods
	}
	return step
}

// isSuperseded reports whether the old version's routes and retired workloads can go. They can once the new
// version is ready, or when it is waiting for the room that they take up in a quota.
func (p *planner) isSuperseded() bool {
	if p.isHeld() {
		return !p.Refused && p.ServicesOverQuota
	}
	overQuota := func(w *Workload) bool { return w.Health == OverQuota && (w.Deployment == nil || !w.IsOutdated()) }
	return every(p.all, func(w *Workload) bool {
		fellAsleepReady := !p.awake(w) && !p.untried(w) && !w.IsOutdated()
		return w.Retired || w.IsReady() || fellAsleepReady || overQuota(w) || slices.ContainsFunc(p.before[w], overQuota)
	})
}

// Prunes reports whether the children that the spec no longer has should go, now that the steps have been taken.
func (d Decisions) Prunes(done Done) bool { return d.Prune && len(done.Failures) == 0 }

// IsPruned reports whether pruning covers a kind of child. Volumes, and the Secret that has the passwords to them,
// last as long as the app. Jobs and content are deleted by name.
func IsPruned(kind string) bool {
	return !slices.Contains([]string{"PersistentVolumeClaim", "Secret", "Job", "ConfigMap"}, kind)
}
