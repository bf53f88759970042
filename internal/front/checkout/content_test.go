package checkout_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/forge/gitea"
	"neuralops.ca/preview-operator/internal/remote/forge/github"
	"neuralops.ca/preview-operator/internal/remote/forge/gitlab"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

const byContent = "example.com/{{service}}:{{content}}"

// imageOf gives the name of the project's last build, as the command build would for a checkout.
func imageOf(files fs.FS) (string, error) {
	result, err := compose.Convert(files, compose.Options{Images: byContent, OnlyBuilds: true})
	if err != nil {
		return "", err
	}
	return result.Builds[len(result.Builds)-1].Image, nil
}

// source reads commits as the manager does, from one forge and through a cache.
type source struct {
	server *forgetest.Server
	remote forge.Forge
	cache  *forge.Repository
}

func startSources() (all []source) {
	for server, provider := range map[*forgetest.Server]forgetest.Provider{
		forgetest.GitHub(): {API: github.API, New: github.New}, forgetest.GitLab(): {API: gitlab.API, New: gitlab.New}, forgetest.Gitea(): {API: gitea.API, New: gitea.New},
	} {
		DeferCleanup(server.Close)
		remote, _ := provider.Connect(server.Repository, map[string]string{"token": forgetest.Token})
		all = append(all, source{server, remote, forge.NewCache(1 << 20).Repository(remote)})
	}
	return all
}

// imagesAtSources hands the forges the files of the checkout's commit, from which they make the objects themselves.
func (r repository) imagesAtSources(sources []source) (images []string) {
	commit, files := r.git("rev-parse", "HEAD"), fstest.MapFS{}
	for line := range strings.SplitSeq(strings.TrimSuffix(r.git("ls-tree", "-r", "-z", commit), "\x00"), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		switch fields, at := strings.Fields(about), filepath.Join(string(r), name); fields[0] {
		case "160000":
			files[name] = &fstest.MapFile{Mode: forgetest.ModeSubmodule, Data: []byte(fields[2])}
		case "120000":
			files[name] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(Must(os.Readlink(at)))}
		default:
			files[name] = &fstest.MapFile{Mode: Must(os.Stat(at)).Mode(), Data: Must(os.ReadFile(at))}
		}
	}
	for _, s := range sources {
		s.server.Do(func(state *forgetest.State) { state.Trees[commit] = files })
		images = append(images, Must(imageOf(forge.NewFiles(context.Background(), s.cache.Objects(s.remote, true), commit))))
	}
	return images
}

// layout is where a build's files are.
type layout struct{ context, dockerfile string }

// sent is what BuildKit would get from the disk. It goes through every folder, and knows nothing of Git.
func (l layout) sent(r repository) map[string]string {
	root := os.DirFS(string(r))
	text, err := fs.ReadFile(root, l.dockerfile+".dockerignore")
	if err != nil {
		text, _ = fs.ReadFile(root, filepath.Join(l.context, ".dockerignore"))
	}
	matcher := Must(patternmatcher.New(Must(ignorefile.ReadAll(strings.NewReader(string(text))))))
	sent, folders := map[string]string{"": string(Must(fs.ReadFile(root, l.dockerfile)))}, map[string]patternmatcher.MatchInfo{}
	inContext := Must(fs.Sub(root, l.context))
	Expect(fs.WalkDir(inContext, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		} else if entry.Name() == ".git" {
			return fs.SkipDir
		}
		var leftOut bool
		if leftOut, folders[name], err = matcher.MatchesUsingParentResults(name, folders[filepath.Dir(name)]); !leftOut {
			data, _ := fs.ReadFile(inContext, name)
			if target, err := fs.ReadLink(inContext, name); err == nil {
				data = []byte(target)
			}
			sent[name] = fmt.Sprint(Must(entry.Info()).Mode()&(fs.ModeType|0o100), string(data))
		}
		return err
	})).To(Succeed())
	return sent
}

