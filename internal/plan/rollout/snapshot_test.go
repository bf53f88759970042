package rollout_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/internal/plan/rollout"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("stops in order for a snapshot, and neither starts a writer, nor rolls, nor prunes", func() {
	Property(func(t *rapid.T, g Gomega) {
		seen := anySeen(t)
		seen.Paused = true
		for i := range seen.Workloads { // A database may be kept awake by a cache that comes after it.
			if w := &seen.Workloads[i]; len(w.Writes) > 0 && len(w.After) == 0 && chance(t, 3, "kept awake") {
				w.Sleeps = false
			}
		}
		stops := func(w rollout.Workload) bool {
			return w.Sleeps || len(w.OpenVolumes) > 0 || w.Deployment != nil && len(w.Deployment.Writes) > 0
		}
		plan := rollout.Plan(seen)
		g.Expect(plan.Prune).To(BeFalse())
		for _, w := range seen.Workloads {
			step := plan.Steps[w.Label]
			g.Expect(step.Action).NotTo(Equal(rollout.Apply), w.Label)
			if w.Deployment == nil || !stops(w) {
				continue
			}
			isNeeded := slices.ContainsFunc(seen.Workloads, func(later rollout.Workload) bool {
				return stops(later) && slices.Contains(later.After, w.Label) && (later.Pods.Any() || later.Deployment != nil && later.Deployment.Replicas > 0)
			})
			g.Expect(step.Replicas).To(BeNumerically("<=", w.Deployment.Replicas), w.Label)
			g.Expect(step.Replicas == 0 || isNeeded).To(BeTrue(), w.Label)
		}
	})
})
