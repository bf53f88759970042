package render

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Isolated reports whether the app gets a NetworkPolicy.
func (r Renderer) Isolated() bool {
	if r.App.AppKind() == v1alpha1.KindWebApp {
		return r.Settings.WebAppIsolation
	}
	return r.Settings.Isolation
}

// NetworkPolicy lets in only the app's own pods and the router; to a WebApp, the previews too.
func (r Renderer) NetworkPolicy() *networkingv1.NetworkPolicy {
	key, value := v1alpha1.OwnerLabel(r.App)
	own := metav1.LabelSelector{MatchLabels: map[string]string{key: value}}
	peers := []networkingv1.NetworkPolicyPeer{
		{PodSelector: &own},
		{PodSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app.kubernetes.io/name": v1alpha1.RouterName}}},
	}
	if r.App.AppKind() == v1alpha1.KindWebApp {
		peers = append(peers, networkingv1.NetworkPolicyPeer{PodSelector: &metav1.LabelSelector{
			MatchExpressions: []metav1.LabelSelectorRequirement{{Key: v1alpha1.LabelPreviewUID, Operator: metav1.LabelSelectorOpExists}},
		}})
	}
	return &networkingv1.NetworkPolicy{
		ObjectMeta: r.meta(Name(r.App, v1alpha1.WorkloadApp), Labels(r.App)),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: own,
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress:     []networkingv1.NetworkPolicyIngressRule{{From: peers}},
		},
	}
}

// awaitNetwork holds a job back until the network has learnt its pod's address, which the kubelet reports only after the start.
// Any other workload retries in the same pod. Each retry of a Job is a new pod with a new address, which the NetworkPolicy does not allow yet.
// The pause is added after the revision is set, so neither a new operator nor a change of PREVIEW_ISOLATION runs a job again.
func (r Renderer) awaitNetwork(pod *corev1.PodSpec) {
	if !r.Isolated() || r.Settings.OwnImage.Name == "" {
		return
	}
	pod.InitContainers = append(pod.InitContainers, r.helperContainer(pod, "wait", "pause", "4s"))
}
