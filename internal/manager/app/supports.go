package app

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
)

// conflictRecheck is how often the cache is asked whether a foreign object still has a child's name.
const conflictRecheck = 3 * time.Second

// supports are the children that pods refer to. They are made before the plan, which depends on
// them: a pod template holds the Services' addresses.
type supports struct {
	// addresses and storage go by the workload's name, volumes by their own, and faults by the workload's label.
	addresses map[string]string
	storage   map[string]*corev1.PersistentVolumeClaim
	volumes   map[v1alpha1.ShortName]*corev1.PersistentVolumeClaim
	faults    map[string]diagnose.Finding
	losses    []diagnose.Finding
	// missing is true if one of them is not there. A volume that cannot grow still works.
	missing           bool
	servicesOverQuota bool
	err               error
}

var mainWorkload = workload.Workload{Role: workload.App, Name: v1alpha1.WorkloadApp}

// provider is one pass's work on the supports.
type provider struct {
	supports
	pass     *converge.Pass
	renderer render.Renderer
	refused  bool
}

// provide makes and repairs an app's supports. For a refused spec it only repairs those that are as they were.
func provide(ctx context.Context, cached client.Reader, pass *converge.Pass, renderer render.Renderer, refusal *policy.Refusal) supports {
	app := renderer.App
	p := provider{pass: pass, renderer: renderer, refused: refusal != nil, supports: supports{
		addresses: map[string]string{}, faults: map[string]diagnose.Finding{},
		storage: map[string]*corev1.PersistentVolumeClaim{}, volumes: map[v1alpha1.ShortName]*corev1.PersistentVolumeClaim{},
	}}
	p.isolate(ctx, cached)
	if len(app.AppSpec().GeneratedSecrets) > 0 {
		p.ensureData(ctx, mainWorkload, renderer.Secret(randomValue))
	}
	if i := slices.IndexFunc(renderer.Workloads, func(w workload.Workload) bool { return w.AnyPort }); i >= 0 {
		p.ensureService(ctx, renderer.Workloads[i], renderer.PodsService())
	}
	for _, volume := range workload.Lasting(app.AppSpec().Volumes) {
		users := slices.DeleteFunc(slices.Clone(renderer.Workloads), func(w workload.Workload) bool { return !slices.Contains(w.Volumes, volume) })
		p.volumes[volume.Name] = p.ensureClaim(ctx, renderer.VolumeClaim(volume), users...)
	}
	ensured := sets.New[string]()
	for _, w := range renderer.Workloads {
		if w.HasService() {
			p.addresses[w.Name] = p.ensureService(ctx, w, renderer.Service(w))
		}
		if w.AnyPort {
			p.checkUnhidden(ctx, cached, w)
		}
		if w.Storage != nil {
			p.storage[w.Name] = p.ensureClaim(ctx, renderer.Claim(w), w)
		}
		p.ensureSealed(ctx, w)
		for _, configMap := range renderer.ConfigMaps(w) {
			if !ensured.Has(configMap.Name) {
				ensured.Insert(configMap.Name)
				p.ensure(ctx, w, configMap)
			}
		}
	}
	return p.supports
}

// isolate makes or deletes the NetworkPolicy. It goes by the setting alone, also while the spec is refused or a rollout is held.
func (p *provider) isolate(ctx context.Context, cached client.Reader) {
	app := p.renderer.App
	if p.renderer.Isolated() {
		if !p.refused || len(app.AppStatus().Children) > 0 {
			child, err := p.pass.Ensure(ctx, p.renderer.NetworkPolicy())
			p.note(mainWorkload, child, err)
		}
		return
	}
	var stored networkingv1.NetworkPolicy
	err := cached.Get(ctx, client.ObjectKey{Namespace: app.GetNamespace(), Name: render.Name(app, v1alpha1.WorkloadApp)}, &stored, client.UnsafeDisableDeepCopy)
	if err == nil && metav1.IsControlledBy(&stored, app) && !p.pass.IsTerminating(&stored) {
		err = p.pass.Drop(ctx, &stored)
	}
	p.err = errors.Join(p.err, client.IgnoreNotFound(err))
}

func (p *provider) ensure(ctx context.Context, w workload.Workload, want client.Object) client.Object {
	take := p.pass.Ensure
	if p.refused && p.pass.Changes(want) {
		take = p.pass.Find
	}
	child, err := take(ctx, want)
	return p.note(w, child, err)
}

