package cli_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("An image's config", func() {
	var registry *Registry
	converted := func(line string) *v1alpha1.PreviewApp {
		got := run(line)
		Expect(got).To(succeedWith("PreviewApp"))
		return Only[*v1alpha1.PreviewApp](Decode([]byte(got.Out)))
	}
	refuseAll := func(refuses bool) {
		registry.Intercept("", func(w http.ResponseWriter, _ *http.Request) bool {
			if refuses {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			return refuses
		})
	}
	BeforeEach(func() {
		startManager()
		registry = StartRegistry()
		home := GinkgoT().TempDir()
		for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "DOCKER_CONFIG"} {
			GinkgoT().Setenv(variable, home)
		}
		login := fmt.Appendf(nil, `{"auths": {%q: {"username": "me", "password": "right"}}}`, registry.Host)
		Expect(os.WriteFile(filepath.Join(home, "config.json"), login, 0o600)).To(Succeed())
		registry.RequireLogin("me", "right")
		inProject("compose.yaml", fmt.Sprintf("services:\n  web: {image: '%s', ports: ['80:80']}\n", registry.Push("web:1", `{"WorkingDir": "/srv"}`)))
	})

	It("is read with the user's login, and printed by convert", func() {
		Expect(converted("convert").Spec.ImageConfigs).To(ConsistOf(HaveField("WorkingDir", "/srv")))
	})

	It("is not asked for by convert --offline, or by build", func() {
		Expect(converted("convert --offline").Spec.ImageConfigs).To(BeEmpty())
		Expect(run("build")).To(succeedWith("^$"))
		Expect(registry.Connections()).To(BeZero())
	})

	It("gets a note where it cannot be read, and with --explain the cause", func() {
		refuseAll(true)
		Expect(run("convert").Err).To(And(ContainSubstring("note: compose.yaml:2: service web: image: the HEALTHCHECK"), Not(ContainSubstring("503"))))
		Expect(run("convert --explain").Err).To(MatchRegexp(`explanation: \S+/web:1: .*503`))
	})

	DescribeTable("stays as the first up found it", func(refusesFirst bool) {
		refuseAll(refusesFirst)
		Expect(run("up shop")).To(succeedWith("shop"))
		first := read("shop")
		Expect(first.Spec.ImageConfigs).To(ConsistOf(HaveField("Unread", refusesFirst)))
		refuseAll(!refusesFirst)
		registry.Requests()
		Expect(run("up shop")).To(succeedWith("shop"))
		Expect(read("shop").Spec.AppSpec).To(Equal(first.Spec.AppSpec))
		Expect(registry.Requests()).To(BeEmpty())
	},
		Entry("if it was read", false),
		Entry("if it was not", true),
	)
})
