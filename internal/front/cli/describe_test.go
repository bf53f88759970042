package cli

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A preview in words", func() {
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	shop := func(commit, fields string) *v1alpha1.PreviewApp {
		preview := harness.Stack("ns", "shop", "image: 'shop:2', components: [{name: api, route: {path: /api}}]")
		preview.CreationTimestamp, preview.Annotations = metav1.NewTime(now), map[string]string{v1alpha1.AnnotationCommit: commit}
		Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &preview.Status)).To(Succeed())
		return preview
	}
	text := func(rows [][]string) string {
		var lines []string
		for _, row := range rows {
			lines = append(lines, strings.Join(row, "|"))
		}
		return strings.Join(lines, "\n")
	}
	const mixed = "url: u, workloads: [{name: app, reason: A, commit: old, message: unused, detail: why}, {name: api, reason: B, commit: new}]"

	DescribeTable("has a table of workloads", func(commit, fields, want string) {
		Expect(text(workloadRows(shop(commit, fields)))).To(Equal(want))
	},
		Entry("but not for the app alone", "", "workloads: [{name: app, reason: A}]", ""),
		Entry("without commits, if it is for none", "", "workloads: [{name: seed.job, reason: A}, {name: app, reason: B}]", "WORKLOAD|STATE|DETAIL\nseed|A|\napp|B|"),
		Entry("with each one's commit and detail", "new", mixed, "WORKLOAD|STATE|COMMIT|DETAIL\napp|A|old|why\napi|B|new|"),
	)

	DescribeTable("has a summary", func(commit, fields string, want OmegaMatcher) {
		Expect(text(summaryRows(shop(commit, fields), now))).To(want)
	},
		Entry("with the commit of each path", "new", mixed, ContainSubstring("URL serves:|old, and new at /api")),
		Entry("with the image that still serves", "", "image: 'shop:1', readyReplicas: 1", ContainSubstring("Still serving:|shop:1")),
		Entry("without it once the app has moved on", "", "image: 'shop:1', readyReplicas: 1, workloads: [{name: app, reason: Available}]", Not(ContainSubstring("Still"))),
		Entry("without it while no pod is ready", "", "image: 'shop:1'", Not(ContainSubstring("Still"))),
		Entry("with the time that the cap took", "", "expiresAt: '2027-01-01T01:00:00Z', requestedExpiresAt: '2027-01-04T01:00:00Z'", ContainSubstring("in 60m (shortened by 3d")),
	)

	DescribeTable("has its failure explained by the log", func(reason, want string) {
		Expect(workloadToQuote(shop("", "conditions: [{type: Ready, reason: "+reason+"}], workloads: [{name: api, reason: CrashLooping}]"))).To(Equal(want))
	},
		Entry("of the workload that is blamed", v1alpha1.ReasonCrashLooping, "api"),
		Entry("of the app, if no workload is blamed", v1alpha1.ReasonDataLost, v1alpha1.WorkloadApp),
	)

	It("has its checks in a table and in the list, with a verdict that is carried over", func() {
		preview := shop("new", "checks: [{name: e2e, phase: Failed, message: Code 1., commit: old}]")
		Expect(checkRows(preview)).To(BeNil())
		preview.Spec.Checks = []v1alpha1.Check{{Name: "e2e"}, {Name: "my-smoke"}}
		preview.Annotations[v1alpha1.AnnotationServices] = "my-smoke my_smoke"
		Expect(text(checkRows(preview))).To(HavePrefix("CHECK|STATE|DETAIL\ne2e|Failed|Code 1. It ran on old, and no workload has changed since.\nmy_smoke|Pending|"))
		Expect(text(listRows([]v1alpha1.PreviewApp{*preview}, false, now))).To(MatchRegexp(`\|CHECKS\n.*\|e2e failed, my_smoke pending$`))
	})

	DescribeTable("gives its checks their own time", func(timeoutGiven bool, more time.Duration) {
		preview := harness.Stack("ns", "shop", "checks: [{name: a, timeoutSeconds: 60}, {name: b}]")
		Expect(checkFlags{timeoutGiven: timeoutGiven}.deadline(preview, now)).To(Equal(now.Add(more)))
	}, Entry("by default", false, 15*time.Minute), Entry("but not beyond --timeout", true, time.Duration(0)))

	DescribeTable("is listed", func(commit, fields string, withNamespace bool, want string) {
		Expect(text(listRows([]v1alpha1.PreviewApp{*shop(commit, fields)}, withNamespace, now))).To(Equal(want))
	},
		Entry("without empty optional columns", "", "", false, "NAME|PHASE|REASON|TIME LEFT|URL|PULL REQUEST\nshop|||120m||"),
		Entry("with its namespace and commits", "new", mixed, true, "NAMESPACE|NAME|PHASE|REASON|TIME LEFT|URL|PULL REQUEST|RUNNING\nns|shop|||120m|u||old (app), new (api)"),
	)
})
