package manager

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/process/settings"
)

// OwnImage is the image of the manager in this pod, with the pod's pull secrets. Outside a pod it is the variable HELPER_IMAGE, or else empty.
func OwnImage(ctx context.Context, live client.Reader, namespace, podName string) (own settings.OwnImage, err error) {
	own.Name = os.Getenv("HELPER_IMAGE")
	var pods corev1.PodList
	if err := live.List(ctx, &pods, client.InNamespace(namespace), client.MatchingFields{"metadata.name": podName}); err != nil {
		return own, err
	}
	for _, pod := range pods.Items {
		for _, container := range pod.Spec.Containers {
			if container.Name == "manager" {
				own.Name = container.Image
			}
		}
		for _, secret := range pod.Spec.ImagePullSecrets {
			own.PullSecrets = append(own.PullSecrets, secret.Name)
		}
	}
	return own, nil
}
