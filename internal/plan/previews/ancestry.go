package previews

import (
	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
)

// Ancestry is whether a head contains the commit that its preview's data is from.
type Ancestry int

// What a forge can say of that.
const (
	// AncestryRefused means that the forge will not tell.
	AncestryRefused Ancestry = iota
	ContainsData
	LacksData
)

// RecordAncestry records the forge's answer, and lets the preview be written for it before the next poll.
func (e Entries) RecordAncestry(key change.Key, reading Reading[Ancestry]) {
	e.edit(key, func(entry *Entry) {
		if entry.ancestry = reading; reading.Value != nil && entry.lastWrite.err == nil {
			entry.lastWrite = writeResult{}
		}
	})
}

// explainData keeps a preview's annotations about its data true, and asks the forge about a pair of commits that they do not name.
func (p *planner) explainData(entry Entry, preview *v1alpha1.PreviewApp) {
	annotations, head, data := preview.Annotations, entry.Change.Commit, ""
	if restore := preview.Status.Restore; restore != nil {
		data = restore.Commit
		delete(annotations, v1alpha1.AnnotationEmptyBecause) // A restart has carried it over.
	}
	pair := head + " " + data
	if annotations[v1alpha1.AnnotationComparedCommits] == pair {
		return
	}
	delete(annotations, v1alpha1.AnnotationComparedCommits)
	delete(annotations, v1alpha1.AnnotationLacksDataCommit)
	if !change.IsCommit(data) || data == head {
		return
	}
	known := entry.ancestry.at(pair)
	if known.Value == nil {
		p.AncestryReads = append(p.AncestryReads, Read{Change: *entry.Change, Version: pair, NotBefore: known.RetryAt, DataCommit: data})
		return
	}
	if annotations[v1alpha1.AnnotationComparedCommits] = pair; *known.Value == LacksData {
		annotations[v1alpha1.AnnotationLacksDataCommit] = data
	}
}
