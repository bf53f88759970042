package doctor

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/process/settings"
)

const sameSettingsAdvice = "The manager, the router and the console need the same settings: see docs/administration.md."

// variables are the environment variables of one program that may be settings.
type variables map[string]string

func (v variables) parse(namespace string) (settings.Settings, error) {
	return settings.Parse(func(name string) string { return v[name] }, namespace)
}

func isSetting(name string) bool {
	return strings.HasPrefix(name, "PREVIEW_") || name == "WATCH_NAMESPACE"
}

// checkSettings also keeps the router's settings, for the checks that follow.
func (e *exam) checkSettings(ctx context.Context) ([]Finding, error) {
	for i, p := range e.programs {
		// Another variable may come from a Secret that the user may not read.
		p.container.Env = slices.DeleteFunc(slices.Clone(p.container.Env), func(variable corev1.EnvVar) bool { return !isSetting(variable.Name) })
		env, err := actions.ReadEnvironment(ctx, e.Client, e.Namespace, p.container)
		if err != nil {
			return nil, err
		}
		maps.DeleteFunc(env.Values, func(name, _ string) bool { return !isSetting(name) })
		e.programs[i].variables = env.Values
		if parsed, err := e.programs[i].variables.parse(e.Namespace); err == nil && p.name == v1alpha1.RouterName {
			e.settings = &parsed
		}
	}
	return judgeSettings(e.Namespace, e.programs), nil
}

func judgeSettings(namespace string, programs []program) (findings []Finding) {
	names := sets.New[string]()
	for _, p := range programs {
		names = names.Union(sets.KeySet(p.variables))
		if _, err := p.variables.parse(namespace); err != nil {
			findings = append(findings, found(Failed, "Mend that value. "+sameSettingsAdvice, "The %s cannot start with %v", p.role, err)...)
		}
	}
	if findings != nil || programs == nil {
		return findings
	}
	known := sets.New[string]()
	_, _ = settings.Parse(func(name string) string { known.Insert(name); return "" }, namespace) // Parse asks for every setting that there is.
	for _, name := range sets.List(names) {
		if !known.Has(name) {
			findings = append(findings, found(Warning, "Check its spelling in docs/administration.md.", "%s is no setting that this plugin knows.", name)...)
		} else if slices.ContainsFunc(programs[1:], func(other program) bool { return differs(namespace, name, programs[0].variables, other.variables) }) {
			var values []string
			for _, p := range programs {
				values = append(values, fmt.Sprintf("%q for the %s", p.variables[name], p.role))
			}
			findings = append(findings, found(Failed, sameSettingsAdvice, "%s is %s.", name, strings.Join(values, ", "))...)
		}
	}
	if findings == nil {
		return ok("The programs agree.")
	}
	return findings
}

// differs compares one setting of two programs by its meaning, so 30d is the same as 720h, and as the default.
func differs(namespace, name string, one, other variables) bool {
	changed := variables{}
	maps.Copy(changed, one)
	changed[name] = other[name]
	before, _ := one.parse(namespace)
	after, err := changed.parse(namespace)
	return err != nil || !reflect.DeepEqual(before, after)
}
