// Package run starts a container's program as Docker would, where Kubernetes cannot: as a user that has a name, and with an exit with code 0 that is no crash.
package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"syscall"
)

// What can follow an exit with code 0.
const (
	Complete = "Complete"
	Restart  = "Restart"
)

// The codes that Docker and shells give for a program that they cannot start.
const (
	codeNotStarted    = 125
	codeNotExecutable = 126
	codeNotFound      = 127
)

// Program is a command, and how to run it.
type Program struct {
	Command []string
	// User is empty to stay the present one. Groups are more groups for it.
	User   string
	Groups []string
	// OnSuccess is Complete, Restart or empty.
	OnSuccess string
	// StopSignal is zero unless the container is stopped with a signal of its own.
	StopSignal syscall.Signal
	// Mark is a file that outlasts the container, but not its pod. It exists once the program has completed.
	Mark string
}

// initSystems refuse to run unless they are process 1. They do not end by themselves, so they need no supervisor.
var initSystems = []string{"init", "s6-svscan", "systemd"}

// Run returns the code with which the container should exit. Where nothing is left to do after the start, the program replaces this process.
func (p Program) Run() (code int, err error) {
	if p.User != "" {
		if err := become(p.User, p.Groups); err != nil {
			return codeNotStarted, err
		}
	}
	file, err := exec.LookPath(p.Command[0])
	if err != nil && !errors.Is(err, exec.ErrDot) {
		return failedStart(err)
	}
	if p.OnSuccess == "" || slices.Contains(initSystems, path.Base(file)) {
		return failedStart(fmt.Errorf("%s: %w", file, syscall.Exec(file, p.Command, os.Environ()))) //nolint:gosec // It is the container's own command.
	}
	return p.supervise(file)
}

func failedStart(err error) (int, error) {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return codeNotFound, err
	}
	return codeNotExecutable, err
}
