// Package index defines the cache's indexes, and looks objects up in the cache.
package index

import (
	"cmp"
	"context"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	// ByApp finds an app, its pods or its Services by the value of its owner label.
	ByApp = "app"
	// BySleeperUID finds an app that may sleep.
	BySleeperUID = "uid"
	// ByReference finds the apps that name an object.
	ByReference = "reference"
	// ByReason finds the apps whose Ready condition has a reason.
	ByReason = "reason"
	// BySource finds a source's previews.
	BySource = "source"
	// ByAwaitedPreview finds the Pending snapshots of a preview, by its UID.
	ByAwaitedPreview = "awaited-preview"
	// ByAwaitedSnapshot finds the previews that may yet start from a snapshot, by its name.
	ByAwaitedSnapshot = "awaited-snapshot"
	// ByPod finds the events about a pod, by its UID.
	ByPod = "pod"
	// ByFormerPreview finds the children and pods that have no owner, by the UID of the preview or snapshot that they were made for.
	ByFormerPreview = "former-preview"
)

// Add adds every index to a cache.
func Add(ctx context.Context, indexer client.FieldIndexer) error {
	failures := []error{
		converge.Index(ctx, indexer),
		indexer.IndexField(ctx, &corev1.Pod{}, ByApp, func(pod client.Object) []string { return []string{PodKey(pod)} }),
		indexer.IndexField(ctx, &corev1.Service{}, ByApp, func(service client.Object) []string { return []string{PodKey(service)} }),
		indexer.IndexField(ctx, &corev1.Event{}, ByPod, func(object client.Object) []string {
			event, _ := object.(*corev1.Event)
			return []string{string(event.InvolvedObject.UID)}
		}),
		indexer.IndexField(ctx, &v1alpha1.PreviewApp{}, BySource, converge.OwnerUID),
		indexer.IndexField(ctx, &v1alpha1.PreviewSnapshot{}, ByAwaitedPreview, awaitedPreview),
	}
	for _, kind := range append(converge.Watched(), &corev1.Pod{}) {
		failures = append(failures, indexer.IndexField(ctx, kind, ByFormerPreview, FormerPreview))
	}
	for _, kind := range AppKinds {
		for name, keys := range map[string]func(v1alpha1.App) []string{
			ByApp: func(app v1alpha1.App) []string { return []string{AppKey(app)} }, BySleeperUID: sleeperUID, ByReference: referenceKeys, ByAwaitedSnapshot: status.AwaitedSnapshots,
			ByReason: func(app v1alpha1.App) []string { return []string{app.AppStatus().ReadyCondition().Reason} },
		} {
			failures = append(failures, indexer.IndexField(ctx, kind.New(), name, func(object client.Object) []string {
				app, _ := object.(v1alpha1.App)
				return keys(app)
			}))
		}
	}
	return errors.Join(failures...)
}

// FormerPreview gives an object's key in ByFormerPreview, if it has one. A child's name holds the start of its
// preview's UID, so a copy that someone has made under another name is passed over, although it has the labels.
func FormerPreview(object client.Object) []string {
	snapshotUID := object.GetLabels()[v1alpha1.LabelSnapshotUID]
	uid := cmp.Or(object.GetLabels()[v1alpha1.LabelPreviewUID], snapshotUID)
	if len(object.GetOwnerReferences()) > 0 || uid == "" || object.GetLabels()[v1alpha1.LabelManagedBy] != v1alpha1.ManagedBy ||
		!strings.Contains(object.GetName(), "-"+uid[:min(len(uid), 8)]) {
		return nil
	}
	// Each of our Services is a workload's or a snapshot's, or else headless. Another one has only taken the name.
	if service, is := object.(*corev1.Service); is && snapshotUID == "" && service.Labels[v1alpha1.LabelWorkload] == "" && service.Spec.ClusterIP != corev1.ClusterIPNone {
		return nil
	}
	return []string{uid}
}

// PodKey is the key of a pod or a Service in ByApp.
func PodKey(pod client.Object) string {
	return cmp.Or(pod.GetLabels()[v1alpha1.LabelPreviewUID], pod.GetLabels()[v1alpha1.LabelWebApp])
}

// AppKey is an app's key in ByApp.
func AppKey(app v1alpha1.App) string {
	_, value := v1alpha1.OwnerLabel(app)
	return value
}

// ReferenceKey is an object's key in ByReference.
func ReferenceKey(object workload.Object) string { return object.Kind + "/" + object.Name }

func referenceKeys(app v1alpha1.App) []string {
	var keys []string
	for _, reference := range workload.References(app.AppSpec()) {
		keys = append(keys, ReferenceKey(reference.Object))
	}
	for _, w := range workload.All(app.AppSpec()) {
		if w.AnyPort {
			keys = append(keys, ReferenceKey(workload.Object{Kind: workload.Service, Name: w.Name}))
		}
	}
	return keys
}

func awaitedPreview(object client.Object) []string {
	if snapshot, _ := object.(*v1alpha1.PreviewSnapshot); snapshot.Status.Phase == v1alpha1.SnapshotPending {
		return []string{snapshot.Status.PreviewUID}
	}
	return nil
}

func sleeperUID(app v1alpha1.App) []string {
	if lifecycle.IdleTime(app) == 0 || status.Expired(app) {
		return nil
	}
	return []string{string(app.GetUID())}
}

// AppKind makes empty PreviewApps or WebApps.
type AppKind struct {
	New  func() v1alpha1.App
	list func() client.ObjectList
}

// AppKinds are PreviewApp and WebApp.
var AppKinds = []AppKind{
	{func() v1alpha1.App { return &v1alpha1.PreviewApp{} }, func() client.ObjectList { return &v1alpha1.PreviewAppList{} }},
	{func() v1alpha1.App { return &v1alpha1.WebApp{} }, func() client.ObjectList { return &v1alpha1.WebAppList{} }},
}

// Find returns a request for each app that an index holds under the key.
func (k AppKind) Find(ctx context.Context, cached client.Reader, index, key string) []reconcile.Request {
	var requests []reconcile.Request
	list := k.list()
	err := cached.List(ctx, list, client.MatchingFields{index: key}, client.UnsafeDisableDeepCopy)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error {
			app, _ := item.(client.Object)
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(app)})
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot look up apps", "index", index)
	}
	return requests
}

// Metadata returns that of a ConfigMap, Secret or ServiceAccount, or nil if it does not exist.
func Metadata(ctx context.Context, cached client.Reader, namespace string, object workload.Object) (*metav1.PartialObjectMetadata, error) {
	found := converge.Metadata(object.Kind)
	if err := cached.Get(ctx, client.ObjectKey{Namespace: namespace, Name: object.Name}, found); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return found, nil
}
