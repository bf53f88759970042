package rollout_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// shop is a database, a migration, an app and a worker, all of version 1 and ready.
type shop struct {
	rollout.Seen
	db, setup, app, worker *rollout.Workload
}

func newShop() *shop {
	s := &shop{Seen: rollout.Seen{Now: now, Sleep: rollout.Sleep{Visited: true, Proven: true}, Workloads: make([]rollout.Workload, 4, 5)}}
	for i, label := range []string{"db", "setup", "app", "worker"} {
		s.Workloads[i] = rollout.Workload{
			Label: label, After: []string{"db", "setup"}[:min(i, 2)], Sleeps: true, Replicas: 1, Revision: "1", ReadyRevision: "1", StartedAt: now.Add(-time.Hour),
			Deployment: &rollout.Deployment{Revision: "1", Replicas: 1, Observed: true, Available: true, Complete: true}, Pods: rollout.Pods{Running: 1},
		}
	}
	s.db, s.setup, s.app, s.worker = &s.Workloads[0], &s.Workloads[1], &s.Workloads[2], &s.Workloads[3]
	s.app.IsMain, s.app.HasPort = true, true
	writes(s.db, "rows")
	s.db.Deployment.OwnsData = true
	s.setup.IsJob, s.setup.Deployment, s.setup.Pods = true, nil, rollout.Pods{}
	return s
}

// writes gives a workload that runs a volume, in both its versions.
func writes(w *rollout.Workload, volume string) {
	volumes := []string{volume}
	w.StopsFirst, w.Writes, w.OpenVolumes, w.Deployment.StopsFirst, w.Deployment.Writes = true, volumes, volumes, true, volumes
}

func stopped(workloads ...*rollout.Workload) {
	for _, w := range workloads {
		w.Deployment.Replicas, w.Deployment.Available, w.Pods, w.OpenVolumes = 0, false, rollout.Pods{}, nil
	}
}

func (s *shop) asleep() {
	s.Sleep.Asleep, s.Sleep.Visited, s.Sleep.Idle = true, false, true
	stopped(s.db, s.app, s.worker)
}

func (s *shop) change(workloads ...*rollout.Workload) {
	s.Sleep.Proven = false
	for _, w := range workloads {
		w.Revision = "2"
	}
}

func (s *shop) newImage() {
	s.change(s.setup, s.app, s.worker)
	s.setup.Displaced = true
}

// rolling has a workload's new version written, and doing as health says.
func (s *shop) rolling(w *rollout.Workload, health rollout.Health) {
	s.change(w)
	w.Deployment.Revision, w.Deployment.Complete, w.Health, w.StartedAt = "2", health == rollout.Healthy, health, now
}

func (s *shop) job(state rollout.JobState, health rollout.Health) {
	s.setup.Jobs, s.setup.Health = []rollout.Job{{Name: "job", Revision: s.setup.Revision, IsWanted: true, State: state}}, health
}

func (s *shop) retire() {
	old := *s.worker
	old.Label, old.Retired, old.Revision, old.Deployment = "old", true, "", new(*s.worker.Deployment)
	s.Workloads = append(s.Workloads, old)
}

// renameDatabase makes db a new workload, and returns the retired one that has its volume.
func (s *shop) renameDatabase() *rollout.Workload {
	old, volumes := *s.db, []string{"rows"}
	old.Label, old.Retired, old.Revision, old.Writes, old.StopsFirst = "old", true, "", nil, false
	*s.db = rollout.Workload{Label: "db", Sleeps: true, StopsFirst: true, Writes: volumes, Replicas: 1, Revision: "1"}
	s.Workloads = append(s.Workloads, old)
	return &s.Workloads[4]
}

func crashing(w *rollout.Workload) {
	w.Health, w.Stuck = rollout.Crashing, []rollout.Stuck{{Name: "crashed"}}
}

