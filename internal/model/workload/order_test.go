package workload_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

// summary lists each workload with all that it comes after, as in "app:db,migrate.job". A star marks
// one that stays awake, and a question mark one that does so only while it is ready.
func summary(order workload.Graph, all []workload.Workload, retired ...workload.Deployed) string {
	var labels, parts []string
	for _, w := range all {
		labels = append(labels, w.Label())
	}
	for _, d := range retired {
		labels = append(labels, d.Label)
	}
	for _, label := range labels {
		part, _ := workload.NameOf(label)
		if order.StaysAwake(label, false) {
			part += "*"
		} else if order.StaysAwake(label, true) {
			part += "?"
		}
		parts = append(parts, strings.TrimSuffix(part+":"+strings.Join(order.Before(label), ","), ":"))
	}
	return strings.Join(parts, " ")
}

var _ = DescribeTable("The order", func(fields, want string) {
	all := workload.All(spec(fields))
	Expect(summary(workload.Order(all), all)).To(Equal(want))
},
	Entry("is dependencies, jobs, and the rest", "dependencies: [{name: db}], setup: {}, jobs: [{name: j}], components: [{name: w}]",
		"db* setup:db j:db app:db,setup.job,j.job w:db,setup.job,j.job"),
	Entry("is replaced by after, even by an empty one", "after: [], dependencies: [{name: db}], jobs: [{name: j}], components: [{name: w, after: [app]}]", "db* j:db app w:app"),
	Entry("lets a job come after the app", "jobs: [{name: seed, after: [app]}]", "seed:app app"),
	Entry("lets a dependency come after a job", "dependencies: [{name: a}, {name: b, after: [j]}], jobs: [{name: j}]", "a* b*:a,j.job j:a app:a,b,j.job"),
	Entry("keeps a job before the app, although a dependency follows that", "dependencies: [{name: proxy, after: [app]}], jobs: [{name: j}]", "proxy?:j.job,app j app:j.job"),
	Entry("lets a dependency sleep only if it writes to a lasting volume",
		`volumes: [{name: v}, {name: s, medium: Disk}], after: [], dependencies: [{name: a, mounts: [{volume: v}]}, {name: b, mounts: [{volume: s}]},
		{name: c, mounts: [{volume: v, readOnly: true}]}, {name: d, storage: {}}]`, "a b* c* d app"),
	Entry("keeps awake what such a dependency needs", "after: [], dependencies: [{name: zk, storage: {}}, {name: kafka, after: [zk]}]", "zk* kafka*:zk app"),
	Entry("but not for one that follows the app", "dependencies: [{name: db, storage: {}}, {name: proxy, after: [app]}]", "db proxy?:db,app app:db"),
)

var _ = It("names a cycle, and leaves out the entry that closes it", func() {
	all := workload.All(spec("after: [b], components: [{name: a, after: [app]}, {name: b, after: [a]}]"))
	Expect(workload.Order(all).Cycle()).To(Equal([]string{"b", "a", "app", "b"}))
	Expect(summary(workload.Order(all), all)).To(Equal("app:b a:app,b b"))
})

var _ = It("puts a retired dependency before the app, and any other retired workload after every dependency", func() {
	all := workload.All(spec("after: [], dependencies: [{name: db, storage: {}}], jobs: [{name: j}]"))
	retired := []workload.Deployed{{Label: "cache", IsDependency: true}, {Label: "rows", IsDependency: true, OwnsData: true}, {Label: "worker"}}
	order := workload.Order(all)
	Expect(summary(order.WithRetired(retired), all, retired...)).To(Equal("db j:db app:cache,rows cache* rows worker:db,cache,rows"))
	Expect(summary(order, all)).To(Equal("db j:db app"))
})

var _ = It("goes by what is deployed, and by the default order, while the spec has a mistake", func() {
	all := workload.All(spec("after: [nothing], dependencies: [{name: db, after: [app]}], components: [{name: cache}]"))
	deployed := []workload.Deployed{{Label: "db", IsDependency: true, OwnsData: true}, {Label: "cache", IsDependency: true}}
	Expect(summary(workload.DefaultOrder(all, deployed), all)).To(Equal("db app:db,cache cache*"))
})

var _ = It("has no cycle whatever the spec says, keeps all that a valid one says, and has nothing awake after what sleeps", func() {
	names := []string{"a", "b", "c", "d", "e", "f", "setup", "app"}
	Property(func(t *rapid.T, g Gomega) {
		container := func() (c v1alpha1.Container) {
			if rapid.Bool().Draw(t, "stated") {
				c.After = append([]string{}, rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 2, rapid.ID).Draw(t, "after")...)
			}
			return c
		}
		all := workload.All(&v1alpha1.AppSpec{
			Container: container(), Setup: new(container()), Jobs: []v1alpha1.Job{{Name: "a", Container: container()}},
			Dependencies: []v1alpha1.Dependency{{Name: "b", Container: container()}, {Name: "c", Container: container()}, {Name: "d", Container: container(), Storage: &v1alpha1.Storage{}}},
			Components:   []v1alpha1.Component{{Name: "e", Container: container()}, {Name: "f", Container: container()}},
		})
		order := workload.Order(all)
		for _, w := range all {
			for _, other := range all {
				isEarlier := slices.Contains(order.Before(w.Label()), other.Label())
				g.Expect(slices.Contains(order.After(other.Label()), w.Label())).To(Equal(isEarlier))
				g.Expect(isEarlier && slices.Contains(order.After(w.Label()), other.Label())).To(BeFalse(), "a cycle")
				if slices.Contains(w.After, other.Name) && order.Cycle() == nil {
					g.Expect(isEarlier).To(BeTrue(), "%s after %s", w.Name, other.Name)
				}
				if isEarlier && order.StaysAwake(w.Label(), false) && !other.IsJob() {
					g.Expect(order.StaysAwake(other.Label(), false)).To(BeTrue(), "%s needs %s", w.Name, other.Name)
				}
			}
		}
	})
})
