package previews

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// Action is a kind of write to a preview.
type Action string

// The kinds of write.
const (
	Create Action = "Create"
	Update Action = "Update"
	Delete Action = "Delete"
)

// Write is one write to a change's preview.
type Write struct {
	Key    change.Key
	Action Action
	// Preview is the object to send, or to delete.
	Preview *v1alpha1.PreviewApp
	// FromFiles is true if Preview has the spec that the entry's files gave.
	FromFiles bool
}

type writeResult struct {
	action Action
	err    error
}

// RecordWrite records the result of a write. After a success, write.Preview must hold the API server's answer.
func (e Entries) RecordWrite(write Write, err error) {
	e.edit(write.Key, func(entry *Entry) {
		if write.FromFiles && (apierrors.IsInvalid(err) || apierrors.IsRequestEntityTooLargeError(err)) {
			// Only a new commit can mend this, so it is a fault of the files and not a problem of the source.
			entry.files.Value = new(entry.files.Value.Refused(err))
			return
		}
		entry.lastWrite = writeResult{write.Action, err}
		if err == nil && write.Action == Delete {
			entry.Preview, entry.absenceKnown = nil, true
		}
	})
	if err == nil && write.Action != Delete {
		e.SetPreview(write.Key, write.Preview)
	}
}

// AllowWrites lets every write be tried again, for when something that the previews are made from has changed.
func (e Entries) AllowWrites() {
	e.editAll(func(entry *Entry) { entry.lastWrite = writeResult{} })
}

// outcome is what the status is to say of one change.
type outcome struct {
	skipped v1alpha1.SkipReason
	// message says why the head commit cannot run.
	message string
	// undecided is true while the change waits for a read or a write, or for its deleted preview to go.
	undecided bool
	// problem keeps the source from being Ready. A fault in one change's files is not such a problem.
	problem *Problem
}

// carryOut asks for the read or the write that a step needs next.
func (p *planner) carryOut(next step) outcome {
	switch entry := p.entries[next.key]; {
	case next.goal == noPreview && entry.Preview != nil:
		return outcome{skipped: next.skipped, problem: p.write(Write{Key: next.key, Action: Delete, Preview: entry.Preview}).problem}
	case next.goal == noPreview, next.goal == leaveAlone:
		return outcome{skipped: next.skipped, message: next.fault}
	case next.goal == awaitPaths, entry.Terminating:
		return outcome{undecided: true}
	case next.goal == newPreview && p.baseline.coming && !p.isBaseline(next.key):
		return outcome{skipped: v1alpha1.SkipBaseline}
	case p.source.Spec.From != nil:
		return p.runFiles(next, entry)
	default:
		template, _ := placeholder.FillTemplate(&p.source.Spec.Template, *entry.Change) // checkSpec has found any unknown placeholder.
		return p.run(next, definition{Template: template, Version: render.Hash(template)}, false)
	}
}

// runFiles has a preview run what the change's own files say. Until they can, a live preview stays as it is.
func (p *planner) runFiles(next step, entry Entry) (result outcome) {
	if p.source.EnvProblem != nil { // The files would get empty values in place of the keys that cannot be known.
		if !isAt(entry.Preview, entry.Change.Commit) {
			result.message = change.OneLine(p.source.EnvProblem.Message)
		}
		if next.goal == newPreview {
			result.skipped = v1alpha1.SkipRefused
		}
		return result
	}
	version := p.filesVersion(*entry.Change)
	if next.goal == currentPreview && holds(entry.Preview, entry.Change.Commit, version) {
		return p.run(next, definition{Version: version}, false)
	}
	switch files := p.needFiles(entry, version); {
	case files.Value == nil:
		return outcome{undecided: true, problem: files.Problem}
	case files.Value.Fault != "":
		return outcome{message: files.Value.Fault}
	default:
		read := files.Value
		return p.run(next, definition{Template: read.Template, Version: version, Notes: read.Notes, Services: read.Services, HasUnnamedBuilds: read.HasUnnamedBuilds}, true)
	}
}

// run asks for the write that makes a preview run a definition, if it does not yet.
func (p *planner) run(next step, wanted definition, fromFiles bool) outcome {
	entry := p.entries[next.key]
	if next.goal == newPreview && entry.Preview != nil {
		// The expired preview holds the name. The plan after its deletion creates the new one.
		return p.write(Write{Key: next.key, Action: Delete, Preview: entry.Preview})
	}
	write := Write{Key: next.key, Action: Update, Preview: p.wantedPreview(entry, wanted), FromFiles: fromFiles}
	if entry.Preview == nil {
		write.Action = Create
	} else if equality.Semantic.DeepEqual(write.Preview, entry.Preview) {
		return outcome{}
	}
	return p.write(write)
}

// write asks for a write, unless it has been tried since the last poll. Then it explains how that went.
func (p *planner) write(write Write) (result outcome) {
	entry := p.entries[write.Key]
	switch name, err := write.Preview.Name, entry.lastWrite.err; {
	case entry.lastWrite.action != write.Action:
		p.Writes = append(p.Writes, write)
		return outcome{undecided: true}
	case err == nil:
		return outcome{undecided: true}
	case apierrors.IsAlreadyExists(err):
		result.problem = &Problem{v1alpha1.ReasonNameConflict,
			fmt.Sprintf("PreviewApp %s already exists and is not this source's. Delete it, or give the source another name.", name)}
	case apierrors.IsInvalid(err):
		result.problem = &Problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("%.1000v", err)}
	case status.ExplainOldCRD(err) != "":
		result.problem = &Problem{v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot write PreviewApp %s: %s.", name, status.ExplainOldCRD(err))}
	default:
		result.problem = &Problem{v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot write PreviewApp %s: %.1000v", name, err)}
		// The change's author is told only of a refusal, since any other failure may pass at once.
		if !apierrors.IsForbidden(err) && !apierrors.IsBadRequest(err) {
			result.undecided = true
			return result
		}
	}
	if result.message = change.OneLine(result.problem.Message); entry.Preview == nil {
		result.skipped = v1alpha1.SkipRefused
	}
	return result
}
