package rollout_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/utils/ptr"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/rollout"
	. "neuralops.ca/preview-operator/test/harness"
)

var now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

var unpublished = rollout.Routing{Wanted: rollout.Routes{Paths: []v1alpha1.RouteStatus{{Path: "/new"}}}}

func chance(t *rapid.T, oneIn int, label string) bool {
	return rapid.IntRange(1, oneIn).Draw(t, label) == oneIn
}

var (
	anyRevision = rapid.SampledFrom([]string{"new", "new", "old", ""})
	anyVolumes  = rapid.SampledFrom([][]string{{"rows"}, {"rows"}, nil})
	anyCount    = rapid.SampledFrom([]int32{0, 0, 0, 1, 1, 2})
)

// anyWorkload is often in one of the two settled states, or else no later one in the graph would ever get its turn.
func anyWorkload(t *rapid.T, label string) rollout.Workload {
	w := rollout.Workload{Label: label, Revision: "new", ReadyRevision: anyRevision.Draw(t, "ready"), Sleeps: true, Replicas: 1, Refused: chance(t, 6, "refused")}
	w.Health, w.FellAsleepFailing = rollout.Health(rapid.IntRange(0, int(rollout.Stalled)).Draw(t, "health")), chance(t, 6, "unwell")
	w.Pods = rollout.Pods{Pending: anyCount.Draw(t, "pending"), Running: anyCount.Draw(t, "running"), Terminating: anyCount.Draw(t, "terminating")}
	if w.IsJob = chance(t, 4, "job"); w.IsJob {
		for i := range anyCount.Draw(t, "jobs") {
			job := rollout.Job{Name: fmt.Sprint(label, "-", i), Revision: anyRevision.Draw(t, "work"), State: rollout.JobState(rapid.IntRange(0, 3).Draw(t, "state"))}
			job.IsWanted = i == 0 && job.Revision == "new" && !chance(t, 3, "inherits anew")
			if w.Jobs = append(w.Jobs, job); job.IsWanted && job.State != rollout.JobSucceeded && job.State != rollout.JobRunning {
				w.Stuck = []rollout.Stuck{{Name: job.Name, Created: now.Add(-time.Minute)}}
			}
		}
		w.Displaced = w.ReadyRevision != "new" && !chance(t, 4, "yet to be recorded")
		if len(w.Jobs) == 0 && !chance(t, 3, "pods left") {
			w.Pods = rollout.Pods{}
		}
		return w
	}
	w.HasPort, w.StopsFirst, w.HasHealthCheck, w.Displaced = chance(t, 2, "port"), chance(t, 3, "volume"), chance(t, 3, "check"), chance(t, 6, "displaced")
	w.Sleeps = w.StopsFirst || !chance(t, 6, "never sleeps")
	if w.StopsFirst {
		w.Writes = anyVolumes.Draw(t, "volumes")
	}
	d := rollout.Deployment{Revision: cmp.Or(anyRevision.Draw(t, "running"), "older"), Observed: true, Complete: true, Refused: chance(t, 5, "running refused")}
	switch rapid.IntRange(0, 4).Draw(t, "shape") {
	case 0, 1:
		d.Replicas, d.Available, w.Pods, w.Health = 1, true, rollout.Pods{Running: 1}, rollout.Healthy
	case 2:
		w.Pods, w.Health = rollout.Pods{}, rollout.Healthy
	case 3:
		d.Replicas, d.Observed, d.Complete, d.OnProbation = anyCount.Draw(t, "replicas"), !chance(t, 4, "unobserved"), false, chance(t, 2, "probation")
		d.Available, w.Stuck = chance(t, 2, "available"), []rollout.Stuck{{Name: label + "-pod", Created: now.Add(-time.Minute)}}
	default:
		return w
	}
	if w.Deployment, w.Retired = &d, chance(t, 8, "retired"); w.Retired {
		w.Revision, w.Writes = "", nil
	}
	if d.StopsFirst, d.Writes = w.StopsFirst, w.Writes; w.StopsFirst && w.IsOutdated() {
		d.Writes = anyVolumes.Draw(t, "former volumes")
	}
	if w.Pods.Any() {
		w.OpenVolumes = d.Writes
	}
	if w.Pods.Terminating > 0 {
		w.ClosingVolumes = d.Writes
	}
	return w
}

