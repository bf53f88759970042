package app

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/grant"
)

// revoked reports whether a pod template has something that the preview's source no longer grants. The source takes that
// out of the spec, but the version before runs on until its successor is ready, which may be never.
func (c *References) revoked(ctx context.Context, app v1alpha1.App, workloadName string, pod *corev1.PodSpec, named []workload.Reference) (bool, error) {
	preview, isPreview := app.(*v1alpha1.PreviewApp)
	name := lifecycle.SourceOf(app)
	if !isPreview || name == "" {
		return false, nil
	}
	var source v1alpha1.PreviewSource
	if err := c.cached.Get(ctx, client.ObjectKey{Namespace: app.GetNamespace(), Name: name}, &source, client.UnsafeDisableDeepCopy); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return metav1.IsControlledBy(preview, &source) && !grant.Of(&source, preview).AllowsPod(workloadName, pod, named), nil
}
