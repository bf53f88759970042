package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// OwnImage is the image of the manager in this pod, if any pod may pull it. It is empty outside a
// pod, and where the pod has a pull secret, which previews must not get.
func OwnImage(ctx context.Context, live client.Reader, namespace, podName string) (string, error) {
	var pods corev1.PodList
	if err := live.List(ctx, &pods, client.InNamespace(namespace), client.MatchingFields{"metadata.name": podName}); err != nil {
		return "", err
	}
	for _, pod := range pods.Items {
		for _, container := range pod.Spec.Containers {
			if container.Name == "manager" && len(pod.Spec.ImagePullSecrets) == 0 {
				return container.Image, nil
			}
		}
	}
	return "", nil
}
