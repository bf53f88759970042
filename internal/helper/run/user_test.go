package run

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestRun(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Run")
}

var image = accounts{
	users:  entries("# comment\nbroken:x\nghost:x:none:0::/:\nroot:x:0:0::/root:/bin/sh\nalice:x:1234:77::/home/alice:/bin/sh\n", homeField),
	groups: entries("root:x:0:\naudio:x:29:\nstaff:x:50:bob,alice", membersField),
}

var _ = DescribeTable("A user", func(user string, more []string, want identity) { Expect(image.lookUp(user, more)).To(Equal(want)) },
	Entry("is in the groups that list it", "alice", nil, identity{1234, 77, []int{77, 50}, "/home/alice"}),
	Entry("unless a group is given", "alice:audio", nil, identity{1234, 29, []int{29}, "/home/alice"}),
	Entry("may be a number with an entry", "1234", []string{"audio", "9"}, identity{1234, 77, []int{77, 50, 29, 9}, "/home/alice"}),
	Entry("or without one", "5:staff", nil, identity{5, 50, []int{50}, "/"}),
)

var _ = DescribeTable("A look-up fails", func(user, words string) {
	Expect(image.lookUp(user, nil)).Error().To(MatchError(ContainSubstring(words)))
},
	Entry("for an unknown user", "bob", "no user bob"),
	Entry("for one whose line has no number", "ghost", "no user ghost"),
	Entry("for an unknown group", "alice:video", "no group video"),
)

var _ = DescribeTable("The pause before a restart", func(last, ran, want time.Duration) { Expect(nextPause(last, ran)).To(Equal(want)) },
	Entry("starts short", time.Duration(0), time.Second, 100*time.Millisecond),
	Entry("doubles", time.Second, time.Second, 2*time.Second),
	Entry("up to a minute", 50*time.Second, time.Second, time.Minute),
	Entry("and is reset by a steady run", time.Minute, 10*time.Second, 100*time.Millisecond),
)
