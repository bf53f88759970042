package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *session) logs() *cobra.Command {
	var name string
	var options corev1.PodLogOptions
	var tail int64
	command := s.command(&cobra.Command{
		Use: "logs NAME", Short: "Print the logs of the app, a component, a dependency, setup, a job or a check",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 2 {
				return fmt.Errorf("name one preview, and its workload with -c: kubectl preview logs %s -c %s", args[0], args[1])
			}
			return oneName(command, args)
		},
	}, func(ctx context.Context, args []string) error {
		preview, w, err := s.getWorkload(ctx, args[0], name)
		if err != nil {
			return err
		}
		pods, err := s.PodsWithLogs(ctx, preview, w.Label())
		if err != nil {
			return err
		} else if len(pods) == 0 && status.Workload(preview, w.Label()).Completed {
			return fmt.Errorf("%s has completed, and its log has gone with its pod. To keep that, make it a job", workload.Shown(preview, w.Name))
		} else if check, _ := status.Check(preview, w.Name); len(pods) == 0 && w.IsCheck() {
			return fmt.Errorf("%s has no started pod, so there is no log. %s", workload.Shown(preview, w.Name), checkSentence(preview, check))
		} else if len(pods) == 0 {
			return fmt.Errorf("%s has no started pod for %s, so there are no logs. %s", preview.Name, workload.Shown(preview, w.Name), actions.State(preview))
		}
		// Of several pods, often only the failed one has restarted. If none has, Kubernetes says so.
		restarted := slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool {
			return actions.ContainerToRead(&pod, w.Name).LastTerminationState.Terminated == nil
		})
		if options.Previous && len(restarted) > 0 {
			pods = restarted
		}
		for _, pod := range pods {
			if container := actions.ContainerToRead(&pod, w.Name); container.Name != w.Name {
				s.say("Pod %s cannot start. This is the log of %s.", pod.Name, actions.Writer(preview, w.Name, container))
			}
		}
		if options.Container = w.Name; tail >= 0 {
			options.TailLines = &tail
		}
		return s.copyLogs(ctx, pods, options)
	})
	s.workloadFlag(command, &name)
	command.Flags().BoolVarP(&options.Follow, "follow", "f", false, "keep printing until the pods end")
	command.Flags().BoolVarP(&options.Previous, "previous", "p", false, "print the logs from before the last restart")
	command.Flags().Int64Var(&tail, "tail", -1, "print only this many of the last lines")
	return command
}

func (s *session) workloadFlag(command *cobra.Command, name *string) {
	command.Flags().StringVarP(name, "container", "c", "", "a Compose service, or app, setup, a component, a dependency, a job or a check; without it, the app")
	_ = command.RegisterFlagCompletionFunc("container", func(command *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 1 && s.connect(s.flags) == nil {
			if preview, err := s.get(command.Context(), args[0]); err == nil {
				return actions.WorkloadNames(preview), cobra.ShellCompDirectiveNoFileComp
			}
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	})
}

// copyLogs prints one pod after another, or follows all at once. Where there are several, each line names its pod.
func (s *session) copyLogs(ctx context.Context, pods []corev1.Pod, options corev1.PodLogOptions) error {
	var copying sync.WaitGroup
	var line sync.Mutex
	failures := make([]error, len(pods))
	for i, pod := range pods {
		prefix := ""
		if len(pods) > 1 {
			prefix = "[" + pod.Name + "] "
		}
		copying.Go(func() {
			options := options
			options.Container = actions.ContainerToRead(&pod, options.Container).Name
			stream, err := s.Core.Pods(pod.Namespace).GetLogs(pod.Name, &options).Stream(ctx)
			if failures[i] = err; err != nil {
				return
			}
			defer stream.Close()
			for reader := bufio.NewReader(stream); err == nil; {
				var text string
				if text, err = reader.ReadString('\n'); text != "" {
					line.Lock()
					fmt.Fprintln(s.Out, prefix+strings.TrimSuffix(text, "\n"))
					line.Unlock()
				}
			}
			if !errors.Is(err, io.EOF) {
				failures[i] = err
			}
		})
		if !options.Follow {
			copying.Wait()
		}
	}
	copying.Wait()
	return errors.Join(failures...)
}
