package converge

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// digestKey holds the digest of the spec that Strip dropped. The space keeps it off any stored object.
	digestKey = "spec digest"
	// restartedAt is how `kubectl rollout restart` works.
	restartedAt = "kubectl.kubernetes.io/restartedAt"
)

func hash[T any](value T) string {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(value); err != nil {
		panic(err)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// digest covers the part of an object that is ours to keep, whether or not it has been stripped.
func digest(object client.Object) string {
	if kept, stripped := object.GetAnnotations()[digestKey]; stripped {
		return kept
	}
	switch o := object.(type) {
	case *appsv1.Deployment:
		spec := o.Spec
		spec.Template.Annotations = maps.Clone(spec.Template.Annotations)
		delete(spec.Template.Annotations, restartedAt)
		return hash(&spec)
	case *corev1.Service:
		return hash(&o.Spec)
	case *networkingv1.NetworkPolicy:
		return hash(&o.Spec)
	case *corev1.PersistentVolumeClaim:
		return o.Spec.Resources.Requests.Storage().String() + " " + ptr.Deref(o.Spec.StorageClassName, "")
	case *batchv1.Job:
		return ""
	default:
		// The cache has no Secret's data, so any change calls for a look.
		return object.GetResourceVersion()
	}
}

// observed hashes a stored object. Other people's labels do not count.
func observed(stored, want client.Object) string {
	ours := []string{digest(stored)}
	for _, key := range slices.Sorted(maps.Keys(want.GetLabels())) {
		ours = append(ours, stored.GetLabels()[key])
	}
	return hash(ours)
}

// rendered hashes a wanted object. A Secret's values are random, so only its keys count.
func rendered(want client.Object) string {
	if secret, ok := want.(*corev1.Secret); ok {
		return hash(slices.Sorted(maps.Keys(secret.Data)))
	}
	return observed(want, want)
}

// Strip reduces a child, in place, to what the cache needs: its identity, its status and a digest
// of its spec. It leaves other kinds as they are, and may be applied twice.
func Strip(object client.Object) {
	var annotations map[string]string
	keepDigest := func() { annotations = map[string]string{digestKey: digest(object)} }
	switch o := object.(type) {
	case *appsv1.Deployment:
		keepDigest()
		o.Spec = appsv1.DeploymentSpec{Replicas: o.Spec.Replicas}
		o.Status.Conditions = slices.Clone(slices.DeleteFunc(o.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Type != appsv1.DeploymentReplicaFailure
		}))
	case *corev1.Service:
		keepDigest()
		o.Spec, o.Status = corev1.ServiceSpec{ClusterIP: o.Spec.ClusterIP}, corev1.ServiceStatus{}
	case *networkingv1.NetworkPolicy:
		keepDigest()
		o.Spec = networkingv1.NetworkPolicySpec{}
	case *batchv1.Job:
		o.Spec = batchv1.JobSpec{}
	case *corev1.PersistentVolumeClaim, *metav1.PartialObjectMetadata:
		// A Secret made by `kubectl apply` has its data in an annotation.
	default:
		return
	}
	object.SetAnnotations(annotations)
	object.SetManagedFields(nil)
}
