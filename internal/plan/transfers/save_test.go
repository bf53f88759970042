package transfers_test

import (
	"fmt"
	"maps"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/archive"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/transfers"
	. "neuralops.ca/preview-operator/test/harness"
)

var now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

var rows = []v1alpha1.SnapshotVolume{{Name: "rows"}}

type saveChange func(*transfers.Saving, *transfers.Request)

func busy(activity transfers.Activity) saveChange {
	return func(s *transfers.Saving, _ *transfers.Request) { s.Activity = activity }
}

func after(minutes int) saveChange {
	return func(s *transfers.Saving, _ *transfers.Request) { s.Now = now.Add(time.Duration(minutes) * time.Minute) }
}

func stopping(_ *transfers.Saving, r *transfers.Request) {
	r.Recorded = v1alpha1.SaveStatus{State: v1alpha1.SaveStopping, StoppingSince: new(metav1.NewTime(now))}
}

func copying(jobs ...transfers.Job) saveChange {
	return func(_ *transfers.Saving, r *transfers.Request) {
		r.Recorded, r.Jobs = v1alpha1.SaveStatus{State: v1alpha1.SaveCopying, StoppedAt: new(metav1.NewTime(now)), AwaitingPodSince: new(metav1.NewTime(now)), Volumes: rows}, jobs
	}
}

func withWriter(s *transfers.Saving, _ *transfers.Request) { s.Writer = "Pod db" }
func withClass(_ *transfers.Saving, r *transfers.Request)  { r.HasClass = true }

func failedWith(kind archive.Kind) transfers.Job {
	return transfers.Job{Name: "job", State: transfers.JobFailed, FailedAt: now, Result: render.TransferResult{Failure: &render.TransferFailure{Kind: kind, Message: "volume rows: no luck"}}}
}

var (
	succeeded = transfers.Job{Name: "job", State: transfers.JobSucceeded}
	running   = transfers.Job{Name: "job", State: transfers.JobRunning}
	overQuota = transfers.Job{Name: "job", State: transfers.JobPodless, Obstacle: transfers.Problem{Reason: v1alpha1.ReasonQuotaExceeded, Message: "no room."}}
)

var _ = DescribeTable("A save", func(state v1alpha1.SaveState, message string, changes ...saveChange) {
	seen, r := transfers.Saving{Now: now, Volumes: rows}, transfers.Request{Name: "seeded", UID: "1", PreparedAt: now}
	for _, apply := range changes {
		apply(&seen, &r)
	}
	seen.Requests = append(seen.Requests, r)
	entries := transfers.PlanSaves(seen).Status
	Expect(entries[len(entries)-1]).To(And(HaveField("State", state), HaveField("Message", ContainSubstring(message))))
},
	Entry("stops a preview that is at rest", v1alpha1.SaveStopping, ""),
	Entry("stops nothing where there is no volume", v1alpha1.SaveDone, "", func(s *transfers.Saving, _ *transfers.Request) { s.Volumes = nil }),
	Entry("waits for the status of a new spec", v1alpha1.SaveWaiting, "", busy(transfers.Activity{IsNewSpec: true})),
	Entry("waits for the first start", v1alpha1.SaveWaiting, "first time", busy(transfers.Activity{IsUnmade: true}), after(9)),
	Entry("never copies a preview that has not started", v1alpha1.SaveFailed, "not whole", busy(transfers.Activity{IsUnmade: true}), after(10)),
	Entry("waits for a job", v1alpha1.SaveWaiting, "a job", busy(transfers.Activity{RunsJob: true}), after(9)),
	Entry("never cuts a job short", v1alpha1.SaveFailed, "still running", busy(transfers.Activity{RunsJob: true}), after(10)),
	Entry("waits for a check", v1alpha1.SaveWaiting, "a check", busy(transfers.Activity{RunsCheck: true}), after(9)),
	Entry("does not wait for a check for ever", v1alpha1.SaveStopping, "", busy(transfers.Activity{RunsCheck: true}), after(10)),
	Entry("waits for a rollout", v1alpha1.SaveWaiting, "to start", busy(transfers.Activity{IsMoving: true}), after(1)),
	Entry("takes a rollout that hangs as it is", v1alpha1.SaveStopping, "", busy(transfers.Activity{IsMoving: true}), after(2)),
	Entry("joins another that has stopped the preview", v1alpha1.SaveStopping, "", busy(transfers.Activity{IsNewSpec: true}), func(s *transfers.Saving, _ *transfers.Request) {
		s.Requests = []transfers.Request{{Recorded: v1alpha1.SaveStatus{State: v1alpha1.SaveStopping}}}
	}),
	Entry("waits for the last writer", v1alpha1.SaveStopping, "", stopping, withWriter, after(10)),
	Entry("names a writer that does not stop", v1alpha1.SaveFailed, "Pod db has not stopped", stopping, withWriter, after(11)),
	Entry("copies once no writer is left", v1alpha1.SaveCopying, "", stopping),
	Entry("waits for all of its Jobs", v1alpha1.SaveCopying, "", copying(succeeded, running), after(30)),
	Entry("is done with the last of them", v1alpha1.SaveDone, "", copying(succeeded)),
	Entry("is void beside a writer", v1alpha1.SaveFailed, "during the copy", copying(succeeded), withWriter),
	Entry("is void if a writer has come and gone", v1alpha1.SaveFailed, "during the copy", copying(succeeded), func(s *transfers.Saving, _ *transfers.Request) { s.Stillness = "other" }),
	Entry("is void without one of its volumes", v1alpha1.SaveFailed, "was deleted", copying(succeeded), func(_ *transfers.Saving, r *transfers.Request) { r.LacksVolume = true }),
	Entry("gives the cause of a failure, and the way out", v1alpha1.SaveFailed, "volume rows: no luck. The snapshot has as much room", copying(failedWith(archive.NoRoom))),
	Entry("waits a little for a pod", v1alpha1.SaveCopying, "", copying(overQuota), after(2)),
	Entry("gives up without one", v1alpha1.SaveFailed, "no room.", copying(overQuota), after(3)),
	Entry("counts that wait from the loss of a pod", v1alpha1.SaveCopying, "", copying(overQuota), after(20),
		func(_ *transfers.Saving, r *transfers.Request) { r.Recorded.AwaitingPodSince = nil }),
	Entry("waits for VolumeSnapshots to be cut", v1alpha1.SaveCopying, "", copying(), withClass),
	Entry("is done once they are", v1alpha1.SaveDone, "", copying(), withClass, func(_ *transfers.Saving, r *transfers.Request) { r.IsCut = true }),
)

