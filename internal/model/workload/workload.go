// Package workload flattens an app's spec into the list of things that it runs.
package workload

import (
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Role is the part that a workload plays.
type Role int

// The roles, in the default order.
const (
	Dependency Role = iota
	Setup
	Job
	App
	Component
	// CheckRole is that of a check, which has no place in the order.
	CheckRole
)

const setupName = "setup"

// Workload is one container of a spec, with all that it inherits filled in. Order says when it starts.
type Workload struct {
	v1alpha1.Container
	v1alpha1.Network
	Role Role
	// Name is the container's, and the one that people see.
	Name  string
	Image string
	// Port is zero where there is none.
	Port int32
	// OmitsPortVariable is true if port.setEnv is false, and SpeaksH2C if port.appProtocol is h2c.
	OmitsPortVariable, SpeaksH2C bool
	Storage                      *v1alpha1.Storage
	Route                        *v1alpha1.Route
	Rollout                      v1alpha1.Rollout
	// Volumes holds those that it mounts, and Hosts those that it serves, with their ports filled in.
	Volumes []v1alpha1.Volume
	Hosts   []v1alpha1.Host
	// Own is what the spec sets for a workload that inherits the rest from the app, and otherwise nil.
	Own *v1alpha1.Container
	// TimeoutSeconds is what the spec sets for a check. See Timeout.
	TimeoutSeconds int32 `json:",omitempty"`
	// RunsOnce is true for a job with when: Empty. That is no part of its pod, so no hash covers it.
	RunsOnce bool `json:"-"`
}

// All lists the workloads of a spec by role, its checks included. It passes over the mistakes that Validate names, so
// that the version before them can still sleep and wake.
func All(spec *v1alpha1.AppSpec) []Workload {
	all := make([]Workload, 0, len(spec.Dependencies)+len(spec.Jobs)+len(spec.Components)+len(spec.Checks)+2)
	add := func(w Workload, port *v1alpha1.Port) {
		if w.Image == "" && w.Role != App && w.Role != Dependency {
			w.Container, w.Own, w.Image = inherit(spec.Container, w.Container), new(w.Container), string(spec.Image)
		}
		if port != nil {
			w.Port, w.OmitsPortVariable, w.SpeaksH2C = port.ContainerPort, port.SetEnv != nil && !*port.SetEnv, port.AppProtocol == v1alpha1.AppProtocolH2C
		}
		w.Volumes, w.Hosts = mounted(spec.Volumes, w.Mounts), served(spec.Hosts, w)
		all = append(all, w)
	}
	for _, d := range spec.Dependencies {
		add(Workload{Role: Dependency, Name: string(d.Name), Image: string(d.Image), Container: d.Container, Network: d.Network, Storage: d.Storage, Rollout: d.Rollout}, d.Port)
	}
	if spec.Setup != nil {
		add(Workload{Role: Setup, Name: setupName, Container: *spec.Setup}, nil)
	}
	for _, j := range spec.Jobs {
		add(Workload{Role: Job, Name: string(j.Name), Image: string(j.Image), Container: j.Container, RunsOnce: j.When == v1alpha1.WhenEmpty}, nil)
	}
	add(Workload{Role: App, Name: v1alpha1.WorkloadApp, Image: string(spec.Image), Container: spec.Container, Network: spec.Network, Rollout: spec.Rollout}, spec.Port)
	for _, c := range spec.Components {
		add(Workload{Role: Component, Name: string(c.Name), Image: string(c.Image), Container: c.Container, Network: c.Network, Route: c.Route, Rollout: c.Rollout}, c.Port)
	}
	for _, c := range spec.Checks {
		add(Workload{Role: CheckRole, Name: string(c.Name), Image: string(c.Image), Container: c.Container, TimeoutSeconds: c.TimeoutSeconds}, nil)
	}
	return all
}

// IsJob reports whether the workload runs to its end, as setup, a job and a check do.
func (w Workload) IsJob() bool { return w.Role == Setup || w.Role == Job || w.IsCheck() }

// Label is the workload's value of LabelWorkload, which unlike its name is unique within an app.
func (w Workload) Label() string {
	switch {
	case w.IsCheck():
		return w.Name + v1alpha1.CheckSuffix
	case w.IsJob():
		return w.Name + v1alpha1.JobSuffix
	default:
		return w.Name
	}
}

// NameOf is the name of the workload that has a label, and whether that runs to its end.
func NameOf(label string) (name string, isJob bool) {
	if name, isCheck := strings.CutSuffix(label, v1alpha1.CheckSuffix); isCheck {
		return name, true
	}
	return strings.CutSuffix(label, v1alpha1.JobSuffix)
}

// HasHealthCheck reports whether the workload has a healthPath or a healthCommand that it must pass. Without one, an open port counts as ready.
func (w Workload) HasHealthCheck() bool { return w.HealthPath != "" || w.HealthCommandGates() }

// IsProbed reports whether the kubelet checks anything before it calls the workload ready.
func (w Workload) IsProbed() bool { return w.Port != 0 || w.HasHealthCheck() }
