package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

func (s *session) extend() *cobra.Command {
	var by span
	command := s.withOutput(s.command(&cobra.Command{
		Use: "extend NAME --by DURATION", Short: "Move a preview's deadline", Example: "  kubectl preview extend checkout --by 2d", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		tooLate := fmt.Errorf("%s has expired, and nothing revives that. Start it afresh with kubectl preview restart %[1]s", args[0])
		var preview *v1alpha1.PreviewApp
		err := retry.OnError(writeRetry, overtaken, func() error {
			existing, err := s.getWhole(ctx, args[0])
			if err != nil {
				return err
			} else if lifecycle.Expired(existing.preview) {
				return tooLate
			}
			later := existing.preview.DeepCopy()
			later.Spec.ExpiresAt = &metav1.Time{Time: deadline(later).Add(time.Duration(by))}
			preview, err = save(ctx, s.client, existing, later)
			return err
		})
		if err == nil {
			// Only the operator knows the cap.
			limited, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			if err = s.follow(limited, preview, func() (bool, error) { return true, nil }); err != nil {
				err = fmt.Errorf("the new deadline is stored, but not confirmed: %w", err)
			}
		}
		switch {
		case err != nil:
			return err
		case lifecycle.Expired(preview):
			return tooLate
		case s.output != "":
			return s.print(preview)
		}
		fmt.Fprintf(s.Out, "%s expires %s.\n", preview.Name, describeDeadline(preview))
		return nil
	}))
	command.Flags().Var(&by, "by", "how much later, such as 90m or 2d")
	_ = command.MarkFlagRequired("by")
	return command
}
