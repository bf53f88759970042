package activity

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	// routerCatchUp is the time that routers get to report traffic once they can again.
	routerCatchUp = 5 * time.Second
	// checkInterval is how long one check of whether they can is believed.
	checkInterval = 5 * time.Second
	// obstaclePause passes before an app that could not safely sleep is looked at again.
	obstaclePause = 30 * time.Second
)

// LastActive returns until when an app counts as in use. Falling asleep cuts connections, so for an
// app that is about to, it takes more than a cache's word, and gives a later time while in doubt.
func (r *Reconciler) LastActive(ctx context.Context, app v1alpha1.App, now time.Time) (time.Time, error) {
	if lifecycle.IdleTime(app) == 0 {
		return time.Time{}, nil
	}
	lastActive, err := r.read(ctx, r.cache, app)
	if err != nil || status.Asleep(app) || !lifecycle.Idle(app, lastActive, now) {
		return lastActive, err
	}
	obstacle, err := r.obstacle(ctx, now)
	if obstacle != "" {
		r.Events.Warn(app, events.ActivityUnwritable, fmt.Sprintf(
			"It stays awake, since the router cannot report traffic in ConfigMap %s, and so could not wake it: %s.", r.key.Name, obstacle))
		return now.Add(obstaclePause - lifecycle.IdleTime(app)), nil
	}
	if err == nil {
		lastActive, err = r.read(ctx, r.Live, app)
	}
	if err != nil {
		r.doubted.Store(now.UnixNano())
	} else if trusted := time.Unix(0, r.doubted.Load()).Add(routerCatchUp); now.Before(trusted) && lifecycle.Idle(app, lastActive, now) {
		return trusted.Add(-lifecycle.IdleTime(app)), nil
	}
	return lastActive, err
}

func (r *Reconciler) read(ctx context.Context, from client.Reader, app v1alpha1.App) (time.Time, error) {
	var configMap corev1.ConfigMap
	err := from.Get(ctx, r.key, &configMap, client.UnsafeDisableDeepCopy)
	reported, _ := time.Parse(time.RFC3339, configMap.Data[string(app.GetUID())])
	return lifecycle.LastActive(app, reported), client.IgnoreNotFound(err)
}

// writability remembers the last check, so that a crowd of idle apps costs one.
type writability struct {
	mutex    sync.Mutex
	checked  time.Time
	obstacle string
}

// obstacle returns what keeps routers from reporting traffic, or "".
func (r *Reconciler) obstacle(ctx context.Context, now time.Time) (string, error) {
	last := &r.writable
	last.mutex.Lock()
	defer last.mutex.Unlock()
	if now.Sub(last.checked).Abs() < checkInterval {
		return last.obstacle, nil
	}
	if last.obstacle != "" {
		r.doubted.Store(now.UnixNano())
	}
	obstacle, err := r.tryWriting(ctx)
	if err == nil {
		last.checked, last.obstacle = now, obstacle
	}
	return obstacle, err
}

// tryWriting finds what would stop a router's patch. The router has no right to write events, so the manager rehearses for it.
func (r *Reconciler) tryWriting(ctx context.Context) (obstacle string, err error) {
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.key.Namespace, Name: r.key.Name}}
	entry := fmt.Appendf(nil, `{"data": {%q: %q}}`, uuid.NewUUID(), r.Clock.Now().UTC().Format(time.RFC3339Nano))
	if err := r.Client.Patch(ctx, configMap, client.RawPatch(types.MergePatchType, entry), client.DryRunAll); err != nil {
		if _, answered := errors.AsType[*apierrors.StatusError](err); answered && !apierrors.IsUnexpectedServerError(err) && !apierrors.IsTooManyRequests(err) {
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
