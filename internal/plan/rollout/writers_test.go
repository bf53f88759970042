package rollout_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	"neuralops.ca/preview-operator/internal/plan/rollout"
)

var awaited = rollout.Image{IsNew: true, IsAwaited: true}

// uploads lets the app and the worker write to one volume.
func (s *shop) uploads() {
	writes(s.app, "uploads")
	writes(s.worker, "uploads")
}

// gaveWay has the app's new version running in the old one's place, with its failure on record.
func (s *shop) gaveWay(health rollout.Health) {
	writes(s.app, "uploads")
	s.rolling(s.app, health)
	s.app.GaveWayAt = now
}

// tried has a renamed database's successor running, with the old one stopped.
func (s *shop) tried(health rollout.Health) {
	stopped(s.renameDatabase())
	s.db.Deployment = &rollout.Deployment{Revision: "1", Replicas: 1, Observed: true, StopsFirst: true, OwnsData: true, Writes: s.db.Writes}
	s.db.Health, s.db.OpenVolumes, s.db.Pods = health, s.db.Writes, rollout.Pods{Running: 1}
	s.db.Deployment.Available, s.db.Deployment.Complete = health == rollout.Healthy, health == rollout.Healthy
}

var _ = DescribeTable("The plan, for the writers of a volume,", plans,
	Entry("stops nothing until the new image is pulled", "pull for app", func(s *shop) { writes(s.app, "uploads"); s.change(s.app); s.app.Image = awaited }),
	Entry("nor until the jobs before it have run", "run setup", func(s *shop) { s.uploads(); s.newImage() }),
	Entry("nor until the image of another writer is pulled", "pull for worker", func(s *shop) { s.uploads(); s.change(s.app, s.worker); s.worker.Image = awaited }),
	Entry("nor until the image of one that hands its volume over is pulled", "pull for app", func(s *shop) {
		writes(s.app, "rows")
		s.change(s.db, s.app)
		s.db.Deployment.Writes, s.db.OpenVolumes = nil, nil
		s.app.StopsFirst, s.app.Writes, s.app.Image = false, nil, awaited
	}),
	Entry("pulls nothing ahead for a version that overlaps", "app=1 new probation", func(s *shop) { s.change(s.app); s.app.Image = awaited }),
	Entry("wakes the old version while the image is awaited", "app=1, pull for app", func(s *shop) {
		writes(s.app, "uploads")
		stopped(s.app)
		s.change(s.app)
		s.app.Image = awaited
	}),
	Entry("stops all that change before any starts", "app=0 new, worker=0 new", func(s *shop) { s.uploads(); s.change(s.app, s.worker) }),
	Entry("also one whose turn comes later", "app=0 new, worker=0", func(s *shop) {
		s.uploads()
		s.change(s.app, s.worker)
		s.worker.After = []string{"db", "setup", "app"}
	}),
	Entry("starts one whose old version has stopped for it, though a newer spec has failed before it", "app=1 probation", func(s *shop) {
		writes(s.app, "uploads")
		s.rolling(s.app, rollout.Healthy)
		stopped(s.app)
		s.change(s.db)
		s.db.GaveWayAt = now
	}),
	Entry("or waits for an image before it", "pull for db, app=1 probation", func(s *shop) {
		writes(s.app, "uploads")
		s.rolling(s.app, rollout.Healthy)
		stopped(s.app)
		s.change(s.db)
		s.db.Image = awaited
	}),
	Entry("leaves one that does not change", "app=1 new probation", func(s *shop) { s.uploads(); s.change(s.app) }),
	Entry("does not stop for a pod that ends when the replicas are cut", "", func(s *shop) {
		writes(s.app, "uploads")
		s.app.Deployment.StopsFirst, s.app.Pods.Terminating = false, 1
	}),
	Entry("keeps a renamed one until its successor's image is pulled", "pull for db", func(s *shop) { s.renameDatabase(); s.db.Image = awaited }),
	Entry("and until that of the app is, whose old version knows only the old name", "pull for app", func(s *shop) {
		s.renameDatabase()
		s.change(s.app)
		s.app.After, s.app.Image = []string{"db", "old"}, awaited
	}),
	Entry("but goes on with a takeover that has begun", "db=1 probation, pull for app", func(s *shop) {
		s.tried(rollout.Healthy)
		stopped(s.db)
		s.change(s.app)
		s.app.After, s.app.Image = []string{"db", "old"}, awaited
	}),
	Entry("holds nothing that stays awake for the image of a sleeper, which is not being pulled", "db=1 new probation", func(s *shop) {
		s.asleep()
		s.change(s.db, s.app)
		writes(s.app, "rows")
		s.db.Sleeps, s.app.OpenVolumes, s.app.Image = false, nil, awaited
	}),
	Entry("stops one that has become a job before that runs", "old=0", func(s *shop) {
		s.renameDatabase()
		s.db.IsJob, s.db.StopsFirst = true, false
	}),
	Entry("starts no successor beside a database's last pod, whatever its role now", "", func(s *shop) {
		s.rolling(s.db, rollout.Healthy)
		stopped(s.db)
		s.db.StopsFirst, s.db.Writes, s.db.Deployment.OwnsData, s.db.Deployment.StopsFirst, s.db.Deployment.Writes = false, nil, false, false, nil
		s.db.OldPodOwnsData, s.db.Pods.Terminating = true, 1
	}),
	Entry("starts the new version of one whose old version has lost its volume", "app=1 new probation", func(s *shop) {
		writes(s.app, "rows")
		stopped(s.app)
		s.change(s.app)
		s.app.StopsFirst, s.app.Writes, s.app.Replaced = false, nil, true
	}),
	Entry("records that a successor is ready", "old is replaced, prune", func(s *shop) { s.tried(rollout.Healthy) }),

	Entry("records a failure first", "app fails", func(s *shop) { writes(s.app, "uploads"); s.rolling(s.app, rollout.Crashing) }),
	Entry("but not of a version that overlaps", "", func(s *shop) { s.rolling(s.app, rollout.Crashing) }),
	Entry("nor while another workload has just begun to start", "", func(s *shop) {
		writes(s.app, "uploads")
		s.rolling(s.app, rollout.Crashing)
		s.rolling(s.worker, rollout.Starting)
	}),
	Entry("then waits until its pod has ended, whatever that pod shows meanwhile", "", func(s *shop) { s.gaveWay(rollout.Starting) }),
	Entry("then goes back", "app=1 rolled back", func(s *shop) { s.gaveWay(rollout.Crashing); s.app.KeptPods = []string{"ended"} }),
	Entry("also if the pod does not end", "app=1 rolled back", func(s *shop) { s.gaveWay(rollout.Crashing); s.app.GaveWayAt = now.Add(-time.Minute) }),
	Entry("goes back from a try that has lost its volume, while the next version waits for its image", "app=0 rolled back, pull for app", func(s *shop) {
		s.uploads()
		s.rolling(s.app, rollout.Healthy)
		stopped(s.app)
		s.app.Revision, s.app.StopsFirst, s.app.Writes, s.app.Image = "3", false, nil, awaited
		s.app.Deployment.OwnsData = true
	}),
	Entry("and stays there", "", func(s *shop) { writes(s.app, "uploads"); s.change(s.app); s.app.GaveWayAt = now }),
	Entry("also after sleep, when a dropped workload that it came after has lost its volume", "app=1", func(s *shop) {
		s.tried(rollout.Healthy)
		s.db.ReadyRevision, s.Workloads[4].Replaced = "1", true
		writes(s.app, "uploads")
		stopped(s.app)
		s.change(s.app)
		s.app.After, s.app.GaveWayAt = []string{"db", "old"}, now
	}),
	Entry("stops a renamed one that fails", "db=0", func(s *shop) { s.tried(rollout.Crashing); s.db.GaveWayAt = now }),
	Entry("and then brings the old one back", "old=1", func(s *shop) { s.tried(rollout.Healthy); stopped(s.db); s.db.GaveWayAt = now }),
)

