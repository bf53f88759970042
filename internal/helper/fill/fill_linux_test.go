package fill

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	. "neuralops.ca/preview-operator/test/harness"
)

// tree holds files by their paths. A content that starts with -> is a link's target.
type tree map[string]string

func (t tree) write(folder string) string {
	Expect(os.MkdirAll(folder, 0o755)).To(Succeed())
	for name, text := range t {
		name = filepath.Join(folder, name)
		Expect(os.MkdirAll(filepath.Dir(name), 0o755)).To(Succeed())
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			Expect(os.Symlink(target, name)).To(Succeed())
		} else {
			Expect(os.WriteFile(name, []byte(text), 0o644)).To(Succeed())
			Expect(os.Chtimes(name, time.Unix(1, 0), time.Unix(1, 0))).To(Succeed()) // As in a reproducible image.
		}
	}
	return folder
}

func read(folder string) tree {
	found := tree{}
	Expect(filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if inside := Must(filepath.Rel(folder, name)); err != nil || entry.IsDir() {
			return err
		} else if entry.Type() == fs.ModeSymlink {
			found[inside] = "->" + Must(os.Readlink(name))
		} else {
			found[inside] = string(Must(os.ReadFile(name)))
		}
		return nil
	})).To(Succeed())
	return found
}

// site is a volume, and the versions that start on it.
type site struct {
	top, data  string
	generation int64
}

func newSite() *site {
	top := GinkgoT().TempDir()
	return &site{top: top, data: top + "/data"}
}

// next is the task of a new version.
func (s *site) next(kind Kind, files tree, changes ...func(*Task)) Task {
	s.generation++
	t := start("app", s.generation)
	t.Kind, t.Top, t.From, t.UID, t.GID = kind, s.top, files.write(fmt.Sprint(s.top, "/source", s.generation)), uint32(os.Geteuid()), uint32(os.Getegid())
	for _, change := range changes {
		change(&t)
	}
	return t
}

func succeed(tasks ...Task) {
	GinkgoHelper()
	Expect(Do(tasks).Failure).To(BeEmpty())
}

// doWithoutCapabilities has modes count even where the tests run as root. Its thread ends with its goroutine.
func doWithoutCapabilities(task Task) Outcome {
	done := make(chan Outcome)
	go func() {
		runtime.LockOSThread()
		var none [2]unix.CapUserData
		if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
			done <- Outcome{Failure: err.Error()}
			return
		}
		done <- Do([]Task{task})
	}()
	return <-done
}

func modeOf(name string) fs.FileMode { return Must(os.Lstat(name)).Mode() &^ fs.ModeType }

