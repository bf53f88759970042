package previews

import (
	"cmp"
	"slices"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
)

// goal is what a change should have.
type goal int

const (
	// leaveAlone keeps whatever the change has, which may be nothing.
	leaveAlone goal = iota
	// noPreview deletes the preview, if there is one.
	noPreview
	// newPreview takes a place under maxPreviews, and replaces an expired preview if there is one.
	newPreview
	// currentPreview keeps a live preview at the head commit.
	currentPreview
	// awaitPaths is for a change that would get a new preview, but whose changed files have yet to be read.
	awaitPaths
)

// step is the goal for one change.
type step struct {
	key     change.Key
	goal    goal
	skipped v1alpha1.SkipReason
	// fault is set with SkipInvalidFile.
	fault string
	// pathsProblem says why the changed files could not be read, or is nil.
	pathsProblem *Problem
}

// steps gives a step for each change that the forge has described, within maxPreviews. Free places go first to
// the changes whose preview was deleted by hand, and then to those that were touched most recently, and last to branches.
// The baseline starts even if no place is free, since all later previews need its data, and no running one may be ended for it.
func (p *planner) steps() (ofBaseline, steps []step) {
	var returning, others []step
	places := int(*p.source.Spec.MaxPreviews)
	for _, key := range p.newestFirst() {
		entry, next := p.entries[key], step{}
		if entry.Change != nil {
			switch next = p.step(key, entry); {
			case p.isBaseline(key) && *p.source.Spec.MaxPreviews > 0:
				ofBaseline = append(ofBaseline, next)
				if next.goal == newPreview {
					places--
				}
			case p.isBaseline(key) && next.goal == newPreview:
				ofBaseline = append(ofBaseline, step{key: key, skipped: v1alpha1.SkipLimit})
			case p.deletedByHand(key, p.listed):
				returning = append(returning, next)
			default:
				others = append(others, next)
			}
		}
		if p.source.isLive(entry.Preview, p.now) && next.goal != noPreview {
			places--
		}
	}
	steps = slices.Concat(returning, others)
	for i := range steps {
		if steps[i].goal == newPreview || steps[i].goal == awaitPaths && i < len(returning) {
			if places--; places < 0 {
				steps[i].goal, steps[i].skipped = leaveAlone, v1alpha1.SkipLimit
			}
		}
	}
	return ofBaseline, steps
}

func (p *planner) newestFirst() []change.Key {
	touched := func(key change.Key) time.Time {
		if found := p.entries[key].Change; found != nil {
			return found.Updated
		}
		return time.Time{}
	}
	// A branch that is named in full goes before those that only match a pattern.
	keys, exact := p.entries.Keys(), ExactBranches(&p.source.Spec)
	rank := func(key change.Key) int { return slices.Index(exact, key.Branch()) }
	slices.SortFunc(keys, func(a, b change.Key) int {
		return cmp.Or(touched(b).Compare(touched(a)), cmp.Compare(rank(b), rank(a)), b.Compare(a))
	})
	return keys
}

// step goes from what the poll says to what only a read can tell, so that nothing is read for a change that could get no preview anyway.
func (p *planner) step(key change.Key, entry Entry) step {
	next := step{key: key}
	next.goal, next.skipped = p.goalByPoll(key, entry)
	if (next.goal == newPreview || next.goal == currentPreview) && key.Kind == change.PullRequest && filtersPaths(p.source.Spec.Filter) {
		paths, hadPreview := p.needPaths(entry), entry.Preview != nil || p.deletedByHand(key, p.listed)
		switch next.pathsProblem = paths.Problem; {
		case paths.Value == nil:
			if next.goal == newPreview {
				next.goal = awaitPaths
			}
		case *paths.Value == Irrelevant, *paths.Value == Inconclusive && !hadPreview:
			next.goal, next.skipped = noPreview, v1alpha1.SkipPaths
		}
	}
	if next.goal == newPreview {
		if next.fault = p.knownFault(entry); next.fault != "" {
			next.goal, next.skipped = leaveAlone, v1alpha1.SkipInvalidFile
		}
	}
	return next
}

func (p *planner) goalByPoll(key change.Key, entry Entry) (goal, v1alpha1.SkipReason) {
	if key.Kind == change.Branch {
		return p.goalOfBranch(key, entry)
	}
	found := *entry.Change
	switch reason := excluded(p.source.Spec.Filter, found); {
	case !found.Open:
		return noPreview, ""
	case reason != "":
		return noPreview, reason
	case !change.IsCommit(found.Commit): // The forge is still preparing the change.
		return leaveAlone, ""
	case p.source.isLive(entry.Preview, p.now):
		return currentPreview, ""
	case isAt(entry.Preview, found.Commit): // An expired preview stays expired until the next commit.
		return leaveAlone, ""
	case p.now.Sub(found.Updated) > p.source.lifetime() && !p.deletedByHand(key, p.listed):
		return leaveAlone, v1alpha1.SkipStale
	default:
		return newPreview, ""
	}
}

func (s Source) lifetime() time.Duration { return time.Duration(s.Spec.LifetimeSeconds) * time.Second }

// isAt reports whether there is a preview that is meant to run this commit.
func isAt(preview *v1alpha1.PreviewApp, commit string) bool {
	return preview != nil && preview.Annotations[v1alpha1.AnnotationCommit] == commit
}
