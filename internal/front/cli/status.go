package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

func (s *session) status() *cobra.Command {
	return s.withOutput(s.command(&cobra.Command{
		Use: "status NAME", Short: "Show each workload's and check's state, the cause and the way out", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		if lifecycle.AwaitsManager(preview, time.Now()) {
			s.warnIfNoOperator(ctx, s.namespace)
		}
		if s.output != "" {
			return s.print(preview)
		}
		err = s.table(summaryRows(preview, time.Now()))
		for _, rows := range [][][]string{workloadRows(preview), checkRows(preview)} {
			if err == nil && rows != nil {
				fmt.Fprintln(s.Out)
				err = s.table(rows)
			}
		}
		if about := plain(preview.Spec.About); err == nil && about != "" {
			_, err = fmt.Fprintf(s.Out, "\nAbout:\n%s\n", quoted(about))
		}
		return err
	}))
}
