package compose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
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

var _ = DescribeTable("A built service's anonymous volume, when a commit adds a file that the image gets there", func(folder string, kept bool) {
	file, dockerfile := web("build: ., volumes: [/app/"+folder+"]"), "FROM a\nCOPY . /app"
	first, seeded := start(file, "Dockerfile", dockerfile), []string{"Dockerfile", dockerfile, folder + "/seed.json", "1"}
	Expect(first.spec.Mounts).To(HaveLen(1))
	if second := first.commit(file, seeded...).commit(file, seeded...); kept {
		Expect(second.spec.Mounts).To(Equal(first.spec.Mounts))
	} else {
		Expect(second.spec.Mounts).To(BeEmpty())
	}
	Expect(start(file, seeded...).spec.Mounts).To(BeEmpty())
},
	Entry("is kept if its name says that it holds a database", "state", true),
	Entry("gives way to the image's files otherwise", "public", false),
)
