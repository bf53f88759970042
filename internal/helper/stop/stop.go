// Package stop ends a container with another signal than its image names. It runs as the container's preStop hook.
package stop

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"syscall"
	"time"
)

// Container signals the container's first process after a pause, and waits for its end. The kubelet sends its own signal as soon as the hook returns.
func Container(signal syscall.Signal, pause time.Duration) error {
	time.Sleep(pause)
	first, err := firstProcess(os.DirFS("/proc"), os.Getpid())
	if err != nil {
		return err
	}
	if err := syscall.Kill(first, signal); err != nil {
		return err
	}
	for !errors.Is(syscall.Kill(first, 0), syscall.ESRCH) {
		time.Sleep(50 * time.Millisecond)
	}
	return nil
}

// firstProcess finds the lowest process that is in the caller's container, and whose parent is outside the pod.
// That is process 1, unless the pod's containers share their processes.
func firstProcess(proc fs.FS, self int) (first int, err error) {
	own, err := fs.ReadFile(proc, strconv.Itoa(self)+"/cgroup")
	if err != nil {
		return 0, err
	}
	all, err := fs.ReadDir(proc, ".")
	for _, entry := range all {
		pid, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil || pid == self || first != 0 && pid > first {
			continue
		}
		status, _ := fs.ReadFile(proc, entry.Name()+"/status")
		if cgroup, _ := fs.ReadFile(proc, entry.Name()+"/cgroup"); bytes.Equal(cgroup, own) && bytes.Contains(status, []byte("\nPPid:\t0\n")) {
			first = pid
		}
	}
	if first == 0 && err == nil {
		return 1, nil // An init system has moved itself to another cgroup.
	}
	return first, err
}
