package doctor

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// checkIsolation can tell of only one network, that of EKS, whether it enforces policies.
func (e *exam) checkIsolation(ctx context.Context) error {
	if e.settings == nil {
		return nil
	}
	if !e.settings.Isolation {
		e.found(Warning, "Set it to previews, which is the default. In the chart, that is settings.isolation.",
			"PREVIEW_ISOLATION is false, so one preview's code can connect to another's database.")
		return nil
	}
	var network corev1.ConfigMap
	switch err := e.Client.Get(ctx, client.ObjectKey{Namespace: "kube-system", Name: "amazon-vpc-cni"}, &network); {
	case client.IgnoreNotFound(err) != nil:
		return err
	case err == nil && network.Data["enable-network-policy-controller"] != "true":
		e.found(Warning, "Turn that on, unless another program, such as Calico, enforces them. See Isolation in docs/eks.md.",
			"The VPC CNI does not enforce NetworkPolicies, so one preview's code can connect to another's database.")
	default:
		e.ok("Each preview gets a NetworkPolicy, which keeps others out if the cluster's network enforces policies.")
	}
	return nil
}
