package supports_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/supports"
	"neuralops.ca/preview-operator/internal/plan/transfers"
)

var _ = It("makes a claim from its VolumeSnapshot, no smaller than that, and counts it as data once the restore is done", func() {
	s := seen(database)
	s.Renderer.App.AppStatus().Revisions = []v1alpha1.RevisionRecord{{}}
	snapshot := &v1alpha1.PreviewSnapshot{Status: v1alpha1.PreviewSnapshotStatus{
		Phase: v1alpha1.SnapshotReady, Class: "ebs", Volumes: []v1alpha1.SnapshotVolume{{Name: "db", Storage: true, Bytes: 2 << 30, VolumeSnapshot: "cut"}},
	}}
	beginning := transfers.Beginning{Renderer: s.Renderer, Wanted: "seeded", Snapshots: map[string]transfers.Snapshot{"seeded": {PreviewSnapshot: snapshot}}}
	nextStep := func() supports.Step {
		s.Start = transfers.ChooseStart(beginning)
		beginning.Recorded = s.Start.Status
		steps := supports.Plan(s)
		return steps[slices.IndexFunc(steps, func(step supports.Step) bool { return kindOf(step) == "PersistentVolumeClaim" })]
	}
	Expect(nextStep().Action).To(Equal(supports.Withhold))

	step := nextStep()
	claim, _ := step.Object.(*corev1.PersistentVolumeClaim)
	Expect(claim.Spec.DataSource).To(HaveValue(And(HaveField("Kind", "VolumeSnapshot"), HaveField("Name", "cut"))))
	Expect(claim.Spec.Resources.Requests.Storage().String()).To(Equal("2Gi"))
	Expect(step.HoldsNothing).To(BeTrue())

	beginning.Recorded.Done = true
	Expect(nextStep()).To(And(HaveField("Action", supports.Apply), HaveField("HoldsNothing", false)))
})