var (
	anyPath = rapid.Custom(func(t *rapid.T) string {
		folders := rapid.SliceOfN(rapid.SampledFrom([]string{"app", "app", "src", "é b"}), 0, 3).Draw(t, "folders")
		return strings.Join(append(folders, rapid.SampledFrom([]string{"a.go", "b.md", "keep.md"}).Draw(t, "file")), "/")
	})
	anyIgnoreFile = rapid.Custom(func(t *rapid.T) (text string) {
		for range rapid.IntRange(0, 4).Draw(t, "patterns") {
			steps := rapid.SliceOfN(rapid.SampledFrom([]string{"app", "src", "é b", "*", "**", "*.md", "keep.md", "[a-s]*", "lib"}), 1, 3).Draw(t, "steps")
			text += rapid.SampledFrom([]string{"", "", "/", "!"}).Draw(t, "start") + strings.Join(steps, "/") + "\n"
		}
		return text
	})
)

// edit changes the files in one way.
func (l layout) edit(t *rapid.T, r repository) {
	name := anyPath.Draw(t, "path")
	at := filepath.Join(string(r), name)
	switch rapid.SampledFrom([]string{"write", "write", "mode", "link", "remove", "rename", "submodule", "ignore", "own ignore", "Dockerfile"}).Draw(t, "edit") {
	case "write":
		_ = os.Remove(at)
		r.write(name, rapid.StringMatching(`[ab]\n`).Draw(t, "text"))
	case "mode":
		if info, err := os.Lstat(at); err == nil && info.Mode().IsRegular() {
			Expect(os.Chmod(at, info.Mode()^0o100)).To(Succeed())
		}
	case "link":
		_ = os.Remove(at)
		r.write(name+"@", rapid.SampledFrom([]string{"a.go", "../b.md", "/etc"}).Draw(t, "target"))
	case "remove":
		_ = os.Remove(at)
	case "rename":
		_ = os.Rename(at, filepath.Join(string(r), anyPath.Draw(t, "to")))
	case "submodule":
		inner := repository(filepath.Join(string(r), "app/lib"))
		inner.write(name, rapid.StringMatching(`[ab]\n`).Draw(t, "text"))
		inner.git("init")
		inner.commitAll()
	case "ignore":
		r.write(filepath.Join(l.context, ".dockerignore"), anyIgnoreFile.Draw(t, "patterns"))
	case "own ignore":
		r.write(l.dockerfile+".dockerignore", anyIgnoreFile.Draw(t, "patterns"))
	default:
		r.write(l.dockerfile, "FROM scratch\nCOPY . /"+rapid.StringMatching(`[ab]\n`).Draw(t, "text"))
	}
}

// commitAll also removes the folders that are left empty, as a new checkout would lack them.
func (r repository) commitAll() {
	r.git("add", "--all")
	r.git("commit", "--allow-empty", "--message", "Change")
	r.git("clean", "-d", "--force")
}

