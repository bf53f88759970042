package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The successor of a database with a volume", func() {
	const v1, v2 = "example.com/db:1", "example.com/db:2"
	var app *v1alpha1.PreviewApp
	BeforeEach(func() {
		app = running(Stack(namespace, "books", `sleepAfterSeconds: 3600, volumes: [{name: rows, size: 1Gi}],
			dependencies: [{name: db, image: "`+v1+`", port: {containerPort: 5432}, mounts: [{volume: rows, mountPath: /data}]}]`))
		keepReplicaSet(deploymentOf(app, "db"))
	})
	pullAndWrite := func() {
		GinkgoHelper()
		cluster.Complete(awaitJob(app, v2))
		cluster.Await(deploymentOf(app, "db"), haveImage(v2))
	}
	askForPod := func() {
		GinkgoHelper()
		Eventually(func() *appsv1.Deployment {
			db := deploymentOf(app, "db")
			if *db.Spec.Replicas == 0 {
				cluster.Complete(db)
			}
			return db
		}).Should(haveReplicas(1))
	}

	It("waits for the last pod of one that an earlier commit dropped", func() {
		db, renamed := deploymentOf(app, "db"), app.Spec.Dependencies[0]
		finish := terminate(startPod(db.Spec.Template, up("db")))
		cluster.Edit(app, func() { app.Spec.Dependencies = nil })
		cluster.Await(deploymentOf(app, "db"), haveReplicas(0))
		Eventually(func() error {
			completeChildren(app)
			return cluster.Refresh(db)
		}).ShouldNot(Succeed())

		renamed.Name = "store"
		cluster.Edit(app, func() { app.Spec.Dependencies = append(app.Spec.Dependencies, renamed) })
		remainAt(0, app, "store")
		finish()
		cluster.Await(deploymentOf(app, "store"), haveReplicas(1))
	})

	It("gives way although it has no volume itself", func() {
		cluster.Edit(app, func() { app.Spec.Dependencies[0].Image, app.Spec.Dependencies[0].Mounts = v2, nil })
		pullAndWrite()
		askForPod()
		cluster.Remove(crash(app, "db"))
		cluster.Await(deploymentOf(app, "db"), haveImage(v1))
	})

	It("stays back if it only had new names, and the version before crashes too", func() {
		cluster.Edit(app, func() {
			app.Spec.Components = []v1alpha1.Component{{Name: "api", Port: &v1alpha1.Port{ContainerPort: 3000}}}
		})
		rollOut(app)
		db := deploymentOf(app, "db")
		haveOldNames := HaveField("Spec.Template.Spec.HostAliases", db.Spec.Template.Spec.HostAliases)
		first := startPod(db.Spec.Template, exited("db", 3, 2))
		cluster.Await(db, Not(haveOldNames))
		cluster.Remove(first)
		operator.settle()
		cluster.Remove(crash(app, "db"))
		cluster.Await(db, haveOldNames)
		operator.settle()
		startPod(db.Spec.Template, exited("db", 3, 2))
		operator.settle()
		Expect(deploymentOf(app, "db")).To(haveOldNames)
	})

	It("stops nothing for an image whose name is invalid", func() {
		cluster.Edit(app, func() { app.Spec.Dependencies[0].Image = v2 })
		check := awaitJob(app, v2)
		startPod(check.Spec.Template, waiting(check.Spec.Template.Spec.Containers[0].Name, "InvalidImageName", "bad"))
		cluster.Await(app, HaveReason(v1alpha1.ReasonInvalidImage, "db: "), HaveField("Status.IdleSince", Not(BeNil())))
		Expect(deploymentOf(app, "db")).To(haveImage(v1))
	})

	It("is tried again after a full quota only for a visitor, so that the preview can sleep", func() {
		cluster.Edit(app, func() { app.Spec.Dependencies[0].Image = v2 })
		pullAndWrite()
		db := deploymentOf(app, "db")
		db.Status = appsv1.DeploymentStatus{ObservedGeneration: db.Generation, Conditions: []appsv1.DeploymentCondition{
			{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "exceeded quota: small, requested: cpu=2, used: cpu=1, limited: cpu=2"},
		}}
		Expect(cluster.Status().Update(ctx, db)).To(Succeed())
		cluster.Await(db, haveImage(v1))
		cluster.Complete(db)
		cluster.Await(app, HaveReason(v1alpha1.ReasonQuotaExceeded), HaveField("Status.IdleSince", Not(BeNil())))

		operator.clock.set(time.Now().Add(6 * time.Minute))
		poke(app)
		operator.settle()
		Expect(childrenOf[*batchv1.Job](app)).To(BeEmpty())
		cluster.Edit(app, func() { app.Annotations[v1alpha1.AnnotationAwakeUntil] = time.Now().UTC().Format(time.RFC3339) })
		pullAndWrite()
	})
})

var _ = It("An app that begins to stop first pulls ahead the image that it is already waiting for", func() {
	const v2 = "example.com/books:v2"
	app := running(Preview(namespace, "books"))
	cluster.Edit(app, func() { app.Spec.Image = v2 })
	deployment := deploymentOf(app, "app")
	cluster.Await(deployment, haveImage(v2))
	startPod(deployment.Spec.Template, waiting("app", "ErrImagePull", "not found"))
	cluster.Await(app, HaveReason(v1alpha1.ReasonWaitingForImage))

	cluster.Edit(app, func() { app.Spec.Rollout, app.Spec.Args = v1alpha1.RolloutStopFirst, []string{"serve"} })
	awaitJob(app, v2)
	Expect(deploymentOf(app, "app")).To(HaveField("Spec.Strategy.Type", appsv1.RollingUpdateDeploymentStrategyType))
})

var _ = It("A setup that was dropped runs again when it comes back", func() {
	shop := running(Shop(namespace, "shop"))
	setup := shop.Spec.Setup
	cluster.Edit(shop, func() { shop.Spec.Setup = nil })
	rollOut(shop)
	Eventually(childrenOf[*batchv1.Job]).WithArguments(shop).Should(BeEmpty())
	cluster.Edit(shop, func() { shop.Spec.Setup = setup })
	awaitJob(shop, string(shop.Spec.Image))
})
