package rollout

import (
	"errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Done is what became of a plan.
type Done struct {
	// Failures holds the error of each workload for which a write failed, by its label.
	Failures map[string]error
}

// Note records how a workload's writes ended. The status has no entry for a retired workload, so its failure goes to the app.
func (d *Done) Note(w Workload, err error) {
	if w.Retired {
		d.NoteForApp(err)
	} else {
		d.note(w.Label, err)
	}
}

// NoteForApp records how a write ended that belongs to no single workload.
func (d *Done) NoteForApp(err error) { d.note(v1alpha1.WorkloadApp, err) }

func (d *Done) note(label string, err error) {
	if err == nil {
		return
	}
	if d.Failures == nil {
		d.Failures = map[string]error{}
	}
	d.Failures[label] = errors.Join(d.Failures[label], err)
}
