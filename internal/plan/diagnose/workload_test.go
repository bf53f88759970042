package diagnose_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

var _ = DescribeTable("A new worker, whose exit a busy kubelet would report late,", func(running, lag time.Duration, reason string) {
	complete := deployment
	complete.Status = appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1}
	p := pod(0, runningFor(running), none)
	noticed := metav1.NewTime(p.Status.ContainerStatuses[0].State.Running.StartedAt.Add(lag))
	p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: noticed}}
	o := observe(p)
	o.Port, o.Unproven = 0, true
	Expect(o.Deployment(&complete, 1).Reason).To(Equal(reason))
},
	Entry("is not available at once", 3*time.Second, time.Second, v1alpha1.ReasonRollingOut),
	Entry("is soon, if the kubelet keeps up", 4*time.Second, time.Second, v1alpha1.ReasonAvailable),
	Entry("waits longer if the kubelet noticed its start late", 7*time.Second, 2*time.Second, v1alpha1.ReasonRollingOut),
	Entry("but not for ever", 24*time.Second, 20*time.Second, v1alpha1.ReasonAvailable),
)
