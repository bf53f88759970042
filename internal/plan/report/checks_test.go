package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/report"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A report on a check", func() {
	const page = "https://p.test/p/shop-pr-1"
	var (
		now           = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
		commit, older = strings.Repeat("a", 40), strings.Repeat("0", 40)
		key           = change.Request(1)
		source        report.Source
		preview       *v1alpha1.PreviewApp
		last          *report.Report
	)
	BeforeEach(func() {
		source = report.Source{PageURL: func(name string) string { return "https://p.test/p/" + name }, PreviewSource: &v1alpha1.PreviewSource{
			ObjectMeta: Meta("ns", "shop"), Spec: v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{}},
			Status: v1alpha1.PreviewSourceStatus{PullRequests: []v1alpha1.PullRequestStatus{{Number: 1, Preview: "shop-pr-1"}}},
		}}
		preview, last = Stack("ns", "shop-pr-1", "checks: [{name: e2e, args: [test]}]"), nil
		preview.Annotations, preview.Status.ExpiresAt = map[string]string{v1alpha1.AnnotationCommit: commit}, new(metav1.NewTime(now))
	})
	record := func(reason, fields string) {
		diagnose.Conclude(preview, []diagnose.Finding{{Reason: reason}}, now)
		preview.Status.Checks = []v1alpha1.CheckStatus{{Name: "e2e", Commit: commit}}
		Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &preview.Status.Checks[0])).To(Succeed())
	}
	// reported gives the comment, and the message for a commit.
	reported := func(commit string) (string, report.Message) {
		changes := map[change.Key]report.Change{key: {Preview: preview, Branch: "b", LastReport: last}}
		reports := source.Reports(changes)
		last = reports[key]
		messages := source.Messages(reports, changes)
		return messages[report.Subject{Change: key, Channel: report.Comments}].Comment, messages[report.Subject{Change: key, Channel: report.Statuses, Commit: commit}]
	}
	const started = ", job: j, startedAt: '2027-01-01T00:00:00Z'"

	DescribeTable("is a status of its own and a row", func(reason, fields string, state change.State, description, row string) {
		record(reason, fields)
		comment, message := reported(commit)
		Expect(message.Checks).To(HaveExactElements(change.Status{Commit: commit, Name: "preview/shop/e2e", State: state, Description: description, URL: page, Branch: "b"}))
		Expect(comment).To(ContainSubstring("\n- Check `e2e`: " + row + "\n"))
		Expect(strings.Contains(comment, "Ready, but a check has failed")).To(Equal(strings.HasPrefix(row, "failed")))
		own := map[string]change.State{v1alpha1.ReasonRollingOut: change.Pending, v1alpha1.ReasonAvailable: change.Success, v1alpha1.ReasonCrashLooping: change.Failure}
		Expect(message.Status.State).To(Equal(own[reason]), "no check changes the preview's own status")
	},
		Entry("while the preview starts", v1alpha1.ReasonRollingOut, "phase: Pending, message: Later.", change.Pending, "The check has no result yet", "pending"),
		Entry("while it waits for its image", v1alpha1.ReasonAvailable, "phase: Pending, reason: WaitingForImage, message: No image.",
			change.Pending, "The check has no result yet", "pending: `No image.`"),
		Entry("while it runs", v1alpha1.ReasonAvailable, "phase: Running"+started, change.Pending, "The check has no result yet", "running ([log]("+page+"/logs/e2e.check))"),
		Entry("while it runs, and the preview fails", v1alpha1.ReasonCrashLooping, "phase: Running", change.Pending, "The check has no result yet", "running"),
		Entry("when it has passed", v1alpha1.ReasonAvailable, "phase: Passed", change.Success, "The check has passed", "passed"),
		Entry("when it has passed, and the preview fails later", v1alpha1.ReasonCrashLooping, "phase: Passed", change.Success, "The check has passed", "passed"),
		Entry("when it has failed", v1alpha1.ReasonAvailable, "phase: Failed, message: Code 1.", change.Failure, "The check has failed. Code 1.", "failed: `Code 1.`"),
		Entry("when a pass is carried over", v1alpha1.ReasonAvailable, "phase: Passed, commit: '"+older+"'",
			change.Success, "The check passed on 0000000, and no workload has changed since", "passed on `0000000`, and no workload has changed since"),
		Entry("when a failure is carried over", v1alpha1.ReasonAvailable, "phase: Failed, commit: '"+older+"'",
			change.Failure, "The check failed on 0000000, and no workload has changed since.", "failed on `0000000`, and no workload has changed since"),
		Entry("when it cannot start", v1alpha1.ReasonAvailable, "phase: Pending, reason: RunsAsRoot, message: Root.",
			change.Failure, "The check cannot start: RunsAsRoot", "pending: `Root.`"),
		Entry("when the preview has failed first", v1alpha1.ReasonCrashLooping, "phase: Pending", change.Failure, "The check cannot run, because the preview has failed", "pending"),
	)

	DescribeTable("is final at expiry", func(phase, ran string, state change.State) {
		record(v1alpha1.ReasonAvailable, "phase: "+phase+started)
		preview.Status.Phase, preview.Status.RunningCommit = v1alpha1.PhaseExpired, ran
		comment, message := reported(commit)
		Expect(message.Checks).To(HaveExactElements(HaveField("State", state)))
		Expect(comment).To(And(ContainSubstring("- Check `e2e`"), Not(ContainSubstring("[log]"))))
	},
		Entry("with its verdict", "Passed", commit, change.Success),
		Entry("as failed if it was running", "Running", commit, change.Failure),
		Entry("as failed if its verdict is an earlier commit's", "Passed", older, change.Failure),
	)

	It("never gives one commit's verdict to the next, whose status lags", func() {
		record(v1alpha1.ReasonAvailable, "phase: Passed")
		reported(commit)
		newer := strings.Repeat("b", 40)
		preview.Generation, preview.Annotations[v1alpha1.AnnotationCommit] = preview.Generation+1, newer
		_, message := reported(newer)
		Expect(message.Statuses()).To(BeEmpty())
		Expect(report.Verdicts(preview)).To(BeEmpty())
	})

	It("is pending from the moment that a rerun is asked for", func() {
		record(v1alpha1.ReasonAvailable, "phase: Failed")
		preview.Annotations[v1alpha1.AnnotationRerunPrefix+"e2e"] = "1"
		_, message := reported(commit)
		Expect(message.Checks).To(HaveExactElements(HaveField("State", change.Pending)))
	})

	DescribeTable("goes to a head that cannot run only if the preview is at that head", func(head string, checks int) {
		record(v1alpha1.ReasonAvailable, "phase: Passed")
		source.Status.PullRequests[0].Commit, source.Status.PullRequests[0].Message = head, "a fault"
		_, message := reported(head)
		Expect(message).To(And(HaveField("Status.State", change.Failure), HaveField("Checks", HaveLen(checks))))
	}, Entry(nil, commit, 1), Entry(nil, strings.Repeat("b", 40), 0))

	It("is not carried over as a pass where a commit brings no new image", func() {
		source.Spec.From.Images = "shop-{{service}}:pr-{{number}}"
		record(v1alpha1.ReasonAvailable, "phase: Passed")
		_, message := reported(commit)
		Expect(message.Checks).To(HaveExactElements(HaveField("State", change.Success)), "it ran on this very commit")
		record(v1alpha1.ReasonAvailable, "phase: Passed, commit: '"+older+"'")
		comment, message := reported(commit)
		Expect(message.Checks).To(HaveExactElements(And(HaveField("State", change.Failure), HaveField("Description", ContainSubstring("spec.from.images")))))
		Expect(comment).To(And(ContainSubstring("but a check has failed"), ContainSubstring("spec.from.images")))

		source.Status.EndedCommits = []v1alpha1.EndedCommit{{Number: 1, Commit: older, Outcome: v1alpha1.OutcomeRan, PassedChecks: []string{"e2e"}}}
		_, message = reported(older)
		Expect(message.Checks).To(BeEmpty())
	})

	It("is not carried over as a pass where the Compose file gives what it builds one fixed name", func() {
		preview.Annotations[v1alpha1.AnnotationUnnamedBuilds] = "true"
		record(v1alpha1.ReasonAvailable, "phase: Passed, commit: '"+older+"'")
		_, message := reported(commit)
		Expect(message.Checks).To(HaveExactElements(And(HaveField("State", change.Failure), HaveField("Description", ContainSubstring("spec.from.images")))))
		passed, _ := report.Verdicts(preview)
		Expect(passed).To(BeEmpty())
	})

	It("never makes a commit look green between two writes", func() {
		record(v1alpha1.ReasonCrashLooping, "phase: Passed, commit: '"+older+"'")
		_, message := reported(commit)
		Expect(summaries(message.StatusWrites(nil))).To(HaveExactElements("preview/shop failure", "preview/shop/e2e success"))
	})

	It("stays with a commit that the preview has left", func() {
		source.Status.EndedCommits = []v1alpha1.EndedCommit{{Number: 1, Commit: older, Outcome: v1alpha1.OutcomeRan, PassedChecks: []string{"a"}, FailedChecks: []string{"b"}}}
		_, message := reported(older)
		Expect(summaries(message.StatusWrites([]change.Status{{Name: "preview/shop/c", State: change.Pending, URL: page}}))).
			To(HaveExactElements("preview/shop/c error", "preview/shop/b failure", "preview/shop/a success", "preview/shop success"))
	})

	It("keeps a message as text, and within the forges' limits", func() {
		record(v1alpha1.ReasonAvailable, "phase: Failed")
		preview.Status.Checks[0].Message = "`\n/close\n@everyone [a](b) <img> 🎉" + strings.Repeat("é", 70000)
		comment, message := reported(commit)
		Expect(comment).To(And(ContainSubstring("@everyone"), WithTransform(func(text string) int { return len(text) }, BeNumerically("<", 2000))))
		Expect(regexp.MustCompile("`[^`\n]*`").ReplaceAllString(comment, "")).NotTo(MatchRegexp("@|`|/close|\\[a\\]|<img"))
		Expect(message.Checks[0].Description).To(MatchRegexp(`^[^🎉\n]{1,140}$`))
	})
})

