package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

func (s *session) restart() *cobra.Command {
	var yes bool
	var data actions.Data
	var timeout span
	command := s.withOutput(s.command(&cobra.Command{
		Use: "restart NAME [--empty | --data-from SNAPSHOT]", Short: "Erase a preview's data, and start it afresh with the same spec",
		Long: "Erase a preview's data, and start it afresh with the same spec.\n" +
			"Without a flag it starts with its source's newest baseline, or with the snapshot in its spec, or else empty.",
		Args: func(command *cobra.Command, args []string) error {
			if data.Empty && data.Snapshot != "" {
				return errors.New("give either --empty or --data-from")
			}
			return oneName(command, args)
		},
	}, func(ctx context.Context, args []string) error {
		preview, err := s.confirmAndRestart(ctx, args[0], data, yes)
		if _, unusable := errors.AsType[actions.UnusableError](err); unusable {
			return fmt.Errorf("%w\nChoose one of kubectl preview snapshots with --data-from, or pass --empty", err)
		} else if err != nil {
			return err
		}
		return s.awaitAll(ctx, []*v1alpha1.PreviewApp{preview}, time.Duration(timeout))
	}))
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	command.Flags().BoolVar(&data.Empty, "empty", false, "start with no data, whatever the baseline or the spec says")
	s.dataFromFlag(command, &data.Snapshot, "start with this `snapshot`")
	return timeoutFlag(command, &timeout, "how long to wait")
}

func (s *session) confirmAndRestart(ctx context.Context, name string, data actions.Data, yes bool) (*v1alpha1.PreviewApp, error) {
	old, err := s.get(ctx, name)
	if err != nil {
		return nil, err
	}
	if warning := s.BaselineWarning(ctx, old, data); warning != "" {
		s.say("warning: %s", warning)
	}
	if !yes && !over(old) {
		snapshot, err := s.PlanRestart(ctx, old, data)
		if err != nil {
			return nil, err
		}
		afterwards := "empty"
		if snapshot != "" {
			afterwards = "with snapshot " + snapshot
		}
		if !s.confirm(fmt.Sprintf("Restarting %s erases its data, and it then starts %s. Go on?", old.Name, afterwards)) {
			return nil, errors.New("nothing was changed")
		}
	}
	return s.RestartWith(ctx, old, data)
}
