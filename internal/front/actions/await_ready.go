package actions

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
)

// FailedError ends a wait because the preview, or the workload that was awaited, has failed. A log may say more.
type FailedError struct{ error }

// AwaitReady reads a preview into itself until every workload runs the spec that it had at the call.
func (c *Cluster) AwaitReady(ctx context.Context, preview *v1alpha1.PreviewApp, show Progress) error {
	asked, timer := preview.DeepCopy(), failureTimer{patience: c.Patience.Failure}
	copying := copyWatch{cluster: c}
	return c.follow(ctx, preview, func() (bool, error) {
		v := readyVerdict(asked, preview)
		if v == (verdict{}) {
			show(preview.Name + ": " + copying.state(ctx, preview))
		}
		return timer.decide(v, time.Now())
	})
}

// readyVerdict compares the preview that a wait began with to its latest version.
func readyVerdict(asked, latest *v1alpha1.PreviewApp) verdict {
	switch err := overtaken(asked, latest); {
	case err != nil:
		return verdict{fatal: err}
	case status.Expired(latest):
		return verdict{fatal: fmt.Errorf("%s expired before it was ready; give it longer with --ttl", latest.Name)}
	case asked.Status.Phase == "" && status.WantedSnapshot(asked) != "" && status.Settled(latest) && latest.Status.Restore == nil:
		return verdict{fatal: fmt.Errorf("%s has started, but without the data of snapshot %s: the operator is too old for dataFrom. "+
			"Ask an administrator to upgrade it, and then restart the preview", latest.Name, status.WantedSnapshot(asked))}
	case status.AwaitsRerun(latest):
		return verdict{}
	// The manager retries after ReconcileFailed by itself.
	case status.Failed(latest) && latest.Status.ReadyCondition().Reason != v1alpha1.ReasonReconcileFailed:
		return verdict{failing: FailedError{fmt.Errorf("%s has failed. %s", latest.Name, State(latest))}}
	default:
		return verdict{done: status.Settled(latest)}
	}
}

// overtaken fails if a preview no longer asks for what it did when a wait began.
func overtaken(asked, latest *v1alpha1.PreviewApp) error {
	switch commit := status.WantedCommit(latest); {
	case commit != status.WantedCommit(asked):
		return fmt.Errorf("%s was overtaken: it has moved on to commit %.7s while this waited", latest.Name, commit)
	// With a commit, a new spec is no news: a source renders one commit again when, say, a Secret gains a key.
	case commit == "" && !equality.Semantic.DeepEqual(fieldsThatRun(asked), fieldsThatRun(latest)):
		return fmt.Errorf("%s was overtaken: someone changed its spec while this waited. It now asks for image %s", latest.Name, latest.Spec.Image)
	default:
		return nil
	}
}

// fieldsThatRun returns the spec without the fields that change no pod.
func fieldsThatRun(preview *v1alpha1.PreviewApp) v1alpha1.AppSpec {
	spec := preview.Spec.AppSpec
	spec.Access, spec.PublicPaths, spec.SleepAfterSeconds, spec.About = "", nil, nil, ""
	return spec
}
