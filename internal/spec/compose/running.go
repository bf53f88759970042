package compose

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// This file compares a conversion with the preview that runs. A database keeps the user, the password and the version with which it has started.

// fact is something about a workload that an example of an env file may change: its image, a variable, or the volume at a path.
type fact struct {
	workload, subject string
	// guardsData is true if another value may cost the preview its data, or the way to it.
	guardsData bool
}

func (f fact) isVariable() bool { return strings.HasPrefix(f.subject, "$") }

// factsAfter gives the facts of a spec once it has taken the running one's place.
func factsAfter(next, running *v1alpha1.AppSpec) map[fact]string {
	next = next.DeepCopy()
	workload.KeepVolumes(next, running)
	return factsOf(next)
}

// hiddenValue stands for the value of a variable that is sealed, or that comes from a Secret or ConfigMap.
const hiddenValue = "\x00"

func factsOf(spec *v1alpha1.AppSpec) map[fact]string {
	facts := map[fact]string{}
	for _, w := range workload.All(spec) {
		isDependency := w.Role == workload.Dependency
		facts[fact{w.Name, "image", isDependency}] = w.Image
		for _, variable := range w.Env {
			if variable.Sealed != "" || variable.ValueFrom != nil {
				variable.Value = hiddenValue
			}
			facts[fact{w.Name, "$" + variable.Name, isDependency}] = variable.Value
		}
		for _, mount := range w.Mounts {
			if volume, _ := w.Volume(mount); volume.Medium == "" {
				facts[fact{w.Name, string(mount.MountPath), true}] = string(mount.Volume) + "/" + string(mount.SubPath)
			}
		}
	}
	return facts
}

// guardedChanges lists the facts that guard a running workload's data, and that the next version changes. A new variable is one of them.
func guardedChanges(running, next map[fact]string) []fact {
	all := sets.KeySet(running)
	for f := range next {
		if f.isVariable() && all.Has(fact{f.workload, "image", true}) {
			all.Insert(f)
		}
	}
	return slices.DeleteFunc(all.UnsortedList(), func(f fact) bool { return !f.guardsData || running[f] == next[f] || running[f] == hiddenValue })
}

// harmedByExamples names the workloads whose data the examples would put at risk. It names none if the preview shows that it has had the examples.
func harmedByExamples(running, with, without map[fact]string) (names []string) {
	for f, value := range running {
		// Its value may have changed since, but a dependency would lose the variable without the examples.
		isOnlyInExamples := f.guardsData && f.isVariable() && with[f] != "" && without[f] == ""
		if value != "" && value != hiddenValue && value != without[f] && (value == with[f] || isOnlyInExamples) {
			return nil
		}
	}
	for _, f := range guardedChanges(running, with) {
		// A database most likely has not started with an empty password. Under other names, such as RABBITMQ_DEFAULT_PASS, an empty value means a default.
		if running[f] == without[f] && (running[f] != "" || !strings.Contains(f.subject, "PASSWORD")) {
			names = append(names, f.workload)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// noteChanges tells of changed variables of a well-known database that has data, since it reads some only at its first start.
func (c *converter) noteChanges() error {
	if c.Running == nil {
		return nil
	}
	next := factsAfter(&c.result.Spec, c.Running)
	changed := map[string][]string{}
	for _, f := range guardedChanges(factsOf(c.Running), next) {
		if f.isVariable() && next[f] != hiddenValue {
			changed[f.workload] = append(changed[f.workload], f.subject[1:])
		}
	}
	for _, old := range workload.All(c.Running) {
		s, names := c.service(c.result.Services[old.Name]), slices.Sorted(slices.Values(changed[old.Name]))
		if s != nil && s.known.DataFolder != "" && len(names) > 0 && len(workload.Lasting(old.Volumes)) > 0 {
			c.note(s.at("environment", names[0]), "this changes %s. A database takes a new user, password or name only when it is empty, and for that you must restart the preview, which erases its data", firstFew(names))
		}
	}
	return nil
}
