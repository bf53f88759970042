package chaos_test

import (
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

// state is what the previews that may sleep should be in.
type state int

const (
	asleep state = iota
	awake
)

// faults compares the cluster with the promises. A deleted preview's children are the garbage collector's, and there is none here.
func (u *users) faults(sleepers state) (faults []string) {
	children := map[types.UID][]client.Object{}
	for _, object := range u.cluster.Objects(u.namespace) {
		if owner := metav1.GetControllerOf(object); owner != nil {
			children[owner.UID] = append(children[owner.UID], object)
		}
	}
	for _, p := range u.previews {
		if p.deleted {
			continue
		}
		Expect(u.cluster.Refresh(p.PreviewApp)).To(Succeed())
		if fault := p.fault(children[p.UID], sleepers); fault != "" {
			faults = append(faults, u.history.tell(p.UID, fmt.Sprintf("%s (%s) %s", p.Name, p.Status.ReadyCondition().Reason, fault)))
		}
	}
	for _, object := range u.foreign {
		if now := (&corev1.Service{ObjectMeta: Meta(u.namespace, object.GetName())}); u.cluster.Refresh(now) != nil || now.ResourceVersion != object.GetResourceVersion() {
			faults = append(faults, "the foreign Service "+object.GetName()+" was touched")
		}
	}
	return faults
}

func (p *promise) fault(children []client.Object, sleepers state) string {
	reason, wantReason, replicas := p.Status.ReadyCondition().Reason, v1alpha1.ReasonAvailable, p.Spec.Replicas
	if p.Spec.SleepAfterSeconds != nil && sleepers == asleep {
		wantReason, replicas = v1alpha1.ReasonSleeping, 0
	}
	runs := func(child client.Object) bool {
		deployment, is := child.(*appsv1.Deployment)
		return is && *deployment.Spec.Replicas > 0
	}
	switch {
	case time.Until(p.deadline) < time.Hour:
		if reason != v1alpha1.ReasonExpired || len(children) > 0 {
			return fmt.Sprintf("is due, and has %d children", len(children))
		}
		return ""
	case p.Status.ExpiresAt == nil || !p.Status.ExpiresAt.Time.Equal(p.deadline):
		return "has lost its extension"
	case replicas == 0 && slices.ContainsFunc(children, runs):
		return "is awake although it is idle"
	case p.Spec.Image == malformed:
		wantReason = v1alpha1.ReasonInvalidImage
	case p.revoked:
		wantReason = v1alpha1.ReasonNotAllowed
	case p.blocked:
		wantReason = v1alpha1.ReasonNameConflict
	}
	switch {
	case reason != wantReason || p.Status.ObservedGeneration != p.Generation:
		return "is not " + wantReason
	case p.Status.Phase == v1alpha1.PhaseFailed:
		return ""
	default:
		return p.childrenFault(children, replicas)
	}
}

func (p *promise) childrenFault(children []client.Object, replicas int32) string {
	var got []string
	for _, child := range children {
		workload := child.GetLabels()[v1alpha1.LabelWorkload]
		switch c := child.(type) {
		case *appsv1.Deployment:
			if workload == "app" && (*c.Spec.Replicas != replicas || c.Spec.Template.Spec.Containers[0].Image != string(p.Spec.Image)) {
				return "has a Deployment that is not repaired"
			}
		case *corev1.Service:
			if c.Spec.Selector["tampered"] != "" {
				return "has a Service that is not repaired"
			}
		case *corev1.ConfigMap:
			if len(p.Spec.Files) == 0 || c.Data["0"] != *p.Spec.Files[0].Text {
				return "has kept an old inline file"
			}
		case *batchv1.Job:
			if c.Labels[v1alpha1.LabelSetup] == p.Status.LastReady(workload).Revision {
				continue // It may have been deleted by hand.
			}
		}
		got = append(got, converge.KindOf(child)+"/"+workload)
	}
	want := []string{"Deployment/app", "Service/app"}
	if p.Spec.Setup != nil {
		want = []string{"Deployment/app", "Deployment/db", "Deployment/worker", "PersistentVolumeClaim/db", "Secret/", "Service/app", "Service/db"}
	}
	if p.Spec.Volumes != nil {
		want = append(want, "PersistentVolumeClaim/", "Service/")
	}
	if p.Spec.Files != nil {
		want = append(want, "ConfigMap/")
	}
	want = append(want, "NetworkPolicy/")
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		return fmt.Sprint("has the children ", got)
	}
	return ""
}
