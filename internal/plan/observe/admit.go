package observe

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/supports"
	"neuralops.ca/preview-operator/internal/plan/transfers"
	"neuralops.ca/preview-operator/internal/spec/grant"
)

// Admission is a snapshot whose spec has been held to the policy.
type Admission struct {
	*Snapshot
	// Refusal is nil if the spec may roll out. A refused one is still rendered, so that the version before it can sleep and wake.
	Refusal *policy.Refusal

	renderer render.Renderer
	start    transfers.Start
	// hasUnopenedValue is true if a sealed value could not be opened.
	hasUnopenedValue bool
}

// Admit opens the app's sealed values and applies the policy to its spec.
func Admit(s *Snapshot) Admission {
	malformed := policy.Form(s.App)
	var opened map[string][]byte
	var unopened *policy.Refusal
	if malformed == nil {
		opened, unopened = openSealed(s.App, s.SealingKey)
	}
	spec, references := s.App.AppSpec(), workload.References(s.App.AppSpec())
	a := Admission{Snapshot: s, renderer: render.New(s.App, s.Settings), hasUnopenedValue: unopened != nil}
	a.renderer.Opened, a.renderer.Digests, a.renderer.LimitRange = opened, s.Named.Digests, render.LimitRangeRequests(s.LimitRanges)
	a.renderer.LimitRanges = s.LimitRanges
	a.Refusal = cmp.Or(
		malformed, policy.Private(s.App, references, s.Named.Labels), policy.Check(spec, s.Settings, s.Named.Labels), policy.MountedKeys(references, s.Named.Keys), unopened,
	)
	if a.Refusal == nil {
		a.Refusal = policy.Helper(a.renderer.LacksHelper())
	}
	a.start = transfers.ChooseStart(a.beginning())
	return a
}

// ForSupports gives what the plan of the supports depends on.
func (a Admission) ForSupports(randomValue func() []byte) supports.Seen {
	return supports.Seen{Renderer: a.renderer, Refused: a.Refusal != nil, NetworkPolicy: a.NetworkPolicy, RandomValue: randomValue, Start: a.start, Stores: a.Stores}
}

// ReferencesOf lists the objects that a workload's pod template names, other than the app's own.
func ReferencesOf(app v1alpha1.App, label string, pod *corev1.PodSpec) []workload.Reference {
	_, references := workload.OfPod(pod, label)
	generated := workload.Object{Kind: workload.Secret, Name: render.Name(app, v1alpha1.WorkloadApp)}
	return slices.DeleteFunc(references, func(reference workload.Reference) bool { return reference.Object == generated })
}

// RefusesTemplate applies the policy to a Deployment's pod template, which may be older than the spec. Named must cover what it names.
func (s *Snapshot) RefusesTemplate(label string, pod *corev1.PodSpec) bool {
	image, _ := workload.OfPod(pod, label)
	references := ReferencesOf(s.App, label, pod)
	// A source takes what it no longer grants out of the spec, but the version before runs on until its successor is ready, which may be never.
	if preview, is := s.App.(*v1alpha1.PreviewApp); is && s.Source != nil && !grant.Of(s.Source, preview).AllowsPod(label, pod, references) {
		return true
	}
	return cmp.Or(
		policy.Private(s.App, references, s.Named.Labels), policy.Pod(image, references, s.Settings, s.Named.Labels), policy.MountedKeys(references, s.Named.Keys),
		policy.Images(workload.FileImages(pod), s.Settings.AllowedImages),
	) != nil
}
