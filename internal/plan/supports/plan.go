// Package supports plans the children that pods refer to: Services, volumes, ConfigMaps, Secrets and the NetworkPolicy.
// They are written in a round of their own, before the workloads are planned, since a pod template holds the Services' addresses.
package supports

import (
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/transfers"
)

// Object is any Kubernetes object.
type Object interface {
	metav1.Object
	runtime.Object
}

// Seen is all that the plan of the supports depends on.
type Seen struct {
	Renderer render.Renderer
	// Refused is true if policy refuses any part of the spec.
	Refused bool
	// NetworkPolicy is the one that the app has, or nil.
	NetworkPolicy *networkingv1.NetworkPolicy
	// RandomValue makes a value for a generated secret.
	RandomValue func() []byte
	// Start says what the claims and the generated Secret begin with, and Stores holds those that exist.
	Start  transfers.Start
	Stores []Object
}

// Step is the plan for one support.
type Step struct {
	Action Action
	Object Object
	// HoldsNothing is true if no data would be lost with the object, although its kind may hold some.
	HoldsNothing bool

	// blamed is the workload in whose status a failure is reported.
	blamed workload.Workload
	// volume is set for the claim of an entry of spec.volumes.
	volume v1alpha1.ShortName
}

// Action is what to do with a support.
type Action int

// The actions.
const (
	// Apply creates, updates or repairs it.
	Apply Action = iota
	// RepairOnly does so only if the object is the same that was last written, so that nothing of a refused spec is made.
	RepairOnly
	// Delete deletes it.
	Delete
	// Withhold leaves it unmade until a restore has come further, and forgets any earlier one of its name.
	Withhold
)

var theApp = workload.Workload{Role: workload.App, Name: v1alpha1.WorkloadApp}

// Plan lists the writes to an app's supports, in their order.
func Plan(seen Seen) []Step {
	r, spec := seen.Renderer, seen.Renderer.App.AppSpec()
	steps := append(isolation(seen), discards(seen)...)
	add := func(step Step) {
		if seen.Refused && step.Action == Apply {
			step.Action = RepairOnly
		}
		steps = append(steps, step)
	}
	if len(spec.GeneratedSecrets) > 0 {
		add(seen.withData(Step{Object: r.Secret(seen.RandomValue), blamed: theApp}))
	}
	if i := slices.IndexFunc(r.Workloads, func(w workload.Workload) bool { return w.AnyPort }); i >= 0 {
		add(Step{Object: r.PodsService(), blamed: r.Workloads[i]})
	}
	all := slices.Concat(r.Workloads, r.Checks)
	for _, volume := range workload.Lasting(spec.Volumes) {
		users := slices.DeleteFunc(slices.Clone(all), func(w workload.Workload) bool { return !slices.Contains(w.Volumes, volume) })
		add(seen.withData(Step{Object: r.VolumeClaim(volume), HoldsNothing: neverReady(r.App, users...), blamed: append(users, theApp)[0], volume: volume.Name}))
	}
	files := sets.New[string]()
	for _, w := range all {
		if r.HasService(w) {
			add(Step{Object: r.Service(w), blamed: w})
		}
		if w.Storage != nil {
			add(seen.withData(Step{Object: r.Claim(w), HoldsNothing: neverReady(r.App, w), blamed: w}))
		}
		if secret := r.SealedSecret(w); secret != nil {
			add(Step{Object: secret, HoldsNothing: true, blamed: w}) // The spec has all its values.
		}
		for _, configMap := range r.ConfigMaps(w) {
			if !files.Has(configMap.Name) {
				files.Insert(configMap.Name)
				add(Step{Object: configMap, blamed: w})
			}
		}
	}
	return steps
}

// isolation makes or deletes the NetworkPolicy. It follows the setting even while the spec is refused, since the version before may be running.
func isolation(seen Seen) []Step {
	hasChildren := len(seen.Renderer.App.AppStatus().Children) > 0
	switch isolated := seen.Renderer.Isolated(); {
	case isolated && (!seen.Refused || hasChildren):
		return []Step{{Object: seen.Renderer.NetworkPolicy(), blamed: theApp}}
	case !isolated && seen.NetworkPolicy != nil:
		return []Step{{Action: Delete, Object: seen.NetworkPolicy, blamed: theApp}}
	default:
		return nil
	}
}

// neverReady reports whether the status shows that none of these workloads has ever been ready. One that lists no revisions shows nothing.
func neverReady(app v1alpha1.App, workloads ...workload.Workload) bool {
	recorded := app.AppStatus()
	return len(recorded.Revisions) > 0 && !slices.ContainsFunc(workloads, func(w workload.Workload) bool { return recorded.LastReady(w.Label()).Revision != "" })
}
