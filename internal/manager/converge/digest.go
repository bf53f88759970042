package converge

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// digestKey is the annotation in which Strip leaves the digest of the spec that it drops.
// The API server refuses a key with a space, so no stored object can have this one.
const digestKey = "spec digest"

// hash gives values that are stored in the status. If what goes into them changes, the next manager reads each child once more.
func hash[T any](value T) string {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(value); err != nil {
		panic(err)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// fingerprint hashes a wanted or a stored object, whole or stripped. Other people's labels do not count.
func fingerprint(object, want client.Object) string {
	digest, stripped := object.GetAnnotations()[digestKey]
	if _, partial := object.(*metav1.PartialObjectMetadata); partial {
		digest = object.GetResourceVersion()
	} else if !stripped {
		digest = mustKind(object).digest(object)
	}
	ours := []string{digest}
	for _, key := range slices.Sorted(maps.Keys(want.GetLabels())) {
		ours = append(ours, object.GetLabels()[key])
	}
	return hash(ours)
}

// Strip reduces a child, in place, to what the cache needs: its identity, its status and a digest
// of its spec. It leaves other kinds as they are, and may be applied twice.
func Strip(object client.Object) {
	if _, partial := object.(*metav1.PartialObjectMetadata); partial {
		object.SetAnnotations(nil) // A Secret made by `kubectl apply` has its data in one.
		object.SetManagedFields(nil)
		return
	}
	k, child := lookUpKind(object)
	if _, stripped := object.GetAnnotations()[digestKey]; child && !stripped {
		object.SetAnnotations(map[string]string{digestKey: k.digest(object)})
		object.SetManagedFields(nil)
		k.strip(object)
	}
}
