package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

var commitForm = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func (s *session) wait() *cobra.Command {
	var commit string
	var timeout span
	command := s.withOutput(s.command(&cobra.Command{
		Use: "wait NAME [--commit SHA] [--checks]", Short: "Wait until a preview is ready, or runs a commit, and print its URL",
		Example: `  kubectl preview wait shop-pr-12 --commit "$(git rev-parse HEAD)"`,
		Args: func(command *cobra.Command, args []string) error {
			if commit = strings.ToLower(commit); command.Flags().Changed("commit") && !commitForm.MatchString(commit) {
				return fmt.Errorf("--commit %q: write at least the first 7 characters of a commit's SHA", commit)
			}
			return oneName(command, args)
		},
	}, func(ctx context.Context, args []string) error {
		limit := time.Now().Add(time.Duration(timeout))
		limited, cancel := context.WithDeadline(ctx, limit)
		defer cancel()
		var preview *v1alpha1.PreviewApp
		waitingFor := "The cluster does not answer."
		err := s.withProgress(func(show actions.Progress) (err error) {
			preview, err = s.AwaitCommit(limited, client.ObjectKey{Namespace: s.namespace, Name: args[0]}, commit, func(line string) {
				waitingFor = line
				show(line)
			})
			return err
		})
		if errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("gave up after %s. %s", &timeout, waitingFor)
		} else if err != nil {
			return s.explainMissing(ctx, args[0], err)
		}
		return s.awaitAll(ctx, []*v1alpha1.PreviewApp{preview}, max(time.Until(limit).Round(time.Second), time.Second))
	}))
	command.Flags().StringVar(&commit, "commit", "", "the pull request's head commit, which every workload must run")
	return timeoutFlag(s.withChecks(command), &timeout, "how long to wait")
}
