package v1alpha1_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A stack", func() {
	DescribeTable("is refused, with the cause, for", func(spec, cause string) {
		Expect(apply(&v1alpha1.PreviewApp{}, "refused", "image: a, "+spec, client.DryRunAll)).To(MatchError(ContainSubstring(cause)))
	},
		Entry(nil, "volumes: [{name: a}]", "needs a size"),
		Entry(nil, "volumes: [{name: a, size: 1GB}]", "such as 1Gi"),
		Entry(nil, "volumes: [{name: db_data, size: 1Gi}]", "DNS label"),
		Entry(nil, "volumes: [{name: a, size: 1Gi}, {name: a, size: 2Gi}]", "duplicate"),
		Entry(nil, "volumes: [{name: a, medium: Memory, storageClassName: b}]", "scratch space has no"),
		Entry(nil, "mounts: [{volume: a, mountPath: b}]", "absolute path"),
		Entry(nil, "files: [{mountPath: /a, configMap: a, secret: b}]", "exactly one"),
		Entry(nil, "files: [{mountPath: /a, configMap: a, text: b}]", "exactly one"),
		Entry(nil, "files: [{mountPath: /a, base64: YQ==, entries: []}]", "exactly one"),
		Entry(nil, "files: [{mountPath: /a, secret: a, entries: []}]", "exactly one"),
		Entry(nil, "files: [{mountPath: /a, text: a, key: b}]", "key needs"),
		Entry(nil, "files: [{mountPath: /a, entries: [{path: b}]}]", "one of text and base64"),
		Entry(nil, "jobs: [{name: a}]", "needs an image, a command or args"),
		Entry(nil, "jobs: [{name: a, image: b, healthCommand: [c]}]", "done when it ends"),
		Entry(nil, "setup: {args: [a], healthCommand: [c]}", "done when it ends"),
		Entry(nil, "healthPath: /, healthCommand: [c]", "not both"),
		Entry(nil, "dependencies: [{name: a, image: a, runAsUser: 1, runAsImageUser: true}]", "not both"),
		Entry(nil, "hosts: [{name: a--b}]", "single inner dashes"),
		Entry(nil, "publicPaths: [/]", "set access to Public"),
		Entry(nil, "publicPaths: [/a/../b]", "dot segment"),
		Entry(nil, "publicPaths: ['/a/*']", "no wildcard"),
		Entry(nil, "aliases: [my_db]", "aliases[0]"),
		Entry(nil, "workingDir: srv", "absolute path"),
		Entry(nil, "resources: {limits: {cpu: -1}}", "number of cores"),
		Entry(nil, "resources: {limits: {memory: -1}}", "such as 256Mi"),
	)

	It("fits whole, with every list of workloads full", func() {
		list := func(count int, format string) string {
			items := make([]string, count)
			for i := range items {
				items[i] = fmt.Sprintf(format, i)
			}
			return "[" + strings.Join(items, ", ") + "]"
		}
		fields := "image: a, resources: {limits: {cpu: 1, memory: 1Gi}}, env: " + list(30, "{name: A%d, value: b}") + ", files: " + list(20, "{mountPath: /a%d, text: b}")
		spec := fields + ", publicPaths: [/.well-known/a], jobs: " + list(10, "{name: j%d, "+fields+"}") + ", dependencies: " + list(50, "{name: d%d, "+fields+"}") +
			", components: " + list(50, "{name: c%d, port: {containerPort: 1}, route: {path: /c%[1]d}, "+fields+"}")
		Expect(apply(&v1alpha1.PreviewApp{}, "large", spec, client.DryRunAll)).To(Succeed())
	})

	It("has volumes that may only grow, and scratch space that may shrink", func() {
		with := func(lasting, scratch string) error {
			return apply(&v1alpha1.PreviewApp{}, "volumes", "image: a, volumes: [{name: a, "+lasting+"}, {name: b, medium: Memory, size: "+scratch+"}]")
		}
		Expect(with("size: 1Gi", "2Mi")).To(Succeed())
		Expect(with("size: 2Gi, storageClassName: gp2", "1Mi")).To(Succeed())
		Expect(with("size: 1Gi, storageClassName: gp2", "1Mi")).To(MatchError(ContainSubstring("may only grow")))
		Expect(with("size: 2Gi", "1Mi")).To(MatchError(ContainSubstring("cannot change")))
	})

	It("keeps an empty after and an empty file through a Go program", func() {
		preview := Stack("default", "empty", `after: [], files: [{mountPath: /a, text: ""}, {mountPath: /b, entries: []}]`)
		want := preview.DeepCopy().Spec.Container
		Expect(cluster.Create(ctx, preview, client.DryRunAll)).To(Succeed())
		Expect(preview.Spec.Container).To(And(Equal(want), HaveField("After", Not(BeNil()))))
	})
})
