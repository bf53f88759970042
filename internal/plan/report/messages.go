// Package report decides what the forge shows of each change's preview: a comment, commit statuses and a deployment.
// It goes by the source's status and by the previews, so a manager that restarts arrives at the same messages.
package report

import (
	"cmp"
	"strings"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
)

// Channel is one way of reporting. Each needs a permission of its own at the forge.
type Channel int

// The channels, in the order in which they are sent. The comment is last, so that whoever is notified of it finds the rest there.
const (
	Statuses Channel = iota
	Deployments
	Comments
)

// Subject is one thing at the forge that is kept up to date.
type Subject struct {
	Change  change.Key
	Channel Channel
	// Commit is set only for commit statuses. One subject holds all that a preview sets on a commit, so that one read serves them all.
	Commit string
}

// Compare orders subjects by change, and then by channel.
func (s Subject) Compare(other Subject) int {
	return cmp.Or(s.Change.Compare(other.Change), cmp.Compare(s.Channel, other.Channel), cmp.Compare(s.Commit, other.Commit))
}

// Message is what a subject should show, in the field for its channel.
type Message struct {
	Comment string
	// Status is the preview's own, and Checks are those of its checks on the same commit.
	Status change.Status
	Checks []change.Status
	// Unlisted is what a check's status becomes if it is pending, and not among Checks. Its Name does not count.
	Unlisted   change.Status
	Deployment change.Deployment
	// Final means that no message will follow this one. A final message edits a comment, but never creates one.
	Final bool
	// Repost means that the comment is posted again if someone deletes it.
	Repost bool
}

// Source is the source that reports, with the status that is about to be stored.
type Source struct {
	*v1alpha1.PreviewSource
	// PageURL is the address of a preview's page in the console.
	PageURL func(previewName string) string
	// HasDeployments is false for a forge that has no deployments.
	HasDeployments bool
	// LacksCertificate is true if the base URL is https, and PREVIEW_TLS_SECRET is not set.
	LacksCertificate bool
}

// Change is what reports need to know of a change beyond the source's status.
type Change struct {
	// Preview is nil if the change has none.
	Preview *v1alpha1.PreviewApp
	// Branch is empty if the forge has not described the change.
	Branch string
	// LastReport is the one that the previous plan made, or nil.
	LastReport *Report
}

// Sends reports whether the source uses a channel.
func (s Source) Sends(channel Channel) bool {
	switch wanted := s.Spec.Report; channel {
	case Comments:
		return ptr.Deref(wanted.Comment, true)
	case Statuses:
		return ptr.Deref(wanted.CommitStatus, true)
	default:
		return wanted.Deployment && s.HasDeployments
	}
}

func (s Source) previewName(key change.Key) string { return status.PreviewNameOf(s.Name, key) }

func (s Source) page(key change.Key) string { return s.PageURL(s.previewName(key)) }

// Reports gives a report for each change that there is something to say of.
func (s Source) Reports(changes map[change.Key]Change) map[change.Key]*Report {
	reports := map[change.Key]*Report{}
	for _, ended := range s.Status.Ended {
		key := change.KeyOf(ended.Number, ended.Branch)
		reports[key] = s.final(key, "Removed", status.WhySkipped(ended.Skipped))
	}
	for _, listed := range status.Changes(&s.Status) {
		key := status.KeyOf(listed)
		preview, last := changes[key].Preview, changes[key].LastReport
		if denied(listed.Skipped) {
			reports[key] = s.notStarted(listed)
		} else if preview == nil {
			continue
		} else if report := s.Describe(listed, preview); report != nil {
			reports[key] = report
		} else if last != nil && !last.Final {
			// The preview's status lags behind its spec, or it has stopped for a snapshot, so the last report stands. If the preview has left that
			// report's commit, the commit has a final status by now, which must not be overwritten.
			kept := *last
			if kept.Status.Commit != preview.Annotations[v1alpha1.AnnotationCommit] {
				kept.Status, kept.Checks = change.Status{}, nil
			}
			reports[key] = &kept
		}
	}
	return reports
}

// Messages splits reports by subject, leaves out the channels that the source does not use,
// and adds the statuses of the commits that no preview runs.
func (s Source) Messages(reports map[change.Key]*Report, changes map[change.Key]Change) map[Subject]Message {
	messages := map[Subject]Message{}
	addStatuses := func(key change.Key, own change.Status, checks []change.Status, final bool) {
		if own.Commit != "" && s.Sends(Statuses) {
			messages[Subject{key, Statuses, own.Commit}] = s.statusMessage(key, changes[key].Branch, own, checks, final)
		}
	}
	for key, report := range reports {
		addStatuses(key, report.Status, report.Checks, report.Final)
		if s.Sends(Comments) && key.Kind == change.PullRequest {
			messages[Subject{Change: key, Channel: Comments}] = Message{Comment: report.Comment, Final: report.Final, Repost: changes[key].Preview != nil}
		}
		// Creating a deployment needs the branch. Ending one does not.
		deployment := report.Deployment
		deployment.Branch = changes[key].Branch
		if s.Sends(Deployments) && (deployment.Commit == "" || deployment.Branch != "") {
			messages[Subject{Change: key, Channel: Deployments}] = Message{Deployment: deployment, Final: report.Final}
		}
	}
	for _, ended := range s.Status.EndedCommits {
		addStatuses(change.KeyOf(ended.Number, ended.Branch), s.finalStatus(ended), s.finalChecks(ended), true)
	}
	for _, listed := range status.Changes(&s.Status) {
		// The status names a commit only if it is a head that cannot run. If the preview is at that commit all the same, its checks go on.
		key := status.KeyOf(listed)
		addStatuses(key, s.commitStatus(listed.Commit, change.Failure, listed.Message, ""), messages[Subject{key, Statuses, listed.Commit}].Checks, false)
	}
	return messages
}

// statusMessage gives a commit's statuses their links and their branch, and a branch's preview names of its own.
// A commit may be the head of a request and of several branches, whose previews must not overwrite each other's verdicts.
func (s Source) statusMessage(key change.Key, branch string, own change.Status, checks []change.Status, final bool) Message {
	place := func(onCommit change.Status) change.Status {
		onCommit.URL, onCommit.Branch = s.page(key), branch
		if key.Kind == change.Branch {
			suffix := strings.TrimPrefix(s.previewName(key), s.Name+"-")
			onCommit.Name = s.statusName() + "@" + suffix + strings.TrimPrefix(onCommit.Name, s.statusName())
		}
		return onCommit
	}
	why := "The preview no longer has this check"
	if final {
		why = "The preview left this commit before the check had ended"
	}
	message := Message{Status: place(own), Unlisted: place(s.commitStatus(own.Commit, change.Canceled, why, "")), Final: final}
	if own.State == change.Success { // Otherwise the preview's own URL would show the last commit that worked, as if it were this one.
		message.Status.URL = own.URL
	}
	for _, check := range checks {
		message.Checks = append(message.Checks, place(check))
	}
	return message
}
