// Package pullrequest decides which requests get a preview, what it runs, and what the forge is told.
package pullrequest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

// Excluded says why a request may have no preview, or returns "".
func Excluded(filter v1alpha1.Filter, request change.Change) v1alpha1.SkipReason {
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	has := func(label string) bool { return among(request.Labels, label) }
	switch {
	case request.Fork:
		return v1alpha1.SkipFork
	case request.Draft && !filter.Drafts:
		return v1alpha1.SkipDraft
	case slices.ContainsFunc(filter.ExcludeLabels, has), slices.ContainsFunc(filter.Labels, func(label string) bool { return !has(label) }):
		return v1alpha1.SkipLabel
	case among(filter.ExcludeAuthors, request.Author):
		return v1alpha1.SkipAuthor
	case len(filter.BaseBranches) > 0 && !slices.Contains(filter.BaseBranches, request.BaseBranch):
		return v1alpha1.SkipBaseBranch
	default:
		return ""
	}
}

// Situation is all that a plan depends on.
type Situation struct {
	Source *v1alpha1.PreviewSource
	// Requests holds what the forge has said. A preview whose request is absent is left alone.
	Requests map[int64]change.Change
	Previews map[int64]*v1alpha1.PreviewApp
	// Relevant says whether a request's changes pass the path filter, where that is known.
	Relevant map[int64]bool
	// Faults says what is wrong with the files of a request's head commit, where something is known to be.
	Faults      map[int64]string
	MaxLifetime time.Duration
	// CopiedLabels are the keys of the source's labels that its previews get.
	CopiedLabels []string
	Now          time.Time
}

// Action is what to do about one request.
type Action int

// The actions. Keep does nothing, whether or not there is a preview.
const (
	Keep Action = iota
	Create
	Update
	// Replace deletes an expired record and creates a preview in its place.
	Replace
	Delete
	// Wait is for a request that would get a preview, but whose changes have yet to be read.
	Wait
)

// Step is the plan for one request.
type Step struct {
	Number  int64
	Action  Action
	Skipped v1alpha1.SkipReason
}

// NeedConfirmation lists the previews that the list of open requests would end. Each needs its own request read first.
func (s Situation) NeedConfirmation() []int64 {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Previews)), func(number int64) bool {
		request, listed := s.Requests[number]
		return listed && !s.unwanted(request)
	})
}

func (s Situation) unwanted(request change.Change) bool {
	return !request.Open || s.excluded(request) != ""
}

func (s Situation) excluded(request change.Change) v1alpha1.SkipReason {
	reason := Excluded(s.Source.Spec.Filter, request)
	if relevant, known := s.Relevant[request.Number]; reason == "" && known && !relevant {
		return v1alpha1.SkipPaths
	}
	return reason
}

// NeedChanges lists the requests whose fate depends on the files that they change.
func (s Situation) NeedChanges() (requests []change.Change) {
	s.Relevant = nil
	for _, request := range s.Requests {
		if action := s.step(request).Action; FiltersPaths(s.Source.Spec.Filter) && (action == Wait || action == Update) {
			requests = append(requests, request)
		}
	}
	return requests
}

func (s Situation) changesUnknown(number int64) bool {
	_, known := s.Relevant[number]
	return !known && FiltersPaths(s.Source.Spec.Filter)
}

// Live reports whether there is a preview whose deadline has yet to come.
func (s Situation) Live(preview *v1alpha1.PreviewApp) bool {
	return preview != nil && !lifecycle.Ended(preview, s.MaxLifetime, s.Now)
}

// Plan gives a step for each request, in the order in which free places are given out: first to those whose
// preview was deleted by hand, as a restart does, and then to the most recently touched.
func (s Situation) Plan() []Step {
	places := int(*s.Source.Spec.MaxPreviews)
	for number, preview := range s.Previews {
		if request, known := s.Requests[number]; s.Live(preview) && (!known || !s.unwanted(request)) {
			places--
		}
	}
	var returning, others []change.Change
	for _, request := range slices.SortedFunc(maps.Values(s.Requests), func(a, b change.Change) int {
		return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(b.Number, a.Number))
	}) {
		if s.deletedByHand(request.Number) {
			returning = append(returning, request)
		} else {
			others = append(others, request)
		}
	}
	var steps []Step
	for i, request := range slices.Concat(returning, others) {
		step := s.step(request)
		if step.Action == Create || step.Action == Replace || step.Action == Wait && i < len(returning) {
			if places--; places < 0 {
				step.Action, step.Skipped = Keep, v1alpha1.SkipLimit
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func (s Situation) step(request change.Change) Step {
	step, preview := Step{Number: request.Number}, s.Previews[request.Number]
	switch {
	case s.unwanted(request):
		if request.Open {
			step.Skipped = s.excluded(request)
		}
		if preview != nil {
			step.Action = Delete
		}
	case !change.IsCommit(request.Commit):
	case s.Live(preview):
		step.Action = Update
	case preview != nil && preview.Annotations[v1alpha1.AnnotationCommit] == request.Commit:
	case s.Now.Sub(request.Updated) > s.lifetime() && !s.deletedByHand(request.Number):
		step.Skipped = v1alpha1.SkipStale
	case s.changesUnknown(request.Number):
		step.Action = Wait
	case s.Faults[request.Number] != "":
		step.Skipped = v1alpha1.SkipInvalidFile
	case preview != nil:
		step.Action = Replace
	default:
		step.Action = Create
	}
	return step
}

// HasPreview reports whether a request has a preview or its record, or had one until that was deleted by hand.
func (s Situation) HasPreview(number int64) bool {
	return s.Previews[number] != nil || s.deletedByHand(number)
}

// deletedByHand reports whether a preview has gone since the last poll, which asks for a fresh one.
func (s Situation) deletedByHand(number int64) bool {
	return s.Previews[number] == nil && slices.ContainsFunc(s.Source.Status.PullRequests, func(listed v1alpha1.PullRequestStatus) bool {
		return listed.Number == number && listed.Preview != ""
	})
}

func (s Situation) lifetime() time.Duration {
	return time.Duration(s.Source.Spec.LifetimeSeconds) * time.Second
}
