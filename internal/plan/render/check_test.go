package render_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A check", func() {
	const check = ", checks: [{name: e2e, image: tests, runAsUser: 0, " + filledSite + "}]"
	podOf := func(r render.Renderer) corev1.PodSpec {
		job, _ := r.Check(r.Checks[0], "job")
		return job.Spec.Template.Spec
	}

	DescribeTable("changes no other pod", func(fields string) {
		with, without := helped(withVolumes(fields+check)), helped(withVolumes(fields))
		with.Settings.RouterAddress = "192.0.2.1"
		for _, w := range without.Workloads {
			Expect(templateOf(with, w.Name)).To(Equal(templateOf(without, w.Name)))
		}
	}, Entry(nil, readsSite), Entry(nil, filledSite), Entry(nil, "dependencies: [{name: db, image: db, storage: {mountPath: /db, size: 1Gi}, "+readsSite+"}]"))

	It("leaves a volume to the workload whose image has filled it", func() {
		Expect(tasksOf(podOf(helped(withVolumes(filledSite + check))).InitContainers[1])).To(ConsistOf(HaveField("Rivals", ConsistOf("app"))))
	})

	It("replaces none of a workload's files with its image's, not even at its first run", func() {
		const follows = filledSite + ", files: [{mountPath: /site, fromImage: {path: /site}}]"
		pod := podOf(helped(withVolumes(follows + ", checks: [{name: e2e, image: tests, runAsUser: 0, " + follows + "}]")))
		Expect(tasksOf(pod.InitContainers[1])).To(ConsistOf(And(HaveField("OnlyFirst", true), HaveField("Rivals", BeEmpty()))))
	})

	DescribeTable("gets each commit's tests in a volume that it shares", func(mount, files, want string) {
		fields := boundSite + ", checks: [{name: e2e, image: tests, runAsUser: 0, mounts: [{volume: site, mountPath: /e2e" + mount + "}], files: [{mountPath: /e2e, copy: Writable, " + files + "}]}]"
		Expect(work(podOf(helped(withVolumes(fields))))).To(ConsistOf(want))
	},
		Entry("from the spec", ", subPath: e2e", "entries: [{path: a, text: b}]", "operator Copy volume-site/data/e2e"),
		Entry("from its image", ", subPath: e2e", "fromImage: {path: /e2e}", "tests Copy volume-site/data/e2e"),
		Entry("into the folder that a workload has too", "", "fromImage: {image: folder, path: /files}", "folder Copy volume-site/data"),
	)

	It("goes to the node of a volume that it shares, whatever others it has", func() {
		app := Stack("ns", "shop", "volumes: [{name: reports, size: 1Gi}, {name: site, size: 1Gi}], "+readsSite+
			", checks: [{name: e2e, image: tests, mounts: [{volume: reports, mountPath: /a}, {volume: site, mountPath: /b}]}]")
		beside := func(pod corev1.PodSpec) []corev1.PodAffinityTerm {
			return pod.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
		}
		Expect(beside(podOf(helped(app)))).To(Equal(beside(templateOf(helped(app), "app").Spec)))
	})

	It("fills a volume of its own", func() {
		Expect(work(podOf(helped(withVolumes("args: [a]" + check))))).To(ConsistOf("tests Fill volume-site/data"))
	})
})

var _ = DescribeTable("An architecture places a workload, its heirs and its image checks", func(selector map[string]string, want string) {
	r := helped(withVolumes("architecture: amd64, components: [{name: heir}, {name: other, image: other}]"))
	r.Settings.NodeSelector = selector
	for _, pod := range []corev1.PodTemplateSpec{
		templateOf(r, "app"), templateOf(r, "heir"), r.NewImageCheck(workload.All(r.App.AppSpec())[0]).Spec.Template, r.ImageCheck([]string{"own", "other"}).Spec.Template,
	} {
		Expect(pod.Spec.NodeSelector).To(HaveKeyWithValue(corev1.LabelArchStable, want))
	}
	Expect(templateOf(r, "other").Spec.NodeSelector).To(Equal(selector))
},
	Entry("beside the administrator's selector", map[string]string{"pool": "previews"}, "amd64"),
	Entry("unless that names another", map[string]string{corev1.LabelArchStable: "arm64"}, "arm64"),
)
