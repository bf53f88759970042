package previews

import (
	"fmt"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/spec/branch"
	"neuralops.ca/preview-operator/internal/spec/grant"
)

// Read asks for something of a change to be read from the forge, in the background.
type Read struct {
	Change change.Change
	// Version stands for all that the result depends on. A Reading counts only while its version is the one that is wanted.
	Version string
	// NotBefore is the time before which the forge wants no further try.
	NotBefore time.Time
	// Running is the spec of the change's live preview, for a read of its files.
	Running *v1alpha1.AppSpec
	// DataCommit is the commit that the preview's data is from, for a read of its Ancestry.
	DataCommit string
}

// Reading is the result of a Read: a value, or a problem.
type Reading[T any] struct {
	Version string
	Value   *T
	Problem *Problem
	// RetryAt is the time before which the forge wants no further try.
	RetryAt time.Time
}

// at returns the reading if it is of this version, and otherwise an empty one.
func (r Reading[T]) at(version string) Reading[T] {
	if r.Version != version {
		return Reading[T]{}
	}
	return r
}

// RecordPaths records what the path filter makes of a change. A try that fails leaves an earlier verdict of the same version in force.
func (e Entries) RecordPaths(key change.Key, reading Reading[Relevance]) {
	e.edit(key, func(entry *Entry) {
		if reading.Value == nil {
			reading.Value = entry.paths.at(reading.Version).Value
		}
		entry.paths = reading
	})
}

// RecordFiles records what a change's files say.
func (e Entries) RecordFiles(key change.Key, reading Reading[branch.Reading]) {
	e.edit(key, func(entry *Entry) { entry.files = reading })
}

// ForgetReadings is for when the source's credentials or its repository have changed.
func (e Entries) ForgetReadings() {
	e.editAll(func(entry *Entry) {
		entry.paths, entry.files, entry.ancestry = Reading[Relevance]{}, Reading[branch.Reading]{}, Reading[Ancestry]{}
	})
}

// needPaths returns what is known of a change's relevance, and asks for a read unless that is conclusive.
func (p *planner) needPaths(entry Entry) Reading[Relevance] {
	found, filter := *entry.Change, p.source.Spec.Filter
	diff := fmt.Sprintf("%s %q %q %q at ", found.Commit, found.BaseBranch, filter.Paths, filter.ExcludePaths)
	if known := entry.paths; known.Value != nil && *known.Value == Relevant && strings.HasPrefix(known.Version, diff) {
		return known
	}
	// For a moment after a push, a forge may still list the files of the commit before. So a change that
	// does not pass the filter is read again whenever it is touched, and not only for a new commit.
	version := fmt.Sprint(diff, found.Updated.UnixNano())
	known := entry.paths.at(version)
	if known.Value == nil || *known.Value == Inconclusive {
		p.PathReads = append(p.PathReads, Read{Change: found, Version: version, NotBefore: known.RetryAt})
	}
	return known
}

// filesVersion is the version of the definition that a change's files give. It is known without reading them.
// Previews store it, so another way of computing it would roll them all.
func (p *planner) filesVersion(found change.Change) string {
	from := p.source.Spec.From
	version := render.Hash(struct {
		From           *v1alpha1.From
		Commit, Branch string
	}{from, found.Commit, found.Branch})
	if len(from.EnvFrom) == 0 {
		return version
	}
	return version + "." + render.Hash(grant.Variables(from, p.source.EnvKeys))
}

// knownFault is what is wrong with the files of a change's head commit, if they have been read. It asks for no read.
func (p *planner) knownFault(entry Entry) string {
	if read := entry.files.Value; read != nil && p.source.Spec.From != nil && entry.files.Version == p.filesVersion(*entry.Change) {
		return read.Fault
	}
	return ""
}

// needFiles returns what is known of a change's files, and asks for a read if they have not been read.
func (p *planner) needFiles(entry Entry, version string) Reading[branch.Reading] {
	known := entry.files.at(version)
	if known.Value == nil {
		read := Read{Change: *entry.Change, Version: version, NotBefore: known.RetryAt}
		if p.source.isLive(entry.Preview, p.now) {
			read.Running = entry.Preview.Spec.AppSpec.DeepCopy()
		}
		p.FileReads = append(p.FileReads, read)
	}
	return known
}
