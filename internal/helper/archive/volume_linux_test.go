package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
	"neuralops.ca/preview-operator/internal/helper/fill"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A restored volume", func() {
	var s site
	BeforeEach(func() { s = newSite() })

	It("has the owners, modes, times, links, holes and attributes of the saved one", func() {
		for _, name := range []string{"data/bin/tool", "data/caf\xe9 \n", "data/" + strings.Repeat("n", 255), "data/locked/in", "data/sparse", ".preview/history"} {
			put(s.from+"/"+name, name)
		}
		data := s.from + "/data/"
		put(data+"empty", "")
		put(data+"large", strings.Repeat("0123456789", 100_000))
		sparse := Must(os.OpenFile(data+"sparse", os.O_WRONLY, 0))
		Must(sparse.WriteAt([]byte("middle"), 1<<32))
		Expect(errors.Join(
			sparse.Truncate(1<<40), sparse.Close(), os.Mkdir(data+"tmp", 0o755), unix.Mkfifo(data+"pipe", 0o640),
			os.Symlink("/etc/passwd", data+"outside"), os.Symlink("../"+strings.Repeat("far/", 200), data+"far"),
			os.Link(data+"bin/tool", data+"twin"), os.Link(data+"bin/tool", data+"locked/triplet"), os.Link(data+"outside", data+"outside-too"),
			os.Chtimes(data+"empty", time.Unix(-5, 0), time.Unix(-5, 7)),
		)).To(Succeed())
		// Only root can give files away, and not every file system has attributes. The two volumes must be alike either way.
		_, _ = os.Chown(data+"twin", 999, 3_000_000_000), os.Lchown(data+"outside", 33, 33)
		_, _ = unix.Setxattr(data+"twin", "user.a=b", []byte("\x00\n"), 0), unix.Setxattr(data+"locked", "user.a=b", nil, 0)
		for name, mode := range map[string]uint32{"twin": 0o4555, "bin": 0o2750, "tmp": 0o1777, "locked": 0o500} {
			Expect(unix.Chmod(data+name, mode)).To(Succeed())
		}

		sent, fetched := s.send(1), s.fetch()
		Expect(sent).To(beCopied())
		Expect(fetched).To(Equal(sent))
		Expect(sent.Bytes[key]).To(BeNumerically("~", 1_500_000, 500_000))
		Expect(describe(s.to)).To(Equal(describe(s.from)))
		restored, middle := Must(os.Open(s.to+"/data/sparse")), make([]byte, 7)
		defer restored.Close()
		Must(restored.ReadAt(middle, 1<<32-1))
		Expect(string(middle)).To(Equal("\x00middle"))
		Expect(Must(restored.Stat()).Size()).To(BeEquivalentTo(1 << 40))
	})

	It("lacks only sockets, lost+found, and what a killed fill had staged", func() {
		for _, name := range []string{"lost+found/1", ".preview/stage-0/a", "data/lost+found/1"} {
			put(s.from+"/"+name, "")
		}
		Expect(unix.Mknod(s.from+"/socket", unix.S_IFSOCK|0o600, 0)).To(Succeed())
		put(s.to+"/lost+found/own", "")
		Expect(s.send(1)).To(beCopied())
		Expect(s.fetch()).To(beCopied())
		Expect(describe(s.to)).To(And(HaveLen(6), HaveKey("lost+found/own"), HaveKey("data/lost+found/1"), HaveKey(".preview")))
	})

	It("keeps the mark by which the kubelet knows that its modes need no change", func() {
		Expect(errors.Join(unix.Chmod(s.from, 0o700), unix.Chmod(s.to, 0o2775))).To(Succeed())
		_ = os.Chown(s.from, 999, 999)
		before := Must(disk.Folder(unix.AT_FDCWD).Find(s.to))
		Expect(restoreInto(s.to, packed(s.from))).To(Succeed())
		after := Must(disk.Folder(unix.AT_FDCWD).Find(s.to))
		Expect([]uint32{after.Gid, after.Mode & 0o2770}).To(Equal([]uint32{before.Gid, 0o2770}))
	})

	It("is marked as unfinished until the disk has all of it", func() {
		put(s.from+"/data/a", "a")
		var atSync map[string]string
		DeferCleanup(func() { syncVolume = unix.Syncfs })
		syncVolume = func(int) error { atSync = describe(s.to); return unix.EIO }
		Expect(restoreInto(s.to, packed(s.from))).To(MatchError(ContainSubstring("input/output error")))
		Expect(atSync).To(HaveKeyWithValue("data/a", describe(s.from)["data/a"]))
		Expect(s.to + "/" + unfinished).To(BeADirectory())
	})

	It("is started over, with no root, wherever the try before was cut", func() {
		put(s.from+"/data/locked/a", "a")
		put(s.from+"/other/b", "b")
		Expect(errors.Join(os.Link(s.from+"/other/b", s.from+"/data/c"), os.Chmod(s.from+"/data/locked", 0o500))).To(Succeed())
		whole := packed(s.from)
		for length := 0; length < len(whole); length += 1 + min(255, max(0, len(whole)-length-20)) {
			Expect(withoutCapabilities(func() error { return restoreInto(s.to, whole[:length]) })).To(MatchError("the archive is cut short"), "at %d", length)
			Expect(s.to + "/" + unfinished).To(BeADirectory())
		}
		Expect(withoutCapabilities(func() error { return restoreInto(s.to, whole) })).To(Succeed())
		Expect(describe(s.to)).To(Equal(describe(s.from)))
	})

	It("is left alone by a fetcher that comes late", func() {
		put(s.from+"/data/a", "a")
		Expect(s.send(1)).To(beCopied())
		first := s.fetch()
		Expect(s.fetch()).To(And(beCopied(), Equal(first)))

		put(s.to+"/data/a", "what a workload wrote")
		written := describe(s.to)
		Expect(s.fetch()).To(fail(Unwritable, `already holds files, and "data/a" is not as in the snapshot`))
		Expect(describe(s.to)).To(Equal(written))
	})

	It("comes out whole of several fetchers at once", func() {
		for _, name := range strings.Fields("a b c d e f g h") {
			put(s.from+"/data/"+name, strings.Repeat(name, 300_000))
		}
		Expect(s.send(1)).To(beCopied())
		client, outcomes := clientOf(s.store(false), s.to), make(chan Outcome)
		for range 4 {
			go func() { outcomes <- client.Fetch([]string{key}) }()
		}
		Expect([]Outcome{<-outcomes, <-outcomes, <-outcomes, <-outcomes}).To(HaveEach(beCopied()))
		Expect(describe(s.to)).To(Equal(describe(s.from)))
	})

	It("names the first file that it could not give away", func() {
		theirs := file("theirs")
		theirs.Uid = os.Geteuid() + 1
		volume := Must(lockTarget(s.to, &progress{}))
		defer volume.top.Close()
		Must(volume.prepare())
		Expect(withoutCapabilities(func() error {
			_, err := volume.restore(bytes.NewReader(seal(forge(theirs))))
			return err
		})).To(Succeed())
		Expect(volume.shortfall).To(HavePrefix(`give "theirs" to user`))
	})

	It("takes the new preview's files over those of a later generation, and keeps what a workload wrote", func() {
		bring := func(top, app string, generation int64) {
			commit := GinkgoT().TempDir()
			put(commit+"/code", app)
			put(commit+"/settings", app)
			Expect(fill.Do([]fill.Task{
				{Kind: fill.Follow, Top: top, Place: "data/site", From: commit, App: app, Generation: generation, Digest: app},
				{Kind: fill.Fill, Top: top, Place: "data/assets", From: commit, App: app, Generation: generation, Digest: app},
			}).Failure).To(BeEmpty())
		}
		// A fill clears the umask of its process.
		DeferCleanup(func(before int) { unix.Umask(before) }, unix.Umask(0))
		bring(s.from, "baseline", 9)
		put(s.from+"/data/site/settings", "written")
		Expect(restoreInto(s.to, packed(s.from))).To(Succeed())
		bring(s.to, "request", 1)
		for name, text := range map[string]string{"site/code": "request", "site/settings": "written", "assets/code": "request"} {
			Expect(os.ReadFile(s.to+"/data/"+name)).To(BeEquivalentTo(text), name)
		}
	})

	It("can come from an archive of version 1", func() {
		Expect(restoreInto(s.to, Must(os.ReadFile("testdata/version-1.archive")))).To(Succeed())
		Expect(os.ReadFile(s.to + "/data/twin")).To(BeEquivalentTo("rows"))
		Expect(os.ReadFile(s.to + "/data/link")).To(BeEquivalentTo("rows"))
		Expect(os.ReadFile(s.to + "/data/sparse")).To(And(HaveLen(1<<20), HavePrefix("start\x00")))
	})
})

