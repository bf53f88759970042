package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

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

// factsAfter gives the facts of a spec once it has taken the running one's place.
func factsAfter(next, running *v1alpha1.AppSpec) map[fact]string {
	next = next.DeepCopy()
	workload.KeepVolumes(next, running)
	return factsOf(next)
}

func factsOf(spec *v1alpha1.AppSpec) map[fact]string {
	facts := map[fact]string{}
	for _, w := range workload.All(spec) {
		isDependency := w.Role == workload.Dependency
		facts[fact{w.Name, "image", isDependency}] = w.Image
		for _, variable := range w.Env {
			if variable.Sealed == "" && variable.ValueFrom == nil {
				facts[fact{w.Name, "$" + variable.Name, isDependency}] = variable.Value
			}
		}
		for _, mount := range w.Mounts {
			if volume, _ := w.Volume(mount); volume.Medium == "" {
				facts[fact{w.Name, string(mount.MountPath), true}] = string(mount.Volume) + "/" + string(mount.SubPath)
			}
		}
	}
	return facts
}

// guardedChanges lists the running preview's facts that guard its data, and that the next version changes.
// An empty password is none of them, since a database most likely has not started with that.
func guardedChanges(running, next map[fact]string) []fact {
	return slices.DeleteFunc(slices.Collect(maps.Keys(running)), func(f fact) bool {
		return !f.guardsData || running[f] == next[f] || running[f] == "" && strings.Contains(f.subject, "PASSWORD")
	})
}

// harmedByExamples names the workloads whose data the examples would put at risk. It names none if the preview shows that it has had the examples.
func harmedByExamples(running, with, without map[fact]string) (names []string) {
	for f, value := range running {
		if value != "" && value == with[f] && value != without[f] {
			return nil
		}
	}
	for _, f := range guardedChanges(running, with) {
		if running[f] == without[f] {
			names = append(names, f.workload)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// firstStartVariable matches what the well-known databases read only while they have no data.
var firstStartVariable = regexp.MustCompile(`^(POSTGRES|POSTGRESQL|MYSQL|MARIADB|MONGO_INITDB|RABBITMQ_DEFAULT)_(ROOT_)?(USER|USERNAME|PASS|PASSWORD|DB|DATABASE)$`)

// noteChanges tells of a new user, password or database that a running database will not have.
func (c *converter) noteChanges() error {
	if c.Running == nil {
		return nil
	}
	for _, old := range workload.All(c.Running) {
		s := c.service(c.result.Services[old.Name])
		if s == nil || old.Role != workload.Dependency || len(workload.Lasting(old.Volumes)) == 0 {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(s.env)) {
			var had v1alpha1.EnvVar
			if i := slices.IndexFunc(old.Env, func(variable v1alpha1.EnvVar) bool { return variable.Name == name }); i >= 0 {
				had = old.Env[i]
			}
			isComparable := had.Sealed == "" && had.ValueFrom == nil && !strings.Contains(had.Value, "$(") && !referencePattern.MatchString(s.env[name])
			if firstStartVariable.MatchString(name) && isComparable && had.Value != forKubernetes(s.env[name]) {
				c.note(s.at("environment", name), "%s has changed, and a database takes that only when it is empty. That takes a restart of the preview, which erases its data", name)
			}
		}
	}
	return nil
}
