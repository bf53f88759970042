package previews_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/validation"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
)

var (
	mainBranch = change.OfBranch("main")
	available  = diagnose.Finding{Reason: v1alpha1.ReasonAvailable}
)

// head sets a branch's commit. Without one, the branch is confirmed gone.
func (w *world) head(name, commit string) {
	w.changes[change.OfBranch(name)] = change.Change{Kind: change.Branch, Branch: name, Commit: commit, Open: commit != "", Repository: 7, URL: repository + "/tree/" + name}
}

func (w *world) concludeFor(key change.Key, finding diagnose.Finding) {
	diagnose.Conclude(w.stored[key], []diagnose.Finding{finding}, w.now)
}

func (w *world) statusOn(key change.Key, commit string) change.Status {
	return w.plan.Messages[report.Subject{Change: key, Channel: report.Statuses, Commit: commit}].Status
}

var _ = Describe("The preview of a branch", func() {
	var w *world
	BeforeEach(func() {
		w = newWorld()
		w.source.Spec.Branches = []string{"main", "release/*"}
		w.head("main", commitA)
	})

	It("follows its head whatever the filter says, and ends only when the branch is confirmed gone", func() {
		w.source.Spec.Filter = v1alpha1.Filter{Labels: []string{"x"}, Paths: []string{"src/**"}, BaseBranches: []string{"y"}}
		w.poll()
		Expect(w.stored[mainBranch].Name).To(Equal("shop-main"))
		Expect(status.BranchOf(w.stored[mainBranch])).To(Equal("main"))
		w.head("main", commitB)
		w.poll()
		Expect(w.stored[mainBranch].Spec.Image).To(BeEquivalentTo("shop:" + commitB))
		Expect(w.statusOn(mainBranch, commitA).State).To(Equal(change.Canceled))
		delete(w.changes, mainBranch)
		w.poll()
		Expect(w.plan.Status.Branches).To(ConsistOf(v1alpha1.PullRequestStatus{Branch: "main", Preview: "shop-main"}))
		w.head("main", "")
		w.poll()
		Expect(w.writes).To(ConsistOf("Delete main"))
		Expect(w.plan.Status.Branches).To(ConsistOf(v1alpha1.PullRequestStatus{Branch: "main", Skipped: v1alpha1.SkipMissing}))
	})

	It("has statuses of its own on a commit that it shares with a request, and no comment", func() {
		w.source.Spec.Template.Checks = []v1alpha1.Check{{Name: "smoke", Image: "curl"}}
		w.open(1)
		w.poll()
		w.concludeFor(mainBranch, available)
		w.conclude(diagnose.Finding{Reason: v1alpha1.ReasonCrashLooping})
		w.pass()
		var names []string
		for _, message := range w.plan.Messages {
			for _, onCommit := range message.Statuses() {
				names = append(names, onCommit.Name)
			}
		}
		Expect(names).To(ConsistOf("preview/shop", "preview/shop/smoke", "preview/shop@main", "preview/shop@main/smoke"))
		Expect(w.plan.Messages).NotTo(HaveKey(report.Subject{Change: mainBranch, Channel: report.Comments}))
	})

	It("gets a free place after the requests, and before the branches that only match a pattern", func() {
		w.source.Spec.MaxPreviews = new(int32(3))
		w.open(1)
		w.head("release/9", commitA)
		w.head("release/10", commitA)
		w.poll()
		Expect(w.writes).To(HaveExactElements("Create 1", "Create main", "Create release/10"))
		Expect(w.plan.Status.Branches).To(ContainElement(v1alpha1.PullRequestStatus{Branch: "release/9", Skipped: v1alpha1.SkipLimit}))
	})

	It("ends when the source no longer names it", func() {
		w.poll()
		w.editSpec(func(spec *v1alpha1.PreviewSourceSpec) { spec.Branches = nil })
		w.pass()
		Expect(w.writes).To(ConsistOf("Delete main"))
	})

	It("stays expired until the next commit", func() {
		w.poll()
		w.now = w.now.Add(2 * time.Hour)
		w.pass()
		Expect(w.writes).To(BeEmpty())
		w.head("main", commitB)
		w.poll()
		Expect(w.writes).To(HaveExactElements("Delete main", "Create main"))
	})

	It("is still recognised after someone has edited its annotation", func() {
		w.poll()
		w.stored[mainBranch].Annotations[v1alpha1.AnnotationBranch] = "release/1"
		key, known := previews.KeyOf(w.source.PreviewSource, w.stored[mainBranch])
		Expect(known).To(BeTrue())
		Expect(key).To(Equal(mainBranch))
	})

	It("is kept among thousands of branches, of which only a few more are tracked", func() {
		w.head("release/0", commitA)
		w.poll()
		heads := map[string]string{"release/a/b": commitA, "other": commitA}
		for i := range 5000 {
			heads[fmt.Sprint("release/", i)] = commitA
		}
		Expect(previews.ChooseBranches(w.source, w.entries, heads)).To(And(HaveLen(121), ContainElements(change.OfBranch("release/0"), change.OfBranch("release/4999"))))
	})

	It("has a valid name that no request or other branch has, in any source", func() {
		long := strings.Repeat("x", 300)
		taken := map[string]bool{}
		for _, source := range []string{"shop", "shop-pr", "shop-a", "shop-a-b", strings.Repeat("s", 63)} {
			lookAlike := strings.TrimPrefix(status.BranchPreviewName("shop", "a/b"), "shop-")
			for _, branch := range []string{"main", "Main", "pr-12", "pr", "12", "a/b", "a-b", "a_b", "a.b", "b", "é", "修复", "-", long, long + "y", lookAlike, strings.TrimPrefix(lookAlike, "a-b-")} {
				name := status.BranchPreviewName(source, branch)
				_, _, isRequest := status.ParsePreviewName(name)
				Expect(isRequest || taken[name]).To(BeFalse(), name)
				Expect(validation.IsDNS1123Subdomain(name)).To(BeEmpty())
				taken[name] = true
			}
		}
	})

	DescribeTable("has a {{number}} that no other preview has", func(branch, image string) {
		w.source.Spec.Branches, w.source.Spec.Template.Image = []string{branch}, "shop:{{number}}"
		w.head(branch, commitA)
		w.poll()
		Expect(string(w.stored[change.OfBranch(branch)].Spec.Image)).To(MatchRegexp(image))
	}, Entry("for a word", "main", "^shop:main$"), Entry("for digits", "12", "^shop:12-[0-9a-f]{8}$"))

	DescribeTable("is refused for a name that could match nothing", func(pattern, baseline, words string) {
		w.source.Spec.Branches, w.source.Spec.Baseline = []string{pattern}, &v1alpha1.Baseline{Branch: baseline}
		w.poll()
		Expect(w.plan.Status.Conditions).To(ContainElement(And(HaveField("Type", v1alpha1.ConditionStalled), HaveField("Message", ContainSubstring(words)))))
	},
		Entry("a ref", "refs/heads/main", "main", "without refs/heads/"), Entry("a path", "../x", "main", "not a branch's name"),
		Entry("an open bracket", "v[1", "main", "not a pattern"), Entry("a negation", "!main", "main", "negates nothing"),
		Entry("a pattern as the baseline", "main", "release/*", "Name one branch"))

	It("costs one listing for patterns that overlap", func() {
		spec := &v1alpha1.PreviewSourceSpec{Branches: []string{"main", "release/v*", "release/*", "qa-?"}}
		Expect(previews.BranchPrefixes(spec)).To(HaveExactElements("qa-", "release/"))
	})
})
