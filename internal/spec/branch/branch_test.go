package branch_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/spec/branch"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestBranch(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Branch")
}

type files struct {
	fstest.MapFS
	failure *fs.PathError
}

func (f files) Failure() *fs.PathError { return f.failure }

var (
	request = change.Change{Number: 7, Branch: "b", Commit: strings.Repeat("a", 40)}
	keys    = v1alpha1.EnvFromSource{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}
	from    = &v1alpha1.From{
		Files: []string{"./app.yaml"}, Images: "shop-{{ service }}:{{shortSha}}", Variables: map[string]string{"ID": "pr-{{number}}"},
		EnvFrom: []v1alpha1.SourceEnvFrom{{EnvFromSource: keys}}, ImagePullSecrets: []v1alpha1.Reference{{Name: "registry"}}, ServiceAccountName: "runner",
		SleepAfterSeconds: new(int32(60)),
	}
)

// head ends on line 5.
const head = "apiVersion: platform.neuralops.ca/v1alpha1\nkind: PreviewApp\nmetadata: {name: mine, annotations: {a: b}}\nspec:\n  image: shop:{{shortSha}}\n"

func read(content string) (branch.Reading, error) {
	return branch.Read(files{MapFS: fstest.MapFS{"app.yaml": {Data: []byte(content)}, "Dockerfile": {Data: []byte("FROM scratch")}}}, from, branch.Cluster{}, request)
}

func granted() OmegaMatcher {
	return And(HaveField("Access", v1alpha1.AccessPrivate), HaveField("ServiceAccountName", from.ServiceAccountName), HaveField("EnvFrom", ConsistOf(keys)),
		HaveField("ImagePullSecrets", from.ImagePullSecrets), HaveField("SleepAfterSeconds", HaveValue(BeEquivalentTo(60))))
}

func faultAt(line int, words string) OmegaMatcher {
	return And(HaveField("Fault", And(MatchRegexp(`^app\.yaml\D+%d\b`, line), ContainSubstring(words))), HaveField("Template", BeNil()))
}

var _ = Describe("A manifest", func() {
	const manifest = head + "  replicas: 2\n  env: [{name: KEY, valueFrom: {secretKeyRef: {name: keys, key: k}}}]\n"

	It("gets its placeholders filled, and what the source grants", func() {
		Expect(Must(read(manifest)).Template).To(And(granted(), HaveField("Image", BeEquivalentTo("shop:aaaaaaa")), HaveField("Replicas", int32(2))))
	})

	DescribeTable("reads the same", func(saved string) {
		Expect(Must(read(saved)).Template).To(Equal(Must(read(manifest)).Template))
	},
		Entry("repeating the source", manifest+"  access: Private\n  serviceAccountName: runner\n  envFrom: [{secretRef: {name: keys}}]\n"),
		Entry("in flow style", `{spec: {image: "shop:{{shortSha}}", replicas: 2, env: [{name: KEY, valueFrom: {secretKeyRef: {name: keys, key: k}}}]},
  metadata: {}, apiVersion: platform.neuralops.ca/v1alpha1, kind: PreviewApp}`),
		Entry("as JSON", string(Must(yaml.YAMLToJSON([]byte(manifest))))),
	)

	DescribeTable("is refused with file, line and cause", func(more string, line int, words string) {
		Expect(read(head + more)).To(faultAt(line, words))
	},
		Entry("for access", "  access: Public", 6, "spec.access"), Entry("for a public path", "  publicPaths: [/a]", 6, "spec.publicPaths"),
		Entry("for a lifetime", "  ttlSeconds: 600", 6, "lifetimeSeconds"), Entry("for a deadline", "  expiresAt: 2030-01-01T00:00:00Z", 6, "lifetimeSeconds"),
		Entry("for a ServiceAccount", "  serviceAccountName: admin", 6, "serviceAccountName"),
		Entry("for a pull Secret", "  imagePullSecrets: [{name: keys}]", 6, "imagePullSecrets"),
		Entry("for mounting the pull Secret", "  files: [{mountPath: /a, secret: registry}]", 6, "Secret registry"),
		Entry("for all keys of the pull Secret", "  envFrom: [{secretRef: {name: registry}}]", 6, "Secret registry"),
		Entry("for a key of the pull Secret", "  env: [{name: A, valueFrom: {secretKeyRef: {name: registry, key: .dockerconfigjson}}}]", 6, "Secret registry"),
		Entry("for a ConfigMap with a granted Secret's name", "  envFrom: [{configMapRef: {name: keys}}]", 6, "ConfigMap keys"),
		Entry("for a dependency's Secret", "  dependencies:\n  - name: db\n    image: db\n    envFrom: [{secretRef: {name: prod}}]", 9, "Secret prod"),
		Entry("for a job's Secret", "  jobs: [{name: j, args: [a], env: [{name: A, valueFrom: {secretKeyRef: {name: prod, key: k, optional: true}}}]}]", 6, "Secret prod"),
		Entry("for setup's ConfigMap", "  setup: {args: [a], files: [{mountPath: /a, configMap: prod}]}", 6, "ConfigMap prod"),
		Entry("for an unknown field", "  components:\n  - name: a\n  - name: b\n    imge: c", 9, "imge"),
		Entry("for no replicas", "  replicas: 0", 6, "at least 1"),
		Entry("for an unknown placeholder", "  env:\n  - name: A\n    value: '{{nope}}'", 8, "{{nope}}"),
		Entry("for its syntax", "  args: a: b", 6, "The line starts"), Entry("for its order", "  after: [nothing]", 6, "nothing"),
		Entry("for an image's name", "  jobs:\n  - name: j\n    image: Upper", 8, "spec.jobs[j].image"),
	)

	It("is blamed at the line that the API server refuses", func() {
		refusal := apierrors.NewInvalid(schema.GroupKind{}, "a", field.ErrorList{
			field.Invalid(nil, nil, "some rules were not checked"), field.Invalid(field.NewPath("spec", "replicas"), 2, "too many"),
		})
		Expect(Must(read(manifest)).Refused(refusal).Fault).To(Equal("app.yaml:6: spec.replicas: Invalid value: 2: too many"))
		Expect(Must(read(manifest)).Refused(apierrors.NewRequestEntityTooLargeError("limit")).Fault).To(HavePrefix("app.yaml: Request entity too large"))
	})
})

