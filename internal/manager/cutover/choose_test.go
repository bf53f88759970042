package cutover

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func TestCutover(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Cutover")
}

var now = time.Unix(1_000_000, 0)

func secondsAgo(seconds int) metav1.Time {
	return metav1.NewTime(now.Add(-time.Duration(seconds) * time.Second))
}

// starting is a pod whose revision is its hash, less any "-restarted".
func starting(hash string, age int) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		CreationTimestamp: secondsAgo(age), Labels: map[string]string{appsv1.DefaultDeploymentUniqueLabelKey: hash},
		Annotations: map[string]string{v1alpha1.AnnotationRevision: strings.TrimSuffix(hash, "-restarted")},
	}}
}

func readyFor(hash string, seconds int) *corev1.Pod {
	pod := starting(hash, seconds+1)
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: secondsAgo(seconds)}}
	return pod
}

func terminating(hash string) *corev1.Pod {
	pod := readyFor(hash, 100)
	pod.DeletionTimestamp = new(secondsAgo(-30))
	return pod
}

func evicted(hash string) *corev1.Pod {
	pod := starting(hash, 100)
	pod.Status.Phase = corev1.PodFailed
	return pod
}

func wantingB(minReadySeconds int32) *appsv1.Deployment {
	deployment := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{MinReadySeconds: minReadySeconds}}
	deployment.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationRevision: "b"}
	return deployment
}

var _ = DescribeTable("A Service whose Deployment wants b, after six seconds of readiness,", func(pinned, want string, pods ...*corev1.Pod) {
	pin, _ := choose(wantingB(6), pods, pinned, now)
	Expect(pin).To(Equal(want))
	again, _ := choose(wantingB(6), pods, pin, now)
	Expect(again).To(Equal(pin), "the choice is stable")
},
	Entry("has no pin for one version", "", "", readyFor("b", 100), starting("b", 1)),
	Entry("loses its pin when no pod is left", "a", ""),
	Entry("stays with the old version while the new one starts", "", "a", readyFor("a", 100), starting("b", 1)),
	Entry("stays with it while the new one is on probation", "a", "a", readyFor("a", 100), readyFor("b", 4)),
	Entry("returns to it if the new one crashes", "b", "a", readyFor("a", 100), starting("b", 9)),
	Entry("switches before Kubernetes stops it", "a", "b", readyFor("a", 100), readyFor("b", 5)),
	Entry("switches at once if the old pod fails", "a", "b", starting("a", 100), readyFor("b", 0)),
	Entry("does not switch back when that pod recovers", "b", "b", readyFor("a", 3), readyFor("b", 1)),
	Entry("is open to whichever is ready first", "a", "", starting("a", 100), starting("b", 1)),
	Entry("leaves a pod that is terminating", "a", "", terminating("a"), readyFor("b", 1)),
	Entry("keeps its pin until that pod is gone", "b", "b", terminating("a"), readyFor("b", 7)),
	Entry("does not wait for an evicted pod to go", "b", "", evicted("a"), readyFor("b", 7)),
	Entry("stays with the new version while the other replicas roll", "b", "b", readyFor("a", 100), readyFor("a", 100), readyFor("b", 7), starting("b", 1)),
	Entry("does not take a replaced old pod for the successor", "b", "b", readyFor("a", 10), readyFor("b", 50)),
	Entry("passes over a version that has been superseded", "a", "a", readyFor("a", 100), readyFor("c", 20), starting("b", 1)),
	Entry("goes back to older pods in a rollback", "c", "b", readyFor("b", 100), readyFor("c", 20)),
	Entry("waits for the new pod of a restart", "", "b", readyFor("b", 100), readyFor("b-restarted", 1)),
	Entry("switches once in a restart", "b", "b-restarted", readyFor("b", 100), readyFor("b-restarted", 5)),
)

var _ = It("looks again a second before the probation ends", func() {
	_, at := choose(wantingB(6), []*corev1.Pod{readyFor("a", 100), readyFor("b", 2)}, "a", now)
	Expect(at).To(Equal(now.Add(3 * time.Second)))
})

var _ = It("switches at once where there is no probation, even if the node's clock is ahead", func() {
	pin, _ := choose(wantingB(0), []*corev1.Pod{readyFor("a", 100), readyFor("b", -5)}, "a", now)
	Expect(pin).To(Equal("b"))
})

var _ = DescribeTable("A Service that also leads to unready pods, and whose Deployment wants b,", func(want string, pods ...*corev1.Pod) {
	Expect(choose(wantingB(6), pods, "", now)).To(BeEmpty())
	Expect(chooseAmongUnready(wantingB(6), pods)).To(Equal(want))
},
	Entry("has no pin for no pod", ""),
	Entry("nor for one version", "", starting("b", 1), evicted("a")),
	Entry("leaves out a version that is ending", "b", terminating("a"), readyFor("b", 9)),
	Entry("also while the new one starts", "b", terminating("c"), starting("b", 1)),
	Entry("takes the wanted one of two that are unready", "b", starting("b", 100), starting("c", 1)),
	Entry("or else the newer", "c", starting("a", 100), starting("c", 1)),
)
