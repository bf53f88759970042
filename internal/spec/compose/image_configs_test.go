package compose_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Images' configs", func() {
	var asked []string
	// convertOn converts for a preview that runs a spec, with a registry that has some configs.
	convertOn := func(running v1alpha1.AppSpec, registry []v1alpha1.ImageConfig, file string, more ...string) compose.Result {
		with := options
		asked, with.Running = nil, &running
		with.ReadConfigs = func(images []string) []v1alpha1.ImageConfig {
			asked = append(asked, images...)
			return slices.DeleteFunc(slices.Clone(registry), func(config v1alpha1.ImageConfig) bool { return !slices.Contains(images, config.Image) })
		}
		return Must(compose.Convert(repository(file, more...), with))
	}
	var none v1alpha1.AppSpec
	project := web("", "store: {image: 'example.com/store:1'}")
	registry := []v1alpha1.ImageConfig{{Image: "example.com/web"}, {Image: "example.com/store:1", Ports: []string{"7000/tcp"}, Volumes: []string{"/rows"}, Env: []string{"A=b"}}}

	It("are asked for once for each image that is pulled, to run or as the target's base", func() {
		convertOn(none, nil, web("", "a: {image: example.com/web}", "b: {build: b}", "c: {build: c}", "d: {build: {context: c, additional_contexts: {preview-b: 'docker-image://other'}}}", "e: {build: e}"),
			"b/Dockerfile", "FROM golang AS tools\nFROM debian", "c/Dockerfile", "FROM preview-b", "e/Dockerfile", "FROM scratch")
		Expect(asked).To(Equal([]string{"debian", "example.com/web", "other"}))
	})

	DescribeTable("come from the preview's record, so that it stays as it runs", func(first, later []v1alpha1.ImageConfig) {
		running := convertOn(none, first, project).Spec
		Expect(convertOn(running, later, project).Spec).To(Equal(running))
		Expect(asked).To(BeEmpty())
	},
		Entry("when the registry stops answering", registry, nil),
		Entry("when it starts to", nil, registry),
	)

	It("are not asked for an image that a preview has run without any record", func() {
		convertOn(v1alpha1.AppSpec{Image: "example.com/store:1"}, registry, project)
		Expect(asked).To(Equal([]string{"example.com/web"}))
	})

	It("keep the volumes of the tag that runs, where the next one cannot be read", func() {
		next := convertOn(convertOn(none, registry, project).Spec, nil, strings.Replace(project, "store:1", "store:2", 1))
		Expect(next.Spec.ImageConfigs).To(ContainElement(v1alpha1.ImageConfig{Image: "example.com/store:2", Unread: true, Volumes: []string{"/rows"}}))
	})

	It("are recorded without any value that may be private", func() {
		base := v1alpha1.ImageConfig{Image: "base", Env: []string{"DATA=/data", "PORT=80", "APP_USER=app", "LICENCE=hunter2", "DB_PASSWORD=1234", "URL=db://a:hunter2@db", "OPTS=-Xms64m -Dkey=hunter2"}}
		result := convertOn(none, []v1alpha1.ImageConfig{base}, services("web: {ports: [80], build: {context: ., args: {A: hunter2}}}"), "Dockerfile", "FROM base\nARG A\nENV A=$A")
		base.Env = []string{"DATA=/data", "PORT=80", "APP_USER=app", "LICENCE", "DB_PASSWORD", "URL", "OPTS=-Xms64m"}
		Expect(result.Spec.ImageConfigs).To(Equal([]v1alpha1.ImageConfig{base}))
	})

	It("count as unread where they are too large to record", func() {
		large := []v1alpha1.ImageConfig{{Image: "example.com/web", Cmd: []string{strings.Repeat("a", 5000)}}}
		Expect(convertOn(none, large, web("")).Spec.ImageConfigs).To(Equal([]v1alpha1.ImageConfig{{Image: "example.com/web", Unread: true}}))
	})

	It("get one note if they could not be read, unless the image is well known", func() {
		Expect(convertOn(none, nil, project+"  db: {image: postgres}")).To(haveNote("service store: image: the HEALTHCHECK, EXPOSE, VOLUME and USER of example.com/store:1, example.com/web could not be read"))
		Expect(convertOn(none, registry, project+"  db: {image: postgres}")).NotTo(haveNote("could not be read"))
	})
})
