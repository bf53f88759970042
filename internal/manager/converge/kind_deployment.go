package converge

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// restartedAt is how `kubectl rollout restart` works.
const restartedAt = "kubectl.kubernetes.io/restartedAt"

type deployments struct{}

func (deployments) cached() (client.Object, client.ObjectList) {
	return &appsv1.Deployment{}, &appsv1.DeploymentList{}
}

func (deployments) upkeep() upkeep { return repaired }

func (deployments) digest(deployment *appsv1.Deployment) string {
	spec := deployment.Spec
	spec.Template.Annotations = maps.Clone(spec.Template.Annotations)
	delete(spec.Template.Annotations, restartedAt)
	return hash(&spec)
}

// strip keeps what the plan and the policy read of a pod template: its annotations, its mounts of claims,
// its images, its references to other objects, and the names by which it reaches other workloads.
func (deployments) strip(deployment *appsv1.Deployment) {
	spec, pod := deployment.Spec, deployment.Spec.Template.Spec
	kept := corev1.PodSpec{
		ServiceAccountName: pod.ServiceAccountName, ImagePullSecrets: pod.ImagePullSecrets, Volumes: pod.Volumes,
		HostAliases: pod.HostAliases, DNSConfig: pod.DNSConfig, Hostname: pod.Hostname, Subdomain: pod.Subdomain,
	}
	for _, c := range pod.InitContainers {
		kept.InitContainers = append(kept.InitContainers, corev1.Container{Name: c.Name, Image: c.Image})
	}
	for _, c := range pod.Containers {
		container := corev1.Container{Name: c.Name, Image: c.Image, EnvFrom: c.EnvFrom}
		if slices.ContainsFunc(pod.Volumes, func(volume corev1.Volume) bool { return volume.PersistentVolumeClaim != nil }) {
			container.VolumeMounts = c.VolumeMounts
		}
		for _, variable := range c.Env {
			if variable.ValueFrom != nil {
				container.Env = append(container.Env, variable)
			}
		}
		kept.Containers = append(kept.Containers, container)
	}
	deployment.Spec = appsv1.DeploymentSpec{
		Replicas: spec.Replicas, MinReadySeconds: spec.MinReadySeconds, RevisionHistoryLimit: spec.RevisionHistoryLimit,
		Strategy: appsv1.DeploymentStrategy{Type: spec.Strategy.Type},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Annotations: spec.Template.Annotations}, Spec: kept},
	}
	deployment.Status.Conditions = slices.Clone(slices.DeleteFunc(deployment.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
		return c.Type == appsv1.DeploymentAvailable || c.Type == appsv1.DeploymentProgressing && c.Status == corev1.ConditionTrue
	}))
}

func (deployments) merge(stored, want *appsv1.Deployment) mergeResult {
	if !equality.Semantic.DeepEqual(stored.Spec.Selector, want.Spec.Selector) {
		return needsRecreation
	}
	restarted, wasRestarted := stored.Spec.Template.Annotations[restartedAt]
	stored.Spec = *want.Spec.DeepCopy()
	if wasRestarted {
		metav1.SetMetaDataAnnotation(&stored.Spec.Template.ObjectMeta, restartedAt, restarted)
	}
	return merged
}
