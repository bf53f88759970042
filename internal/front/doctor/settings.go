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
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// variables are those of a container that may be settings.
type variables map[string]string

func (v variables) parse(namespace string) (settings.Settings, error) {
	return settings.Parse(func(name string) string { return v[name] }, namespace)
}

// data is that of a ConfigMap or, if that is nil, a Secret. One that is missing shows as a pod that cannot start.
func (e *exam) data(ctx context.Context, configMap, secret *corev1.LocalObjectReference) (map[string]string, error) {
	if configMap != nil {
		var found corev1.ConfigMap
		err := e.get(ctx, configMap.Name, &found)
		return found.Data, client.IgnoreNotFound(err)
	}
	var found corev1.Secret
	err := e.get(ctx, secret.Name, &found)
	data := map[string]string{}
	for key, value := range found.Data {
		data[key] = string(value)
	}
	return data, client.IgnoreNotFound(err)
}

func (e *exam) variablesOf(ctx context.Context, container corev1.Container) (_ variables, err error) {
	all := variables{}
	for _, from := range container.EnvFrom {
		var data map[string]string
		if from.ConfigMapRef != nil {
			data, err = e.data(ctx, &from.ConfigMapRef.LocalObjectReference, nil)
		} else if from.SecretRef != nil {
			data, err = e.data(ctx, nil, &from.SecretRef.LocalObjectReference)
		}
		if err != nil {
			return nil, err
		}
		for key, value := range data {
			all[from.Prefix+key] = value
		}
	}
	for _, variable := range container.Env {
		var data map[string]string
		switch from := variable.ValueFrom; {
		case !isSetting(variable.Name):
		case from == nil:
			all[variable.Name] = variable.Value
		case from.ConfigMapKeyRef != nil:
			data, err = e.data(ctx, &from.ConfigMapKeyRef.LocalObjectReference, nil)
			all[variable.Name] = data[from.ConfigMapKeyRef.Key]
		case from.SecretKeyRef != nil:
			data, err = e.data(ctx, nil, &from.SecretKeyRef.LocalObjectReference)
			all[variable.Name] = data[from.SecretKeyRef.Key]
		}
		if err != nil {
			return nil, err
		}
	}
	maps.DeleteFunc(all, func(name, _ string) bool { return !isSetting(name) })
	return all, nil
}

func isSetting(name string) bool {
	return strings.HasPrefix(name, "PREVIEW_") || name == "WATCH_NAMESPACE"
}

func (e *exam) checkSettings(ctx context.Context) error {
	const where = "The manager, the router and the console need the same settings: see docs/administration.md."
	var all []variables
	names, sound := sets.New[string](), true
	for _, p := range e.programs {
		own, err := e.variablesOf(ctx, p.container)
		if err != nil {
			return err
		}
		all = append(all, own)
		names.Insert(slices.Collect(maps.Keys(own))...)
		if parsed, err := own.parse(e.Namespace); err != nil {
			sound = false
			e.found(Failed, "Mend that value. "+where, "The %s cannot start with %v", p.role, err)
		} else if p.name == v1alpha1.RouterName {
			e.settings = &parsed
		}
	}
	if !sound || all == nil {
		return nil
	}
	known := sets.New[string]()
	_, _ = settings.Parse(func(name string) string { known.Insert(name); return "" }, e.Namespace)
	for _, name := range sets.List(names) {
		if !known.Has(name) {
			sound = false
			e.found(Warning, "Check its spelling in docs/administration.md.", "%s is no setting that this plugin knows.", name)
		} else if slices.ContainsFunc(all[1:], func(other variables) bool { return e.differs(name, all[0], other) }) {
			sound = false
			var values []string
			for i, p := range e.programs {
				values = append(values, fmt.Sprintf("%q for the %s", all[i][name], p.role))
			}
			e.found(Failed, where, "%s is %s.", name, strings.Join(values, ", "))
		}
	}
	if sound {
		e.ok("The programs agree.")
	}
	return nil
}

// differs goes by meaning, so 30d is the same as 720h, and as the default.
func (e *exam) differs(name string, one, other variables) bool {
	changed := maps.Clone(one)
	changed[name] = other[name]
	before, _ := one.parse(e.Namespace)
	after, err := changed.parse(e.Namespace)
	return err != nil || !reflect.DeepEqual(before, after)
}
