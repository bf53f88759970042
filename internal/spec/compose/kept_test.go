package compose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

var _ = Describe("A volume with a stated name", func() {
	file := func(project, volume string) string {
		return web("", store("db", "pg:/db")) + project + "\nvolumes: {pg: " + volume + "}"
	}
	const stated = "{name: shop_pg}"

	DescribeTable("keeps its claim whatever the project is called", func(projects ...string) {
		first := start(file(projects[0], stated))
		p := first
		for _, project := range projects {
			p = p.commit(file(project, stated))
			Expect(p.spec.Volumes).To(Equal(first.spec.Volumes))
		}
		Expect(p.commit(file(projects[len(projects)-1], stated)).spec).To(Equal(p.spec))
	},
		Entry(nil, "", "name: shop", "name: store"),
		Entry(nil, "name: shop", "name: store", "", "name: shop"),
	)

	It("keeps the claim that release 0.2.0 named after its key", func() {
		named := file("name: shop", "{name: shop_rows}")
		Expect(start(named).asRelease020("pg").commit(named).commit(named).at("db:/db")).To(Equal("pg"))
	})

	It("is the key's volume under that name, and no other", func() {
		first := start(file("name: shop", ""))
		Expect(first.commit(file("name: store", stated)).at("db:/db")).To(Equal(first.at("db:/db")))
		Expect(first.commit(file("name: shop", "{name: fresh_pg}")).at("db:/db")).NotTo(Equal(first.at("db:/db")))
	})
})

// oldDatabase is a preview in which release 0.2.0 has given the dependency db this container, and these volumes.
func oldDatabase(container v1alpha1.Container, volumes ...v1alpha1.Volume) *preview {
	p := start(web("", "db: {image: 'postgres:16'}"))
	if container.RunAsUser == nil {
		container.RunAsImageUser = new(true)
	}
	p.spec.Dependencies[0].Container = container
	p.spec.Volumes, p.spec.VolumeOrigins, p.spec.ImageConfigs = volumes, nil, nil
	return p
}

func inlineFolder(at v1alpha1.MountPath, name v1alpha1.RelativePath, text string) []v1alpha1.Files {
	return []v1alpha1.Files{{MountPath: at, Entries: &[]v1alpha1.FileEntry{{Path: name, Content: v1alpha1.Content{Text: &text}}}}}
}

var _ = DescribeTable("A dependency that release 0.2.0 converted stays as it is until its own service changes", func(keys string, container v1alpha1.Container, volumes ...v1alpha1.Volume) {
	file := func(more string) string { return web("", "db: {image: 'postgres:16', "+more+keys+"}") }
	old := oldDatabase(container, volumes...)
	p := old.commit(file(""), "init/a.sql", "1").commit(file(""), "init/a.sql", "1")
	Expect(p.spec.Dependencies).To(BeComparableTo(old.spec.Dependencies))
	Expect(p.spec.Volumes).To(ConsistOf(volumes))

	changed := p.commit(file("working_dir: /, "), "init/a.sql", "1")
	Expect(changed.at("db:/var/lib/postgresql/data")).NotTo(BeEmpty())
	Expect(changed.workload("db").Process).NotTo(BeZero())
},
	Entry("with no volume", "", v1alpha1.Container{}),
	Entry("with keys that were dropped", "tty: true, stop_signal: SIGINT, restart: always", v1alpha1.Container{}),
	Entry("with a seed", "volumes: ['./init:/docker-entrypoint-initdb.d']", v1alpha1.Container{Files: inlineFolder("/docker-entrypoint-initdb.d", "a.sql", "1")}),
	Entry("with a bind that would now be a volume", "volumes: ['./init:/dumps']", v1alpha1.Container{Files: inlineFolder("/dumps", "a.sql", "1")}),
	Entry("with a user for whom PGDATA would move", "user: '70'", v1alpha1.Container{RunAsUser: new(int64(70))}),
	Entry("with a host's name that was rewritten", "environment: {HOST: my_cache}", v1alpha1.Container{Env: []v1alpha1.EnvVar{{Name: "HOST", Value: "my-cache"}}}),
	Entry("with scratch space that had another name", "tmpfs: [/a]",
		v1alpha1.Container{Mounts: []v1alpha1.Mount{{Volume: "tmpfs-2", MountPath: "/a"}}}, v1alpha1.Volume{Name: "tmpfs-2", Medium: v1alpha1.MediumMemory}),
	Entry("with a volume", "volumes: [/var/lib/postgresql/data]",
		v1alpha1.Container{Mounts: []v1alpha1.Mount{{Volume: "db-data", MountPath: "/var/lib/postgresql/data"}}}, v1alpha1.Volume{Name: "db-data", Size: "1Gi"}),
)

var _ = DescribeTable("A dependency that release 0.2.0 converted takes a change", func(keys string, want OmegaMatcher) {
	old := oldDatabase(v1alpha1.Container{Files: inlineFolder("/docker-entrypoint-initdb.d", "a.sql", "1")})
	file := web("", "db: {image: 'postgres:16', "+keys+"}") + declared
	Expect(layout(old.commit(file, "init/a.sql", "1", "other/b.sql", "2").workload("db"))).To(ContainElement(want))
},
	Entry("to its files", "volumes: ['./other:/docker-entrypoint-initdb.d']", HaveSuffix("b.sql")),
	Entry("to its volumes", "volumes: ['./init:/docker-entrypoint-initdb.d', 'data:/dumps']", HavePrefix("/dumps")),
)

var _ = It("gives a dependency of today a change that only today's fields show", func() {
	first := start(web("", "db: {image: memcached}"))
	Expect(first.commit(web("", "db: {image: memcached, tty: true}")).workload("db").TTY).To(BeTrue())
})

var _ = DescribeTable("A changed seed takes a restart", func(keys, seed string, want ...string) {
	file := web("", "db: {"+keys+", volumes: ['./init:/docker-entrypoint-initdb.d']}")
	first := start(file, "init/a.sql", "1")
	Expect(workload.ChangedSeeds(&first.commit(file, "init/a.sql", seed).spec, &first.spec)).To(ConsistOf(want))
	Expect(workload.ChangedSeeds(&first.spec, &v1alpha1.AppSpec{})).To(BeEmpty())
},
	Entry("if the database keeps its data", "image: 'postgres:16'", "2", "db"),
	Entry("but not if it starts empty anyway", "image: 'postgres:16', tmpfs: [/var/lib/postgresql/data]", "2"),
	Entry("and an unchanged one takes none", "image: 'postgres:16'", "1"),
)
