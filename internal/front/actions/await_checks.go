package actions

import (
	"context"
	"fmt"
	"slices"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// CheckWatcher is told how checks go. Each check's log comes from a goroutine of its own.
type CheckWatcher struct {
	// State is called whenever a check's phase or message has changed. A verdict follows the last line of its log.
	State func(check v1alpha1.CheckStatus)
	Line  func(check, line string)
}

// AwaitChecks reads a preview into itself until each check has a verdict on the spec that the preview had at the call, and returns those verdicts.
// A failed check is no error. With a name in only, it waits for that check alone.
func (c *Cluster) AwaitChecks(ctx context.Context, preview *v1alpha1.PreviewApp, only string, watcher CheckWatcher) (checks []v1alpha1.CheckStatus, err error) {
	asked, timer := preview.DeepCopy(), failureTimer{patience: c.Patience.Failure}
	told, logs := map[string]v1alpha1.CheckStatus{}, map[string]*checkLog{}
	defer func() {
		for _, log := range logs {
			log.stop()
		}
	}()
	err = c.follow(ctx, preview, func() (bool, error) {
		checks = slices.DeleteFunc(status.Checks(preview), func(check v1alpha1.CheckStatus) bool { return only != "" && check.Name != only })
		v := checksVerdict(asked, preview, checks)
		if v.fatal != nil {
			return false, v.fatal // What the checks say now may be about someone else's spec.
		}
		for _, check := range checks {
			if status.CheckHasLog(check) && logs[check.Job] == nil {
				logs[check.Job] = c.followCheckLog(ctx, preview.Namespace, check, watcher.Line)
			}
			if last := told[check.Name]; last.Phase == check.Phase && last.Message == check.Message && (last.Run == check.Run || check.Phase == v1alpha1.CheckPending) {
				continue
			}
			if log := logs[check.Job]; log != nil && check.Phase.Ended() {
				log.finish(ctx)
			}
			told[check.Name] = check
			watcher.State(check)
		}
		return timer.decide(v, time.Now())
	})
	return checks, err
}

// checksVerdict compares the preview that a wait began with to its latest version, which has these checks.
func checksVerdict(asked, latest *v1alpha1.PreviewApp, checks []v1alpha1.CheckStatus) verdict {
	if err := overtaken(asked, latest); err != nil {
		return verdict{fatal: err}
	}
	if status.Expired(latest) {
		return verdict{fatal: fmt.Errorf("%s expired before its checks had ended; give it longer with --ttl", latest.Name)}
	}
	open := slices.DeleteFunc(slices.Clone(checks), func(check v1alpha1.CheckStatus) bool { return check.Phase.Ended() })
	switch {
	case len(open) == 0:
		return verdict{done: true}
	case slices.ContainsFunc(open, func(check v1alpha1.CheckStatus) bool { return check.Phase == v1alpha1.CheckRunning }):
		return verdict{}
	}
	if i := slices.IndexFunc(open, status.CheckIsStuck); i >= 0 {
		return verdict{failing: fmt.Errorf("check %s cannot start. %s: %s", workload.Shown(latest, open[i].Name), open[i].Reason, open[i].Message)}
	}
	return verdict{failing: readyVerdict(asked, latest).failing}
}
