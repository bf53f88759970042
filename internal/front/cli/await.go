package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// timeoutFlag adds --timeout to a command that waits.
func timeoutFlag(command *cobra.Command, timeout *span, usage string) *cobra.Command {
	*timeout = defaultTimeout
	command.Flags().Var(timeout, "timeout", usage)
	return command
}

// awaitAll waits for each preview to be ready, and prints the URLs. With --checks it then waits for those.
func (s *session) awaitAll(ctx context.Context, previews []*v1alpha1.PreviewApp, timeout time.Duration) error {
	deadline := time.Now().Add(timeout)
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	for _, preview := range previews {
		err := s.withProgress(func(show actions.Progress) error { return s.AwaitReady(limited, preview, s.suggestingBuild(show)) })
		_, failed := errors.AsType[actions.FailedError](err)
		if errors.Is(err, context.DeadlineExceeded) {
			failed, err = true, fmt.Errorf("%s is not ready after %s, and keeps trying. %s", preview.Name, timeout, actions.State(preview))
		}
		if failed {
			return fmt.Errorf("%w%s%s", err, failureNotes(preview), s.quoteLog(ctx, preview, workloadToQuote(preview)))
		} else if err != nil {
			return err
		}
		s.say("%s is %s. It expires %s.", preview.Name, strings.ToLower(string(preview.Status.Phase)), describeDeadline(preview, time.Now()))
		if data := describeData(preview); data != "" {
			s.say("Its data: %s", data)
		}
		for _, notice := range status.Notices(preview) {
			s.say("warning: %s", notice.Message)
		}
		s.sayHosts(preview, "")
		if s.output == "" && preview.Status.URL != "" {
			fmt.Fprintln(s.Out, preview.Status.URL)
		}
	}
	var ready []v1alpha1.PreviewApp
	var verdicts []error
	for _, preview := range previews {
		if s.checks.wanted {
			err := s.awaitChecks(ctx, preview, "", deadline)
			if _, failed := errors.AsType[failedChecksError](err); err != nil && !failed {
				return err
			}
			verdicts = append(verdicts, err)
		}
		ready = append(ready, *preview)
	}
	// The objects are printed after a failed check too, so that a script can read which one it was.
	return errors.Join(append(verdicts, s.printReady(ready))...)
}

func (s *session) printReady(previews []v1alpha1.PreviewApp) error {
	switch {
	case s.output == "":
		return nil
	case len(previews) == 1:
		return s.print(&previews[0])
	default:
		return s.printAll(previews)
	}
}

// quoteLog returns the end of a failing workload's log, for the end of an error, or "".
func (s *session) quoteLog(ctx context.Context, preview *v1alpha1.PreviewApp, label string) string {
	log, writer := s.FailureLog(ctx, preview, label)
	if log == "" {
		return ""
	}
	return fmt.Sprintf("\nThe last lines of %s:\n%s", writer, quoted(log))
}

// sayIfStopped explains the sudden end of something that needed a pod, if the preview has expired or stopped for a snapshot.
func (s *session) sayIfStopped(ctx context.Context, name, what string) {
	switch latest, err := s.get(ctx, name); {
	case err != nil:
	case status.Expired(latest):
		s.say("%s has expired, which ended %s.", name, what)
	case actions.Copying(latest):
		s.say("%s has stopped for a copy of its data, which ended %s. It starts again by itself.", name, what)
	}
}

// whileAwake runs one of the waits that need an awake preview. The preview stays awake until the command ends.
func (s *session) whileAwake(ctx context.Context, preview *v1alpha1.PreviewApp, timeout span, await func(context.Context, actions.Progress) error) (err error) {
	if s.keepAwake.Do(func() { err = s.KeepAwake(ctx, preview) }); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(timeout))
	defer cancel()
	err = s.withProgress(func(show actions.Progress) error { return await(limited, show) })
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("gave up on %s after %s. %s", preview.Name, &timeout, actions.State(preview))
	}
	return err
}

// runningPod wakes a preview, and waits for a pod of one of its workloads.
func (s *session) runningPod(ctx context.Context, preview *v1alpha1.PreviewApp, w workload.Workload, timeout span) (pod *corev1.Pod, err error) {
	err = s.whileAwake(ctx, preview, timeout, func(ctx context.Context, show actions.Progress) (err error) {
		pod, err = s.AwaitPod(ctx, preview, w, show)
		return err
	})
	if err == nil && status.MayRunOldVersion(preview) {
		s.say("The newest version of %s is not ready, so pod %s may be of the one before.", preview.Name, pod.Name)
	}
	return pod, err
}