func summaries(statuses []change.Status) (lines []string) {
	for _, status := range statuses {
		line := fmt.Sprint(status.Name, " ", status.State)
		if status.Pipeline != 0 {
			line += fmt.Sprint(" in ", status.Pipeline)
		}
		lines = append(lines, line)
	}
	return lines
}

var _ = DescribeTable("The writes to a commit whose preview is green and whose check is pending", func(final bool, has string, want ...string) {
	status := func(name string, state change.State) change.Status {
		return change.Status{Commit: "c", Name: name, State: state, URL: "page"}
	}
	message := report.Message{Status: status("p", change.Success), Checks: []change.Status{status("p/a", change.Pending)}, Unlisted: status("", change.Canceled), Final: final}
	var shown []change.Status
	Expect(yaml.UnmarshalStrict([]byte("["+has+"]"), &shown)).To(Succeed())
	Expect(summaries(message.StatusWrites(shown))).To(HaveExactElements(want))
},
	Entry("put the check first", false, "", "p/a pending", "p success"),
	Entry("are none if it has both", false, "{name: p, state: success, url: page}, {name: p/a, state: pending, url: page}"),
	Entry("never go from pending to pending", false, "{name: p/a, state: pending, description: other}", "p success"),
	Entry("go from a verdict to pending, for a rerun", false, "{name: p/a, state: failure, url: page}", "p/a pending", "p success"),
	Entry("mend a verdict's words", false, "{name: p, state: success, description: other}, {name: p/a, state: pending}", "p success"),
	Entry("leave those on a commit that has ended", true, "{name: p, state: success, description: other}, {name: p/a, state: pending}"),
	Entry("end a check that was dropped", false, "{name: p/b, state: pending, url: page}", "p/b error", "p/a pending", "p success"),
	Entry("leave a dropped check's verdict", false, "{name: p/b, state: failure, url: page}", "p/a pending", "p success"),
	Entry("leave what others have set", false, "{name: p/b, state: pending, url: ci}, {name: p2/a, state: pending, url: page}", "p/a pending", "p success"),
	Entry("keep each in its pipeline", false, "{name: p, state: pending, pipeline: 1}, {name: p/a, state: failure, pipeline: 2}", "p/a pending in 2", "p success in 1"),
	Entry("put a new check in the preview's pipeline", false, "{name: p, state: pending, pipeline: 1}", "p/a pending in 1", "p success in 1"),
)
