package converge

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// RelabelPod sets labels on a pod, and removes those whose value is nil, unless the pod is gone.
func (w *Writer) RelabelPod(ctx context.Context, cached *corev1.Pod, labels map[string]*string) error {
	patch, err := json.Marshal(map[string]map[string]map[string]*string{"metadata": {"labels": labels}})
	if err == nil {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: cached.Namespace, Name: cached.Name}}
		err = w.client.Patch(ctx, pod, client.RawPatch(types.MergePatchType, patch))
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("labelling Pod %s: %w", cached.Name, err)
	}
	return nil
}
