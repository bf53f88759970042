package console_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Checks", func() {
	var shop *v1alpha1.PreviewApp
	BeforeEach(func() {
		newNamespace()
		shop = Stack(namespace, "shop", "checks: [{name: e2e, args: [a]}, {name: smoke, args: [b]}, {name: load, args: [c]}]")
		store(shop, v1alpha1.PhaseReady, func(status *v1alpha1.PreviewAppStatus) {
			status.Checks = []v1alpha1.CheckStatus{
				{Name: "e2e", Phase: v1alpha1.CheckFailed, Message: "<img src=x>", Job: "shop-e2e", StartedAt: new(metav1.Now())},
				{Name: "smoke", Phase: v1alpha1.CheckPassed}, {Name: "load", Phase: v1alpha1.CheckRunning},
			}
		})
		serveWithSignIn()
	})

	It("are shown to all as text, and their logs and reruns to operators", func() {
		Expect(as("guest", "/")).To(be(200, "Ready.*a check has failed"))
		Expect(as("guest", "/p/shop")).To(And(be(200, "A check has failed.*e2e:.*&lt;img src=x&gt;", "smoke.*Passed.*load.*Running"),
			HaveField("Body", Not(MatchRegexp(`<img|/logs/e2e|Run again`)))))
		Expect(as("dev", "/p/shop")).To(And(be(200, `href="/p/shop/logs/e2e.check">Read the log of e2e`, "Run again: e2e", "Run again: smoke"),
			HaveField("Body", Not(MatchRegexp(`Run again: load|/logs/load`)))))
		Expect(as("dev", "/p/shop/logs/e2e.check")).To(be(200, `class="phase">Failed`, "&lt;img src=x&gt;", "no pod with its log is left"))
	})

	It("run again with no question, unless they are running", func() {
		Expect(as("dev", "/p/shop/rerun job=load")).To(be(409, "running now"))
		Expect(as("dev", "/p/shop/rerun job=smoke")).To(be(303))
		cluster.Await(shop, HaveField("Annotations", HaveKey(v1alpha1.AnnotationRerunPrefix+"smoke")))
		Eventually(as).WithArguments("dev", "/p/shop").Should(be(200, `>smoke<[^\n]*\n[^\n]*Pending`))
	})
})
