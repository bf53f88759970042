package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/portforward"

	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *session) portForward() *cobra.Command {
	var name string
	var timeout span
	command := s.command(&cobra.Command{
		Use: "port-forward NAME [-c WORKLOAD] [[LOCAL:]PORT...]", Short: "Lead local ports to a workload, and keep the preview awake until Ctrl-C",
		Example: "  kubectl preview port-forward shop -c db 5432\n  kubectl preview port-forward shop -c db 15432:5432",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return oneName(command, args)
			}
			for _, port := range args[1:] {
				if _, err := portforward.NewForStreaming(nil, []string{port}, nil, nil, nil, nil); err != nil {
					return fmt.Errorf("%q is no port: write PORT or LOCAL:PORT, and name a workload with -c", port)
				}
			}
			return nil
		},
	}, func(ctx context.Context, args []string) error {
		preview, w, err := s.getWorkload(ctx, args[0], name)
		ports := args[1:]
		if err != nil {
			return err
		} else if len(ports) == 0 && w.Port == 0 {
			return fmt.Errorf("%s has no port of its own, so name one", workload.Shown(preview, w.Name))
		} else if len(ports) == 0 {
			ports = []string{strconv.Itoa(int(w.Port))}
		}
		for first := true; ; first = false {
			pod, err := s.runningPod(ctx, preview, w, timeout)
			if err != nil {
				return err
			}
			running, release := s.whileRunning(ctx, pod)
			opened, ended, err := s.forward(running, pod, ports)
			if err != nil {
				return err
			}
			for i, port := range opened {
				if ports[i] = fmt.Sprintf("%d:%d", port.Local, port.Remote); first {
					fmt.Fprintf(s.Out, "Forwarding from 127.0.0.1:%d -> %s:%d\n", port.Local, workload.Shown(preview, w.Name), port.Remote)
				}
			}
			err = ended()
			switch release(); {
			case errors.Is(err, portforward.ErrLostConnectionToPod): // Some runtimes drop the whole tunnel when one connection is refused or reset.
				s.say("The tunnel was lost, as happens when %s does not listen on a port. Opening it again.", workload.Shown(preview, w.Name))
			case err != nil || ctx.Err() != nil:
				return err
			default:
				s.say("Pod %s is stopping. Moving to the next.", pod.Name)
			}
		}
	})
	s.workloadFlag(command, &name)
	return timeoutFlag(command, &timeout, "how long to wait for a pod")
}
