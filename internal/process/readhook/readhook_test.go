package readhook_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"neuralops.ca/preview-operator/internal/process/readhook"
)

func TestReadHook(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Read hook")
}

var _ = It("sees each object that comes back, and none after a failure", func() {
	ctx, key := context.Background(), client.ObjectKey{Namespace: "ns", Name: "a"}
	stored, list := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}, &corev1.ConfigMapList{}
	var seen []runtime.Object
	hook := func(object runtime.Object) { seen = append(seen, object) }
	cluster := fake.NewClientBuilder().WithObjects(stored).Build()
	hooked := readhook.Client(cluster, hook)
	for _, reader := range []client.Reader{hooked, readhook.Reader(cluster, hook)} {
		Expect(reader.Get(ctx, key, stored)).To(Succeed())
		Expect(reader.List(ctx, list)).To(Succeed())
		Expect(reader.Get(ctx, client.ObjectKey{Namespace: "ns", Name: "absent"}, &corev1.ConfigMap{})).NotTo(Succeed())
	}
	Expect(hooked.Update(ctx, stored)).To(Succeed())
	Expect(hooked.Patch(ctx, stored, client.MergeFrom(stored.DeepCopy()))).To(Succeed())
	Expect(seen).To(HaveExactElements(stored, list, stored, list, stored, stored))
})
