package actions

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("A plain log has what a terminal would be left with", func(log, want string) {
	Expect(PlainLog(log)).To(Equal(want))
},
	Entry("of colours", "\x1b[31mERROR\x1b[0m\tlate\n", "ERROR\tlate\n"),
	Entry("of a progress bar", "start\n10%\r50%\r100%\ndone\n", "start\n100%\ndone\n"),
	Entry("of one that is under way", "10%\r50%\r\x1b[K", "50%"),
	Entry("of one that moves the cursor", "10%\x1b[2K\x1b[1G50%\x1b[G100%\n", "100%\n"),
	Entry("of one that backs up", "copying 10%\b\b\b50%\b\b\b99%\n", "copying 99%\n"),
	Entry("of lines that end as on Windows", "one\r\ntwo\r\r\n\r\n", "one\ntwo\n\n"),
)
