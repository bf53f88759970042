package run

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// These are Docker's: the pause before a restart doubles, and a steady run resets it.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = time.Minute
	steadyRun    = 10 * time.Second
)

// codeSignalled plus a signal's number is the code of a process that the signal has ended.
const codeSignalled = 128

// isStop reports whether a signal asks the container to stop. Programs take the others for requests, such as to reload.
// But an image may name any for its stop signal, as Apache's does SIGWINCH. So a program that ends after one is restarted only by the kubelet, which knows whether it should be.
func (p Program) isStop(received os.Signal) bool {
	if p.OnSuccess == Restart {
		return isPassedOn(received)
	}
	return slices.Contains([]os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGQUIT, p.StopSignal}, received)
}

// isPassedOn is false of SIGURG, which is the Go runtime's own.
func isPassedOn(received os.Signal) bool {
	return received != syscall.SIGCHLD && received != syscall.SIGURG
}

func (p Program) supervise(file string) (int, error) {
	signals := make(chan os.Signal, 64)
	signal.Notify(signals)
	defer signal.Stop(signals)
	// The kubelet starts the container again at once, and the manager removes the pod only after it has seen the exit.
	if _, err := os.Stat(p.Mark); err == nil {
		fmt.Fprintln(os.Stderr, "preview: it has completed, and does not run again.")
		p.awaitStop(signals, nil)
		return 0, nil
	}
	for pause := time.Duration(0); ; {
		started := time.Now()
		code, stopped, err := p.runOnce(file, signals)
		switch {
		case err != nil:
			return failedStart(fmt.Errorf("%s: %w", file, err))
		case code != 0:
			return code, nil
		case stopped:
			return codeSignalled + int(syscall.SIGTERM), nil // It was cut short, so its code 0 must not count as a completion.
		case p.OnSuccess == Complete:
			return 0, os.WriteFile(p.Mark, nil, 0o600)
		}
		if pause = nextPause(pause, time.Since(started)); p.awaitStop(signals, time.After(pause)) {
			return 0, nil
		}
	}
}

func nextPause(last, ran time.Duration) time.Duration {
	if last == 0 || ran >= steadyRun {
		return firstPause
	}
	return min(2*last, longestPause)
}

// awaitStop reports whether a signal to stop has come before the time was up.
func (p Program) awaitStop(signals <-chan os.Signal, timeUp <-chan time.Time) bool {
	for {
		select {
		case <-timeUp:
			return false
		case received := <-signals:
			if p.isStop(received) {
				return true
			}
		}
	}
}

// runOnce runs the program to its end, and passes signals on to it. It reports whether one of those asked it to stop.
func (p Program) runOnce(file string, signals <-chan os.Signal) (code int, stopped bool, err error) {
	// In a group of its own, it gets the terminal's signals only once, and a script's "kill 0" does not reach this process.
	_, noTerminal := unix.IoctlGetInt(0, unix.TIOCGPGRP)
	child, err := syscall.ForkExec(file, p.Command, &syscall.ProcAttr{ //nolint:gosec // It is the container's own command.
		Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setpgid: true, Foreground: noTerminal == nil},
	})
	if err != nil {
		return 0, false, err
	}
	// A container's other processes end with its first.
	defer func() { _ = syscall.Kill(-child, syscall.SIGKILL) }()
	for {
		if received, _ := (<-signals).(syscall.Signal); isPassedOn(received) {
			stopped = stopped || p.isStop(received)
			_ = syscall.Kill(child, received)
		}
		if code, ended := reap(child); ended {
			return code, stopped, nil
		}
	}
}

// reap collects each process that has ended, orphans included, and reports whether the child was among them.
func reap(child int) (code int, ended bool) {
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil); {
		case errors.Is(err, syscall.EINTR):
		case pid <= 0:
			return code, ended
		case pid == child && status.Signaled():
			code, ended = codeSignalled+int(status.Signal()), true
		case pid == child:
			code, ended = status.ExitStatus(), true
		}
	}
}
