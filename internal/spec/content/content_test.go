package content_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/moby/patternmatcher"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/content"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestContent(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Content")
}

// commit holds files by their paths. One whose content starts with an arrow is a link.
type commit struct {
	files   map[string]string
	folders map[string][]change.GitEntry
	listed  []string
}

func hashOf[T any](value T) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, value))) }

// with makes the next commit, from pairs of a path and its content.
func (c *commit) with(pairs ...string) *commit {
	next := &commit{files: map[string]string{}, folders: map[string][]change.GitEntry{}}
	for maps.Copy(next.files, c.files); len(pairs) > 0; pairs = pairs[2:] {
		next.files[pairs[0]] = pairs[1]
	}
	var add func(name, mode, id string)
	add = func(name, mode, id string) {
		if folder := path.Dir(name); next.folders[folder] == nil && folder != "." {
			add(folder, "040000", "")
		}
		next.folders[path.Dir(name)] = append(next.folders[path.Dir(name)], change.GitEntry{Name: path.Base(name), Mode: mode, ID: id})
	}
	for _, name := range slices.Sorted(maps.Keys(next.files)) {
		add(name, map[bool]string{true: "120000", false: "100644"}[strings.HasPrefix(next.files[name], "->")], hashOf(next.files[name]))
	}
	next.identify(".")
	return next
}

func (c *commit) identify(folder string) string {
	for i, entry := range c.folders[folder] {
		if entry.ID == "" {
			c.folders[folder][i].ID = c.identify(path.Join(folder, entry.Name))
		}
	}
	return hashOf(c.folders[folder])
}

func (c *commit) CommitID() (string, error) { return hashOf(c.folders["."]), nil }

func (c *commit) GitBlob(file change.GitEntry) ([]byte, error) {
	return []byte(c.files[file.Name]), nil
}

func (c *commit) GitTree(folder change.GitEntry, _ bool) ([]change.GitEntry, error) {
	c.listed = append(c.listed, folder.Name)
	return c.folders[folder.Name], nil
}

func (c *commit) hash(build content.Build) content.Hash { return Must(content.NewHasher(c).Of(build)) }

// follows reports whether an edit to a file changes the hash.
func (c *commit) follows(name string, build content.Build) bool {
	return c.with(name, "2").hash(build).Text != c.hash(build).Text
}

