package compose_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

// inGit gives files the IDs of a commit.
type inGit struct{ fstest.MapFS }

func (c inGit) idOf(name string) string {
	sum := sha256.New()
	Expect(fs.WalkDir(c, name, func(below string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(c, below)
		fmt.Fprintf(sum, "%q %q", below, text)
		return err
	})).To(Succeed())
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func (c inGit) CommitID() (string, error)                    { return c.idOf("."), nil }
func (c inGit) GitBlob(file change.GitEntry) ([]byte, error) { return c.ReadFile(file.Name) }

func (c inGit) GitTree(folder change.GitEntry, _ bool) (entries []change.GitEntry, _ error) {
	for _, entry := range Must(c.ReadDir(folder.Name)) {
		mode := map[bool]string{true: "40000", false: "100644"}[entry.IsDir()]
		entries = append(entries, change.GitEntry{Name: entry.Name(), Mode: mode, ID: c.idOf(path.Join(folder.Name, entry.Name()))})
	}
	return entries, nil
}

var _ = Describe("{{content}}", func() {
	atSource := compose.Options{Images: "example.com/shop:{{content}}"}
	inCI := compose.Options{Images: atSource.Images, Variables: map[string]string{"V": "app"}, Private: func(string) bool { return false }, OnlyBuilds: true}
	read := func(options compose.Options, file string, more ...string) compose.Result {
		GinkgoHelper()
		files := repository(file, append([]string{"app/Dockerfile", "FROM scratch AS app", "app/src/a.go", "", "base/Dockerfile", "FROM scratch"}, more...)...)
		return Must(compose.Convert(inGit{files}, options))
	}
	service := func(keys string) string { return "services:\n  web: {ports: ['80:80'], " + keys + "}\n" }

	DescribeTable("follows the commit, with a name that CI gives too, where a source cannot know the build", func(words, file string, more ...string) {
		result := read(atSource, file, more...)
		Expect(result).To(And(haveNote("built again for every commit"), haveNote(words)))
		Expect(read(inCI, file, more...).Builds).To(HaveExactElements(And(HaveField("Image", result.Builds[0].Image), HaveField("FollowsCommit", true))))
		Expect(read(atSource, file, append(more, "README.md", "")...).Spec.Image).NotTo(Equal(result.Spec.Image))
	},
		Entry(nil, "argument A", service(`build: {context: app, args: {A: "${V:-1}"}}`)),
		Entry(nil, "argument A", service(`build: {context: app, args: [A=$V]}`), ".env", "V=1"),
		Entry(nil, "argument V", service(`build: {context: app, args: [V]}`)),
		Entry(nil, "argument V", service(`build: {context: app, args: {V: }}`)),
		Entry(nil, "argument A", "x-args: &args {A: $V}\n"+service(`build: {context: app, args: {<<: *args}}`)),
		Entry(nil, "argument A", service(`extends: {file: other.yaml, service: a}`), "other.yaml", "services: {a: {extends: b}, b: {build: {context: app, args: [A=$V]}}}"),
		Entry(nil, "argument A", "include: [other.yaml]", "other.yaml", service(`build: {context: app, args: [A=$V]}`)),
		Entry(nil, "target", service(`build: {context: app, target: $V}`)),
		Entry(nil, "its context comes", service(`build: "${V:-base}"`)),
		Entry(nil, "platform", service(`build: app, platform: "linux/${V:-amd64}"`)),
		Entry(nil, "dockerfile_inline", service(`build: {context: app, dockerfile_inline: "FROM x$V"}`)),
		Entry(nil, "secret token", service(`build: {context: app, secrets: [token]}`)+`secrets: {token: {file: "${V:-token}"}}`, "token", "1"),
		Entry(nil, "not in the repository", service(`build: "https://example.com/shop.git"`)),
		Entry(nil, "context lib is not", service(`build: {context: app, additional_contexts: {lib: "https://example.com/lib.git"}}`)),
		Entry(nil, "copies app/target", service(`build: app`), "app/Dockerfile", "FROM scratch\nCOPY target/*.jar /"),
		Entry(nil, "copies app/.git", service(`build: app`), "app/Dockerfile", "FROM scratch\nRUN --mount=type=bind,source=.git,target=/g make"),
	)

	DescribeTable("stays for a commit to the README", func(file string, more ...string) {
		result := read(atSource, file, more...)
		Expect(string(result.Spec.Image)).To(MatchRegexp(`:[0-9a-f]{32}$`))
		Expect(read(inCI, file, append(more, "README.md", "")...).Builds).To(HaveExactElements(HaveField("Image", result.Builds[0].Image)))
	},
		Entry("with arguments that are written out", service(`build: {context: app, args: {A: 1, B: "$$HOME", C: ""}}`)),
		Entry("with a variable that a later file replaces", service(`build: {context: app, args: [A=$V]}`), "compose.preview.yaml", "services: {web: {build: {args: {A: 1}}}}"),
		Entry("with variables outside the build", service(`build: {context: app, cache_from: ["x$V"]}, environment: [V]`)),
		Entry("with a secret from the environment", service(`build: {context: app, secrets: [token]}`)+"secrets: {token: {environment: V}}"),
		Entry("with copies of what is optional, or is not the context's", service(`build: app`), "app/Dockerfile", strings.Join([]string{
			"FROM scratch AS a", "COPY . /app", "COPY yarn.lock* ./src/ /app/", "ADD https://example.com/a /a", "COPY <<END /b\nb\nEND",
			"RUN --mount=type=cache,source=c,target=/c --mount=from=a,source=/d,target=/d make", "FROM scratch", "COPY --from=a /app/dist /",
		}, "\n")),
	)

	DescribeTable("shares a build between the same services, whatever the variables", func(api, web string, builds int) {
		file := "services:\n  api: {build: " + api + "}\n  web: {ports: ['80:80'], build: " + web + "}\n"
		names := func(options compose.Options) (all []string) {
			for _, build := range read(options, file).Builds {
				all = append(all, fmt.Sprint(build.Image, build.Services))
			}
			return all
		}
		Expect(names(atSource)).To(And(Equal(names(inCI)), HaveLen(builds)))
	},
		Entry("if only CI sets an argument", "app", "{context: app, args: [V]}", 2),
		Entry("if CI makes two arguments the same", "{context: app, args: [A=app]}", "{context: app, args: [A=$V]}", 2),
		Entry("if an argument comes from two variables", "{context: app, args: [A=$V]}", "{context: app, args: [A=$W]}", 2),
		Entry("if both have the same variable", "{context: app, args: [A=$V, V]}", "{context: app, args: {A: $V, V: }}", 1),
	)

	It("changes with the build that it starts from, but not with the registry's name", func() {
		file := service(`build: {context: app, additional_contexts: {base: "service:base"}}`) + "  base: {build: base, profiles: [never]}\n"
		builds := read(atSource, file).Builds
		Expect(builds[1].Contexts).To(HaveKeyWithValue("base", "docker-image://"+builds[0].Image))
		Expect(read(atSource, file, "base/new", "").Spec.Image).NotTo(BeEquivalentTo(builds[1].Image))
		Expect(read(compose.Options{Images: "other." + atSource.Images}, file).Spec.Image).To(BeEquivalentTo("other." + builds[1].Image))
	})

	It("follows the commit if the build that it starts from does", func() {
		file := service(`build: {context: app, additional_contexts: {base: "service:base"}}`) + "  base: {build: {context: base, args: [V]}, profiles: [never]}\n"
		builds := read(inCI, file).Builds
		Expect(builds).To(HaveEach(HaveField("FollowsCommit", true)))
		Expect(read(atSource, file).Spec.Image).To(BeEquivalentTo(builds[1].Image))
		Expect(read(atSource, file, "README.md", "").Spec.Image).NotTo(BeEquivalentTo(builds[1].Image))
	})

	It("is refused for files that are no commit's", func() {
		Expect(compose.Convert(repository(service("build: .")), atSource)).Error().To(beFault("not in a Git repository"))
	})
})
