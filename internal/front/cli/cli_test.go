package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The way out is named for", func() {
	It("a mistyped name", func() {
		newNamespace()
		cluster.Add(Preview(namespace, "checkout"))
		Expect(run("status chekout")).To(failWith("Did you mean checkout?"))
	})

	It("a denied request", func() { Expect(run("list -n default")).To(failWith("--role preview-developer")) })

	It("a namespace without the operator", func() {
		kubeconfig = Kubeconfig(cluster.Config, cluster.Namespace("bare", "restricted"), GinkgoT().TempDir())
		Expect(run("up shop --image shop")).To(failWith("preview-operator is not running in namespace bare-"))
	})

	It("a cluster without the CRD", func() {
		bare := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path != "/api" && request.URL.Path != "/apis" {
				w.WriteHeader(http.StatusNotFound)
			}
			fmt.Fprint(w, "{}")
		}))
		defer bare.Close()
		kubeconfig = Kubeconfig(&rest.Config{Host: bare.URL}, "default", GinkgoT().TempDir())
		Expect(run("list")).To(failWith("no PreviewApp CRD"))
	})

	It("bad flags", func() {
		for line, words := range map[string]string{
			"up": "name one preview or a file", "up shop": "--image", "up shop --ttl 2": "such as 90m", "up shop --env A": "NAME=VALUE",
			"list -o xml": "json or yaml", "down": "--expired", "extend shop": `"by"`, "status": "kubectl preview status NAME",
		} {
			Expect(run(line)).To(failWith(words), line)
		}
	})
})

var _ = Describe("The program", func() {
	withUser := func(user *clientcmdapi.AuthInfo) {
		config := Must(clientcmd.LoadFromFile(kubeconfig))
		config.AuthInfos["test"] = user
		kubeconfig = filepath.Join(GinkgoT().TempDir(), "kubeconfig")
		Expect(clientcmd.WriteToFile(*config, kubeconfig)).To(Succeed())
	}

	DescribeTable("stops on a signal while it waits for", func(signal os.Signal, args func(fifo string) []string) {
		fifo := filepath.Join(GinkgoT().TempDir(), "fifo")
		Expect(syscall.Mkfifo(fifo, 0o600)).To(Succeed())
		words := args(fifo) // It may change kubeconfig.
		command := Command(Must(os.Executable()), append(words, "--kubeconfig", kubeconfig)...)
		command.Env = append(os.Environ(), asPlugin+"=true")
		Expect(command.Start()).To(Succeed())
		writer := Must(os.OpenFile(fifo, os.O_WRONLY, 0)) // It returns once the other end is being read.
		defer writer.Close()
		Process{Cmd: command}.End(signal)
		Expect(command.ProcessState.ExitCode()).To(Equal(130))
	},
		Entry("input", os.Interrupt, func(fifo string) []string { return []string{"up", "-f", fifo} }),
		Entry("a credential helper", syscall.SIGTERM, func(fifo string) []string {
			withUser(&clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
				APIVersion: "client.authentication.k8s.io/v1", Command: "cat", Args: []string{fifo}, InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
			}})
			return []string{"list"}
		}),
	)

	It("knows kubectl's auth providers", func() {
		withUser(&clientcmdapi.AuthInfo{AuthProvider: &clientcmdapi.AuthProviderConfig{Name: "oidc"}})
		Expect(run("list")).To(failWith("idp-issuer-url"))
	})
})