var _ = Describe("A build's hash", func() {
	first := new(commit).with("docker/web", "FROM scratch", "app/.dockerignore", "**/*.md\n!keep.md\ntests\n.git*", "app/src/a.go", "1", "app/src/a.md", "1",
		"app/tests/a.go", "1", "shared/a.md", "1", "shared/.dockerignore", "*", "npmrc", "1")
	web := func() content.Build {
		return content.Build{
			Context: "app", Dockerfile: "docker/web", Args: map[string]string{"A": "1"}, Folders: map[string]string{"shared": "shared"},
			Images: map[string]string{"base": "1"}, Secrets: map[string]string{"npm": "npmrc", "token": ""}, Copied: []string{"app/src"}, Service: "web",
		}
	}

	It("never changes between releases, since CI may run an older plugin", func() {
		Expect(first.hash(web())).To(And(HaveField("Text", "7138cdac584e5b312ee184adf2a2414f"), HaveField("Unknown", "")))
		Expect(first.hash(content.Build{Unknown: "why", Service: "web"}).Text).To(Equal("f9b689f7bf3448e6675c89d2d07d3d71"))
	})

	DescribeTable("follows a file", func(name string, counts bool) {
		Expect(first.follows(name, web())).To(Equal(counts))
	},
		Entry(nil, "app/src/a.go", true), Entry(nil, "app/keep.md", true), Entry(nil, "docker/web", true), Entry(nil, "docker/web.dockerignore", true),
		Entry(nil, "app/.containerignore", true), Entry(nil, "shared/a.md", true), Entry(nil, "npmrc", true),
		Entry(nil, ".gitattributes", true), Entry(nil, "app/.gitattributes", true), Entry("that makes a folder", "app/docs/a.md", true),
		Entry(nil, "README.md", false), Entry(nil, "app/README.md", false), Entry(nil, "app/src/a.md", false), Entry(nil, "app/src/b.md", false),
		Entry(nil, "app/tests/b/c.go", false), Entry(nil, "docker/api", false),
	)

	DescribeTable("follows the build's", func(edit func(*content.Build)) {
		build := web()
		edit(&build)
		Expect(first.hash(build).Text).NotTo(Equal(first.hash(web()).Text))
	},
		Entry("target", func(b *content.Build) { b.Target = "dev" }),
		Entry("platform", func(b *content.Build) { b.Platform = "linux/arm64" }),
		Entry("inline Dockerfile", func(b *content.Build) { b.Inline = "FROM scratch" }),
		Entry("argument", func(b *content.Build) { b.Args["A"] = "2" }),
		Entry("argument's name", func(b *content.Build) { b.Args = map[string]string{"A1": ""} }),
		Entry("base", func(b *content.Build) { b.Images["base"] = "2" }),
		Entry("secrets", func(b *content.Build) { delete(b.Secrets, "token") }),
		Entry("SSH keys", func(b *content.Build) { b.SSH = []string{"default"} }),
	)

	DescribeTable("obeys no .dockerignore that a builder may read otherwise", func(name, text string) {
		odd := first.with(name, text)
		Expect(odd.with("app/src/a.md", "2").hash(web()).Text).NotTo(Equal(odd.hash(web()).Text))
	},
		Entry("beside the Dockerfile's own", "docker/web.dockerignore", ""), Entry("beside Podman's", "app/.containerignore", "tests"),
		Entry("with a wrong pattern", "app/.dockerignore", "**/*.md\n["), Entry("as a link", "app/.dockerignore", "->other"),
		Entry("of too many bytes", "app/.dockerignore", "**/*.md\n#"+strings.Repeat("x", content.MaxBlobBytes)),
	)

	DescribeTable("stands for the commit alone without", func(edit func(*content.Build), words string) {
		build := web()
		edit(&build)
		Expect(first.hash(build)).To(And(HaveField("Unknown", ContainSubstring(words)), HaveField("Text", first.hash(content.Build{Unknown: "why", Service: "web"}).Text)))
		Expect(first.with("README.md", "2").hash(build).Text).NotTo(Equal(first.hash(build).Text))
	},
		Entry("its Dockerfile", func(b *content.Build) { b.Dockerfile = "generated" }, "generated"),
		Entry("its context", func(b *content.Build) { b.Context = "generated" }, "generated"),
		Entry("an additional context", func(b *content.Build) { b.Folders["more"] = "generated" }, "generated"),
		Entry("what it copies", func(b *content.Build) { b.Copied = []string{"app/dist"} }, "copies app/dist"),
	)

	It("lists only the folders that a pattern reaches into", func() {
		c := first.with("app/.dockerignore", "*.md\nsrc/*.md\ntests", "app/lib/a/b", "", "app/src/a/b", "")
		c.hash(web())
		Expect(slices.Compact(slices.Sorted(slices.Values(c.listed)))).To(ConsistOf(".", "app", "app/src", "docker"))
	})

	It("counts whole the folders that are past its limit", func() {
		var files []string
		for i := range 4100 {
			files = append(files, fmt.Sprintf("app/%04d/a.md", i), "1")
		}
		large := first.with(files...)
		before := large.hash(web()).Text
		Expect(len(large.listed)).To(BeNumerically("<", 4100))
		Expect(large.with("app/0000/a.md", "2").hash(web()).Text).To(Equal(before))
		Expect(large.with("app/4099/a.md", "2").hash(web()).Text).NotTo(Equal(before))
	})

	It("lists no folder whose path is too long for a disk", func() {
		folder := "app" + strings.Repeat("/"+strings.Repeat("x", 255), 17)
		deep := first.with(folder+"/a.md", "1")
		deep.hash(web())
		Expect(deep.listed).NotTo(ContainElement(folder))
		Expect(deep.follows(folder+"/a.md", web())).To(BeTrue())
	})

	It("follows a file exactly if the matcher, in either of its ways, keeps it", func() {
		anyPath := rapid.StringMatching(`((a|b|ab)/){0,3}(x|y\.md)`)
		anyPattern := rapid.StringMatching(`!?((a|b|\*|\*\*|a\*|\?|a\*\*|\*\*b|\[\^x\]|a\[\^x\]b|\\a)/){0,3}(a|b|x|\*|\*\*|\*\.md)`)
		build := content.Build{Context: ".", Inline: "FROM scratch"}
		Property(func(t *rapid.T, g Gomega) {
			patterns, names := rapid.SliceOfN(anyPattern, 1, 6).Draw(t, "patterns"), rapid.SliceOfN(anyPath, 20, 30).Draw(t, "files")
			matcher, files := Must(patternmatcher.New(patterns)), []string{".dockerignore", strings.Join(patterns, "\n")}
			for _, name := range names {
				files = append(files, name, "1")
			}
			c := new(commit).with(files...)
			before := c.hash(build)
			for _, name := range names {
				var leftOut bool
				var info patternmatcher.MatchInfo
				steps := strings.Split(name, "/")
				for i := range steps {
					leftOut, info, _ = matcher.MatchesUsingParentResults(path.Join(steps[:i+1]...), info)
				}
				leftOut = leftOut && Must(matcher.MatchesOrParentMatches(name))
				g.Expect(c.follows(name, build)).NotTo(Equal(leftOut), name)
				g.Expect(before.Inputs[len(before.Inputs)-1].Ignore.LeavesOut(name, false)).To(Equal(leftOut), name)
			}
		})
	})
})
