package previews_test

import (
	"fmt"
	"maps"
	"net/url"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/internal/spec/branch"
	. "neuralops.ca/preview-operator/test/harness"
)

var (
	start            = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	commitA, commitB = strings.Repeat("a", 40), strings.Repeat("b", 40)
	one              = change.Request(1)
)

const (
	repository = "https://one.test/acme/shop"
	interval   = 30 * time.Second
)

// world plays the manager, the cluster and the forge around the plan of one source.
type world struct {
	source  previews.Source
	entries previews.Entries
	now     time.Time

	// changes is what the forge has, and stored what the cluster has.
	changes map[change.Key]change.Change
	stored  map[change.Key]*v1alpha1.PreviewApp
	// forgeProblem fails every poll, writeErr every write of a preview, and statusFails every write of the status.
	forgeProblem *previews.Problem
	writeErr     error
	statusFails  bool

	// plan, polled and writes describe the last pass.
	plan   previews.Decision
	polled bool
	writes []string
}

func newWorld() *world {
	return &world{
		now: start, entries: previews.Entries{}, changes: map[change.Key]change.Change{}, stored: map[change.Key]*v1alpha1.PreviewApp{},
		source: previews.Source{
			Settings: settings.Settings{MaxLifetime: 720 * time.Hour, BaseURL: *Must(url.Parse("https://p.test"))},
			PreviewSource: &v1alpha1.PreviewSource{ObjectMeta: Meta("ns", "shop"), Spec: v1alpha1.PreviewSourceSpec{
				Repository: repository, IntervalSeconds: 30, LifetimeSeconds: 3600, MaxPreviews: new(int32(20)),
				Template: v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: "shop:{{sha}}", Access: v1alpha1.AccessPrivate}},
			}},
		},
	}
}

// pass does what the reconciler does, but for the reads and the messages.
func (w *world) pass() {
	GinkgoHelper()
	w.entries.SetPreviews(w.stored)
	w.observeSnapshots()
	w.plan, w.writes = w.decide(), nil
	if w.polled = w.plan.Poll; w.polled {
		answer := previews.Answer{Problem: w.forgeProblem}
		if w.forgeProblem == nil {
			answer.Changes = w.changes
		}
		w.source.LastPoll = w.entries.RecordPoll(w.source, answer, w.now)
		w.plan = w.decide()
	}
	for ; len(w.plan.Writes) > 0; w.plan = w.decide() {
		Expect(len(w.writes)).To(BeNumerically("<", 100), "the writes must end")
		for _, write := range w.plan.Writes {
			w.write(write)
		}
	}
	w.writeSnapshots()
	if !w.statusFails {
		w.source.Status, w.entries = w.plan.Status, w.plan.Entries
	}
}

// decide also checks that the plan changes none of its inputs.
func (w *world) decide() previews.Decision {
	GinkgoHelper()
	source, entries, stored := w.source.DeepCopy(), maps.Clone(w.entries), map[change.Key]*v1alpha1.PreviewApp{}
	for key, preview := range w.stored {
		stored[key] = preview.DeepCopy()
	}
	plan := previews.Plan(w.source, w.entries, w.now)
	Expect(w.source.PreviewSource).To(Equal(source))
	Expect(w.entries).To(Equal(entries))
	Expect(w.stored).To(Equal(stored))
	return plan
}

func (w *world) write(write previews.Write) {
	w.writes = append(w.writes, fmt.Sprint(write.Action, " ", write.Key.ID))
	switch {
	case w.writeErr != nil:
	case write.Action == previews.Delete:
		delete(w.stored, write.Key)
	default:
		if write.Action == previews.Create {
			write.Preview.CreationTimestamp, write.Preview.UID = metav1.NewTime(w.now), types.UID(write.Preview.Name+w.now.String())
		}
		write.Preview.Generation++
		lifecycle.RecordDeadline(write.Preview, w.source.Settings.MaxLifetime)
		w.stored[write.Key] = write.Preview.DeepCopy()
	}
	w.entries.RecordWrite(write, w.writeErr)
}

func (w *world) poll() {
	GinkgoHelper()
	w.now = w.now.Add(interval)
	w.pass()
}

// restart loses all that the manager has in memory.
func (w *world) restart() { w.entries, w.source.LastPoll = previews.Entries{}, previews.Poll{} }

func (w *world) editSpec(edit func(*v1alpha1.PreviewSourceSpec)) {
	edit(&w.source.Spec)
	w.source.Generation++
}

