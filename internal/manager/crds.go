package manager

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// requireCRDs keeps a manager that lacks a kind from starting. It then never becomes ready, so a rolling update leaves the old manager at work.
func requireCRDs(mapper meta.RESTMapper) error {
	for _, kind := range []string{v1alpha1.KindPreviewApp, v1alpha1.KindWebApp, v1alpha1.KindPreviewSource, v1alpha1.KindPreviewSnapshot} {
		_, err := mapper.RESTMapping(v1alpha1.GroupVersion.WithKind(kind).GroupKind(), v1alpha1.GroupVersion.Version)
		if meta.IsNoMatchError(err) {
			return fmt.Errorf("the CRD of %s is not installed; apply this release's crds.yaml, which Helm does not do on an upgrade, or run make install", kind)
		} else if err != nil {
			return err
		}
	}
	return nil
}
