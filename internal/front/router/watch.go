package router

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// The router's Role.
//
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps;webapps,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups=discovery.k8s.io,resources=endpointslices,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups="",resources=configmaps,resourceNames=preview-activity,verbs=patch

// Connect fills a Table from a namespace, and keeps it current until the context ends. The Activity
// that it returns reports there once it is run.
func Connect(ctx context.Context, config *rest.Config, namespace string) (*Table, *Activity, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(corev1.AddToScheme(scheme), discoveryv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, nil, err
	}
	writer, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, nil, err
	}
	informers, err := cache.New(config, cache.Options{
		Scheme: scheme, Mapper: writer.RESTMapper(), DefaultNamespaces: map[string]cache.Config{namespace: {}}, DefaultTransform: strip,
		ByObject: map[client.Object]cache.ByObject{
			// An EndpointSlice inherits its Service's labels.
			&discoveryv1.EndpointSlice{}: {Label: labels.SelectorFromSet(labels.Set{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy})},
		},
	})
	if err != nil {
		return nil, nil, err
	}
	table := NewTable()
	previews, previewsErr := watchKind[v1alpha1.App](ctx, informers, &v1alpha1.PreviewApp{}, table.SetApp, table.DeleteApp)
	webApps, webAppsErr := watchKind[v1alpha1.App](ctx, informers, &v1alpha1.WebApp{}, table.SetApp, table.DeleteApp)
	pods, podsErr := watchKind(ctx, informers, &discoveryv1.EndpointSlice{}, table.SetSlice, table.DeleteSlice)
	if err := errors.Join(previewsErr, webAppsErr, podsErr); err != nil {
		return nil, nil, err
	}
	go func() { _ = informers.Start(ctx) }() // It fails only if started twice.
	if !toolscache.WaitForCacheSync(ctx.Done(), previews, webApps, pods) {
		return nil, nil, ctx.Err()
	}
	return table, NewActivity(table, patchConfigMap(writer, namespace)), nil
}

func watchKind[T client.Object](ctx context.Context, informers cache.Informers, kind T, set, remove func(T)) (toolscache.InformerSynced, error) {
	informer, err := informers.GetInformer(ctx, kind)
	if err != nil {
		return nil, err
	}
	call := func(handle func(T), item any) {
		if missed, ok := item.(toolscache.DeletedFinalStateUnknown); ok {
			item = missed.Obj
		}
		if object, ok := item.(T); ok {
			handle(object)
		}
	}
	registration, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(item any) { call(set, item) },
		DeleteFunc: func(item any) { call(remove, item) },
		UpdateFunc: func(before, after any) {
			// After a broken watch, a deletion and a creation arrive as one update.
			old, _ := before.(client.Object)
			if object, _ := after.(client.Object); old.GetUID() != object.GetUID() {
				call(remove, before)
			}
			call(set, after)
		},
	})
	if err != nil {
		return nil, err
	}
	return registration.HasSynced, nil
}

// strip drops what the router never reads, which includes all of an app's environment.
func strip(item any) (any, error) {
	if object, ok := item.(client.Object); ok {
		status.Upgrade(object)
		object.SetManagedFields(nil)
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
	if app, ok := item.(v1alpha1.App); ok {
		spec, recorded := app.AppSpec(), app.AppStatus()
		*spec, recorded.Children, recorded.Revisions, recorded.ReadyRevisions = stripSpec(spec), nil, nil, nil
		recorded.Workloads = slices.DeleteFunc(recorded.Workloads, func(w v1alpha1.WorkloadStatus) bool { return !strings.HasSuffix(w.Name, v1alpha1.JobSuffix) })
	}
	return item, nil
}

// stripSpec keeps only the workloads that the router may send requests to, and of those only the health checks.
func stripSpec(spec *v1alpha1.AppSpec) v1alpha1.AppSpec {
	checks := func(c v1alpha1.Container) v1alpha1.Container {
		if c.HealthCheck != nil && !c.HealthCheck.Awaited {
			c.HealthCommand = nil // It gates nothing, so the router may probe the port itself.
		}
		return v1alpha1.Container{HealthPath: c.HealthPath, HealthCommand: c.HealthCommand}
	}
	hasHost := func(name v1alpha1.WorkloadName) bool {
		return slices.ContainsFunc(spec.Hosts, func(host v1alpha1.Host) bool { return host.Workload == string(name) })
	}
	kept := v1alpha1.AppSpec{
		Access: spec.Access, SleepAfterSeconds: spec.SleepAfterSeconds, Hosts: spec.Hosts, PublicPaths: spec.PublicPaths, CallsOwnURL: spec.UsesOwnURL(), Container: checks(spec.Container),
	}
	for _, c := range spec.Components {
		if c.Route != nil || hasHost(c.Name) {
			kept.Components = append(kept.Components, v1alpha1.Component{Name: c.Name, Route: c.Route, Container: checks(c.Container)})
		}
	}
	for _, d := range spec.Dependencies {
		if hasHost(d.Name) {
			kept.Dependencies = append(kept.Dependencies, v1alpha1.Dependency{Name: d.Name, Container: checks(d.Container)})
		}
	}
	return kept
}
