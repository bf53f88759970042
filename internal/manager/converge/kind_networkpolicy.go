package converge

import (
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type networkPolicies struct{}

func (networkPolicies) cached() (client.Object, client.ObjectList) {
	return &networkingv1.NetworkPolicy{}, &networkingv1.NetworkPolicyList{}
}

func (networkPolicies) upkeep() upkeep { return repaired }

func (networkPolicies) digest(policy *networkingv1.NetworkPolicy) string { return hash(&policy.Spec) }

func (networkPolicies) strip(policy *networkingv1.NetworkPolicy) {
	policy.Spec = networkingv1.NetworkPolicySpec{}
}

func (networkPolicies) merge(stored, want *networkingv1.NetworkPolicy) mergeResult {
	stored.Spec = *want.Spec.DeepCopy()
	return merged
}
