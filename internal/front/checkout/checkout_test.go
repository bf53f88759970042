package checkout_test

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/checkout"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestCheckout(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Checkout")
}

// repository is the folder of a Git repository.
type repository string

func newRepository(files ...string) repository {
	r := repository(GinkgoT().TempDir())
	r.git("init")
	r.commit(files...)
	return r
}

func (r repository) git(args ...string) string {
	return Run("git", append([]string{"-C", string(r), "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
}

// write takes pairs of a path and its content. A path that ends in * is executable, and one in @ a link.
func (r repository) write(files ...string) {
	for ; len(files) > 0; files = files[2:] {
		path := filepath.Join(string(r), strings.TrimRight(files[0], "*@"))
		Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		if strings.HasSuffix(files[0], "@") {
			Expect(os.Symlink(files[1], path)).To(Succeed())
		} else {
			Expect(os.WriteFile(path, []byte(files[1]), map[bool]os.FileMode{true: 0o700, false: 0o600}[strings.HasSuffix(files[0], "*")])).To(Succeed())
		}
	}
}

func (r repository) commit(files ...string) {
	r.write(files...)
	r.git("add", ".")
	r.git("commit", "--message", "Change")
}

func (r repository) open(withChanges bool) checkout.Checkout {
	return checkout.New(context.Background(), string(r), withChanges)
}

// push gives the digest of a folder's image, and the mode and content of each file and link in it.
func push(from checkout.Checkout, image compose.FolderImage) (digest string, files map[string]string, err error) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	image.Image = server.Listener.Addr().String() + "/files:1"
	if err := from.Push(image); err != nil {
		return "", nil, err
	}
	found := Must(remote.Get(Must(name.ParseReference(image.Image))))
	archive, files := tar.NewReader(mutate.Extract(Must(found.Image()))), map[string]string{}
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if header.Typeflag != tar.TypeDir {
			files[header.Name] = fmt.Sprintf("%o %s%s", header.Mode, header.Linkname, Must(io.ReadAll(archive)))
		}
	}
	return found.Digest.String(), files, nil
}

func filesOf(from checkout.Checkout, image compose.FolderImage) map[string]string {
	GinkgoHelper()
	_, files, err := push(from, image)
	Expect(err).NotTo(HaveOccurred())
	return files
}

var _ = Describe("A folder image", func() {
	var r repository
	site := compose.FolderImage{Source: "site", Omitted: []string{"site/key"}, Private: []string{"site/settings"}}
	committedFiles := func() map[string]string {
		return map[string]string{"files/ a.html": "644 page", "files/bin/run": "755 #!", "files/link": "777 bin/run", "files/.env": "644 A=1", "files/settings": "644 B=1", "files/empty": "644 "}
	}
	BeforeEach(func() {
		r = newRepository(".gitignore", "*.log", "site/ a.html", "page", "site/bin/run*", "#!", "site/link@", "bin/run", "site/key", "secret", "site/.env", "A=1", "site/settings", "B=1", "site/empty", "")
	})

	It("has the commit's files, modes and links, and is the same from any clone", func() {
		clone := repository(GinkgoT().TempDir())
		clone.git("clone", "--depth=1", "file://"+string(r), ".")
		r.write("site/ a.html", "changed", "site/a.log", "ignored", "site/new", "untracked")
		digest, files, err := push(r.open(false), site)
		Expect(files, err).To(Equal(committedFiles()))
		again, _, err := push(clone.open(true), site)
		Expect(again, err).To(Equal(digest))
	})

	It("takes the changes to tracked files if asked to, but none to an env file, and no other file", func() {
		unchanged := Must(r.open(true).GitEntries("site", site.Private))
		r.write("site/a.log", "ignored", "site/new", "untracked", "site/.env", "A=mine", "site/settings", "B=mine")
		Expect(r.open(true).GitEntries("site", site.Private)).To(Equal(unchanged))

		r.write("site/ a.html", "changed", "site/added", "staged", "site/key", "mine")
		r.git("add", "site/added")
		Expect(os.Remove(filepath.Join(string(r), "site/link"))).To(Succeed())
		want := committedFiles()
		want["files/ a.html"], want["files/added"] = "644 changed", "644 staged"
		delete(want, "files/link")
		Expect(filesOf(r.open(true), site)).To(Equal(want))
		Expect(r.open(true).GitEntries("site", site.Private)).NotTo(Equal(unchanged))
		Expect(r.open(true).Untracked("site")).To(ConsistOf("site/new"))
	})

	It("lacks a file that Git no longer tracks, whatever lies at its path", func() {
		elsewhere := newRepository("run", "private")
		r.git("rm", "--cached", "site/empty")
		Expect(os.RemoveAll(filepath.Join(string(r), "site/bin"))).To(Succeed())
		r.write(".gitignore", "empty", "site/empty", "private", "site/bin@", string(elsewhere))
		want := committedFiles()
		delete(want, "files/empty")
		delete(want, "files/bin/run")
		Expect(filesOf(r.open(true), site)).To(Equal(want))
	})

	It("holds one file, or the whole project", func() {
		Expect(filesOf(r.open(false), compose.FolderImage{Source: "site/bin/run"})).To(Equal(map[string]string{"files": "755 #!"}))
		Expect(filesOf(r.open(false), compose.FolderImage{Source: "."})).To(And(HaveKey("files/.gitignore"), HaveKey("files/site/bin/run"), HaveLen(8)))
	})

	It("is named by the entries that a forge lists", func() {
		Expect(r.open(true).GitEntries("site", nil)).To(ContainElement(change.GitEntry{Name: "bin", Mode: "040000", ID: r.git("rev-parse", "HEAD:site/bin")}))
	})

	It("has a submodule's files, and is refused without them", func() {
		r.git("-c", "protocol.file.allow=always", "submodule", "add", string(newRepository("a.css", "style")), "site/theme")
		r.commit()
		Expect(filesOf(r.open(false), site)).To(HaveKeyWithValue("files/theme/a.css", "644 style"))
		r.git("submodule", "deinit", "--all")
		Expect(push(r.open(false), site)).Error().To(MatchError(ContainSubstring("git submodule update")))
	})

	It("has the content of a file in Git LFS, and is refused without it", func() {
		r.commit("site/logo", fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize 7\n", sha256.Sum256([]byte("picture"))))
		Expect(push(r.open(false), site)).Error().To(MatchError(ContainSubstring("git lfs pull")))
		r.write("site/logo", "picture")
		Expect(filesOf(r.open(false), site)).To(HaveKeyWithValue("files/logo", "644 picture"))
	})
})