var _ = Describe("{{content}}", func() {
	It("is the same for a checkout and for every forge, and changes whenever what the builder gets does", func() {
		checks := flag.Lookup("rapid.checks").Value // Each case runs Git some fifty times, so there are fewer.
		DeferCleanup(checks.Set, checks.String())
		Expect(checks.Set(strconv.Itoa(max(1, Must(strconv.Atoi(checks.String()))/4)))).To(Succeed())
		sources, folder := startSources(), GinkgoT().TempDir()
		Property(func(t *rapid.T, g Gomega) {
			l := rapid.SampledFrom([]layout{{".", "Dockerfile"}, {"app", "app/Dockerfile"}, {"app", "docker/web"}, {".", "docker/web"}}).Draw(t, "layout")
			r := repository(Must(os.MkdirTemp(folder, "")))
			r.git("init")
			r.write("compose.yaml", fmt.Sprintf("services: {web: {build: {context: %s, dockerfile: %s}, ports: ['80:80']}}\n", l.context, Must(filepath.Rel(l.context, l.dockerfile))),
				l.dockerfile, "FROM scratch\nCOPY . /\n", "app/main", "\n", filepath.Join(l.context, ".dockerignore"), anyIgnoreFile.Draw(t, "patterns"))
			for _, name := range rapid.SliceOfN(anyPath, 4, 24).Draw(t, "files") {
				r.write(name, name+"\n")
			}
			var image string
			var sent map[string]string
			for range 3 {
				l.edit(t, r)
				r.commitAll()
				imageBefore, sentBefore := image, sent
				image, sent = Must(imageOf(r.open(false))), l.sent(r)
				g.Expect(r.imagesAtSources(sources)).To(HaveEach(image))
				if image == imageBefore {
					g.Expect(sent).To(Equal(sentBefore))
				}
			}
			clone := repository(Must(os.MkdirTemp(folder, "")))
			clone.git("clone", "--depth=1", "--config=core.autocrlf=true", "file://"+string(r), ".")
			converted := Must(compose.Convert(clone.open(false), compose.Options{Images: byContent}))
			g.Expect(converted.Builds).To(HaveExactElements(And(HaveField("Image", image), HaveField("FollowsCommit", false))))
		})
	})

	It("is the same for a checkout and for every forge where a name is not UTF-8", func() {
		r := newRepository("compose.yaml", "services: {web: {build: ., ports: ['80:80']}}", "Dockerfile", "FROM scratch", ".dockerignore", "**/*.md",
			"caf\xe9", "1", "a/caf\xe9.md", "1", "a/caf\xe8/b", "1", "a/caf\xe9/b", "2", "b/c", "", "c/d", "")
		Expect(r.imagesAtSources(startSources())).To(HaveEach(Must(imageOf(r.open(false)))))
	})

	It("passes on why Git refuses, as it does in a container for a checkout of another user's", func() {
		r := newRepository("compose.yaml", "services: {web: {build: ., ports: ['80:80']}}")
		GinkgoT().Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
		GinkgoT().Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
		GinkgoT().Setenv("GIT_CONFIG_NOSYSTEM", "1")
		Expect(imageOf(r.open(false))).Error().To(MatchError(And(ContainSubstring("safe.directory"), Not(ContainSubstring("Commit something")))))
	})

	It("needs a commit", func() {
		r := repository(GinkgoT().TempDir())
		r.write("compose.yaml", "services: {web: {build: ., ports: ['80:80']}}")
		r.git("init")
		Expect(imageOf(r.open(false))).Error().To(MatchError(ContainSubstring("Commit something")))
	})
})

