package fill

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// start is a pod of a workload that has the files of one generation.
func start(workload string, generation int64, changes ...func(*Task)) Task {
	t := Task{Kind: Copy, Place: "data", Workload: workload, App: "uid", Generation: generation, Digest: string(rune('a' + generation))}
	for _, change := range changes {
		change(&t)
	}
	return t
}

func stopsFirst(t *Task) { t.MayGoBack = true }
func borrowed(t *Task)   { t.OnlyFirst = true }
func filling(t *Task)    { t.Kind = Fill }

func against(rival string) func(*Task) { return func(t *Task) { t.Rivals = []string{rival} } }

var _ = DescribeTable("The last of these starts", func(want action, starts ...Task) {
	h, did := history{Places: map[string]*place{}}, skip
	for _, t := range starts {
		h.adopt(t.App)
		if did = h.decide(t); did == replace {
			h.Places[t.Target()] = &place{Workload: t.Workload, Generation: t.Generation, Digest: t.Digest, HasFiles: t.Workload != "empty"}
		}
		h.noteStart(t, did)
	}
	Expect(did).To(Equal(want))
},
	Entry("fills a new place", replace, start("app", 1)),
	Entry("does nothing at a wake", skip, start("app", 1), start("app", 1)),
	Entry("brings a new version", replace, start("app", 1), start("app", 2)),
	Entry("brings a ConfigMap that has changed", replace, start("app", 1), start("app", 1, func(t *Task) { t.Digest = "new" })),
	Entry("does not repeat a job's work", skip, start("app", 1), start("job", 2), start("app", 2)),
	Entry("keeps the new files when an old pod is evicted", skip, start("app", 1, stopsFirst), start("job", 2), start("app", 1, stopsFirst)),
	Entry("keeps them when the old pod of a rolling update is", skip, start("app", 1), start("app", 2), start("app", 1)),
	Entry("brings the old ones back when a version gives way", replace, start("app", 1, stopsFirst), start("job", 2), start("app", 2, stopsFirst), start("app", 1, stopsFirst)),
	Entry("keeps those when another pod of the failed commit restarts", skip, start("worker", 2), start("app", 2, stopsFirst), start("app", 1, stopsFirst), start("worker", 2)),
	Entry("brings the new ones at the next try", replace, start("app", 2, stopsFirst), start("app", 1, stopsFirst), start("app", 2, stopsFirst)),
	Entry("forgets the order once the app is restored", replace, start("app", 9), start("app", 1, func(t *Task) { t.App = "restored" })),
	Entry("replaces a snapshot's files for another workload", replace, start("app", 9), start("app", 1, borrowed, func(t *Task) { t.App = "restored" })),
	Entry("fills a new place for another workload", replace, start("app", 1, borrowed)),
	Entry("never updates for another workload", skip, start("app", 1), start("app", 2, borrowed)),
	Entry("only adds the files of a rival that is late", add, start("app", 2, against("web")), start("web", 1, against("app"))),
	Entry("leaves a volume to the image that filled it", skip, start("app", 1, filling, against("web")), start("web", 2, filling, against("app"))),
	Entry("fills one that another image left empty", replace, start("empty", 2, filling, against("app")), start("app", 1, filling, borrowed, against("empty"))),
	Entry("takes over from a workload that is gone", replace, start("old", 1, filling), start("app", 2, filling)),
)
