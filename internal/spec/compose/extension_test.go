package compose_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

var _ = Describe("What x-preview says of data and reviewers", func() {
	DescribeTable("makes a job of a service with when", func(when v1alpha1.When) {
		result := convert(web("", "demo: {image: example.com/demo, restart: always, ports: ['80:80'], x-preview: {when: "+string(when)+"}}"))
		Expect(result.Spec.Jobs).To(ConsistOf(And(HaveField("Name", BeEquivalentTo("demo")), HaveField("When", when))))
	}, Entry(nil, v1alpha1.WhenEmpty), Entry(nil, v1alpha1.WhenChange))

	It("leaves when out of any other job, whose pod must not change", func() {
		Expect(convert(web("", "migrate: {image: a}")).Spec.Jobs).To(ConsistOf(HaveField("When", BeEmpty())))
	})

	DescribeTable("gives about", func(written, want string, notes OmegaMatcher) {
		result := convert(web("") + "x-preview:\n  about: " + written)
		Expect(result.Spec.About).To(Equal(want))
		Expect(result.Notes).To(notes)
	},
		Entry("with its lines", "|\n    Log in as <demo>.\n\n    Then pay.\n", "Log in as <demo>.\n\nThen pay.", BeEmpty()),
		Entry("at its longest", strings.Repeat("é", 2000), strings.Repeat("é", 2000), BeEmpty()),
		Entry("with Compose's dollar signs", "pa$$word costs $5", "pa$word costs $5", BeEmpty()),
		Entry("without the value of a variable", "use ${KEY:-secret}", "use ${KEY:-secret}", ContainElement(WithTransform(compose.Note.String, ContainSubstring("as it is written")))),
	)

	DescribeTable("is refused with its line", func(file, message string) {
		_, err := compose.Convert(repository(file), options)
		Expect(err).To(MatchError(And(MatchRegexp(`^compose.yaml:\d+`), ContainSubstring(message))))
	},
		Entry(nil, web("", "seed: {image: a, x-preview: {when: empty}}"), "write Empty"),
		Entry(nil, web("", "seed: {image: a, x-preview: {when: ''}}"), "write Empty"),
		Entry(nil, web("", "seed: {image: a, x-preview: {when: null}}"), "it has no value"),
		Entry(nil, web("", "seed: {image: a, x-preview: {when: true}}"), "when cannot be a bool"),
		Entry(nil, web("", "seed: {image: a, x-preview: {when: Empty, job: false}}"), "only a job has when"),
		Entry(nil, web("", "seed: {image: a, x-preview: {when: Empty, check: true}}"), "only a job has when"),
		Entry(nil, web("x-preview: {when: Empty}")+"x-preview: {app: web}", "serves nothing"),
		Entry(nil, web("")+"x-preview: {about: "+strings.Repeat("é", 2001)+"}", "2001"),
		Entry(nil, web("")+"x-preview: {about: [a]}", "about cannot be a list"),
		Entry(nil, web("")+"x-preview: {dataFrom: {snapshot: real}}", "a Compose file cannot choose a snapshot"),
	)
})
