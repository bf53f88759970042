package dockerfile_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

func TestDockerfile(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Dockerfile")
}

var args = map[string]string{"GIVEN": "81", "EMPTY": ""}

var _ = DescribeTable("EXPOSE gives the ports that the builder would", func(lines string, ports ...string) {
	Expect(dockerfile.Read([]byte("ARG GLOBAL=82\nFROM a\n"+lines), dockerfile.Options{Args: args})).To(HaveField("Target.Config.Ports", HaveExactElements(ports)))
},
	Entry("for a variable", "ENV P=80\nEXPOSE $P ${P}/udp", "80/tcp", "80/udp"),
	Entry("for a default", "EXPOSE ${P:-80}", "80/tcp"),
	Entry("for a default with no colon", "EXPOSE ${P-80}", "80/tcp"),
	Entry("for a default that is a variable", "ENV Q=80\nEXPOSE ${P:-${Q}} ${P:-$Q}/udp", "80/tcp", "80/udp"),
	Entry("for an alternative", "ARG GIVEN\nEXPOSE ${GIVEN:+9229} ${P:+9230}", "9229/tcp"),
	Entry("for a required variable", "ARG GIVEN\nEXPOSE ${GIVEN:?missing}", "81/tcp"),
	Entry("for a list in one variable", "ENV P=\"80 81\"\nEXPOSE $P", "80/tcp", "81/tcp"),
	Entry("for a trimmed value", "ENV A=0.0.0.0:80\nEXPOSE ${A##*:}", "80/tcp"),
	Entry("for quotes within a word", "ENV P=80\nEXPOSE \"$P\"/tcp", "80/tcp"),
	Entry("for an argument of the build, even an empty one", "ARG GIVEN=1 EMPTY=2\nEXPOSE $GIVEN ${EMPTY:-83}", "81/tcp", "83/tcp"),
	Entry("for a global argument, once the stage declares it", "EXPOSE $GLOBAL\nARG GLOBAL\nEXPOSE $GLOBAL", "82/tcp"),
	Entry("for a value from before its own ENV", "ENV P=80\nENV P=81 Q=$P\nEXPOSE $Q", "80/tcp"),
	Entry("but none for a malformed word", "EXPOSE ${P 80", "80/tcp"),
	Entry("but none for a replacement within another", "ENV P=8\nEXPOSE ${P//8/${P//8/80}}"),
)

var _ = Describe("A Dockerfile with stages", func() {
	file := []byte(`ARG TAG=22
FROM node:${TAG} AS Base
WORKDIR /app
COPY package.json src ./
EXPOSE 80
FROM base AS dev
EXPOSE 9229
COPY --from=tools /bin/a bin/
FROM nginx
`)

	It("gives the target what it inherits", func() {
		Expect(dockerfile.Read(file, dockerfile.Options{Target: "DEV"})).To(And(
			HaveField("Target.Images", []string{"node:22", "tools"}), HaveField("Target.Base", "node:22"), HaveField("Target.Config.Ports", []string{"80/tcp", "9229/tcp"}),
			HaveField("Target.Copies", []dockerfile.Copy{{From: "package.json", To: "/app"}, {From: "src", To: "/app"}, {To: "/app/bin"}}),
		))
	})

	It("takes the last stage without a target, and refuses an unknown one", func() {
		Expect(dockerfile.Read(file, dockerfile.Options{})).To(And(HaveField("Target.Base", "nginx"), HaveField("Target.Config.Ports", BeEmpty())))
		Expect(dockerfile.Read(file, dockerfile.Options{Target: "prod"})).Error().To(MatchError(ContainSubstring(`no stage named "prod"`)))
	})
})

var _ = DescribeTable("A Dockerfile says nothing, and is left to the builder", func(content string) {
	Expect(dockerfile.Read([]byte(content), dockerfile.Options{Target: "dev"})).To(Equal(dockerfile.File{Target: dockerfile.Stage{Config: v1alpha1.ImageConfig{Unread: true}}}))
},
	Entry("if it cannot be parsed", "FROM a\nENV A"),
	Entry("if it is too long", "FROM a\n"+strings.Repeat("#\n", 40_000)),
)