var _ = Describe("{{content}} of a checkout that differs from its commit", func() {
	var r repository
	var committed string
	BeforeEach(func() {
		r = newRepository("compose.yaml", "services: {web: {build: {context: app, dockerfile: ../Dockerfile}, ports: ['80:80']}}\n", "Dockerfile", "FROM scratch\n",
			".gitignore", "dist\n.env\nnode_modules\n", "app/.dockerignore", "**/*.md\nnode_modules\n", "app/main.go", "1\n", "app/README.md", "1\n")
		committed = Must(imageOf(r.open(false)))
	})
	addSubmodule := func() {
		r.git("-c", "protocol.file.allow=always", "submodule", "add", string(newRepository("lib.go", "1")), "app/lib")
		r.commit()
		committed = Must(imageOf(r.open(false)))
	}

	DescribeTable("is refused for CI, and named apart for a laptop", func(edit func(), words string) {
		edit()
		Expect(imageOf(r.open(false))).Error().To(MatchError(ContainSubstring(words)))
		own := Must(imageOf(r.open(true)))
		Expect(own).To(HavePrefix(committed + "-changed-"))
		Expect(imageOf(r.open(true))).To(Equal(own))
		Expect(Must(compose.Convert(r.open(false), compose.Options{Images: byContent})).Spec.Image).To(BeEquivalentTo(committed))
	},
		Entry("for an edit", func() { r.write("app/main.go", "2\n") }, `"app/main.go", which differs`),
		Entry("for a mode", func() { Expect(os.Chmod(string(r)+"/app/main.go", 0o755)).To(Succeed()) }, `"app/main.go", which differs`),
		Entry("for a deletion", func() { r.git("rm", "app/main.go") }, `"app/main.go", which differs`),
		Entry("for an edit that Git was told to overlook", func() {
			r.git("update-index", "--assume-unchanged", "app/main.go")
			r.write("app/main.go", "2\n")
		}, `"app/main.go", which differs`),
		Entry("for the Dockerfile", func() { r.write("Dockerfile", "FROM other") }, `"Dockerfile", which differs`),
		Entry("for a new .dockerignore", func() { r.write("Dockerfile.dockerignore", "*") }, `"Dockerfile.dockerignore", which is not committed`),
		Entry("for a new file", func() { r.write("app/new/a.go", "") }, `"app/new/a.go", which is not committed`),
		Entry("for a file that is only staged", func() { r.write("app/a.go", ""); r.git("add", ".") }, `"app/a.go", which is not committed`),
		Entry("for a file that only Git ignores", func() { r.write("app/dist/a.js", "") }, `"app/dist/a.js", which is not committed`),
		Entry("for an edit in a submodule", func() { addSubmodule(); r.write("app/lib/lib.go", "2") }, `"app/lib/lib.go", which differs`),
		Entry("for a submodule at another commit", func() { addSubmodule(); (r + "/app/lib").commit("lib.go", "2") }, `"app/lib/lib.go", which differs`),
		Entry("for a submodule that is not there", func() { addSubmodule(); r.git("submodule", "deinit", "--all") }, "git submodule update"),
		Entry("for a pointer of Git LFS", func() {
			r.write("app/model.bin", change.LFSPointer+"oid sha256:0\nsize 1\n")
			r.commit(".gitattributes", "*.bin filter=lfs\n")
			committed = string(Must(compose.Convert(r.open(false), compose.Options{Images: byContent})).Spec.Image)
		}, "git lfs pull"),
	)

	It("stays the commit's while the builder gets none of the differences", func() {
		r.write("app/README.md", "2", "app/node_modules/a/b.js", "", "app/new/a.md", "", "other/a.go", "", ".env", "KEY=1")
		Expect(imageOf(r.open(false))).To(Equal(committed))
		Expect(imageOf(r.open(true))).To(Equal(committed))
	})

	It("notices an edit that is made once the image has its name", func() {
		files := r.open(true)
		build := Must(compose.Convert(files, compose.Options{Images: byContent})).Builds[0]
		r.commit("app/README.md", "2")
		Expect(files.Recheck(build.Committed)).To(Succeed())
		r.commit("app/main.go", "2")
		Expect(files.Recheck(build.Committed)).To(MatchError(ContainSubstring(`"app/main.go" has changed`)))
	})

	It("gets a new name on a laptop for each edit", func() {
		r.write("app/main.go", "22")
		first := Must(imageOf(r.open(true)))
		r.write("app/main.go", "333")
		Expect(imageOf(r.open(true))).NotTo(Equal(first))
	})

	It("lets CI generate what the Dockerfile copies by name, and then follows the commit", func() {
		r.commit("Dockerfile", "FROM scratch\nCOPY dist/*.js /\n")
		r.write("app/dist/a.js", "")
		first := Must(imageOf(r.open(false)))
		Expect(r.imagesAtSources(startSources())).To(HaveEach(first))
		Expect(imageOf(r.open(true))).To(HavePrefix(first + "-changed-"))
		r.commit("elsewhere/a.ts", "")
		Expect(imageOf(r.open(false))).NotTo(Equal(first))
	})
})
