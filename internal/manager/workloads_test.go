package manager_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

func awaitJob(app v1alpha1.App, image string) *batchv1.Job {
	GinkgoHelper()
	var jobs batchv1.JobList
	Eventually(func() ([]batchv1.Job, error) {
		err := cluster.List(ctx, &jobs, client.InNamespace(app.GetNamespace()))
		return jobs.Items, err
	}).Should(ConsistOf(haveImage(image)))
	return &jobs.Items[0]
}

func jobsCreated() []Call {
	return operator.Since(0, func(c Call) bool { return c.Verb == "POST" && c.Resource == "jobs" && c.Code == 201 })
}

var _ = Describe("An app with several workloads", func() {
	var shop *v1alpha1.PreviewApp
	BeforeEach(func() { shop = Shop(namespace, "shop") })

	It("starts the dependencies, then setup, then the rest, all under the restricted level", func() {
		cluster.Add(shop)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonWaitingForStorage, "db: ", "no default StorageClass"))
		db := Only[*appsv1.Deployment](cluster.Children(shop))
		Expect(jobsCreated()).To(BeEmpty())
		cluster.Complete(db)
		job := awaitJob(shop, "example.com/shop:v1")
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSettingUp))
		Expect(Only[*appsv1.Deployment](cluster.Children(shop)).Name).To(Equal(db.Name))
		rollOut(shop)
		Expect(shop.Status.Workloads).To(And(HaveLen(4), HaveEach(HaveField("Reason", v1alpha1.ReasonAvailable))))
		Expect(startPod(db.Spec.Template).Spec.Hostname).To(Equal("db"))
		for _, template := range []corev1.PodTemplateSpec{job.Spec.Template, deploymentOf(shop, "worker").Spec.Template} {
			Expect(startPod(template).Spec.HostAliases).To(ContainElement(corev1.HostAlias{IP: serviceOf(shop, "db").Spec.ClusterIP, Hostnames: []string{"db"}}))
		}
	})

	It("runs setup once for each image, and not again for a deleted Job, a new variable or a restart", func() {
		running(shop)
		cluster.Remove(awaitJob(shop, "example.com/shop:v1"))
		operator.restart()
		cluster.Edit(shop, func() { shop.Spec.Env = append(shop.Spec.Env, v1alpha1.EnvVar{Name: "MORE"}) })
		rollOut(shop)
		Expect(jobsCreated()).To(HaveLen(1))
		cluster.Edit(shop, func() { shop.Spec.Image = "example.com/shop:v2" })
		rollOut(shop)
		Expect(jobsCreated()).To(HaveLen(2))
	})

	It("keeps the old version while setup fails, still scales, and tries again when the Job is deleted", func() {
		running(shop)
		cluster.Edit(shop, func() { shop.Spec.Image = "example.com/shop:v2" })
		job := awaitJob(shop, "example.com/shop:v2")
		job.Status = EndedJob(batchv1.JobFailureTarget, batchv1.JobFailed)
		Expect(cluster.Status().Update(ctx, job)).To(Succeed())
		cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed, "kubectl logs job/"+job.Name))
		cluster.Edit(shop, func() { shop.Spec.Replicas = 2 })
		cluster.Await(deploymentOf(shop, "app"), haveReplicas(2), haveImage("example.com/shop:v1"))
		Expect(deploymentOf(shop, "worker")).To(haveImage("example.com/shop:v1"))
		cluster.Remove(job)
		rollOut(shop)
		Expect(deploymentOf(shop, "worker")).To(haveImage("example.com/shop:v2"))
	})

	It("restarts no database for a new component, a new image or a repaired Service", func() {
		running(shop)
		db := deploymentOf(shop, "db")
		cluster.Remove(serviceOf(shop, "db"))
		cluster.Edit(shop, func() {
			shop.Spec.Image = "example.com/shop:v2"
			shop.Spec.Components = []v1alpha1.Component{{Name: "api", Port: &v1alpha1.Port{ContainerPort: 3000}, Route: &v1alpha1.Route{Path: "/api/"}}}
		})
		rollOut(shop)
		Expect(deploymentOf(shop, "db").Generation).To(Equal(db.Generation))
		Expect(shop.Status.Routes).To(ConsistOf(v1alpha1.RouteStatus{Path: "/api", ServiceName: serviceOf(shop, "api").Name}))
		cluster.AwaitGone(&appsv1.Deployment{ObjectMeta: childMeta(shop, "worker")})
	})

	It("keeps the old routes and components until the new version is ready", func() {
		running(shop)
		cluster.Edit(shop, func() {
			shop.Spec.Components = []v1alpha1.Component{{Name: "api", Port: &v1alpha1.Port{ContainerPort: 3000}, Route: &v1alpha1.Route{Path: "/api"}}}
		})
		cluster.Await(shop, HaveReason(v1alpha1.ReasonRollingOut), HaveField("Status.Routes", BeEmpty()))
		remainAt(1, shop, "worker")
		rollOut(shop)
		Expect(shop.Status.Routes).To(HaveLen(1))
	})

	It("gives a class to a volume that has none, and rolls out although a volume cannot grow", func() {
		operator.forbids = true
		claim := Only[*corev1.PersistentVolumeClaim](cluster.Children(running(shop)))
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Storage.StorageClassName = "gp3" })
		cluster.Await(claim, HaveField("Spec.StorageClassName", HaveValue(Equal("gp3"))))
		cluster.Edit(shop, func() { shop.Spec.Image, shop.Spec.Dependencies[0].Storage.Size = "example.com/shop:v2", "2Gi" })
		cluster.Complete(awaitJob(shop, "example.com/shop:v2"))
		cluster.Await(deploymentOf(shop, "app"), haveImage("example.com/shop:v2"))
		cluster.Await(shop, HaveReason(v1alpha1.ReasonReconcileFailed, "db: writing PersistentVolumeClaim"))
	})

	It("keeps generated values and volumes when the spec drops them", func() {
		running(shop)
		secret := Only[*corev1.Secret](cluster.Children(shop))
		password, claim := secret.Data["DB_PASSWORD"], Only[*corev1.PersistentVolumeClaim](cluster.Children(shop))
		Expect(password).To(MatchRegexp("^[0-9a-f]{64}$"))
		cluster.Edit(shop, func() { shop.Spec.GeneratedSecrets, shop.Spec.Dependencies = []string{"OTHER"}, nil })
		rollOut(shop)
		cluster.AwaitGone(&appsv1.Deployment{ObjectMeta: childMeta(shop, "db")})
		cluster.Await(secret, HaveField("Data", And(HaveKeyWithValue("DB_PASSWORD", password), HaveKey("OTHER"))))
		Expect(Only[*corev1.PersistentVolumeClaim](cluster.Children(shop)).UID).To(Equal(claim.UID))
	})

	It("makes no request at rest, and loses every kind of child at expiry", func() {
		operator.restart("PREVIEW_ISOLATION", "true")
		Expect(cluster.Children(running(shop))).To(HaveLen(9))
		mark := operator.settle()
		operator.restart()
		operator.settle()
		Expect(operator.Work(mark)).To(BeEmpty())
		reachDeadline(shop)
		awaitExpired(shop)
	})

	It("rolls the pods that name a ConfigMap when its data changes, and not for its labels", func() {
		configMap := &corev1.ConfigMap{ObjectMeta: Meta(namespace, "settings"), Data: map[string]string{"a": "1"}}
		shop.Spec.Components[0].Files = []v1alpha1.Files{{MountPath: "/etc/shop", ConfigMap: "settings"}}
		cluster.Add(shop)
		cluster.Await(shop, HaveReason(v1alpha1.ReasonConfigMissing, "worker: ConfigMap settings"))
		cluster.Add(configMap)
		rollOut(shop)
		poke(configMap)
		operator.settle()
		Expect(deploymentOf(shop, "worker").Generation).To(BeEquivalentTo(1))
		cluster.Edit(configMap, func() { configMap.Data["a"] = "2" })
		cluster.Await(deploymentOf(shop, "worker"), HaveField("Generation", int64(2)))
		Expect(deploymentOf(shop, "app").Generation).To(BeEquivalentTo(1))
	})

})
