package manager_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("Own URLs", func() {
	const stack = "hosts: [{name: api, workload: app}], dependencies: [{name: cache, image: redis, port: {containerPort: 6379}, runAsUser: 1}]"
	routerService := func() *corev1.Service { return &corev1.Service{ObjectMeta: Meta(namespace, v1alpha1.OwnURLsName)} }
	havePort := func(port int) OmegaMatcher {
		return HaveField("Spec.Ports", ConsistOf(HaveField("Port", BeEquivalentTo(port))))
	}

	It("lead an app's pods to a Service on the base URL's port, and restart no dependency", func() {
		preview := running(Stack(namespace, "shop", stack))
		Expect(cluster.Refresh(routerService())).To(MatchError(ContainSubstring("not found")))
		cache := deploymentOf(preview, "cache")
		cluster.Edit(preview, func() { preview.Spec.CallsOwnURL = true })
		service := existing(routerService())
		Expect(service).To(havePort(8080))
		cluster.Await(deploymentOf(preview, "app"), HaveField("Spec.Template.Spec.HostAliases",
			ContainElement(corev1.HostAlias{IP: service.Spec.ClusterIP, Hostnames: []string{"shop.localhost", "api--shop.localhost"}})))
		rollOut(preview)
		Expect(deploymentOf(preview, "cache").Generation).To(Equal(cache.Generation))
	})

	It("keep their address through a deletion and a new base URL, and cost a second app no request", func() {
		running(Stack(namespace, "shop", "callsOwnURL: true"))
		service := existing(routerService())
		address, uid := HaveField("Spec.ClusterIP", service.Spec.ClusterIP), service.UID
		cluster.Remove(service)
		cluster.Await(service, address, Not(HaveField("UID", uid)))
		callsFor := func(preview *v1alpha1.PreviewApp) []Call {
			mark := operator.settle()
			running(preview)
			return operator.Since(mark, func(call Call) bool { return call.Resource == "services" })
		}
		Expect(callsFor(Stack(namespace, "blog", "callsOwnURL: true"))).To(Equal(callsFor(Preview(namespace, "plain"))))
		operator.restart("PREVIEW_BASE_URL", "http://preview.example.com")
		cluster.Await(service, address, havePort(80))
	})

	It("restart no pod when a new manager cannot update their Service", func() {
		preview := running(Stack(namespace, "shop", "callsOwnURL: true"))
		before, service := deploymentOf(preview, "app"), existing(routerService())
		operator.Inject(failingUpdates("services"))
		cluster.Edit(service, func() { service.Spec.Ports[0].Port = 1 })
		operator.restart()
		poke(preview)
		Eventually(operator.Since).WithArguments(operator.Mark(), func(call Call) bool { return call.Resource == "services" }).ShouldNot(BeEmpty())
		operator.Inject(nil)
		cluster.Await(service, havePort(8080))
		operator.settle()
		Expect(deploymentOf(preview, "app").Generation).To(Equal(before.Generation))
	})

	It("need the certificate under https, of which the router gets a copy", func() {
		const base = "https://preview.example.com"
		operator.restart("PREVIEW_BASE_URL", base)
		preview := running(Stack(namespace, "shop", "callsOwnURL: true"))
		Expect(deploymentOf(preview, "app").Spec.Template.Spec.HostAliases).To(BeEmpty())

		original, copied := TLSSecret(namespace, "wildcard", "*.preview.example.com"), &corev1.Secret{ObjectMeta: Meta(namespace, v1alpha1.OwnURLsName)}
		cluster.Add(original)
		operator.restart("PREVIEW_BASE_URL", base, "PREVIEW_TLS_SECRET", "wildcard")
		cluster.Await(routerService(), havePort(443))
		cluster.Await(copied, HaveField("Data", original.Data))
		renewed := TLSSecret(namespace, "wildcard", "*.preview.example.com").Data
		cluster.Edit(original, func() { original.Data = renewed })
		cluster.Await(copied, HaveField("Data", renewed))

		cluster.Edit(copied, func() { copied.Labels[v1alpha1.LabelUsable] = "true" })
		cluster.Edit(preview, func() {
			preview.Spec.EnvFrom = []v1alpha1.EnvFromSource{{SecretRef: &v1alpha1.ConfigReference{Name: v1alpha1.OwnURLsName}}}
		})
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed))

		operator.restart("PREVIEW_BASE_URL", base, "PREVIEW_TLS_SECRET", "")
		cluster.AwaitGone(copied)
	})
})
