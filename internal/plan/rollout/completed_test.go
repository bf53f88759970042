package rollout_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/internal/plan/rollout"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("never gives a pod to a version that has completed", func() {
	Property(func(t *rapid.T, g Gomega) {
		seen := anySeen(t)
		for i := range seen.Workloads {
			if w := &seen.Workloads[i]; w.Deployment != nil && chance(t, 2, "completed") {
				w.Completed, w.ReadyRevision, w.Health, w.Stuck = true, w.Deployment.Revision, rollout.Healthy, nil
			}
		}
		plan := rollout.Plan(seen)
		for _, w := range seen.Workloads {
			if step := plan.Steps[w.Label]; w.Completed && (step.Action != rollout.Apply || !w.IsOutdated()) {
				g.Expect(step).To(And(HaveField("Replicas", BeZero()), HaveField("Action", Not(Equal(rollout.RollBack)))))
			}
		}
	})
})