var _ = Describe("A volume that is saved", func() {
	It("fails with the name of a file that may not be read", func() {
		s := newSite()
		put(s.from+"/data/secret", "")
		Expect(os.Chmod(s.from+"/data/secret", 0)).To(Succeed())
		Expect(withoutCapabilities(func() error { return pack(s.from, io.Discard, &progress{}) })).To(
			And(HaveField("Kind", Unreadable), MatchError(HaveSuffix(`may not read "data/secret"`))))
	})

	It("fails, and stores nothing, if it is deeper than an archive may be", func() {
		s := newSite()
		put(s.from+strings.Repeat("/d", maxDepth), "")
		Expect(s.send(1)).To(beCopied())
		Expect(s.fetch()).To(beCopied())
		put(s.from+strings.Repeat("/e", maxDepth+1), "")
		Expect(s.send(2)).To(fail(Unreadable, "256 folders deep"))
		Expect(filepath.Glob(s.claim + "/2/*.archive")).To(BeEmpty())
	})
})

var hostile = map[string][]tar.Header{
	"a path upwards":                    {file("../outside")},
	"a path that turns upwards":         {folder("a"), file("a/../../outside")},
	"the folder above":                  {folder("..")},
	"an absolute path":                  {file("/outside")},
	"a second top":                      {folder(".")},
	"a path through a link":             {link(tar.TypeSymlink, "a", ".."), file("a/outside")},
	"a folder in a link's place":        {link(tar.TypeSymlink, "a", ".."), folder("a"), file("a/outside")},
	"a file in a link's place":          {link(tar.TypeSymlink, "a", "../outside"), file("a")},
	"a path into a folder that it left": {folder("a"), folder("b"), file("a/c")},
	"a hard link by path":               {link(tar.TypeLink, "a", "../outside")},
	"a path as a hard link's number":    {link(tar.TypeLink, "a", "", recordInode, "../../outside")},
	"a path as a file's number":         {file("a", recordInode, "../../new")},
	"a hard link to nothing":            {link(tar.TypeLink, "a", "", recordInode, "7")},
	"a character device":                {{Typeflag: tar.TypeChar, Name: "a"}},
	"a block device":                    {{Typeflag: tar.TypeBlock, Name: "a"}},
	"a device's mode":                   {{Typeflag: tar.TypeFifo, Name: "a", Mode: unix.S_IFBLK}},
	"the owner that means no change":    {{Typeflag: tar.TypeReg, Name: "a", Uid: 1<<32 - 1}},
	"the helper's mark":                 {file(unfinished)},
	"lost+found":                        {folder(lostAndFound)},
	"a name that is too long":           {file(strings.Repeat("n", 256))},
	"a negative length":                 {file("a", recordLength, "-1"), extent("0", 0)},
	"an extent beyond its file":         {file("a", recordLength, "10"), extent("8", 3), extent("10", 0)},
	"extents that overlap":              {file("a", recordLength, "10"), extent("0", 5), extent("4", 1), extent("10", 0)},
	"extents with no end":               {file("a", recordLength, "10"), extent("0", 5)},
	"an extent of no file":              {extent("0", 5)},
	"too many folders in one another": func() (headers []tar.Header) {
		for depth := range maxDepth + 1 {
			headers = append(headers, folder("d"+strings.Repeat("/d", depth)))
		}
		return headers
	}(),
}