func anySeen(t *rapid.T) rollout.Seen {
	seen := rollout.Seen{Now: now, Refused: chance(t, 6, "refused"), Unsupported: chance(t, 10, "unsupported")}
	if chance(t, 2, "new routes") {
		seen.Routing = unpublished
	}
	seen.ServicesOverQuota = seen.Unsupported && chance(t, 3, "no room")
	seen.Sleep = rollout.Sleep{
		Asleep: chance(t, 2, "asleep"), Visited: chance(t, 3, "visited"), Proven: chance(t, 3, "proven"), Tried: chance(t, 3, "tried"),
		AwaitsImage: chance(t, 4, "awaits"), Images: rollout.Images(rapid.IntRange(0, 2).Draw(t, "images")),
	}
	seen.Sleep.Idle, seen.Sleep.Trying = !seen.Sleep.Visited && chance(t, 2, "idle"), seen.Sleep.Asleep && chance(t, 4, "trying")
	for i := range rapid.IntRange(1, 5).Draw(t, "workloads") {
		w := anyWorkload(t, fmt.Sprint("w", i))
		w.Refused = w.Refused && seen.Refused
		if d := w.Deployment; d != nil && !w.IsOutdated() {
			d.Refused = w.Refused
		}
		for _, earlier := range seen.Workloads {
			// What never sleeps comes only after its like.
			if chance(t, 2, "after") && (w.Sleeps || !earlier.Sleeps) {
				w.After = append(append(w.After, earlier.After...), earlier.Label)
			}
		}
		seen.Workloads = append(seen.Workloads, w)
	}
	main := &seen.Workloads[len(seen.Workloads)-1]
	main.IsMain = !main.IsJob && !main.Retired && main.Sleeps
	return seen
}

// withChecks returns what is seen of an app whose checks need it awake in some way.
func withChecks(t *rapid.T, seen rollout.Seen) rollout.Seen {
	seen.Sleep.CheckDue, seen.Sleep.CheckUnderWay, seen.Sleep.Sound = true, chance(t, 2, "check under way"), chance(t, 2, "sound")
	return seen
}

// settle gives a workload's wanted version an outcome that the status has recorded: it is ready, or has failed in some way.
// It goes by no plan, so a plan that keeps restarting something cannot excuse itself.
func settle(t *rapid.T, w *rollout.Workload) {
	health := rapid.SampledFrom([]rollout.Health{rollout.Healthy, rollout.Healthy, rollout.Crashing, rollout.Stalled, rollout.MissingImage, rollout.OverQuota}).Draw(t, "outcome")
	*w = rollout.Workload{
		Label: w.Label, After: w.After, IsJob: w.IsJob, Sleeps: w.Sleeps, HasPort: w.HasPort, StopsFirst: w.StopsFirst, Writes: w.Writes,
		Replicas: 1, Revision: "new", ReadyRevision: "new", Health: health, StartedAt: now.Add(-time.Duration(rapid.IntRange(1, 60).Draw(t, "age")) * time.Minute),
	}
	if health != rollout.Healthy {
		w.Stuck = []rollout.Stuck{{Name: w.Label, Created: w.StartedAt}}
		if w.IsJob || chance(t, 2, "never ready") {
			w.ReadyRevision = ""
		}
	}
	if w.IsJob {
		states := map[rollout.Health]rollout.JobState{rollout.Healthy: rollout.JobSucceeded, rollout.Crashing: rollout.JobFailed}
		w.Jobs = []rollout.Job{{Name: w.Label, Revision: "new", IsWanted: true, State: states[health]}}
		return
	}
	isUp := health == rollout.Healthy
	w.Deployment = &rollout.Deployment{Revision: "new", Replicas: 1, Observed: true, Available: isUp, Complete: isUp, StopsFirst: w.StopsFirst, Writes: w.Writes}
	w.Pods, w.OpenVolumes = rollout.Pods{Running: 1}, w.Writes
}

// situation is one workload in a plan.
type situation struct {
	rollout.Workload
	step           rollout.Step
	seen           rollout.Seen
	plan           rollout.Decisions
	earlier, later []rollout.Workload
}

