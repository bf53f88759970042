package pullrequest_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
)

var _ = DescribeTable("A path filter", func(paths, excluded, changed string, relevant bool) {
	filter := v1alpha1.Filter{Paths: strings.Fields(paths), ExcludePaths: strings.Fields(excluded)}
	Expect(pullrequest.CheckPatterns(filter)).To(Succeed())
	Expect(pullrequest.Relevant(filter, strings.Fields(changed))).To(Equal(relevant))
},
	Entry("counts a file at any depth", "src/**", "", "README.md src/a/.b", true),
	Entry("does not count a neighbour", "src/**", "", "srcs/a", false),
	Entry("excludes at the root too", "", "**/*.md", "README.md docs/a.md", false),
	Entry("needs only one file", "", "**/*.md", "README.md main.go", true),
	Entry("needs the same file to pass both lists", "src/**", "**/*.md", "src/a.md main.go", false),
	Entry("counts no empty change", "", "docs/**", "", false),
)

var _ = DescribeTable("A pattern that could match nothing is refused", func(pattern string) {
	Expect(pullrequest.CheckPatterns(v1alpha1.Filter{ExcludePaths: []string{pattern}})).To(MatchError(ContainSubstring(pattern)))
}, Entry(nil, "src/[a"), Entry(nil, "/src/**"), Entry(nil, "./src/**"), Entry(nil, "src/"), Entry(nil, "!docs/**"))
