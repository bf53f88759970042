package render_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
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

	It("replaces no files in a volume that a workload mounts", func() {
		Expect(work(podOf(helped(withVolumes(filledSite + check))))).To(ConsistOf("tests Fill volume-site/data for e2e" + v1alpha1.CheckSuffix))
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
