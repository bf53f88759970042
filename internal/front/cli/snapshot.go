package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"neuralops.ca/preview-operator/internal/front/actions"
)

func (s *session) snapshot() *cobra.Command {
	var ttl span
	timeout := span(time.Hour)
	command := s.withOutput(s.command(&cobra.Command{
		Use: "snapshot NAME [SNAPSHOT]", Short: "Copy a preview's data, wait for that, and print the snapshot's name",
		Long: "Copy a preview's volumes and generated secrets, wait for that, and print the snapshot's name.\n" +
			"The preview stops for the copy, and starts again by itself.",
		Example: "  kubectl preview snapshot shop-pr-12 cart-bug --ttl 3d\n  kubectl preview up --build --data-from cart-bug",
		Args: func(command *cobra.Command, args []string) error {
			switch {
			case command.Flags().Changed("ttl") && ttl < span(time.Minute):
				return errors.New("--ttl must be at least 1m")
			case len(args) == 2:
				return checkSnapshotName(args[1])
			default:
				return oneName(command, args)
			}
		},
	}, func(ctx context.Context, args []string) error {
		preview, err := s.get(ctx, args[0])
		if err != nil {
			return err
		}
		snapshot, err := s.TakeSnapshot(ctx, preview, actions.SnapshotRequest{Name: nameOr(args[1:], ""), Lifetime: time.Duration(ttl), Creator: s.whoAmI(ctx)})
		if err != nil {
			return err
		}
		s.say("Taking snapshot %s. %s stops for the copy, and starts again by itself.", snapshot.Name, preview.Name)
		limited, cancel := context.WithTimeout(ctx, time.Duration(timeout))
		defer cancel()
		err = s.withProgress(func(show actions.Progress) error { return s.AwaitSnapshot(limited, snapshot, show) })
		if errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("snapshot %s is not ready after %s, and goes on. %s\nTo give it up: kubectl preview down %s%[1]s",
				snapshot.Name, &timeout, actions.SnapshotState(snapshot), snapshotPrefix)
		} else if err != nil {
			return err
		}
		s.say("Snapshot %s is ready, with %s. It %s.", snapshot.Name, actions.Size(actions.SnapshotBytes(snapshot)), describeSnapshotEnd(snapshot, time.Now()))
		if leftOut := snapshot.Status.LeftOut; len(leftOut) > 0 {
			s.say("note: it lacks the rows of %s. Only what is in a volume is copied.", strings.Join(leftOut, ", "))
		}
		if s.output != "" {
			return s.print(snapshot)
		}
		fmt.Fprintln(s.Out, snapshot.Name)
		return nil
	}))
	command.ValidArgsFunction = s.completeFirstName
	command.Flags().Var(&ttl, "ttl", "the lifetime from now, such as 2h or 3d; 7d without it")
	command.Flags().Var(&timeout, "timeout", "how long to wait")
	return command
}

func checkSnapshotName(name string) error {
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return fmt.Errorf("%q cannot name a snapshot. Use lower-case letters, digits and dashes, as in cart-bug", name)
	}
	return nil
}

// snapshotPrefix marks a snapshot's name in the commands that take a preview's too.
const snapshotPrefix = "snapshot/"

// completeFirstName offers previews for the first word alone.
func (s *session) completeFirstName(command *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 || s.connect(s.flags) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return s.names(command.Context()), cobra.ShellCompDirectiveNoFileComp
}

// alsoForSnapshots makes a command complete snapshot/NAME, beside the names of previews.
func (s *session) alsoForSnapshots(command *cobra.Command) *cobra.Command {
	previews := command.ValidArgsFunction
	command.ValidArgsFunction = func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		names, directive := previews(command, args, typed)
		if strings.HasPrefix(typed, snapshotPrefix) && s.Client != nil {
			names = nil
			snapshots, _ := s.Snapshots(command.Context(), s.namespace)
			for _, snapshot := range snapshots {
				names = append(names, snapshotPrefix+snapshot.Name)
			}
		}
		return names, directive
	}
	return command
}
