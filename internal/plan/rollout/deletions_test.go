package rollout_test

import (
	"errors"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

func decides(arrange func(*shop), want ...OmegaMatcher) {
	s := newShop()
	arrange(s)
	Expect(rollout.Plan(s.Seen)).To(And(want...))
}

func appStep(field string, want OmegaMatcher) OmegaMatcher {
	return HaveField("Steps", HaveKeyWithValue("app", HaveField(field, want)))
}

var _ = DescribeTable("The plan deletes", decides,
	Entry("content that no template, fallback or pod names", func(s *shop) {
		s.Content = rollout.Content{Existing: []string{"a", "b", "c", "d"}, OfTemplates: []string{"a"}, OfFallbacks: []string{"b"}, OfPods: []string{"c"}}
	}, HaveField("DeleteContent", ConsistOf("d"))),
	Entry("each image check but the wanted one", func(s *shop) {
		s.asleep()
		s.newImage()
		s.ImageChecks, s.Sleep.ImageCheck = []string{"old", "new"}, "new"
	}, HaveField("ImageChecks", ConsistOf("new")), HaveField("DeleteImageChecks", ConsistOf("old"))),
	Entry("no failed pod before its failure is on record", func(s *shop) {
		s.gaveWay(rollout.Crashing)
		s.app.GaveWayAt, s.app.Stuck = time.Time{}, []rollout.Stuck{{Name: "failed", IsRunning: true}}
	}, appStep("End", BeEmpty())),
	Entry("nor afterwards, but ends it", func(s *shop) {
		s.gaveWay(rollout.Crashing)
		s.app.Stuck = []rollout.Stuck{{Name: "failed", IsRunning: true}, {Name: "pending"}}
	}, appStep("End", ConsistOf("failed")), appStep("Delete", BeEmpty())),
	Entry("no ended pod while its failure stands", func(s *shop) { s.change(s.app); s.app.GaveWayAt, s.app.KeptPods = now, []string{"ended"} }, appStep("Discard", BeEmpty())),
	Entry("that pod at the next try", func(s *shop) { s.change(s.app); s.app.KeptPods = []string{"ended"} }, appStep("Discard", ConsistOf("ended"))),
)

var _ = It("prunes nothing after a write has failed, and blames the app for a retired workload", func() {
	s := newShop()
	s.retire()
	plan, done := rollout.Plan(s.Seen), rollout.Done{}
	done.Note(*s.app, nil)
	Expect(plan.Prunes(done)).To(BeTrue())
	done.Note(s.Workloads[4], errors.New("refused"))
	Expect(plan.Prunes(done)).To(BeFalse())
	Expect(done.Failures).To(HaveKey("app"))
})

var _ = DescribeTable("A workload's stored template", func(keeps bool, arrange func(*shop)) {
	decides(func(s *shop) {
		s.app.Deployment.TemplateStillFits = true
		arrange(s)
	}, appStep("Action", Equal(rollout.Apply)), appStep("KeepTemplate", Equal(keeps)))
},
	Entry("stays while it runs", true, func(*shop) {}),
	Entry("and when it is scaled", true, func(s *shop) { s.app.Replicas = 2 }),
	Entry("and while it sleeps", true, (*shop).asleep),
	Entry("is replaced when it starts from no pod", false, func(s *shop) { stopped(s.app) }),
	Entry("or has a new revision", false, func(s *shop) { s.change(s.app) }),
	Entry("or no longer fits", false, func(s *shop) { s.app.Deployment.TemplateStillFits = false }),
)

var _ = DescribeTable("The routes", func(arrange func(*shop), path string, hosts ...string) {
	routes := func(service string, names ...string) (r rollout.Routes) {
		for _, name := range names {
			r.Hosts = append(r.Hosts, v1alpha1.HostRoute{Name: name, ServiceName: service})
		}
		r.Paths = []v1alpha1.RouteStatus{{ServiceName: service}}
		return r
	}
	s := newShop()
	s.Routing = rollout.Routing{
		Wanted: routes("new", "added", "moved"), Published: routes("old", "dropped", "moved"),
		ListedHosts: []string{"added", "moved"}, ServedHosts: []string{"dropped", "moved"},
	}
	s.change(s.app)
	arrange(s)
	got := rollout.Plan(s.Seen).Routes
	var summary []string
	for _, host := range got.Hosts {
		summary = append(summary, host.Name+"="+host.ServiceName)
	}
	Expect(got.Paths).To(ConsistOf(HaveField("ServiceName", path)))
	Expect(summary).To(Equal(hosts))
},
	Entry("stay during a rollout, but for hosts that come or go", func(*shop) {}, "old", "added=new", "moved=old"),
	Entry("move a host early if its old port has gone", func(s *shop) { s.Routing.ServedHosts = nil }, "old", "added=new", "moved=new"),
	Entry("but not for a refused spec", func(s *shop) { s.Routing.ServedHosts, s.Refused = nil, true }, "old", "added=new", "moved=old"),
	Entry("move once the new version is ready", func(s *shop) { s.rolling(s.app, rollout.Healthy) }, "new", "added=new", "moved=new"),
	Entry("and at once for a first version", func(s *shop) { s.Routing.IsFirstVersion = true }, "new", "added=new", "moved=new"),
)
