package diagnose_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
)

var _ = DescribeTable("A failed check is not to blame", func(want bool, reason string, endedAfter time.Duration) {
	exit := &corev1.ContainerStateTerminated{ExitCode: 1, StartedAt: metav1.NewTime(now.Add(-time.Hour)), FinishedAt: metav1.NewTime(now.Add(endedAfter))}
	evicted := &corev1.Pod{Status: corev1.PodStatus{
		Phase: corev1.PodFailed, Reason: reason, ContainerStatuses: []corev1.ContainerStatus{{Name: "e2e", State: corev1.ContainerState{Terminated: exit}}},
		Conditions: []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, LastTransitionTime: metav1.NewTime(now)}},
	}}
	seen, _ := diagnose.Observation{Workload: workload.Workload{Name: "e2e"}, Pods: []*corev1.Pod{evicted}, Now: now}.Check(&batchv1.Job{}, "")
	Expect(seen.Evicted).To(Equal(want))
},
	Entry("if a drain has stopped it", true, "", time.Second),
	Entry("or its node has shut down", true, "Terminated", time.Second),
	Entry("unless it had failed before", false, "", -time.Second),
	Entry("or may have used up its node", false, "Evicted", time.Second),
)
