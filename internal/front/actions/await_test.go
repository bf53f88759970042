package actions

import (
	"errors"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/test/harness"
)

type edit = func(*v1alpha1.PreviewApp)

// shop returns a preview with two jobs, the second after the first, and applies the edits to it.
func shop(edits ...edit) *v1alpha1.PreviewApp {
	preview := harness.Stack("ns", "shop", "jobs: [{name: migrate, args: [a]}, {name: seed, args: [b], after: [migrate]}]")
	preview.CreationTimestamp, preview.Annotations = metav1.Now(), map[string]string{}
	for _, apply := range edits {
		apply(preview)
	}
	return preview
}

// because gives the whole preview a reason. With a label, that is also the workload's own.
func because(reason string, label ...string) edit {
	return func(preview *v1alpha1.PreviewApp) {
		preview.Status.Phase = status.PhaseOf(reason)
		preview.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: reason, Message: "the cause."}}
		for _, name := range label {
			preview.Status.Workloads = append(preview.Status.Workloads, v1alpha1.WorkloadStatus{Name: name, Reason: reason, Message: "the cause."})
		}
	}
}

func listing(label, reason string) edit {
	return func(preview *v1alpha1.PreviewApp) {
		preview.Status.Workloads = append(preview.Status.Workloads, v1alpha1.WorkloadStatus{Name: label, Reason: reason, Message: label + " says so."})
	}
}

func annotated(key, value string) edit {
	return func(preview *v1alpha1.PreviewApp) { preview.Annotations[key] = value }
}

func expired(preview *v1alpha1.PreviewApp)  { preview.Status.Phase = v1alpha1.PhaseExpired }
func newImage(preview *v1alpha1.PreviewApp) { preview.Spec.Image = "shop:2" }
func hasRun(preview *v1alpha1.PreviewApp)   { preview.Status.Image = "shop:1" }

func (v verdict) String() string {
	switch {
	case v.fatal != nil:
		return "fatal: " + v.fatal.Error()
	case v.failing != nil:
		return "failing: " + v.failing.Error()
	case v.done:
		return "done"
	default:
		return "waiting"
	}
}

var _ = DescribeTable("A wait for readiness", func(want string, edits ...edit) {
	Expect(readyVerdict(shop(), shop(edits...)).String()).To(HavePrefix(want))
},
	Entry("ends when the preview is ready", "done", because(v1alpha1.ReasonAvailable)),
	Entry("ends when it sleeps", "done", because(v1alpha1.ReasonSleeping)),
	Entry("goes on during a rollout", "waiting", because(v1alpha1.ReasonRollingOut)),
	Entry("goes on while the manager retries", "waiting", because(v1alpha1.ReasonReconcileFailed)),
	Entry("goes on until the manager has seen a rerun", "waiting", because(v1alpha1.ReasonSetupFailed), annotated(v1alpha1.AnnotationRerunPrefix+"seed", "1")),
	Entry("fails with a failure that lasts", "failing: shop has failed. CrashLooping", because(v1alpha1.ReasonCrashLooping)),
	Entry("fails at expiry", "fatal: shop expired before", expired),
	Entry("is overtaken by another image", "fatal: shop was overtaken: someone changed", newImage),
	Entry("is overtaken by another commit", "fatal: shop was overtaken: it has moved on to commit aaaaaaa", annotated(v1alpha1.AnnotationCommit, "aaaaaaa1")),
	Entry("is not overtaken by what changes no pod", "waiting", func(preview *v1alpha1.PreviewApp) {
		preview.Spec.ExpiresAt, preview.Spec.Access, preview.Spec.SleepAfterSeconds = new(metav1.Now()), v1alpha1.AccessPublic, new(int32(60))
	}),
)

var _ = It("lets a source render the awaited commit again", func() {
	commit := annotated(v1alpha1.AnnotationCommit, "aaaaaaa1")
	Expect(readyVerdict(shop(commit), shop(commit, newImage, because(v1alpha1.ReasonAvailable))).String()).To(Equal("done"))
})

var _ = It("gives up on a failure only once it has lasted without a break", func() {
	timer, start, failing := failureTimer{patience: 2 * time.Second}, time.Now(), verdict{failing: errors.New("no")}
	for second, v := range []verdict{failing, failing, {}, failing, failing, failing} {
		Expect(timer.decide(v, start.Add(time.Duration(second)*time.Second))).To(BeFalse())
	}
	Expect(timer.decide(failing, start.Add(6*time.Second))).Error().To(MatchError("no"))
})

var _ = DescribeTable("A wait for the job seed", func(want string, edits ...edit) {
	Expect(runVerdict(shop(edits...), "seed").String()).To(HavePrefix(want))
},
	Entry("goes on while it runs", "waiting", because(v1alpha1.ReasonSettingUp, "seed.job")),
	Entry("ends with its success, whatever a later workload does", "done", listing("seed.job", v1alpha1.ReasonAvailable), because(v1alpha1.ReasonCrashLooping, "app")),
	Entry("fails with it", "fatal: SetupFailed: the cause.", because(v1alpha1.ReasonSetupFailed, "seed.job")),
	Entry("fails if it cannot start", "fatal: RunsAsRoot: the cause.", because(v1alpha1.ReasonRunsAsRoot, "seed.job")),
	Entry("fails if an earlier job has", "fatal: seed cannot run until", because(v1alpha1.ReasonSetupFailed, "migrate.job")),
	Entry("fails if a ConfigMap is missing", "fatal: seed cannot run until", listing("seed.job", v1alpha1.ReasonRollingOut), because(v1alpha1.ReasonConfigMissing)),
	Entry("fails if an image is invalid", "fatal: seed cannot run until", listing("seed.job", v1alpha1.ReasonRollingOut), because(v1alpha1.ReasonInvalidImage)),
	Entry("fails if the spec is not allowed", "fatal: seed cannot run until", listing("seed.job", v1alpha1.ReasonRollingOut), because(v1alpha1.ReasonNotAllowed)),
	Entry("goes on although data was lost", "waiting", listing("seed.job", v1alpha1.ReasonRollingOut), because(v1alpha1.ReasonDataLost)),
)

