package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

func childrenOf[T client.Object](app v1alpha1.App) (found []T) {
	for _, child := range cluster.Children(app) {
		if typed, is := child.(T); is {
			found = append(found, typed)
		}
	}
	return found
}

func generations(app v1alpha1.App) map[string]int64 {
	all := map[string]int64{}
	for _, deployment := range childrenOf[*appsv1.Deployment](app) {
		all[deployment.Labels[v1alpha1.LabelWorkload]] = deployment.Generation
	}
	return all
}

func configMapNames(app v1alpha1.App) (names []string) {
	for _, configMap := range childrenOf[*corev1.ConfigMap](app) {
		names = append(names, configMap.Name)
	}
	return names
}

// rolled makes a change, and lists the workloads whose Deployments it has changed.
func rolled(app v1alpha1.App, change func()) (labels []string) {
	GinkgoHelper()
	before := generations(app)
	cluster.Edit(app, change)
	rollOut(app)
	operator.settle()
	for label, generation := range generations(app) {
		if before[label] != 0 && before[label] != generation {
			labels = append(labels, label)
		}
	}
	return labels
}

var _ = Describe("A stack", func() {
	var blog *v1alpha1.PreviewApp
	BeforeEach(func() { blog = Blog(namespace) })

	It("has pods that the restricted level admits, makes no request at rest, and is gone whole at expiry", func() {
		blog.Spec.Components[1].AnyPort = true
		running(blog)
		Expect(blog.Status.URLs).To(HaveExactElements(
			v1alpha1.HostURL{Name: "mail", URL: "http://mail--blog.localhost:8080"}, v1alpha1.HostURL{Name: "adminer", URL: "http://adminer--blog.localhost:8080"}))
		Expect(configMapNames(blog)).To(HaveLen(3), "heirs share the app's")
		for _, deployment := range childrenOf[*appsv1.Deployment](blog) {
			startPod(deployment.Spec.Template)
		}
		mark := operator.settle()
		operator.restart()
		operator.settle()
		Expect(operator.Work(mark)).To(BeEmpty())
		reachDeadline(blog)
		awaitExpired(blog)
		Expect(blog.Status.URLs).To(HaveLen(2), "so that their links explain")
	})

	It("keeps the version that runs when the next spec has a mistake, and names that", func() {
		before := generations(running(blog))
		cluster.Edit(blog, func() {
			blog.Spec.Image, blog.Spec.Hosts[0].Workload, blog.Spec.Dependencies[0].After = "wordpress:7", "mial", []string{"install"}
		})
		cluster.Await(blog, HaveReason(v1alpha1.ReasonInvalidSpec, "install after db after install"))
		poke(blog)
		operator.settle()
		cluster.Await(blog, HaveReason(v1alpha1.ReasonInvalidSpec), HaveField("Status.HostRoutes", HaveLen(2)))
		Expect(generations(blog)).To(Equal(before))
	})

	It("lets no mistake put a cache to sleep, or keep a database from it", func() {
		preview := running(Stack(namespace, "cached", `sleepAfterSeconds: 600, after: [cache, db], volumes: [{name: rows, size: 1Gi}],
			dependencies: [{name: cache, image: c}, {name: db, image: d, mounts: [{volume: rows, mountPath: /rows}]}]`))
		cluster.Edit(preview, func() {
			preview.Spec.Dependencies[0].After, preview.Spec.Dependencies[1].Mounts[0].Volume = []string{"app"}, "rwos"
		})
		cluster.Await(preview, HaveReason(v1alpha1.ReasonInvalidSpec), HaveField("Status.IdleSince", Not(BeNil())))
		operator.clock.set(time.Now().Add(11 * time.Minute))
		poke(preview)
		remainAt(0, preview, "app", "db")
		remainAt(1, preview, "cache")
	})

	It("gives a crashing dependency the names that it lacks, and comes to rest while it may not roll", func() {
		preview := running(Stack(namespace, "proxied", "dependencies: [{name: proxy, image: p}]"))
		crash(preview, "proxy")
		cluster.Edit(preview, func() { preview.Spec.Aliases, preview.Spec.Image = []v1alpha1.ObjectName{"web"}, "Upper/Case" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonInvalidImage))
		operator.settle()
		cluster.Edit(preview, func() { preview.Spec.Image = Image })
		cluster.Await(deploymentOf(preview, "proxy"), HaveField("Spec.Template.Spec.HostAliases", ConsistOf(HaveField("Hostnames", ContainElement("web")))))
	})

	It("lets a renamed job start only once the old one's pod has gone", func() {
		preview := Stack(namespace, "renamed", "setup: {args: [migrate]}")
		cluster.Add(preview)
		old := awaitJob(preview, Image)
		finish := terminate(startPod(old.Spec.Template, up("setup")))
		cluster.Edit(preview, func() {
			preview.Spec.Setup, preview.Spec.Jobs = nil, []v1alpha1.Job{{Name: "migrate", Container: *preview.Spec.Setup}}
		})
		cluster.AwaitGone(old)
		operator.settle()
		Expect(jobsCreated()).To(HaveLen(1))
		finish()
		Eventually(jobsCreated).Should(HaveLen(2))
	})

	Describe("with inline files", func() {
		setIni := func(text string) func() { return func() { blog.Spec.Files[0].Text = &text } }

		It("rolls only what mounts a changed one, and keeps the old ConfigMap while a pod has it", func() {
			blog.Spec.Rollout, blog.Spec.Components[0].Rollout = v1alpha1.RolloutOverlap, v1alpha1.RolloutOverlap
			old := deploymentOf(running(blog), "app").Spec.Template
			finish := terminate(startPod(old, up("app")))
			Expect(rolled(blog, setIni("new"))).To(ConsistOf("app", "worker"))
			Expect(configMapNames(blog)).To(HaveLen(4))
			finish()
			Eventually(configMapNames).WithArguments(blog).Should(And(HaveLen(3), Not(ContainElement(old.Spec.Volumes[0].ConfigMap.Name))))
			Expect(jobsCreated()).To(HaveLen(1))
		})

		It("keeps those of the last ready version, but not of each try that never became ready", func() {
			ready := configMapNames(running(blog))
			for _, text := range []string{"a", "b", "c"} {
				cluster.Edit(blog, setIni(text))
				cluster.Await(blog, HaveField("Status.ObservedGeneration", blog.Generation))
			}
			operator.settle()
			Expect(configMapNames(blog)).To(And(HaveLen(4), ContainElements(ready)))
		})

		It("restores a deleted ConfigMap", func() {
			names := configMapNames(running(blog))
			cluster.Remove(&corev1.ConfigMap{ObjectMeta: Meta(namespace, names[0])})
			awaitEvent(blog, corev1.EventTypeNormal, "Repaired")
			Expect(configMapNames(blog)).To(Equal(names))
		})
	})

	It("names a missing key, and makes no pod while it is", func() {
		configMap := &corev1.ConfigMap{ObjectMeta: Meta(namespace, "php"), Data: map[string]string{"other": ""}}
		preview := Stack(namespace, "keyed", "files: [{mountPath: /php.ini, configMap: php, key: php.ini}]")
		cluster.Add(configMap, preview)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonConfigMissing, "ConfigMap php has no key php.ini"))
		cluster.Edit(configMap, func() { configMap.Data["php.ini"] = "" })
		rollOut(preview)
		cluster.Edit(configMap, func() { configMap.Data = nil })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonConfigMissing))
		cluster.Edit(preview, func() { preview.Spec.Replicas = 2 })
		remainAt(1, preview, "app")
	})

	It("restarts no dependency for a new workload, host or alias, unless it calls that", func() {
		blog.Spec.Dependencies[1].Env = append(blog.Spec.Dependencies[1].Env, v1alpha1.EnvVar{Name: "MP_WEBHOOK_URL", Value: "http://hooks/"})
		running(blog)
		more := Stack(namespace, "", `dependencies: [{name: cache, image: c, port: {containerPort: 1}}, {name: any, image: c, anyPort: true}],
			components: [{name: api, port: {containerPort: 1}}], hosts: [{name: api, workload: api}, {name: stats, workload: db, port: 9104}]`).Spec
		Expect(rolled(blog, func() {
			blog.Spec.Dependencies, blog.Spec.Components = append(blog.Spec.Dependencies, more.Dependencies...), append(blog.Spec.Components, more.Components...)
			blog.Spec.Hosts, blog.Spec.Aliases = append(blog.Spec.Hosts, more.Hosts...), []v1alpha1.ObjectName{"wordpress"}
		})).To(ConsistOf("app", "worker", "adminer"))
		Expect(rolled(blog, func() { blog.Spec.Components = blog.Spec.Components[:1]; blog.Spec.Hosts = nil })).To(ConsistOf("app", "worker"))
		Expect(rolled(blog, func() { blog.Spec.Aliases = []v1alpha1.ObjectName{"hooks"} })).To(ConsistOf("app", "worker", "mail"))
	})

	It("undoes an edit to a dependency's names", func() {
		db := deploymentOf(running(blog), "db")
		aliases := db.Spec.Template.Spec.HostAliases
		cluster.Edit(db, func() {
			db.Spec.Template.Spec.HostAliases = append(db.Spec.Template.Spec.HostAliases, corev1.HostAlias{IP: "192.0.2.1", Hostnames: []string{"planted"}})
		})
		cluster.Await(db, HaveField("Spec.Template.Spec.HostAliases", aliases))
	})

	It("stops a renamed dependency before its successor opens their volume", func() {
		old := deploymentOf(running(blog), "db")
		pod := startPod(old.Spec.Template, up("db"))
		cluster.Edit(blog, func() { blog.Spec.Dependencies[0].Name, blog.Spec.Jobs[0].After = "mariadb", nil })
		cluster.Await(old, haveReplicas(0))
		cluster.Complete(old)
		finish := terminate(pod)
		remainAt(0, blog, "mariadb", "db")
		cluster.Await(blog, HaveReason(v1alpha1.ReasonRollingOut, "mariadb: waiting for an earlier writer of its volume"))
		finish()
		remainAt(1, blog, "mariadb")
		remainAt(0, blog, "db")
		rollOut(blog)
		cluster.AwaitGone(old)
		Expect(childrenOf[*corev1.PersistentVolumeClaim](blog)).To(HaveLen(3))
	})

	It("keeps a volume that the spec drops, and says when one has been deleted", func() {
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: Meta(namespace, render.VolumeName(running(blog), blog.Spec.Volumes[1]))}
		rolled(blog, func() { blog.Spec.Volumes, blog.Spec.Mounts = blog.Spec.Volumes[1:], nil })
		Expect(childrenOf[*corev1.PersistentVolumeClaim](blog)).To(HaveLen(3))
		cluster.Remove(claim)
		cluster.Await(blog, HaveReason(v1alpha1.ReasonDataLost, "db: ", claim.Name))
	})

	It("runs each job in its turn, once for each image of its own or change to its fields", func() {
		preview := Stack(namespace, "jobs", "jobs: [{name: migrate, args: [m]}, {name: seed, image: seed, after: [app]}]")
		cluster.Add(preview)
		cluster.Complete(awaitJob(preview, Image))
		app := deploymentOf(preview, "app")
		operator.settle()
		Expect(jobsCreated()).To(HaveLen(1))
		cluster.Complete(app)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonSettingUp, "seed: "))
		rollOut(preview)
		for _, job := range childrenOf[*batchv1.Job](preview) {
			cluster.Remove(job)
		}
		operator.restart()
		rolled(preview, func() { preview.Spec.Jobs[1].After = []string{"migrate"} })
		Expect(jobsCreated()).To(HaveLen(2))
		rolled(preview, func() { preview.Spec.Image = "shop:2" })
		Expect(jobsCreated()).To(HaveLen(3))
		rolled(preview, func() {
			preview.Spec.Jobs = preview.Spec.Jobs[1:]
			preview.Spec.Jobs[0].After, preview.Spec.Jobs[0].Args = nil, []string{"more"}
		})
		Expect(childrenOf[*batchv1.Job](preview)).To(ConsistOf(haveImage("seed")))
	})

	It("holds its rollout while a Service would hide an anyPort workload", func() {
		operator.restart("PREVIEW_CLUSTER_DOMAIN", "k8s.example")
		preview := running(Stack(namespace, "any", "dependencies: [{name: db, image: db, anyPort: true}]"))
		Expect(deploymentOf(preview, "app").Spec.Template.Spec.DNSConfig.Searches).To(ConsistOf(render.PodsName(preview) + "." + namespace + ".svc.k8s.example"))
		foreign := &corev1.Service{ObjectMeta: Meta(namespace, "db"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 1}}}}
		cluster.Add(foreign)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNameConflict, "a Service named db", "spec.dependencies[db].anyPort"))
		cluster.Edit(preview, func() { preview.Spec.Image = "shop:2" })
		operator.settle()
		Expect(deploymentOf(preview, "app")).To(haveImage(Image))
		cluster.Remove(foreign)
		rollOut(preview)
	})

	It("keeps a host on the workload that is being replaced, and closes a dropped one at once", func() {
		running(blog)
		cluster.Edit(blog, func() {
			blog.Spec.Components[1].Name, blog.Spec.Hosts = "sql", []v1alpha1.Host{{Name: "adminer", Workload: "sql"}}
		})
		cluster.Await(blog, HaveField("Status.Phase", v1alpha1.PhaseProvisioning), HaveField("Status.HostRoutes", ConsistOf(HaveField("ServiceName", HaveSuffix("-adminer")))))
		rollOut(blog)
		cluster.Await(blog, HaveField("Status.HostRoutes", ConsistOf(HaveField("ServiceName", HaveSuffix("-sql")))))
	})

	It("runs as a WebApp too", func() {
		webApp := running(&v1alpha1.WebApp{ObjectMeta: Meta(namespace, "main"), Spec: v1alpha1.WebAppSpec{AppSpec: blog.Spec.AppSpec}})
		Expect(webApp.Status.URLs).To(ContainElement(HaveField("URL", "http://mail--main--app.localhost:8080")))
	})
})
