package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *session) wake() *cobra.Command {
	timeout := defaultTimeout
	command := s.withOutput(s.command(&cobra.Command{
		Use: "wake NAME", Short: "Wake a preview, wait for it, and print its URL", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		if err := s.KeepAwake(ctx, preview); err != nil {
			return err
		}
		if err := s.whileAwake(ctx, preview, timeout, func(context.Context) (bool, error) { return true, nil }); err != nil {
			return err
		}
		return s.awaitAll(ctx, []*v1alpha1.PreviewApp{preview}, time.Duration(timeout))
	}))
	command.Flags().Var(&timeout, "timeout", "how long to wait")
	return command
}

// whileAwake follows a preview that has been asked to wake, and once it has, asks done until that says so.
func (s *session) whileAwake(ctx context.Context, preview *v1alpha1.PreviewApp, timeout span, done func(context.Context) (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(timeout))
	defer cancel()
	show, stop := s.progress()
	defer stop()
	began := time.Now()
	err := s.follow(ctx, preview, func() (finished bool, err error) {
		switch sleep := preview.Status.Sleep; {
		case status.Expired(preview):
			return false, actions.ExpiredError(preview.Name)
		case sleep != nil && sleep.Refused:
			return false, fmt.Errorf("%s cannot wake. %s", preview.Name, state(preview))
		case status.Asleep(preview):
			if show(preview.Name + ": waking."); time.Since(began) > operatorPatience {
				err = s.checkOperator(ctx, preview.Namespace)
			}
		default:
			if finished, err = done(ctx); !finished && err == nil {
				show(preview.Name + ": " + state(preview))
			}
		}
		return finished, err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("gave up on %s after %s. %s", preview.Name, &timeout, state(preview))
	}
	return err
}

// runningPod keeps a preview awake until the context ends, and waits for a pod of a workload. It prefers the newest
// ready one, but takes one that only runs where waiting would not help: that is when a shell is needed most.
func (s *session) runningPod(ctx context.Context, preview *v1alpha1.PreviewApp, w workload.Workload, timeout span) (found *corev1.Pod, err error) {
	s.keepingAwake.Do(func() { err = s.KeepAwake(ctx, preview) })
	if err != nil {
		return nil, err
	}
	var hopelessSince time.Time
	err = s.whileAwake(ctx, preview, timeout, func(ctx context.Context) (bool, error) {
		pods, err := s.Pods(ctx, preview, w.Label())
		if err != nil {
			return false, err
		}
		slices.Reverse(pods)
		recorded := preview.Status
		failed := recorded.Phase == v1alpha1.PhaseFailed && !status.OldVersionComing(preview)
		unwell := failed || recorded.ReadyCondition().Reason == v1alpha1.ReasonNotListening && !status.Waking(preview)
		i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return actions.Container(&pod, w.Name).Ready })
		if i < 0 && unwell {
			i = slices.IndexFunc(pods, func(pod corev1.Pod) bool { return actions.Container(&pod, w.Name).State.Running != nil })
		}
		switch job := status.JobState(preview, w.Name); {
		case i >= 0:
			found = &pods[i]
		case w.IsJob() && (job == status.JobDone || job == status.JobFailed):
			return false, fmt.Errorf("%s has ended, so it has no pod to enter. Read its log, or run it again with kubectl preview rerun %s %[1]s", w.Name, preview.Name)
		case !failed:
			hopelessSince = time.Time{}
		case hopelessSince.IsZero():
			hopelessSince = time.Now()
		case time.Since(hopelessSince) > operatorPatience:
			return false, fmt.Errorf("%s has no running pod for %s. %s", preview.Name, w.Name, state(preview))
		}
		return found != nil, nil
	})
	if err == nil && !status.Settled(preview) && !status.Waking(preview) && preview.Status.Image != "" {
		s.say("The newest version of %s is not ready, so pod %s may be of the one before.", preview.Name, found.Name)
	}
	return found, err
}
