package converge

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type secrets struct{}

func (secrets) cached() (client.Object, client.ObjectList) {
	return Metadata("Secret"), &metav1.PartialObjectMetadataList{TypeMeta: Metadata("SecretList").TypeMeta}
}

func (secrets) upkeep() upkeep { return holdsData }

// digest of a stored Secret is its version: the cache has no data, so after any change the Secret is read again.
// A wanted one's values are random, so only its keys count.
func (secrets) digest(secret *corev1.Secret) string {
	if secret.ResourceVersion != "" {
		return secret.ResourceVersion
	}
	return strings.Join(slices.Sorted(maps.Keys(secret.Data)), " ")
}

func (secrets) strip(secret *corev1.Secret) { secret.Data = nil }

// merge never replaces a value, and keeps the keys that are no longer wanted. An immutable Secret is
// named by its content, so it must hold exactly that.
func (secrets) merge(stored, want *corev1.Secret) mergeResult {
	if want.Immutable != nil && !maps.EqualFunc(stored.Data, want.Data, bytes.Equal) {
		return needsRecreation
	}
	had, data := len(stored.Data), maps.Clone(want.Data)
	maps.Copy(data, stored.Data)
	if stored.Data = data; len(data) > had {
		return mergedNewData
	}
	return merged
}
