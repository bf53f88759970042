package change_test

import (
	"slices"
	"strings"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
)

var _ = It("orders pull requests by number, and not as text", func() {
	keys := []change.Key{change.Request(10), change.Request(9), change.Request(100), change.Request(11)}
	slices.SortFunc(keys, change.Key.Compare)
	Expect(keys).To(HaveExactElements(change.Request(9), change.Request(10), change.Request(11), change.Request(100)))
})

var _ = DescribeTable("A commit is a whole ID in lower case", func(text string, is bool) { Expect(change.IsCommit(text)).To(Equal(is)) },
	Entry(nil, strings.Repeat("a", 40), true), Entry(nil, strings.Repeat("0", 64), true),
	Entry(nil, "", false), Entry(nil, "abcdef0", false), Entry(nil, strings.Repeat("A", 40), false), Entry(nil, strings.Repeat("a", 40)+"\n", false),
)

var _ = It("makes any text one short and valid line", func() {
	line := change.OneLine("a\n\x00b \tc" + strings.Repeat("é", 2000))
	Expect(line).To(And(HavePrefix("a b cé"), HaveSuffix("é…"), Satisfy(utf8.ValidString)))
	Expect(len(line)).To(BeNumerically("<=", 700))
})
