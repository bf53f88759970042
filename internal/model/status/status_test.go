package status_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	. "neuralops.ca/preview-operator/test/harness"
)

// shop returns a preview that may sleep, and has a job, a component and a path. Its status is the inside of a YAML flow mapping.
func shop(fields string, annotations ...string) *v1alpha1.PreviewApp {
	preview := Stack("ns", "shop", "sleepAfterSeconds: 60, jobs: [{name: seed, args: [a]}], components: [{name: api, route: {path: /api}}]")
	Expect(yaml.UnmarshalStrict([]byte("{"+fields+"}"), &preview.Status)).To(Succeed())
	for preview.Annotations = map[string]string{}; len(annotations) > 0; annotations = annotations[2:] {
		preview.Annotations[annotations[0]] = annotations[1]
	}
	return preview
}

func ready(reason, message string) string {
	return "conditions: [{type: Ready, reason: " + reason + ", message: '" + message + "'}]"
}

const (
	sometime = "'2027-01-01T00:00:00Z'"
	outdated = "observedGeneration: -1"
)

var _ = DescribeTable("A status answers", func(question func(v1alpha1.App) bool, fields string, want bool) {
	Expect(question(shop(fields))).To(Equal(want))
},
	Entry("Settled while asleep", status.Settled, "phase: Sleeping", true),
	Entry("not Settled by an earlier spec", status.Settled, "phase: Ready, "+outdated, false),
	Entry("not Failed by an earlier spec", status.Failed, "phase: Failed, "+outdated, false),
	Entry("Answered for an edit after expiry", status.Answered, "phase: Expired, "+outdated, true),
	Entry("Asleep although it has failed", status.Asleep, "phase: Failed, sleep: {}", true),
	Entry("Waking for a spec that has been ready", status.Waking, "readySince: "+sometime+", "+ready("NotListening", ""), true),
	Entry("not Waking at a first start", status.Waking, ready("RollingOut", ""), false),
	Entry("not Waking once it meets an obstacle", status.Waking, "readySince: "+sometime+", "+ready("Unschedulable", ""), false),
	Entry("MayRunOldVersion during a rollout", status.MayRunOldVersion, "phase: Provisioning, image: a", true),
	Entry("not MayRunOldVersion at a first start", status.MayRunOldVersion, "phase: Provisioning", false),
	Entry("OldVersionComing while a rollback is under way", status.OldVersionComing, "interrupted: true", true),
	Entry("OldVersionComing while a request would wake it", status.OldVersionComing, "image: a, sleep: {}", true),
	Entry("not OldVersionComing if that is refused", status.OldVersionComing, "image: a, sleep: {refused: true}", false),
	Entry("not OldVersionComing once the wake has ended", status.OldVersionComing, "image: a, idleSince: "+sometime, false),
	Entry("not OldVersionComing if none has run", status.OldVersionComing, "sleep: {}", false),
)

var _ = DescribeTable("The Ready condition blames", func(condition, want string) {
	workloads := "workloads: [{name: api, reason: ConfigMissing, message: one}, {name: app, reason: ConfigMissing, message: two}], "
	Expect(status.Blamed(shop(workloads + condition)).Name).To(Equal(want))
},
	Entry("the workload whose state it repeats", ready("ConfigMissing", "two"), "app"),
	Entry("no workload for a refusal of the whole spec", ready("ConfigMissing", "three"), ""),
)

var _ = DescribeTable("The progress of a run", func(name, fields, rerun string, want status.Progress) {
	Expect(status.RunState(shop(fields, v1alpha1.AnnotationRerunPrefix+name, rerun), name)).To(Equal(want))
},
	Entry("of a job that runs", "seed", "workloads: [{name: seed.job, reason: SettingUp}]", "", status.JobRunning),
	Entry("of a job that cannot start", "seed", "workloads: [{name: seed.job, reason: RunsAsRoot}]", "", status.JobStuck),
	Entry("of a job that is asked for again", "seed", "workloads: [{name: seed.job, reason: Available}], reruns: {seed: a}", "b", status.JobWaiting),
	Entry("of a job that has run again", "seed", "workloads: [{name: seed.job, reason: Available}], reruns: {seed: b}", "b", status.JobDone),
	Entry("of a job in an earlier spec", "seed", "workloads: [{name: seed.job, reason: Available}], "+outdated, "", status.JobWaiting),
	Entry("of a version, until the previous one is back", "app", "failedVersions: [{name: app}], interrupted: true", "", status.JobRunning),
	Entry("of a version that has been rolled back", "app", "failedVersions: [{name: app}]", "", status.JobFailed),
	Entry("of a version that is available", "api", "workloads: [{name: api, reason: Available}]", "", status.JobDone),
)

var _ = DescribeTable("The commits of a preview for the commit new", func(fields string, want ...status.CommitGroup) {
	Expect(status.CommitsOf(shop(fields, v1alpha1.AnnotationCommit, "new")).Groups()).To(HaveExactElements(want))
},
	Entry("are all that one when it is ready", "phase: Ready, runningCommit: old", status.CommitGroup{Commit: "new", Names: []string{"app", "seed", "api"}}),
	Entry("stay so while it wakes", "runningCommit: new, readySince: "+sometime+", "+ready("RollingOut", ""), status.CommitGroup{Commit: "new", Names: []string{"app", "seed", "api"}}),
	Entry("are each workload's own during a rollout", "workloads: [{name: api, commit: new}, {name: app, commit: old}]",
		status.CommitGroup{Commit: "old", Names: []string{"app"}}, status.CommitGroup{Names: []string{"seed"}}, status.CommitGroup{Commit: "new", Names: []string{"api"}}),
	Entry("are none after expiry", "phase: Expired, runningCommit: new"),
)

var _ = DescribeTable("A preview's name", func(name, wantSource string, wantNumber int, wantOK bool) {
	source, number, ok := status.ParsePreviewName(name)
	if Expect(ok).To(Equal(wantOK)); ok {
		Expect(source).To(Equal(wantSource))
		Expect(number).To(BeEquivalentTo(wantNumber))
	}
},
	Entry(nil, "shop-pr-12", "shop", 12, true), Entry(nil, "shop-pr-1-pr-2", "shop-pr-1", 2, true),
	Entry(nil, "shop", "", 0, false), Entry(nil, "shop-pr-012", "", 0, false), Entry(nil, "shop-pr-99999999999999999999", "", 0, false),
)
