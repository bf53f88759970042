package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
)

func (s *session) extend() *cobra.Command {
	var by span
	command := s.withOutput(s.command(&cobra.Command{
		Use: "extend NAME --by DURATION", Short: "Move a preview's deadline", Example: "  kubectl preview extend checkout --by 2d", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err == nil {
			preview, err = s.Extend(ctx, preview, time.Duration(by))
		}
		if err == nil {
			// Only the manager knows whether PREVIEW_MAX_LIFETIME allows the new deadline.
			limited, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			if err = s.AwaitAnswer(limited, preview); err != nil {
				err = fmt.Errorf("the new deadline is stored, but not confirmed: %w", err)
			}
		}
		switch {
		case err != nil:
			return err
		case status.Expired(preview):
			return actions.ExpiredError(preview.Name)
		case s.output != "":
			return s.print(preview)
		}
		fmt.Fprintf(s.Out, "%s expires %s.\n", preview.Name, describeDeadline(preview, time.Now()))
		return nil
	}))
	command.Flags().Var(&by, "by", "how much later, such as 90m or 2d")
	_ = command.MarkFlagRequired("by")
	return command
}
