// Package pullrequest decides which requests get a preview, what it runs, and what the forge is told.
package pullrequest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

// Excluded says why a request may have no preview, or returns "".
func Excluded(filter v1alpha1.Filter, request forge.PullRequest) v1alpha1.SkipReason {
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
	Requests    map[int64]forge.PullRequest
	Previews    map[int64]*v1alpha1.PreviewApp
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

func (s Situation) unwanted(request forge.PullRequest) bool {
	return !request.Open || Excluded(s.Source.Spec.Filter, request) != ""
}

// Live reports whether there is a preview whose deadline has yet to come.
func (s Situation) Live(preview *v1alpha1.PreviewApp) bool {
	return preview != nil && !lifecycle.Ended(preview, s.MaxLifetime, s.Now)
}

// Plan gives a step for each request, the most recently touched first, which is how free places are given out.
func (s Situation) Plan() []Step {
	places := int(*s.Source.Spec.MaxPreviews)
	for number, preview := range s.Previews {
		if request, known := s.Requests[number]; s.Live(preview) && (!known || !s.unwanted(request)) {
			places--
		}
	}
	var steps []Step
	for _, request := range slices.SortedFunc(maps.Values(s.Requests), func(a, b forge.PullRequest) int {
		return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(b.Number, a.Number))
	}) {
		step := s.step(request)
		if step.Action == Create || step.Action == Replace {
			if places--; places < 0 {
				step.Action, step.Skipped = Keep, v1alpha1.SkipLimit
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func (s Situation) step(request forge.PullRequest) Step {
	step, preview := Step{Number: request.Number}, s.Previews[request.Number]
	switch {
	case s.unwanted(request):
		if request.Open {
			step.Skipped = Excluded(s.Source.Spec.Filter, request)
		}
		if preview != nil {
			step.Action = Delete
		}
	case !commitForm.MatchString(request.Commit):
	case s.Live(preview):
		step.Action = Update
	case preview != nil && preview.Annotations[v1alpha1.AnnotationCommit] == request.Commit:
	case s.Now.Sub(request.Updated) > s.lifetime() && !s.deletedByHand(request.Number):
		step.Skipped = v1alpha1.SkipStale
	case preview != nil:
		step.Action = Replace
	default:
		step.Action = Create
	}
	return step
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
