package manager_test

import (
	"errors"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A check", func() {
	var shop *v1alpha1.PreviewApp
	BeforeEach(func() {
		shop = Stack(namespace, "shop", `sleepAfterSeconds: 600, components: [{name: worker, image: worker}], checks: [{name: e2e, image: tests, timeoutSeconds: 3600}]`)
		shop.Spec.TTLSeconds, shop.Annotations = 86400, map[string]string{v1alpha1.AnnotationCommit: "first"}
	})
	check := func() v1alpha1.CheckStatus {
		Expect(cluster.Refresh(shop)).To(Succeed())
		entry, _ := status.Check(shop, "e2e")
		return entry
	}
	awaitCheck := func(phase v1alpha1.CheckPhase, message string) {
		GinkgoHelper()
		Eventually(check).Should(And(HaveField("Phase", phase), HaveField("Message", ContainSubstring(message))))
	}
	completeDeployments := func() (*v1alpha1.PreviewApp, error) {
		for _, child := range cluster.Runnables(namespace) {
			if _, is := child.(*appsv1.Deployment); is {
				cluster.Complete(child)
			}
		}
		return shop, cluster.Refresh(shop)
	}
	becomeReady := func() {
		GinkgoHelper()
		Eventually(completeDeployments).Should(HaveReason(v1alpha1.ReasonAvailable))
	}
	ownJob := func() *batchv1.Job {
		GinkgoHelper()
		Eventually(check).Should(HaveField("Job", Not(BeEmpty())))
		return existing(&batchv1.Job{ObjectMeta: Meta(namespace, check().Job)})
	}
	start := func() *batchv1.Job {
		GinkgoHelper()
		cluster.Add(shop)
		becomeReady()
		return ownJob()
	}
	podOf := func(job *batchv1.Job, container corev1.ContainerStatus) *corev1.Pod {
		GinkgoHelper()
		template := *job.Spec.Template.DeepCopy()
		template.Labels = labels.Merge(template.Labels, labels.Set{batchv1.ControllerUidLabel: string(job.UID)})
		return startPod(template, container)
	}
	pass := func(job *batchv1.Job) {
		GinkgoHelper()
		cluster.Complete(job)
		awaitCheck(v1alpha1.CheckPassed, "")
	}
	later := func(by time.Duration) {
		operator.clock.set(operator.clock.Now().Add(by))
		poke(shop)
	}
	fallAsleep := func() {
		GinkgoHelper()
		later(11 * time.Minute)
		Eventually(completeDeployments).Should(HaveReason(v1alpha1.ReasonSleeping))
		remainAt(0, shop, "app", "worker")
	}
	wake := func() {
		GinkgoHelper()
		cluster.Edit(shop, func() { shop.Annotations[v1alpha1.AnnotationAwakeUntil] = operator.clock.Now().Format(time.RFC3339) })
		becomeReady()
	}
	haveRun := func(times int) {
		GinkgoHelper()
		operator.settle()
		Expect(jobsCreated()).To(HaveLen(times))
	}

	It("runs once the preview is Ready, and fails with its exit code and none of its output", func() {
		cluster.Add(shop)
		cluster.Complete(deploymentOf(shop, "app"))
		haveRun(0)
		awaitCheck(v1alpha1.CheckPending, "once every workload is ready")
		becomeReady()
		job := ownJob()
		Expect(job.Spec).To(And(HaveField("BackoffLimit", HaveValue(BeZero())), HaveField("PodFailurePolicy", BeNil())))
		pod := podOf(job, up("e2e"))
		awaitCheck(v1alpha1.CheckRunning, "")
		pod.Status.ContainerStatuses[0] = exited("e2e", 3, 0)
		pod.Status.ContainerStatuses[0].State.Terminated.Message = "password=hunter2"
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		Eventually(check).Should(And(HaveField("Message", "It exited with code 3."), HaveField("Commit", "first"), Satisfy(status.CheckHasLog)))
		Expect(shop).To(HaveReason(v1alpha1.ReasonAvailable))
		haveRun(1)
	})

	It("reaches the workloads by name and the preview by its URL, and restarts nothing when it is added", func() {
		operator.restart("PREVIEW_BASE_URL", "http://previews.example.com")
		checks := shop.Spec.Checks
		shop.Spec.Checks, shop.Spec.Components = nil, nil
		app := deploymentOf(running(shop), "app")
		cluster.Edit(shop, func() { shop.Spec.Checks = checks })
		Expect(ownJob().Spec.Template.Spec.HostAliases).To(ConsistOf(
			corev1.HostAlias{IP: serviceOf(shop, "app").Spec.ClusterIP, Hostnames: []string{"app"}}, HaveField("Hostnames", ConsistOf("shop.previews.example.com"))))
		Expect(deploymentOf(shop, "app").Generation).To(Equal(app.Generation))
	})

	It("keeps its verdict through a restart, repairs, sleep, a wake and a commit that changes no workload", func() {
		job := start()
		pass(job)
		mark := operator.settle()
		operator.restart()
		operator.settle()
		Expect(operator.Writes(mark)).To(BeEmpty())
		cluster.Remove(job)
		cluster.Remove(serviceOf(shop, "app"))
		cluster.Remove(deploymentOf(shop, "worker"))
		deploymentOf(shop, "worker")
		becomeReady()
		fallAsleep()
		cluster.Edit(shop, func() { shop.Spec.TTLSeconds, shop.Annotations[v1alpha1.AnnotationCommit] = 80000, "second" })
		remainAt(0, shop, "app")
		wake()
		haveRun(1)
		Expect(check()).To(And(HaveField("Phase", v1alpha1.CheckPassed), HaveField("Commit", "first")))
	})

	It("is stopped by a newer spec, which it neither holds nor reports on", func() {
		job := start()
		pod := podOf(job, up("e2e"))
		awaitCheck(v1alpha1.CheckRunning, "")
		cluster.Edit(shop, func() {
			shop.Spec.Components[0].Image, shop.Annotations[v1alpha1.AnnotationCommit] = "worker:2", "second"
		})
		cluster.AwaitGone(job)
		becomeReady()
		awaitCheck(v1alpha1.CheckPending, "previous run")
		pod.Status.ContainerStatuses[0] = exited("e2e", 0, 0)
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		Expect(ownJob().Name).NotTo(Equal(job.Name))
		haveRun(2)
		Expect(check()).To(And(HaveField("Phase", v1alpha1.CheckPending), HaveField("Commit", "second")))
	})

	It("gets no second try when its Job is deleted while the manager is away", func() {
		job := start()
		operator.stop()
		cluster.Remove(job)
		operator.start()
		awaitCheck(v1alpha1.CheckFailed, "Job was deleted")
		haveRun(1)
	})

	It("keeps the preview awake until its timeout, when its pod is ended and kept for the log", func() {
		pod := podOf(start(), up("e2e"))
		awaitCheck(v1alpha1.CheckRunning, "")
		later(59 * time.Minute)
		remainAt(1, shop, "app")
		later(2 * time.Minute)
		awaitCheck(v1alpha1.CheckFailed, "timeout of 3600 seconds")
		cluster.Await(pod, HaveField("Spec.ActiveDeadlineSeconds", Not(BeNil())))
		Expect(ownJob().DeletionTimestamp).To(BeNil())
		fallAsleep()
	})

	DescribeTable("wakes a sleeping preview for its verdict", func(change func()) {
		pass(start())
		fallAsleep()
		cluster.Edit(shop, change)
		awaitCheck(v1alpha1.CheckPending, "")
		Eventually(func() v1alpha1.CheckStatus {
			completeChildren(shop)
			return check()
		}).Should(HaveField("Phase", v1alpha1.CheckPassed))
		Expect(shop).To(HaveReason(v1alpha1.ReasonAvailable))
		fallAsleep()
	},
		Entry("on a new component", func() { shop.Spec.Components[0].Image = "worker:2" }),
		Entry("on a change to itself", func() { shop.Spec.Checks[0].Args = []string{"all"} }),
		Entry("on a rerun", func() { shop.Annotations[v1alpha1.AnnotationRerunPrefix+"e2e"] = "again" }),
	)

	It("waits with a sleeping preview whose ConfigMap has changed, and runs at its wake", func() {
		settings := &corev1.ConfigMap{ObjectMeta: Meta(namespace, "settings")}
		shop.Spec.Files = []v1alpha1.Files{{MountPath: "/settings", ConfigMap: "settings"}}
		cluster.Add(settings)
		pass(start())
		fallAsleep()
		cluster.Edit(settings, func() { settings.Data = map[string]string{"a": "2"} })
		remainAt(0, shop, "app")
		wake()
		haveRun(2)
	})

	It("names a missing image, asks for it again, and gives up in the end", func() {
		job := start()
		pod := podOf(job, waiting("e2e", "ErrImagePull", "tests: not found"))
		awaitCheck(v1alpha1.CheckPending, "the registry does not have it yet")
		later(time.Minute)
		cluster.AwaitGone(job)
		cluster.Remove(pod)
		job = ownJob()
		Expect(check().Reason).To(Equal(v1alpha1.ReasonWaitingForImage))
		podOf(job, waiting("e2e", "ContainerCreating", ""))
		later(time.Minute)
		haveRun(2)
		later(30 * time.Minute)
		awaitCheck(v1alpha1.CheckFailed, "the registry does not have it yet")
		cluster.AwaitGone(job)
		Expect(shop).To(HaveReason(v1alpha1.ReasonAvailable))
	})

	It("names a quota that has no room for its pod", func() {
		job := start()
		cluster.Add(&corev1.Event{
			ObjectMeta: Meta(namespace, "refusal"), InvolvedObject: corev1.ObjectReference{Namespace: namespace, UID: job.UID},
			Reason: "FailedCreate", Message: `Error creating: pods "a" is forbidden: exceeded quota: small`, LastTimestamp: metav1.Now(),
		})
		later(time.Minute)
		awaitCheck(v1alpha1.CheckPending, "Exceeded quota: small")
		Expect(shop).To(HaveReason(v1alpha1.ReasonAvailable))
	})

	DescribeTable("holds no rollout while a child of its own cannot be made, and starts once it can", func(resource string) {
		shop.Spec.Checks[0].Files = []v1alpha1.Files{{MountPath: "/test.sh", Content: v1alpha1.Content{Text: new("true")}}}
		operator.settle()
		operator.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
			if call.Verb == http.MethodPost && call.Resource == resource {
				return nil, errors.New("no luck")
			}
			return send()
		})
		cluster.Add(shop)
		becomeReady()
		awaitCheck(v1alpha1.CheckPending, "no luck")
		Expect(shop).To(HaveReason(v1alpha1.ReasonAvailable))
		operator.Inject(nil)
		poke(shop)
		pass(ownJob())
	}, Entry(nil, "jobs"), Entry(nil, "configmaps"))

	It("gets its sealed values, and loses them and its Job when the spec drops it", func() {
		cluster.Await(&corev1.ConfigMap{ObjectMeta: Meta(namespace, v1alpha1.SealingKeyName)})
		seal := sealer.For(ctx, cluster, client.ObjectKeyFromObject(shop))
		shop.Spec.Checks[0].Env = []v1alpha1.EnvVar{{Name: "TOKEN", Sealed: Must(seal([]byte("private")))}}
		job := start()
		secret := Only[*corev1.Secret](cluster.Children(shop))
		Expect(secret.Data).To(ContainElement([]byte("private")))
		cluster.Edit(shop, func() { shop.Spec.Checks[0].Env[0].Sealed = Must(seal([]byte("private"))) })
		haveRun(1)
		cluster.Edit(shop, func() { shop.Spec.Checks = nil })
		cluster.AwaitGone(job)
		cluster.AwaitGone(secret)
		cluster.Await(shop, HaveField("Status.Checks", BeEmpty()))
	})

	It("is held to the policy", func() {
		shop.Spec.Checks[0].EnvFrom = []v1alpha1.EnvFromSource{{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}}
		cluster.Add(&corev1.Secret{ObjectMeta: Meta(namespace, "keys")}, shop)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonNotAllowed, "e2e: Secret keys"))
		Expect(cluster.Children(shop)).To(BeEmpty())
	})

	It("keeps its verdict when the preview expires, and loses its Job", func() {
		pass(start())
		reachDeadline(shop)
		awaitExpired(shop)
		Expect(check()).To(And(HaveField("Phase", v1alpha1.CheckPassed), HaveField("Job", BeEmpty())))
	})
})
