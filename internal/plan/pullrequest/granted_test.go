package pullrequest_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A stored preview's access is narrowed to its source's, and never widened", func(granted, stored, want v1alpha1.Access) {
	source, preview := &v1alpha1.PreviewSource{Spec: v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{Access: granted}}}, Preview("ns", "shop-pr-1")
	preview.Spec.Access = stored
	Expect(pullrequest.Granted(source, preview).Spec.Access).To(Equal(want))
},
	Entry(nil, v1alpha1.AccessPrivate, v1alpha1.AccessPublic, v1alpha1.AccessPrivate),
	Entry(nil, v1alpha1.AccessNone, v1alpha1.AccessPrivate, v1alpha1.AccessNone),
	Entry(nil, v1alpha1.AccessPublic, v1alpha1.AccessPrivate, v1alpha1.AccessPrivate),
	Entry(nil, v1alpha1.AccessPrivate, v1alpha1.AccessNone, v1alpha1.AccessNone),
)
