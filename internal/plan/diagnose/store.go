package diagnose

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Store is what exists of the pod that holds a snapshot's archives. No field of any spec changes that pod, so the advice differs from a workload's.
type Store struct {
	Deployment *appsv1.Deployment
	// Pods has the newest first.
	Pods  []*corev1.Pod
	Claim *corev1.PersistentVolumeClaim
}

// IsReady reports whether a pod of the Deployment's present template is ready.
func (s Store) IsReady() bool {
	d := s.Deployment
	return d != nil && d.Status.ObservedGeneration == d.Generation && d.Status.ReadyReplicas > 0 && d.Status.UpdatedReplicas == d.Status.Replicas
}

// Obstacle says what keeps the store from being ready. Its reason is empty if the store is ready, or is only starting.
func (s Store) Obstacle() Finding {
	if s.Deployment == nil || s.IsReady() {
		return Finding{}
	}
	for _, condition := range s.Deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
			return storeRefused(condition.Message)
		}
	}
	for _, pod := range s.Pods {
		if finding := s.podObstacle(pod); finding.Reason != "" && pod.DeletionTimestamp == nil {
			return finding
		}
	}
	return Finding{}
}

func said(reason, format string, args ...any) Finding {
	return Finding{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func storeRefused(text string) Finding {
	text = quotable(quotaUsage.ReplaceAllString(podName.ReplaceAllString(text, ""), ","))
	if overQuota(text) {
		return said(v1alpha1.ReasonQuotaExceeded, "The snapshot's store gets no pod: %s. Remove a preview, or ask for a larger ResourceQuota.", text)
	}
	return said(v1alpha1.ReasonPodRejected, "The cluster refuses the pod of the snapshot's store: %s. Ask an administrator to allow it.", text)
}

func (s Store) podObstacle(pod *corev1.Pod) Finding {
	if Unscheduled(pod) {
		text, _, _ := strings.Cut(podCondition(pod, corev1.PodScheduled).Message, " preemption:")
		if lower := strings.ToLower(text); s.awaitsVolume() && (strings.Contains(lower, "persistent") || strings.Contains(lower, "volumebinding")) {
			return s.StillStarting()
		}
		return said(v1alpha1.ReasonUnschedulable, "No node can take the pod of the snapshot's store: %s. Ask an administrator for a node that can.", quotable(text))
	}
	for _, container := range pod.Status.ContainerStatuses {
		switch waiting := container.State.Waiting; {
		case waiting == nil || beingCreated(waiting):
		case failedPull(waiting):
			return said(v1alpha1.ReasonWaitingForImage, "The snapshot's store cannot get the operator's image. Ask an administrator to look at `kubectl describe pod %s`.", pod.Name)
		default:
			return said(v1alpha1.ReasonCrashLooping, "The snapshot's store does not run. See `kubectl describe pod %s`.", pod.Name)
		}
	}
	return Finding{}
}

func (s Store) awaitsVolume() bool {
	return s.Claim != nil && s.Claim.Status.Phase != corev1.ClaimBound
}

// StillStarting explains a store that has no known obstacle, and yet is not ready.
func (s Store) StillStarting() Finding {
	switch {
	case s.awaitsVolume() && s.Claim.Spec.StorageClassName == nil:
		return said(v1alpha1.ReasonWaitingForStorage,
			"The snapshot's claim has no StorageClass, since the cluster has no default. Set storageClassName on the preview's volumes, or make a class the default.")
	case s.awaitsVolume():
		return said(v1alpha1.ReasonWaitingForStorage,
			"The snapshot's claim gets no volume of class %s. Ask an administrator whether that class can provide one more.", *s.Claim.Spec.StorageClassName)
	case len(s.Pods) > 0:
		return said(v1alpha1.ReasonTimedOut, "The snapshot's store does not become ready, as when its volume cannot be attached. See `kubectl describe pod %s`.", s.Pods[0].Name)
	default:
		return said(v1alpha1.ReasonTimedOut, "The snapshot's store gets no pod. Look for the cause in `kubectl get events`.")
	}
}

// SnapshotFailure explains an error whose text begins with what was being done, such as "writing". isRefusal is true if trying again would not help.
func SnapshotFailure(err error) (finding Finding, isRefusal bool) {
	switch text := quotable(quotaUsage.ReplaceAllString(err.Error(), ",")); {
	case strings.Contains(text, "exceeded quota"):
		return said(v1alpha1.ReasonQuotaExceeded, "Failed %s. Delete a snapshot or a preview, or ask for a larger ResourceQuota.", text), true
	case apierrors.IsInvalid(err) || strings.Contains(text, "denied the request") || strings.Contains(text, "denied request"):
		return said(v1alpha1.ReasonNotAllowed, "Failed %s. Ask an administrator to allow it.", text), true
	default:
		return said(v1alpha1.ReasonReconcileFailed, "Failed %s. If this lasts, ask an administrator.", text), false
	}
}

// Quote makes another program's text fit into a message.
func Quote(text string) string { return quotable(text) }
