package manager_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	. "neuralops.ca/preview-operator/test/harness"
)

// addFields adds names such as Mount.subPath, for the fields of one of our types and of those below it.
// Given no JSON it adds them all, and otherwise only those that the JSON has.
func addFields(found sets.Set[string], typ reflect.Type, value json.RawMessage) {
	switch {
	case typ.Kind() == reflect.Pointer || typ.Kind() == reflect.Slice && value == nil:
		addFields(found, typ.Elem(), value)
	case typ.Kind() == reflect.Slice:
		var items []json.RawMessage
		Expect(json.Unmarshal(value, &items)).To(Succeed())
		for _, item := range items {
			addFields(found, typ.Elem(), item)
		}
	case typ.Kind() == reflect.Struct && typ.PkgPath() == reflect.TypeFor[v1alpha1.AppSpec]().PkgPath():
		var given map[string]json.RawMessage
		if value != nil {
			Expect(json.Unmarshal(value, &given)).To(Succeed())
		}
		for field := range typ.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" {
				addFields(found, field.Type, value)
			} else if value == nil || given[name] != nil {
				found.Insert(typ.Name() + "." + name)
				addFields(found, field.Type, given[name])
			}
		}
	}
}

func fieldsOf(spec json.RawMessage) sets.Set[string] {
	found := sets.New[string]()
	addFields(found, reflect.TypeFor[v1alpha1.PreviewAppSpec](), spec)
	return found
}

var _ = Describe("A random spec", func() {
	var tries int
	BeforeEach(func() {
		tries = 0
		usable := Meta(namespace, "shop")
		usable.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		cluster.Add(&corev1.ConfigMap{ObjectMeta: usable, Data: map[string]string{"a": "1"}},
			&corev1.Secret{ObjectMeta: usable, StringData: map[string]string{"a": "1"}}, &corev1.ServiceAccount{ObjectMeta: usable})
		cluster.Await(&corev1.ConfigMap{ObjectMeta: Meta(namespace, v1alpha1.SealingKeyName)})
	})
	// runs reports whether a spec becomes Ready. If it does not, the CRD or the status must have named a fault in it.
	runs := func(g Gomega, spec string) bool {
		tries++
		preview := Preview(namespace, fmt.Sprint("any-", tries))
		if strings.Contains(spec, sealedValue) {
			spec = strings.ReplaceAll(spec, sealedValue, Must(sealer.For(ctx, cluster, client.ObjectKeyFromObject(preview))([]byte("private"))))
		}
		manifest := fmt.Sprintf("{apiVersion: %s, kind: PreviewApp, metadata: {name: %s, annotations: {%s: 'true'}}, spec: %s}",
			v1alpha1.GroupVersion, preview.Name, v1alpha1.AnnotationStartEmpty, spec) // No snapshot exists for its dataFrom.
		err := cluster.Patch(ctx, preview, client.RawPatch(types.ApplyPatchType, Must(yaml.YAMLToJSON([]byte(manifest)))), client.FieldOwner("test"))
		if apierrors.IsInvalid(err) {
			return false
		}
		g.Expect(err).NotTo(HaveOccurred(), manifest)
		defer func() { // No garbage collector runs here, and old children would slow down each list.
			cluster.Remove(preview)
			for _, child := range cluster.Runnables(namespace) {
				Expect(client.IgnoreNotFound(cluster.Delete(ctx, child, client.PropagationPolicy("Background")))).To(Succeed())
			}
		}()
		g.Eventually(func() (*v1alpha1.PreviewApp, error) {
			completeChildren(preview)
			return preview, cluster.Refresh(preview)
		}, "30s", "20ms").Should(Or(
			HaveReason(v1alpha1.ReasonAvailable), HaveReason(v1alpha1.ReasonInvalidSpec), HaveReason(v1alpha1.ReasonPodRejected, "Invalid value")), manifest)
		return preview.Status.Phase == v1alpha1.PhaseReady
	}

	It("is decoded if the CRD accepts it, and then either runs or has its fault named", func() {
		ran := 0
		Property(func(t *rapid.T, g Gomega) {
			if runs(g, anySpec.Draw(t, "spec")) {
				ran++
			}
		})
		Expect(ran).To(BeNumerically(">", tries/10), "anySpec must not give only faulty specs")
	})

	It("can run with each field that the API has", func() {
		missing := fieldsOf(nil)
		for seed := 0; seed < 3000 && len(missing) > 0; seed++ {
			spec := anySpec.Example(seed)
			if fields := fieldsOf(Must(yaml.YAMLToJSON([]byte(spec)))); fields.HasAny(missing.UnsortedList()...) && runs(Default, spec) {
				missing = missing.Difference(fields)
			}
		}
		Expect(sets.List(missing)).To(BeEmpty(), "no spec with these fields has run. A new field belongs in anySpec")
	})
})
