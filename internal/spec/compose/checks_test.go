package compose_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

var _ = Describe("A service that is a check", func() {
	It("runs whatever its profile, is built, and is neither the app nor a job", func() {
		result := convert(web("", "e2e_tests: {build: ./tests, profiles: [test], ports: ['80:80'], depends_on: [web], x-preview: {check: true, timeoutSeconds: 60}}"),
			"tests/Dockerfile", "FROM example.com/runner")
		Expect(result.Spec.Checks).To(ConsistOf(And(HaveField("Name", BeEquivalentTo("e2e-tests")), HaveField("TimeoutSeconds", int32(60)))))
		Expect(result.Builds).To(ConsistOf(HaveField("Image", string(result.Spec.Checks[0].Image))))
		Expect(result.Spec).To(And(HaveField("Image", BeEquivalentTo("example.com/web")), HaveField("Jobs", BeEmpty()), HaveField("Hosts", BeEmpty())))
		Expect(result.Notes).To(BeEmpty())
	})

	It("brings the services of its profile that it needs, and no other", func() {
		result := convert(web("",
			"e2e: {image: example.com/tests, profiles: [test], depends_on: [browser], x-preview: {check: true}}",
			"browser: {image: example.com/browser, profiles: [test], depends_on: [mock]}", "mock: {image: example.com/mock, profiles: [test]}",
			"load: {image: example.com/load, profiles: [test]}", "slow: {image: example.com/tests, profiles: [test], x-preview: {check: true, skip: true}}"))
		Expect(workload.All(&result.Spec)).To(ConsistOf(HaveField("Name", "app"), HaveField("Name", "e2e"), HaveField("Name", "browser"), HaveField("Name", "mock")))
	})

	DescribeTable("is refused with its cause", func(file, message string) {
		_, err := compose.Convert(repository(file), options)
		Expect(err).To(MatchError(And(HavePrefix("compose.yaml:"), ContainSubstring(message))))
	},
		Entry("if it is a job too", web("", "e2e: {image: a, x-preview: {check: true, job: true}}"), "Keep one of the two"),
		Entry("if another waits for it", web("depends_on: [e2e]", "e2e: {image: a, x-preview: {check: true}}"), "nothing waits for a check"),
		Entry("if it is the app", web("x-preview: {check: true}")+"x-preview: {app: web}", "web is a check"),
		Entry("if it has no time", web("", "e2e: {image: a, x-preview: {check: true, timeoutSeconds: 0}}"), "from 1 to 86400"),
		Entry("if it is none but has a timeout", web("x-preview: {timeoutSeconds: 5}"), "only a check has a timeout"),
		Entry("if it says so in another way", web("", "e2e: {image: a, profiles: [test], x-preview: {check: 1}}"), "check cannot be a number"),
		Entry("if its timeout has a unit", web("", "e2e: {image: a, x-preview: {check: true, timeoutSeconds: 30s}}"), "timeoutSeconds cannot be a string"),
		Entry("if its key is misspelt, in a profile", web("", "e2e: {image: a, profiles: [test], x-preview: {checks: true}}"), `unknown field "checks"`),
		Entry("if it is a mere word, in a profile", web("", "e2e: {image: a, profiles: [test], x-preview: check}"), "it is no mapping"),
		Entry("if it has only a timeout, in a profile", web("", "e2e: {image: a, profiles: [test], x-preview: {timeoutSeconds: 5}}"), "only a check has a timeout"),
		Entry("if it needs a service of another profile", web("", "e2e: {image: a, profiles: [test], depends_on: [db], x-preview: {check: true}}", "db: {image: a, profiles: [db]}"), "left out by its profiles"),
		Entry("if there are too many", web("", func() (services []string) {
			for i := range 11 {
				services = append(services, fmt.Sprintf("e2e-%d: {image: a, x-preview: {check: true}}", i))
			}
			return services
		}()...), "may have 10 checks"),
	)
})

var _ = DescribeTable("A near miss of x-preview", func(file string, isTold bool) {
	result, err := compose.Convert(repository(file), options)
	Expect(strings.Contains(fmt.Sprint(result.Notes, err), "Did you mean x-preview?") || err != nil && strings.Contains(err.Error(), "x_preview")).To(Equal(isTold))
},
	Entry("on a service in a profile", web("", "e2e: {image: a, profiles: [test], x-preveiw: {check: true}}"), true),
	Entry("with an underscore", web("x_preview: {job: true}"), true),
	Entry("on a volume", web("")+"volumes: {rows: {x-Preview: {size: 1Gi}}}", true),
	Entry("at the top", web("")+"x-previews: {app: web}", true),
	Entry("but not an anchor's holder", web("")+"x-previews: &shared {a: b}", false),
	Entry("nor another extension", web("x-preview-env: {a: b}, x-p: 1, x-preview: {}"), false),
)
