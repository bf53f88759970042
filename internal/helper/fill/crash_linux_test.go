package fill

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Against a crash of its node, the helper", func() {
	var s *site
	var synced []string
	lasting := func(t *Task) { t.IsLasting = true }
	BeforeEach(func() {
		s, synced = newSite(), nil
		syncFile = func(file int) error {
			name := filepath.Base(Must(os.Readlink(fmt.Sprint("/proc/self/fd/", file))))
			synced = append(synced, map[string]string{"next": "record", RecordsFolder: "its name"}[name])
			return nil
		}
		syncVolume = func(int) error {
			history, _ := os.ReadFile(filepath.Join(s.top, RecordsFolder, historyFile))
			synced = append(synced, fmt.Sprint("volume with ", read(s.data)["page"], ", unfinished: ", strings.Contains(string(history), `"Unfinished":true`)))
			return nil
		}
		DeferCleanup(func() { syncFile, syncVolume = unix.Fsync, unix.Syncfs })
	})

	It("has the disk take new files before it moves them, and the moves before it calls them finished", func() {
		succeed(s.next(Fill, tree{"page": "1"}), s.next(Fill, tree{"page": "2"}, lasting))
		Expect(synced).To(Equal([]string{
			"volume with 1, unfinished: false", "record", "its name", "record", "its name",
			"volume with 2, unfinished: true", "record", "its name", "record", "its name",
		}))
	})

	It("waits for no other writes where it has no files to bring", func() {
		succeed(s.next(Fill, nil, lasting))
		Expect(synced).NotTo(ContainElement(HavePrefix("volume")))
	})

	It("keeps the old files if the disk refuses the new", func() {
		succeed(s.next(Fill, tree{"page": "1"}))
		syncVolume = func(int) error { return unix.ENOSPC }
		Expect(Do([]Task{s.next(Fill, tree{"page": "2"}, lasting)}).IsFull).To(BeTrue())
		Expect(read(s.data)).To(Equal(tree{"page": "1"}))
	})
})