func replicasOf(w rollout.Workload) int32 {
	return ptr.Deref(w.Deployment, rollout.Deployment{}).Replicas
}

func (s situation) replicasAfter() int32 {
	if s.step.Action == rollout.Leave {
		return replicasOf(s.Workload)
	}
	return s.step.Replicas
}

func (s situation) starts() bool {
	return s.IsJob && s.step.Action == rollout.Apply || replicasOf(s.Workload) == 0 && s.replicasAfter() > 0
}

func (s situation) rolls() bool {
	return s.step.Action == rollout.Apply && s.step.Replicas > 0 && s.IsOutdated()
}

func (s situation) stopsForSleep() bool {
	return s.step.Wait == rollout.ForVisitor && replicasOf(s.Workload) > 0 && s.replicasAfter() == 0
}

func (s situation) getsPod() bool {
	return s.starts() || s.rolls() || s.replicasAfter() > replicasOf(s.Workload) || !s.IsJob && len(s.step.Delete) > 0
}

// isReady says again, from the fields, what it is for the wanted version to be ready.
func isReady(w rollout.Workload) bool {
	if w.IsJob {
		return w.ReadyRevision == "new" || slices.ContainsFunc(w.Jobs, func(j rollout.Job) bool { return j.Revision == "new" && j.State == rollout.JobSucceeded })
	}
	d := w.Deployment
	return d != nil && d.Revision == w.Revision && d.Complete && d.Replicas > 0
}

// whenever checks a rule wherever its premise holds, and fails if that is hardly ever.
func whenever(premise func(situation) bool, rule func(Gomega, situation)) {
	GinkgoHelper()
	met := 0
	Expect(flag.Set("rapid.checks", "5000")).To(Succeed())
	Property(func(t *rapid.T, g Gomega) {
		seen := anySeen(t)
		plan := rollout.Plan(seen)
		for _, w := range seen.Workloads {
			s := situation{Workload: w, step: plan.Steps[w.Label], seen: seen, plan: plan}
			for _, other := range seen.Workloads {
				if slices.Contains(w.After, other.Label) {
					s.earlier = append(s.earlier, other)
				} else if slices.Contains(other.After, w.Label) {
					s.later = append(s.later, other)
				}
			}
			if premise(s) {
				met++
				rule(g, s)
			}
		}
	})
	Expect(met).To(BeNumerically(">=", 10), "the generators must reach this rule")
}

func each(workloads []rollout.Workload, holds func(rollout.Workload) bool) bool {
	return !slices.ContainsFunc(workloads, func(w rollout.Workload) bool { return !holds(w) })
}

var _ = Describe("Rule 1, order:", func() {
	It("a new version starts or rolls only when those it comes after are ready", func() {
		whenever(func(s situation) bool {
			// One that is written already, in the place of a version that had to stop, has had its turn.
			d := s.Deployment
			hasHadTurn := d != nil && !s.IsOutdated() && !s.seen.Sleep.Proven && (s.StopsFirst || s.OldPodOwnsData || d.OwnsData || d.StoppedAnother || len(d.Writes) > 0)
			return len(s.earlier) > 0 && (s.rolls() || s.starts() && s.step.Action == rollout.Apply && s.Revision != s.ReadyRevision && !hasHadTurn)
		}, func(g Gomega, s situation) {
			g.Expect(s.earlier).To(HaveEach(Or(HaveField("Retired", true), Satisfy(isReady))))
		})
	})

	It("any version starts only when those that it has run after answer", func() {
		whenever(func(s situation) bool { return s.starts() && len(s.earlier) > 0 }, func(g Gomega, s situation) {
			for _, earlier := range s.earlier {
				if !earlier.IsJob && !earlier.Retired && earlier.ReadyRevision != "" {
					g.Expect(earlier.Deployment).To(And(HaveField("Available", true), HaveField("Replicas", BeNumerically(">", 0))))
				}
			}
		})
	})

	It("a workload stops for sleep only when those after it have no pod left", func() {
		whenever(func(s situation) bool {
			return s.stopsForSleep() && len(s.later) > 0 && (!s.StopsFirst || s.Pods.Terminating == 0 && len(s.Deployment.Writes) == 0)
		}, func(g Gomega, s situation) {
			g.Expect(s.later).To(HaveEach(And(HaveField("Pods", BeZero()), WithTransform(replicasOf, BeZero()))))
		})
	})

	It("a job starts only when no other of its own can be running", func() {
		whenever(func(s situation) bool { return s.IsJob && s.starts() }, func(g Gomega, s situation) {
			g.Expect(s.Workload).To(And(HaveField("Jobs", BeEmpty()), HaveField("Pods", BeZero()), Not(Satisfy(isReady))))
		})
	})
})

