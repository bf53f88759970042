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

// summary is the order, as in "app:db,migrate.job", with a star on what stays awake.
func summary(fields string) string {
	var parts []string
	for _, w := range workload.All(spec(fields)) {
		part := w.Name
		if !w.Sleeps() {
			part += "*"
		}
		parts = append(parts, strings.TrimSuffix(part+":"+strings.Join(w.Predecessors, ","), ":"))
	}
	return strings.Join(parts, " ")
}

var _ = DescribeTable("The order", func(fields, want string) { Expect(summary(fields)).To(Equal(want)) },
	Entry("is dependencies, jobs, and the rest", "dependencies: [{name: db}], setup: {}, jobs: [{name: j}], components: [{name: w}]",
		"db* setup:db j:db app:db,setup.job,j.job w:db,setup.job,j.job"),
	Entry("is replaced by after, even by an empty one", "after: [], dependencies: [{name: db}], jobs: [{name: j}], components: [{name: w, after: [app]}]", "db* j:db app w:app"),
	Entry("lets a job come after the app", "jobs: [{name: seed, after: [app]}]", "seed:app app"),
	Entry("lets a dependency come after a job", "dependencies: [{name: a}, {name: b, after: [j]}], jobs: [{name: j}]", "a* b*:j.job j:a app:a,b,j.job"),
	Entry("keeps a job before the app, although a dependency follows that", "dependencies: [{name: proxy, after: [app]}], jobs: [{name: j}]", "proxy:app j app:j.job"),
	Entry("lets a dependency sleep only if it writes to a lasting volume",
		`volumes: [{name: v}, {name: s, medium: Disk}], after: [], dependencies: [{name: a, mounts: [{volume: v}]}, {name: b, mounts: [{volume: s}]},
		{name: c, mounts: [{volume: v, readOnly: true}]}, {name: d, storage: {}}]`, "a b* c* d app"),
	Entry("keeps awake what such a dependency needs", "after: [], dependencies: [{name: zk, storage: {}}, {name: kafka, after: [zk]}]", "zk* kafka*:zk app"),
)

var _ = It("has no cycle whatever the spec says, keeps all that a valid one says, and has nothing awake after what sleeps", func() {
	names := []string{"a", "b", "c", "d", "e", "f", "setup", "app"}
	Property(func(t *rapid.T, g Gomega) {
		container := func() (c v1alpha1.Container) {
			if rapid.Bool().Draw(t, "stated") {
				c.After = append([]string{}, rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 2, rapid.ID).Draw(t, "after")...)
			}
			return c
		}
		s := &v1alpha1.AppSpec{
			Container: container(), Setup: new(container()), Jobs: []v1alpha1.Job{{Name: "a", Container: container()}},
			Dependencies: []v1alpha1.Dependency{{Name: "b", Container: container()}, {Name: "c", Container: container()}, {Name: "d", Container: container(), Storage: &v1alpha1.Storage{}}},
			Components:   []v1alpha1.Component{{Name: "e", Container: container()}, {Name: "f", Container: container()}},
		}
		// needsSleeper holds, for each workload that has started, whether it or one before it is a service that sleeps.
		all, needsSleeper := workload.All(s), map[string]bool{}
		for range all {
			for _, w := range all {
				if !slices.ContainsFunc(w.Predecessors, func(label string) bool { _, started := needsSleeper[label]; return !started }) {
					needsSleeper[w.Label()] = w.Sleeps() && !w.IsJob() || slices.ContainsFunc(w.Predecessors, func(label string) bool { return needsSleeper[label] })
				}
			}
		}
		g.Expect(needsSleeper).To(HaveLen(len(all)))
		for _, w := range all {
			g.Expect(!w.Sleeps() && needsSleeper[w.Label()]).To(BeFalse(), w.Name)
			if w.After != nil && workload.Validate(s) == nil {
				g.Expect(w.Predecessors).To(HaveLen(len(w.After)))
			}
		}
	})
})

var _ = It("hands an heir the app's mounts, files, folder and user, but not its place or its names", func() {
	const app = `volumes: [{name: v}], mounts: [{volume: v, mountPath: /v}], files: [{mountPath: /f, text: f}], workingDir: /srv, runAsImageUser: true, runAsGroup: 5,
		after: [], aliases: [web], anyPort: true, extraPorts: [{containerPort: 1}], healthCommand: [ping], `
	heir := named(app+"components: [{name: w}]", "w")
	Expect(heir).To(And(HaveField("Volumes", HaveLen(1)), HaveField("Files", HaveLen(1)), HaveField("WorkingDir", "/srv"), HaveField("AsImageUser()", true),
		HaveField("RunAsGroup", HaveValue(BeEquivalentTo(5))), HaveField("After", BeNil()), HaveField("Network", BeZero()), HaveField("HealthCommand", BeEmpty())))
	Expect(named(app+"jobs: [{name: j, runAsUser: 7}]", "j").AsImageUser()).To(BeFalse())
	Expect(named("runAsUser: 7, jobs: [{name: j, runAsImageUser: true}]", "j").RunAsUser).To(BeNil())
	Expect(named(app+"jobs: [{name: j, image: own}]", "j").Container).To(BeZero())
})

var _ = DescribeTable("A workload calls web", func(want bool, values ...string) {
	for _, value := range values {
		name, text, _ := strings.Cut(value, "=")
		Expect(workload.Workload{Container: v1alpha1.Container{Env: []v1alpha1.EnvVar{{Name: name, Value: text}}}}.Calls("web")).To(Equal(want), value)
	}
},
	Entry("by an address", true, "A=http://web/", "A=u:p@web/db", "A=web:80", "A=a:1,web:2", "API_HOST=web", "SERVERS=a,web", "A=--host web", "A=upstream x { server web; }"),
	Entry("but not by the mere word", false, "MARIADB_DATABASE=web", "A=http://webhook/", "A=my-web:80", "API_HOST=web.example.com", "A=postgres://web@db/web", "A=/srv/web"),
)
