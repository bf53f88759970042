package cli

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/kubectl/pkg/util/interrupt"
	"k8s.io/kubectl/pkg/util/term"
	"k8s.io/streaming/pkg/httpstream"
)

const debuggerRole = "preview-debugger"

func (s *session) exec() *cobra.Command {
	var name string
	var stdin, tty bool
	var timeout span
	command := s.command(&cobra.Command{
		Use: "exec NAME [-c WORKLOAD] [-- COMMAND...]", Short: "Run a command, or a shell, in a workload, and keep the preview awake meanwhile",
		Example: "  kubectl preview exec shop\n  kubectl preview exec shop -c db -- psql -U postgres < dump.sql",
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) {
				return fmt.Errorf("name one preview, and put the command after --: %s", command.UseLine())
			}
			return nil
		},
	}, func(ctx context.Context, args []string) error {
		s.role = debuggerRole
		preview, w, err := s.getWorkload(ctx, args[0], name)
		if err != nil {
			return err
		}
		if err := s.mayExec(ctx); err != nil {
			return err
		}
		pod, err := s.runningPod(ctx, preview, w, timeout)
		if err != nil {
			return err
		}
		in, _ := s.In.(*os.File)
		out, _ := s.Out.(*os.File)
		options := &corev1.PodExecOptions{Container: w.Name, Command: args[1:], Stdin: stdin, Stdout: true, TTY: tty && stdin && terminal(in) && terminal(out)}
		if options.Stderr = !options.TTY; len(options.Command) == 0 {
			options.Command = []string{"sh"}
		}
		if err = s.stream(ctx, pod, options); err != nil && ctx.Err() == nil {
			s.sayIfStopped(ctx, preview.Name, "the command")
		}
		return err
	})
	s.workloadFlag(command, &name)
	command.Flags().BoolVarP(&stdin, "stdin", "i", true, "pass standard input on")
	command.Flags().BoolVarP(&tty, "tty", "t", true, "give the command a terminal, if this has one")
	return timeoutFlag(command, &timeout, "how long to wait for a pod")
}

// mayExec asks whether the user may run commands, so that a refusal does not come only after the preview has woken.
func (s *session) mayExec(ctx context.Context) error {
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: s.namespace, Verb: "create", Resource: "pods", Subresource: "exec"},
	}}
	if s.Client.Create(ctx, review) != nil || review.Status.Allowed || review.Status.EvaluationError != "" {
		return nil //nolint:nilerr // If the review fails, the exec call itself gives the answer.
	}
	return apierrors.NewForbidden(corev1.Resource("pods/exec"), "", fmt.Errorf("you cannot run commands in namespace %s", s.namespace))
}

func (s *session) stream(ctx context.Context, pod *corev1.Pod, options *corev1.PodExecOptions) error {
	target := s.Core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("exec").
		VersionedParams(options, runtime.NewParameterCodec(s.Client.Scheme())).URL()
	// As for a port-forward: WebSockets first, and SPDY where they are refused.
	webSocket, err := remotecommand.NewWebSocketExecutor(s.config, http.MethodGet, target.String())
	if err != nil {
		return err
	}
	direct, err := remotecommand.NewSPDYExecutor(s.config, http.MethodPost, target)
	if err != nil {
		return err
	}
	executor, err := remotecommand.NewFallbackExecutor(webSocket, direct, httpstream.IsUpgradeFailure)
	if err != nil {
		return err
	}
	streams := remotecommand.StreamOptions{Stdout: s.Out, Tty: options.TTY}
	if options.Stdin {
		streams.Stdin = s.In
	}
	if !options.TTY {
		streams.Stderr = s.ErrOut
		return executor.StreamWithContext(ctx, streams)
	}
	// The program handles signals itself, so this handler has only to restore the terminal.
	console := term.TTY{In: s.In, Out: s.Out, Raw: true, Parent: interrupt.New(func(os.Signal) {})}
	if sizes := console.MonitorSize(console.GetSize()); sizes != nil {
		streams.TerminalSizeQueue = sizeQueue{sizes}
	}
	return console.Safe(func() error { return executor.StreamWithContext(ctx, streams) })
}

type sizeQueue struct{ sizes term.TerminalSizeQueue }

func (q sizeQueue) Next() *remotecommand.TerminalSize {
	return (*remotecommand.TerminalSize)(q.sizes.Next())
}
