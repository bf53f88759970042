package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("An app that may sleep", func() {
	var (
		shop     *v1alpha1.PreviewApp
		activity *corev1.ConfigMap
		secret   *corev1.Secret
		settings *corev1.ConfigMap
	)
	BeforeEach(func() {
		shop, settings = Shop(namespace, "shop"), &corev1.ConfigMap{ObjectMeta: Meta(namespace, "settings")}
		secret = &corev1.Secret{ObjectMeta: Meta(namespace, "keys")}
		secret.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		shop.Spec.SleepAfterSeconds = new(int32(600))
		shop.Spec.Files = []v1alpha1.Files{{MountPath: "/keys", Secret: "keys"}, {MountPath: "/settings", ConfigMap: "settings"}}
		shop.Spec.Dependencies = append(shop.Spec.Dependencies, v1alpha1.Dependency{Name: "cache", Image: "valkey"})
		cluster.Add(secret, settings)
		running(shop)
		activity = existing(&corev1.ConfigMap{ObjectMeta: Meta(namespace, v1alpha1.ActivityConfigMap)})
	})
	visitAt := func(at time.Time) {
		cluster.Edit(activity, func() { activity.Data = map[string]string{string(shop.UID): at.Format(time.RFC3339Nano)} })
	}
	visit := func() { visitAt(operator.clock.Now()) }
	idle := func() {
		operator.clock.set(operator.clock.Now().Add(11 * time.Minute))
		poke(shop)
	}
	remainAsleep := func() {
		GinkgoHelper()
		remainAt(0, shop, "app", "worker", "db")
	}
	fallAsleep := func() {
		GinkgoHelper()
		idle()
		remainAsleep()
		for _, workload := range []string{"app", "worker", "db"} {
			cluster.Complete(deploymentOf(shop, workload))
		}
	}
	jobs := func() (found []*batchv1.Job) {
		for _, child := range cluster.Children(shop) {
			if job, isJob := child.(*batchv1.Job); isJob && job.Status.Succeeded == 0 {
				found = append(found, job)
			}
		}
		return found
	}
	// onlyJob waits until the one unfinished Job is this workload's.
	onlyJob := func(workload string) *batchv1.Job {
		GinkgoHelper()
		Eventually(jobs).Should(ConsistOf(HaveField("Labels", HaveKeyWithValue(v1alpha1.LabelWorkload, workload))))
		return jobs()[0]
	}
	const v2 = "example.com/shop:v2"
	failSetup := func() *batchv1.Job {
		GinkgoHelper()
		cluster.Edit(shop, func() { shop.Spec.Image = v2 })
		job := awaitJob(shop, v2)
		job.Status = EndedJob(batchv1.JobFailureTarget, batchv1.JobFailed)
		Expect(cluster.Status().Update(ctx, job)).To(Succeed())
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed))
		return job
	}

	It("stops all but a dependency without storage, and wakes the dependencies first", func() {
		deadline := shop.Status.ExpiresAt
		fallAsleep()
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping), HaveField("Status.Phase", v1alpha1.PhaseSleeping))
		remainAt(1, shop, "cache")
		visit()
		remainAt(1, shop, "db")
		remainAt(0, shop, "app")
		rollOut(shop)
		Expect(deploymentOf(shop, "app")).To(haveReplicas(1))
		Expect(shop.Status.ExpiresAt).To(Equal(deadline))
		Expect(jobsCreated()).To(HaveLen(1))
	})

	It("stops the database only once the app has no pod left, and wakes it only once its own has gone", func() {
		app, db := startPod(deploymentOf(shop, "app").Spec.Template, up("app")), startPod(deploymentOf(shop, "db").Spec.Template, up("db"))
		idle()
		remainAt(0, shop, "app")
		appEnds := terminate(app)
		remainAt(1, shop, "db")
		appEnds()
		remainAt(0, shop, "db")
		dbEnds := terminate(db)
		visit()
		cluster.Await(shop, HaveReason(v1alpha1.ReasonRollingOut, "db: waiting for its previous pod"))
		remainAsleep()
		dbEnds()
		rollOut(shop)
	})

	It("does not remember a repair that was in progress as it fell asleep", func() {
		deployment := deploymentOf(shop, "app")
		operator.Inject(failingUpdates("deployments"))
		cluster.Edit(deployment, func() { deployment.Spec.Replicas = new(int32(7)) })
		cluster.Complete(deployment)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonReconcileFailed))
		idle()
		cluster.Await(shop, HaveField("Status.Sleep", Not(BeNil())))
		operator.Inject(nil)
		poke(shop)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
	})

	It("stays awake while it is visited", func() {
		visitAt(time.Now().Add(5 * time.Minute))
		idle()
		remainAt(1, shop, "app")
		fallAsleep()
	})

	It("stays asleep through a restart, and wakes for a visit that came while the manager was down", func() {
		fallAsleep()
		mark := operator.settle()
		operator.restart()
		operator.settle()
		Expect(operator.Writes(mark)).To(BeEmpty())
		operator.stop()
		visit()
		operator.start()
		rollOut(shop)
	})

	It("sleeps on through a new deadline, new configuration, and a ConfigMap that goes and returns", func() {
		fallAsleep()
		cluster.Edit(shop, func() { shop.Spec.TTLSeconds = 86400 })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
		cluster.Remove(settings)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonConfigMissing))
		visit()
		remainAsleep()
		idle()
		before := deploymentOf(shop, "app")
		cluster.Add(&corev1.ConfigMap{ObjectMeta: Meta(namespace, "settings"), Data: map[string]string{"a": "1"}})
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
		remainAsleep()
		Expect(deploymentOf(shop, "app").Spec.Template).NotTo(Equal(before.Spec.Template))
		Expect(jobsCreated()).To(HaveLen(1))
	})

	It("waits for a missing image with one pod, and then tries it", func() {
		fallAsleep()
		operator.clock.set(time.Now()) // The API server dates the Job.
		cluster.Edit(shop, func() { shop.Spec.Image = v2 })
		check := onlyJob(v1alpha1.WorkloadImageCheck)
		pod := startPod(check.Spec.Template, waiting(render.ImageCheckContainer(v2), "ErrImagePull", "not found"), exited(render.ImageCheckContainer("postgres:17"), 128, 0))
		cluster.Await(shop, HaveReason(v1alpha1.ReasonWaitingForImage, v2))
		remainAsleep()

		By("pulling it")
		cluster.Remove(pod)
		cluster.Complete(check)
		rollOut(shop)
		Expect(deploymentOf(shop, "app")).To(And(haveImage(v2), haveReplicas(1)))
		Expect(cluster.Children(shop)).NotTo(ContainElement(HaveField("GetLabels()", HaveKeyWithValue(v1alpha1.LabelWorkload, v1alpha1.WorkloadImageCheck))))
	})

	It("sleeps with a failed setup, wakes the old version for a visitor, and tries again when the Job is deleted", func() {
		job := failSetup()
		fallAsleep()
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed), Satisfy(status.OldVersionComing))
		visit()
		remainAt(1, shop, "db")
		cluster.Complete(deploymentOf(shop, "db"))
		cluster.Await(deploymentOf(shop, "app"), haveReplicas(1), haveImage("example.com/shop:v1"))
		remainAt(1, shop, "worker")
		cluster.Complete(deploymentOf(shop, "app"), deploymentOf(shop, "worker"))
		operator.settle()
		fallAsleep()
		cluster.Remove(job)
		rollOut(shop)
	})

	It("does not hold a failed setup against a spec that mends its database", func() {
		failSetup()
		fallAsleep()
		operator.clock.set(time.Now())
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Args = []string{"mended"} })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonRollingOut, "before it starts"))
		rollOut(shop)
	})

	It("keeps a dependency with no volume awake, although it comes after the app, unless it has crashed", func() {
		cluster.Edit(shop, func() { shop.Spec.Dependencies[1].After = []string{"app"} })
		rollOut(shop)
		fallAsleep()
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
		remainAt(1, shop, "cache")

		cache := deploymentOf(shop, "cache")
		cache.Status.AvailableReplicas = 0
		Expect(cluster.Status().Update(ctx, cache)).To(Succeed())
		remainAt(0, shop, "cache")
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
		visit()
		rollOut(shop)
	})

	It("takes up a trial that a refusal has cut short", func() {
		fallAsleep()
		cluster.Edit(shop, func() { shop.Spec.Components[0].Args = []string{"other"} })
		remainAt(1, shop, "db")
		cluster.Edit(secret, func() { secret.Labels = nil })
		remainAsleep()
		cluster.Edit(secret, func() { secret.Labels = map[string]string{v1alpha1.LabelUsable: "true"} })
		remainAt(1, shop, "db")
	})

	It("does not sleep while setup runs, however long", func() {
		cluster.Edit(shop, func() { shop.Spec.Image = v2 })
		startPod(awaitJob(shop, v2).Spec.Template, up("setup"))
		for range 3 {
			idle()
			remainAt(1, shop, "app", "db")
		}
	})

	It("sleeps after a crash and keeps its reason, until a mended dependency has it tried again", func() {
		pod := crash(shop, "app")
		idle()
		remainAt(0, shop, "app")
		cluster.Remove(pod)
		fallAsleep()
		operator.restart()
		cluster.Edit(shop, func() { shop.Spec.TTLSeconds = 86400 })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonCrashLooping, "app: "), HaveField("Status.Phase", v1alpha1.PhaseFailed))
		remainAsleep()
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Args = []string{"mended"} })
		rollOut(shop)
	})

	It("tries a changed worker without the app, and sleeps again", func() {
		fallAsleep()
		operator.clock.set(time.Now())
		cluster.Edit(shop, func() { shop.Spec.Components[0].Args = []string{"other"} })
		cluster.Complete(onlyJob(v1alpha1.WorkloadImageCheck))
		remainAt(1, shop, "db")
		cluster.Complete(deploymentOf(shop, "db"))
		remainAt(1, shop, "worker")
		remainAt(0, shop, "app")
		cluster.Complete(deploymentOf(shop, "worker"))
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSleeping))
		remainAsleep()
	})

	DescribeTable("gives no pod to a version whose Secret has been revoked", func(reason string, edit func()) {
		fallAsleep()
		cluster.Edit(secret, func() { secret.Labels = nil })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonNotAllowed))
		cluster.Edit(shop, edit)
		visit()
		Eventually(func() (*v1alpha1.PreviewApp, error) {
			cluster.Complete(deploymentOf(shop, "db"))
			return shop, cluster.Refresh(shop)
		}).Should(HaveReason(reason))
		remainAt(0, shop, "app", "worker")
	},
		Entry("under another refusal", v1alpha1.ReasonInvalidImage, func() { shop.Spec.Image = "Upper/Case" }),
		Entry("that the refused spec no longer names", v1alpha1.ReasonInvalidImage, func() { shop.Spec.Image, shop.Spec.Files = "Upper/Case", nil }),
		Entry("while an allowed spec waits for its setup", v1alpha1.ReasonSettingUp, func() { shop.Spec.Image, shop.Spec.Files = v2, nil }),
	)

	It("is not woken by losing its permission, and is isolated all the same", func() {
		fallAsleep()
		operator.restart("PREVIEW_ALLOWED_IMAGES", "ghcr.io", "PREVIEW_ISOLATION", "true")
		cluster.Await(shop, HaveReason(v1alpha1.ReasonNotAllowed), Not(Satisfy(status.OldVersionComing)))
		remainAsleep()
		cluster.Await(&networkingv1.NetworkPolicy{ObjectMeta: childMeta(shop, "app")})
	})

	DescribeTable("stays awake, and says why, while the router could not wake it", func(breakIt, mendIt func(), cause string) {
		operator.forbids = true
		breakIt()
		idle()
		Eventually(cluster.Events).WithArguments(shop).Should(ContainElement(And(
			HaveField("Reason", "ActivityUnwritable"), HaveField("Type", corev1.EventTypeWarning), HaveField("Message", ContainSubstring(cause)))))
		remainAt(1, shop, "app")
		mendIt()
		operator.settle()
		idle()
		remainAt(1, shop, "app") // Routers get a moment to report what they have kept.
		fallAsleep()
	},
		Entry("since the ConfigMap is immutable", func() { cluster.Edit(activity, func() { activity.Immutable = new(true) }) }, func() { cluster.Remove(activity) }, "immutable"),
		Entry("since its Role is gone",
			func() { cluster.Add(Load("config/router/service_account.yaml", namespace)...); operator.settle() },
			func() {
				binding := Only[*rbacv1.RoleBinding](Load("config/router/role_binding.yaml", namespace))
				cluster.Add(Only[*rbacv1.Role](Load("config/router/role.yaml", namespace)), binding)
			}, "may not patch"),
	)

	It("expires asleep, and its traffic is then forgotten", func() {
		visitAt(time.Now())
		fallAsleep()
		reachDeadline(shop)
		awaitExpired(shop)
		poke(activity)
		cluster.Await(activity, HaveField("Data", BeEmpty()))
	})
})
