package manifest_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/manifest"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestManifest(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Manifest")
}

// head ends on line 5.
const head = "apiVersion: platform.neuralops.ca/v1alpha1\nkind: PreviewApp\nmetadata: {name: shop}\nspec:\n  image: shop:1\n"

func readAll(content string) ([]manifest.Manifest, error) {
	return manifest.ReadAll("app.yaml", []byte(content))
}

func readOne(content string) (manifest.Manifest, error) {
	return manifest.ReadOne("app.yaml", []byte(content))
}

// asKubectl is the spec that kubectl would send for a file.
func asKubectl(content string) v1alpha1.PreviewAppSpec {
	var preview v1alpha1.PreviewApp
	ExpectWithOffset(1, json.Unmarshal(Must(yaml.YAMLToJSON([]byte(content))), &preview)).To(Succeed())
	return preview.Spec
}

func expectSpec(content string, wanted v1alpha1.PreviewAppSpec) {
	GinkgoHelper()
	Expect(readAll(content)).To(HaveExactElements(HaveField("Preview.Spec", wanted)))
	Expect(readOne(content)).To(HaveField("Preview.Spec", wanted))
}

func errorAt(line int, words string) OmegaMatcher {
	return MatchError(And(HavePrefix(fmt.Sprintf("app.yaml:%d: ", line)), ContainSubstring(words)))
}

var _ = Describe("The plugin and a source", func() {
	const plain = head + "  replicas: 2\n  args:\n  - |\n    é\n    b\n"

	DescribeTable("read the same spec", func(saved string) { expectSpec(saved, asKubectl(plain)) },
		Entry("from Windows", "\ufeff"+strings.ReplaceAll(plain, "\n", "\r\n")),
		Entry("with CR alone", strings.ReplaceAll(plain, "\n", "\r")),
		Entry("as UTF-16", Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain))),
		Entry("between separators", "# Ours.\n---\n"+plain+"--- # Nothing.\n"),
		Entry("joined to another file", "---\n\ufeff"+plain),
		Entry("indented", "  "+strings.ReplaceAll(plain, "\n", "\n  ")),
		Entry("in flow style", `{spec: {image: "shop:1", replicas: 2, args: ["é\nb\n"]}, metadata: {name: a}, apiVersion: platform.neuralops.ca/v1alpha1, kind: PreviewApp}`),
		Entry("as JSON", string(Must(yaml.YAMLToJSON([]byte(plain))))),
		Entry("in a list", "kind: List\nitems:\n- "+strings.ReplaceAll(plain, "\n", "\n  ")),
		Entry("with the status of a newer operator", plain+"status: {future: 1}"),
	)

	DescribeTable("read a value as kubectl does", func(fields string) { expectSpec(head+fields, asKubectl(head+fields)) },
		Entry(nil, "  anyPort: yes\n  runAsImageUser: Off"),
		Entry(nil, "  runAsUser: 0o17\n  runAsGroup: 010\n  replicas: 0x2\n  ttlSeconds: 1_000"),
		Entry(nil, `  args: [---, ..., -, -a, 1.2.3, 2030-01-01, 12:30, "1", 'yes', !!str 1, !!binary YQ==, <a>, "<<"]`),
		Entry(nil, "  workingDir: !<a%0Areplicas:> b\n  runAsUser: !!int '1'"),
		Entry(nil, "  replicas:\n  workingDir: ~\n  ttlSeconds: null"),
		Entry(nil, "  expiresAt: 2030-01-01T00:00:00Z"),
		Entry(nil, "  resources: {limits: {cpu: .5, memory: 129e6}, requests: {cpu: 100m, memory: 1Gi}}"),
		Entry(nil, `  resources: {limits: {cpu: ".5", memory: .5Gi}, requests: {cpu: 1000u, memory: "+1.Mi", ephemeral-storage: " 1Gi "}}`),
		Entry(nil, "  components: [&a {name: a, args: &b [b]}, {<<: *a, name: b, command: *b}]"),
	)

	It("read a character that JSON has escaped as two", func() {
		expectSpec(`{"apiVersion": "platform.neuralops.ca/v1alpha1", "kind": "PreviewApp", "metadata": {"name": "a"}, "spec": {"image": "shop:1", "args": ["\ud83d\ude00", "\\ud83d\\ude00"]}}`,
			asKubectl(head+`  args: [😀, '\ud83d\ude00']`))
	})

	DescribeTable("refuse with the file, the line and the cause", func(content string, line int, words string) {
		Expect(readAll(content)).Error().To(errorAt(line, words))
		Expect(readOne(content)).Error().To(errorAt(line, words))
	},
		Entry("no replicas", head+"  replicas: 0", 6, "spec.replicas must be at least 1"),
		Entry("no lifetime", head+"  ttlSeconds: 0", 6, "at least 60"),
		Entry("a deadline that is no time", head+"  expiresAt: 5", 6, "spec.expiresAt: write a time"),
		Entry("an unknown field", head+"  components:\n  - name: a\n  - name: b\n    imge: c", 9, `unknown field "spec.components[1].imge"`),
		Entry("a second unknown field", head+"  a: 1\n  b: 2", 6, "app.yaml:7: unknown field"),
		Entry("a number for a text", head+"  env:\n  - {name: A, value: a}\n  - name: B\n    value: 1", 9, "spec.env[1].value: it must be text"),
		Entry("a Boolean for a text", head+"  args:\n  - a\n  - no", 8, "spec.args[1]: it must be text"),
		Entry("a mapping for a list", head+"  env:\n    A: b", 6, "spec.env: it must be a list"),
		Entry("a list for a text", head+"  workingDir: [a]", 6, "spec.workingDir: it must be text"),
		Entry("a bare placeholder", head+"  env:\n  - name: A\n    value: {{sha}}", 8, "quotes"),
		Entry("a repeated key", head+"  image: other", 6, "twice; the first is in line 5"),
		Entry("a tab", head+"\targs: []", 6, `The line starts "\targs`),
		Entry("an endless exponent", head+"  resources:\n    limits:\n      cpu: \"\u00a01e-999999999\"", 8, "spec.resources.limits.cpu: "),
		Entry("an endless number", head+"  jobs: [{name: a, resources: {limits: {memory: "+strings.Repeat("9", 1e5)+"}}}]", 6, "out of range"),
		Entry("many aliases of a large anchor", head+"  args: [&a "+strings.Repeat("x", 100_000)+strings.Repeat(", *a", 100)+"]", 6, "aliases written out"),
		Entry("an anchor that holds itself", head+"  env: &a [*a]", 6, "holds itself"),
		Entry("another kind", "apiVersion: v1\nkind: ConfigMap", 2, "kubectl apply"),
		Entry("another version", "kind: PreviewApp\napiVersion: v1", 2, "write platform.neuralops.ca/v1alpha1"),
		Entry("what is no object", "# A list.\n- a", 2, "not a Kubernetes object"),
	)

	DescribeTable("refuse a whole file", func(content, words string) {
		Expect(readAll(content)).Error().To(MatchError(HavePrefix("app.yaml: " + words)))
		Expect(readOne(content)).Error().To(MatchError(HavePrefix("app.yaml: " + words)))
	},
		Entry("in Latin-1", head+"# caf\xe9", "it is not UTF-8"),
		Entry("that is empty", "# Nothing.\n---\n", "it holds no PreviewApp"),
		Entry("that is too large", strings.Repeat("#", 8<<20)+"\xc3", "it has more than"),
	)
})

