package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"syscall"

	"neuralops.ca/preview-operator/internal/helper/install"
	"neuralops.ca/preview-operator/internal/helper/run"
	"neuralops.ca/preview-operator/internal/helper/stop"
)

func init() {
	commands["run"] = runProgram
	commands["stop"] = stopProgram
}

func runProgram(args []string) error {
	program := run.Program{Mark: install.Folder + "/completed"}
	flags := flag.NewFlagSet("run", flag.ExitOnError)
	flags.StringVar(&program.User, "user", "", "the user to become, as NAME or NAME:GROUP")
	flags.Func("group", "one more group to be in", func(group string) error { program.Groups = append(program.Groups, group); return nil })
	flags.StringVar(&program.OnSuccess, "on-success", "", "what follows an exit with code 0: Complete or Restart")
	stopSignal := flags.Int("stop-signal", 0, "the number of the signal that stops it")
	_ = flags.Parse(args)
	program.StopSignal = syscall.Signal(*stopSignal)
	if program.Command = flags.Args(); len(program.Command) == 0 {
		return errors.New("no command is given")
	}
	code, err := program.Run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "preview:", err)
	}
	os.Exit(code)
	return nil
}

func stopProgram(args []string) error {
	flags := flag.NewFlagSet("stop", flag.ExitOnError)
	after, signal := flags.Duration("after", 0, "how long to wait first"), flags.Int("signal", int(syscall.SIGTERM), "the signal's number")
	_ = flags.Parse(args)
	return stop.Container(syscall.Signal(*signal), *after)
}
