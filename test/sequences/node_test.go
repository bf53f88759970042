package sequences_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// crashVariable makes the container that has it exit with 1.
const crashVariable = "CRASH"

// node plays Kubernetes' controllers and a kubelet, in steps. It has no scheduler, so only the manager keeps pods apart.
type node struct {
	Cluster
	namespace string
	random    *rand.Rand
	// starting hears of each pod before it is made.
	starting func(*corev1.Pod)
	// pods are those that the last step found or made.
	pods        []*corev1.Pod
	replicaSets map[string]bool
	// lacks reports whether the registry has yet to get an image of a pod's.
	lacks func(pod *corev1.Pod, image string) bool
}

// try passes over a write that the manager has overtaken. The next step makes it again.
func try(err error) {
	if !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) {
		ExpectWithOffset(1, err).NotTo(HaveOccurred())
	}
}

func (n *node) oneIn(steps int) bool { return n.random.IntN(steps) == 0 }

func (n *node) step() {
	var deployments appsv1.DeploymentList
	var jobs batchv1.JobList
	n.pods = nil
	for _, pod := range n.Pods(n.namespace, nil) {
		n.pods = append(n.pods, &pod)
	}
	Expect(n.List(ctx, &deployments, client.InNamespace(n.namespace))).To(Succeed())
	Expect(n.List(ctx, &jobs, client.InNamespace(n.namespace))).To(Succeed())
	owners := map[types.UID]bool{}
	for _, deployment := range deployments.Items {
		owners[deployment.UID] = true
		if !n.oneIn(3) {
			n.deploy(&deployment)
		}
	}
	for _, job := range jobs.Items {
		owners[job.UID] = true
		n.runJob(&job)
	}
	for _, pod := range n.pods {
		switch {
		case pod.DeletionTimestamp != nil:
			if n.oneIn(8) { // It is slow to stop.
				try(n.Patch(ctx, pod.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))))
			}
		case !owners[pod.OwnerReferences[0].UID]:
			n.stop(pod)
		case !diagnose.Ended(pod) && n.oneIn(2):
			n.advance(pod)
		}
	}
}

func (n *node) podsOf(owner client.Object) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(n.pods), func(pod *corev1.Pod) bool { return pod.OwnerReferences[0].UID != owner.GetUID() })
}

func (n *node) start(owner client.Object, kind string, template corev1.PodTemplateSpec) {
	pod := &corev1.Pod{ObjectMeta: *template.ObjectMeta.DeepCopy(), Spec: template.Spec}
	pod.Namespace, pod.GenerateName, pod.Finalizers = n.namespace, owner.GetName()+"-", []string{"example.com/slow"}
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: kind, Name: owner.GetName(), UID: owner.GetUID()}}
	n.starting(pod)
	n.Add(pod)
	n.pods = append(n.pods, pod)
}

func (n *node) stop(pod *corev1.Pod) {
	if pod.DeletionTimestamp == nil {
		try(n.Delete(ctx, pod.DeepCopy()))
		pod.DeletionTimestamp = new(metav1.Now())
	}
}

func isReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && len(pod.Status.ContainerStatuses) > 0 && pod.Status.ContainerStatuses[0].Ready
}

