// Package v1alpha1 holds the API of preview-operator.
// +kubebuilder:object:generate=true
// +groupName=platform.neuralops.ca
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The kinds of this API.
const (
	KindPreviewApp      = "PreviewApp"
	KindWebApp          = "WebApp"
	KindPreviewSource   = "PreviewSource"
	KindPreviewSnapshot = "PreviewSnapshot"
)

// GroupVersion is the group and version of every kind here.
var GroupVersion = schema.GroupVersion{Group: "platform.neuralops.ca", Version: "v1alpha1"}

// AddToScheme registers the kinds with a scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&PreviewApp{}, &PreviewAppList{},
		&WebApp{}, &WebAppList{},
		&PreviewSource{}, &PreviewSourceList{},
		&PreviewSnapshot{}, &PreviewSnapshotList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
