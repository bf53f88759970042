package pullrequest_test

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	. "neuralops.ca/preview-operator/test/harness"
)

var (
	now      = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	commit   = strings.Repeat("a", 40)
	template = v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{
		Image: "shop:{{branch}}-{{ sha }}", Container: v1alpha1.Container{Env: []v1alpha1.EnvVar{{Name: "ID", Value: "{{number}} {{branch}} {{shortSha}}"}}},
	}}
)

func previewOf(s pullrequest.Situation, request change.Change, existing *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	return s.Preview(request, Must(pullrequest.FromTemplate(s.Source, request)), existing)
}

var _ = Describe("Pull requests", func() {
	var s pullrequest.Situation
	request := func(number int64) change.Change {
		return change.Change{Number: number, Open: true, Commit: commit, Branch: "b", BaseBranch: "main", Labels: []string{"Preview"}, Updated: now}
	}
	BeforeEach(func() {
		s = pullrequest.Situation{Now: now, MaxLifetime: 720 * time.Hour, Previews: map[int64]*v1alpha1.PreviewApp{}, Source: &v1alpha1.PreviewSource{
			ObjectMeta: Meta("ns", "shop"), Spec: v1alpha1.PreviewSourceSpec{LifetimeSeconds: 3600, MaxPreviews: new(int32(1)), Template: template, Filter: v1alpha1.Filter{
				Labels: []string{"preview"}, ExcludeLabels: []string{"skip"}, ExcludeAuthors: []string{"bot"}, BaseBranches: []string{"main"},
			}},
		}}
	})
	start := func(r change.Change) *v1alpha1.PreviewApp {
		preview := previewOf(s, r, nil)
		preview.CreationTimestamp, s.Previews[r.Number] = metav1.NewTime(now), preview
		lifecycle.RecordDeadline(preview, s.MaxLifetime)
		return preview
	}

	DescribeTable("get no preview, with a reason", func(reason v1alpha1.SkipReason, edit func(*change.Change)) {
		r := request(1)
		edit(&r)
		s.Requests = map[int64]change.Change{1: r}
		Expect(s.Plan()).To(ConsistOf(pullrequest.Step{Number: 1, Skipped: reason}))
	},
		Entry("from a fork", v1alpha1.SkipFork, func(r *change.Change) { r.Fork = true }),
		Entry("as a draft", v1alpha1.SkipDraft, func(r *change.Change) { r.Draft = true }),
		Entry("without the label", v1alpha1.SkipLabel, func(r *change.Change) { r.Labels = nil }),
		Entry("with an excluded label", v1alpha1.SkipLabel, func(r *change.Change) { r.Labels = append(r.Labels, "SKIP") }),
		Entry("by an excluded author", v1alpha1.SkipAuthor, func(r *change.Change) { r.Author = "Bot" }),
		Entry("into another branch", v1alpha1.SkipBaseBranch, func(r *change.Change) { r.BaseBranch = "next" }),
		Entry("when long untouched", v1alpha1.SkipStale, func(r *change.Change) { r.Updated = now.Add(-2 * time.Hour) }),
	)

	It("are held to the limit only when new", func() {
		start(request(1))
		s.Requests = map[int64]change.Change{1: request(1), 2: request(2)}
		Expect(s.Plan()).To(ConsistOf(pullrequest.Step{Number: 1, Action: pullrequest.Update}, pullrequest.Step{Number: 2, Skipped: v1alpha1.SkipLimit}))
		s.Previews[1].Status.Phase = v1alpha1.PhaseExpired
		Expect(s.Plan()).To(ConsistOf(pullrequest.Step{Number: 1}, pullrequest.Step{Number: 2, Action: pullrequest.Create}))
	})

	It("get a fresh preview for a deleted one, however long untouched", func() {
		s.Source.Status.PullRequests = []v1alpha1.PullRequestStatus{{Number: 1, Preview: "shop-pr-1"}}
		s.Requests, s.Now = map[int64]change.Change{1: request(1)}, now.Add(2*time.Hour)
		Expect(s.Plan()).To(ConsistOf(pullrequest.Step{Number: 1, Action: pullrequest.Create}))
	})

	It("keep their place through a restart, although another has waited and is newer", func() {
		s.Source.Status.PullRequests = []v1alpha1.PullRequestStatus{{Number: 1, Preview: "shop-pr-1"}, {Number: 2, Skipped: v1alpha1.SkipLimit}}
		s.Requests = map[int64]change.Change{1: request(1), 2: request(2)}
		Expect(s.Plan()).To(ConsistOf(pullrequest.Step{Number: 1, Action: pullrequest.Create}, pullrequest.Step{Number: 2, Skipped: v1alpha1.SkipLimit}))
	})

	It("take no place while their changes are unknown or do not count, or their files have a fault", func() {
		s.Source.Spec.Filter.Paths = []string{"src/**"}
		s.Requests = map[int64]change.Change{1: request(1), 2: request(2), 3: request(3), 4: request(4)}
		s.Relevant, s.Faults = map[int64]bool{1: true, 2: true, 3: false}, map[int64]string{2: "broken"}
		Expect(s.Plan()).To(ConsistOf(pullrequest.Step{Number: 1, Action: pullrequest.Create}, pullrequest.Step{Number: 2, Skipped: v1alpha1.SkipInvalidFile},
			pullrequest.Step{Number: 3, Skipped: v1alpha1.SkipPaths}, pullrequest.Step{Number: 4, Action: pullrequest.Wait}))
	})

	It("show a file's fault and notes as text, and within the forges' limits", func() {
		hostile := "`\n/close\n</details>@everyone \x00🎉" + strings.Repeat("é", 2000)
		entry := v1alpha1.PullRequestStatus{Number: 1, Skipped: v1alpha1.SkipInvalidFile, Commit: commit, Message: change.OneLine(hostile)}
		preview := s.Preview(request(1), pullrequest.Definition{Template: &template, Notes: slices.Repeat([]string{hostile}, 500)}, nil)
		lifecycle.RecordDeadline(preview, s.MaxLifetime)
		diagnose.Conclude(preview, []diagnose.Finding{diagnose.Available()}, now)
		running, _ := pullrequest.Describe(s.Source, entry, preview, "https://p.test/p/shop-pr-1")
		for _, comment := range []string{running.Comment, pullrequest.DescribeDenied(s.Source, entry, "https://p.test/p/shop-pr-1").Comment} {
			Expect(comment).To(And(ContainSubstring("@everyone"), WithTransform(utf8.RuneCountInString, BeNumerically("<", 65536))))
			Expect(regexp.MustCompile("`[^`\n]*`").ReplaceAllString(comment, "")).NotTo(MatchRegexp("@|`|/close"))
		}
		Expect(pullrequest.HeadStatus(s.Source, entry).Description).To(And(Satisfy(utf8.ValidString), MatchRegexp(`^[^🎉]{1,140}$`)))
	})

	It("keep a volume that was grown by hand through the next commit", func() {
		s.Source.Spec.Template.Dependencies = Shop("ns", "shop").Spec.Dependencies
		preview, next := start(request(1)), request(1)
		preview.Spec.Dependencies[0].Storage.Size, next.Commit = "5Gi", strings.Repeat("b", 40)
		Expect(previewOf(s, next, preview)).To(And(
			HaveField("Spec.Image", BeEquivalentTo("shop:b-"+next.Commit)), HaveField("Spec.Dependencies", ConsistOf(HaveField("Storage.Size", "5Gi")))))
	})

	It("get a stack's jobs filled in, its files as they are, its grown volumes kept, and its jobs and URLs in the comment", func() {
		s.Source.Spec.Template.AppSpec = Stack("ns", "", `volumes: [{name: v, size: 1Gi}], files: [{mountPath: /page, text: "{{ title }}"}],
			jobs: [{name: seed, image: "seed:{{sha}}", env: [{name: A, value: "{{number}}"}]}]`).Spec.AppSpec
		preview, next := start(request(1)), request(1)
		preview.Spec.Volumes[0].Size, next.Commit = "5Gi", strings.Repeat("b", 40)
		preview = previewOf(s, next, preview)
		Expect(preview.Spec).To(And(HaveField("Volumes", ConsistOf(HaveField("Size", "5Gi"))), HaveField("Files", s.Source.Spec.Template.Files),
			HaveField("Jobs", ConsistOf(And(HaveField("Image", BeEquivalentTo("seed:"+next.Commit)), HaveField("Env", ConsistOf(HaveField("Value", "1"))))))))
		preview.Status.URLs = []v1alpha1.HostURL{{Name: "mail", URL: "https://mail--shop-pr-1.example.com"}}
		preview.Status.Workloads = []v1alpha1.WorkloadStatus{{Name: "seed.job", Reason: v1alpha1.ReasonSetupFailed}}
		report, _ := pullrequest.Describe(s.Source, v1alpha1.PullRequestStatus{Number: 1}, preview, "https://p.test/p/shop-pr-1")
		Expect(report.Comment).To(ContainSubstring("- URL of `mail`: <https://mail--shop-pr-1.example.com>\n- Job `seed`: failed\n"))
	})

	It("keep their preview when they are only absent", func() {
		start(request(1))
		Expect(s.NeedConfirmation()).To(ConsistOf(int64(1)))
		Expect(s.Plan()).To(BeEmpty())
	})

	It("cannot put Markdown, a mention or a quick action into the comment", func() {
		const hostile = "`\n/close\n@everyone [a](b) $(VAR) {{sha}}"
		r := request(1)
		r.Title, r.Branch = hostile, hostile
		preview := start(r)
		diagnose.Conclude(preview, []diagnose.Finding{{Reason: v1alpha1.ReasonCrashLooping, Message: hostile}}, now)
		report, _ := pullrequest.Describe(s.Source, v1alpha1.PullRequestStatus{Number: 1}, preview, "https://p.test/p/shop-pr-1")
		Expect(report.Status.State).To(Equal(change.Failure))
		Expect(report.Comment).To(ContainSubstring("@everyone"))
		Expect(regexp.MustCompile("`[^`\n]*`").ReplaceAllString(report.Comment, "")).NotTo(MatchRegexp("@|`|/close|\\[a\\]"))
		Expect(preview.Spec.Env[0].Value).To(MatchRegexp(`^1 [-a-z0-9]+ aaaaaaa$`))
	})

	It("hear nothing of sleep or waking, unless that stalls", func() {
		preview := start(request(1))
		preview.Spec.SleepAfterSeconds = new(int32(60))
		after := func(asleep bool, finding diagnose.Finding) pullrequest.Report {
			if preview.Status.Sleep = nil; asleep {
				preview.Status.Sleep = &v1alpha1.SleepStatus{}
			}
			diagnose.Conclude(preview, []diagnose.Finding{finding}, now)
			preview = previewOf(s, request(1), preview)
			report, _ := pullrequest.Describe(s.Source, v1alpha1.PullRequestStatus{Number: 1}, preview, "https://p.test/p/shop-pr-1")
			return report
		}
		ready := after(false, diagnose.Available())
		Expect(ready.Status.State).To(Equal(change.Success))
		Expect(after(true, diagnose.Available())).To(Equal(ready))
		Expect(after(false, diagnose.Waiting("app"))).To(Equal(ready))
		Expect(after(false, diagnose.Finding{Reason: v1alpha1.ReasonWaitingForImage}).Comment).To(ContainSubstring("WaitingForImage"))
	})
})
