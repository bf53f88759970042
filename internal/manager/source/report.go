package source

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// offerReports hands the reporter all that the forge should show, and records how far it has come. It returns the time of its next retry, if any.
func (p *pass) offerReports() (retry time.Time) {
	reporter, status := p.remembered.connection.reporter, &p.seen.Source.Status
	if p.remembered.requests == nil {
		reporter.hold() // The next poll will tell whether the forge is back.
		return time.Time{}
	}
	progress := reporter.offer(p.messages(p.reports()))
	status.Ended = slices.DeleteFunc(status.Ended, func(ended v1alpha1.EndedPreview) bool {
		return !progress.open.HasAny(subject{comments, ended.Number, ""}, subject{deployments, ended.Number, ""})
	})
	status.EndedCommits = slices.DeleteFunc(status.EndedCommits, func(ended v1alpha1.EndedCommit) bool {
		return !progress.open.Has(subject{statuses, ended.Number, ended.Commit})
	})
	switch {
	case progress.failure != nil:
		p.setCondition(v1alpha1.ConditionReporting, metav1.ConditionFalse, *progress.failure)
	case !p.sends(comments) && !p.sends(statuses) && !p.sends(deployments):
		meta.RemoveStatusCondition(&status.Conditions, v1alpha1.ConditionReporting)
	case progress.open.Len() == 0 && (progress.subjects > 0 || meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReporting) != nil):
		message := "Comments and commit statuses reach the forge."
		if spec := p.seen.Source.Spec.Report; spec.Deployment && !p.sends(deployments) {
			message = "Reports reach the forge, but it has no deployments."
		} else if spec.Deployment || !p.sends(comments) || !p.sends(statuses) {
			message = "Reports reach the forge."
		}
		p.setCondition(v1alpha1.ConditionReporting, metav1.ConditionTrue, problem{v1alpha1.ReasonReported, message})
	}
	return progress.retry
}

func (p *pass) sends(on channel) bool {
	switch wanted := p.seen.Source.Spec.Report; on {
	case comments:
		return ptr.Deref(wanted.Comment, true)
	case statuses:
		return ptr.Deref(wanted.CommitStatus, true)
	default:
		_, possible := p.remembered.connection.forge.(forge.Deployer)
		return wanted.Deployment && possible
	}
}

// page is where the console shows a request's preview, or why it has none.
func (p *pass) page(number int64) string {
	return p.Settings.PageURL(pullrequest.Name(p.seen.Source, number))
}

func (p *pass) reports() map[int64]pullrequest.Report {
	source, reports := p.seen.Source, map[int64]pullrequest.Report{}
	for _, ended := range source.Status.Ended {
		reports[ended.Number] = pullrequest.DescribeEnd(source, ended)
	}
	for _, entry := range source.Status.PullRequests {
		preview := p.seen.Previews[entry.Number]
		if pullrequest.Denied(entry.Skipped) {
			reports[entry.Number] = pullrequest.DescribeDenied(source, entry, p.page(entry.Number))
		} else if preview == nil {
			continue
		} else if report, ok := pullrequest.Describe(source, entry, preview, p.page(entry.Number)); ok {
			reports[entry.Number] = report
		} else if last, known := p.remembered.lastReports[entry.Number]; known && !last.Final {
			// The commit may be one that has just got its last status.
			if last.Status.Commit != preview.Annotations[v1alpha1.AnnotationCommit] {
				last.Status = change.Status{}
			}
			reports[entry.Number] = last
		}
	}
	p.remembered.lastReports = reports
	return reports
}

func (p *pass) messages(reports map[int64]pullrequest.Report) map[subject]message {
	source, messages := p.seen.Source, map[subject]message{}
	addStatus := func(number int64, m message) {
		if m.status.State != change.Success {
			m.status.URL = p.page(number) // The preview's own URL would show the last commit that worked, as if it were this one.
		}
		if m.status.Branch = p.remembered.requests[number].Branch; m.status.Commit != "" && p.sends(statuses) {
			messages[subject{statuses, number, m.status.Commit}] = m
		}
	}
	for number, report := range reports {
		addStatus(number, message{status: report.Status, final: report.Final})
		if p.sends(comments) {
			messages[subject{comments, number, ""}] = message{comment: report.Comment, final: report.Final, watched: p.seen.Previews[number] != nil}
		}
		// A deployment needs a branch, which a request that could not be read has not got.
		if report.Deployment.Branch = p.remembered.requests[number].Branch; p.sends(deployments) && (report.Deployment.Commit == "" || report.Deployment.Branch != "") {
			messages[subject{deployments, number, ""}] = message{deployment: report.Deployment, final: report.Final}
		}
	}
	for _, ended := range source.Status.EndedCommits {
		addStatus(ended.Number, message{status: pullrequest.LastStatus(source, ended), final: true})
	}
	for _, entry := range source.Status.PullRequests {
		addStatus(entry.Number, message{status: pullrequest.HeadStatus(source, entry)})
	}
	return messages
}
