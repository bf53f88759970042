package status_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Upgrade", func() {
	const jobFailed = "setup: the Job exited with code 1. Read why with: kubectl logs job/a. A new image or setup tries again, as does deleting the Job."

	DescribeTable("completes a preview's status", func(stored, annotation, want string) {
		annotations := []string{v1alpha1.AnnotationCommit, "head", v1alpha1.AnnotationRunningCommit, annotation}
		list := &v1alpha1.PreviewAppList{Items: []v1alpha1.PreviewApp{*shop(stored, annotations...)}}
		status.Upgrade(list)
		Expect(&list.Items[0]).To(Equal(shop(want, annotations...)))
	},
		Entry("that the manager has yet to write", outdated, "", outdated),
		Entry("that sleeps by its phase alone", "phase: Sleeping", "", "phase: Sleeping, sleep: {}"),
		Entry("of one available workload", ready("Available", "All is well."), "", ready("Available", "All is well.")+", workloads: [{name: app, reason: Available}]"),
		Entry("of one failed workload", ready("OutOfMemory", "app: no."), "",
			ready("OutOfMemory", "app: no.")+", workloads: [{name: app, reason: OutOfMemory, message: 'app: no.', detail: no.}]"),
		Entry("but lists no workload after expiry", "phase: Expired, "+ready("Expired", ""), "", "phase: Expired, "+ready("Expired", "")),
		Entry("with messages that it keeps for later", "sleep: {problems: [{name: api, message: 'api: a'}]}, failedVersions: [{name: app, message: 'app: b'}]", "",
			"sleep: {problems: [{name: api, message: 'api: a', detail: a}]}, failedVersions: [{name: app, message: 'app: b', detail: b}]"),
		Entry("whose running commit is an annotation", "workloads: [{name: app}]", "old", "runningCommit: old, workloads: [{name: app, commit: old}]"),
		Entry("but takes no more of the annotation than a commit has", outdated, strings.Repeat("a", 1000), outdated+", runningCommit: "+strings.Repeat("a", 64)),
		Entry("whose annotation is out of date", "runningCommit: new", "old", "runningCommit: new"),
		Entry("but gives no commit to a workload whose own is known to be none", "runningCommit: old, commits: {r: new}, workloads: [{name: app}]", "",
			"runningCommit: old, commits: {r: new}, workloads: [{name: app}]"),
	)

	It("leaves the running commit empty once a preview is for no commit, as the manager writes it", func() {
		preview := shop("phase: Ready, workloads: [{name: app}]", v1alpha1.AnnotationRunningCommit, "old")
		stored := preview.DeepCopy()
		status.Upgrade(preview)
		Expect(preview).To(Equal(stored))
	})

	DescribeTable("finds how a job failed", func(message, failure string, hasLog bool) {
		app := &v1alpha1.WebApp{Status: v1alpha1.AppStatus{Workloads: []v1alpha1.WorkloadStatus{{Name: "setup.job", Reason: v1alpha1.ReasonSetupFailed, Message: message}}}}
		status.Upgrade(app)
		Expect(app.Status.Workloads[0]).To(And(HaveField("JobFailure", failure), HaveField("JobHasLog", hasLog), HaveField("Detail", message[len("setup: "):])))
	},
		Entry("that ran", jobFailed, "the Job exited with code 1.", true),
		Entry("that could not start", "setup: it could not start a. Check b. A new image or setup tries again, as does deleting the Job.", "it could not start a. Check b.", false),
	)

	It("lists the commit of a source's removed preview among the ended commits", func() {
		source := &v1alpha1.PreviewSource{Status: v1alpha1.PreviewSourceStatus{Ended: []v1alpha1.EndedPreview{{Number: 1, Commit: "a"}, {Number: 2}}}}
		status.Upgrade(source)
		Expect(source.Status).To(Equal(v1alpha1.PreviewSourceStatus{
			Ended: []v1alpha1.EndedPreview{{Number: 1}, {Number: 2}}, EndedCommits: []v1alpha1.EndedCommit{{Number: 1, Commit: "a", Outcome: v1alpha1.OutcomeRemoved}},
		}))
	})

	It("changes only the status of what each release stored, and changes nothing the second time", func() {
		var apps []v1alpha1.App
		for _, file := range Must(filepath.Glob(Path("test/upgrade/testdata/*/objects.yaml"))) {
			for _, object := range Decode(Must(os.ReadFile(file))) {
				if app, isApp := object.(v1alpha1.App); isApp {
					apps = append(apps, app)
				}
			}
		}
		Expect(len(apps)).To(BeNumerically(">", 8))
		for _, app := range apps {
			stored, _ := app.DeepCopyObject().(v1alpha1.App)
			status.Upgrade(app)
			Expect(app).To(And(HaveField("AppSpec()", stored.AppSpec()), HaveField("GetAnnotations()", stored.GetAnnotations()), HaveField("AppStatus().Conditions", stored.AppStatus().Conditions)))
			Expect(app).To(Or(Satisfy(status.Expired), HaveField("AppStatus().Workloads", ContainElement(HaveField("Name", v1alpha1.WorkloadApp)))))
			Expect(status.Asleep(app)).To(Equal(app.AppStatus().Phase == v1alpha1.PhaseSleeping), app.GetName())
			once := app.DeepCopyObject()
			status.Upgrade(app)
			Expect(app).To(Equal(once))
		}
	})
})

var _ = DescribeTable("The last ready revision", func(fields, want string) {
	Expect(status.ReadyRevision(shop(fields), "app", "deployed")).To(Equal(want))
},
	Entry("is the one that is listed", "phase: Ready, readyRevisions: [{name: app, revision: listed}]", "listed"),
	Entry("is the deployed one if a ready status lists none", "phase: Ready", "deployed"),
	Entry("is none at a first start", "phase: Provisioning", ""),
)
