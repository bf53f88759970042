package previews_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
)

var _ = It("has a change confirmed only if the list would end its preview", func() {
	w := newWorld()
	w.running(1, 2, 3)
	w.open(4)
	delete(w.changes, one)
	for _, number := range []int64{2, 4} {
		w.edit(number, func(c *change.Change) { c.Draft = true })
	}
	Expect(previews.ToConfirm(w.source, w.entries, w.changes)).To(HaveExactElements(one, change.Request(2)))
})

var _ = DescribeTable("A source's previews stay with their repository", func(knownID int64, address string, found change.Change, same bool) {
	w := newWorld()
	w.running(1)
	w.source.Spec.Repository, w.source.Status.Repository.ID = address, knownID
	found.Number, found.Open = 1, true
	w.changes[one] = found
	w.poll()
	Expect(w.plan.Following).To(Equal(same))
	if !same {
		Expect(w.summary()).To(HaveExactElements("1: shop-pr-1", "Reconciling InvalidSource"))
		Expect(w.plan.Status.Repository).To(Equal(v1alpha1.RepositoryStatus{Address: repository, ID: knownID}))
	}

	w.expire()
	w.poll()
	Expect(w.plan.Following).To(BeTrue(), "an expired preview has no data to protect")
},
	Entry("through a new name", int64(7), "https://ONE.test/corp/store", change.Change{Repository: 7}, true),
	Entry("through a new host", int64(7), "https://two.test/acme/shop", change.Change{Repository: 7, Commit: commitA}, true),
	Entry("and not with a fork that has the commit", int64(7), "https://one.test/dev/shop", change.Change{Repository: 8, Commit: commitA}, false),
	Entry("and not with another that took its name", int64(7), repository, change.Change{Repository: 8, URL: repository + "/1"}, false),
	Entry("and not with its number on another forge", int64(7), "https://two.test/acme/shop", change.Change{Repository: 7}, false),
	Entry("and not with an address where no request can be read", int64(7), "https://one.test/corp/store", change.Change{}, false),
	Entry("by their commit, where the status has no record", int64(0), "https://one.test/corp/store", change.Change{Repository: 7, Commit: commitA}, true),
	Entry("and not with a stranger, where the status has no record", int64(0), "https://one.test/corp/store", change.Change{Repository: 7}, false),
)

var _ = DescribeTable("A path filter", func(paths, excluded, files string, complete bool, want previews.Relevance) {
	filter := v1alpha1.Filter{Paths: strings.Fields(paths), ExcludePaths: strings.Fields(excluded)}
	Expect(previews.RelevanceOf(filter, strings.Fields(files), complete)).To(Equal(want))
},
	Entry("counts a file at any depth", "src/**", "", "README.md src/a/.b", true, previews.Relevant),
	Entry("does not count a neighbour", "src/**", "", "srcs/a", true, previews.Irrelevant),
	Entry("excludes at the root too", "", "**/*.md", "README.md docs/a.md", true, previews.Irrelevant),
	Entry("needs only one file", "", "**/*.md", "README.md main.go", true, previews.Relevant),
	Entry("needs the same file to pass both lists", "src/**", "**/*.md", "src/a.md main.go", true, previews.Irrelevant),
	Entry("counts no empty change", "", "docs/**", "", true, previews.Irrelevant),
	Entry("counts a file in a list that is incomplete", "src/**", "", "src/a", false, previews.Relevant),
	Entry("rules nothing out by a list that is incomplete", "src/**", "", "README.md", false, previews.Inconclusive),
)
