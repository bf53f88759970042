package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Check runs CheckSize and then Validate.
func Check(spec *v1alpha1.AppSpec) error {
	if err := CheckSize(spec); err != nil {
		return err
	}
	return Validate(spec)
}

// Validate returns, as a *Mistake, the first error that involves several fields, which the CRD's schema cannot find.
// A new rule must accept every spec that may be stored already, or an upgrade would stop a preview that runs.
func Validate(spec *v1alpha1.AppSpec) error {
	all := All(spec)
	err := cmp.Or(checkJobNames(all), checkAliases(all), checkNaming(spec.Discovery, all), checkOrder(all), checkHosts(spec.Hosts, all))
	for _, w := range all {
		err = cmp.Or(err, w.validateCheck(all), w.checkPorts(), w.checkProcess(), w.checkMounts(spec.Volumes), w.checkFiles(), w.checkSealed(), w.checkMountPaths(), w.checkHealthCommand(spec.GeneratedSecrets))
	}
	return err
}

// joinNames lists the items' names for a message.
func joinNames[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func nameOf(w Workload) string { return w.Name }

func checkJobNames(all []Workload) error {
	uses := map[string]int{}
	for _, w := range all {
		uses[w.Name]++
	}
	for _, w := range all {
		if (w.Role == Job || w.IsCheck()) && (uses[w.Name] > 1 || w.Label() == v1alpha1.WorkloadImageCheck) {
			return w.mistake(w.Path("name"), fmt.Sprintf("the name %s is taken by another workload", w.Name), "Choose another")
		}
	}
	return nil
}

func checkAliases(all []Workload) error {
	owners := map[string]string{"localhost": "each pod itself"}
	for _, w := range all {
		// Another workload may take the name app for an alias, since a Compose file often has a proxy in front of its app.
		if !w.IsJob() && w.Role != App {
			owners[w.Name] = "the workload " + w.Name
		}
	}
	for _, w := range all {
		for _, alias := range w.Aliases {
			if owner, taken := owners[string(alias)]; taken {
				return w.mistake(w.Path("aliases"), fmt.Sprintf("the name %s is taken by %s", alias, owner), "Remove it, or choose another")
			}
			if !w.HasService() {
				return w.mistake(w.Path("aliases"), fmt.Sprintf("an alias leads only to declared ports, and %s has none", w.Name), "Set its port or extraPorts")
			}
			owners[string(alias)] = "an alias of " + w.Name
		}
	}
	return nil
}

func checkOrder(all []Workload) error {
	for _, w := range all {
		for _, name := range w.After {
			if indexOf(all, name) < 0 {
				return w.mistake(w.Path("after"), fmt.Sprintf("there is no workload named %q", name), "Name one of: "+joinNames(all, nameOf))
			}
		}
	}
	if cycle := Order(all).Cycle(); cycle != nil {
		w := all[indexOf(all, cycle[0])]
		return w.mistake(w.Path("after"), fmt.Sprintf("the order is a cycle, %s, so nothing in it could start", strings.Join(cycle, " after ")), "Remove one of those entries")
	}
	return nil
}

func checkHosts(hosts []v1alpha1.Host, all []Workload) error {
	for _, host := range hosts {
		at := field.NewPath("spec", "hosts").Key(host.Name)
		switch i := indexOf(all, cmp.Or(host.Workload, v1alpha1.WorkloadApp)); {
		case i < 0:
			servers := slices.DeleteFunc(slices.Clone(all), Workload.IsJob)
			return &Mistake{Path: at.Child("workload"), Cause: fmt.Sprintf("there is no workload named %q", host.Workload), Advice: "Name one of: " + joinNames(servers, nameOf)}
		case all[i].IsJob():
			return all[i].mistake(at.Child("workload"), host.Workload+" is a job, which serves nothing", "Name the app, a component or a dependency")
		case host.Port == 0 && all[i].Port == 0:
			return all[i].mistake(at.Child("port"), all[i].Name+" has no port of its own", "Give the one that serves this host")
		}
	}
	return nil
}

func (w Workload) checkPorts() error {
	taken := []v1alpha1.ExtraPort{withProtocol(v1alpha1.ExtraPort{ContainerPort: w.Port})}
	for _, port := range w.ExtraPorts {
		if port = withProtocol(port); slices.Contains(taken, port) {
			return w.mistake(w.Path("extraPorts"), fmt.Sprintf("%s has the port %d/%s twice, counting %s", w.Name, port.ContainerPort, port.Protocol, w.Path("port")), "Remove one")
		}
		taken = append(taken, port)
	}
	return nil
}

// checkHealthCommand refuses a $(NAME) that the kubelet would replace with nothing. In a probe, it expands only variables that have a literal value.
func (w Workload) checkHealthCommand(generated []string) error {
	if len(w.HealthCommand) == 0 {
		return nil
	}
	notLiteral := slices.Clone(generated)
	for _, variable := range w.Env {
		notLiteral = slices.DeleteFunc(notLiteral, func(name string) bool { return name == variable.Name })
		if variable.ValueFrom != nil || variable.Sealed != "" || strings.Contains(withoutEscapedDollars(variable.Value), "$(") {
			notLiteral = append(notLiteral, variable.Name)
		}
	}
	for _, name := range notLiteral {
		if strings.Contains(withoutEscapedDollars(strings.Join(w.HealthCommand, " ")), "$("+name+")") {
			return w.mistake(w.Path("healthCommand"), fmt.Sprintf("Kubernetes cannot expand $(%s) in a probe", name),
				fmt.Sprintf(`Let a shell read it, as in [sh, -c, 'check "$%s"']`, name))
		}
	}
	return nil
}

func withoutEscapedDollars(text string) string { return strings.ReplaceAll(text, "$$", "") }
