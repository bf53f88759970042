package manager_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// The generators write YAML, since the types cannot hold what they could not decode.
var (
	quantity = rapid.StringMatching(`'?[0-9]{1,19}'?|'[0-9]{1,3}(\.[0-9]{0,10})?(m|k|Mi|Gi|Pi|Ei|e3|e99999)?'`).Filter(func(s string) bool {
		return strings.Count(s, "'") != 1
	})
	instant = rapid.StringMatching(`'20[7-9][0-9]-0[1-9]-[0-3][0-9]T[0-2][0-9]:[0-5][0-9]:[0-6]0([.,][0-9]{1,10})?(Z|z|[+-][0-2][0-9]:[0-6]0)'`)
	name    = rapid.StringMatching(`db|setup|1|localhost|[a-z][-a-z0-9]{0,61}[a-z]`)
	path    = rapid.SampledFrom([]string{"/data", "/data/", "/a:b", "/a/../b", "/a b", "/%zz"})
	port    = rapid.SampledFrom([]int{1, 80, 8080, 65535})
)

func fields(t *rapid.T, choices ...func() string) string {
	var chosen strings.Builder
	for _, choice := range choices {
		if rapid.IntRange(0, 3).Draw(t, "choice") == 3 {
			chosen.WriteString(", " + choice())
		}
	}
	return chosen.String()
}

func containerFields(t *rapid.T) string {
	return fields(t,
		func() string { return fmt.Sprintf("port: {containerPort: %d}", port.Draw(t, "port")) },
		func() string {
			return fmt.Sprintf("resources: {requests: {cpu: %s}, limits: {memory: %s}}", quantity.Draw(t, "cpu"), quantity.Draw(t, "memory"))
		},
		func() string {
			return fmt.Sprint("runAsUser: ", rapid.SampledFrom([]int{0, 1, 1<<31 - 1}).Draw(t, "user"))
		},
		func() string {
			return fmt.Sprintf("files: [{mountPath: '%s', configMap: shop}]", path.Draw(t, "files"))
		},
		func() string {
			field := rapid.SampledFrom([]string{"metadata.name", "spec.nothing"}).Draw(t, "field")
			return "env: [{name: PORT, value: ''}, {name: a.b, valueFrom: {fieldRef: {fieldPath: " + field + "}}}]"
		},
	)
}

func anySpec(t *rapid.T) string {
	return "image: shop" + containerFields(t) + fields(t,
		func() string { return "expiresAt: " + instant.Draw(t, "expiresAt") },
		func() string { return fmt.Sprintf("healthPath: '%s'", path.Draw(t, "health")) },
		func() string { return "generatedSecrets: [PORT, _]" },
		func() string { return "setup: {args: ['']}" },
		func() string {
			return fmt.Sprintf("components: [{name: '%s'%s}]", name.Draw(t, "component"), containerFields(t))
		},
		func() string {
			return fmt.Sprintf("dependencies: [{name: '%s', image: db, storage: {mountPath: '%s', size: '%s'}%s}]",
				name.Draw(t, "dependency"), path.Draw(t, "storage"), strings.Trim(quantity.Draw(t, "size"), "'"), containerFields(t))
		},
	)
}

var _ = It("decodes whatever the CRD accepts, and then either runs it or names a fault in the spec", func() {
	cluster.Add(&corev1.ConfigMap{ObjectMeta: Meta(namespace, "shop")})
	count, ran := 0, 0
	Property(func(t *rapid.T, g Gomega) {
		count++
		preview := Preview(namespace, fmt.Sprint("any-", count))
		manifest := fmt.Sprintf("{apiVersion: %s, kind: PreviewApp, metadata: {name: %s}, spec: {%s}}", v1alpha1.GroupVersion, preview.Name, anySpec(t))
		err := cluster.Patch(ctx, preview, client.RawPatch(types.ApplyPatchType, Must(yaml.YAMLToJSON([]byte(manifest)))), client.FieldOwner("test"))
		if apierrors.IsInvalid(err) {
			return
		}
		g.Expect(err).NotTo(HaveOccurred(), manifest)
		defer cluster.Remove(preview)
		g.Eventually(func() (*v1alpha1.PreviewApp, error) {
			completeChildren(preview)
			return preview, cluster.Refresh(preview)
		}, "30s", "20ms").Should(Or(HaveReason(v1alpha1.ReasonAvailable), HaveReason(v1alpha1.ReasonPodRejected, "Invalid value")), manifest)
		if preview.Status.Phase == v1alpha1.PhaseReady {
			ran++
		}
	})
	Expect(ran).To(BeNumerically(">", count/10), "the generators must not give only faulty specs")
})