var _ = Describe("The plugin", func() {
	It("reads many previews, each with a name of its own", func() {
		Expect(readAll(head + "---\n" + strings.Replace(head, "shop", "blog", 1))).To(HaveExactElements(HaveField("Preview.Name", "shop"), HaveField("Preview.Name", "blog")))
		Expect(readAll(head + "---\n" + head)).Error().To(errorAt(9, "shop is there twice"))
		Expect(readAll(strings.Replace(head, "name: shop", "", 1))).Error().To(errorAt(3, "no metadata.name"))
	})

	It("ends a file's last line as kubectl does, which shows in a block of text", func() {
		Expect(readAll(head + "  args:\n  - |\n    a")).To(HaveExactElements(HaveField("Preview.Spec.Args", ConsistOf("a\n"))))
	})

	It("takes no label for an amount", func() {
		Expect(readAll(strings.Replace(head, "name: shop", "name: shop, labels: {cpu: fast}", 1))).To(HaveLen(1))
	})
})

var _ = Describe("A source", func() {
	It("reads one preview, whatever its metadata", func() {
		Expect(readOne(strings.Replace(head, "name: shop", "name: {{number}}, nope: 1", 1))).To(HaveField("Preview.ObjectMeta", BeZero()))
		Expect(readOne(head + "---\nkind: Secret")).Error().To(errorAt(7, "second object"))
	})
})

var _ = It("gives a mistake the line of its field", func() {
	read := Must(readOne(head + "  mounts:\n  - {volume: a, mountPath: /a}"))
	Expect(manifest.Locate(read.Document, workload.Check(read.Preview.AppSpec()))).To(errorAt(7, "no volume named"))
})
