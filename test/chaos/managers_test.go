package chaos_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "neuralops.ca/preview-operator/test/harness"
)

// managers keeps two real managers running, as a Deployment would, behind a Tap.
type managers struct {
	Tap
	leader atomic.Pointer[os.Process]
}

// leadership reads a manager's log for the moment at which it takes the Lease.
type leadership func()

func (elected leadership) Write(lines []byte) (int, error) {
	if strings.Contains(strings.ToLower(string(lines)), "successfully acquired lease") {
		elected()
	} else if !strings.HasPrefix(string(lines), "{") {
		GinkgoWriter.Printf("%s", lines) // A line that is not JSON says why the manager exits.
	}
	return len(lines), nil
}

func startManagers(cluster APIServer, namespace string) *managers {
	m, folder := &managers{}, GinkgoT().TempDir()
	config, stopProxy := Proxy(cluster.As(cluster.Grant(namespace, "config/rbac/role.yaml")), &m.Tap)
	DeferCleanup(stopProxy)
	program, kubeconfig := Build("manager", folder), Kubeconfig(config, namespace, folder)
	var supervisors sync.WaitGroup
	running, stop := context.WithCancel(ctx)
	for range 2 {
		supervisors.Go(func() {
			for ; running.Err() == nil; time.Sleep(200 * time.Millisecond) {
				command := exec.CommandContext(running, program, "-kubeconfig", kubeconfig, "-metrics-bind-address", "0", "-health-probe-bind-address", "0")
				command.Env = append(os.Environ(), "HELPER_IMAGE=operator:1")
				command.Stderr = leadership(func() { m.leader.Store(command.Process) })
				_ = command.Run()
				m.leader.CompareAndSwap(command.Process, nil)
			}
		})
	}
	DeferCleanup(supervisors.Wait)
	DeferCleanup(stop)
	Eventually(m.leader.Load).ShouldNot(BeNil())
	return m
}

// signalLeader waits for a leader, and gives that a moment to be in the middle of something.
func (m *managers) signalLeader(signal syscall.Signal) {
	Eventually(func() error {
		time.Sleep(300 * time.Millisecond)
		if leader := m.leader.Swap(nil); leader != nil {
			return leader.Signal(signal)
		}
		return errors.New("there is no leader")
	}, 2*time.Minute).Should(Succeed())
}

// lagging delays what a watch delivers.
type lagging struct {
	io.ReadCloser
	percent func() int
}

func (l lagging) Read(buffer []byte) (int, error) {
	n, err := l.ReadCloser.Read(buffer)
	if l.percent() < 2 {
		time.Sleep(time.Second)
	}
	return n, err
}

// unreliable makes some requests fail, some lag, and some succeed with the reply lost.
func unreliable(seed uint64) Fault {
	var mutex sync.Mutex
	random := rand.New(rand.NewPCG(seed, 1))
	percent := func() int {
		mutex.Lock()
		defer mutex.Unlock()
		return random.IntN(100)
	}
	return func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
		dice := percent()
		if dice < 5 {
			return nil, errors.New("failed")
		} else if dice < 10 {
			time.Sleep(time.Duration(percent()) * 10 * time.Millisecond)
		}
		response, err := send()
		if err == nil && dice >= 95 {
			return nil, errors.Join(errors.New("the reply was lost"), response.Body.Close())
		} else if err == nil && call.Verb == "WATCH" {
			response.Body = lagging{response.Body, percent}
		}
		return response, err
	}
}
