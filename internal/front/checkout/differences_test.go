package checkout_test

import (
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("{{content}} of a clone in which Git reports no change", func() {
	clone := func(setting, attributes string) (_ repository, committed string) {
		r := newRepository("compose.yaml", "services: {web: {build: app, ports: ['80:80']}}\n", ".gitattributes", attributes,
			"app/Dockerfile", "FROM scratch\n", "app/.dockerignore", "*.md\n", "app/a.md", "1\n", "app/run.sh", "true\n", "app/start@", "run.sh")
		cloned := repository(GinkgoT().TempDir())
		cloned.git("clone", "--config="+setting, "file://"+string(r), ".")
		return cloned, Must(compose.Convert(r.open(false), compose.Options{Images: byContent})).Builds[0].Image
	}

	DescribeTable("is refused for CI, and named apart for a laptop, if the builder gets other files", func(setting, attributes string, edit func(repository), words string) {
		r, committed := clone(setting, attributes)
		if edit != nil {
			edit(r)
		}
		Expect(r.git("status", "--porcelain")).To(BeEmpty())
		Expect(imageOf(r.open(false))).Error().To(MatchError(ContainSubstring(words)))
		Expect(imageOf(r.open(true))).To(HavePrefix(committed + "-changed-"))
		Expect(Must(compose.Convert(r.open(false), compose.Options{Images: byContent})).Spec.Image).To(BeEquivalentTo(committed))
	},
		Entry("with CRLF, as on Windows", "core.autocrlf=true", "", nil, "has other line endings"),
		Entry("with CRLF for the files that are text", "core.eol=crlf", "*.sh text", nil, `"app/run.sh", which has other line endings`),
		Entry("with CRLF from an editor", "core.autocrlf=false", "*.sh text eol=lf", func(r repository) {
			r.write("app/run.sh", "true\r\n")
			r.git("add", ".")
		}, `"app/run.sh", which has other line endings`),
		Entry("with LF from an editor", "core.autocrlf=false", "*.sh text eol=crlf", func(r repository) {
			r.write("app/run.sh", "true\n")
			r.git("add", ".")
		}, `"app/run.sh", which has other line endings`),
		Entry("with another mode", "core.autocrlf=false", "", func(r repository) {
			r.git("config", "core.fileMode", "false")
			Expect(os.Chmod(string(r)+"/app/run.sh", 0o700)).To(Succeed())
		}, `"app/run.sh", which differs`),
		Entry("with a plain file for a link", "core.symlinks=false", "", nil, `"app/start", which differs`),
		Entry("with a name in another case, as on a Mac", "core.ignoreCase=true", "", func(r repository) { r.write("app/Run.sh", "") }, `"app/Run.sh", which is not committed`),
	)

	DescribeTable("stays the commit's if the builder gets what it would from any clone", func(setting, attributes string) {
		r, committed := clone(setting, attributes)
		Expect(imageOf(r.open(false))).To(Equal(committed))
	},
		Entry("with LF that the commit asks for", "core.autocrlf=true", "* text=auto eol=lf"),
		Entry("with CRLF that the commit asks for", "core.autocrlf=false", "* text=auto eol=crlf"),
		Entry("with CRLF only in a file that is left out", "core.eol=crlf", "*.md text"),
		Entry("with an ending for a file that is not text", "core.autocrlf=false", "*.sh -text eol=crlf"),
	)
})
