package observe_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/checks"
)

const tested = "checks: [{name: e2e, image: tests}], "

var _ = DescribeTable("A check on an app that is Ready", func(oldFields string, arrange func(*cluster, *corev1.Pod), starts bool) {
	c := running(tested + "components: [{name: worker, image: 'worker:2'}]")
	c.Settings.RouterAddress = "192.0.2.1"
	c.preview.Status.Checks = []v1alpha1.CheckStatus{checks.Plan(c.view().Checks).Steps[0].Status}
	for _, pod := range running(oldFields).Pods {
		if pod.Name != "app" {
			pod.Name, pod.UID, pod.DeletionTimestamp = "old", "old", new(metav1.NewTime(now.Add(30*time.Second)))
			c.Pods = append(c.Pods, pod)
			arrange(c, pod)
		}
	}
	plan := checks.Plan(c.view().Checks)
	Expect(plan.Steps[0].Create).To(Equal(starts), plan.Steps[0].Status.Message)
	Expect(plan.UnderWay).To(BeTrue())
},
	Entry("starts", "", nil, true),
	Entry("waits for an old worker that is still stopping", "components: [{name: worker, image: 'worker:1'}]", func(*cluster, *corev1.Pod) {}, false),
	Entry("and for one that the spec has dropped", "components: [{name: mailer}]", func(*cluster, *corev1.Pod) {}, false),
	Entry("but not once it has ended", "components: [{name: mailer}]", func(_ *cluster, pod *corev1.Pod) { pod.Status.Phase = corev1.PodFailed }, true),
	Entry("nor for one on a lost node", "components: [{name: mailer}]", func(_ *cluster, pod *corev1.Pod) { pod.DeletionTimestamp.Time = now.Add(-time.Hour) }, true),
	Entry("nor for a pod of the present version", "components: [{name: worker, image: 'worker:2'}]", func(*cluster, *corev1.Pod) {}, true),
)

var _ = DescribeTable("A change that restarts no pod", func(before, after string, runs int) {
	spec := func(fields string) string {
		return tested + "discovery: DNS, components: [{name: api, image: api, " + fields + "}]"
	}
	c := running(spec(before))
	c.Settings.DNSServers = []string{"192.0.2.1"}
	old := c.view()
	c.preview.Status.Revisions = old.Revisions
	c.edit(spec(after))
	next := c.view()
	for i, w := range next.Workloads {
		Expect(w.Revision).To(Equal(old.Workloads[i].Revision))
	}
	Expect(sets.New(old.Checks.Checks[0].Run, next.Checks.Checks[0].Run)).To(HaveLen(runs))
},
	Entry("runs a check again if it takes a name away", "dnsNames: [backend]", "", 2),
	Entry("or a port", "extraPorts: [{containerPort: 7000}, {containerPort: 7001}]", "extraPorts: [{containerPort: 7000}]", 2),
	Entry("but not if it only reorders the start", "", "after: [app]", 1),
)
