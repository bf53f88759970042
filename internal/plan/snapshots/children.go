package snapshots

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/supports"
)

// Labels are those of each child of a snapshot. The first keeps any app from naming its Secret.
func Labels(snapshot *v1alpha1.PreviewSnapshot) map[string]string {
	return map[string]string{
		v1alpha1.LabelManagedBy: v1alpha1.ManagedBy, v1alpha1.LabelSnapshotUID: string(snapshot.UID), v1alpha1.LabelExcludeFromBackup: "true",
	}
}

// Children lists what the snapshot needs, in the order of writing. Each is written only if all before it are in place.
// There are none until the stored status names the preview, or those of one preview could be taken for another's.
func (d *Decisions) Children(newToken func() string) []supports.Object {
	switch {
	case IsOver(d.Snapshot) || d.seen.Snapshot.Status.PreviewUID == "":
		return nil
	case d.status.Class != "":
		return []supports.Object{d.secret(newToken)}
	default:
		return []supports.Object{d.secret(newToken), d.claim(), d.networkPolicy(), d.service(), d.store()}
	}
}

func (d *Decisions) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: d.Snapshot.Namespace, Name: name, Labels: Labels(d.Snapshot),
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(d.Snapshot, v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewSnapshot))},
	}
}

// secret has the generated secrets' values only in the pass that takes them. Later its keys suffice, since a stored value
// is never replaced, and a missing one counts as a loss.
func (d *Decisions) secret(newToken func() string) *corev1.Secret {
	data := map[string][]byte{render.WriteTokenKey: []byte(newToken()), render.ReadTokenKey: []byte(newToken())}
	for _, key := range d.status.GeneratedSecrets {
		data[render.GeneratedKeyPrefix+key] = d.seen.GeneratedSecrets[key]
	}
	return &corev1.Secret{ObjectMeta: d.meta(d.childName()), Data: data}
}

func (d *Decisions) claim() *corev1.PersistentVolumeClaim {
	size, _ := resource.ParseQuantity(d.status.Size) // begin wrote it.
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: d.meta(d.childName()), Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}},
	}}
	if class := d.status.StorageClassName; class != "" {
		claim.Spec.StorageClassName = &class
	}
	return claim
}

func (d *Decisions) networkPolicy() *networkingv1.NetworkPolicy {
	uid := string(d.Snapshot.UID)
	return &networkingv1.NetworkPolicy{ObjectMeta: d.meta(d.childName()), Spec: networkingv1.NetworkPolicySpec{
		PodSelector: metav1.LabelSelector{MatchLabels: render.StoreSelector(uid)},
		PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		Ingress: []networkingv1.NetworkPolicyIngressRule{{
			From: []networkingv1.NetworkPolicyPeer{{PodSelector: &metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.LabelSnapshotUID: uid}}}},
		}},
	}}
}

func (d *Decisions) service() *corev1.Service {
	return &corev1.Service{ObjectMeta: d.meta(d.childName()), Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, Selector: render.StoreSelector(string(d.Snapshot.UID)),
		Ports: []corev1.ServicePort{{Name: "http", Protocol: corev1.ProtocolTCP, Port: render.StorePort, TargetPort: intstr.FromInt32(render.StorePort)}},
	}}
}

// store stays, with no replicas, while nobody needs it. So no app can take its name meanwhile.
func (d *Decisions) store() *appsv1.Deployment {
	takesUploads, replicas := d.status.Phase == v1alpha1.SnapshotPending, int32(0)
	if takesUploads || d.isFetched() {
		replicas = 1
	}
	return &appsv1.Deployment{ObjectMeta: d.meta(d.childName()), Spec: appsv1.DeploymentSpec{
		Replicas: &replicas, RevisionHistoryLimit: new(int32(0)), Strategy: appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType},
		Selector: &metav1.LabelSelector{MatchLabels: render.StoreSelector(string(d.Snapshot.UID))},
		Template: render.StorePod(d.Snapshot, d.seen.Settings, d.seen.LimitRanges, takesUploads),
	}}
}
