package converge

import (
	"cmp"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// merge makes a stored object what is wanted, keeping what was allocated to it and other people's
// metadata. It reports false if no update can do that.
func merge(stored, want client.Object) (possible bool) {
	stored.SetLabels(labels.Merge(stored.GetLabels(), want.GetLabels()))
	if metav1.GetControllerOfNoCopy(stored) == nil {
		stored.SetOwnerReferences(append(stored.GetOwnerReferences(), want.GetOwnerReferences()...))
	}
	switch to := stored.(type) {
	case *appsv1.Deployment:
		return mergeDeployment(to, as(to, want))
	case *corev1.Service:
		return mergeService(to, as(to, want))
	case *networkingv1.NetworkPolicy:
		to.Spec = *as(to, want).Spec.DeepCopy()
	case *corev1.PersistentVolumeClaim:
		to.Spec.StorageClassName = cmp.Or(to.Spec.StorageClassName, as(to, want).Spec.StorageClassName)
		if size := as(to, want).Spec.Resources.Requests.Storage(); size.Cmp(*to.Spec.Resources.Requests.Storage()) > 0 {
			to.Spec.Resources.Requests[corev1.ResourceStorage] = *size
		}
	case *corev1.Secret:
		data := maps.Clone(as(to, want).Data)
		maps.Copy(data, to.Data)
		to.Data = data
	}
	return true
}

// as gives an object the type of another that is known to be of its kind.
func as[T client.Object](_ T, object client.Object) T {
	typed, _ := object.(T)
	return typed
}

func mergeDeployment(stored, want *appsv1.Deployment) bool {
	if !equality.Semantic.DeepEqual(stored.Spec.Selector, want.Spec.Selector) {
		return false
	}
	restarted, wasRestarted := stored.Spec.Template.Annotations[restartedAt]
	stored.Spec = *want.Spec.DeepCopy()
	if wasRestarted {
		metav1.SetMetaDataAnnotation(&stored.Spec.Template.ObjectMeta, restartedAt, restarted)
	}
	return true
}

func mergeService(stored, want *corev1.Service) bool {
	old := stored.Spec
	stored.Spec = *want.Spec.DeepCopy()
	stored.Spec.ClusterIP = old.ClusterIP
	if old.ClusterIP != "" {
		stored.Spec.ClusterIPs, stored.Spec.IPFamilies, stored.Spec.IPFamilyPolicy = old.ClusterIPs, old.IPFamilies, old.IPFamilyPolicy
	}
	return old.ClusterIP != corev1.ClusterIPNone
}
