package v1alpha1_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestValidation(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Validation")
}

var (
	cluster APIServer
	ctx     = context.Background()
)

var _ = BeforeSuite(func() {
	cluster = StartAPIServer()
	DeferCleanup(cluster.Stop)
})

// apply sends a spec as it is written, which the types could not, and reads the answer into the object.
func apply(object client.Object, name, spec string, options ...client.PatchOption) error {
	kind := Must(cluster.GroupVersionKindFor(object)).Kind
	manifest := fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %q}, spec: {%s}}", v1alpha1.GroupVersion, kind, name, spec)
	object.SetNamespace("default")
	object.SetName(name)
	return cluster.Patch(ctx, object, client.RawPatch(types.ApplyPatchType, Must(yaml.YAMLToJSON([]byte(manifest)))), append(options, client.FieldOwner("test"))...)
}

var _ = Describe("A PreviewApp", func() {
	It("needs only an image", func() {
		var preview v1alpha1.PreviewApp
		Expect(apply(&preview, "smallest", "image: shop", client.DryRunAll)).To(Succeed())
		Expect(preview.Spec).To(Equal(v1alpha1.PreviewAppSpec{Replicas: 1, TTLSeconds: 600, AppSpec: v1alpha1.AppSpec{
			Image: "shop", Port: &v1alpha1.Port{ContainerPort: 8080}, Access: v1alpha1.AccessPrivate,
		}}))
		Expect(preview.Status.ObservedGeneration).To(BeEquivalentTo(-1))
	})

	DescribeTable("is refused, with the cause, for", func(spec, cause string) {
		Expect(apply(&v1alpha1.PreviewApp{}, "refused", spec, client.DryRunAll)).To(MatchError(ContainSubstring(cause)))
	},
		Entry(nil, "replicas: 1", "spec.image: Required"),
		Entry(nil, "image: ' '", "must not be blank"),
		Entry(nil, "image: 'shop '", "white space"),
		Entry(nil, "image: 'https://ghcr.io/shop'", "scheme"),
		Entry(nil, "image: a, replicas: 0", "greater than or equal to 1"),
		Entry(nil, "image: a, replicas: 4", "less than or equal to 3"),
		Entry(nil, "image: a, ttlSeconds: 59", "greater than or equal to 60"),
		Entry(nil, "image: a, ttlSeconds: 86401", "less than or equal to 86400"),
		Entry(nil, "image: a, expiresAt: '2027-01-08t17:00:00z'", "spec.expiresAt"),
		Entry(nil, "image: a, expiresAt: '2027-02-30T17:00:00Z'", "spec.expiresAt"),
		Entry(nil, "image: a, port: {containerPort: 65536}", "containerPort"),
		Entry(nil, "image: a, resources: {limits: {memory: 256MB}}", "such as 256Mi"),
		Entry(nil, "image: a, resources: {limits: {cpu: '1e999999999999'}}", "cpu"),
		Entry(nil, "image: a, healthPath: healthz", "must start with /"),
		Entry(nil, "image: a, env: [{name: A, value: b, valueFrom: {fieldRef: {fieldPath: c}}}]", "not both"),
		Entry(nil, "image: a, files: [{mountPath: /a}]", "exactly one"),
		Entry(nil, "image: a, setup: {}", "needs a command"),
		Entry(nil, "image: a, access: None, sleepAfterSeconds: 60", "needs a URL"),
		Entry(nil, "image: a, components: [{name: app}]", "main workload"),
		Entry(nil, "image: a, components: [{name: My_Worker}]", "DNS label"),
		Entry(nil, "image: a, components: [{name: b, route: {path: /b}}]", "route needs a port"),
		Entry(nil, "image: a, components: [{name: b}], dependencies: [{name: b, image: b}]", "share a name"),
		Entry(nil, "image: a, dependencies: [{name: b, image: b, storage: {mountPath: /b, size: 1GB}}]", "such as 1Gi"),
	)

	It("has storage that may only grow", func() {
		with := func(storage string) error {
			return apply(&v1alpha1.PreviewApp{}, "growing", "image: a, dependencies: [{name: db, image: b, storage: {mountPath: /b, "+storage+"}}]")
		}
		Expect(with("size: 1Gi")).To(Succeed())
		Expect(with("size: 2000Mi")).To(Succeed())
		Expect(with("size: 1Gi")).To(MatchError(ContainSubstring("may only grow")))
		Expect(with("size: 2Gi, storageClassName: gp2")).To(Succeed())
		Expect(with("size: 2Gi, storageClassName: gp3")).To(MatchError(ContainSubstring("cannot change")))
	})
})

var _ = It("asks of a WebApp a name that a Service can have", func() {
	Expect(apply(&v1alpha1.WebApp{}, "main", "image: a, replicas: 100", client.DryRunAll)).To(Succeed())
	Expect(apply(&v1alpha1.WebApp{}, "1.main", "image: a", client.DryRunAll)).To(MatchError(ContainSubstring("start with a letter")))
})

var _ = It("asks of a PreviewSource a plain address, which may be edited after a rename", func() {
	with := func(repository string) error {
		return apply(&v1alpha1.PreviewSource{}, "shop", "secretRef: {name: a}, template: {image: a}, repository: '"+repository+"'")
	}
	Expect(with("git@github.com:acme/shop.git")).To(MatchError(ContainSubstring("web address")))
	Expect(with("https://token@github.com/acme/shop")).To(MatchError(ContainSubstring("no user")))
	Expect(with("https://example.com/acme/shop")).To(MatchError(ContainSubstring("set provider")))
	Expect(with("https://gitlab.com/acme/web/shop.git")).To(Succeed())
	Expect(with("https://gitlab.com/acme/web/other")).To(Succeed())
})

var _ = It("accepts every sample, and every ready-made manifest of a built-in kind", func() {
	files := []string{"config/quota/quota.yaml", "config/auth/oauth2-proxy.yaml", "config/routes/ingress.yaml", "config/routes/alb.yaml"}
	for _, sample := range Must(filepath.Glob(Path("config/samples/*.yaml"))) {
		if filepath.Base(sample) != "kustomization.yaml" {
			files = append(files, "config/samples/"+filepath.Base(sample))
		}
	}
	Expect(len(files)).To(BeNumerically(">", 4))
	for _, file := range files {
		for _, object := range Load(file, cluster.Namespace("samples", "restricted")) {
			Expect(cluster.Create(ctx, object, client.DryRunAll)).To(Succeed(), file)
		}
	}
})
