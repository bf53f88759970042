package checks_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/checks"
	. "neuralops.ca/preview-operator/test/harness"
)

// world is an app with one check, and the cluster that runs its Jobs.
type world struct {
	Gomega
	now              time.Time
	run              string
	isNewSpec, ready bool
	recorded         v1alpha1.CheckStatus
	jobs             map[string]*checks.Job
	// runOf holds the run that each Job was created for, and exits how it has ended.
	runOf map[string]string
	exits map[string]v1alpha1.CheckPhase
	// starts counts the containers that have started since the status last took up a run.
	starts int
}

func jobName(entry v1alpha1.CheckStatus) string { return fmt.Sprint(entry.Run, "-", entry.Serial) }

// pass carries out one plan. The write of the status may be lost, as when the manager is killed.
func (w *world) pass(losesStatus bool) checks.Decisions {
	name := jobName(w.recorded)
	plan := checks.Plan(checks.Seen{
		Now: w.now, IsNewSpec: w.isNewSpec, IsReady: w.ready && !w.isNewSpec, Jobs: slices.Sorted(maps.Keys(w.jobs)),
		Checks: []checks.Check{{Name: "e2e", Timeout: 10 * time.Minute, Run: w.run, Recorded: w.recorded, JobName: name, Job: w.jobs[name], HasLeftovers: len(w.jobs) > 0}},
	})
	step := plan.Steps[0]
	w.Expect(plan.Delete).NotTo(ContainElement(w.recorded.Job), "a Job goes only once the status has left it")
	for _, name := range plan.Delete {
		delete(w.jobs, name)
	}
	if step.Create {
		w.Expect(w.ready && !w.isNewSpec && w.recorded.Run == w.run).To(BeTrue(), "a check starts only on an app that is ready")
		w.Expect(w.jobs).To(BeEmpty(), "two runs never overlap")
		w.jobs[name], w.runOf[name] = &checks.Job{Phase: pending, CreatedAt: w.now, Obstacle: noImage, PullFailed: true}, w.run
	}
	w.Expect(step.Status.Run).To(Equal(w.run), "the status is about the present spec")
	if step.Status.Phase == passed {
		w.Expect(w.runOf[step.Status.Job]).To(Equal(w.run), "no other run's pass counts")
		w.Expect(w.exits[step.Status.Job]).To(Equal(passed))
	}
	if w.recorded.Run == w.run && w.recorded.Phase.Ended() {
		w.Expect(step.Status).To(Equal(w.recorded), "a verdict stands")
	}
	w.Expect(step.Status.Phase == running && !plan.UnderWay).To(BeFalse(), "a check that runs keeps the app awake")
	if !losesStatus {
		if w.recorded.Run != step.Status.Run {
			w.starts = 0
		}
		w.recorded, w.isNewSpec = step.Status, false
	}
	return plan
}

// advance takes the present Job one step further.
func (w *world) advance(exit v1alpha1.CheckPhase) {
	switch name, job := jobName(w.recorded), w.jobs[jobName(w.recorded)]; {
	case job == nil:
	case job.Phase == pending:
		job.Phase, job.StartedAt = running, w.now
		w.starts++
		w.Expect(w.starts).To(Equal(1), "a run has one try")
	case job.Phase == running:
		if job.Phase, job.FinishedAt, w.exits[name] = exit, w.now, exit; exit == failed {
			job.Failure = "It failed."
		}
	}
}

var _ = It("keeps the rules of a check through any events, and ends in a verdict", func() {
	verdicts := map[v1alpha1.CheckPhase]int{}
	Expect(flag.Set("rapid.checks", "1000")).To(Succeed())
	Property(func(t *rapid.T, g Gomega) {
		w := &world{Gomega: g, now: now, run: "a", ready: true, jobs: map[string]*checks.Job{}, runOf: map[string]string{}, exits: map[string]v1alpha1.CheckPhase{}}
		for _, event := range rapid.SliceOfN(rapid.IntRange(0, 13), 20, 80).Draw(t, "events") {
			switch event {
			case 4, 5:
				w.advance(passed)
			case 6:
				w.advance(failed)
			case 7:
				w.pass(true)
			case 8:
				w.run, w.isNewSpec = rapid.SampledFrom([]string{"a", "b"}).Draw(t, "run"), true
			case 9:
				w.ready = !w.ready
			case 10:
				delete(w.jobs, w.recorded.Job)
			case 11:
				w.now = w.now.Add(time.Duration(rapid.IntRange(1, 12).Draw(t, "minutes")) * time.Minute)
			default:
				w.pass(false)
			}
		}
		// From here on nothing happens but what the plans ask for, and a container that runs hangs.
		w.ready = true
		w.pass(false)
		for range 500 {
			before, jobs := w.recorded, len(w.jobs)
			plan := w.pass(false)
			if w.recorded == before && len(w.jobs) == jobs {
				if plan.RecheckAt.IsZero() {
					break
				}
				w.now = plan.RecheckAt
			}
		}
		g.Expect(w.recorded.Phase.Ended()).To(BeTrue(), "%+v", w.recorded)
		verdicts[w.recorded.Phase]++
	})
	Expect(verdicts).To(And(HaveKeyWithValue(passed, BeNumerically(">", 10)), HaveKeyWithValue(failed, BeNumerically(">", 10))), "the events must reach both")
})