// deploy is the Deployment and ReplicaSet controllers, for at most one replica.
func (n *node) deploy(deployment *appsv1.Deployment) {
	template, hash := *deployment.Spec.Template.DeepCopy(), render.Hash(deployment.Spec.Template)
	template.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = hash
	if name := fmt.Sprint(deployment.UID, "-", hash); !n.replicaSets[name] {
		n.replicaSets[name] = true
		set := &appsv1.ReplicaSet{ObjectMeta: Meta(n.namespace, name), Spec: appsv1.ReplicaSetSpec{Selector: deployment.Spec.Selector, Template: template}}
		set.Labels, set.OwnerReferences = template.Labels, []metav1.OwnerReference{*metav1.NewControllerRef(deployment, appsv1.SchemeGroupVersion.WithKind("Deployment"))}
		n.Add(set)
	}
	pods := slices.DeleteFunc(n.podsOf(deployment), diagnose.Ended)
	isOld := func(pod *corev1.Pod) bool { return pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] != hash }
	current := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return !isOld(pod) && pod.DeletionTimestamp == nil })
	recreates, wanted := render.StopsFirst(deployment), *deployment.Spec.Replicas > 0
	if wanted && current < 0 && (!recreates || !slices.ContainsFunc(pods, isOld)) {
		n.start(deployment, "Deployment", template)
	}
	status := appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation}
	for _, pod := range pods {
		if !wanted || isOld(pod) && (recreates || !isReady(pod) || current >= 0 && isReady(pods[current])) {
			n.stop(pod)
		}
		if pod.DeletionTimestamp != nil {
			continue
		}
		if status.Replicas++; !isOld(pod) {
			status.UpdatedReplicas++
		}
		if isReady(pod) {
			status.ReadyReplicas, status.AvailableReplicas = status.ReadyReplicas+1, status.AvailableReplicas+1
		}
	}
	if !equality.Semantic.DeepEqual(status, deployment.Status) {
		deployment.Status = status
		try(n.Status().Update(ctx, deployment))
	}
}

// runJob is the Job controller, with no second try.
func (n *node) runJob(job *batchv1.Job) {
	switch pods := n.podsOf(job); {
	case len(job.Status.Conditions) > 0:
	case len(pods) == 0:
		job.Spec.Template.Labels = labels.Merge(job.Spec.Template.Labels, labels.Set{batchv1.ControllerUidLabel: string(job.UID)})
		n.start(job, "Job", job.Spec.Template)
	case pods[0].Status.Phase == corev1.PodSucceeded:
		n.Complete(job)
	case pods[0].Status.Phase == corev1.PodFailed:
		job.Status = EndedJob(batchv1.JobFailureTarget, batchv1.JobFailed)
		try(n.Status().Update(ctx, job))
	}
}

func variable(pod *corev1.Pod, name string) string {
	for _, v := range pod.Spec.Containers[0].Env {
		if v.Name == name {
			return cmp.Or(v.Value, "set")
		}
	}
	return ""
}

// failToPull reports each container whose image is missing. Only an image check has others, and they end at once.
func (n *node) failToPull(pod *corev1.Pod) {
	if len(pod.Status.ContainerStatuses) > 0 {
		return
	}
	waiting := pod.DeepCopy()
	for _, c := range pod.Spec.Containers {
		state := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "StartError", ExitCode: 128}}
		if n.lacks(pod, c.Image) {
			state = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull", Message: "not found"}}
		}
		waiting.Status.ContainerStatuses = append(waiting.Status.ContainerStatuses, corev1.ContainerStatus{Name: c.Name, State: state})
	}
	try(n.Status().Update(ctx, waiting))
}

// advance is the kubelet. It dates each start back, so that no test waits for a container to prove itself.
func (n *node) advance(pod *corev1.Pod) {
	was, crashes, isJob := pod.Status.DeepCopy(), variable(pod, crashVariable) != "", pod.Spec.RestartPolicy == corev1.RestartPolicyNever
	container := corev1.ContainerStatus{Name: pod.Spec.Containers[0].Name}
	failed := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1}}
	switch phase := pod.Status.Phase; {
	case phase == corev1.PodPending && slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return n.lacks(pod, c.Image) }):
		n.failToPull(pod)
		return
	case pod.Spec.ActiveDeadlineSeconds != nil:
		pod.Status.Phase, pod.Status.Reason, container.State = corev1.PodFailed, "DeadlineExceeded", failed
	case phase == corev1.PodPending && crashes && !isJob:
		pod.Status.Phase, container.State, container.RestartCount = corev1.PodRunning, failed, 2
	case phase == corev1.PodPending:
		pod.Status.Phase, container.Ready = corev1.PodRunning, true
		container.State.Running = &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(time.Now().Add(-time.Minute))}
	case !isJob || !n.oneIn(3):
		return
	case crashes:
		pod.Status.Phase, container.State = corev1.PodFailed, failed
	default:
		pod.Status.Phase, container.State.Terminated = corev1.PodSucceeded, &corev1.ContainerStateTerminated{}
	}
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{container}
	if err := n.Status().Update(ctx, pod); err != nil {
		pod.Status = *was
		try(err)
	}
}
