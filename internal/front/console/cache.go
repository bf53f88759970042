package console

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// The console's Role.
//
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewsnapshots,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:namespace=system,groups=batch,resources=jobs,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=webapps;previewsources,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups="",resources=pods;limitranges,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups="",resources=pods/log,verbs=get
// +kubebuilder:rbac:namespace=system,groups="",resources=events,verbs=get;list;watch;create

// bySubject indexes events by the kind and name of what they are about, so that a page keeps them across a restart.
const bySubject = "subject"

func subjectOf(object client.Object) []string {
	event, _ := object.(*corev1.Event)
	return []string{event.InvolvedObject.Kind + "/" + event.InvolvedObject.Name}
}

// Connect makes a Console whose cache is filled, and is kept current until the context ends.
func Connect(ctx context.Context, config *rest.Config, s settings.Settings) (*Console, error) {
	cluster := &actions.Cluster{}
	if err := cluster.Connect(config); err != nil {
		return nil, err
	}
	informers, err := cache.New(config, cache.Options{
		Scheme: cluster.Client.Scheme(), Mapper: cluster.Client.RESTMapper(), DefaultNamespaces: map[string]cache.Config{s.Namespace: {}},
		DefaultTransform: strip, ReaderFailOnMissingInformer: true,
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Pod{}:   {Label: labels.SelectorFromSet(labels.Set{"app.kubernetes.io/name": v1alpha1.RouterName})},
			&batchv1.Job{}:  {Label: labels.SelectorFromSet(labels.Set{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy})},
			&corev1.Event{}: {Field: fields.OneTermEqualSelector("involvedObject.apiVersion", v1alpha1.GroupVersion.String())},
		},
	})
	if err != nil {
		return nil, err
	}
	kinds := []client.Object{&v1alpha1.PreviewApp{}, &v1alpha1.WebApp{}, &v1alpha1.PreviewSource{}, &corev1.Pod{}, &corev1.LimitRange{}}
	if s.Prices != nil {
		kinds = append(kinds, &batchv1.Job{})
	}
	for _, kind := range kinds {
		if _, err := informers.GetInformer(ctx, kind); err != nil {
			return nil, err
		}
	}
	if err := informers.IndexField(ctx, &corev1.Event{}, bySubject, subjectOf); err != nil {
		return nil, err
	}
	go func() { _ = informers.Start(ctx) }() // It fails only if started twice.
	if !informers.WaitForCacheSync(ctx) {
		return nil, ctx.Err()
	}
	c := newConsole(s, informers, cluster)
	if !c.cacheSnapshots(ctx, informers) {
		go func() {
			_ = wait.PollUntilContextCancel(ctx, crdInterval, false, func(ctx context.Context) (bool, error) { return c.cacheSnapshots(ctx, informers), nil })
		}()
	}
	return c, nil
}

// crdInterval is how often the console looks for the PreviewSnapshot CRD while that is missing.
const crdInterval = 10 * time.Second

// cacheSnapshots reports whether the cache now has the snapshots.
func (c *Console) cacheSnapshots(ctx context.Context, informers cache.Informers) bool {
	ctx, cancel := context.WithTimeout(ctx, crdInterval)
	defer cancel()
	_, err := informers.GetInformer(ctx, &v1alpha1.PreviewSnapshot{})
	c.hasSnapshots.Store(err == nil)
	return err == nil
}

// strip drops what no page shows, which includes every variable, command and file.
func strip(item any) (any, error) {
	if object, ok := item.(client.Object); ok {
		status.Upgrade(object)
		object.SetManagedFields(nil)
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
	switch object := item.(type) {
	case *v1alpha1.PreviewSource:
		object.Spec = v1alpha1.PreviewSourceSpec{}
	case *v1alpha1.PreviewSnapshot:
		object.Status.Children = nil
	case *batchv1.Job:
		stripJob(object)
	case v1alpha1.App:
		recorded := object.AppStatus()
		recorded.Children, recorded.ReadyRevisions, recorded.Revisions = nil, nil, nil
		stripSpec(object.AppSpec())
	}
	return item, nil
}

// stripJob keeps what the estimate of cost needs.
func stripJob(job *batchv1.Job) {
	containers := job.Spec.Template.Spec.Containers
	for i, container := range containers {
		containers[i] = corev1.Container{Resources: container.Resources}
	}
	job.Labels, job.Annotations, job.Spec = nil, nil, batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: containers}}}
}

func stripSpec(spec *v1alpha1.AppSpec) {
	reduce := func(c *v1alpha1.Container) {
		*c = v1alpha1.Container{Resources: c.Resources, Mounts: c.Mounts, After: c.After}
	}
	if reduce(&spec.Container); spec.Setup != nil {
		reduce(spec.Setup)
	}
	for i := range spec.Components {
		reduce(&spec.Components[i].Container)
	}
	for i := range spec.Dependencies {
		reduce(&spec.Dependencies[i].Container)
	}
	for i := range spec.Jobs {
		reduce(&spec.Jobs[i].Container)
	}
	for i := range spec.Checks {
		reduce(&spec.Checks[i].Container)
	}
}

// app reads an app from the cache. It returns nil if there is none.
func (c *Console) app(ctx context.Context, kind, name string) (v1alpha1.App, error) {
	var app v1alpha1.App = &v1alpha1.PreviewApp{}
	if kind == v1alpha1.KindWebApp {
		app = &v1alpha1.WebApp{}
	}
	if err := c.cache.Get(ctx, client.ObjectKey{Namespace: c.settings.Namespace, Name: name}, app); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return app, nil
}
