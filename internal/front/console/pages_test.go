package console_test

import (
	"context"
	"regexp"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The pages", func() {
	listed := func(query string) (names []string) {
		for _, match := range regexp.MustCompile(`<tr id="/./([^"]+)"`).FindAllStringSubmatch(send("/?"+query).Body, -1) {
			names = append(names, match[1])
		}
		return names
	}

	It("search and filter by the address, with records last", func() {
		store(ofRequest(1, "Faster checkout", "ana"), v1alpha1.PhaseReady)
		store(ofRequest(12, "Checkout: new API", "ben"), v1alpha1.PhaseFailed)
		mine := Preview(namespace, "ended")
		mine.Annotations = map[string]string{v1alpha1.AnnotationCreator: "ana"}
		store(mine, v1alpha1.PhaseExpired)
		cluster.Add(&v1alpha1.WebApp{ObjectMeta: Meta(namespace, "site"), Spec: v1alpha1.WebAppSpec{AppSpec: v1alpha1.AppSpec{Image: Image}}})
		serve("PREVIEW_AUTH", "none")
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
			cluster.Add(ofRequest(i, "", "ana"))
		}
		serve("PREVIEW_AUTH", "none")
		Expect(send("/?author=ana")).To(be(200, "1 to 100 of 120", `href="/\?author=ana&amp;page=2"`))
		Expect(sets.New(slices.Concat(listed("page=-1"), listed("page=99999999999"))...)).To(HaveLen(120))
	})

	It("mark a head commit that does not run, even one that the source could not read", func() {
		store(ofRequest(1, "", ""), v1alpha1.PhaseFailed, func(status *v1alpha1.PreviewAppStatus) {
			status.Workloads = []v1alpha1.WorkloadStatus{{Name: "app", Reason: v1alpha1.ReasonCrashLooping, Commit: "0000000f"}}
		})
		store(ofRequest(2, "", ""), v1alpha1.PhaseReady)
		store(ofRequest(3, "", ""), v1alpha1.PhaseSleeping)
		source := Only[*v1alpha1.PreviewSource](Load("config/samples/platform_v1alpha1_previewsource.yaml", namespace))
		source.Name = "shop"
		cluster.Add(source)
		source.Status.PullRequests = []v1alpha1.PullRequestStatus{
			{Number: 2, Preview: "shop-pr-2", Commit: "bbbbbbb2", Message: "compose.yaml:3: no image"}, {Number: 5, Preview: "shop-pr-5"},
			{Number: 4, Skipped: v1alpha1.SkipInvalidFile, Commit: "ccccccc3", Message: "compose.yaml:9: <privileged>"},
		}
		Expect(cluster.Status().Update(context.Background(), source)).To(Succeed())
		serve("PREVIEW_AUTH", "none")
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
			preview.Spec.Resources = &v1alpha1.Resources{Requests: &v1alpha1.ResourceList{CPU: new(resource.MustParse("2")), Memory: new(resource.MustParse("1Gi"))}}
			store(preview, v1alpha1.PhaseExpired, func(status *v1alpha1.PreviewAppStatus) { status.SleptSeconds = 5400 })
		}
		serve("PREVIEW_AUTH", "none")
		Expect(send("/p/shop-pr-1")).To(And(be(200, "awake</dt><dd>30m.*2 CPU, 1 GiB"), Not(be(200, "cost"))))
		serve("PREVIEW_AUTH", "none", "PREVIEW_PRICE_CPU_HOUR", "3", "PREVIEW_PRICE_GIB_HOUR", "1")
		Expect(send("/p/shop-pr-1")).To(be(200, `cost</dt><dd>3\.50<.*saved</dt><dd>10\.50<`))
		Expect(send("/")).To(be(200, `<td>shop</td><td>2</td><td>60m</td><td>7\.00</td><td>21\.00</td>`))
	})
})