var _ = It("Rule 2: a new version opens a volume only when no workload that has left it has it open", func() {
	whenever(func(s situation) bool {
		return len(s.Writes) > 0 && s.step.Action == rollout.Apply && s.Revision != s.ReadyRevision && (s.starts() || s.rolls())
	}, func(g Gomega, s situation) {
		for _, other := range s.seen.Workloads {
			if other.Label != s.Label && len(other.Writes) == 0 && other.Deployment != nil && len(other.Deployment.Writes) > 0 {
				g.Expect(other).To(And(HaveField("OpenVolumes", BeEmpty()), WithTransform(replicasOf, BeZero())))
				if step := s.plan.Steps[other.Label]; step.Action != rollout.Apply {
					g.Expect(step.Replicas).To(BeZero())
				}
			}
		}
	})
})

var _ = It("Rule 2: a volume's owner asks for no pod while an old one is left, and never for two", func() {
	whenever(func(s situation) bool {
		return s.StopsFirst && s.step.Action != rollout.Leave && s.step.Action != rollout.RollBack
	}, func(g Gomega, s situation) {
		g.Expect(s.step.Replicas).To(BeNumerically("<=", 1))
		if s.Pods.Terminating > 0 || replicasOf(s.Workload) == 0 && s.Pods.Any() {
			g.Expect(s.step.Replicas).To(BeZero())
		}
	})
})

var _ = Describe("Rule 3, refusals:", func() {
	It("a pod is only ever asked for from a template that is allowed", func() {
		whenever(func(s situation) bool { return s.getsPod() }, func(g Gomega, s situation) {
			if s.step.Action == rollout.Apply {
				g.Expect(s.Refused).To(BeFalse())
				g.Expect(s.seen.Refused && (s.IsJob || s.IsOutdated())).To(BeFalse(), "no part of a refused spec rolls out")
			} else {
				g.Expect(s.Deployment.Refused).To(BeFalse())
			}
		})
	})

	It("a refused Job that has yet to start goes, and no image is pulled", func() {
		whenever(func(s situation) bool { return s.seen.Refused }, func(g Gomega, s situation) {
			g.Expect(s.plan.ImageChecks).To(BeEmpty())
			for _, job := range s.Jobs {
				if job.State == rollout.JobWaiting {
					g.Expect(s.step.Delete).To(ContainElement(job.Name))
				}
			}
		})
	})
})

var _ = It("Rule 7: a check changes a plan only by waking the app, unless that has failed, and by keeping it awake", func() {
	wakes := 0
	Expect(flag.Set("rapid.checks", "5000")).To(Succeed())
	Property(func(t *rapid.T, g Gomega) {
		without := anySeen(t)
		seen := withChecks(t, without)
		plan, plain := rollout.Plan(seen), rollout.Plan(without)
		if plan.Mode != plain.Mode {
			wakes++
			g.Expect(plan.Mode).To(Equal(rollout.Awake))
			g.Expect(plain.Mode == rollout.Trying || seen.Sleep.Sound && !plan.Blocked).To(BeTrue())
			return
		}
		g.Expect(plan.Steps).To(Equal(plain.Steps))
		g.Expect(plan.Prune).To(Equal(plain.Prune))
		g.Expect(plan.FallsAsleep(seen, rollout.Done{})).To(Equal(plain.FallsAsleep(without, rollout.Done{}) && !seen.Sleep.CheckUnderWay))
	})
	Expect(wakes).To(BeNumerically(">=", 10), "the generators must reach this rule")
})

