package actions

import (
	"context"
	"fmt"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// Patience says how long a wait puts up with a state that may pass by itself.
type Patience struct {
	// Operator is how long the manager may stay silent before the wait checks that it is running.
	Operator time.Duration
	// Failure is how long a failure must last to count. The status may still show that of the previous version.
	Failure time.Duration
}

// DefaultPatience suits a real cluster.
var DefaultPatience = Patience{Operator: 5 * time.Second, Failure: 2 * time.Second}

// Progress is told, after each look at a preview, what a wait is waiting for.
type Progress func(line string)

// verdict is what one look at a preview means for a wait. The zero verdict means that the wait goes on.
type verdict struct {
	done bool
	// fatal ends the wait at once.
	fatal error
	// failing ends the wait if every look has given one for long enough.
	failing error
}

// failureTimer measures for how long every verdict has been failing.
type failureTimer struct {
	patience time.Duration
	since    time.Time
}

// decide reports whether a wait is over, and with what error.
func (t *failureTimer) decide(v verdict, now time.Time) (bool, error) {
	switch {
	case v.failing == nil:
		t.since = time.Time{}
	case t.since.IsZero():
		t.since = now
	case now.Sub(t.since) > t.patience:
		return false, v.failing
	}
	return v.done, v.fatal
}

// poll calls check at once and then at growing intervals, up to longest, since most answers come within moments.
func poll(ctx context.Context, longest time.Duration, check wait.ConditionWithContextFunc) error {
	pauses := wait.Backoff{Duration: 25 * time.Millisecond, Factor: 1.5, Steps: 100, Cap: longest}
	return pauses.DelayFunc().Until(ctx, true, true, check)
}

// follow reads a preview into itself again and again until done ends the wait. It calls done only
// with a status that describes the present spec, and it outlasts an API server that is away.
func (c *Cluster) follow(ctx context.Context, preview *v1alpha1.PreviewApp, done func() (bool, error)) error {
	began := time.Now()
	return poll(ctx, 250*time.Millisecond, func(ctx context.Context) (bool, error) {
		var latest v1alpha1.PreviewApp
		switch err := c.Client.Get(ctx, client.ObjectKeyFromObject(preview), &latest); {
		case apierrors.IsNotFound(err), err == nil && latest.UID != preview.UID:
			return false, fmt.Errorf("%s was deleted meanwhile", preview.Name)
		case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err):
			return false, err
		case err != nil:
			return false, nil //nolint:nilerr // The next poll may succeed.
		}
		if *preview = latest; status.Answered(preview) {
			return done()
		}
		return false, c.checkOperatorIfSlow(ctx, preview.Namespace, began)
	})
}

// AwaitAnswer reads a preview into itself until its status describes its spec.
func (c *Cluster) AwaitAnswer(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	return c.follow(ctx, preview, func() (bool, error) { return true, nil })
}

func (c *Cluster) checkOperatorIfSlow(ctx context.Context, namespace string, waitingSince time.Time) error {
	if time.Since(waitingSince) <= c.Patience.Operator {
		return nil
	}
	return c.CheckOperator(ctx, namespace)
}

// CheckOperator fails if the namespace's Lease shows that no manager works there.
func (c *Cluster) CheckOperator(ctx context.Context, namespace string) error {
	var lease coordinationv1.Lease
	err := c.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: v1alpha1.ManagerName}, &lease)
	if apierrors.IsNotFound(err) || err == nil && Leader(&lease, c.Now()) == "" {
		return fmt.Errorf("preview-operator is not running in namespace %s, so nothing there starts or expires. "+
			"Choose its namespace with -n, or see kubectl preview doctor, and ask an administrator to install or mend it", namespace)
	}
	return nil
}

// Leader returns the pod or host that has renewed the managers' Lease within the last minute, or "".
func Leader(lease *coordinationv1.Lease, now time.Time) string {
	if lease.Spec.RenewTime == nil || now.Sub(lease.Spec.RenewTime.Time) > time.Minute {
		return ""
	}
	holder, _, _ := strings.Cut(ptr.Deref(lease.Spec.HolderIdentity, ""), "_")
	return holder
}

// State returns the reason and the message of a preview's Ready condition, if those describe its present spec.
func State(preview *v1alpha1.PreviewApp) string {
	if ready := preview.Status.ReadyCondition(); status.Answered(preview) {
		return ready.Reason + ": " + ready.Message
	}
	return "Waiting for the operator."
}
