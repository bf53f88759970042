package converge_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"neuralops.ca/preview-operator/internal/manager/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

const (
	deployment = `{apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1, selector: {matchLabels: {a: b}},
	  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: one, env: [{name: PASSWORD, value: plain}]}]}}}}`
	job     = `{apiVersion: batch/v1, kind: Job, spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: one}]}}}}`
	service = `{apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}}`
	claim   = `{apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	secret  = `{apiVersion: v1, kind: Secret, data: {A: MQ==}}`
	files   = `{apiVersion: v1, kind: ConfigMap, immutable: true, data: {a: b}}`
	policy  = `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}}}`
)

var everyKind = []string{deployment, job, service, claim, files, secret, policy}

var _ = Describe("A child", func() {
	var f *fixture
	BeforeEach(func() { f = newFixture() })
	verbs := func(_ *converge.Pass, calls []Call) (all []string) {
		for _, call := range calls {
			all = append(all, call.Verb)
		}
		return all
	}
	erase := func(child client.Object) {
		cluster.Edit(child, func() { child.SetFinalizers(nil) })
		cluster.Remove(child)
	}

	It("of any kind costs one write, and then nothing", func() {
		Expect(converge.Watched()).To(HaveLen(len(everyKind)), "a new kind belongs in this test")
		for _, manifest := range everyKind {
			Expect(verbs(f.ensure(f.child(manifest)))).To(Equal([]string{"POST"}), manifest)
			Expect(verbs(f.ensure(f.child(manifest)))).To(BeEmpty(), manifest)
		}
	})

	It("of any kind is left alone if it is someone else's", func() {
		for _, manifest := range everyKind {
			foreign := f.child(manifest)
			foreign.SetOwnerReferences(nil)
			cluster.Add(foreign)
			f.pass(func(pass *converge.Pass) {
				Expect(pass.Ensure(ctx, f.child(manifest))).Error().To(MatchError(ContainSubstring("belongs to something else")))
				Expect(pass.Prune(ctx, func(client.Object) bool { return false })).To(Succeed())
			})
			Expect(stored(foreign).GetResourceVersion()).To(Equal(foreign.GetResourceVersion()))
		}
	})

	It("gets its labels back, and keeps other people's", func() {
		for _, manifest := range []string{deployment, service, claim, files, secret, policy} {
			want := f.child(manifest)
			f.ensure(want)
			edited := stored(want)
			cluster.Edit(edited, func() { edited.SetLabels(map[string]string{"theirs": "yes"}) })
			pass, _ := f.ensure(want)
			Expect(pass.Repaired).To(ConsistOf(converge.KeyOf(want)))
			Expect(stored(want).GetLabels()).To(Equal(map[string]string{"ours": "yes", "theirs": "yes"}))
			Expect(pass.Lost(converge.KeyOf(want))).To(BeFalse())
		}
	})

	It("is updated, which is no repair, when something else is wanted", func() {
		f.ensure(f.child(deployment))
		want := f.child(strings.Replace(deployment, "one", "two", 1))
		pass, calls := f.ensure(want)
		Expect(verbs(pass, calls)).To(Equal([]string{"GET", "PUT"}))
		Expect(pass.Repaired).To(BeEmpty())
		Expect(stored(want)).To(HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Image", "two"))))
	})

	It("is deleted, and made by the next pass, if no update can mend it", func() {
		cluster.Add(f.child(strings.Replace(service, "ports", "clusterIP: None, ports", 1)))
		Expect(verbs(f.ensure(f.child(service)))).To(Equal([]string{"GET", "DELETE"}))
		Eventually(func() []string { return verbs(f.ensure(f.child(service))) }).Should(Equal([]string{"POST"}))
	})

	It("that is a Service returns at its old address, or at another if that is taken", func() {
		want, _ := f.child(service).(*corev1.Service)
		f.ensure(want)
		address := stored(want).Spec.ClusterIP
		cluster.Remove(stored(want))
		f.ensure(want)
		Expect(stored(want).Spec.ClusterIP).To(Equal(address))
		cluster.Remove(stored(want))
		Eventually(cluster.Create).WithArguments(ctx, &corev1.Service{
			ObjectMeta: Meta(want.Namespace, "other"), Spec: corev1.ServiceSpec{ClusterIP: address, Ports: want.Spec.Ports},
		}).Should(Succeed())
		f.ensure(want)
		Expect(f.records).To(ConsistOf(HaveField("ClusterIP", And(Equal(stored(want).Spec.ClusterIP), Not(Equal(address))))))
	})

	It("that is a Secret gains keys, and never has a value replaced", func() {
		f.ensure(f.child(secret))
		want := f.child(`{apiVersion: v1, kind: Secret, data: {A: Mg==, B: Mg==}}`)
		pass, _ := f.ensure(want)
		Expect(stored(want)).To(HaveField("Data", map[string][]byte{"A": []byte("1"), "B": []byte("2")}))
		Expect(pass.Lost(converge.KeyOf(want))).To(BeFalse())
	})

	DescribeTable("that held data returns only once its loss is on record", func(manifest string) {
		want := f.child(manifest)
		f.ensure(want)
		erase(stored(want))
		before := f.records
		for range 2 {
			f.records = before // As if the status had not been written.
			pass, calls := f.ensure(want)
			Expect(verbs(pass, calls)).To(Equal([]string{"GET"}))
			Expect(pass.Lost(converge.KeyOf(want))).To(BeTrue())
		}
		Expect(verbs(f.ensure(want))).To(Equal([]string{"POST"}))
		Expect(f.records).To(ConsistOf(HaveField("Lost", true)))
	}, Entry("a Secret", secret), Entry("a volume", claim))

	It("gets five repairs at once, and then one in each interval", func() {
		want := f.child(policy)
		f.ensure(want)
		fight := func() *converge.Pass {
			Expect(client.IgnoreNotFound(cluster.Delete(ctx, f.child(policy)))).To(Succeed())
			pass, _ := f.ensure(want)
			return pass
		}
		for range 5 {
			Expect(fight().Repaired).To(HaveLen(1))
		}
		Expect(fight()).To(And(HaveField("Repaired", BeEmpty()), HaveField("Contested", HaveLen(1)), HaveField("RetryAfter", BeNumerically("~", converge.RepairInterval, time.Second))))
		f.clock.SetTime(f.clock.Now().Add(converge.RepairInterval))
		Expect(fight().Repaired).To(HaveLen(1))
	})

	It("is pruned unless the pass has asked for it, or spares it", func() {
		for _, manifest := range everyKind {
			f.ensure(f.child(manifest))
		}
		f.pass(func(pass *converge.Pass) {
			Must(pass.Find(ctx, f.child(service)))
			Expect(pass.Prune(ctx, func(child client.Object) bool { return converge.KindOf(child) == "Secret" })).To(Succeed())
		})
		Expect(cluster.Objects(f.owner.Namespace)).To(ConsistOf(BeAssignableToTypeOf(&corev1.Service{}), BeAssignableToTypeOf(&corev1.Secret{})))
		Expect(f.records).To(HaveLen(2))
	})

	It("is not deleted in a successor's place, nor unchanged if it has changed", func() {
		want := f.child(job)
		f.ensure(want)
		first := stored(want)
		cluster.Complete(stored(want))
		Expect(f.DeleteUnchanged(ctx, first)).To(MatchError(converge.Raced, "is a race"))
		cluster.Remove(first)
		f.ensure(want)
		Expect(f.Delete(ctx, first)).To(Succeed())
		Expect(stored(want).GetUID()).NotTo(Equal(first.GetUID()))
	})

	Context("that is a Deployment", func() {
		var want *appsv1.Deployment
		BeforeEach(func() {
			want, _ = f.child(deployment).(*appsv1.Deployment)
			f.ensure(want)
		})
		onCached := func(act func(*converge.Pass, *appsv1.Deployment) error) {
			f.pass(func(pass *converge.Pass) {
				cached, _ := Must(pass.Find(ctx, want)).(*appsv1.Deployment)
				Expect(fmt.Sprint(cached)).NotTo(ContainSubstring("plain"), "the cache must hold no variable's value")
				Expect(act(pass, cached)).To(Succeed())
			})
		}

		It("is scaled with its template left alone, and undoing that is no repair", func() {
			before := stored(want)
			onCached(func(pass *converge.Pass, cached *appsv1.Deployment) error { return pass.Scale(ctx, cached, 0) })
			Expect(stored(want).Spec).To(And(HaveField("Replicas", HaveValue(BeZero())), HaveField("Template", before.Spec.Template)))
			pass, _ := f.ensure(want)
			Expect(pass.Repaired).To(BeEmpty())
			Expect(stored(want).Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
		})

		Context("whose template is to be kept", func() {
			image := func() string { return stored(want).Spec.Template.Spec.Containers[0].Image }
			keep := func() (*converge.Pass, []Call) {
				return f.pass(func(pass *converge.Pass) { Must(pass.EnsureKeepingTemplate(ctx, want)) })
			}
			BeforeEach(func() { want.Spec.Template.Spec.Containers[0].Image = "two" })

			It("still scales, comes to rest, and gets the wanted template from the next Ensure", func() {
				want.Spec.Replicas = new(int32(2))
				keep()
				Expect(stored(want).Spec.Replicas).To(HaveValue(BeEquivalentTo(2)))
				Expect(image()).To(Equal("one"))
				Expect(verbs(keep())).To(BeEmpty())
				f.ensure(want)
				Expect(image()).To(Equal("two"))
			})

			DescribeTable("is repaired", func(edit func(*appsv1.DeploymentSpec), wantImage string) {
				keep()
				edited := stored(want)
				cluster.Edit(edited, func() { edit(&edited.Spec) })
				keep()
				Expect(stored(want).Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
				Expect(image()).To(Equal(wantImage))
			},
				Entry("around the template after kubectl scale", func(spec *appsv1.DeploymentSpec) { spec.Replicas = new(int32(5)) }, "one"),
				Entry("with the wanted template after an edit to the kept one", func(spec *appsv1.DeploymentSpec) { spec.Template.Spec.Containers[0].Image = "other" }, "two"),
			)
		})

		It("is rolled back to a ReplicaSet of its own", func() {
			for _, name := range []string{"own", "stranger"} {
				set := &appsv1.ReplicaSet{ObjectMeta: Meta(want.Namespace, name), Spec: appsv1.ReplicaSetSpec{Selector: want.Spec.Selector, Template: *want.Spec.Template.DeepCopy()}}
				set.Labels, set.Spec.Template.Labels["pod-template-hash"], set.Spec.Template.Spec.Containers[0].Image = want.Spec.Selector.MatchLabels, "1", name
				if name == "own" {
					set.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(stored(want), appsv1.SchemeGroupVersion.WithKind("Deployment"))}
				}
				cluster.Add(set)
			}
			onCached(func(pass *converge.Pass, cached *appsv1.Deployment) error {
				return pass.RollBack(ctx, cached, 0, func(*corev1.PodTemplateSpec) bool { return true })
			})
			Expect(stored(want).Spec).To(And(HaveField("Replicas", HaveValue(BeZero())), HaveField("Template.Labels", want.Spec.Template.Labels),
				HaveField("Template.Spec.Containers", ConsistOf(HaveField("Image", "own")))))
		})
	})

	It("holds up its owner's next pass until the cache has seen its write", func() {
		f.ensure(f.child(service))
		Expect(f.Behind(f.owner)).To(BeTrue())
		f.Observer().Create(event.CreateEvent{Object: stored(f.child(service))})
		Expect(f.Behind(f.owner)).To(BeFalse())
	})
})
