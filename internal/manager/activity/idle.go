package activity

import (
	"context"
	"fmt"
	"sync"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// writeCheckInterval is how long the result of checking the routers' write is reused, so that many idle apps cost one check.
const writeCheckInterval = 5 * time.Second

// LastActive returns until when an app counts as in use. Going to sleep cuts connections, so for an app that is about to, the cache is not enough:
// this checks that a router could wake the app, and reads the routers' reports from the API server.
func (r *Reconciler) LastActive(ctx context.Context, app v1alpha1.App, now time.Time) (time.Time, error) {
	if lifecycle.IdleTime(app) == 0 {
		return time.Time{}, nil
	}
	lastActive, err := r.read(ctx, r.cache, app)
	if err != nil || !aboutToSleep(app, lastActive, now) {
		return lastActive, err
	}
	refusal, err := r.routerWriteRefusal(ctx, now)
	if refusal != "" {
		r.Events.Warn(app, events.ActivityUnwritable, fmt.Sprintf(
			"It stays awake, since the router cannot report traffic in ConfigMap %s, and so could not wake it: %s.", r.key.Name, refusal))
	} else if err == nil {
		lastActive, err = r.read(ctx, r.Live, app)
	}
	if err != nil {
		r.interruptedAt.Store(&now)
		return lastActive, err
	}
	return postponeSleep(app, lastActive, reporting{blocked: refusal != "", interruptedAt: *r.interruptedAt.Load()}, now), nil
}

func (r *Reconciler) read(ctx context.Context, from client.Reader, app v1alpha1.App) (time.Time, error) {
	var configMap corev1.ConfigMap
	err := from.Get(ctx, r.key, &configMap, client.UnsafeDisableDeepCopy)
	reported, _ := time.Parse(time.RFC3339, configMap.Data[string(app.GetUID())])
	return lifecycle.LastActive(app, reported), client.IgnoreNotFound(err)
}

// writeCheck is the last check of whether routers can write the ConfigMap.
type writeCheck struct {
	mutex   sync.Mutex
	at      time.Time
	refusal string
}

// routerWriteRefusal returns why routers cannot report traffic, or "" if they can.
func (r *Reconciler) routerWriteRefusal(ctx context.Context, now time.Time) (string, error) {
	last := &r.lastWriteCheck
	last.mutex.Lock()
	defer last.mutex.Unlock()
	if now.Sub(last.at).Abs() < writeCheckInterval {
		return last.refusal, nil
	}
	if last.refusal != "" {
		r.interruptedAt.Store(&now)
	}
	refusal, err := r.dryRunRouterWrite(ctx)
	if err == nil {
		last.at, last.refusal = now, refusal
	}
	return refusal, err
}

// dryRunRouterWrite tries a router's patch as a dry run, and asks whether the router's Role allows it.
// The manager does this because a router has no right to write an event about its own failure.
func (r *Reconciler) dryRunRouterWrite(ctx context.Context) (refusal string, err error) {
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.key.Namespace, Name: r.key.Name}}
	entry := fmt.Appendf(nil, `{"data": {%q: %q}}`, uuid.NewUUID(), r.Clock.Now().UTC().Format(time.RFC3339Nano))
	if err := r.Client.Patch(ctx, configMap, client.RawPatch(types.MergePatchType, entry), client.DryRunAll); err != nil {
		if isRefusal(err) {
			return err.Error(), nil
		}
		return "", err
	}
	router, err := index.Metadata(ctx, r.Client, r.Namespace, workload.Object{Kind: workload.ServiceAccount, Name: v1alpha1.RouterName})
	if router == nil {
		return "", err // There is no router here, as under make run.
	}
	review := &authorizationv1.LocalSubjectAccessReview{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace}, Spec: authorizationv1.SubjectAccessReviewSpec{
		User:               "system:serviceaccount:" + r.Namespace + ":" + router.Name,
		Groups:             []string{"system:serviceaccounts", "system:serviceaccounts:" + r.Namespace, "system:authenticated"},
		ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: r.Namespace, Verb: "patch", Resource: "configmaps", Name: r.key.Name},
	}}
	if err := r.Client.Create(ctx, review); err != nil || review.Status.Allowed {
		return "", err
	}
	return fmt.Sprintf("ServiceAccount %s may not patch it; restore its Role and RoleBinding", router.Name), nil
}
