package expiry

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/snapshots"
)

// Orphans deletes the children and pods that have no owner and whose preview or snapshot is over, as after `kubectl delete --cascade=orphan`.
type Orphans struct {
	Client client.Reader
	Live   client.Reader
	Writer *converge.Writer
	Clock  clock.PassiveClock
}

// Reconcile implements reconcile.Reconciler. A request's name is the UID of a preview or a snapshot.
func (o *Orphans) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	children, pods, err := o.find(ctx, request.Name)
	if err != nil || len(children)+len(pods) == 0 {
		return reconcile.Result{}, err
	}
	if lives, err := o.previewLivesInCache(ctx, request.Name); err != nil || lives {
		return reconcile.Result{}, err
	}
	now := o.Clock.Now()
	plan := planOrphans(children, pods, now)
	if len(plan.mark)+len(plan.delete) == 0 {
		return plan.next, nil
	}
	if lives, err := o.previewLives(ctx, request); err != nil || lives {
		return loop.AwaitCache, err
	}
	if lives, err := o.snapshotLives(ctx, request); err != nil || lives {
		return loop.TimerFor(now.Add(orphanGrace), now), err
	}
	if err := errors.Join(o.mark(ctx, plan.mark, now), o.delete(ctx, plan.delete)); err != nil {
		return reconcile.Result{}, err
	}
	return plan.next, nil
}

// find lists the orphans of one preview that are not terminating.
func (o *Orphans) find(ctx context.Context, uid string) (children, pods []client.Object, err error) {
	var list corev1.PodList
	if err := o.Client.List(ctx, &list, client.MatchingFields{index.ByFormerPreview: uid}, client.UnsafeDisableDeepCopy); err != nil {
		return nil, nil, err
	}
	for i := range list.Items {
		if pod := &list.Items[i]; !o.Writer.IsTerminating(pod) {
			pods = append(pods, pod)
		}
	}
	children, err = o.Writer.Indexed(ctx, index.ByFormerPreview, uid)
	return children, pods, err
}

func isLive(preview *v1alpha1.PreviewApp) bool {
	return preview.DeletionTimestamp == nil && !status.Expired(preview)
}

func (o *Orphans) previewLivesInCache(ctx context.Context, uid string) (bool, error) {
	var list v1alpha1.PreviewAppList
	err := o.Client.List(ctx, &list, client.MatchingFields{index.ByApp: uid}, client.UnsafeDisableDeepCopy)
	return len(list.Items) > 0 && isLive(&list.Items[0]), err
}

// previewLives asks the API server itself, since the cache may hear of a child before it hears of the preview.
func (o *Orphans) previewLives(ctx context.Context, request reconcile.Request) (bool, error) {
	var all metav1.PartialObjectMetadataList
	all.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewApp + "List"))
	if err := o.Live.List(ctx, &all, client.InNamespace(request.Namespace)); err != nil {
		return false, err
	}
	i := slices.IndexFunc(all.Items, func(item metav1.PartialObjectMetadata) bool { return item.UID == types.UID(request.Name) })
	if i < 0 {
		return false, nil
	}
	var preview v1alpha1.PreviewApp
	err := o.Live.Get(ctx, client.ObjectKeyFromObject(&all.Items[i]), &preview)
	return err == nil && isLive(&preview), client.IgnoreNotFound(err)
}

// snapshotLives reports whether the UID is that of a snapshot which is about to take its children back.
func (o *Orphans) snapshotLives(ctx context.Context, request reconcile.Request) (bool, error) {
	var all v1alpha1.PreviewSnapshotList
	err := o.Live.List(ctx, &all, client.InNamespace(request.Namespace))
	return slices.ContainsFunc(all.Items, func(snapshot v1alpha1.PreviewSnapshot) bool {
		return snapshot.UID == types.UID(request.Name) && snapshot.DeletionTimestamp == nil && !snapshots.IsOver(&snapshot)
	}), err
}

func (o *Orphans) mark(ctx context.Context, children []client.Object, now time.Time) (err error) {
	for _, child := range children {
		err = errors.Join(err, o.Writer.Label(ctx, child, labelOrphanedAt, strconv.FormatInt(now.Unix(), 10)))
	}
	return err
}

// delete spares an object that has changed since the cache saw it, since that change may be its adoption.
func (o *Orphans) delete(ctx context.Context, orphans []client.Object) (failures error) {
	for _, orphan := range orphans {
		err := o.Writer.DeleteUnchanged(ctx, orphan)
		if failures = errors.Join(failures, err); err == nil {
			log.FromContext(ctx).Info("Deleted an orphan", "kind", converge.KindOf(orphan), "orphan", orphan.GetName())
		}
	}
	return failures
}

// Setup adds the reconciler to a manager.
func (o *Orphans) Setup(mgr manager.Manager) error {
	watch := func(uids func(client.Object) []string) handler.EventHandler {
		return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) (requests []reconcile.Request) {
			for _, uid := range uids(object) {
				requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKey{Namespace: object.GetNamespace(), Name: uid}})
			}
			return requests
		})
	}
	build := loop.New(mgr, "orphans", 2, time.Minute).
		Watches(&v1alpha1.PreviewApp{}, watch(func(preview client.Object) []string { return []string{string(preview.GetUID())} }))
	for _, kind := range append(converge.Watched(), &corev1.Pod{}) {
		build = build.Watches(kind, watch(index.FormerPreview))
	}
	return build.Complete(o)
}
