// Package cli is kubectl preview.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	utilexec "k8s.io/client-go/util/exec"

	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/process/version"
)

// session is one run of one command.
type session struct {
	genericiooptions.IOStreams
	cluster
	flags  *genericclioptions.ConfigFlags
	output outputFormat
	// keepingAwake starts the one goroutine that does so.
	keepingAwake sync.Once
}

// Run runs the command that args name, and returns the exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	s := &session{IOStreams: streams, flags: genericclioptions.NewConfigFlags(true)}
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
		s.up(), s.convert(), s.build(), s.list(), s.status(), s.wait(), s.open(), s.share(), s.logs(), s.exec(), s.portForward(), s.env(),
		s.wake(), s.rerun(), s.extend(), s.restart(), s.down(), s.doctor(), s.options(root),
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
	case exited: // The command of exec has said all that there is to say.
		return exit.Code
	default:
		s.say("error: %s", s.explain(err))
		return 1
	}
}

// tidyUp is the time that a command gets after Ctrl-C, to restore the terminal and close its connections.
const tidyUp = 500 * time.Millisecond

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
	s.Uninterruptible.Unlock() //nolint:staticcheck // This only waits: none begins once the context has ended.
	select {
	case err := <-ended:
		return err
	case <-time.After(tidyUp):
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

// command wires a command that talks to the cluster.
func (s *session) command(command *cobra.Command, run func(ctx context.Context, args []string) error) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := s.connect(s.flags); err != nil {
			return err
		}
		return run(command.Context(), args)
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

// say writes a line for people. Standard output is left to what a script would read.
func (s *session) say(format string, args ...any) {
	fmt.Fprintln(s.ErrOut, plain(fmt.Sprintf(format, args...)))
}

// plain keeps text that others wrote from steering the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
}

// terminal reports whether a person is at the other end.
func terminal(file *os.File) bool { return file != nil && term.IsTerminal(int(file.Fd())) }
