package compose_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestCompose(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Compose")
}

// repository holds compose.yaml, and pairs of a path and its content. A path that ends in * is executable, and one in @ a link.
func repository(file string, more ...string) fstest.MapFS {
	files := fstest.MapFS{"compose.yaml": {Data: []byte(strings.ReplaceAll(file, "\t", ""))}}
	for ; len(more) > 0; more = more[2:] {
		mode := map[byte]fs.FileMode{'*': 0o755, '@': fs.ModeSymlink}[more[0][len(more[0])-1]]
		files[strings.TrimRight(more[0], "*@")] = &fstest.MapFile{Data: []byte(more[1]), Mode: mode}
	}
	return files
}

var options = compose.Options{Images: "example.com/{{service}}:1"}

func convert(file string, more ...string) compose.Result {
	GinkgoHelper()
	return Must(compose.Convert(repository(file, more...), options))
}

// web is a project of one service with these keys, beside the others that follow.
func web(keys string, others ...string) string {
	return "services:\n  web: {image: example.com/web, ports: ['80:8080'], " + keys + "}\n  " + strings.Join(others, "\n  ") + "\n"
}

func named(result compose.Result, name string) workload.Workload {
	GinkgoHelper()
	all := workload.All(&result.Spec)
	Expect(all).To(ContainElement(HaveField("Name", name)))
	return all[slices.IndexFunc(all, func(w workload.Workload) bool { return w.Name == name })]
}

func envOf(container v1alpha1.Container) map[string]string {
	env := map[string]string{}
	for _, variable := range container.Env {
		env[variable.Name] = variable.Value
	}
	return env
}

func haveNote(words string) OmegaMatcher {
	return HaveField("Notes", ContainElement(WithTransform(compose.Note.String, ContainSubstring(words))))
}

// haveA matches the value of the app's variable A.
func haveA(value string) OmegaMatcher {
	return WithTransform(func(result compose.Result) map[string]string { return envOf(result.Spec.Container) }, HaveKeyWithValue("A", value))
}

func beFault(words string) OmegaMatcher {
	return And(BeAssignableToTypeOf(&yamldoc.Error{}), MatchError(ContainSubstring(words)))
}
