package branch_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/branch"
)

var _ = DescribeTable("A source's from is refused", func(from v1alpha1.From, words string) {
	Expect(branch.CheckFrom(&from)).To(MatchError(ContainSubstring(words)))
},
	Entry("with a file outside the repository", v1alpha1.From{Files: []string{"a/../../b"}}, "spec.from.files"),
	Entry("with an unknown placeholder", v1alpha1.From{Images: "shop:{{commit}}"}, "{{commit}}"),
	Entry("with a service in a variable", v1alpha1.From{Variables: map[string]string{"A": "{{service}}"}}, "not a placeholder"),
	Entry("with no image's name", v1alpha1.From{Images: "shop/Web-{{service}}"}, "spec.from.images"),
)
