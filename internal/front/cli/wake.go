package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

func (s *session) wake() *cobra.Command {
	var timeout span
	command := s.withOutput(s.command(&cobra.Command{
		Use: "wake NAME", Short: "Wake a preview, wait for it, and print its URL", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		err = s.whileAwake(ctx, preview, timeout, func(ctx context.Context, show actions.Progress) error { return s.AwaitAwake(ctx, preview, show) })
		if err != nil {
			return err
		}
		return s.awaitAll(ctx, []*v1alpha1.PreviewApp{preview}, time.Duration(timeout))
	}))
	return timeoutFlag(command, &timeout, "how long to wait")
}
