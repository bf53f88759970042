package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *session) rerun() *cobra.Command {
	var timeout span
	command := s.command(&cobra.Command{
		Use: "rerun NAME [JOB]", Short: "Run setup, a job or a check again, and wait for its end",
		Long: "Run setup, a job or a check again, and wait for its end. Without JOB it is the only one, or else the one that has failed.\n" +
			"JOB may also be a service that has completed, or a workload whose new version has failed and given way to the one before, which is then tried again.",
		Args: nameAndOneMore,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		job := actions.NameToRerun(preview, args[len(args)-1])
		if len(args) == 1 {
			if job, err = actions.ToRerun(preview); err != nil {
				return err
			}
		}
		if preview, err = s.Rerun(ctx, preview, job); err != nil {
			return err
		}
		if _, isCheck := status.Check(preview, job); isCheck {
			return s.awaitRerunOfCheck(ctx, preview, job, timeout)
		}
		err = s.whileAwake(ctx, preview, timeout, func(ctx context.Context, show actions.Progress) error { return s.AwaitRun(ctx, preview, job, show) })
		if _, failed := errors.AsType[actions.FailedError](err); failed {
			return fmt.Errorf("%w%s", err, s.quoteLog(ctx, preview, status.RunLabel(preview, job)))
		} else if err == nil {
			fmt.Fprintf(s.Out, "%s has run again.\n", workload.Shown(preview, job))
		}
		return err
	})
	return timeoutFlag(s.notingTimeout(command), &timeout, "how long to wait")
}

func (s *session) awaitRerunOfCheck(ctx context.Context, preview *v1alpha1.PreviewApp, name string, timeout span) error {
	deadline := time.Now().Add(time.Duration(timeout))
	err := s.whileAwake(ctx, preview, timeout, func(ctx context.Context, show actions.Progress) error { return s.AwaitAwake(ctx, preview, show) })
	if err == nil {
		err = s.awaitChecks(ctx, preview, name, deadline)
	}
	if err == nil {
		fmt.Fprintf(s.Out, "%s has run again.\n", workload.Shown(preview, name))
	}
	return err
}
