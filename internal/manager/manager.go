// Package manager wires the reconcilers, each of which has a package below it, to one cache.
package manager

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/activity"
	"neuralops.ca/preview-operator/internal/manager/app"
	"neuralops.ca/preview-operator/internal/manager/arrivals"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/cutover"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/expiry"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/names"
	"neuralops.ca/preview-operator/internal/manager/ownurls"
	"neuralops.ca/preview-operator/internal/manager/registries"
	"neuralops.ca/preview-operator/internal/manager/sealingkey"
	"neuralops.ca/preview-operator/internal/manager/snapshot"
	"neuralops.ca/preview-operator/internal/manager/source"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/process/readhook"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// The manager's Role. The finalizers rule lets children block their owner's deletion where
// OwnerReferencesPermissionEnforcement is on; the operator adds no finalizer.
//
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps;previewsnapshots,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=webapps;previewsources,verbs=get;list;watch
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps/status;webapps/status;previewsources/status;previewsnapshots/status,verbs=update
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps/finalizers;webapps/finalizers;previewsources/finalizers;previewsnapshots/finalizers,verbs=update
// +kubebuilder:rbac:namespace=system,groups=apps,resources=deployments,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:namespace=system,groups=apps,resources=replicasets,verbs=list
// +kubebuilder:rbac:namespace=system,groups=authorization.k8s.io,resources=localsubjectaccessreviews,verbs=create
// +kubebuilder:rbac:namespace=system,groups=batch,resources=jobs,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups=snapshot.storage.k8s.io,resources=volumesnapshots,verbs=list;create;delete
// +kubebuilder:rbac:namespace=system,groups=networking.k8s.io,resources=networkpolicies,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups="",resources=services;persistentvolumeclaims;configmaps;secrets,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups="",resources=configmaps,resourceNames=preview-activity,verbs=patch
// +kubebuilder:rbac:namespace=system,groups="",resources=serviceaccounts;limitranges,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups="",resources=pods,verbs=list;watch;patch;delete
// +kubebuilder:rbac:namespace=system,groups="",resources=events,verbs=list;create;patch
// +kubebuilder:rbac:namespace=system,groups=events.k8s.io,resources=events,verbs=create;patch
// +kubebuilder:rbac:namespace=system,groups=coordination.k8s.io,resources=leases,verbs=create
// +kubebuilder:rbac:namespace=system,groups=coordination.k8s.io,resources=leases,resourceNames=preview-operator,verbs=get;update

// Options gives a manager the scheme and the cache that Setup needs.
func Options(s settings.Settings) manager.Options {
	scheme := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{
		corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme, networkingv1.AddToScheme, authorizationv1.AddToScheme, v1alpha1.AddToScheme,
	} {
		utilruntime.Must(add(scheme))
	}
	return manager.Options{Scheme: scheme, Cache: cacheOptions(s.Namespace), MapperProvider: newMapper}
}

// Setup adds every controller to a manager that was made with Options.
func Setup(ctx context.Context, mgr manager.Manager, s settings.Settings, now clock.PassiveClock) error {
	if err := requireCRDs(mgr.GetRESTMapper()); err != nil {
		return err
	}
	if err := index.Add(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	cached, live := readhook.Client(mgr.GetClient(), status.Upgrade), readhook.Reader(mgr.GetAPIReader(), status.Upgrade)
	writer, recorder := converge.NewWriter(cached, live, now), events.NewRecorder(mgr.GetEventRecorder(v1alpha1.ManagerName))
	traffic := &activity.Reconciler{Client: cached, Live: live, Namespace: s.Namespace, Clock: now, Events: recorder}
	ownURLs := &ownurls.Reconciler{Client: cached, Live: live, Settings: s}
	failures := []error{
		ownURLs.Setup(mgr),
		traffic.Setup(mgr),
		sealingkey.Setup(mgr, s.Namespace),
		(&expiry.Reconciler{Client: cached, Live: live, Writer: writer, Settings: s, Clock: now, Events: recorder}).Setup(mgr),
		(&expiry.Orphans{Client: cached, Live: live, Writer: writer, Clock: now}).Setup(mgr),
		(&cutover.Reconciler{Client: cached, Writer: writer, Clock: now}).Setup(mgr),
		(&arrivals.Reconciler{Client: cached, Logins: registries.NewLogins(live, s, now), Settings: s, Clock: now}).Setup(mgr),
		(&source.Reconciler{Client: cached, Live: live, Writer: writer, Settings: s, Clock: now, Events: recorder}).Setup(mgr),
	}
	lookups := app.NewLookups(cached, live, s.Namespace)
	failures = append(failures, app.KeepPullSecrets(mgr, lookups, s.OwnImage))
	failures = append(failures, (&snapshot.Reconciler{
		Client: cached, Live: live, Writer: writer, Settings: s, Clock: now, Events: recorder, PullSecrets: lookups,
	}).Setup(ctx, mgr))
	for _, kind := range index.AppKinds {
		failures = append(failures, (&app.Reconciler{
			Kind: kind, Client: cached, Live: live, Writer: writer, Settings: s, Clock: now, Events: recorder, Activity: traffic, Lookups: lookups, OwnURLs: ownURLs,
		}).Setup(mgr))
		failures = append(failures, (&names.Reconciler{Kind: kind, Client: cached, Writer: writer, Settings: s}).Setup(mgr))
	}
	return errors.Join(failures...)
}