// summary lists what a plan would change, as in "db=0, app=1 new probation, prune".
func (s *shop) summary() string {
	s.Sleep.ImageCheck = "for sleep"
	plan := rollout.Plan(s.Seen)
	var parts []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	for _, w := range s.Workloads {
		step := plan.Steps[w.Label]
		one := situation{Workload: w, step: step}
		notes := ""
		for _, note := range []struct {
			applies bool
			text    string
		}{{step.Action == rollout.Apply && w.IsOutdated(), " new"}, {step.Probation, " probation"}, {step.Action == rollout.RollBack, " rolled back"}} {
			if note.applies {
				notes += note.text
			}
		}
		add(w.IsJob && one.starts(), "run %s", w.Label)
		add(!w.IsJob && (notes != "" || one.replicasAfter() != replicasOf(w)), "%s=%d%s", w.Label, step.Replicas, notes)
		add(step.CheckImage, "pull for %s", w.Label)
		add(step.Fails, "%s fails", w.Label)
		add(step.Replaced, "%s is replaced", w.Label)
		add(len(step.Delete) > 0, "delete %s", strings.Join(step.Delete, " "))
	}
	add(slices.Contains(plan.ImageChecks, "for sleep"), "check images")
	add(plan.Prune && len(s.Workloads) > 4, "prune")
	add(plan.FallsAsleep(s.Seen, rollout.Done{}), "fall asleep")
	return strings.Join(parts, ", ")
}

func plans(want string, arrange func(*shop)) {
	s := newShop()
	arrange(s)
	Expect(s.summary()).To(Equal(want))
}