// saveWorld is a preview with one writer, and the cluster that runs its Jobs.
type saveWorld struct {
	Gomega
	now        time.Time
	requests   []transfers.Request
	hasWriter  bool
	generation int
	jobs       map[string]transfers.JobState
	// isTainted holds each snapshot during whose copy the writer has run.
	isTainted map[string]bool
}

func (w *saveWorld) startWriter() {
	if !w.hasWriter {
		w.hasWriter, w.generation = true, w.generation+1
	}
	for _, r := range w.requests {
		w.isTainted[r.UID] = w.isTainted[r.UID] || r.Recorded.State == v1alpha1.SaveCopying
	}
}

// pass carries out one plan. The write of the status may be lost, as when the manager is killed.
func (w *saveWorld) pass(losesStatus bool) {
	seen := transfers.Saving{Now: w.now, Volumes: rows, Stillness: fmt.Sprint(w.generation), Jobs: slices.Sorted(maps.Keys(w.jobs))}
	for _, r := range w.requests {
		r.Jobs = []transfers.Job{{Name: r.UID, State: w.jobs[r.UID]}}
		seen.Requests = append(seen.Requests, r)
	}
	if w.hasWriter {
		seen.Writer = "Pod db"
	}
	plan := transfers.PlanSaves(seen)
	if !seen.Pauses() {
		w.startWriter()
	}
	for _, name := range plan.Delete {
		delete(w.jobs, name)
	}
	for _, name := range plan.Create {
		w.Expect(w.hasWriter).To(BeFalse(), "no copy starts beside a writer")
		w.jobs[name] = transfers.JobPodless
	}
	for i, entry := range plan.Status {
		was := &w.requests[i].Recorded
		if entry.State == v1alpha1.SaveDone && was.State != v1alpha1.SaveDone {
			w.Expect(w.isTainted[entry.UID]).To(BeFalse(), "nothing has run during a copy that is done")
			w.Expect(w.jobs).To(HaveKeyWithValue(entry.UID, transfers.JobSucceeded), "its Job stays until that is on record")
		}
		if was.State == v1alpha1.SaveDone || was.State == v1alpha1.SaveFailed {
			w.Expect(entry).To(Equal(*was), "a result stands")
		}
		if !losesStatus {
			*was = entry
		}
	}
}

var _ = It("never calls a copy done that a writer has touched, and always lets the preview start again", func() {
	Property(func(t *rapid.T, g Gomega) {
		w, asked := &saveWorld{Gomega: g, now: now, hasWriter: true, jobs: map[string]transfers.JobState{}, isTainted: map[string]bool{}}, 0
		for _, event := range rapid.SliceOfN(rapid.SampledFrom([]string{"ask", "pass", "pass", "pass", "stop", "stop", "job", "job", "kill", "meddle", "delete", "wait"}), 30, 80).Draw(t, "events") {
			switch event {
			case "ask":
				asked++
				w.requests = append(w.requests, transfers.Request{UID: fmt.Sprint(asked), PreparedAt: w.now})
			case "pass", "kill":
				w.pass(event == "kill")
			case "stop":
				w.hasWriter = w.hasWriter && !transfers.Saving{Requests: w.requests}.Pauses()
			case "job":
				for _, name := range slices.Sorted(maps.Keys(w.jobs)) {
					if w.jobs[name] < transfers.JobSucceeded {
						w.jobs[name] = rapid.SampledFrom([]transfers.JobState{transfers.JobSucceeded, transfers.JobPodless, transfers.JobStarting, transfers.JobFailed}).Draw(t, "state")
					}
				}
			case "meddle":
				w.startWriter()
			case "delete":
				w.requests = w.requests[min(1, len(w.requests)):]
			default:
				w.now = w.now.Add(time.Minute)
			}
		}
		for range 6 {
			w.now = w.now.Add(15 * time.Minute)
			w.pass(false)
		}
		g.Expect(w.hasWriter).To(BeTrue(), "the preview runs again")
		g.Expect(w.jobs).To(BeEmpty())
	})
})
