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
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
)

func (s *session) logs() *cobra.Command {
	var name string
	var options corev1.PodLogOptions
	var tail int64
	command := s.command(&cobra.Command{
		Use: "logs NAME", Short: "Print the logs of the app, a component, a dependency, setup or a job", Args: oneName,
	}, func(ctx context.Context, args []string) error {
		preview, w, err := s.getWorkload(ctx, args[0], name)
		if err != nil {
			return err
		}
		pods, err := s.Pods(ctx, preview, w.Label())
		if pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodPending }); err != nil {
			return err
		} else if len(pods) == 0 {
			return fmt.Errorf("%s has no started pod for %s, so there are no logs. %s", preview.Name, name, state(preview))
		}
		// Of several pods, often only the failed one has restarted. If none has, Kubernetes says so.
		restarted := slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool {
			return actions.Container(&pod, w.Name).LastTerminationState.Terminated == nil
		})
		if options.Previous && len(restarted) > 0 {
			pods = restarted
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
	command.Flags().StringVarP(name, "container", "c", v1alpha1.WorkloadApp, "the workload: app, setup, or a component, dependency or job")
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

// lastLines quotes the end of the failing container's log, if it has one.
func (s *session) lastLines(ctx context.Context, preview *v1alpha1.PreviewApp, label string) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	pods, _ := s.Pods(ctx, preview, label)
	for _, pod := range slices.Backward(pods) {
		for _, container := range pod.Status.ContainerStatuses {
			// A ready one is the version before, and has nothing to say of this failure.
			if container.Name != workloadName(label) || container.Ready && container.RestartCount == 0 {
				continue
			}
			options := corev1.PodLogOptions{Container: container.Name, TailLines: new(int64(20)), Previous: container.State.Running != nil && container.RestartCount > 0}
			if text, err := s.Tail(ctx, &pod, options); err == nil && len(text) > 0 {
				// The bar keeps a line from reading as a CI system's command.
				return fmt.Sprintf("\nThe last lines of %s:\n  | %s", container.Name, strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  | "))
			}
		}
	}
	return ""
}
