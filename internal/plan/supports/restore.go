package supports

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/transfers"
)

// discards deletes what is left of a restore that was not finished.
func discards(seen Seen) (steps []Step) {
	for _, store := range seen.Stores {
		if slices.Contains(seen.Start.Discard, store.GetName()) {
			steps = append(steps, Step{Action: Delete, Object: store, blamed: theApp})
		}
	}
	return steps
}

// withData adapts the step of a claim or of the generated Secret to the data that the app begins with.
func (seen Seen) withData(step Step) Step {
	start := seen.Start
	mark := start.Marks[step.Object.GetName()]
	if mark == "" {
		if start.Holds {
			step.Action = Withhold
		}
		return step
	}
	// Once the restore is done, a claim holds data although no workload has been ready on it.
	step.Object.GetLabels()[v1alpha1.LabelRestored], step.HoldsNothing = mark, mark != transfers.MarkDone
	switch object := step.Object.(type) {
	case *corev1.Secret:
		for key := range object.Data {
			if value, saved := start.Source.Secrets[key]; saved {
				object.Data[key] = value
			}
		}
	case *corev1.PersistentVolumeClaim:
		if i := slices.IndexFunc(start.Volumes, func(v render.DataVolume) bool { return v.Claim == object.Name }); i >= 0 && start.Source.Status.Class != "" {
			render.StartFromVolumeSnapshot(object, *start.Volumes[i].From)
		}
	}
	return step
}

func (s *State) noteMark(result Result) {
	if mark := result.Object.GetLabels()[v1alpha1.LabelRestored]; mark != "" && result.Stored != nil {
		_, isClaim := result.Object.(*corev1.PersistentVolumeClaim) // A claim that cannot grow still works.
		s.LacksMark = s.LacksMark || result.Stored.GetLabels()[v1alpha1.LabelRestored] != mark || result.Stored.GetDeletionTimestamp() != nil || !isClaim && result.Err != nil
	}
}

// ClaimUID is the UID of a claim of the spec, or "".
func (s *State) ClaimUID(name string) types.UID {
	if claim := s.claims[name]; claim != nil {
		return claim.UID
	}
	return ""
}
