package grant_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/internal/spec/grant"
	. "neuralops.ca/preview-operator/test/harness"
)

func parse[T any](fields string) (value T) {
	ExpectWithOffset(1, yaml.UnmarshalStrict([]byte("{"+fields+"}"), &value)).To(Succeed())
	return value
}

const (
	whole   = "envFrom: [{secretRef: {name: keys}}]"
	oneKey  = "env: [{name: A, valueFrom: {secretKeyRef: {name: keys, key: a}}}]"
	oneFile = "files: [{mountPath: /a, secret: keys, key: a}]"
)

var _ = DescribeTable("A stored preview, and a pod from before,", func(sourceSpec, stored string, kept bool) {
	source := &v1alpha1.PreviewSource{Spec: parse[v1alpha1.PreviewSourceSpec](sourceSpec)}
	preview := &v1alpha1.PreviewApp{ObjectMeta: Meta("ns", "shop"), Spec: parse[v1alpha1.PreviewAppSpec]("image: shop, access: Private, " + stored)}
	preview.Annotations = map[string]string{v1alpha1.AnnotationServices: grant.Services{"app": "web", "app-2": "app"}.String()}
	granted, spec := grant.Of(source, preview), preview.Spec.AppSpec.DeepCopy()
	if granted.Impose(spec); kept {
		Expect(*spec).To(Equal(preview.Spec.AppSpec))
	} else {
		Expect(workload.References(spec)).NotTo(ContainElement(workload.References(preview.AppSpec())[0]))
	}
	renderer := render.New(preview, Must(settings.Parse(func(string) string { return "" }, "ns")))
	deployment, _ := renderer.Deployment(renderer.Workloads[0])
	pod := &deployment.Spec.Template.Spec
	Expect(granted.AllowsPod("app", pod, workload.References(preview.AppSpec()))).To(Equal(kept))
},
	Entry("keep what from names", "from: {"+whole+"}", whole+","+oneKey+","+oneFile, true),
	Entry("keep their own generated values", "from: {}", "generatedSecrets: [A], files: [{mountPath: /a, text: a}]", true),
	Entry("lose an envFrom that from drops", "from: {}", whole, false),
	Entry("lose a variable", "from: {}", oneKey, false),
	Entry("lose a file", "from: {}", oneFile, false),
	Entry("lose a Secret that is left only for pulling", "from: {imagePullSecrets: [{name: keys}]}", oneKey, false),
	Entry("lose what the template gives only to a check", "template: {checks: [{name: e2e, "+whole+"}]}", whole, false),
	Entry("lose a ServiceAccount", "from: {}", "serviceAccountName: runner", false),
	Entry("lose a pull Secret", "from: {}", "imagePullSecrets: [{name: registry}]", false),
	Entry("keep all keys for a service that is listed", "from: {envFrom: [{secretRef: {name: keys}, services: [web]}]}", whole, true),
	Entry("lose all keys where another service is listed", "from: {envFrom: [{secretRef: {name: keys}, services: [app]}]}", whole, false),
	Entry("keep one key where no service is listed", "from: {envFrom: [{secretRef: {name: keys}, services: []}]}", oneKey+","+oneFile, true),
	Entry("keep what the template reads", "template: {"+oneKey+"}", oneKey, true),
	Entry("lose all keys where the template reads one", "template: {"+oneKey+"}", whole, false),
	Entry("lose what the template gives only to another workload", "template: {components: [{name: worker, "+whole+"}]}", whole, false),
)

var _ = It("gives a check the source's Secrets as it does a job, and takes them back", func() {
	source := &v1alpha1.PreviewSource{Spec: parse[v1alpha1.PreviewSourceSpec]("from: {envFrom: [{secretRef: {name: keys}, services: [listed]}]}")}
	preview := &v1alpha1.PreviewApp{Spec: parse[v1alpha1.PreviewAppSpec]("checks: [{name: listed, image: a}, {name: other, image: a, " + whole + "}]")}
	Expect(grant.Of(source, preview).CheckManifest(&preview.Spec)).To(MatchError(ContainSubstring("spec.checks[other].envFrom")))
	grant.AddEnvFrom(source.Spec.From, preview.AppSpec())
	grant.Of(source, preview).Impose(preview.AppSpec())
	Expect(preview.Spec.Checks).To(HaveExactElements(HaveField("EnvFrom", HaveLen(1)), HaveField("EnvFrom", BeEmpty())))
})

var _ = DescribeTable("A stored preview gets its source's access", func(sourceSpec, wanted string) {
	preview := &v1alpha1.PreviewApp{Spec: parse[v1alpha1.PreviewAppSpec]("access: Public, publicPaths: [/a, /b], sleepAfterSeconds: 60")}
	grant.Of(&v1alpha1.PreviewSource{Spec: parse[v1alpha1.PreviewSourceSpec](sourceSpec)}, preview).Impose(preview.AppSpec())
	Expect(preview.Spec).To(Equal(parse[v1alpha1.PreviewAppSpec](wanted)))
},
	Entry("from its files' grant", "from: {}", "access: Private, sleepAfterSeconds: 60"),
	Entry("from its template", "template: {publicPaths: [/b]}", "access: Private, publicPaths: [/b], sleepAfterSeconds: 60"),
	Entry("and stays awake without a URL", "from: {access: None}", "access: None"),
)

var _ = DescribeTable("A stored preview's access is narrowed, and never widened", func(granted, stored, wanted v1alpha1.Access) {
	source := &v1alpha1.PreviewSource{Spec: v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{Access: granted}}}
	preview := &v1alpha1.PreviewApp{Spec: v1alpha1.PreviewAppSpec{AppSpec: v1alpha1.AppSpec{Access: stored}}}
	Expect(grant.Narrow(source, preview).Spec.Access).To(Equal(wanted))
},
	Entry(nil, v1alpha1.AccessPrivate, v1alpha1.AccessPublic, v1alpha1.AccessPrivate),
	Entry(nil, v1alpha1.AccessNone, v1alpha1.AccessPrivate, v1alpha1.AccessNone),
	Entry(nil, v1alpha1.AccessPublic, v1alpha1.AccessPrivate, v1alpha1.AccessPrivate),
	Entry(nil, v1alpha1.AccessPrivate, v1alpha1.AccessNone, v1alpha1.AccessNone),
)
