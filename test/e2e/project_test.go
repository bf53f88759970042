package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// project is a Compose project on a developer's laptop, and its preview.
type project struct {
	*v1alpha1.PreviewApp
	checkout
	router Visitor
}

var projects int

// newProject commits pairs of a path and its content. Its preview runs at the baseline level, and is removed after the spec.
// In a file, $REGISTRY_OF_STAND_INS/ is where a builder finds the public images.
func newProject(files ...string) project {
	GinkgoHelper()
	enforce(installed(), "baseline")
	DeferCleanup(enforce, installed(), "restricted")
	projects++
	p := project{Preview(installed(), fmt.Sprint("project", projects)), checkout{GinkgoT().TempDir()}, viaRouter(installed())}
	DeferCleanup(func() { _ = cluster.Delete(ctx, p.PreviewApp) })
	git(p.folder, "init", "--initial-branch", "main")
	p.change(files...)
	return p
}

// change commits pairs of a path and its content. A file that starts with #! is executable.
func (p project) change(files ...string) {
	GinkgoHelper()
	registry := "docker.io"
	if os.Getenv("CLUSTER_DRIVER") == "node" {
		registry = os.Getenv("REGISTRY")
	}
	for ; len(files) > 0; files = files[2:] {
		path, mode := filepath.Join(p.folder, files[0]), os.FileMode(0o644)
		if strings.HasPrefix(files[1], "#!") {
			mode = 0o755
		}
		Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		Expect(os.WriteFile(path, []byte(strings.ReplaceAll(files[1], "$REGISTRY_OF_STAND_INS", registry)), mode)).To(Succeed())
	}
	git(p.folder, "add", ".")
	git(p.folder, "commit", "--allow-empty", "--message", "Change")
}

// plugin is a command of kubectl preview, in the project's folder.
func (p project) plugin(command string, args ...string) *exec.Cmd {
	plugin := outside("kubectl", append([]string{"preview", command, "--namespace", p.Namespace}, args...)...)
	plugin.Dir = p.folder
	return plugin
}

// up builds the project, and waits until its preview is ready.
func (p project) up() {
	GinkgoHelper()
	images := cluster.Repository + "/" + p.Namespace + "-" + p.Name + "-{{service}}:{{sha}}"
	p.run(p.plugin("up", p.Name, "--build", "--builder", builder(), "--platform", "linux/"+runtime.GOARCH, "--images", images))
	ready(p.PreviewApp)
}

// page asks the router for a path of the preview's own URL, and returns the status and the body.
func (p project) page(path string) string { return p.router.Page(p.Status.URL + path) }
