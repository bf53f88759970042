package diagnose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A failed job has the parts of its message in fields", func(p *corev1.Pod, failure string, hasLog bool) {
	o := observe(p)
	o.Role = workload.Job
	finding := o.Job(&batchv1.Job{Status: EndedJob(batchv1.JobFailed)}, "")
	Expect(finding).To(And(
		HaveField("Reason", v1alpha1.ReasonSetupFailed), HaveField("Message", "api: "+finding.Detail), HaveField("Detail", HavePrefix(failure)),
		HaveField("JobFailure", failure), HaveField("JobHasLog", hasLog)))
},
	Entry("when it has run", pod(0, ended("Error"), none), "the Job exited with code 3.", true),
	Entry("when it could not start", pod(0, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "StartError", ExitCode: 128, Message: "no space left"}}, none),
		"its node's disk is full. Ask an administrator.", false),
)