var _ = Describe("A fetch refuses, and touches nothing beside its volume, an archive with", func() {
	for name, headers := range hostile {
		It(name, func() {
			s := newSite()
			put(filepath.Dir(s.to)+"/outside", "untouched")
			before := describe(filepath.Dir(s.to))
			put(s.stored(), string(seal(forge(headers...))))
			Expect(s.fetch()).To(fail(Damaged, "the archive is"))
			Expect(describe(filepath.Dir(s.to))).To(HaveKeyWithValue("outside", before["outside"]))
			Expect(os.ReadDir(filepath.Dir(s.to))).To(HaveLen(2))
			Expect(s.to + "/" + unfinished).To(BeADirectory())
		})
	}
})

var _ = Describe("An archive", func() {
	check := func(archive []byte) error {
		_, err := read(bytes.NewReader(archive), func(*reader, entry) error { return nil })
		return err
	}
	whole := seal(forge(folder("a"), tar.Header{Typeflag: tar.TypeReg, Name: "a/b", Size: 3}))

	It("is damaged by a change to any byte, or by one more", func() {
		Expect(check(whole)).To(Succeed())
		for i := range whole {
			changed := bytes.Clone(whole)
			changed[i] ^= 1
			Expect(check(changed)).To(HaveField("Kind", Damaged), "at %d", i)
		}
		Expect(check(append(bytes.Clone(whole), 0))).To(MatchError(ContainSubstring("after its end")))
	})

	It("of a later version is refused as such", func() {
		Expect(check(bytes.Replace(whole, []byte("1\n"), []byte("2\n"), 1))).To(MatchError(ContainSubstring("its version")))
	})
})

