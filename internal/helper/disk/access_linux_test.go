package disk

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("Without root, a copy", func(wanted, given Access, kind int) {
	Expect(User{UID: 7, GID: 8, groups: []int{Group}}.Nearest(wanted, uint32(kind))).To(Equal(given))
},
	Entry("of the user's own file keeps its mode", Access{7, 8, 0o600}, Access{7, 8, 0o600}, KindFile),
	Entry("of another's gives the volume's group that owner's rights", Access{33, 33, 0o4750}, Access{7, Group, 0o770}, KindFile),
	Entry("of a read-only folder can be updated", Access{7, 0, 0o555}, Access{7, 8, 0o755}, KindFolder),
)
