package manager_test

import (
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("What a PreviewSource grants", func() {
	const manifest = `{apiVersion: platform.neuralops.ca/v1alpha1, kind: PreviewApp, spec: {image: "shop:{{sha}}",
  env: [{name: A, valueFrom: {secretKeyRef: {name: keys, key: A}}}], files: [{mountPath: /keys, secret: keys}]}}`
	var (
		preview *v1alpha1.PreviewApp
		keys    *corev1.Secret
		whole   = v1alpha1.EnvFromSource{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}
	)
	push := func(content string) { server.Commit(1, fstest.MapFS{"app.yaml": {Data: []byte(content)}}) }
	names := func(matcher OmegaMatcher) OmegaMatcher {
		return HaveField("AppSpec()", WithTransform(workload.References, matcher))
	}
	BeforeEach(func() {
		prepareSource()
		server.Open(change.Change{Branch: "b"})
		push(manifest)
		preview, keys = Preview(namespace, "shop-pr-1"), &corev1.Secret{ObjectMeta: Meta(namespace, "keys"), StringData: map[string]string{"A": "hush"}}
		keys.Labels = map[string]string{v1alpha1.LabelUsable: "true"}
		source.Spec.Template = v1alpha1.PreviewTemplate{}
		source.Spec.From = &v1alpha1.From{Files: []string{"app.yaml"}, Access: v1alpha1.AccessPublic, EnvFrom: []v1alpha1.SourceEnvFrom{{EnvFromSource: whole}}}
	})
	start := func() {
		cluster.Add(keys, forgeSecret, source)
		cluster.Await(preview, HaveField("Spec.Access", v1alpha1.AccessPublic), names(Not(BeEmpty())))
	}
	forgeIsDown := func() { intercept(reply(502, "")) }

	DescribeTable("is taken back at once", func(trouble func()) {
		start()
		trouble()
		cluster.Edit(source, func() { source.Spec.From.Access, source.Spec.From.EnvFrom = v1alpha1.AccessPrivate, nil })
		// This is less than a call to the forge may take.
		Eventually(func() (*v1alpha1.PreviewApp, error) { return preview, cluster.Refresh(preview) }, 15*time.Second).Should(
			And(HaveField("Spec.Access", v1alpha1.AccessPrivate), names(BeEmpty())))
	},
		Entry("while the forge is down", forgeIsDown),
		Entry("while a poll hangs", func() {
			rest()
			hang(pathHas("/"))
			before := server.Snapshot().Received
			cluster.Edit(source, func() { source.Spec.IntervalSeconds = 10 })
			Eventually(server.Snapshot).Should(HaveField("Received", BeNumerically(">", before)))
		}),
		Entry("while the newest commit has a fault", func() { push("broken: [") }),
		Entry("while the source has no credentials", func() { cluster.Remove(forgeSecret) }),
		Entry("while the source has a mistake", func() { cluster.Edit(source, func() { source.Spec.Filter.Paths = []string{"/src"} }) }),
	)

	It("is taken back from a template's previews while the forge is down, and given again once it is back", func() {
		template := v1alpha1.AppSpec{Image: "shop:{{sha}}", Access: v1alpha1.AccessPublic, Container: v1alpha1.Container{EnvFrom: []v1alpha1.EnvFromSource{whole}}}
		source.Spec.From, source.Spec.Template.AppSpec = nil, *template.DeepCopy()
		start()
		forgeIsDown()
		cluster.Edit(source, func() { source.Spec.Template.Access, source.Spec.Template.EnvFrom = v1alpha1.AccessPrivate, nil })
		cluster.Await(preview, HaveField("Spec.Access", v1alpha1.AccessPrivate), names(BeEmpty()))
		cluster.Edit(source, func() { source.Spec.Template.AppSpec = template })
		intercept(nil)
		poll()
		cluster.Await(preview, HaveField("Spec.EnvFrom", ConsistOf(whole)))
	})

	It("reaches a Compose file by its keys, which are followed as they change", func() {
		push("services: {web: {image: web, ports: ['80:80'], environment: {KEY: '${B:-unset}'}}}")
		keys.Labels = nil
		cluster.Add(keys, forgeSecret, source)
		cluster.Await(source, haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonNotAllowed, "Secret keys"), listed(1, HaveField("Skipped", v1alpha1.SkipRefused)))
		Expect(previews()).To(BeEmpty())
		cluster.Edit(keys, func() { keys.Labels = map[string]string{v1alpha1.LabelUsable: "true"} })
		cluster.Await(preview, HaveField("Spec.Env", ConsistOf(HaveField("Value", "unset"))))
		cluster.Edit(keys, func() { keys.Data["B"] = []byte("hush") })
		cluster.Await(preview, HaveField("Spec.Env", ConsistOf(HaveField("ValueFrom", HaveValue(HaveField("SecretKeyRef.Key", "B"))))))
	})
})