var _ = DescribeTable("The plan, for a job that has begun,", func(want string, arrange func(*shop)) {
	plans(want, func(s *shop) {
		s.newImage()
		s.setup.Jobs, s.setup.Pods = []rollout.Job{{Name: "job", Revision: "earlier", State: rollout.JobRunning, StartedAt: now}}, rollout.Pods{Running: 1}
		arrange(s)
	})
},
	Entry("lets it finish", "", func(*shop) {}),
	Entry("also when the spec has dropped it", "", func(s *shop) { s.setup.Retired, s.app.Revision, s.worker.Revision = true, "1", "1" }),
	Entry("and keeps its database for it", "", func(s *shop) { s.change(s.db) }),
	Entry("and whatever would stop, if the spec has dropped it", "", func(s *shop) { s.setup.Retired, s.worker.Revision = true, "1"; writes(s.app, "rows-too") }),
	Entry("but gives it no second try, although its successor is not due", "delete job", func(s *shop) {
		s.setup.Jobs[0].State = rollout.JobWaiting
		s.rolling(s.db, rollout.Starting)
	}),
	Entry("but only within its time limit", "delete job", func(s *shop) { s.setup.Jobs[0].StartedAt = now.Add(-10 * time.Minute) }),
	Entry("runs the older job again after a push back", "run setup", func(s *shop) { s.setup.Revision, s.setup.Jobs, s.setup.Pods = "1", nil, rollout.Pods{} }),
	Entry("but starts none before the status has given up the last success", "", func(s *shop) { s.setup.Displaced, s.setup.Jobs, s.setup.Pods = false, nil, rollout.Pods{} }),
	Entry("runs one again that was cut off", "delete job", func(s *shop) { s.job(rollout.JobCutOff, rollout.Starting) }),
)
