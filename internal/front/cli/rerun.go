package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
)

func (s *session) rerun() *cobra.Command {
	timeout := defaultTimeout
	command := s.command(&cobra.Command{
		Use: "rerun NAME [JOB]", Short: "Run setup or a job again, and wait for its end",
		Long: "Run setup or a job again, and wait for its end. Without JOB it is the only one, or else the one that has failed.\n" +
			"JOB may also be a workload whose new version has failed and given way to the one before, which is then tried again.",
		Args: nameAndOneMore,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		job := args[len(args)-1]
		if len(args) == 1 {
			if job, err = actions.ToRerun(preview); err != nil {
				return err
			}
		}
		if preview, err = s.Rerun(ctx, preview, job); err != nil {
			return err
		}
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		if err := s.KeepAwake(ctx, preview); err != nil {
			return err
		}
		err = s.whileAwake(ctx, preview, timeout, func(ctx context.Context) (bool, error) {
			label := status.RunLabel(preview, job)
			switch progress := status.RunState(preview, job); progress {
			case status.JobFailed, status.JobStuck:
				own := v1alpha1.WorkloadStatus{Reason: preview.Status.ReadyCondition().Reason, Message: preview.Status.ReadyCondition().Message}
				if i := slices.IndexFunc(preview.Status.Workloads, func(w v1alpha1.WorkloadStatus) bool { return w.Name == label }); i >= 0 {
					own = preview.Status.Workloads[i]
				}
				return false, fmt.Errorf("%s: %s%s", own.Reason, own.Message, s.lastLines(ctx, preview, label))
			default:
				return progress == status.JobDone, actions.Obstacle(preview, job)
			}
		})
		if err == nil {
			fmt.Fprintf(s.Out, "%s has run again.\n", job)
		}
		return err
	})
	command.Flags().Var(&timeout, "timeout", "how long to wait")
	return command
}
