package source

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
)

// mostListed is the schema's bound on the lists in a source's status.
const mostListed = 1000

// list records in the status what became of each request. Reports are made from that, so a restart loses none.
func (p *pass) list(had sets.Set[int64], outcomes map[int64]outcome) {
	status, before := &p.seen.Source.Status, map[int64]v1alpha1.PullRequestStatus{}
	for _, entry := range status.PullRequests {
		before[entry.Number] = entry
	}
	var with, without []v1alpha1.PullRequestStatus
	for _, number := range slices.Backward(sets.List(sets.KeySet(outcomes).Union(sets.KeySet(p.seen.Previews)))) {
		switch entry := p.entry(number, outcomes[number], before[number]); {
		case entry.Preview != "":
			with = append(with, entry)
		case p.seen.Requests[number].Open:
			without = append(without, entry)
		}
	}
	status.PullRequests = slices.Concat(with, without)[:min(len(with)+len(without), mostListed)]

	ended := map[int64]v1alpha1.EndedPreview{}
	for _, entry := range status.Ended {
		ended[entry.Number] = entry
	}
	for number, entry := range before {
		if hasComment(entry) {
			had.Insert(number)
		}
	}
	for number := range had {
		ended[number] = v1alpha1.EndedPreview{Number: number, Skipped: outcomes[number].skipped}
	}
	for _, entry := range status.PullRequests {
		if hasComment(entry) {
			delete(ended, entry.Number)
		}
	}
	status.Ended = slices.SortedFunc(maps.Values(ended), func(a, b v1alpha1.EndedPreview) int { return cmp.Compare(b.Number, a.Number) })
	status.Ended = status.Ended[:min(len(status.Ended), mostListed)]
}

func hasComment(entry v1alpha1.PullRequestStatus) bool {
	return entry.Preview != "" || pullrequest.Denied(entry.Skipped)
}

func (p *pass) entry(number int64, done outcome, before v1alpha1.PullRequestStatus) v1alpha1.PullRequestStatus {
	entry := v1alpha1.PullRequestStatus{Number: number, Skipped: done.skipped, Message: done.message}
	if done.message != "" {
		entry.Commit = p.seen.Requests[number].Commit
	}
	if _, planned := p.seen.Requests[number]; done.undecided || !planned {
		// What was said holds until there is more to say. That also keeps the place of a preview that is being restarted.
		if hasComment(before) || before.Skipped == v1alpha1.SkipPaths {
			entry = before
		}
	}
	if preview := p.seen.Previews[number]; preview != nil {
		entry.Preview = preview.Name
	}
	return entry
}

// noteEndedCommits lists the commits that the previews have left, so that none stays pending.
func (p *pass) noteEndedCommits() {
	status := &p.seen.Source.Status
	for _, number := range slices.Sorted(maps.Keys(p.remembered.commits)) {
		ended := p.remembered.commits[number]
		if p.seen.Previews[number] == nil && ended.Outcome == v1alpha1.OutcomeSuperseded {
			ended.Outcome = v1alpha1.OutcomeRemoved
		}
		if !p.isReturning(number) && !slices.Contains(status.EndedCommits, ended) {
			status.EndedCommits = append(status.EndedCommits, ended)
		}
	}
	status.EndedCommits = slices.DeleteFunc(status.EndedCommits, func(ended v1alpha1.EndedCommit) bool {
		preview := p.seen.Previews[ended.Number]
		return preview != nil && preview.Annotations[v1alpha1.AnnotationCommit] == ended.Commit
	})
	status.EndedCommits = status.EndedCommits[max(len(status.EndedCommits)-mostListed, 0):]
}

// isReturning reports whether a request's preview has been deleted by hand, and its source has yet to make the next.
func (p *pass) isReturning(number int64) bool {
	return p.seen.Previews[number] == nil && slices.ContainsFunc(p.seen.Source.Status.PullRequests, func(entry v1alpha1.PullRequestStatus) bool {
		return entry.Number == number && entry.Preview != ""
	})
}

// returning lists those requests, less the ones whose old preview still has the name.
func (p *pass) returning() sets.Set[int64] {
	numbers := sets.New[int64]()
	for _, entry := range p.seen.Source.Status.PullRequests {
		if entry.Preview != "" && p.seen.Previews[entry.Number] == nil && !p.terminating.Has(entry.Number) {
			numbers.Insert(entry.Number)
		}
	}
	return numbers
}

// noteCommits remembers each preview's commit, but not in place of one whose end has yet to be stored.
func (p *pass) noteCommits() {
	commits := p.remembered.commits
	for number, preview := range p.seen.Previews {
		if now, last := pullrequest.CommitOutcome(number, preview), commits[number]; last.Commit == "" || last.Commit == now.Commit {
			commits[number] = now
		}
	}
}

// rememberCommits is for when the status has been stored, and with it the commits that have ended.
func (p *pass) rememberCommits() {
	maps.DeleteFunc(p.remembered.commits, func(number int64, _ v1alpha1.EndedCommit) bool { return !p.isReturning(number) })
	p.noteCommits()
}
