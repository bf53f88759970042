package harness

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/onsi/gomega"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// RealCluster is the project's own cluster, which has a node, a registry and OLM.
type RealCluster struct {
	Cluster
	// Repository is a folder in the registry that no earlier run has used.
	Repository string
}

// ConnectReal refuses any other cluster: the tests create and delete namespaces.
func ConnectReal() RealCluster {
	gomega.Expect(os.Getenv("CLUSTER_DRIVER")).NotTo(gomega.BeEmpty(), "run this through make, or: hack/cluster exec go test …")
	gomega.SetDefaultEventuallyTimeout(3 * time.Minute)
	gomega.SetDefaultEventuallyPollingInterval(200 * time.Millisecond)
	gomega.SetDefaultConsistentlyPollingInterval(200 * time.Millisecond)
	log.SetLogger(logr.Discard())
	// The tests run make, which must not take on the arguments of the make that runs them.
	gomega.Expect(errors.Join(os.Unsetenv("MAKEFLAGS"), os.Unsetenv("MAKELEVEL"), os.Unsetenv("ARGS"))).To(gomega.Succeed())
	return RealCluster{
		Cluster:    Connect(Must(clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG")))),
		Repository: fmt.Sprintf("%s/run-%d", os.Getenv("REGISTRY"), time.Now().Unix()),
	}
}

// Make runs make targets for one version of the operator in the cluster's registry, by default with no container engine.
func (c RealCluster) Make(version string, args ...string) string {
	base := c.Repository + "/preview-operator"
	return Run("make", append([]string{
		"VERSION=" + version, "IMG=" + base + ":v" + version, "BUNDLE_IMG=" + base + "-bundle:v" + version, "CATALOG_IMG=" + base + "-catalog:v" + version,
		"IMAGE_PLATFORMS=linux/" + runtime.GOARCH, "CONTAINER_TOOL=",
	}, args...)...)
}

// Kubectl runs kubectl in a namespace.
func Kubectl(namespace string, args ...string) string {
	return Run("kubectl", append([]string{"--namespace", namespace}, args...)...)
}

// ApplyText applies manifests after replacing pairs of old and new text in them.
func ApplyText(namespace, manifests string, replacements ...string) {
	command := Command("kubectl", "--namespace", namespace, "apply", "--filename", "-")
	command.Stdin = strings.NewReader(strings.NewReplacer(replacements...).Replace(manifests))
	Output(command)
}

// Apply is ApplyText for a file of the checkout. It moves what names preview-demo into the namespace.
func Apply(namespace, path string, replacements ...string) {
	ApplyText(namespace, string(Must(os.ReadFile(Path(path)))), append(replacements, "preview-demo", namespace)...)
}

// AwaitDeployments waits until they exist and have rolled out.
func AwaitDeployments(namespace string, names ...string) {
	for _, name := range names {
		Kubectl(namespace, "wait", "deployment/"+name, "--for", "create", "--timeout", "4m")
		Kubectl(namespace, "rollout", "status", "deployment/"+name, "--timeout", "4m")
	}
}

// PushPage pushes an nginx whose page is the text.
func PushPage(name, text string, flags ...string) {
	PushFile(name, Image, "usr/share/nginx/html/index.html", text, flags...)
}

// PushFile pushes a public image, or its stand-in, with one more file.
func PushFile(name, base, path, text string, flags ...string) {
	folder := Must(os.MkdirTemp("", "layer"))
	defer os.RemoveAll(folder)
	if !strings.Contains(base, "/") {
		base = "library/" + base
	}
	if os.Getenv("CLUSTER_DRIVER") == "node" {
		base = os.Getenv("REGISTRY") + "/" + base
	}
	gomega.Expect(os.MkdirAll(filepath.Join(folder, filepath.Dir(path)), 0o755)).To(gomega.Succeed())
	gomega.Expect(os.WriteFile(filepath.Join(folder, path), []byte(text), 0o644)).To(gomega.Succeed())
	Run("image", append(flags, "-base", base, "-push", name, "linux/"+runtime.GOARCH+"="+folder)...)
}

// Forward starts kubectl port-forward, and returns the local address.
func Forward(namespace, target string, port int) (address string, stop func()) {
	command := Command("kubectl", "--namespace", namespace, "port-forward", "--address", "127.0.0.1", target, fmt.Sprint(":", port))
	output := Must(command.StdoutPipe())
	gomega.Expect(command.Start()).To(gomega.Succeed())
	lines := bufio.NewReader(output)
	Must(fmt.Fscanf(lines, "Forwarding from %s", &address))
	go func() { _, _ = io.Copy(io.Discard, lines) }()
	return address, func() { Process{command}.End(os.Interrupt) }
}

// Visitor sends every request to one local address, whatever the URL's host, and follows no redirect.
type Visitor struct{ *http.Client }

// Visit makes a Visitor.
func Visit(address string) Visitor {
	return Visitor{&http.Client{
		Timeout: time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			MaxIdleConnsPerHost: 16, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, // Traefik makes up a certificate.
			DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
				return new(net.Dialer).DialContext(ctx, network, address)
			},
		},
	}}
}

// Ask returns the status and the body, as in "200 hello", or else the error. Headers are pairs of name and value.
func (v Visitor) Ask(method, url string, headers ...string) string {
	request := Must(http.NewRequestWithContext(context.Background(), method, url, nil))
	for ; len(headers) > 0; headers = headers[2:] {
		request.Header.Add(headers[0], headers[1])
	}
	response, err := v.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(response.StatusCode, " ", string(body))
}

// Page is Ask with GET.
func (v Visitor) Page(url string, headers ...string) string {
	return v.Ask(http.MethodGet, url, headers...)
}
