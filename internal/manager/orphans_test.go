package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// deleteLeavingOrphans does what kubectl delete --cascade=orphan and the garbage collector do.
func deleteLeavingOrphans(app v1alpha1.App) (orphans []client.Object) {
	GinkgoHelper()
	Expect(cluster.Delete(ctx, app, client.PropagationPolicy(metav1.DeletePropagationOrphan))).To(Succeed())
	operator.settle()
	orphans = cluster.Children(app)
	for _, child := range orphans {
		cluster.Edit(child, func() { child.SetOwnerReferences(nil) })
	}
	cluster.Edit(app, func() { app.SetFinalizers(nil) })
	return orphans
}

var _ = Describe("Orphans", func() {
	const mark = "platform.neuralops.ca/orphaned-at"
	labelled := func(key, value string) (names []string) {
		var configMaps corev1.ConfigMapList
		Expect(cluster.List(ctx, &configMaps, client.InNamespace(namespace))).To(Succeed())
		objects := cluster.Objects(namespace) // It leaves out a ConfigMap that has no owner.
		for i := range configMaps.Items {
			objects = append(objects, &configMaps.Items[i])
		}
		for _, object := range objects {
			if object.GetLabels()[key] == value {
				names = append(names, object.GetName())
			}
		}
		return names
	}
	restartAfter := func(span time.Duration) {
		operator.stop()
		operator.clock.set(operator.clock.Now().Add(span))
		operator.start()
	}
	podOfJob := func(job *batchv1.Job, name string, owners ...metav1.OwnerReference) *corev1.Pod {
		pod := &corev1.Pod{ObjectMeta: Meta(namespace, job.Name+"-"+name), Spec: job.Spec.Template.Spec}
		pod.Labels, pod.OwnerReferences = job.Spec.Template.Labels, owners
		cluster.Add(pod)
		return pod
	}
	keeper := metav1.OwnerReference{APIVersion: "v1", Kind: "ConfigMap", Name: "keeper", UID: "keeper"}

	It("of a preview end within the hour, however often the manager restarts, but for those that are adopted or copied", func() {
		shop := Shop(namespace, "shop")
		shop.Spec.Files = Stack(namespace, "", "files: [{mountPath: /key, text: private}]").Spec.Files
		orphans := deleteLeavingOrphans(running(shop))
		job, secret, claim := Only[*batchv1.Job](orphans), Only[*corev1.Secret](orphans), Only[*corev1.PersistentVolumeClaim](orphans)
		stray, owned := podOfJob(job, "stray"), podOfJob(job, "owned", keeper)
		copied := &corev1.Secret{ObjectMeta: Meta(namespace, "saved")}
		copied.Labels = secret.Labels
		cluster.Add(copied)
		for _, orphan := range orphans {
			cluster.Await(orphan, HaveField("GetLabels()", HaveKey(mark)))
		}
		cluster.Edit(claim, func() { claim.OwnerReferences = []metav1.OwnerReference{keeper} })
		successor := running(Preview(namespace, "shop"))

		restartAfter(20 * time.Minute)
		operator.settle()
		Expect(labelled(v1alpha1.LabelPreviewUID, string(shop.UID))).To(HaveLen(len(orphans) + 1))
		restartAfter(20 * time.Minute)
		Eventually(labelled).WithArguments(v1alpha1.LabelPreviewUID, string(shop.UID)).Should(ConsistOf(claim.Name, copied.Name))
		cluster.AwaitGone(stray)
		Expect(cluster.Refresh(owned)).To(Succeed())
		Expect(cluster.Children(successor)).To(HaveLen(3))
	})

	It("of a WebApp stay as they are", func() {
		app := mainWebApp()
		app.Spec.GeneratedSecrets = []string{"KEY"}
		orphans := deleteLeavingOrphans(running(app))
		since := operator.settle()
		restartAfter(48 * time.Hour)
		operator.settle()
		Expect(operator.Writes(since)).To(BeEmpty())
		Expect(labelled(v1alpha1.LabelWebApp, "main")).To(HaveLen(len(orphans)))
	})

	It("of a live preview stay until its deadline, also when its source has orphaned it", func() {
		shop := Shop(namespace, "shop")
		shop.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.KindPreviewSource, Name: "gone", UID: "gone", Controller: new(true),
		}}
		children := cluster.Children(running(shop))
		claim, stray := Only[*corev1.PersistentVolumeClaim](children), podOfJob(Only[*batchv1.Job](children), "stray")
		cluster.Edit(shop, func() { shop.OwnerReferences = nil })
		cluster.Edit(claim, func() { claim.OwnerReferences = nil })
		restartAfter(time.Hour)
		operator.settle()
		Expect(cluster.Refresh(stray)).To(Succeed())
		Expect(cluster.Refresh(claim)).To(Succeed())
		Expect(claim.Labels).NotTo(HaveKey(mark))

		reachDeadline(shop)
		awaitExpired(shop)
		cluster.Await(claim, HaveField("Labels", HaveKey(mark)))
		restartAfter(time.Hour)
		Eventually(labelled).WithArguments(v1alpha1.LabelPreviewUID, string(shop.UID)).Should(BeEmpty())
		cluster.AwaitGone(stray)
	})
})
