package converge

import (
	"bytes"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// configMaps are named by their content, and immutable.
type configMaps struct{}

func (configMaps) cached() (client.Object, client.ObjectList) {
	return Metadata("ConfigMap"), &metav1.PartialObjectMetadataList{TypeMeta: Metadata("ConfigMapList").TypeMeta}
}

func (configMaps) upkeep() upkeep { return repaired }

// digest of a stored ConfigMap is its version, since the cache has no data. A wanted one needs no digest, because its name is a hash of its data.
func (configMaps) digest(configMap *corev1.ConfigMap) string { return configMap.ResourceVersion }

func (configMaps) strip(configMap *corev1.ConfigMap) { configMap.Data, configMap.BinaryData = nil, nil }

func (configMaps) merge(stored, want *corev1.ConfigMap) mergeResult {
	if !maps.Equal(stored.Data, want.Data) || !maps.EqualFunc(stored.BinaryData, want.BinaryData, bytes.Equal) {
		return needsRecreation
	}
	stored.Immutable = want.Immutable
	return merged
}
