package archive

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
	. "neuralops.ca/preview-operator/test/harness"
)

const key, token = "volume.rows", "the-token"

// site is a volume to save, a snapshot's claim, and a volume to restore.
type site struct{ from, claim, to string }

func newSite() site {
	top := GinkgoT().TempDir()
	s := site{from: top + "/from/" + key, claim: top + "/claim", to: top + "/to/" + key}
	for _, folder := range []string{s.from, s.claim, s.to} {
		Expect(os.MkdirAll(folder, 0o755)).To(Succeed())
	}
	// A test may leave a folder that only root could empty.
	DeferCleanup(func() error {
		folder := Must(disk.OpenFolder(top))
		defer folder.Close()
		return removeAll(folder)
	})
	return s
}

func put(name, text string) {
	GinkgoHelper()
	Expect(os.MkdirAll(filepath.Dir(name), 0o755)).To(Succeed())
	Expect(os.WriteFile(name, []byte(text), 0o644)).To(Succeed())
}

func (s site) store(takesUploads bool) http.Handler {
	return Must(Store{Folder: s.claim, Token: token, TakesUploads: takesUploads, Stall: time.Minute, Log: GinkgoWriter}.Handler())
}

func clientOf(store http.Handler, volume string) Client {
	server := httptest.NewServer(store)
	DeferCleanup(server.Close)
	return Client{Store: server.URL, Token: token, Mounts: filepath.Dir(volume), Patience: time.Minute, Stall: time.Minute, Log: GinkgoWriter}
}

func (s site) send(moment int64) Outcome {
	return clientOf(s.store(true), s.from).Send(moment, []string{key})
}
func (s site) fetch() Outcome { return clientOf(s.store(false), s.to).Fetch([]string{key}) }

// stored is the path of the archive of moment 1.
func (s site) stored() string { return s.claim + "/1/" + key + ".archive" }

func beCopied() types.GomegaMatcher {
	return And(HaveField("Failure", BeNil()), HaveField("Bytes", HaveKey(key)))
}

func fail(kind Kind, words string) types.GomegaMatcher {
	return HaveField("Failure", And(Not(BeNil()), HaveField("Kind", kind), HaveField("Volume", key), HaveField("Message", ContainSubstring(words))))
}

// describe gives all that a snapshot keeps of each node below a folder.
func describe(top string) map[string]string {
	found := map[string]string{}
	Expect(filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == top {
			return err
		}
		var stat unix.Stat_t
		Expect(unix.Lstat(name, &stat)).To(Succeed())
		text := fmt.Sprintf("%o %d:%d %v", stat.Mode, stat.Uid, stat.Gid, stat.Mtim)
		if entry.Type() == fs.ModeSymlink {
			text += " -> " + Must(os.Readlink(name))
		} else if entry.Type().IsRegular() && stat.Size < 1<<30 {
			text += fmt.Sprintf(" %d names, %d bytes, %x", stat.Nlink, stat.Size, disk.Sum(0, Must(os.ReadFile(name))))
		}
		value := make([]byte, 100)
		if length, err := unix.Lgetxattr(name, "user.a=b", value); err == nil {
			text += fmt.Sprintf(" attribute %q", value[:length])
		}
		found[Must(filepath.Rel(top, name))] = text
		return nil
	})).To(Succeed())
	return found
}

// withoutCapabilities has modes count even where the tests run as root. Its thread ends with its goroutine.
func withoutCapabilities(do func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		var none [2]unix.CapUserData
		if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
			done <- err
			return
		}
		done <- do()
	}()
	return <-done
}

// seal gives a tar stream what makes it an archive.
func seal(stream []byte) []byte {
	whole := binary.BigEndian.AppendUint64(append([]byte(magic), stream...), 0)
	return binary.BigEndian.AppendUint64(whole, disk.Sum(0, whole))
}

// forge makes a tar stream with the top folder and these entries. Each has as many bytes as its header says.
func forge(headers ...tar.Header) []byte {
	var stream bytes.Buffer
	writer := tar.NewWriter(&stream)
	for _, header := range append([]tar.Header{{Typeflag: tar.TypeDir, Name: ".", Mode: 0o755}}, headers...) {
		header.Uid, header.Gid = max(header.Uid, os.Geteuid()), os.Getegid()
		if err := writer.WriteHeader(&header); err != nil {
			panic(err)
		}
		_, _ = writer.Write(bytes.Repeat([]byte("x"), int(header.Size)))
	}
	_ = writer.Close()
	return stream.Bytes()
}

func file(name string, records ...string) tar.Header {
	header := tar.Header{Typeflag: tar.TypeReg, Name: name, Mode: 0o644, PAXRecords: map[string]string{}}
	for i := 0; i < len(records); i += 2 {
		header.PAXRecords[records[i]] = records[i+1]
	}
	return header
}

func folder(name string) tar.Header {
	return tar.Header{Typeflag: tar.TypeDir, Name: name, Mode: 0o755}
}

func link(kind byte, name, target string, records ...string) tar.Header {
	header := file(name, records...)
	header.Typeflag, header.Linkname = kind, target
	return header
}

func extent(offset string, size int64) tar.Header {
	return tar.Header{Typeflag: typeExtent, Name: "extent", Size: size, PAXRecords: map[string]string{recordOffset: offset}}
}

// restoreInto is one try of a fetch, with no store.
func restoreInto(top string, archive []byte) error {
	volume, err := lockTarget(top, &progress{})
	if err != nil {
		return err
	}
	defer volume.top.Close()
	if _, err := volume.prepare(); err != nil {
		return err
	}
	_, err = volume.restore(bytes.NewReader(archive))
	return err
}

func packed(top string) []byte {
	var archive bytes.Buffer
	Expect(pack(top, &archive, &progress{})).To(Succeed())
	return archive.Bytes()
}