func (w *world) open(numbers ...int64) {
	for _, number := range numbers {
		w.changes[change.Request(number)] = change.Change{
			Number: number, Open: true, Commit: commitA, Branch: "b", BaseBranch: "main", Author: "dev", Labels: []string{"Preview"},
			Updated: w.now, Repository: 7, URL: fmt.Sprint(repository, "/", number),
		}
	}
}

// running opens changes and gives them their previews.
func (w *world) running(numbers ...int64) {
	GinkgoHelper()
	w.open(numbers...)
	w.poll()
	Expect(w.writes).To(HaveLen(len(numbers)))
}

func (w *world) edit(number int64, edit func(*change.Change)) {
	found := w.changes[change.Request(number)]
	found.Updated = w.now
	edit(&found)
	w.changes[found.Key()] = found
}

// push gives the first change a new commit.
func (w *world) push()              { w.edit(1, func(c *change.Change) { c.Commit = commitB }) }
func (w *world) close(number int64) { w.edit(number, func(c *change.Change) { c.Open = false }) }

// conclude gives the first preview the status that the app's reconciler would.
func (w *world) conclude(finding diagnose.Finding) {
	diagnose.Conclude(w.stored[one], []diagnose.Finding{finding}, w.now)
}

func (w *world) expire() { diagnose.Expire(w.stored[one], diagnose.CleanedUp(nil), w.now) }

func (w *world) useFiles() {
	w.source.Spec.Template, w.source.Spec.From = v1alpha1.PreviewTemplate{}, &v1alpha1.From{}
}
func (w *world) filterPaths() { w.source.Spec.Filter.Paths = []string{"src/**"} }

func readOf(reads []previews.Read, number int64) (read previews.Read) {
	GinkgoHelper()
	Expect(reads).To(ContainElement(HaveField("Change.Number", number), &read))
	return read
}

// answerPaths ends a read that the last plan asked for.
func (w *world) answerPaths(number int64, verdict previews.Relevance) {
	GinkgoHelper()
	w.entries.RecordPaths(change.Request(number), previews.Reading[previews.Relevance]{Version: readOf(w.plan.PathReads, number).Version, Value: &verdict})
}

// answerFiles ends a read that the last plan asked for, with a fault or else with an image that names the commit.
func (w *world) answerFiles(number int64, fault string) {
	GinkgoHelper()
	read, reading := readOf(w.plan.FileReads, number), branch.Reading{Fault: fault}
	if fault == "" {
		reading.Template = &v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: v1alpha1.Image("shop:" + read.Change.Commit)}}
	}
	w.entries.RecordFiles(change.Request(number), previews.Reading[branch.Reading]{Version: read.Version, Value: &reading})
}

// runningFiles gives the first change a preview from its files.
func (w *world) runningFiles() {
	GinkgoHelper()
	w.useFiles()
	w.open(1)
	w.poll()
	w.answerFiles(1, "")
	w.pass()
	Expect(w.writes).To(ConsistOf("Create 1"))
}

// summary has a line for each write, read and entry of the status in the last pass, and for each condition but Ready.
func (w *world) summary() []string {
	lines := append([]string{}, w.writes...)
	add := func(words ...string) {
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	for _, read := range w.plan.PathReads {
		add("read paths", read.Change.Key().ID)
	}
	for _, read := range w.plan.FileReads {
		add("read files", read.Change.Key().ID)
	}
	for _, listed := range w.plan.Status.PullRequests {
		add(fmt.Sprint(listed.Number, ":"), listed.Preview, string(listed.Skipped), change.Short(listed.Commit))
	}
	for _, ended := range w.plan.Status.Ended {
		add(fmt.Sprint("ended ", ended.Number), string(ended.Skipped))
	}
	for _, ended := range w.plan.Status.EndedCommits {
		add(change.Short(ended.Commit), string(ended.Outcome))
	}
	for _, condition := range w.plan.Status.Conditions {
		if condition.Type != v1alpha1.ConditionReady {
			add(condition.Type, condition.Reason)
		}
	}
	return lines
}

func (w *world) comment() string {
	return w.plan.Messages[report.Subject{Change: one, Channel: report.Comments}].Comment
}

func (w *world) commitState(commit string) change.State {
	return w.plan.Messages[report.Subject{Change: one, Channel: report.Statuses, Commit: commit}].Status.State
}
