package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

const (
	// raceRecheck passes before a pass that lost a race is tried again.
	raceRecheck = 100 * time.Millisecond
	// raceTries is how many races an app may lose in a row before that counts as a failure.
	raceTries = 10
)

// report is the one exit: it writes the status if that has changed, and only then announces the change.
func (r *Reconciler) report(ctx context.Context, v *view, plan rollout.Decisions, done rollout.Done) (reconcile.Result, error) {
	r.announceRepairs(v.app, v.pass)
	failures := []error{v.supports.err}
	for _, w := range v.Wanted {
		if err := done.Failures[w.Label()]; !v.supports.blameConflict(w, err) {
			failures = append(failures, err)
		}
	}
	if errors.Is(errors.Join(failures...), errOutdatedView) {
		return loop.AwaitCache, nil
	}
	if !slices.ContainsFunc(failures, converge.Raced) {
		r.lostRaces.Reset(v.app.GetUID())
	} else if r.lostRaces.Add(v.app.GetUID()) <= raceTries {
		return reconcile.Result{RequeueAfter: raceRecheck}, nil
	}
	before, after := v.app, r.status(v, plan, done)
	if !equality.Semantic.DeepEqual(before, after) {
		switch err := r.Writer.WriteStatus(ctx, after); {
		case apierrors.IsConflict(err) || apierrors.IsNotFound(err):
			return loop.AwaitCache, nil
		case err != nil:
			r.announceUnwritten(after, err)
			return reconcile.Result{}, err
		}
		r.announceTransition(before, after)
		r.announceLosses(v)
		measureStart(before, after, v.Now)
	}
	if err := errors.Join(failures...); err != nil {
		return reconcile.Result{}, err
	}
	return loop.RequeueAt(v.nextPass(after, plan), r.Clock.Now()), nil
}

// nextPass is when to look again although no watched object has changed, or zero.
func (v *view) nextPass(app v1alpha1.App, plan rollout.Decisions) time.Time {
	v.recheck(plan.RecheckAt)
	if wait := v.pass.RetryAfter; wait > 0 {
		v.recheck(v.Now.Add(wait))
	}
	for _, fault := range v.Supports {
		if fault.Reason == v1alpha1.ReasonNameConflict {
			v.recheck(v.Now.Add(conflictRecheck))
		}
	}
	if sleepsAt, sleeps := lifecycle.SleepsAt(app, v.lastActive); sleeps && sleepsAt.After(v.Now) {
		v.recheck(sleepsAt)
	}
	return v.recheckAt
}

// status returns a copy of the app that holds what the pass has found and done.
func (r *Reconciler) status(v *view, plan rollout.Decisions, done rollout.Done) v1alpha1.App {
	app, _ := v.app.DeepCopyObject().(v1alpha1.App)
	status := app.AppStatus()
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		lifecycle.RecordDeadline(preview, r.Settings.MaxLifetime)
		preview.Status.SharingDisabled = !r.Settings.Sharing
	}
	address := render.URL(app, r.Settings.BaseURL)
	status.URL, status.TemplateVersion = address.String(), v.renderer.Version
	status.Selector = labels.Set(render.Selector(app, v1alpha1.WorkloadApp)).String()
	status.ServiceName, status.DeploymentName, status.Replicas, status.ReadyReplicas = "", "", 0, 0
	if v.supports.addresses[v1alpha1.WorkloadApp] != "" {
		status.ServiceName = render.Name(app, v1alpha1.WorkloadApp)
	}
	if d := v.deployments[v1alpha1.WorkloadApp]; d != nil {
		status.DeploymentName, status.Replicas, status.ReadyReplicas = d.Name, d.Status.Replicas, d.Status.ReadyReplicas
	}
	if status.URLs = render.URLs(app, r.Settings.BaseURL); plan.PublishRoutes || status.Image == "" { // A first version has none before it to keep serving.
		status.Routes, status.HostRoutes = v.renderer.Routes(), v.renderer.HostRoutes()
	} else {
		status.HostRoutes = v.hostRoutesMeanwhile()
	}
	status.Children = nil
	for _, record := range v.pass.Records() {
		status.Children = append(status.Children, v1alpha1.ChildStatus(record))
	}
	diagnose.Status(app, v.Evidence, plan, done)
	return app
}

// hostRoutesMeanwhile opens a new host and closes a dropped one at once. One that moves stays where it was, if that still serves.
func (v *view) hostRoutesMeanwhile() []v1alpha1.HostRoute {
	routes := v.renderer.HostRoutes()
	for _, old := range v.app.AppStatus().HostRoutes {
		listed := slices.ContainsFunc(v.app.AppSpec().Hosts, func(host v1alpha1.Host) bool { return host.Name == old.Name })
		retired := slices.ContainsFunc(v.Workloads, func(w rollout.Workload) bool { return w.Retired && render.Name(v.app, w.Label) == old.ServiceName })
		if listed && (v.Refused || retired || v.renderer.Serves(old)) {
			routes = append(slices.DeleteFunc(routes, func(route v1alpha1.HostRoute) bool { return route.Name == old.Name }), old)
		}
	}
	return slices.SortedFunc(slices.Values(routes), render.ByHostName)
}
