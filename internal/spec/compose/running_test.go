package compose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

// after converts the next commit of a preview.
func after(running compose.Result, file string, more ...string) compose.Result {
	GinkgoHelper()
	with := options
	with.Running = &running.Spec
	return Must(compose.Convert(repository(file, more...), with))
}

var _ = Describe("An example of .env", func() {
	project := func(db string) string { return web("environment: {A: '${A:-default}'}", "db: {"+db+"}") }

	DescribeTable("never stands in for a preview whose database has started without it", func(db, example string) {
		first := convert(project(db))
		second := after(first, project(db), ".env.example", "A=example\n"+example)
		third := after(second, project(db), ".env.example", "A=example\n"+example)
		Expect(third.Spec).To(Equal(first.Spec))
		Expect(third).To(haveNote(".env.example: it does not stand in, since this preview has started without it, and it would change db."))
	},
		Entry("with another password", "image: 'postgres:16', environment: {POSTGRES_PASSWORD: '${B:-default}'}", "B=example"),
		Entry("with a password of its own choice", "image: rabbitmq, environment: {RABBITMQ_DEFAULT_PASS: '${B}'}", "B=example"),
		Entry("with no user", "image: 'postgres:16', environment: {POSTGRES_USER: '${B}'}", "B=example"),
		Entry("with no such variable", "image: 'postgres:16', env_file: [{path: .env, required: false}]", "POSTGRES_USER=example"),
		Entry("with another version", "image: 'postgres:${B:-16}'", "B=17"),
		Entry("in another folder", "image: 'postgres:16', volumes: ['${B:-./rows}:/var/lib/postgresql/data']", "B=./other"),
	)

	DescribeTable("stands in for a preview that runs", func(password, before, now string) {
		file := project("image: 'postgres:16', environment: {POSTGRES_PASSWORD: '" + password + "'}")
		Expect(after(convert(file, ".env.example", before), file, ".env.example", now)).To(haveA("example"))
	},
		Entry("if it changes no dependency", "fixed", "", "A=example"),
		Entry("if the database could not start without it", "${B}", "", "A=example\nB=example"),
		Entry("if it has done so before", "${B:-default}", "A=example", "A=example\nB=example"),
	)

	It("is not taken for the example of a database's own env file", func() {
		_, err := compose.Convert(repository(project("image: 'postgres:16', env_file: db.env"), ".env.example", "A=example"), options)
		Expect(err).To(MatchError(ContainSubstring("the repository lacks db.env")))
	})

	It("goes on standing in for a database that has its variables, though a commit changes them all and adds one", func() {
		file := web("", "db: {image: 'postgres:16', env_file: [{path: .env, required: false}]}")
		result := after(convert(file, ".env.example", "POSTGRES_PASSWORD=a"), file, ".env.example", "POSTGRES_PASSWORD=b\nTZ=UTC")
		Expect(named(result, "db").Env).To(ContainElement(HaveField("Name", "POSTGRES_PASSWORD")))
	})

	It("does not stand in where the project converts only without it", func() {
		Expect(convert(project("image: a, volumes: ['${B:-./rows}:/rows']"), ".env.example", "A=example\nB=/srv/rows")).
			To(And(haveA("default"), haveNote("it does not stand in, since the project would be refused: compose.yaml:3: service db: volumes: /srv/rows lies outside")))
	})
})

var _ = It("tells of a changed password that a database with data will not take", func() {
	file := func(keys string) string { return web("", "db: {image: 'postgres:16', "+keys+"}") }
	const one, other, scratch = "environment: {POSTGRES_PASSWORD: a}", "environment: {POSTGRES_PASSWORD: b}", ", tmpfs: [/var/lib/postgresql/data]"
	Expect(after(convert(file(one)), file(other))).To(haveNote("service db: environment: this changes POSTGRES_PASSWORD. A database takes a new user, password or name only when it is empty"))
	Expect(after(convert(file("")), file("environment: {POSTGRES_USER: a, PGPASSWORD: b}"))).To(haveNote("this changes PGPASSWORD, POSTGRES_USER."))
	Expect(after(convert(file(one)), file(one)).Notes).To(BeEmpty())
	Expect(after(convert(file(one+scratch)), file(other+scratch)).Notes).To(BeEmpty())
})

var _ = It("does not take a sealed password for a changed one", func() {
	file := web("", "db: {image: 'postgres:16', environment: {POSTGRES_PASSWORD: $A}}")
	laptop := options
	laptop.Variables, laptop.Private = map[string]string{"A": "a"}, func(string) bool { return false }
	laptop.Seal = func([]byte) (string, error) { return "c2VhbGVk", nil }
	sealed, plain := Must(compose.Convert(repository(file), laptop)), convert(file, ".env", "A=a")
	Expect(after(sealed, file, ".env", "A=a").Notes).To(BeEmpty())
	laptop.Running = &plain.Spec
	Expect(compose.Convert(repository(file), laptop)).To(HaveField("Notes", BeEmpty()))
})
