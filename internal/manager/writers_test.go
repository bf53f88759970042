package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// keepReplicaSet does what Kubernetes would: it keeps a Deployment's present template.
func keepReplicaSet(deployment *appsv1.Deployment) {
	set := &appsv1.ReplicaSet{ObjectMeta: Meta(namespace, deployment.Name), Spec: appsv1.ReplicaSetSpec{Selector: deployment.Spec.Selector, Template: deployment.Spec.Template}}
	set.Labels = deployment.Spec.Template.Labels
	set.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(deployment, appsv1.SchemeGroupVersion.WithKind("Deployment"))}
	cluster.Add(set)
}

var _ = Describe("An app that writes to a volume", func() {
	const v2 = "example.com/books:v2"
	var app *v1alpha1.PreviewApp
	var keys *corev1.Secret
	BeforeEach(func() {
		keys = &corev1.Secret{ObjectMeta: Meta(namespace, "keys")}
		keys.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		cluster.Add(keys)
		app = running(Stack(namespace, "books", "volumes: [{name: books, size: 1Gi}], mounts: [{volume: books, mountPath: /data}], envFrom: [{secretRef: {name: keys}}]"))
		keepReplicaSet(deploymentOf(app, "app"))
	})
	failNext := func() {
		cluster.Edit(app, func() { app.Spec.Image, app.Spec.EnvFrom = v2, nil })
		cluster.Complete(awaitJob(app, v2))
		cluster.Await(deploymentOf(app, "app"), haveImage(v2))
	}

	It("stops first, unless it says Overlap or has more replicas", func() {
		haveStrategy := func(want appsv1.DeploymentStrategyType) OmegaMatcher { return HaveField("Spec.Strategy.Type", want) }
		Expect(deploymentOf(app, "app")).To(haveStrategy(appsv1.RecreateDeploymentStrategyType))
		cluster.Edit(app, func() { app.Spec.Replicas = 2 })
		cluster.Await(deploymentOf(app, "app"), haveStrategy(appsv1.RollingUpdateDeploymentStrategyType), haveReplicas(2),
			HaveField("Spec.Template.Spec.Affinity.PodAntiAffinity", BeNil()))
		cluster.Edit(app, func() { app.Spec.Replicas, app.Spec.Rollout, app.Spec.Image = 1, v1alpha1.RolloutOverlap, v2 })
		cluster.Await(deploymentOf(app, "app"), haveStrategy(appsv1.RollingUpdateDeploymentStrategyType), haveImage(v2))
	})

	It("gives way when it crashes, stays back through a restart of the manager, and tries again when asked", func() {
		failNext()
		pod := crash(app, "app")
		cluster.Await(pod, HaveField("Spec.ActiveDeadlineSeconds", Not(BeNil())))
		cluster.Await(app, HaveReason(v1alpha1.ReasonCrashLooping, "kubectl preview rerun books app"), HaveField("Status.Interrupted", true))
		cluster.Remove(pod)
		cluster.Await(deploymentOf(app, "app"), haveImage(Image), haveReplicas(1))
		operator.restart()
		cluster.Complete(deploymentOf(app, "app"))
		cluster.Await(app, HaveReason(v1alpha1.ReasonCrashLooping, "gives way"), HaveField("Status.Interrupted", false))
		Expect(deploymentOf(app, "app")).To(haveImage(Image))

		cluster.Edit(app, func() { app.Annotations = map[string]string{v1alpha1.AnnotationRerunPrefix + "app": "1"} })
		rollOut(app)
		Expect(deploymentOf(app, "app")).To(haveImage(v2))
	})

	It("keeps the failed pod for its logs, until the spec goes back", func() {
		was := app.Spec.DeepCopy()
		failNext()
		pod := crash(app, "app")
		cluster.Await(pod, HaveField("Spec.ActiveDeadlineSeconds", Not(BeNil())))
		pod.Status.Phase, pod.Status.Reason = corev1.PodFailed, "DeadlineExceeded"
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		cluster.Await(deploymentOf(app, "app"), haveImage(Image))
		operator.settle()
		Expect(cluster.Refresh(pod)).To(Succeed())
		cluster.Edit(app, func() { app.Spec = *was })
		cluster.AwaitGone(pod)
	})

	It("does not go back to a version whose Secret has been withdrawn, and says so", func() {
		failNext()
		cluster.Edit(keys, func() { keys.Labels = nil })
		crash(app, "app")
		cluster.Await(app, HaveReason(v1alpha1.ReasonCrashLooping, "gives way"))
		operator.clock.set(time.Now().Add(2 * time.Minute))
		poke(app)
		cluster.Await(app, HaveReason(v1alpha1.ReasonCrashLooping, "cannot come back"), HaveField("Status.Interrupted", false))
		Expect(deploymentOf(app, "app")).To(haveImage(v2))
	})
})

var _ = Describe("A job's result", func() {
	const v2 = "example.com/shop:v2"
	var shop *v1alpha1.PreviewApp
	var job *batchv1.Job
	BeforeEach(func() {
		shop = running(Shop(namespace, "shop"))
		cluster.Edit(shop, func() { shop.Spec.Image = v2 })
		job = awaitJob(shop, v2)
	})

	It("does not count if its pod was deleted, although that then exits with 0", func() {
		finish := terminate(startPod(job.Spec.Template, up("setup")))
		Eventually(cluster.Refresh).WithArguments(job.DeepCopy()).ShouldNot(Succeed())
		finish()
		Expect(awaitJob(shop, v2).UID).NotTo(Equal(job.UID))
		Expect(deploymentOf(shop, "app")).NotTo(haveImage(v2))
	})

	It("is not held against a commit that mends what it comes after, while that one's image is awaited", func() {
		job.Status = EndedJob(batchv1.JobFailureTarget, batchv1.JobFailed)
		Expect(cluster.Status().Update(ctx, job)).To(Succeed())
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed))
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Image = "example.com/db:mended" })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonRollingOut, "db: pulling"))
		for _, check := range childrenOf[*batchv1.Job](shop) {
			if check.UID != job.UID {
				startPod(check.Spec.Template, waiting(check.Spec.Template.Spec.Containers[0].Name, "ErrImagePull", "not found"))
			}
		}
		cluster.Await(shop, HaveReason(v1alpha1.ReasonWaitingForImage, "db: "))
		Expect(deploymentOf(shop, "db")).To(And(haveReplicas(1), Not(haveImage("example.com/db:mended"))))
	})
})
