package status_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

const hasPassed = "checks: [{name: e2e, phase: Passed}, {name: dropped, phase: Failed}]"

var _ = DescribeTable("The check of the present spec", func(fields string, phase v1alpha1.CheckPhase, progress status.Progress, annotations ...string) {
	preview := shop(fields, annotations...)
	preview.Spec.Checks = []v1alpha1.Check{{Name: "e2e", Image: "tests"}}
	preview.Annotations[v1alpha1.AnnotationCommit] = "abc"
	Expect(status.Checks(preview)).To(ConsistOf(And(HaveField("Name", "e2e"), HaveField("Phase", phase))))
	Expect(status.RunState(preview, "e2e")).To(Equal(progress))
	Expect(status.CommitsOf(preview)).NotTo(ContainElement(HaveField("Name", "e2e")))
},
	Entry("has its verdict", hasPassed, v1alpha1.CheckPassed, status.JobDone),
	Entry("is Pending with no entry", "", v1alpha1.CheckPending, status.JobWaiting),
	Entry("has not the verdict of an earlier spec", outdated+", "+hasPassed, v1alpha1.CheckPending, status.JobWaiting),
	Entry("has not the verdict from before a rerun", hasPassed, v1alpha1.CheckPending, status.JobWaiting, v1alpha1.AnnotationRerunPrefix+"e2e", "1"),
	Entry("keeps its verdict after expiry", "phase: Expired, "+hasPassed, v1alpha1.CheckPassed, status.JobDone),
	Entry("has failed if expiry came first", "phase: Expired", v1alpha1.CheckFailed, status.JobFailed),
)
