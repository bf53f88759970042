package controller

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/workload"
)

// appKind makes empty PreviewApps or WebApps.
type appKind struct {
	object func() v1alpha1.App
	list   func() client.ObjectList
}

var (
	previewApps = appKind{func() v1alpha1.App { return &v1alpha1.PreviewApp{} }, func() client.ObjectList { return &v1alpha1.PreviewAppList{} }}
	webApps     = appKind{func() v1alpha1.App { return &v1alpha1.WebApp{} }, func() client.ObjectList { return &v1alpha1.WebAppList{} }}
)

// find returns a request for each app that an index holds under the key.
func (k appKind) find(ctx context.Context, cached client.Reader, index, key string) []reconcile.Request {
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

// appReconciler keeps the PreviewApps, or the WebApps, running. Ending a preview is expiryReconciler's job.
type appReconciler struct {
	shared
	kind     appKind
	activity *activity
	configs  *configs
}

func (r *appReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	app := r.kind.object()
	if err := r.client.Get(ctx, request.NamespacedName, app); err != nil || r.over(app) {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if r.writer.Behind(app) {
		return reconcile.Result{RequeueAfter: cacheWait}, nil
	}
	run, err := r.observe(ctx, app)
	if err != nil {
		return reconcile.Result{}, err
	}
	run.converge(ctx)
	return r.report(ctx, app, run)
}

func (r *appReconciler) over(app v1alpha1.App) bool {
	preview, expires := app.(*v1alpha1.PreviewApp)
	return app.GetDeletionTimestamp() != nil || expires && lifecycle.Ended(preview, r.settings.MaxLifetime, r.clock.Now())
}

// report is the one exit: it writes the status if that has changed, and only then announces the change.
func (r *appReconciler) report(ctx context.Context, before v1alpha1.App, run *rollout) (reconcile.Result, error) {
	r.events.repairs(before, run.pass)
	if run.raced {
		return reconcile.Result{RequeueAfter: 100 * time.Millisecond}, nil
	}
	after := run.status()
	if !equality.Semantic.DeepEqual(before, after) {
		if err := r.writeStatus(ctx, after); apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
			return reconcile.Result{RequeueAfter: cacheWait}, nil
		} else if err != nil {
			return reconcile.Result{}, err
		}
		r.events.transition(before, after)
		measureStart(before, after, run.now)
	}
	if run.err != nil {
		return reconcile.Result{}, run.err
	}
	if sleepsAt, sleeps := lifecycle.SleepsAt(after, run.lastActive); sleeps && !run.render.Asleep {
		run.recheck(sleepsAt)
	}
	return r.wakeAt(run.next), nil
}

func (r *appReconciler) setup(mgr manager.Manager) error {
	lookUp := func(index string, key func(client.Object) string) handler.EventHandler {
		return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
			return r.kind.find(ctx, r.client, index, key(object))
		})
	}
	build := r.newController(mgr, strings.ToLower(r.kind.object().AppKind()), 16, 30*time.Second).
		For(r.kind.object()).
		Watches(&corev1.Pod{}, lookUp(byApp, appOfPod)).
		WatchesRawSource(r.activity.changes(r.kind))
	for _, child := range converge.Watched() {
		build = build.Owns(child)
	}
	for _, kind := range []string{workload.ConfigMap, workload.Secret, workload.ServiceAccount} {
		build = build.Watches(converge.Metadata(kind), lookUp(byReference, func(object client.Object) string {
			return referenceKey(workload.Object{Kind: kind, Name: object.GetName()})
		}))
	}
	return build.Complete(r)
}