func (p *provider) ensureService(ctx context.Context, w workload.Workload, want *corev1.Service) (address string) {
	if service, exists := p.ensure(ctx, w, want).(*corev1.Service); exists {
		address = service.Spec.ClusterIP
	}
	p.missing = p.missing || address == ""
	p.servicesOverQuota = p.servicesOverQuota || address == "" && p.faults[w.Label()].QuotaFull
	return address
}

func (p *provider) ensureData(ctx context.Context, w workload.Workload, want client.Object) client.Object {
	child := p.ensure(ctx, w, want)
	claim, _ := child.(*corev1.PersistentVolumeClaim)
	if key := converge.KeyOf(want); p.pass.Lost(key) || claim != nil && claim.Status.Phase == corev1.ClaimLost {
		p.losses = append(p.losses, diagnose.DataLost(p.renderer.App, w.Name, key.Kind, key.Name))
	}
	return child
}

func (p *provider) ensureClaim(ctx context.Context, want *corev1.PersistentVolumeClaim, users ...workload.Workload) *corev1.PersistentVolumeClaim {
	status := p.renderer.App.AppStatus()
	if status.TemplateVersion != 0 && !slices.ContainsFunc(users, func(w workload.Workload) bool { return status.LastReady(w.Label()).Revision != "" }) {
		p.pass.MarkUnused(converge.KeyOf(want))
	}
	claim, _ := p.ensureData(ctx, append(users, mainWorkload)[0], want).(*corev1.PersistentVolumeClaim)
	return claim
}

// checkUnhidden holds the rollout while a Service has an anyPort workload's name. DNS would give
// that one first, and a migration would run against someone else's database.
func (p *provider) checkUnhidden(ctx context.Context, cached client.Reader, w workload.Workload) {
	var service corev1.Service
	switch err := cached.Get(ctx, client.ObjectKey{Namespace: p.renderer.App.GetNamespace(), Name: w.Name}, &service, client.UnsafeDisableDeepCopy); {
	case err == nil:
		p.blame(w, diagnose.Hidden(w))
		p.missing = true
	case !apierrors.IsNotFound(err):
		p.note(w, nil, err)
	}
}

// volumesCreated counts a claim that is yet to be made as made now.
func (s *supports) volumesCreated(now time.Time) map[v1alpha1.ShortName]time.Time {
	created := map[v1alpha1.ShortName]time.Time{}
	for name, claim := range s.volumes {
		if created[name] = now; claim != nil {
			created[name] = claim.CreationTimestamp.Time
		}
	}
	return created
}

// claimsOf lists a workload's claims that exist.
func (s *supports) claimsOf(w workload.Workload) (claims []diagnose.Claim) {
	if claim := s.storage[w.Name]; claim != nil && w.Storage != nil {
		claims = append(claims, diagnose.Claim{PersistentVolumeClaim: claim, Field: w.Field("storage")})
	}
	for _, volume := range w.Volumes {
		if claim := s.volumes[volume.Name]; claim != nil {
			claims = append(claims, diagnose.Claim{PersistentVolumeClaim: claim, Field: "spec.volumes[" + string(volume.Name) + "]"})
		}
	}
	return claims
}

func (s *supports) note(w workload.Workload, child client.Object, err error) client.Object {
	switch {
	case s.blameConflict(w, err):
	case err != nil:
		s.blame(w, diagnose.SupportFailure(w, err))
		s.err = errors.Join(s.err, err)
	case child == nil:
		s.blame(w, diagnose.Waiting(w.Name))
	}
	s.missing = s.missing || child == nil
	return child
}

// blameConflict reports whether an error says that a child's name is taken, and if so puts that down to the workload.
func (s *supports) blameConflict(w workload.Workload, err error) bool {
	conflict, taken := errors.AsType[converge.ConflictError](err)
	if taken {
		s.blame(w, diagnose.NameConflict(w.Name, conflict.Kind, conflict.Name))
	}
	return taken
}

func (s *supports) blame(w workload.Workload, finding diagnose.Finding) {
	if earlier, blamed := s.faults[w.Label()]; blamed {
		finding = diagnose.Worst(earlier, finding)
	}
	s.faults[w.Label()] = finding
}

// randomValue needs no escaping in a URL or a shell.
func randomValue() []byte {
	value := make([]byte, 32)
	_, _ = rand.Read(value) // It never fails.
	return hex.AppendEncode(nil, value)
}
