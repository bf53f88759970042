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

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *session) logs() *cobra.Command {
	var name string
	var all bool
	var options corev1.PodLogOptions
	var tail int64
	command := s.command(&cobra.Command{
		Use: "logs NAME [-c WORKLOAD | --all]", Short: "Print the logs of the app, of another workload, or of all together",
		Args: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) == 2:
				return fmt.Errorf("name one preview, and its workload with -c: kubectl preview logs %s -c %s", args[0], args[1])
			case all && name != "":
				return errors.New("give either -c or --all")
			default:
				return oneName(command, args)
			}
		},
	}, func(ctx context.Context, args []string) error {
		preview, w, err := s.getWorkload(ctx, args[0], name)
		if err != nil {
			return err
		}
		if tail >= 0 {
			options.TailLines = &tail
		}
		if all {
			err = s.printAllLogs(ctx, preview, options)
		} else {
			err = s.printLogs(ctx, preview, w, options)
		}
		if options.Follow && !actions.Copying(preview) {
			s.sayIfStopped(ctx, preview.Name, "the log")
		}
		return err
	})
	s.workloadFlag(command, &name)
	command.Flags().BoolVarP(&all, "all", "a", false, "print the logs of all workloads, each line with its workload's name")
	command.Flags().BoolVarP(&options.Follow, "follow", "f", false, "keep printing until the pods end")
	command.Flags().BoolVarP(&options.Previous, "previous", "p", false, "print the logs from before the last restart")
	command.Flags().Int64Var(&tail, "tail", -1, "print only this many of each pod's last lines")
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

// printLogs prints the logs of one workload. Where it has several pods, each line names its pod.
func (s *session) printLogs(ctx context.Context, preview *v1alpha1.PreviewApp, w workload.Workload, options corev1.PodLogOptions) error {
	pods, err := s.PodsWithLogs(ctx, preview, w.Label())
	if err != nil {
		return err
	}
	shown := workload.Shown(preview, w.Name)
	switch check, _ := status.Check(preview, w.Name); {
	case len(pods) > 0:
	case status.Workload(preview, w.Label()).Completed:
		return fmt.Errorf("%s has completed, and its log has gone with its pod. To keep that, make it a job", shown)
	case w.IsCheck():
		return fmt.Errorf("%s has no started pod, so there is no log. %s", shown, checkSentence(preview, check))
	default:
		return s.printCopyInstead(ctx, preview, "no started pod for "+shown, options)
	}
	logs := make([]actions.Log, len(pods))
	for i, pod := range pods {
		logs[i] = actions.Log{Pod: &pods[i], Container: actions.ContainerToRead(&pod, w.Name), Name: pod.Name}
	}
	logs = restartedIfAsked(logs, options)
	for _, log := range logs {
		if log.Container.Name != w.Name {
			s.say("Pod %s cannot start. This is the log of %s.", log.Pod.Name, actions.Writer(preview, w.Name, log.Container))
		}
	}
	if len(logs) == 1 {
		logs[0].Name = ""
	}
	return s.copyLogs(ctx, logs, options)
}

// printAllLogs prints the lines of all workloads in the order in which they were written, or follows them as they come.
func (s *session) printAllLogs(ctx context.Context, preview *v1alpha1.PreviewApp, options corev1.PodLogOptions) error {
	logs, err := s.Logs(ctx, preview)
	switch logs = restartedIfAsked(logs, options); {
	case err != nil:
		return err
	case len(logs) == 0:
		return s.printCopyInstead(ctx, preview, "no started pod", options)
	case options.Follow:
		return s.copyLogs(ctx, logs, options)
	}
	lines, err := actions.MergeLogs(logs, func(log actions.Log) (string, error) {
		options := options
		options.Container, options.Timestamps = log.Container.Name, true
		text, err := s.Core.Pods(log.Pod.Namespace).GetLogs(log.Pod.Name, &options).Do(ctx).Raw()
		return string(text), err
	})
	out := bufio.NewWriter(s.Out)
	for _, line := range lines {
		fmt.Fprintln(out, logPrefix(line.Name)+line.Text)
	}
	return errors.Join(err, out.Flush())
}

// printCopyInstead is for a preview that lacks the pods that were asked for. If a copy of its data keeps them away, that has a log.
func (s *session) printCopyInstead(ctx context.Context, preview *v1alpha1.PreviewApp, lack string, options corev1.PodLogOptions) error {
	logs, _ := s.CopyLogs(ctx, preview)
	if len(logs) == 0 || options.Previous {
		return fmt.Errorf("%s has %s, so there are no logs. %s", preview.Name, lack, actions.State(preview))
	}
	s.say("%s has %s. %s\nThis is the log of the copy.", preview.Name, lack, actions.State(preview))
	return s.copyLogs(ctx, logs, options)
}

// restartedIfAsked keeps, for --previous, the logs that have a previous one. Often only the failed pod has restarted. If none has, Kubernetes says so.
func restartedIfAsked(logs []actions.Log, options corev1.PodLogOptions) []actions.Log {
	restarted := slices.DeleteFunc(slices.Clone(logs), func(log actions.Log) bool { return log.Container.LastTerminationState.Terminated == nil })
	if options.Previous && len(restarted) > 0 {
		return restarted
	}
	return logs
}

func logPrefix(name string) string {
	if name == "" {
		return ""
	}
	return "[" + plainLine(name) + "] "
}

// copyLogs prints one log after another, or follows all at once. Each line starts with its log's name, if that has one.
func (s *session) copyLogs(ctx context.Context, logs []actions.Log, options corev1.PodLogOptions) error {
	var copying sync.WaitGroup
	var line sync.Mutex
	failures := make([]error, len(logs))
	for i, log := range logs {
		copying.Go(func() {
			options, prefix := options, logPrefix(log.Name)
			options.Container = log.Container.Name
			stream, err := s.Core.Pods(log.Pod.Namespace).GetLogs(log.Pod.Name, &options).Stream(ctx)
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
