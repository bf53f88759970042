package compose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

func builtImages(result compose.Result) (images []string) {
	for _, build := range result.Builds {
		images = append(images, build.Image)
	}
	return images
}

var _ = DescribeTable("A service that is only a base is built first, and does not run", func(build, base, dockerfile, name string) {
	result := convert(services("web: {ports: [80], build: "+build+"}", "base: {build: base, "+base+"}", "unused: {build: unused, scale: 0}"),
		"web/Dockerfile", dockerfile, "base/Dockerfile", "FROM scratch")
	Expect(builtImages(result)).To(Equal([]string{"example.com/base:1", "example.com/web:1"}))
	Expect(result.Builds[1].Contexts).To(Equal(map[string]string{name: "docker-image://example.com/base:1"}))
	Expect(workload.All(&result.Spec)).To(HaveLen(1))
},
	Entry("by an additional context", "{context: web, additional_contexts: {common: 'service:base'}}", "scale: 0", "FROM common", "common"),
	Entry("by its image's name", "web", "image: common, deploy: {replicas: 0}", "FROM common:latest", "common:latest"),
	Entry("by the name that Compose gives its image", "web", "x-preview: {skip: true}", "FROM preview-base", "preview-base"),
	Entry("in a profile that is not chosen", "web", "image: 'team/common:2', profiles: [build]", "FROM team/common:2", "team/common:2"),
	Entry("for a copy in an earlier stage", "web", "image: common, scale: 0", "FROM scratch\nCOPY --from=common /a /a\nFROM scratch\nRUN --mount=type=bind,from=0,target=/b x", "common"),
)

var _ = Describe("Builds", func() {
	It("include a base's own base, but none that only an unused stage needs", func() {
		const stages = "FROM scratch AS root\nFROM root-image AS middle\nFROM middle-image AS web\nFROM test-image AS test"
		Expect(builtImages(convert(services("web: {ports: [80], build: {context: ., target: web}}", "middle: {build: {context: ., target: middle}, image: middle-image, scale: 0}",
			"root: {build: {context: ., target: root}, image: root-image, scale: 0}", "test: {build: test, image: test-image, scale: 0}"), "Dockerfile", stages))).
			To(Equal([]string{"example.com/root:1", "example.com/middle:1", "example.com/web:1"}))
	})

	DescribeTable("serve a service that only names the image", func(image, builder, want string) {
		Expect(convert(services("web: {ports: [80], image: "+image+"}", "builder: {build: ., image: "+image+", "+builder+"}")).Spec.Image).To(BeEquivalentTo(want))
	},
		Entry("if its builder has no replicas", "team/shop", "scale: 0", "example.com/builder:1"),
		Entry("if another profile builds it", "shop", "profiles: [build]", "example.com/builder:1"),
		Entry("unless Compose would pull it", "team/shop", "profiles: [dev]", "team/shop"),
	)

	It("are named after the first service that has them, as the plugin of release 0.2.0 pushes them", func() {
		Expect(builtImages(convert(services("web: {build: ., ports: [80]}", "celery: {build: .}")))).To(ConsistOf("example.com/web:1"))
	})

	DescribeTable("are refused", func(base, fault string) {
		files := repository(services("web: {ports: [80], image: web, build: {context: ., additional_contexts: {a: 'service:base'}}}", "base: "+base), "base/Dockerfile", "FROM web")
		Expect(compose.Convert(files, options)).Error().To(beFault(fault))
	},
		Entry("for a base that has no build", "{image: a}", "compose.yaml:2: service web: build: base is no service that is built"),
		Entry("for a cycle", "{build: base, scale: 0}", "compose.yaml:2: service web: build: it needs images that are built on each other"),
		Entry("for a base whose context is outside the repository", "{build: .., scale: 0}", "compose.yaml:3: service base: build: .. cannot be used"),
	)
})
