package actions

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// The functions in this file say what a snapshot's status means. They read nothing else.

// snapshotAnswered reports whether the manager has nothing to add about the present spec. It ignores edits to an expired snapshot.
func snapshotAnswered(snapshot *v1alpha1.PreviewSnapshot) bool {
	return snapshot.Status.ObservedGeneration == snapshot.Generation || snapshot.Status.Phase == v1alpha1.SnapshotExpired
}

// SnapshotDeadline returns the deadline in the status, or else the one that the spec asks for. A baseline is kept past it.
func SnapshotDeadline(snapshot *v1alpha1.PreviewSnapshot) time.Time {
	switch granted := snapshot.Status.ExpiresAt; {
	case granted != nil && snapshotAnswered(snapshot):
		return granted.Time
	case snapshot.Spec.ExpiresAt != nil:
		return snapshot.Spec.ExpiresAt.Time
	default:
		return snapshot.CreationTimestamp.Add(time.Duration(snapshot.Spec.TTLSeconds) * time.Second)
	}
}

// SnapshotPhase is a snapshot's phase, also where the manager has yet to notice its creation or its deadline.
func SnapshotPhase(snapshot *v1alpha1.PreviewSnapshot, now time.Time) v1alpha1.SnapshotPhase {
	if snapshot.Status.BaselineOf == "" && !now.Before(SnapshotDeadline(snapshot)) {
		return v1alpha1.SnapshotExpired
	}
	return cmp.Or(snapshot.Status.Phase, v1alpha1.SnapshotPending)
}

// SnapshotState returns the reason and the message of a snapshot's Ready condition.
func SnapshotState(snapshot *v1alpha1.PreviewSnapshot) string {
	if ready := snapshot.Status.ReadyCondition(); ready.Reason != "" {
		return ready.Reason + ": " + ready.Message
	}
	return "Waiting for the operator."
}

// SnapshotBytes is the room that all of a snapshot's files take.
func SnapshotBytes(snapshot *v1alpha1.PreviewSnapshot) (bytes int64) {
	for _, volume := range snapshot.Status.Volumes {
		bytes += volume.Bytes
	}
	return bytes
}

// Size puts a number of bytes into words, such as 1.5 GiB.
func Size(bytes int64) string {
	if bytes < 1024 {
		return fmt.Sprintf("%d B", bytes)
	}
	const prefixes = "KMGTPE"
	value, prefix := float64(bytes)/1024, 0
	for ; value >= 1024; prefix++ {
		value /= 1024
	}
	return fmt.Sprintf("%.1f %ciB", value, prefixes[prefix])
}

var errBeingTaken = errors.New("is still being taken")

// CheckUsable fails unless a snapshot is Ready, and each of its volumes that the spec has too is large enough there.
func CheckUsable(snapshot *v1alpha1.PreviewSnapshot, spec *v1alpha1.AppSpec, now time.Time) error {
	switch phase := SnapshotPhase(snapshot, now); {
	case snapshot.DeletionTimestamp != nil:
		return fmt.Errorf("snapshot %s is being deleted", snapshot.Name)
	case phase == v1alpha1.SnapshotExpired:
		return fmt.Errorf("snapshot %s has expired", snapshot.Name)
	case phase == v1alpha1.SnapshotFailed:
		return fmt.Errorf("snapshot %s has failed (%s)", snapshot.Name, strings.TrimSuffix(SnapshotState(snapshot), "."))
	case phase != v1alpha1.SnapshotReady:
		return fmt.Errorf("snapshot %s %w", snapshot.Name, errBeingTaken)
	}
	for _, volume := range workload.MatchSaved(spec, snapshot.Status.Volumes) {
		if !volume.Fits() && snapshot.Status.Class == "" { // A claim that comes from a VolumeSnapshot is made as large as it must be.
			return fmt.Errorf("snapshot %s has %s for volume %s, whose size is only %s. Make that volume larger", snapshot.Name, Size(volume.From.Bytes), volume.Name, volume.Size)
		}
	}
	return nil
}

// CheckRelated fails if none of a snapshot's volumes is in a spec. Someone who chooses that snapshot has mistaken it for another.
func CheckRelated(snapshot *v1alpha1.PreviewSnapshot, spec *v1alpha1.AppSpec) error {
	if len(snapshot.Status.Volumes) == 0 || len(workload.MatchSaved(spec, snapshot.Status.Volumes)) > 0 {
		return nil
	}
	var names []string
	for _, volume := range snapshot.Status.Volumes {
		names = append(names, volume.Name)
	}
	return fmt.Errorf("the preview has none of the volumes of snapshot %s (%s), so it would get no data. Choose another snapshot", snapshot.Name, strings.Join(names, ", "))
}
