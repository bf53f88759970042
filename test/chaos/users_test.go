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
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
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
	// revoked is true once the Secret that it names has lost its label, which is for good.
	revoked bool
	// from is the snapshot that it names, if any.
	from *v1alpha1.PreviewSnapshot
}

// isDue reports whether its deadline comes before the round ends.
func (p *promise) isDue() bool { return time.Until(p.deadline) < time.Hour }

// users act through a reliable connection, so they know what has been accepted.
type users struct {
	*rand.Rand
	cluster   Cluster
	namespace string
	history   *history
	previews  []*promise
	snapshots []snapshot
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

// stack is the shop with every other kind of child.
func stack(namespace, name string) *v1alpha1.PreviewApp {
	shop, more := Shop(namespace, name), Stack(namespace, name, `volumes: [{name: uploads, size: 1Gi}], mounts: [{volume: uploads, mountPath: /uploads}],
		files: [{mountPath: /settings, text: first}], jobs: [{name: seed, args: [seed], after: [app]}], hosts: [{name: db, workload: db, port: 8081}]`).Spec
	shop.Spec.Volumes, shop.Spec.Mounts, shop.Spec.Files, shop.Spec.Jobs, shop.Spec.Hosts = more.Volumes, more.Mounts, more.Files, more.Jobs, more.Hosts
	shop.Spec.Components[0].AnyPort = true
	return shop
}

func (u *users) create(name string) {
	preview := Preview(u.namespace, name)
	switch u.IntN(6) {
	case 0:
		preview = Shop(u.namespace, name)
	case 1:
		preview = stack(u.namespace, name)
	}
	preview.Spec.ExpiresAt = u.soonOrLate()
	if u.IntN(2) == 0 {
		preview.Spec.SleepAfterSeconds = new(int32(10))
	}
	if u.IntN(3) != 0 {
		secret := &corev1.Secret{ObjectMeta: Meta(u.namespace, fmt.Sprint("keys-", len(u.previews)))}
		secret.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		u.cluster.Add(secret)
		preview.Spec.EnvFrom = []v1alpha1.EnvFromSource{{SecretRef: &v1alpha1.ConfigReference{Name: v1alpha1.ObjectName(secret.Name)}}}
	}
	u.cluster.Add(preview)
	u.previews = append(u.previews, &promise{PreviewApp: preview, deadline: preview.Spec.ExpiresAt.Time})
}

// choose takes mostly a recent preview, whose passes and deadline are under way, and at times one that has had time to fall asleep.
func (u *users) choose() *promise {
	sleepers := slices.DeleteFunc(slices.Clone(u.previews), func(p *promise) bool { return !u.history.asleep(p.UID) })
	if len(sleepers) > 0 && u.IntN(4) == 0 {
		return sleepers[u.IntN(len(sleepers))]
	}
	return u.previews[len(u.previews)-1-u.IntN(1+u.IntN(min(len(u.previews), 80)))]
}

// malformed is an image that policy refuses.
const malformed = "Upper/Case"

var actions = []struct {
	name   string
	weight int
	take   func(*users, *promise)
}{
	{"sets an image", 3, func(u *users, p *promise) {
		u.cluster.Edit(p.PreviewApp, func() {
			p.Spec.Image, p.Spec.Replicas = v1alpha1.Image(fmt.Sprint("shop:", u.edits)), int32(1+u.edits%3)
		})
	}},
	{"sets a variable", 2, func(u *users, p *promise) {
		u.cluster.Edit(p.PreviewApp, func() { p.Spec.Env = []v1alpha1.EnvVar{{Name: "EDIT", Value: fmt.Sprint(u.edits)}} })
	}},
	{"changes an inline file", 2, (*users).changeFile},
	{"deletes its ConfigMaps", 1, func(u *users, p *promise) {
		Expect(u.cluster.DeleteAllOf(ctx, &corev1.ConfigMap{}, client.InNamespace(u.namespace), client.MatchingLabels{v1alpha1.LabelPreviewUID: string(p.UID)})).To(Succeed())
	}},
	{"sets a malformed image", 1, func(u *users, p *promise) { u.cluster.Edit(p.PreviewApp, func() { p.Spec.Image = malformed }) }},
	{"revokes its Secret", 2, (*users).revoke},
	{"visits", 2, func(u *users, p *promise) { u.visit(time.Now(), p) }},
	{"extends", 4, (*users).extend},
	{"deletes it", 1, func(u *users, p *promise) {
		u.cluster.Remove(p.PreviewApp)
		if p.deleted = true; u.edits%2 == 0 {
			u.create(p.Name)
		}
	}},
	{"deletes a Deployment", 1, func(u *users, p *promise) {
		Expect(client.IgnoreNotFound(u.cluster.Delete(ctx, &appsv1.Deployment{ObjectMeta: p.child(u.anyWorkload(p))}))).To(Succeed())
	}},
	{"edits a Deployment", 2, func(u *users, p *promise) { u.editDeployment(p, u.anyWorkload(p)) }},
	{"edits its Service", 1, func(u *users, p *promise) {
		if service := (&corev1.Service{ObjectMeta: p.child("app")}); !p.blocked {
			Expect(client.IgnoreNotFound(u.cluster.TryEdit(service, func() { service.Spec.Selector["tampered"] = "yes" }))).To(Succeed())
		}
	}},
	{"deletes its Service", 1, (*users).takeService},
	{"deletes its finished Job", 1, (*users).deleteFinishedJob},
	{"takes a snapshot", 2, (*users).takeSnapshot},
	{"starts a preview from a snapshot", 2, (*users).startFromSnapshot},
}

func (u *users) act(create bool) {
	if create || len(u.previews) == 0 {
		u.create(fmt.Sprint("p", len(u.previews)))
		return
	}
	var weighted []int
	for i, action := range actions {
		weighted = append(weighted, slices.Repeat([]int{i}, action.weight)...)
	}
	p, action := u.choose(), actions[weighted[u.IntN(len(weighted))]]
	if u.edits++; !p.deleted {
		u.history.note(p.UID, "a user "+action.name)
		action.take(u, p)
	}
}

func (p *promise) child(workload string) metav1.ObjectMeta {
	return Meta(p.Namespace, render.Name(p.PreviewApp, workload))
}

func (p *promise) workloads() []string {
	if p.Spec.Setup == nil {
		return []string{"app"}
	}
	return []string{"app", "worker", "db"}
}

func (u *users) anyWorkload(p *promise) string { return p.workloads()[u.edits%len(p.workloads())] }

func (u *users) extend(p *promise) {
	if deadline := u.soonOrLate(); deadline.After(p.deadline) {
		if u.cluster.Edit(p.PreviewApp, func() { p.Spec.ExpiresAt = deadline }); p.Status.Phase != v1alpha1.PhaseExpired {
			p.deadline = deadline.Time
		}
	}
}

func (u *users) revoke(p *promise) {
	for _, from := range p.Spec.EnvFrom {
		secret := &corev1.Secret{ObjectMeta: Meta(u.namespace, string(from.SecretRef.Name))}
		u.cluster.Edit(secret, func() { secret.Labels = nil })
		p.revoked = true
	}
}

// visit does what a router would.
func (u *users) visit(until time.Time, previews ...*promise) {
	activity := &corev1.ConfigMap{ObjectMeta: Meta(u.namespace, v1alpha1.ActivityConfigMap)}
	Expect(client.IgnoreNotFound(u.cluster.TryEdit(activity, func() {
		for _, p := range previews {
			activity.Data = labels.Merge(activity.Data, map[string]string{string(p.UID): until.Format(time.RFC3339)})
		}
	}))).To(Succeed())
}

func (u *users) editDeployment(p *promise, workload string) {
	if deployment := (&appsv1.Deployment{ObjectMeta: p.child(workload)}); !p.revoked {
		Expect(client.IgnoreNotFound(u.cluster.TryEdit(deployment, func() {
			deployment.Spec.Replicas, deployment.Spec.Template.Spec.Containers[0].Image = new(int32(7)), "tampered"
		}))).To(Succeed())
	}
}

// provokeRepairs edits each database, and gives each preview that has failed two inline files in turn. Random actions seldom
// do either to a preview that lives to the end, where a missing repair or a leak would show.
func (u *users) provokeRepairs() {
	for _, p := range u.previews {
		if p.deleted || p.isDue() {
			continue
		}
		if slices.Contains(p.workloads(), "db") {
			u.history.note(p.UID, "a user edits its database's Deployment")
			u.editDeployment(p, "db")
		}
		if p.Status.Phase == v1alpha1.PhaseFailed {
			u.history.note(p.UID, "a user changes an inline file twice")
			for range 2 {
				u.edits++
				u.changeFile(p)
				u.cluster.Await(p.PreviewApp, HaveField("Status.ObservedGeneration", p.Generation))
			}
		}
	}
}

func (u *users) changeFile(p *promise) {
	u.cluster.Edit(p.PreviewApp, func() {
		p.Spec.Files = []v1alpha1.Files{{MountPath: "/settings", Content: v1alpha1.Content{Text: new(fmt.Sprint(u.edits))}}}
	})
}

// takeService deletes a Service, and half the time puts a foreign one in its place.
func (u *users) takeService(p *promise) {
	if p.blocked {
		return
	}
	service := &corev1.Service{ObjectMeta: p.child("app")}
	Expect(client.IgnoreNotFound(u.cluster.Delete(ctx, service))).To(Succeed())
	service.Labels, service.Spec.Ports = render.Labels(p.PreviewApp), []corev1.ServicePort{{Port: 1}}
	if p.blocked = u.edits%2 == 0 && u.cluster.Create(ctx, service) == nil; p.blocked {
		u.foreign = append(u.foreign, service)
	}
}

func (u *users) deleteFinishedJob(p *promise) {
	if !p.deleted && u.cluster.Refresh(p.PreviewApp) == nil && p.Status.CompletedSetup != "" {
		Expect(u.cluster.DeleteAllOf(ctx, &batchv1.Job{}, client.InNamespace(u.namespace), client.PropagationPolicy(metav1.DeletePropagationBackground),
			client.MatchingLabels{v1alpha1.LabelPreviewUID: string(p.UID), v1alpha1.LabelSetup: p.Status.CompletedSetup})).To(Succeed())
	}
}
