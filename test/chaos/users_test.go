package chaos_test

import (
	"fmt"
	"math/rand/v2"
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
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/render"
	. "neuralops.ca/preview-operator/test/harness"
)

// promise is what a user has been told about one preview.
type promise struct {
	*v1alpha1.PreviewApp
	// deadline is the last one that the API server accepted before expiry was recorded.
	deadline time.Time
	deleted  bool
	// blocked is true if a foreign object has taken the name of its Service.
	blocked bool
}

// users act through a reliable connection, so they know what has been accepted.
type users struct {
	*rand.Rand
	cluster   Cluster
	namespace string
	previews  []*promise
	foreign   []client.Object
	edits     int
}

func (u *users) soonOrLate() *metav1.Time {
	left := time.Duration(1+u.IntN(12)) * time.Second
	if u.IntN(3) == 0 {
		left = 24 * time.Hour
	}
	return &metav1.Time{Time: time.Now().Add(left).Truncate(time.Second)}
}

func (u *users) create(name string) {
	preview := Preview(u.namespace, name)
	if u.IntN(3) == 0 {
		preview = Shop(u.namespace, name)
	}
	preview.Spec.ExpiresAt = u.soonOrLate()
	u.cluster.Add(preview)
	u.previews = append(u.previews, &promise{PreviewApp: preview, deadline: preview.Spec.ExpiresAt.Time})
}

func (u *users) act(create bool) {
	if create || len(u.previews) == 0 {
		u.create(fmt.Sprint("p", len(u.previews)))
		return
	}
	// Mostly the recent ones, whose passes and deadlines are under way.
	p, action, deadline := u.previews[len(u.previews)-1-u.IntN(1+u.IntN(min(len(u.previews), 80)))], u.IntN(12), u.soonOrLate()
	if u.edits++; p.deleted {
		return
	}
	child := Meta(u.namespace, render.Name(p.PreviewApp, "app"))
	deployment, service := &appsv1.Deployment{ObjectMeta: child}, &corev1.Service{ObjectMeta: child}
	switch action {
	case 0, 1:
		u.cluster.Edit(p.PreviewApp, func() {
			p.Spec.Image, p.Spec.Replicas = v1alpha1.Image(fmt.Sprint("shop:", u.edits)), int32(1+u.edits%3)
		})
	case 2:
		u.cluster.Edit(p.PreviewApp, func() { p.Spec.Env = []v1alpha1.EnvVar{{Name: "EDIT", Value: fmt.Sprint(u.edits)}} })
	case 3, 4, 5:
		if deadline.After(p.deadline) {
			if u.cluster.Edit(p.PreviewApp, func() { p.Spec.ExpiresAt = deadline }); p.Status.Phase != v1alpha1.PhaseExpired {
				p.deadline = deadline.Time
			}
		}
	case 6:
		u.cluster.Remove(p.PreviewApp)
		if p.deleted = true; u.edits%2 == 0 {
			u.create(p.Name)
		}
	case 7:
		Expect(client.IgnoreNotFound(u.cluster.Delete(ctx, deployment))).To(Succeed())
	case 8:
		Expect(client.IgnoreNotFound(u.cluster.TryEdit(deployment, func() {
			deployment.Spec.Replicas, deployment.Spec.Template.Spec.Containers[0].Image = new(int32(7)), "tampered"
		}))).To(Succeed())
	case 9:
		if !p.blocked {
			Expect(client.IgnoreNotFound(u.cluster.TryEdit(service, func() { service.Spec.Selector["tampered"] = "yes" }))).To(Succeed())
		}
	case 10:
		if p.blocked {
			return
		}
		Expect(client.IgnoreNotFound(u.cluster.Delete(ctx, service))).To(Succeed())
		service.Labels, service.Spec.Ports = render.Labels(p.PreviewApp), []corev1.ServicePort{{Port: 1}}
		if p.blocked = u.edits%2 == 0 && u.cluster.Create(ctx, service) == nil; p.blocked {
			u.foreign = append(u.foreign, service)
		}
	case 11:
		u.deleteFinishedJob(p)
	}
}

func (u *users) deleteFinishedJob(p *promise) {
	if !p.deleted && u.cluster.Refresh(p.PreviewApp) == nil && p.Status.CompletedSetup != "" {
		Expect(u.cluster.DeleteAllOf(ctx, &batchv1.Job{}, client.InNamespace(u.namespace), client.PropagationPolicy(metav1.DeletePropagationBackground),
			client.MatchingLabels{v1alpha1.LabelPreviewUID: string(p.UID), v1alpha1.LabelSetup: p.Status.CompletedSetup})).To(Succeed())
	}
}

// faults compares the cluster with the promises. A deleted preview's children are the garbage collector's, and there is none here.
func (u *users) faults() (faults []string) {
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
		if fault := p.fault(children[p.UID]); fault != "" {
			faults = append(faults, fmt.Sprintf("%s (%s) %s", p.Name, p.Status.ReadyCondition().Reason, fault))
		}
	}
	for _, object := range u.foreign {
		if now := (&corev1.Service{ObjectMeta: Meta(u.namespace, object.GetName())}); u.cluster.Refresh(now) != nil || now.ResourceVersion != object.GetResourceVersion() {
			faults = append(faults, "the foreign Service "+object.GetName()+" was touched")
		}
	}
	return faults
}

func (p *promise) fault(children []client.Object) string {
	reason := p.Status.ReadyCondition().Reason
	switch {
	case time.Until(p.deadline) < time.Hour:
		if reason != v1alpha1.ReasonExpired || len(children) > 0 {
			return fmt.Sprintf("is due, and has %d children", len(children))
		}
		return ""
	case p.Status.ExpiresAt == nil || !p.Status.ExpiresAt.Time.Equal(p.deadline):
		return "has lost its extension"
	case p.blocked && reason == v1alpha1.ReasonNameConflict:
		return ""
	case reason != v1alpha1.ReasonAvailable || p.Status.ObservedGeneration != p.Generation:
		return "is not Ready"
	}
	var got []string
	for _, child := range children {
		workload := child.GetLabels()[v1alpha1.LabelWorkload]
		switch c := child.(type) {
		case *appsv1.Deployment:
			if workload == "app" && (*c.Spec.Replicas != p.Spec.Replicas || c.Spec.Template.Spec.Containers[0].Image != string(p.Spec.Image)) {
				return "has a Deployment that is not repaired"
			}
		case *corev1.Service:
			if len(c.Spec.Selector) != 2 {
				return "has a Service that is not repaired"
			}
		case *batchv1.Job:
			if c.Labels[v1alpha1.LabelSetup] == p.Status.CompletedSetup {
				continue // It may have been deleted by hand.
			}
		}
		got = append(got, converge.KindOf(child)+"/"+workload)
	}
	want := []string{"Deployment/app", "Service/app"}
	if p.Spec.Setup != nil {
		want = []string{"Deployment/app", "Deployment/db", "Deployment/worker", "PersistentVolumeClaim/db", "Secret/", "Service/app", "Service/db"}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		return fmt.Sprint("has the children ", got)
	}
	return ""
}
