package cli_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("restart", func() {
	BeforeEach(startManager)

	ctx := context.Background()
	in := func(span time.Duration) *metav1.Time {
		return &metav1.Time{Time: time.Now().Add(span).Truncate(time.Second)}
	}

	It("gives a record that was created after its deadline its ttlSeconds", func() {
		late := Preview(namespace, "late")
		late.Spec.ExpiresAt, late.Spec.TTLSeconds = in(-time.Hour), 7200
		cluster.Add(late)
		cluster.Await(late, HaveReason(v1alpha1.ReasonExpired))
		Expect(run("restart late")).To(succeedWith("^http"))
		preview := read("late")
		Expect(preview.Status.ExpiresAt.Sub(preview.CreationTimestamp.Time)).To(Equal(2 * time.Hour))
	})

	Describe("of a request's preview, whose source cannot reach its forge,", func() {
		var source *v1alpha1.PreviewSource
		requested := func(name string, deadline *metav1.Time) *v1alpha1.PreviewApp {
			preview := Preview(namespace, name)
			preview.Labels, preview.Annotations = map[string]string{v1alpha1.LabelSource: "shop"}, map[string]string{v1alpha1.AnnotationCommit: "0000000a"}
			preview.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(source, v1alpha1.GroupVersion.WithKind(v1alpha1.KindPreviewSource))}
			preview.Spec.ExpiresAt = deadline
			cluster.Add(preview)
			return preview
		}
		BeforeEach(func() {
			source = &v1alpha1.PreviewSource{ObjectMeta: Meta(namespace, "shop"), Spec: v1alpha1.PreviewSourceSpec{
				Repository: "https://forge.test/acme/shop", Provider: v1alpha1.ProviderGitHub, SecretRef: v1alpha1.Reference{Name: "missing"}, MaxPreviews: new(int32(1)),
				Template: v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: "shop:{{sha}}"}},
			}}
			cluster.Add(source)
		})

		It("starts it again as it was, with the deadline that it was extended to", func() {
			requested("shop-pr-1", in(time.Hour))
			Expect(run("extend shop-pr-1 --by 9d")).To(succeedWith("."))
			old := read("shop-pr-1")
			Expect(run("restart shop-pr-1")).To(succeedWith("^http"))
			preview := read("shop-pr-1")
			Expect(preview).To(And(HaveField("UID", Not(Equal(old.UID))), HaveField("Spec", old.Spec), HaveField("Annotations", old.Annotations)))
			Expect(metav1.IsControlledBy(preview, source)).To(BeTrue())
		})

		It("gives its record the source's lifetime, but only in a free place", func() {
			record, other := requested("shop-pr-1", in(-time.Hour)), requested("shop-pr-2", in(time.Hour))
			cluster.Await(record, HaveReason(v1alpha1.ReasonExpired))
			Expect(run("restart shop-pr-1")).To(failWith("maxPreviews"))
			Expect(read("shop-pr-1").UID).To(Equal(record.UID))
			cluster.Remove(other)
			Expect(run("restart shop-pr-1")).To(succeedWith("^http"))
			preview := read("shop-pr-1")
			Expect(preview.Status.ExpiresAt.Sub(preview.CreationTimestamp.Time).Seconds()).To(BeNumerically("~", source.Spec.LifetimeSeconds, 60))
		})

		It("keeps the deadline where the source is quicker to make the successor", func() {
			old := requested("shop-pr-1", in(9*24*time.Hour))
			quickSource := interceptor.Funcs{Delete: func(ctx context.Context, c client.WithWatch, object client.Object, options ...client.DeleteOption) error {
				defer requested("shop-pr-1", in(time.Hour))
				return c.Delete(ctx, object, options...)
			}}
			connection := actions.Cluster{Client: interceptor.NewClient(cluster.WithWatch, quickSource)}
			Expect(connection.Restart(ctx, old)).To(And(HaveField("UID", Not(Equal(old.UID))), HaveField("Spec.ExpiresAt", old.Spec.ExpiresAt)))
		})
	})
})
