package converge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Scale sets a Deployment's replicas and leaves its pod template as it is.
func (p *Pass) Scale(ctx context.Context, cached *appsv1.Deployment, replicas int32) error {
	if *cached.Spec.Replicas == replicas || p.IsTerminating(cached) || !p.mayRepair(KeyOf(cached)) {
		return nil
	}
	scaled := cached.DeepCopy()
	scaled.Spec.Replicas = &replicas
	if err := p.client.Patch(ctx, scaled, client.MergeFromWithOptions(cached, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("scaling Deployment %s: %w", cached.Name, err)
	}
	p.wroteUnrendered(scaled)
	return nil
}

// RollBack scales a Deployment, and gives it the template of the selected ReplicaSet that ran last, if it has one.
func (p *Pass) RollBack(ctx context.Context, cached *appsv1.Deployment, replicas int32, selects func(*corev1.PodTemplateSpec) bool) error {
	var deployment appsv1.Deployment
	var replicaSets appsv1.ReplicaSetList
	err := p.live.Get(ctx, client.ObjectKeyFromObject(cached), &deployment)
	if err == nil {
		err = p.checkOwnership(&deployment)
	}
	if err == nil {
		err = p.live.List(ctx, &replicaSets, client.InNamespace(cached.Namespace), client.MatchingLabels(deployment.Spec.Selector.MatchLabels))
	}
	record := p.records[KeyOf(cached)]
	wasUnedited := record.Template == templateDigest(&deployment)
	if err == nil {
		// An edit that was repaired leaves a ReplicaSet behind that may be selected too.
		slices.SortFunc(replicaSets.Items, func(a, b appsv1.ReplicaSet) int { return cmp.Compare(rolloutNumber(&a), rolloutNumber(&b)) })
		for _, set := range replicaSets.Items {
			if metav1.IsControlledBy(&set, &deployment) && selects(&set.Spec.Template) {
				deployment.Spec.Template = set.Spec.Template
				delete(deployment.Spec.Template.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
			}
		}
		deployment.Spec.Replicas = &replicas
		err = p.client.Update(ctx, &deployment)
	}
	if err != nil {
		return fmt.Errorf("rolling back Deployment %s: %w", cached.Name, err)
	}
	if wasUnedited {
		record.Template = templateDigest(&deployment) // The pods that come back must not restart when the spec returns to them.
		p.records[KeyOf(cached)] = record
	}
	p.wroteUnrendered(&deployment)
	return nil
}

// rolloutNumber is higher for a ReplicaSet that its Deployment has used more recently.
func rolloutNumber(set *appsv1.ReplicaSet) int {
	number, _ := strconv.Atoi(set.Annotations["deployment.kubernetes.io/revision"])
	return number
}

// wroteUnrendered forgets what was last sent for a child, or the next Ensure would take this write for someone else's edit.
func (p *Pass) wroteUnrendered(child client.Object) {
	if record, known := p.records[KeyOf(child)]; known {
		record.Rendered = ""
		p.records[KeyOf(child)] = record
	}
	p.Wrote(p.owner.GetUID(), child)
}

// End has the kubelet stop a pod and never restart it. Unlike a deleted pod, it keeps its logs.
func (p *Pass) End(ctx context.Context, pod *corev1.Pod) error {
	ended := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	if err := p.client.Patch(ctx, ended, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"activeDeadlineSeconds":1}}`))); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("ending Pod %s: %w", pod.Name, err)
	}
	return nil
}
