package run

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// In these scripts $PPID is the supervisor, and $0 a file of the spec's own.
var _ = DescribeTable("A supervised program", func(onSuccess, script string, code int, completes bool) {
	folder := GinkgoT().TempDir()
	program := Program{Command: []string{"sh", "-c", script, filepath.Join(folder, "own")}, OnSuccess: onSuccess, Mark: filepath.Join(folder, "mark")}
	Expect(program.Run()).To(Equal(code))
	_, err := os.Stat(program.Mark)
	Expect(err == nil).To(Equal(completes))
},
	Entry("completes with code 0", Complete, "true", 0, true),
	Entry("also if it ends its whole group", Complete, `trap "" TERM; kill 0`, 0, true),
	Entry("passes another code on", Complete, "exit 3", 3, false),
	Entry("or the signal that has ended it", Complete, "kill -9 $$", 137, false),
	Entry("gets the container's signals", Complete, `trap "exit 4" USR2; kill -USR2 $PPID; sleep 60 & wait`, 4, false),
	Entry("has not completed if it was told to stop", Complete, `trap "exit 0" QUIT; kill -QUIT $PPID; sleep 60 & wait`, 143, false),
	Entry("does not start again after its image's stop signal", Restart, `test -e $0 && exit 6; touch $0; trap "exit 0" WINCH; kill -WINCH $PPID; sleep 60 & wait`, 143, false),
	Entry("starts again until it fails", Restart, `echo >>$0; test $(wc -l <$0) -lt 3 || exit 5`, 5, false),
)

var _ = It("gives a shell's code for a program that is missing", func() {
	code, err := Program{Command: []string{"no-such-program"}}.Run()
	Expect(err).To(HaveOccurred())
	Expect(code).To(Equal(127))
})
