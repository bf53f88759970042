package controller

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/pullrequest"
)

const (
	// reportsAtOnce bounds one pass's news, so that a backlog does not put off the next poll.
	reportsAtOnce = 10
	// checksEachPoll is how many unchanged comments a poll looks at, to find one that was deleted.
	checksEachPoll = 10
)

// told is what the forge is believed to show of one preview.
type told struct {
	status  forge.Status
	checked time.Time
	// tried is the last report that was sent, and failure is why some of it did not arrive.
	tried   pullrequest.Report
	failure *problem
}

func (p *sourcePass) reports() map[int64]pullrequest.Report {
	reports := map[int64]pullrequest.Report{}
	for _, ended := range p.Source.Status.Ended {
		reports[ended.Number] = pullrequest.DescribeEnd(p.Source, ended)
	}
	for number, preview := range p.Previews {
		if report, ok := pullrequest.Describe(p.Source, number, preview); ok {
			reports[number] = report
		}
	}
	return reports
}

// tell sends what is new. After a poll it also takes a turn through the rest, which retries failures.
// It reports false if there is more to send at once.
func (p *sourcePass) tell(ctx context.Context, polled bool) (done bool) {
	reports := p.reports()
	maps.DeleteFunc(p.told, func(number int64, _ *told) bool { return p.Previews[number] == nil && !reports[number].Final })
	var news, old []int64
	for _, number := range slices.Sorted(maps.Keys(reports)) {
		if p.told[number] == nil {
			p.told[number] = &told{}
		}
		if p.told[number].tried != reports[number] {
			news = append(news, number)
		} else if polled {
			old = append(old, number)
		}
	}
	slices.SortStableFunc(old, func(a, b int64) int { return p.told[a].checked.Compare(p.told[b].checked) })

	done = len(news) <= reportsAtOnce
	for _, number := range slices.Concat(news[:min(len(news), reportsAtOnce)], old[:min(len(old), checksEachPoll)]) {
		if !p.reachable || p.Now.Before(p.quietUntil) {
			done = true
			break
		}
		if p.send(ctx, number, reports[number]) {
			p.Source.Status.Ended = slices.DeleteFunc(p.Source.Status.Ended, func(e v1alpha1.EndedPreview) bool { return e.Number == number })
		}
	}
	p.setReporting()
	return done
}

// send brings one request's commit status and comment up to date, and reports whether there is no use in trying again.
func (p *sourcePass) send(ctx context.Context, number int64, report pullrequest.Report) (settled bool) {
	t := p.told[number]
	restarted := t.checked.IsZero() && meta.IsStatusConditionTrue(p.Source.Status.Conditions, v1alpha1.ConditionReporting)
	t.tried, t.checked, t.failure, settled = report, p.Now, nil, true
	failed := func(action string, err error) bool {
		if err == nil {
			return false
		}
		failure := forge.Explain(err)
		t.failure = cmp.Or(t.failure, p.forgeFailed(action, err))
		if passing := failure.Kind == forge.RateLimited || failure.Kind == forge.Unavailable && failure.Code/100 != 4; passing {
			p.reachable, settled = false, false // The next poll will tell whether it is back.
		}
		return true
	}

	comments, err := p.forge.OwnComments(ctx, number)
	readable := !failed("read comments", err)
	var ours forge.Comment
	if i := slices.IndexFunc(comments, func(c forge.Comment) bool { return strings.HasPrefix(c.Body, pullrequest.Marker(p.Source)) }); i >= 0 {
		ours = comments[i]
	}
	current := strings.TrimSpace(strings.ReplaceAll(ours.Body, "\r\n", "\n")) == report.Comment
	if restarted && current {
		t.status = report.Status // It is always sent first, and a commit takes only so many.
	}
	if p.reachable && report.Status.Commit != "" && report.Status != t.status && !failed("set a commit status", p.forge.SetStatus(ctx, report.Status)) {
		t.status = report.Status
	}
	switch {
	case !p.reachable || !readable || current:
	case ours.ID != 0:
		failed("edit a comment", p.forge.EditComment(ctx, number, forge.Comment{ID: ours.ID, Body: report.Comment}))
	case !report.Final:
		failed("write a comment", p.forge.CreateComment(ctx, number, report.Comment))
	}
	if !settled {
		t.tried = pullrequest.Report{}
	}
	return settled
}

func (p *sourcePass) setReporting() {
	everyTried := len(p.told) > 0
	for _, number := range slices.Sorted(maps.Keys(p.told)) {
		if failure := p.told[number].failure; failure != nil {
			p.setCondition(v1alpha1.ConditionReporting, metav1.ConditionFalse, *failure)
			return
		}
		everyTried = everyTried && !p.told[number].checked.IsZero()
	}
	if everyTried {
		p.setCondition(v1alpha1.ConditionReporting, metav1.ConditionTrue,
			problem{v1alpha1.ReasonReported, "Comments and commit statuses reach the forge."})
	}
}
