package converge

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("Ensure", func(child childState, want action) { Expect(decide(child)).To(Equal(want)) },
	Entry("creates a new child", childState{}, writeChild),
	Entry("updates a child when something else is wanted", childState{owned: true, unedited: true}, writeChild),
	Entry("leaves a child that is as it was written", childState{owned: true, sentBefore: true, unedited: true}, leaveChild),
	Entry("repairs an edited child", childState{owned: true, sentBefore: true}, repairChild),
	Entry("repairs a deleted child", childState{sentBefore: true}, repairChild),
	Entry("repairs a child that has only lost its owner", childState{sentBefore: true, unedited: true}, repairChild),
	Entry("never updates an immutable child", childState{owned: true, immutable: true}, leaveChild),
	Entry("creates an immutable child", childState{immutable: true}, writeChild),
	Entry("waits for a terminating child to go", childState{terminating: true, owned: true, sentBefore: true}, leaveChild),
	Entry("records a loss as soon as a child with data is terminating", childState{terminating: true, owned: true, hasDataToLose: true}, recordLoss),
)