var _ = Describe("Rule 4, pruning:", func() {
	It("what serves goes only once its successor is ready, or needs its quota, and the router has heard", func() {
		whenever(func(s situation) bool { return s.plan.Prune && !s.Retired && !s.seen.ServicesOverQuota }, func(g Gomega, s situation) {
			g.Expect(s.seen).To(And(HaveField("Routing", BeZero()), HaveField("Refused", false), HaveField("Unsupported", false)))
			hasRoom := each(append(s.earlier, s.Workload), func(w rollout.Workload) bool { return w.Health != rollout.OverQuota })
			if hasRoom && !isReady(s.Workload) {
				g.Expect(s.step).To(And(HaveField("Wait", rollout.ForVisitor), HaveField("Untried", false)), "only what is ready, or was when it fell asleep")
				g.Expect(s.IsOutdated()).To(BeFalse())
			}
		})
	})

	It("a Job that has succeeded stays until the status knows", func() {
		whenever(func(s situation) bool { return s.IsJob && isReady(s.Workload) && s.ReadyRevision != s.Revision }, func(g Gomega, s situation) {
			for _, job := range s.Jobs {
				if job.Revision == s.Revision && job.State == rollout.JobSucceeded {
					g.Expect(s.step.Delete).NotTo(ContainElement(job.Name))
				}
			}
		})
	})
})

var _ = Describe("Rule 5, sleep:", func() {
	It("an idle app in which every start has ended falls asleep, however those have failed", func() {
		Expect(flag.Set("rapid.checks", "5000")).To(Succeed())
		Property(func(t *rapid.T, g Gomega) {
			seen := anySeen(t)
			seen.Sleep = rollout.Sleep{Idle: true}
			for i := range seen.Workloads {
				settle(t, &seen.Workloads[i])
			}
			g.Expect(rollout.Plan(seen).FallsAsleep(seen, rollout.Done{})).To(BeTrue())
		})
	})

	It("an app that is in use, or whose job runs, does not", func() {
		whenever(func(s situation) bool {
			return !s.seen.Sleep.Idle || slices.ContainsFunc(s.Jobs, func(job rollout.Job) bool {
				return job.State == rollout.JobRunning && !slices.Contains(s.step.Delete, job.Name)
			})
		}, func(g Gomega, s situation) { g.Expect(s.plan.FallsAsleep(s.seen, rollout.Done{})).To(BeFalse()) })
	})

	unvisited := func(s situation) bool { return s.seen.Sleep.Asleep && !s.seen.Sleep.Visited && s.Sleeps }

	It("no failure wakes an app, nor does a missing image", func() {
		whenever(func(s situation) bool {
			sleep := s.seen.Sleep
			return unvisited(s) && (!sleep.Trying || !sleep.Tried) &&
				(sleep.Tried && (!sleep.AwaitsImage || sleep.Images != rollout.ImagesPulled) || s.seen.Refused || s.seen.Unsupported || sleep.Images == rollout.ImagesAwaited)
		}, func(g Gomega, s situation) { g.Expect(s.getsPod()).To(BeFalse()) })
	})

	It("a new spec wakes only what it needs to be tried", func() {
		whenever(func(s situation) bool { return unvisited(s) && s.starts() }, func(g Gomega, s situation) {
			needs := append(s.later, s.Workload)
			for _, w := range s.seen.Workloads {
				if w.IsMain {
					needs = append(needs, w)
				}
			}
			g.Expect(needs).To(ContainElement(Or(HaveField("ReadyRevision", Not(Equal("new"))), HaveField("FellAsleepFailing", true))))
		})
	})
})

var _ = Describe("Rule 6, probation:", func() {
	It("a replacement with no health check must stay up for a while", func() {
		whenever(func(s situation) bool { return s.rolls() && s.Deployment != nil && s.ReadyRevision != "new" }, func(g Gomega, s situation) {
			g.Expect(s.step.Probation).To(Equal(!s.HasHealthCheck))
		})
	})

	It("a first start and a wake do not wait", func() {
		whenever(func(s situation) bool {
			first := s.ReadyRevision == "" && s.Deployment == nil && each(s.seen.Workloads, func(w rollout.Workload) bool { return !w.Retired })
			return s.starts() && (first || s.ReadyRevision == s.Revision)
		}, func(g Gomega, s situation) { g.Expect(s.step.Probation).To(BeFalse()) })
	})
})
