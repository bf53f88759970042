package console_test

import (
	"regexp"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/console"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The pages", func() {
	var objects []client.Object
	BeforeEach(func() { namespace, objects = "ns", nil })
	add := func(object client.Object) { objects = append(objects, object) }
	addWithStatus := func(preview *v1alpha1.PreviewApp, phase v1alpha1.Phase, more ...func(*v1alpha1.PreviewAppStatus)) {
		add(withStatus(preview, phase, more...))
	}
	show := func(pairs ...string) {
		var copies []client.Object
		for _, object := range objects {
			copied, _ := object.DeepCopyObject().(client.Object)
			copies = append(copies, copied)
		}
		handler = console.Showing(settingsOf(append(pairs, "PREVIEW_AUTH", "none")...), copies...)
	}
	listed := func(query string) (names []string) {
		for _, match := range regexp.MustCompile(`<tr id="/./([^"]+)"`).FindAllStringSubmatch(send("/?"+query).Body, -1) {
			names = append(names, match[1])
		}
		return names
	}

	It("search and filter by the address, with records last", func() {
		addWithStatus(ofRequest(1, "Faster checkout", "ana"), v1alpha1.PhaseReady)
		addWithStatus(ofRequest(12, "Checkout: new API", "ben"), v1alpha1.PhaseFailed)
		mine := Preview(namespace, "ended")
		mine.Annotations = map[string]string{v1alpha1.AnnotationCreator: "ana"}
		addWithStatus(mine, v1alpha1.PhaseExpired)
		add(&v1alpha1.WebApp{ObjectMeta: Meta(namespace, "site"), Spec: v1alpha1.WebAppSpec{AppSpec: v1alpha1.AppSpec{Image: Image}}})
		show()
		for query, names := range map[string][]string{
			"q=CHECKOUT": {"shop-pr-1", "shop-pr-12"}, "q=api+checkout": {"shop-pr-12"}, "q=%2312": {"shop-pr-12"}, "state=failed": {"shop-pr-12"},
			"author=ana": {"shop-pr-1", "ended"}, "author=ana&source=shop": {"shop-pr-1"}, "source=other": nil, "state=Provisioning": {"site"},
		} {
			Expect(listed(query)).To(ConsistOf(names), query)
		}
		Expect(listed("")).To(And(HaveLen(4), HaveExactElements(Not(BeEmpty()), Not(BeEmpty()), Not(BeEmpty()), "ended")))
		Expect(send("/w/site")).To(be(200, "no deadline"))
	})

	It("show each of many previews on just one page of the list", func() {
		for i := range 120 {
			add(ofRequest(i, "", "ana"))
		}
		show()
		Expect(send("/?author=ana")).To(be(200, "1 to 100 of 120", `href="/\?author=ana&amp;page=2"`))
		Expect(sets.New(slices.Concat(listed("page=-1"), listed("page=99999999999"))...)).To(HaveLen(120))
	})

	It("mark a head commit that does not run, even one that the source could not read", func() {
		addWithStatus(ofRequest(1, "", ""), v1alpha1.PhaseFailed, func(status *v1alpha1.PreviewAppStatus) {
			status.Workloads = []v1alpha1.WorkloadStatus{{Name: "app", Reason: v1alpha1.ReasonCrashLooping, Commit: "0000000f"}}
		})
		addWithStatus(ofRequest(2, "", ""), v1alpha1.PhaseReady)
		addWithStatus(ofRequest(3, "", ""), v1alpha1.PhaseSleeping)
		source := Only[*v1alpha1.PreviewSource](Load("config/samples/platform_v1alpha1_previewsource.yaml", namespace))
		source.Name = "shop"
		add(source)
		source.Status.PullRequests = []v1alpha1.PullRequestStatus{
			{Number: 2, Preview: "shop-pr-2", Commit: "bbbbbbb2", Message: "compose.yaml:3: no image"}, {Number: 5, Preview: "shop-pr-5"},
			{Number: 4, Skipped: v1alpha1.SkipInvalidFile, Commit: "ccccccc3", Message: "compose.yaml:9: <privileged>"},
		}
		show()
		Expect(send("/p/shop-pr-1")).To(be(200, "Open the older commit.*not the newest commit.*aaaaaaa.*0000000"))
		Expect(send("/p/shop-pr-2")).To(be(200, "not the newest commit.*bbbbbbb.*aaaaaaa.*compose.yaml:3"))
		Expect(send("/p/shop-pr-3")).To(And(be(200, "Open preview"), Not(be(200, "not the newest"))))
		Expect(send("/p/shop-pr-4")).To(be(200, "Not started.*ccccccc cannot run.*&lt;privileged&gt;"))
		Expect(send("/p/shop-pr-5")).To(be(200, "about to start"))
		Expect(send("/p/shop-pr-6")).To(be(404, "No such preview"))
	})

	It("estimate cost only where prices are set, for a preview and for each source", func() {
		for number := range 2 {
			preview := ofRequest(number, "", "")
			preview.Spec.Replicas = 1
			preview.Spec.Resources = &v1alpha1.Resources{Requests: &v1alpha1.ResourceList{CPU: new(resource.MustParse("2")), Memory: new(resource.MustParse("1Gi"))}}
			addWithStatus(preview, v1alpha1.PhaseExpired, func(status *v1alpha1.PreviewAppStatus) { status.SleptSeconds = 5400 })
		}
		show()
		Expect(send("/p/shop-pr-1")).To(And(be(200, "awake</dt><dd>30m.*2 CPU, 1 GiB"), Not(be(200, "cost"))))
		show("PREVIEW_PRICE_CPU_HOUR", "3", "PREVIEW_PRICE_GIB_HOUR", "1")
		Expect(send("/p/shop-pr-1")).To(be(200, `cost</dt><dd>3\.50<.*saved</dt><dd>10\.50<`))
		Expect(send("/")).To(be(200, `<td>shop</td><td>2</td><td>60m</td><td>7\.00</td><td>21\.00</td>`))
	})

	It("says which workload runs which commit, and what an available one has to say", func() {
		const newest, older = "aaaaaaa1", "0000000f"
		for number, commits := range [][2]string{{newest, older}, {older, newest}} {
			preview := ofRequest(number, "", "")
			preview.Spec.Components = []v1alpha1.Component{{Name: "worker"}}
			addWithStatus(preview, v1alpha1.PhaseFailed, func(status *v1alpha1.PreviewAppStatus) {
				status.RunningCommit, status.Workloads = older, []v1alpha1.WorkloadStatus{
					{Name: "app", Reason: v1alpha1.ReasonAvailable, Message: "app: it lost its data.", Commit: commits[0]},
					{Name: "worker", Reason: v1alpha1.ReasonCrashLooping, Commit: commits[1]},
				}
			})
		}
		show()
		Expect(send("/p/shop-pr-0")).To(be(200, "Open preview.*Only some workloads.*URL serves <[^>]*>aaaaaaa.*0000000</code>: worker", "<p>it lost its data"))
		Expect(send("/p/shop-pr-1")).To(be(200, "Open the older commit.*URL serves is <[^>]*>0000000.*aaaaaaa</code>: worker"))
		Expect(send("/")).To(be(200, "not in every workload", "not the newest"))
	})

	It("call services as their Compose file does, and say which have completed or are unhealthy", func() {
		preview := Stack(namespace, "shop", "components: [{name: load-data}]")
		preview.Annotations = map[string]string{v1alpha1.AnnotationServices: "app nginx\nload-data load_data"}
		addWithStatus(preview, v1alpha1.PhaseReady, func(status *v1alpha1.PreviewAppStatus) {
			status.Workloads = []v1alpha1.WorkloadStatus{
				{Name: "app", Reason: v1alpha1.ReasonAvailable, Unhealthy: true}, {Name: "load-data", Reason: v1alpha1.ReasonAvailable, Completed: true},
			}
		})
		show()
		Expect(send("/p/shop")).To(be(200, ">nginx<.*>Unhealthy<.*>load_data<.*>Completed<"))
	})

	DescribeTable("give a failed job the console's own ways out", func(entry v1alpha1.WorkloadStatus, want string) {
		entry.Name, entry.Reason = "setup.job", v1alpha1.ReasonSetupFailed
		addWithStatus(Stack(namespace, "shop", "setup: {args: [a]}"), v1alpha1.PhaseFailed, func(status *v1alpha1.PreviewAppStatus) {
			status.Workloads = []v1alpha1.WorkloadStatus{entry}
			status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Status: metav1.ConditionFalse, Reason: entry.Reason, Message: entry.Message}}
		})
		add(&corev1.Event{ObjectMeta: Meta(namespace, "event"), InvolvedObject: corev1.ObjectReference{Kind: v1alpha1.KindPreviewApp, Name: "shop"}, Message: entry.Message})
		show()
		want += " A new image or a change to the job tries again, as does “Run again”."
		Expect(send("/p/shop")).To(And(be(200, `"trouble".*<p>setup: `+want+`.*"workloads".*<p>`+want+`.*"events".* setup: `+want), Not(be(200, "kubectl logs"))))
	},
		Entry("by the fields beside its message", v1alpha1.WorkloadStatus{Message: "kubectl logs", Detail: "kubectl logs", JobFailure: "It broke.", JobHasLog: true}, "It broke. Its log says why."),
		Entry("without a log if it never started", v1alpha1.WorkloadStatus{Message: "kubectl logs", Detail: "kubectl logs", JobFailure: "It broke."}, "It broke."),
		Entry("where its message is stored alone", v1alpha1.WorkloadStatus{
			Message: "setup: the Job failed. Read why with: kubectl logs job/a. A new image or setup tries again, as does deleting the Job.",
		}, "the Job failed. Its log says why."),
	)
})
