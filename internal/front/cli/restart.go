package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (s *session) restart() *cobra.Command {
	var yes bool
	var timeout span
	command := s.withOutput(s.command(&cobra.Command{
		Use: "restart NAME", Short: "Start a preview afresh, with the same spec and empty data", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		old, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		if !yes && !over(old) && !s.confirm(fmt.Sprintf("Restarting %s erases its data. Go on?", old.Name)) {
			return errors.New("nothing was changed")
		}
		preview, err := s.Restart(ctx, old)
		if err != nil {
			return err
		}
		return s.awaitAll(ctx, []*v1alpha1.PreviewApp{preview}, time.Duration(timeout))
	}))
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return timeoutFlag(command, &timeout, "how long to wait")
}
