package source

import (
	"context"
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A poll", func() {
	var b bench
	ask := func() previews.Answer { return b.ask(context.Background()) }
	openWithPreview := func() {
		found := b.server.Open(change.Change{Branch: "b"})
		b.entries.SetPreview(found.Key(), Preview("ns", fmt.Sprint("shop-pr-", found.Number)))
	}
	BeforeEach(func() {
		b = newBench()
		openWithPreview()
	})

	DescribeTable("says nothing of a change, and quotes no reply, when the forge answers", func(code int, body, reason string) {
		b.answer("", code, body)
		answer := ask()
		Expect(answer).To(And(HaveField("Changes", BeEmpty()), haveProblem(reason, "at the forge")))
		Expect(answer.Problem.Message).NotTo(ContainSubstring(forgetest.Token))
	},
		Entry("a false empty list", 200, "[]", v1alpha1.ReasonForgeUnavailable), Entry("HTML", 200, "<html>", v1alpha1.ReasonForgeUnavailable),
		Entry("401", 401, forgetest.Token, v1alpha1.ReasonUnauthorized), Entry("403", 403, "", v1alpha1.ReasonForbidden),
		Entry("404", 404, "", v1alpha1.ReasonNotFound), Entry("429", 429, "", v1alpha1.ReasonRateLimited), Entry("502", 502, "", v1alpha1.ReasonForgeUnavailable),
	)

	DescribeTable("confirms that a change has closed only if an earlier failure was about another alone", func(code int, words string, confirmed int) {
		openWithPreview()
		b.server.Shut(1)
		b.server.Shut(2)
		b.answer("/pulls/1", code, "")
		Expect(ask()).To(And(HaveField("Changes", And(HaveLen(confirmed), Not(HaveKey(change.Request(1))))), HaveField("Problem.Message", ContainSubstring(words))))
	}, Entry("as a deletion is", 410, "delete PreviewApp shop-pr-1", 1), Entry("and a bad token is not", 401, "pull request 1", 0))

	It("loses no change among 250 when a page fails or shifts", func() {
		for i := range 249 {
			b.server.Open(change.Change{Branch: fmt.Sprint("more-", i)})
		}
		b.server.Do(func(state *forgetest.State) { state.PageCap = 83 }) // Request 1 is alone on the fourth page.
		b.answer("page=2", 502, "")
		Expect(ask()).To(And(HaveField("Changes", BeNil()), haveProblem(v1alpha1.ReasonForgeUnavailable, "502")))
		b.intercept(func(_ http.ResponseWriter, request *http.Request) bool {
			if request.URL.Query().Get("page") == "4" {
				b.server.Shut(250)
			}
			return false
		})
		Expect(ask()).To(And(HaveField("Problem", BeNil()), HaveField("Changes", HaveKeyWithValue(change.Request(1), HaveField("Open", true)))))
	})
})
