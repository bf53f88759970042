package console

import (
	"cmp"
	"net/http"
	"net/url"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/front/webpage"
)

const snapshotsPath = "/snapshots"

type snapshotsPage struct {
	frame
	Rows []snapshotRow
	// Unavailable is true while the cluster has no PreviewSnapshot CRD.
	Unavailable bool
}

type snapshotRow struct {
	Name, Path, Preview, PreviewPath string
	UID                              types.UID
	Phase                            v1alpha1.SnapshotPhase
	Tone                             string
	// Cause says what a snapshot that is not Ready waits for, or why it has failed. Progress has a line for each pod that copies it.
	Cause                  string
	Progress               []string
	Size, Commit, Creator  string
	Taken, BaselineOf      string
	Left, Deadline, EndsAt string
	CanExtend              bool
}

// phasesOfSnapshots gives the phase of a preview that looks the same.
var phasesOfSnapshots = map[v1alpha1.SnapshotPhase]v1alpha1.Phase{
	v1alpha1.SnapshotReady: v1alpha1.PhaseReady, v1alpha1.SnapshotFailed: v1alpha1.PhaseFailed, v1alpha1.SnapshotExpired: v1alpha1.PhaseExpired,
}

func newSnapshotRow(snapshot *v1alpha1.PreviewSnapshot, around surroundings, now time.Time) snapshotRow {
	phase, deadline, preview := actions.SnapshotPhase(snapshot, now), actions.SnapshotDeadline(snapshot), string(snapshot.Spec.PreviewApp)
	row := snapshotRow{
		Name: snapshot.Name, Path: snapshotsPath + "/" + url.PathEscape(snapshot.Name), UID: snapshot.UID, Preview: preview, PreviewPath: pathOf(v1alpha1.KindPreviewApp, preview),
		Phase: phase, Tone: webpage.Tone(phasesOfSnapshots[phase]), Commit: snapshot.Status.Commit, Creator: snapshot.Annotations[v1alpha1.AnnotationCreator],
		BaselineOf: around.baselineOf(snapshot), Left: "kept as the baseline",
	}
	if snapshot.Status.BaselineOf == "" {
		row.Left, row.Deadline, row.EndsAt = webpage.TimeLeft(deadline, phasesOfSnapshots[phase]), instant(deadline), deadline.Format(time.RFC3339)
		row.CanExtend = phase == v1alpha1.SnapshotReady || phase == v1alpha1.SnapshotPending
	}
	if at := snapshot.Status.TakenAt; at != nil {
		row.Taken = instant(at.Time)
	}
	switch phase {
	case v1alpha1.SnapshotReady:
		row.Size, row.Cause = actions.Size(actions.SnapshotBytes(snapshot)), snapshot.Status.StoreProblem
	case v1alpha1.SnapshotPending, v1alpha1.SnapshotFailed:
		row.Cause = actions.SnapshotState(snapshot)
	default:
	}
	return row
}

// baselineOf names the source whose new previews start with a snapshot, if any.
func (around surroundings) baselineOf(snapshot *v1alpha1.PreviewSnapshot) string {
	for _, source := range around.sources {
		if baseline := source.Status.Baseline; baseline != nil && baseline.Snapshot == snapshot.Name {
			return cmp.Or(snapshot.Status.BaselineOf, source.Name)
		}
	}
	return snapshot.Status.BaselineOf
}

func (c *Console) listSnapshots(v *visit) {
	around, err := c.surroundings(v.Context())
	if err != nil {
		v.fail(err)
		return
	}
	page := snapshotsPage{frame: c.frame(v, "Snapshots"), Unavailable: !c.hasSnapshots.Load()}
	for i := range around.snapshots {
		row := newSnapshotRow(&around.snapshots[i], around, time.Now())
		if v.Operator && row.Phase == v1alpha1.SnapshotPending {
			if app, _ := c.app(v.Context(), v1alpha1.KindPreviewApp, row.Preview); app != nil {
				row.Progress = c.saveProgress(v.Context(), app, row.UID)
			}
		}
		page.Rows = append(page.Rows, row)
	}
	render(v, http.StatusOK, "snapshots.html", page)
}
