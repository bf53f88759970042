package pullrequest_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A report on a new commit", func() {
	older, source := strings.Repeat("0", 40), &v1alpha1.PreviewSource{Spec: v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{}}}
	describe := func(finding diagnose.Finding, workloads ...v1alpha1.WorkloadStatus) pullrequest.Report {
		preview := Stack("ns", "shop-pr-1", "components: [{name: api, port: {containerPort: 80}, route: {path: /api}}, {name: worker}]")
		preview.Annotations = map[string]string{v1alpha1.AnnotationCommit: commit}
		preview.Status.URL, preview.Status.RunningCommit, preview.Status.ExpiresAt = "https://shop.test", older, new(metav1.NewTime(now))
		diagnose.Conclude(preview, []diagnose.Finding{finding}, now)
		preview.Status.Workloads = workloads
		report, _ := pullrequest.Describe(source, v1alpha1.PullRequestStatus{Number: 1}, preview, "https://p.test")
		return report
	}
	crashing := diagnose.Finding{Reason: v1alpha1.ReasonCrashLooping}

	DescribeTable("says which workload runs which commit, and what the URL serves", func(app, api, worker, lines string) {
		report := describe(crashing, v1alpha1.WorkloadStatus{Name: "app", Commit: app}, v1alpha1.WorkloadStatus{Name: "api", Commit: api}, v1alpha1.WorkloadStatus{Name: "worker", Commit: worker})
		Expect(report.Comment).To(ContainSubstring(strings.ReplaceAll(lines, "'", "`") + "\n- Wanted commit: `aaaaaaa`"))
		Expect(report.Status).To(And(HaveField("State", change.Failure), HaveField("Description", HaveSuffix(app[:7]))))
		Expect(report.Deployment.Commit).To(Equal(app))
	},
		Entry("when a worker is behind", commit, commit, older,
			"- The URL serves: 'aaaaaaa'\n- Running commit: 'aaaaaaa' in 'app', 'api'\n- Running commit: '0000000' in 'worker'"),
		Entry("when the app is behind", older, commit, "",
			"- The URL serves: '0000000', and 'aaaaaaa' at '/api'\n- Running commit: '0000000' in 'app'\n- Running commit: 'aaaaaaa' in 'api'\n- Running commit: 'none yet' in 'worker'"),
		Entry("when all are behind", older, older, older, "- Running commit: '0000000'"),
	)

	It("shows what an available workload has to say", func() {
		report := describe(diagnose.Available(), v1alpha1.WorkloadStatus{Name: "api", Reason: v1alpha1.ReasonAvailable, Message: "api: it lost its data."})
		Expect(report.Comment).To(And(ContainSubstring(": Ready"), ContainSubstring("- Warning: `api: it lost its data.`")))
	})
})

var _ = DescribeTable("A source's previews stay with their repository", func(knownID int64, address string, request change.Change, same bool) {
	const first = "https://one.test/acme/shop"
	preview := Preview("ns", "shop-pr-1")
	preview.CreationTimestamp, preview.Spec.TTLSeconds = metav1.NewTime(now), 600
	preview.Annotations = map[string]string{v1alpha1.AnnotationCommit: commit, v1alpha1.AnnotationPullRequestURL: first + "/1"}
	s := pullrequest.Situation{
		Source: &v1alpha1.PreviewSource{}, Now: now, MaxLifetime: time.Hour,
		Previews: map[int64]*v1alpha1.PreviewApp{1: preview}, Requests: map[int64]change.Change{1: request},
	}
	s.Source.Spec.Repository, s.Source.Status.Repository = address, v1alpha1.RepositoryStatus{Address: first, ID: knownID}
	_, found := s.Repository()
	Expect(found).To(Equal(same))

	preview.Status.Phase = v1alpha1.PhaseExpired
	_, found = s.Repository()
	Expect(found).To(BeTrue(), "a record has no data to protect")
},
	Entry("through a new name", int64(7), "https://ONE.test/corp/store", change.Change{Repository: 7}, true),
	Entry("through a new host", int64(7), "https://two.test/acme/shop", change.Change{Repository: 7, Commit: commit}, true),
	Entry("and not with a fork that has the commit", int64(7), "https://one.test/dev/shop", change.Change{Repository: 8, Commit: commit}, false),
	Entry("and not with another that took its name", int64(7), "https://one.test/acme/shop", change.Change{Repository: 8, URL: "https://one.test/acme/shop/1"}, false),
	Entry("and not with its number on another forge", int64(7), "https://two.test/acme/shop", change.Change{Repository: 7}, false),
	Entry("and not with an address where no request can be read", int64(7), "https://one.test/corp/store", change.Change{}, false),
	Entry("by their commit, where the status has no record", int64(0), "https://one.test/corp/store", change.Change{Repository: 7, Commit: commit}, true),
	Entry("and not with a stranger, where the status has no record", int64(0), "https://one.test/corp/store", change.Change{Repository: 7}, false),
)
