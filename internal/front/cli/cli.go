// Package cli is the plugin kubectl preview. Each command has a file that parses its flags, calls package actions and prints the result.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	utilexec "k8s.io/client-go/util/exec"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/process/version"
)

// session is one run of one command.
type session struct {
	genericiooptions.IOStreams
	cluster
	flags  *genericclioptions.ConfigFlags
	output outputFormat
	checks checkFlags
	// unbuilt lists the images that up would have built with --build.
	unbuilt []string
	// keepAwake starts the one goroutine that keeps the command's preview awake.
	keepAwake sync.Once
}

// Main runs the program, and returns its exit code.
func Main() int {
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	args := os.Args[1:]
	// kubectl completes a plugin's words by running a program of this name, which may be a link to this one.
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl_complete-") {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C then ends the program at once.
	return Run(ctx, args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}, actions.DefaultPatience)
}

// Run runs the command that args name, and returns the exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams, patience actions.Patience) int {
	s := &session{IOStreams: streams, flags: genericclioptions.NewConfigFlags(true)}
	s.Patience = patience
	root := &cobra.Command{
		Use:           "kubectl-preview",
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl preview"},
		Short:         "Start, inspect and end preview environments",
		Version:       version.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	s.flags.AddFlags(root.PersistentFlags())
	root.AddCommand(
		s.up(), s.convert(), s.build(), s.list(), s.status(), s.wait(), s.open(), s.curl(), s.share(), s.logs(), s.exec(), s.portForward(), s.env(),
		s.wake(), s.rerun(), s.extend(), s.restart(), s.snapshot(), s.snapshots(), s.down(), s.doctor(), s.options(root),
	)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.SetArgs(args)
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	err := s.untilInterrupted(ctx, root)
	exit, exited := errors.AsType[utilexec.CodeExitError](err)
	switch _, lost := errors.AsType[actions.LostError](err); {
	case err == nil:
		return 0
	case errors.Is(ctx.Err(), context.Canceled) && !lost:
		return 130
	case exited: // The command has written its own error, or what exec ran has.
		return exit.Code
	default:
		s.say("error: %s", s.explain(err))
		return 1
	}
}

// interruptGrace is the time that a command gets after Ctrl-C, to restore the terminal and close its connections.
const interruptGrace = 500 * time.Millisecond

// untilInterrupted runs a command, and abandons it soon after the context ends. Reading a pipe, a
// kubeconfig's credential helper and the discovery of the API all ignore the context.
func (s *session) untilInterrupted(ctx context.Context, root *cobra.Command) error {
	ended := make(chan error, 1)
	go func() { ended <- root.ExecuteContext(ctx) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	s.Uninterruptible.Lock()
	s.Uninterruptible.Unlock() //nolint:staticcheck // This only waits for a replacement or a builder that is under way. Neither begins once the context has ended.
	select {
	case err := <-ended:
		return err
	case <-time.After(interruptGrace):
		return ctx.Err()
	}
}

// options keeps kubectl's twenty flags out of each command's help, as kubectl does.
func (s *session) options(root *cobra.Command) *cobra.Command {
	all := root.PersistentFlags().FlagUsages()
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = flag.Name != "namespace" && flag.Name != "context" })
	return &cobra.Command{
		Use: "options", Short: "List kubectl's flags, which every command takes", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { fmt.Fprint(s.Out, all) },
	}
}

// command gives a command a connection to the cluster, and the completion of previews' names.
func (s *session) command(command *cobra.Command, run func(ctx context.Context, args []string) error) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := s.connect(s.flags); err != nil {
			return err
		}
		ctx, stop := context.WithCancel(command.Context()) // It ends what the command runs in the background.
		defer stop()
		return run(ctx, args)
	}
	command.ValidArgsFunction = func(command *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if command.ValidateArgs(append(args, "name")) != nil || s.connect(s.flags) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return s.names(command.Context()), cobra.ShellCompDirectiveNoFileComp
	}
	return command
}

func oneName(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one preview: %s", command.UseLine())
	}
	return nil
}

func nameAndOneMore(command *cobra.Command, args []string) error {
	if len(args) == 2 {
		return nil
	}
	return oneName(command, args)
}
