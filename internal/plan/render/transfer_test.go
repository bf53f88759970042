package render_test

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/archive"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("The pods of a snapshot", func() {
	const (
		volumes = "image: own, volumes: [{name: a, size: 1Gi}, {name: b, size: 1Gi}, {name: c, size: 1Gi}, {name: tmp, medium: Memory}], "
		db      = "dependencies: [{name: db, image: postgres, port: {containerPort: 5432}, runAsUser: 999, storage: {mountPath: /data, size: 1Gi}"
	)
	snapshot := &v1alpha1.PreviewSnapshot{ObjectMeta: metav1.ObjectMeta{Name: "seeded", UID: "0123456789"}}
	save := v1alpha1.SaveStatus{Snapshot: "seeded", UID: "0123456789", StoppedAt: &metav1.Time{Time: time.Unix(7, 0)}}
	restore := v1alpha1.RestoreStatus{Snapshot: "seeded", UID: "0123456789"}
	rendererFor := func(fields string) render.Renderer { return helped(Stack("ns", "shop", volumes+fields)) }
	// summary gives each Job's fsGroup, and each of its containers' image, user and volumes.
	summary := func(jobs []*batchv1.Job) (lines []string) {
		for _, job := range jobs {
			pod := job.Spec.Template.Spec
			line := fmt.Sprint(*pod.SecurityContext.FSGroup)
			for _, c := range pod.Containers {
				line += fmt.Sprintf("; %s as %d: %s", c.Image, ptr.Deref(c.SecurityContext.RunAsUser, -1), strings.Join(c.Args, " "))
			}
			lines = append(lines, line)
		}
		return lines
	}

	DescribeTable("keep together the volumes that are mounted together, and act as their writers", func(fields string, want ...string) {
		r := rendererFor(fields)
		Expect(summary(r.RestoreJobs(restore, r.DataVolumes()))).To(Equal(want))
	},
		Entry("with an image's own user", "mounts: [{volume: a, mountPath: /a}, {volume: b, mountPath: /b}], "+db+"}]",
			"1000; own as -1: volume.a volume.b", "1000; operator as -1: volume.c", "999; operator as 999: storage.db"),
		Entry("as root where the app may be", "runAsUser: 0, mounts: [{volume: a, mountPath: /a}], "+db+", mounts: [{volume: b, mountPath: /b}, {volume: c, mountPath: /c}]}]",
			"1000; operator as 0: volume.a", "999; operator as 0: volume.b volume.c storage.db"),
		Entry("along a chain of mounts", "runAsUser: 7, mounts: [{volume: a, mountPath: /a}, {volume: b, mountPath: /b}, {volume: c, mountPath: /c, readOnly: true}], "+
			"jobs: [{name: seed, image: seed, runAsUser: 8, mounts: [{volume: a, mountPath: /a}, {volume: c, mountPath: /c}]}], "+db+", mounts: [{volume: b, mountPath: /b}]}]",
			"1000; operator as 7: volume.a; operator as 999: volume.b storage.db; operator as 8: volume.c"),
	)

	It("keep two volumes together that are joined by one which the snapshot lacks", func() {
		r := rendererFor("runAsUser: 7, mounts: [{volume: a, mountPath: /a}, {volume: b, mountPath: /b}], " + db + ", mounts: [{volume: b, mountPath: /b}]}]")
		all := r.DataVolumes()
		Expect(summary(r.RestoreJobs(restore, []render.DataVolume{all[0], all[3]}))).To(ConsistOf("1000; operator as 7: volume.a; operator as 999: storage.db"))
		Expect(r.RestoreJobs(restore, nil)).To(BeEmpty())
	})

	It("cannot change what they save", func() {
		r := rendererFor(db + "}]")
		pod := r.SaveJobs(save, r.DataVolumes()[3:])[0].Spec.Template.Spec
		Expect(pod.SecurityContext).To(And(HaveField("FSGroup", BeNil()), HaveField("SupplementalGroups", ConsistOf(int64(999)))))
		Expect(pod.Volumes).To(ConsistOf(HaveField("PersistentVolumeClaim.ReadOnly", true)))
		Expect(pod.Containers[0].VolumeMounts).To(ConsistOf(HaveField("ReadOnly", true)))
	})

	It("are new for each moment", func() {
		r, later := rendererFor(db+"}]"), save
		later.StoppedAt = &metav1.Time{Time: time.Unix(8, 0)}
		Expect(r.SaveJobs(later, r.DataVolumes())[0].Name).NotTo(Equal(r.SaveJobs(save, r.DataVolumes())[0].Name))
	})

	It("run only the operator's program in a preview's image", func() {
		r := rendererFor("mounts: [{volume: a, mountPath: /a}], env: [{name: A, value: b}]")
		pod := r.RestoreJobs(restore, r.DataVolumes())[0].Spec.Template.Spec
		Expect(pod.InitContainers).To(ConsistOf(And(HaveField("Image", "operator"), HaveField("Command", Equal([]string{archive.Program, "install"})))))
		Expect(pod.Containers[0].Command).To(HaveExactElements("/.preview/helper", "fetch", "-store=http://seeded-01234567-snapshot.ns.svc.cluster.local.:8080"))
		Expect(pod.Containers[0].Env).To(HaveLen(1))
	})

	It("follow the settings and the LimitRange, and have one token each and none of Kubernetes'", func() {
		r := rendererFor(db + "}]")
		r.Settings.NodeSelector, r.Settings.Tolerations = map[string]string{"pool": "previews"}, []corev1.Toleration{{Key: "previews"}}
		r.LimitRanges = []corev1.LimitRange{{Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{{
			Type: corev1.LimitTypeContainer, Max: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("200m")}, Min: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m")},
		}}}}}
		for i, template := range []corev1.PodTemplateSpec{
			render.StorePod(snapshot, r.Settings, r.LimitRanges, true), render.StorePod(snapshot, r.Settings, r.LimitRanges, false),
			r.SaveJobs(save, r.DataVolumes())[0].Spec.Template, r.RestoreJobs(restore, r.DataVolumes())[0].Spec.Template,
		} {
			pod, container := template.Spec, template.Spec.Containers[0]
			Expect(pod).To(And(HaveField("NodeSelector", r.Settings.NodeSelector), HaveField("Tolerations", r.Settings.Tolerations), HaveField("AutomountServiceAccountToken", HaveValue(BeFalse()))))
			Expect([]string{container.Resources.Requests.Cpu().String(), container.Resources.Limits.Cpu().String()}).To(Equal([]string{"50m", "200m"}))
			Expect(container.Env).To(ConsistOf(HaveField("ValueFrom.SecretKeyRef.Key", []string{render.WriteTokenKey, render.ReadTokenKey}[i%2])))
			Expect(render.RunsOwnImage(&pod, r.Settings.OwnImage)).To(BeTrue())
			Expect(template.Labels).To(HaveKeyWithValue(v1alpha1.LabelSnapshotUID, "0123456789"))
			Expect(template.Annotations["karpenter.sh/do-not-disrupt"]).To(Equal([]string{"true", "", "true", "true"}[i]), "only a store that may serve for long lets its node go")
			Expect(labels.SelectorFromSet(render.StoreSelector("0123456789")).Matches(labels.Set(template.Labels))).To(Equal(i < 2))
		}
	})

	DescribeTable("have a Service whatever the snapshot is called", func(name string) {
		Expect(validation.IsDNS1035Label(render.SnapshotName(name, string(uid)))).To(BeEmpty())
	}, Entry(nil, "1.2"), Entry(nil, strings.Repeat("long.", 50)+"x"))

	It("report sizes and failures", func() {
		ended := func(message string) corev1.ContainerStatus {
			return corev1.ContainerStatus{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Message: message}}}
		}
		Expect(render.ReadTransfer(&corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{
			{}, ended("killed"), ended(`{"bytes": {"volume.db": 5}, "failure": {"kind": "NoRoom", "volume": "storage.db", "message": "full"}}`),
		}}})).To(Equal(render.TransferResult{
			Volumes: []v1alpha1.SnapshotVolume{{Name: "db", Bytes: 5}},
			Failure: &render.TransferFailure{Kind: archive.NoRoom, Volume: v1alpha1.SnapshotVolume{Name: "db", Storage: true}, Message: "the storage of db: full"},
		}))
	})
})