var _ = Describe("A volume", func() {
	var s *site
	BeforeEach(func() { s = newSite() })

	It("starts with the image's modes, times, links, holes and attributes", func() {
		files := tree{"bin/tool": "tool", "latest": "->bin/tool", "outside": "->/etc/passwd", "caf\xe9": "no UTF-8"}
		t := s.next(Fill, files)
		Expect(os.Chmod(t.From+"/bin/tool", 0o755|fs.ModeSetuid)).To(Succeed())
		Expect(os.Chmod(t.From, 0o750)).To(Succeed())
		Expect(os.Link(t.From+"/bin/tool", t.From+"/twin")).To(Succeed())
		Expect(unix.Mkfifo(t.From+"/pipe", 0o644)).To(Succeed())
		Expect(os.WriteFile(t.From+"/sparse", []byte("start"), 0o644)).To(Succeed())
		Expect(os.Truncate(t.From+"/sparse", 1<<40)).To(Succeed())
		attributes := unix.Setxattr(t.From+"/twin", "user.kind", []byte("tool"), 0)
		Expect(os.Chmod(s.top, 0o775|fs.ModeSetgid)).To(Succeed())
		succeed(t)

		Expect(modeOf(s.data)).To(Equal(fs.FileMode(0o750)))
		Expect(modeOf(s.top)).To(Equal(0o775|fs.ModeSetgid), "or the kubelet would give every file to the pod's group")
		tool := Must(os.Stat(s.data + "/bin/tool"))
		Expect(tool).To(And(HaveField("Mode()", 0o755|fs.ModeSetuid), HaveField("ModTime()", time.Unix(1, 0))))
		Expect(os.SameFile(tool, Must(os.Stat(s.data+"/twin")))).To(BeTrue())
		_, err := unix.Getxattr(s.data+"/twin", "user.kind", nil)
		Expect(err == nil).To(Equal(attributes == nil), "where the file system has attributes")
		Expect(os.Stat(s.data + "/sparse")).To(And(HaveField("Size()", BeEquivalentTo(1<<40)), HaveField("Sys().Blocks", BeNumerically("<", 1000))))

		succeed(s.next(Fill, files))
		Expect(read(s.data)).To(Equal(files), "all of it is known as the helper's own")
	})

	DescribeTable("with no source has the mode", func(kind Kind, mode fs.FileMode) {
		succeed(s.next(kind, nil, func(t *Task) { t.From += "/missing" }))
		Expect(modeOf(s.data) &^ 0o020).To(Equal(mode &^ 0o020)) // Without root, the group may write in root's place.
	},
		Entry("of a folder of root's", Fill, fs.FileMode(0o755)),
		Entry("of a bound folder", Copy, fs.FileMode(0o777)),
		Entry("of /tmp", Temporary, 0o777|fs.ModeSticky),
	)

	It("starts empty at a path where the runtime mounts something", func() {
		succeed(s.next(Fill, nil, func(t *Task) { t.From = "/dev" }))
		Expect(os.ReadDir(s.data)).To(BeEmpty())
	})

	old, fresh := tree{"index": "1", "old/page": "1", "same": "="}, tree{"index": "2", "new/page": "2", "same": "="}
	DescribeTable("gets a new image's files", func(replaced bool, meanwhile func()) {
		points := func(t *Task) { t.Points = []Point{{Path: "data/mounted/file", IsFile: true}} }
		succeed(s.next(Fill, old, points))
		meanwhile()
		before := read(s.data)
		succeed(s.next(Fill, fresh, points))
		if replaced {
			Expect(read(s.data)).To(And(HaveKeyWithValue("index", "2"), HaveKey("new/page")))
			Expect(s.data + "/old").NotTo(BeAnExistingFile())
		} else {
			Expect(read(s.data)).To(Equal(before))
		}
	},
		Entry("if nothing has written to it", true, func() {}),
		Entry("if a mode has changed", true, func() { Expect(os.Chmod(s.data+"/index", 0o600)).To(Succeed()) }),
		Entry("if something was mounted in it", true, func() { tree{"mounted/file": ""}.write(s.data) }),
		Entry("not if a file was added", false, func() { tree{"old/upload": ""}.write(s.data) }),
		Entry("not if one has changed, with its size and time", false, func() { tree{"same": "!"}.write(s.data) }),
		Entry("not if one was removed", false, func() { Expect(os.Remove(s.data + "/same")).To(Succeed()) }),
		Entry("not if the record is damaged", false, func() { tree{".preview/history": "{"}.write(s.top) }),
	)

	It("is never touched if it had data before", func() {
		tree{"rows": "mine"}.write(s.data)
		Expect(os.Chmod(s.data, 0o700)).To(Succeed())
		succeed(s.next(Fill, old))
		Expect(read(s.data)).To(Equal(tree{"rows": "mine"}))
		Expect(modeOf(s.data)).To(Equal(fs.FileMode(0o700)))
	})

	It("keeps the modes that an entry point has set", func() {
		succeed(s.next(Fill, old))
		Expect(os.Chmod(s.data, 0o700)).To(Succeed())
		Expect(os.Chmod(s.data+"/index", 0o600)).To(Succeed())
		succeed(s.next(Fill, fresh))
		Expect([]fs.FileMode{modeOf(s.data), modeOf(s.data + "/index")}).To(Equal([]fs.FileMode{0o700, 0o600}))
	})

	It("follows a commit file by file", func() {
		succeed(s.next(Copy, tree{"changed": "1", "dropped": "1", "edited": "1", "edited and dropped": "1", "deleted": "1", "becomes/a file": "1", "becomes a": "1"}))
		tree{"edited": "mine", "edited and dropped": "mine", "added": "mine", "placeholder": ""}.write(s.data)
		Expect(os.Remove(s.data + "/deleted")).To(Succeed())
		succeed(s.next(Copy, tree{"changed": "2", "edited": "2", "added": "2", "deleted": "1", "becomes": "2", "becomes a/folder": "2", "placeholder": "2"}))
		Expect(read(s.data)).To(Equal(tree{
			"changed": "2", "edited": "mine", "edited and dropped": "mine", "added": "mine", "becomes": "2", "becomes a/folder": "2", "placeholder": "2",
		}))
		Expect(Must(os.Stat(s.data + "/changed")).ModTime()).To(BeTemporally(">", time.Unix(1, 0)))
	})

	It("has the files of two sources, each for as long as one has it", func() {
		commit := func(php, web tree) {
			first, second := s.next(Copy, php, against("web")), s.next(Copy, web, against("app"))
			second.Workload, second.Generation = "web", first.Generation
			succeed(first, second)
		}
		commit(tree{"index": "1", "vendor": "1", "gone": "1", "moved": "1"}, tree{"index": "1", "gone": "1", "logo": "1"})
		commit(tree{"index": "2", "vendor": "1"}, tree{"index": "2", "moved": "1", "logo": "1"})
		Expect(read(s.data)).To(Equal(tree{"index": "2", "vendor": "1", "moved": "1", "logo": "1"}))
	})

	Describe("with a part that has a source of its own", func() {
		// version gives the tasks of a commit that has these posts beside its main folder.
		version := func(kind Kind, posts ...string) []Task {
			tasks := []Task{s.next(Copy, tree{"index": "1"}, stopsFirst)}
			for _, name := range posts {
				part := tasks[0]
				part.Kind, part.Place, part.From = kind, "data/"+name, tree{"text": name}.write(part.From+name)
				tasks[0].Points, tasks = append(tasks[0].Points, Point{Path: part.Place}), append(tasks, part)
			}
			return tasks
		}

		It("loses that part with its source, and has it again when that version returns", func() {
			first := version(Copy, "kept", "dropped", "edited")
			succeed(first...)
			tree{"edited/text": "mine"}.write(s.data)
			succeed(version(Copy, "kept")...)
			Expect(read(s.data)).To(Equal(tree{"index": "1", "kept/text": "kept", "edited/text": "mine"}))
			succeed(first...)
			Expect(read(s.data)).To(Equal(tree{"index": "1", "kept/text": "kept", "dropped/text": "dropped", "edited/text": "mine"}))
		})

		It("keeps one that an image has filled, which may be data", func() {
			succeed(version(Fill, "rows")...)
			succeed(version(Fill)...)
			Expect(read(s.data)).To(HaveKey("rows/text"))
		})
	})

	It("lets any user write to a bound file, but for one that MySQL would then ignore", func() {
		t := s.next(Copy, tree{"cache/page": "", "my.cnf": "", "seed.sh": ""}, func(t *Task) { t.IsOpen = true })
		Expect(os.Chmod(t.From+"/seed.sh", 0o700)).To(Succeed())
		succeed(t)
		for name, mode := range map[string]fs.FileMode{"cache": 0o777, "cache/page": 0o666, "my.cnf": 0o644, "seed.sh": 0o777} {
			Expect(modeOf(filepath.Join(s.data, name))).To(Equal(mode), name)
		}
	})

	It("takes one file, leaves out what is hidden, and makes mount points", func() {
		one := s.next(Copy, tree{"file": "rows"}, func(t *Task) { t.From, t.File = t.From+"/file", "app.db" })
		succeed(one, s.next(Copy, tree{"modules/large": "", "main": "1"}, func(t *Task) {
			t.Except, t.Points = []string{"modules"}, []Point{{Path: "data/app.db"}, {Path: "data/modules", Make: true}, {Path: "data/etc/key", IsFile: true, Make: true}}
		}))
		Expect(read(s.data)).To(Equal(tree{"app.db": "rows", "main": "1", "etc/key": ""}))
		Expect(s.data + "/modules").To(BeADirectory())
	})

	It("lets no link of a workload's lead the helper elsewhere", func() {
		elsewhere := tree{"page": "1", "dropped": "1"}
		succeed(s.next(Copy, tree{"site/page": "1", "site/dropped": "1"}))
		Expect(os.RemoveAll(s.data + "/site")).To(Succeed())
		tree{"site": "->../elsewhere"}.write(s.data)
		elsewhere.write(s.top + "/elsewhere")
		succeed(s.next(Copy, tree{"site/page": "2", "site/new": "2"}, func(t *Task) { t.Points = []Point{{Path: "data/site/point", IsFile: true, Make: true}} }))
		succeed(s.next(Copy, tree{"page": "3"}, func(t *Task) { t.Place = "data/site" }))
		Expect(read(s.top + "/elsewhere")).To(Equal(elsewhere))
	})

	Describe("that a workload has closed to a helper without root", func() {
		closeFolder := func(name string, mode fs.FileMode) {
			Expect(os.Chmod(name, mode)).To(Succeed())
			DeferCleanup(os.Chmod, name, fs.FileMode(0o755))
		}

		It("gets the other files, and the rest once it is open again", func() {
			succeed(s.next(Copy, tree{"index": "1", "cache/changed": "1", "cache/dropped": "1"}))
			closeFolder(s.data+"/cache", 0o555)
			files := tree{"index": "2", "cache/changed": "2", "cache/new": "2"}
			Expect(doWithoutCapabilities(s.next(Copy, files))).To(And(HaveField("Failure", ""), HaveField("Shortfall", ContainSubstring("cache/dropped"))))
			Expect(read(s.data)).To(Equal(tree{"index": "2", "cache/changed": "1", "cache/dropped": "1"}))

			Expect(os.Chmod(s.data+"/cache", 0o755)).To(Succeed())
			succeed(s.next(Copy, files))
			Expect(read(s.data)).To(And(HaveKeyWithValue("cache/changed", "2"), HaveKey("cache/new")))
		})

		DescribeTable("keeps no pod from starting", func(kind Kind, shortfall OmegaMatcher) {
			succeed(s.next(kind, old))
			closeFolder(s.data, 0)
			Expect(doWithoutCapabilities(s.next(kind, fresh))).To(And(HaveField("Failure", ""), HaveField("Shortfall", shortfall)))
		},
			Entry("if it is a database's", Fill, BeEmpty()),
			Entry("if it is a bound folder", Copy, HavePrefix("update ")),
		)
	})

	DescribeTable("stays empty, and the helper says why,", func(files tree, from, file, why string) {
		outcome := Do([]Task{s.next(Copy, files, func(t *Task) { t.From, t.File, t.Volume = t.From+from, file, "site" })})
		Expect(outcome).To(And(HaveField("Failure", ContainSubstring(why)), HaveField("Volume", "site")))
		Expect(read(s.data)).To(BeEmpty())
		Expect(filepath.Glob(s.top + "/.preview/stage*")).To(BeEmpty())
	},
		Entry("if the folders are too deep", tree{"first": "", strings.Repeat("a/", maxDepth) + "file": ""}, "", "", "folders deep"),
		Entry("if the source leads out of the image", tree{"link": "->/etc/hosts"}, "/link", "file", "no part of the image"),
		Entry("if a folder is a file", tree{"file": ""}, "/file", "", "is not a folder"),
		Entry("if a file is a folder", tree{"folder/file": ""}, "/folder", "file", "is not a file"),
		Entry("if a file is missing", nil, "/missing", "file", "no such file"),
	)
})