var _ = Describe("A Compose file", func() {
	It("is converted with the source's images, variables and grants, and no placeholder of its own", func() {
		reading := Must(read("services:\n  web:\n    build: .\n    ports: ['80:80']\n    environment: {A: '${ID} {{sha}} {{title}}'}\n"))
		Expect(reading.Fault).To(BeEmpty())
		Expect(reading.Template).To(And(granted(), HaveField("Image", BeEquivalentTo("shop-web:aaaaaaa")),
			HaveField("Env", ContainElement(HaveField("Value", "pr-7 {{sha}} {{title}}")))))
	})

	It("is refused with file, line and cause", func() {
		Expect(read("services:\n  web:\n    image: web\n    privileged: true\n")).To(faultAt(4, "privileged"))
	})
})

var _ = It("blames the files for their size, but not for a forge that fails", func() {
	Expect(branch.Read(files{failure: &fs.PathError{Path: "seed", Err: change.ErrTooLarge}}, from, branch.Cluster{}, request)).To(HaveField("Fault", HavePrefix("seed")))
	Expect(branch.Read(files{failure: &fs.PathError{Path: "seed", Err: forge.ErrMalformed}}, from, branch.Cluster{}, request)).Error().To(MatchError(forge.ErrMalformed))
})

func FuzzManifest(f *testing.F) {
	f.Add("  envFrom: [{secretRef: {name: keys}}]\n  resources: {limits: {cpu: 1}}")
	f.Add("  components: [&a {name: a, files: [{mountPath: /a, secret: prod}]}, {<<: *a, name: b}]")
	f.Add("  files: [{mountPath: /a, secret: registry}]")
	f.Add("  jobs: [{name: j, image: j, envFrom: [{secretRef: {name: registry}}]}]")
	f.Fuzz(func(t *testing.T, more string) {
		g := NewWithT(t)
		reading, err := read(head + more)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(reading.Fault).NotTo(ContainSubstring("runtime error"))
		if reading.Fault == "" {
			for _, reference := range workload.References(&reading.Template.AppSpec) {
				if reference.Content { // The pull Secret is named too, but no container may read it.
					g.Expect(reference.Object).To(Equal(workload.Object{Kind: workload.Secret, Name: "keys"}))
				}
			}
			g.Expect(reading.Template).To(And(HaveField("ImagePullSecrets", from.ImagePullSecrets), HaveField("ServiceAccountName", from.ServiceAccountName)))
			g.Expect(reading.Template.Access).To(Equal(v1alpha1.AccessPrivate))
		}
	})
}

var _ = DescribeTable("A branch cannot choose its data", func(content string, line int, words string) {
	Expect(read(content)).To(faultAt(line, words))
},
	Entry("with dataFrom", head+"  dataFrom: {snapshot: customers}\n", 6, "spec.baseline"),
	Entry("with start-empty", strings.Replace(head, "a: b", v1alpha1.AnnotationStartEmpty+": 'true'", 1), 3, "may not set the annotation"),
	Entry("in a Compose file", "services:\n  web: {image: shop, ports: ['80']}\nx-preview: {dataFrom: {snapshot: customers}}\n", 3, "spec.baseline"),
	Entry("in a service", "services:\n  web:\n    image: shop\n    ports: ['80']\n    x-preview: {dataFrom: {snapshot: customers}}\n", 5, "dataFrom"),
)
