package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *session) env() *cobra.Command {
	var name string
	command := s.command(&cobra.Command{
		Use: "env NAME [KEY]", Short: "Print a workload's variables, or one value, generated secrets included", Args: nameAndOneMore,
		Example: "  kubectl preview env blog ADMIN_PASSWORD\n  kubectl preview env shop -c db",
	}, func(ctx context.Context, args []string) error {
		s.role = debuggerRole
		preview, w, err := s.getWorkload(ctx, args[0], name)
		if err != nil {
			return err
		}
		env, err := s.Environment(ctx, preview, w)
		if err != nil {
			return err
		}
		if env.Unstarted {
			s.say("%s has not been started, so only the generated secrets are known.", workload.Shown(preview, w.Name))
		}
		if !env.Unstarted && !status.Settled(preview) && !status.Waking(preview) && preview.Status.Image != "" {
			s.say("The newest version of %s is not ready, so these may be the values of the one before.", preview.Name)
		}
		write := func(line string) {
			if file, _ := s.Out.(*os.File); terminal(file) {
				line = plain(line)
			}
			fmt.Fprintln(s.Out, line)
		}
		keys := slices.Sorted(maps.Keys(env.Values))
		if len(args) == 1 {
			for _, key := range keys {
				write(key + "=" + env.Values[key])
			}
			for _, key := range slices.Sorted(maps.Keys(env.Unknown)) {
				s.say("%s is left out: %s.", key, env.Unknown[key])
			}
			return nil
		}
		if value, set := env.Values[args[1]]; set {
			write(value)
			return nil
		} else if why := env.Unknown[args[1]]; why != "" {
			return fmt.Errorf("%s cannot be read: %s", args[1], why)
		}
		return fmt.Errorf("%s of %s has no variable %q; it has %s", workload.Shown(preview, w.Name), preview.Name, args[1], cmp.Or(strings.Join(keys, ", "), "none"))
	})
	s.workloadFlag(command, &name)
	return command
}
