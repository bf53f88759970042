package cli_test

import (
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

var _ = Describe("What runs is kept", func() {
	BeforeEach(startManager)

	write := func(name, content string) { Expect(os.WriteFile(name, []byte(content), 0o600)).To(Succeed()) }

	It("by restart, while the newest spec could not take its place", func() {
		old := up("shop")
		Expect(run("up shop --image Shop:2")).To(failWith(v1alpha1.ReasonInvalidImage))
		Expect(run("restart shop")).To(failWith("Nothing was deleted"))
		Expect(read("shop").UID).To(Equal(old.UID))
	})

	It("by up with the output of convert, as far as its volumes go", func() {
		upConverted := func(service string) v1alpha1.ShortName {
			write("compose.yaml", "services: {"+service+": {image: shop:1, ports: [80], volumes: [/kv]}}")
			write("preview.yaml", run("convert shop").Out)
			Expect(run("up -f preview.yaml")).To(succeedWith("^http"))
			return read("shop").Spec.Mounts[0].Volume
		}
		inProject("compose.yaml", "")
		Expect(upConverted("web")).To(Equal(upConverted("site")))
	})

	It("by up, before and after compose.preview.yaml is committed", func() {
		inProject("compose.yaml", "services: {web: {image: shop:1, ports: [80]}}")
		write("compose.preview.yaml", "services: {web: {environment: [MODE=preview], healthcheck: {test: [CMD, /app, health]}}}")
		Expect(run("up shop")).To(succeedWith("^http"))
		before := read("shop").Spec
		Expect(before.HealthCommand).To(HaveExactElements("/app", "health"))
		gitHere("add", ".")
		Expect(run("up shop")).To(succeedWith("^http"))
		Expect(read("shop").Spec).To(Equal(before))
	})
})
