package source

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

// lastReport is what the forge is believed to show of one preview.
type lastReport struct {
	status  forge.Status
	checked time.Time
	// tried is the last report that was sent, and failure is why some of it did not arrive.
	tried   pullrequest.Report
	failure *problem
}

func (p *pass) reports() map[int64]pullrequest.Report {
	reports := map[int64]pullrequest.Report{}
	for _, ended := range p.seen.Source.Status.Ended {
		reports[ended.Number] = pullrequest.DescribeEnd(p.seen.Source, ended)
	}
	for number, preview := range p.seen.Previews {
		if report, ok := pullrequest.Describe(p.seen.Source, number, preview); ok {
			reports[number] = report
		}
	}
	return reports
}

// sendReports sends what is new. After a poll it also takes a turn through the rest, which retries failures.
// It reports false if there is more to send at once.
func (p *pass) sendReports(ctx context.Context, polled bool) (done bool) {
	reports := p.reports()
	maps.DeleteFunc(p.remembered.lastReports, func(number int64, _ *lastReport) bool {
		return p.seen.Previews[number] == nil && !reports[number].Final
	})
	var news, old []int64
	for _, number := range slices.Sorted(maps.Keys(reports)) {
		if p.remembered.lastReports[number] == nil {
			p.remembered.lastReports[number] = &lastReport{}
		}
		if p.remembered.lastReports[number].tried != reports[number] {
			news = append(news, number)
		} else if polled {
			old = append(old, number)
		}
	}
	slices.SortStableFunc(old, func(a, b int64) int {
		return p.remembered.lastReports[a].checked.Compare(p.remembered.lastReports[b].checked)
	})

	done = len(news) <= reportsAtOnce
	for _, number := range slices.Concat(news[:min(len(news), reportsAtOnce)], old[:min(len(old), checksEachPoll)]) {
		if !p.remembered.reachable || p.seen.Now.Before(p.remembered.quietUntil) {
			done = true
			break
		}
		if p.send(ctx, number, reports[number]) {
			p.seen.Source.Status.Ended = slices.DeleteFunc(p.seen.Source.Status.Ended, func(e v1alpha1.EndedPreview) bool { return e.Number == number })
		}
	}
	p.setReporting()
	return done
}

// send brings one request's commit status and comment up to date, and reports whether there is no use in trying again.
func (p *pass) send(ctx context.Context, number int64, report pullrequest.Report) (settled bool) {
	t := p.remembered.lastReports[number]
	restarted := t.checked.IsZero() && meta.IsStatusConditionTrue(p.seen.Source.Status.Conditions, v1alpha1.ConditionReporting)
	t.tried, t.checked, t.failure, settled = report, p.seen.Now, nil, true
	failed := func(action string, err error) bool {
		if err == nil {
			return false
		}
		failure := forge.Explain(err)
		t.failure = cmp.Or(t.failure, p.forgeFailed(action, err))
		if passing := failure.Kind == forge.RateLimited || failure.Kind == forge.Unavailable && failure.Code/100 != 4; passing {
			p.remembered.reachable, settled = false, false // The next poll will tell whether it is back.
		}
		return true
	}

	comments, err := p.remembered.forge.OwnComments(ctx, number)
	readable := !failed("read comments", err)
	var ours forge.Comment
	if i := slices.IndexFunc(comments, func(c forge.Comment) bool { return strings.HasPrefix(c.Body, pullrequest.Marker(p.seen.Source)) }); i >= 0 {
		ours = comments[i]
	}
	current := strings.TrimSpace(strings.ReplaceAll(ours.Body, "\r\n", "\n")) == report.Comment
	if restarted && current {
		t.status = report.Status // GitHub allows 1,000 statuses for each commit, so do not resend one after a restart.
	}
	if p.remembered.reachable && report.Status.Commit != "" && report.Status != t.status && !failed("set a commit status", p.remembered.forge.SetStatus(ctx, report.Status)) {
		t.status = report.Status
	}
	switch {
	case !p.remembered.reachable || !readable || current:
	case ours.ID != 0:
		failed("edit a comment", p.remembered.forge.EditComment(ctx, number, forge.Comment{ID: ours.ID, Body: report.Comment}))
	case !report.Final:
		failed("write a comment", p.remembered.forge.CreateComment(ctx, number, report.Comment))
	}
	if !settled {
		t.tried = pullrequest.Report{}
	}
	return settled
}

func (p *pass) setReporting() {
	everyTried := len(p.remembered.lastReports) > 0
	for _, number := range slices.Sorted(maps.Keys(p.remembered.lastReports)) {
		if failure := p.remembered.lastReports[number].failure; failure != nil {
			p.setCondition(v1alpha1.ConditionReporting, metav1.ConditionFalse, *failure)
			return
		}
		everyTried = everyTried && !p.remembered.lastReports[number].checked.IsZero()
	}
	if everyTried {
		p.setCondition(v1alpha1.ConditionReporting, metav1.ConditionTrue,
			problem{v1alpha1.ReasonReported, "Comments and commit statuses reach the forge."})
	}
}