// FuzzRestore seals each input, so that no checksum hides what the reader makes of its entries.
func FuzzRestore(f *testing.F) {
	for _, headers := range hostile {
		f.Add(forge(headers[:min(len(headers), 5)]...))
	}
	f.Add(forge(folder("a"), file("a/b", recordInode, "1", recordLength, "9", recordAttribute+"757365722e61", "=b"), extent("2", 3), extent("9", 0),
		link(tar.TypeLink, "c", "", recordInode, "1"), link(tar.TypeSymlink, "d", "../outside"), tar.Header{Typeflag: tar.TypeFifo, Name: "e"}))
	syncVolume = func(int) error { return nil }
	f.Cleanup(func() { syncVolume = unix.Syncfs })
	f.Fuzz(func(t *testing.T, stream []byte) {
		g, around := NewWithT(t), t.TempDir()
		g.Expect(errors.Join(os.Mkdir(around+"/top", 0o755), os.WriteFile(around+"/outside", nil, 0o600))).To(Succeed())
		var before, after unix.Stat_t
		g.Expect(unix.Lstat(around+"/outside", &before)).To(Succeed())

		err := restoreInto(around+"/top", seal(stream))
		if _, mark := os.Lstat(around + "/top/" + unfinished); err == nil {
			g.Expect(mark).To(MatchError(fs.ErrNotExist))
		} else {
			g.Expect(err).To(BeAssignableToTypeOf(&Failure{}))
			g.Expect(mark).To(Succeed())
		}
		g.Expect(unix.Lstat(around+"/outside", &after)).To(Succeed())
		g.Expect(after).To(Equal(before))
		g.Expect(os.ReadDir(around)).To(HaveLen(2))
		g.Expect(empty(disk.Node{In: unix.AT_FDCWD, Name: around + "/top"})).To(Succeed())
	})
}