var _ = DescribeTable("The plan", plans,
	Entry("leaves a settled app alone", "", func(*shop) {}),

	Entry("runs setup first for a new image", "run setup", (*shop).newImage),
	Entry("then rolls the rest", "app=1 new probation, worker=1 new probation", func(s *shop) { s.newImage(); s.job(rollout.JobSucceeded, rollout.Healthy) }),
	Entry("trusts a health check", "app=1 new", func(s *shop) { s.change(s.app); s.app.HasHealthCheck = true }),
	Entry("still scales while setup fails", "app=2", func(s *shop) { s.newImage(); s.job(rollout.JobFailed, rollout.Crashing); s.app.Replicas = 2 }),
	Entry("deletes a superseded Job before it makes the next", "delete job", func(s *shop) {
		s.job(rollout.JobWaiting, rollout.Starting)
		s.setup.ReadyRevision = ""
		s.setup.Jobs[0].IsWanted = false
	}),
	Entry("waits for a pod that is still being created", "", func(s *shop) { s.newImage(); s.setup.Pods.Pending = 1 }),
	Entry("takes a success for its work whatever the Job inherited", "", func(s *shop) {
		s.change(s.setup)
		s.job(rollout.JobSucceeded, rollout.Healthy)
		s.setup.Jobs[0].IsWanted = false
	}),
	Entry("ends a sidecar once the success is recorded", "delete job", func(s *shop) { s.job(rollout.JobSucceeded, rollout.Healthy); s.setup.Jobs[0].Lingers = true }),

	Entry("records sleep before it stops anything", "fall asleep", func(s *shop) { s.Sleep = rollout.Sleep{Idle: true} }),
	Entry("then stops the app first", "app=0, worker=0", func(s *shop) { s.Sleep = rollout.Sleep{Asleep: true} }),
	Entry("keeps the database for a terminating pod", "", func(s *shop) {
		s.Sleep = rollout.Sleep{Asleep: true}
		stopped(s.app, s.worker)
		s.app.Pods.Terminating = 1
	}),
	Entry("stops the database last", "db=0", func(s *shop) { s.Sleep = rollout.Sleep{Asleep: true}; stopped(s.app, s.worker) }),
	Entry("wakes the database first", "db=1", func(s *shop) { s.asleep(); s.Sleep.Visited = true }),
	Entry("holds a wake for the old database", "", func(s *shop) { s.asleep(); s.Sleep.Visited, s.db.Pods.Terminating = true, 1 }),
	Entry("takes back the successor of an evicted database", "db=0", func(s *shop) { s.db.Pods = rollout.Pods{Pending: 1, Terminating: 1} }),
	Entry("puts sleep off for a start", "", func(s *shop) { s.Sleep = rollout.Sleep{Idle: true}; s.rolling(s.app, rollout.Starting) }),
	Entry("but not for a missing image", "fall asleep", func(s *shop) { s.Sleep = rollout.Sleep{Idle: true}; s.rolling(s.app, rollout.MissingImage) }),
	Entry("restores the version that worked as it stops", "app=0 rolled back, worker=0", func(s *shop) { s.Sleep = rollout.Sleep{Asleep: true, Tried: true}; s.rolling(s.app, rollout.Crashing) }),
	Entry("drops a waiting Job as it stops", "delete job", func(s *shop) {
		s.asleep()
		s.newImage()
		s.job(rollout.JobWaiting, rollout.Stalled)
		s.Sleep.Tried = true
	}),
	Entry("lets a retired workload sleep too", "old=0, prune", func(s *shop) { s.retire(); s.asleep() }),

	Entry("checks a sleeper's new image with one pod", "check images", func(s *shop) { s.asleep(); s.newImage() }),
	Entry("replaces that pod after 30 s", "", func(s *shop) { s.asleep(); s.newImage(); s.Sleep.ImageCheckStuckSince = now.Add(-30 * time.Second) }),
	Entry("wakes it once the image is there", "db=1, check images", func(s *shop) { s.asleep(); s.newImage(); s.Sleep.Images = rollout.ImagesPulled }),
	Entry("tries a worker without the app", "worker=1 new probation", func(s *shop) {
		s.Sleep = rollout.Sleep{Asleep: true, Tried: true, Trying: true}
		stopped(s.app, s.worker)
		s.change(s.worker)
	}),
	Entry("does not wake for a new deadline", "", func(s *shop) { s.asleep(); s.change() }),
	Entry("writes a sleeper's new configuration without waking it", "app=0 new", func(s *shop) { s.asleep(); s.app.Revision = "2" }),
	Entry("does not wake for a failed setup", "", func(s *shop) { s.asleep(); s.newImage(); s.job(rollout.JobFailed, rollout.Crashing) }),
	Entry("gives a visitor the old version first", "app=1", func(s *shop) { stopped(s.app); s.change(s.app) }),

	Entry("wakes what serves before it tries its successor", "app=1, worker=1 new probation", func(s *shop) {
		stopped(s.app, s.worker)
		s.change(s.app, s.worker)
		s.Sleep.Visited = false
	}),
	Entry("but not while setup runs", "run setup", func(s *shop) { stopped(s.app, s.worker); s.newImage(); s.Sleep.Visited = false }),
	Entry("tries a spec once if the image check cannot tell", "db=1, check images", func(s *shop) { s.asleep(); s.newImage(); s.Sleep.Images = rollout.ImagesUnknown }),
	Entry("and then waits for the check", "check images", func(s *shop) {
		s.asleep()
		s.newImage()
		s.Sleep.Images, s.Sleep.Tried, s.Sleep.AwaitsImage = rollout.ImagesUnknown, true, true
	}),
	Entry("does not wake for a failed setup because its database was unwell", "", func(s *shop) {
		s.asleep()
		s.newImage()
		s.job(rollout.JobFailed, rollout.Crashing)
		s.db.FellAsleepFailing = true
	}),
	Entry("retries a sleeper's failed setup for a mended dependency that stays up", "delete crashed, check images", func(s *shop) {
		s.Sleep = rollout.Sleep{Asleep: true}
		stopped(s.app, s.worker)
		s.db.Sleeps, s.db.StopsFirst = false, false
		s.change(s.setup)
		s.job(rollout.JobFailed, rollout.Crashing)
		crashing(s.setup)
		s.rolling(s.db, rollout.Healthy)
	}),
	Entry("ends a failed setup's sidecar for sleep", "delete job", func(s *shop) {
		s.asleep()
		s.newImage()
		s.job(rollout.JobFailed, rollout.Crashing)
		s.setup.Jobs[0].Lingers, s.Sleep.Tried = true, true
	}),
	Entry("does not stay awake for a pod on a lost node", "db=0, fall asleep", func(s *shop) {
		s.Sleep, s.db.Pods, s.db.OldPodOverdue = rollout.Sleep{Idle: true}, rollout.Pods{Terminating: 1}, true
	}),

	Entry("takes back a refused version that is still waiting for its image", "app=1 rolled back", func(s *shop) {
		s.rolling(s.app, rollout.MissingImage)
		s.Refused, s.app.Refused, s.app.Deployment.Refused, s.app.Pods = true, true, true, rollout.Pods{Running: 1, Pending: 1}
	}),
	Entry("rolls nothing of a refused spec", "", func(s *shop) { s.newImage(); s.Refused = true }),
	Entry("wakes an allowed version under a refused spec", "db=1", func(s *shop) { s.asleep(); s.newImage(); s.Refused, s.Sleep.Visited = true, true }),
	Entry("wakes nothing if one running template is refused", "", func(s *shop) {
		s.asleep()
		s.newImage()
		s.Refused, s.Sleep.Visited, s.app.Deployment.Refused = true, true, true
	}),
	Entry("takes back a refused pod's replacement", "app=0", func(s *shop) {
		s.newImage()
		s.Refused, s.app.Deployment.Refused, s.app.Pods = true, true, rollout.Pods{Pending: 1}
	}),

	Entry("prunes once the new version is ready", "prune", func(s *shop) { s.retire() }),
	Entry("but not before the router has the new routes", "", func(s *shop) { s.retire(); s.Routing = unpublished }),
	Entry("nor for a pod that has no node", "", func(s *shop) { s.retire(); s.rolling(s.worker, rollout.Starting) }),
	Entry("prunes for room in a quota", "prune", func(s *shop) { s.retire(); s.rolling(s.worker, rollout.OverQuota) }),

	Entry("stops a renamed database, and holds its successor", "db=0 new, old=0", func(s *shop) { s.renameDatabase() }),
	Entry("but not for a spec that is refused", "", func(s *shop) { s.renameDatabase(); s.Refused = true }),
	Entry("which can still wake the old one", "old=1", func(s *shop) { stopped(s.renameDatabase()); s.Refused = true }),
	Entry("makes a lost successor wait for the old one, also under a refusal", "old=0", func(s *shop) { s.renameDatabase(); s.db.ReadyRevision, s.Refused = "1", true }),
	Entry("and then wakes only one of the two", "db=1", func(s *shop) { stopped(s.renameDatabase()); s.db.ReadyRevision, s.Refused = "1", true }),
	Entry("starts the successor once the old pod has gone", "db=1 new probation", func(s *shop) { stopped(s.renameDatabase()) }),
	Entry("stops a database before a version that has no volume", "db=0 new", func(s *shop) { s.change(s.db); s.db.StopsFirst, s.db.Writes = false, nil }),
	Entry("holds a job while one that the spec has dropped still has a pod", "", func(s *shop) {
		s.newImage()
		s.Workloads = append(s.Workloads, rollout.Workload{Label: "old", IsJob: true, Retired: true, Sleeps: true, Pods: rollout.Pods{Terminating: 1}})
	}),
	Entry("wakes the components too for a job that comes after the app", "db=1, check images", func(s *shop) {
		s.asleep()
		s.setup.After, s.app.After, s.worker.After, s.Sleep.Images = []string{"db", "app"}, []string{"db"}, []string{"db"}, rollout.ImagesPulled
		s.change(s.setup)
		Expect(rollout.Plan(s.Seen).Mode).To(Equal(rollout.Awake))
	}),
	Entry("tries a job asleep, although what never sleeps waits for it", "check images", func(s *shop) {
		s.asleep()
		s.worker.Sleeps, s.worker.Deployment.Replicas = false, 1
		s.newImage()
	}),

	Entry("lets a crashed app wait for its database's new version", "", func(s *shop) { crashing(s.app); s.rolling(s.db, rollout.Starting) }),
	Entry("and then restarts it", "delete crashed", func(s *shop) { crashing(s.app); s.rolling(s.db, rollout.Healthy) }),
	Entry("as it does for a component's", "delete crashed", func(s *shop) { crashing(s.app); s.rolling(s.worker, rollout.Healthy) }),
	Entry("and a failed setup", "delete crashed", func(s *shop) {
		s.change(s.setup)
		s.job(rollout.JobFailed, rollout.Crashing)
		crashing(s.setup)
		s.rolling(s.db, rollout.Healthy)
	}),
	Entry("and a database that is put back", "delete crashed", func(s *shop) { crashing(s.app); s.db.Displaced, s.db.StartedAt = true, now }),
	Entry("but only once", "", func(s *shop) { crashing(s.app); s.rolling(s.db, rollout.Healthy); s.db.ReadyRevision = "2" }),
)

var _ = It("does not put sleep off for a start whose write failed", func() {
	s := newShop()
	s.Sleep = rollout.Sleep{Idle: true}
	s.change(s.app)
	plan := rollout.Plan(s.Seen)
	Expect(plan.FallsAsleep(s.Seen, rollout.Done{})).To(BeFalse())
	Expect(plan.FallsAsleep(s.Seen, rollout.Done{Failures: map[string]error{"app": errors.New("refused")}})).To(BeTrue())
})