var _ = DescribeTable("A wait for a pod", func(name, states, wantPod, want string, edits ...edit) {
	var pods []corev1.Pod
	for i, state := range states { // The oldest is first: R is ready, r is running, and - is neither.
		container := corev1.ContainerStatus{Name: name, Ready: state == 'R'}
		if state != '-' {
			container.State.Running = &corev1.ContainerStateRunning{}
		}
		pods = append(pods, corev1.Pod{ObjectMeta: harness.Meta("ns", string(rune('a'+i))), Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{container}}})
	}
	preview := shop(edits...)
	pod, v := choosePod(preview, harness.Must(Workload(preview, name)), pods)
	Expect(v.String()).To(HavePrefix(want))
	if wantPod != "" {
		Expect(pod.Name).To(Equal(wantPod))
	}
},
	Entry("takes the newest that is ready", "app", "RRr", "b", "done", because(v1alpha1.ReasonCrashLooping)),
	Entry("passes over one that is still starting", "app", "r", "", "waiting", because(v1alpha1.ReasonRollingOut)),
	Entry("takes a running one of a failed preview", "app", "rr-", "b", "done", because(v1alpha1.ReasonCrashLooping)),
	Entry("takes one that does not listen", "app", "r", "a", "done", because(v1alpha1.ReasonNotListening)),
	Entry("waits for the previous version to return", "app", "r", "", "waiting", because(v1alpha1.ReasonCrashLooping),
		func(preview *v1alpha1.PreviewApp) { preview.Status.Interrupted = true }),
	Entry("fails if a failed preview has none running", "app", "-", "", "failing: shop has no running pod", because(v1alpha1.ReasonCrashLooping)),
	Entry("fails at once for a job that has ended", "seed", "", "", "fatal: seed has ended", listing("seed.job", v1alpha1.ReasonAvailable)),
)

var _ = DescribeTable("A wait for a wake fails", func(words string, change edit) {
	Expect(checkCanWake(shop(change))).To(MatchError(ContainSubstring(words)))
},
	Entry("at expiry", "has expired", expired),
	Entry("if the spec is refused", "cannot wake", func(preview *v1alpha1.PreviewApp) { preview.Status.Sleep = &v1alpha1.SleepStatus{Refused: true} }),
)

var _ = DescribeTable("A preview asks for a commit", func(recorded string, image v1alpha1.Image, commit string, want bool) {
	preview := shop(annotated(v1alpha1.AnnotationCommit, recorded))
	preview.Spec.Image = image
	Expect(asksFor(preview, commit)).To(Equal(want))
},
	Entry("if any will do", "", v1alpha1.Image("shop:1"), "", true),
	Entry("that its source has recorded", "4f2a9c1d7e", v1alpha1.Image("shop:1"), "4f2a9c1", true),
	Entry("and for no other, whatever its tags", "0000000a", v1alpha1.Image("shop:4f2a9c1"), "4f2a9c1", false),
	Entry("that is in a tag, where none is recorded", "", v1alpha1.Image("registry.test:5000/shop:sha-4f2a9c1"), "4f2a9c1d7e0b", true),
	Entry("but not for one in a name or a digest", "", v1alpha1.Image("4f2a9c1/shop:1@sha256:4f2a9c1"), "4f2a9c1", false),
)

var _ = DescribeTable("A wait for commit aaaaaaa", func(skipped v1alpha1.SkipReason, commit, message, wantNote string, wantFatal bool) {
	note, fatal := requestObstacle(v1alpha1.PullRequestStatus{Skipped: skipped, Commit: commit, Message: message}, "aaaaaaa")
	Expect(note).To(ContainSubstring(wantNote))
	Expect(fatal != nil).To(Equal(wantFatal))
},
	Entry("fails if its files have a fault", v1alpha1.SkipInvalidFile, "aaaaaaa1", "compose.yaml:3", "", true),
	Entry("goes on if an older commit's have", v1alpha1.SkipInvalidFile, "0000000f", "compose.yaml:3", "InvalidFile", false),
	Entry("goes on if the cluster has refused it", v1alpha1.SkipRefused, "aaaaaaa1", "exceeded quota", "exceeded quota", false),
	Entry("names the filter that skips it", v1alpha1.SkipDraft, "", "", "Draft", false),
)

var _ = DescribeTable("A restart", func(want OmegaMatcher, edits ...edit) {
	Expect(CheckCanRestart(shop(edits...), time.Now())).To(want)
},
	Entry("may replace a preview that is only starting", Succeed(), hasRun, because(v1alpha1.ReasonSettingUp)),
	Entry("may replace one that has never run", Succeed(), because(v1alpha1.ReasonInvalidImage)),
	Entry("keeps what has run if the spec is refused", MatchError(ContainSubstring("Nothing was deleted")), hasRun, because(v1alpha1.ReasonNotAllowed)),
	Entry("keeps it while any workload lacks its image", MatchError(ContainSubstring("app says so. Nothing was deleted")),
		hasRun, because(v1alpha1.ReasonSettingUp), listing("app", v1alpha1.ReasonWaitingForImage)),
)
