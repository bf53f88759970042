package cli_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The other commands", func() {
	BeforeEach(startManager)

	It("list and describe, with others' text kept as text", func() {
		shop := Shop(namespace, "shop")
		shop.Labels = map[string]string{v1alpha1.LabelPullRequest: "12"}
		shop.Annotations = map[string]string{v1alpha1.AnnotationPullRequestURL: "https://example.com/12", v1alpha1.AnnotationTitle: "a\x1b[2J\nb"}
		cluster.Add(shop)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonAvailable))
		Expect(run("list")).To(succeedWith(`shop +Ready +Available +\w+ +http://shop.localhost:8080 +#12 https://example.com/12 +setup done\n`))
		Expect(run("status shop")).To(succeedWith(`(?s)12 a\[2J b\n.*db +Available.*setup +Available.*worker +Available`))
		Expect(run("logs shop -c wroker")).To(failWith("db, setup, app, worker"))
		Expect(run("__complete status", "")).To(succeedWith("^shop\n"))
	})

	It("extend, and say when the cap shortened it", func() {
		before := up("shop").Status.ExpiresAt
		Expect(run("extend shop --by 2d")).To(succeedWith(`in 2d\dh\.\n`))
		Expect(read("shop").Status.ExpiresAt.Time).To(BeTemporally("==", before.Add(48*time.Hour)))
		Expect(run("extend shop --by 90d")).To(succeedWith("shortened by 62d: PREVIEW_MAX_LIFETIME"))
		expire(read("shop"))
		Expect(run("extend shop --by 1h")).To(failWith("kubectl preview restart shop"))
	})

	It("restart with the same spec", func() {
		old := up("shop")
		Expect(run("restart shop")).To(succeedWith("^http"))
		Expect(read("shop")).To(And(HaveField("Spec", old.Spec), HaveField("UID", Not(Equal(old.UID)))))
	})

	It("restart once a finalizer has let the old preview go", func() {
		old := up("shop")
		cluster.Edit(old, func() { old.Finalizers = []string{"example.com/slow"} })
		ended, _ := later("restart shop")
		cluster.Await(old, HaveField("DeletionTimestamp", Not(BeNil())))
		Consistently(ended, 400*time.Millisecond).ShouldNot(Receive())
		cluster.Edit(old, func() { old.Finalizers = nil })
		Eventually(ended).Should(Receive(succeedWith("^http")))
	})

	It("keep the fields that only a newer server knows", func() {
		up("shop")
		whole := func() string {
			raw := Must(kubernetes.NewForConfig(cluster.Config)).RESTClient().Get().AbsPath("/apis", v1alpha1.GroupVersion.String(), "namespaces", namespace, "previewapps/shop")
			return string(Must(raw.DoRaw(context.Background())))
		}
		kept := And(ContainSubstring(`"future":"spec"`), ContainSubstring(`{"future":"item","name":"A"`))
		Eventually(func() string {
			Expect(cluster.Patch(context.Background(), Preview(namespace, "shop"), client.RawPatch(types.JSONPatchType,
				[]byte(`[{"op": "add", "path": "/spec/future", "value": "spec"}, {"op": "add", "path": "/spec/env/0/future", "value": "item"}]`)))).To(Succeed())
			return whole()
		}).Should(kept)
		for _, line := range []string{"extend shop --by 1h", "up shop --env B- --env C=3 --env A=2", "restart shop"} {
			Expect(run(line)).To(succeedWith("."), line)
			Expect(whole()).To(kept, line)
		}
		expire(read("shop"))
		up("shop")
		Expect(whole()).To(kept)
	})

	It("delete by name, or the expired records that no source needs", func() {
		up("live")
		expire(up("ended"))
		owned := Preview(namespace, "shop-pr-1")
		owned.OwnerReferences = []metav1.OwnerReference{{APIVersion: "other/v1", Kind: v1alpha1.KindPreviewSource, Name: "shop", UID: "1", Controller: new(true)}}
		cluster.Add(owned)
		expire(owned)
		Expect(run("down --expired")).To(And(succeedWith("^ended deleted\n$"), HaveField("Err", ContainSubstring("shop-pr-1 is kept"))))
		Expect(run("down nothing live")).To(Equal(result{1, "live deleted\n",
			`error: there is no preview "nothing" in namespace ` + namespace + ". See kubectl preview list, or choose another namespace with -n\n"}))
		Expect(run("down live --ignore-not-found")).To(succeedWith("^$"))
	})
})
