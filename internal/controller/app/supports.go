package app

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/policy"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/workload"
)

// conflictRecheck is how often the cache is asked whether a foreign object still has a child's name.
const conflictRecheck = 3 * time.Second

// supports are the children that pods refer to. They are made before the plan, which depends on
// them: a pod template holds the Services' addresses.
type supports struct {
	// addresses and claims go by the workload's name, and faults by its label.
	addresses map[string]string
	claims    map[string]*corev1.PersistentVolumeClaim
	faults    map[string]diagnose.Finding
	losses    []diagnose.Finding
	// missing is true if one of them is not there. A volume that cannot grow still works.
	missing           bool
	servicesOverQuota bool
	err               error
}

var mainWorkload = workload.Workload{Role: workload.App, Name: v1alpha1.WorkloadApp}

// provide makes and repairs an app's supports. For a refused spec it only repairs those that are as they were.
func provide(ctx context.Context, pass *converge.Pass, renderer render.Renderer, workloads []workload.Workload, refusal *policy.Refusal) supports {
	app := renderer.App
	s := supports{addresses: map[string]string{}, claims: map[string]*corev1.PersistentVolumeClaim{}, faults: map[string]diagnose.Finding{}}
	ensure := func(w workload.Workload, want client.Object) client.Object {
		if refusal != nil && pass.Changes(want) {
			child, err := pass.Find(ctx, want)
			return s.note(w, child, err)
		}
		child, err := pass.Ensure(ctx, want)
		return s.note(w, child, err)
	}
	checkData := func(w workload.Workload, want client.Object) {
		claim := s.claims[w.Name]
		if key := converge.KeyOf(want); pass.Lost(key) || claim != nil && claim.Status.Phase == corev1.ClaimLost {
			s.losses = append(s.losses, diagnose.DataLost(app, w.Name, key.Kind, key.Name))
		}
	}

	// What runs although its spec is refused is isolated all the same.
	if renderer.Settings.Isolation && (refusal == nil || len(app.AppStatus().Children) > 0) {
		child, err := pass.Ensure(ctx, renderer.NetworkPolicy())
		s.note(mainWorkload, child, err)
	}
	if len(app.AppSpec().GeneratedSecrets) > 0 {
		secret := renderer.Secret(randomValue)
		ensure(mainWorkload, secret)
		checkData(mainWorkload, secret)
	}
	for _, w := range workloads {
		if w.Port != 0 {
			if service, exists := ensure(w, renderer.Service(w)).(*corev1.Service); exists {
				s.addresses[w.Name] = service.Spec.ClusterIP
			}
			s.missing = s.missing || s.addresses[w.Name] == ""
			s.servicesOverQuota = s.servicesOverQuota || s.addresses[w.Name] == "" && s.faults[w.Label()].QuotaFull
		}
		if w.Storage != nil {
			claim := renderer.Claim(w)
			if status := app.AppStatus(); status.TemplateVersion != 0 && status.LastReady(w.Label()).Revision == "" {
				pass.MarkUnused(converge.KeyOf(claim))
			}
			s.claims[w.Name], _ = ensure(w, claim).(*corev1.PersistentVolumeClaim)
			checkData(w, claim)
		}
	}
	return s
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
