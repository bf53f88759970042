package harness

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Command is a program that runs in the checkout.
func Command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), name, args...)
	command.Dir = Path(".")
	return command
}

// Output runs a command that must succeed, and returns its standard output.
func Output(command *exec.Cmd) string {
	var problems strings.Builder
	command.Stderr = &problems
	output, err := command.Output()
	gomega.ExpectWithOffset(1, err).NotTo(gomega.HaveOccurred(), "%s\n%s%s", command, output, &problems)
	return strings.TrimSpace(string(output))
}

// Run is Output for a Command.
func Run(name string, args ...string) string { return Output(Command(name, args...)) }

// Build compiles one of our programs into a folder, and returns its path.
func Build(program, folder string) string {
	Run("hack/build", program, folder)
	return filepath.Join(folder, program)
}

// Kubeconfig writes a configuration into a folder, and returns the file's path.
func Kubeconfig(config *rest.Config, namespace, folder string) string {
	file := Must(os.CreateTemp(folder, "kubeconfig"))
	gomega.Expect(file.Close()).To(gomega.Succeed())
	gomega.Expect(clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: "test",
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test", Namespace: namespace}},
		Clusters: map[string]*clientcmdapi.Cluster{"test": {
			Server: config.Host, CertificateAuthorityData: config.CAData, InsecureSkipTLSVerify: config.Insecure,
		}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{"test": {
			ClientCertificateData: config.CertData, ClientKeyData: config.KeyData, Impersonate: config.Impersonate.UserName,
		}},
	}, file.Name())).To(gomega.Succeed())
	return file.Name()
}

// Proxy passes a process's requests through a Tap. Its configuration needs no credentials.
func Proxy(config *rest.Config, tap *Tap) (through *rest.Config, stop func()) {
	proxy := httputil.NewSingleHostReverseProxy(Must(url.Parse(config.Host)))
	proxy.Transport, proxy.FlushInterval, proxy.ErrorLog = tap.Wrap(Must(rest.TransportFor(config))), -1, log.New(io.Discard, "", 0)
	server := httptest.NewUnstartedServer(proxy)
	server.EnableHTTP2, server.Config.ErrorLog = true, proxy.ErrorLog
	server.StartTLS()
	return &rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}, func() {
		server.CloseClientConnections()
		server.Close()
	}
}

// Process is a program in the background.
type Process struct{ *exec.Cmd }

// Start runs a program whose output goes to a writer.
func Start(output io.Writer, name string, args ...string) Process {
	command := Command(name, args...)
	command.Stdout, command.Stderr = output, output
	gomega.Expect(command.Start()).To(gomega.Succeed())
	return Process{command}
}

// End sends a signal, and waits for the end.
func (p Process) End(signal os.Signal) {
	_ = p.Process.Signal(signal)
	_ = p.Wait()
}

// PeakMiB is the most memory that the process has had resident. It needs Linux.
func (p Process) PeakMiB() float64 {
	_, rest, _ := strings.Cut(string(Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid)))), "VmHWM:")
	var kibibytes float64
	Must(fmt.Sscan(rest, &kibibytes))
	return kibibytes / 1024
}

// CPUSeconds is the processor time that the process has used so far. It needs Linux.
func (p Process) CPUSeconds() float64 {
	fields := strings.Fields(string(Must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Process.Pid)))))
	return (Must(strconv.ParseFloat(fields[13], 64)) + Must(strconv.ParseFloat(fields[14], 64))) / 100
}
