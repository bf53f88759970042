package report

import (
	"fmt"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

const (
	checkPassed = "The check has passed"
	checkFailed = "The check has failed"
)

// checksOfCommit lists a preview's checks as they apply to the commit that it is meant to run.
func checksOfCommit(preview *v1alpha1.PreviewApp) []v1alpha1.CheckStatus {
	checks := status.Checks(preview)
	if status.Expired(preview) && status.RunningCommit(preview) != status.WantedCommit(preview) {
		for i, check := range checks { // Any verdict that the record holds is an earlier commit's.
			checks[i] = v1alpha1.CheckStatus{Name: check.Name, Phase: v1alpha1.CheckFailed, Message: "The preview expired before it ran this commit."}
		}
	}
	if preview.Annotations[v1alpha1.AnnotationUnnamedBuilds] == "true" {
		refuseCarriedPasses(preview, checks, "spec.from.images")
	}
	return checks
}

// refuseCarriedPasses is for images whose names do not follow the commit. No workload changes then
// although the code has, so an earlier pass does not hold for it.
func refuseCarriedPasses(preview *v1alpha1.PreviewApp, checks []v1alpha1.CheckStatus, field string) {
	for i, check := range checks {
		if check.Phase == v1alpha1.CheckPassed && status.CarriedFrom(preview, check) != "" {
			checks[i] = v1alpha1.CheckStatus{Name: check.Name, Phase: v1alpha1.CheckFailed,
				Message: "It has not run on this commit, since the source's " + field + " does not tag the images by commit."}
		}
	}
}

// Verdicts names the checks that have passed and failed on the commit that a preview is meant to run.
func Verdicts(preview *v1alpha1.PreviewApp) (passed, failed []string) {
	for _, check := range checksOfCommit(preview) {
		switch check.Phase {
		case v1alpha1.CheckPassed:
			passed = append(passed, check.Name)
		case v1alpha1.CheckFailed:
			failed = append(failed, check.Name)
		default:
		}
	}
	return passed, failed
}

// reportedChecks is checksOfCommit without the passes that prove nothing under this source.
func (s Source) reportedChecks(preview *v1alpha1.PreviewApp) []v1alpha1.CheckStatus {
	checks := checksOfCommit(preview)
	if field, follows := placeholder.FollowsCommits(&s.Spec); !follows {
		refuseCarriedPasses(preview, checks, field)
	}
	return checks
}

func hasFailed(check v1alpha1.CheckStatus) bool { return check.Phase == v1alpha1.CheckFailed }

// checkStatuses gives a status for each check, on the commit that the preview is meant to run.
func (s Source) checkStatuses(preview *v1alpha1.PreviewApp) (statuses []change.Status) {
	for _, check := range s.reportedChecks(preview) {
		state, description := checkVerdict(preview, check)
		statuses = append(statuses, s.checkStatus(status.WantedCommit(preview), check.Name, state, description))
	}
	return statuses
}

func checkVerdict(preview *v1alpha1.PreviewApp, check v1alpha1.CheckStatus) (state change.State, description string) {
	switch earlier := status.CarriedFrom(preview, check); {
	case check.Phase == v1alpha1.CheckPassed && earlier != "":
		return change.Success, fmt.Sprintf("The check passed on %s, and no workload has changed since", change.Short(earlier))
	case check.Phase == v1alpha1.CheckPassed:
		return change.Success, checkPassed
	case check.Phase == v1alpha1.CheckFailed && earlier != "":
		return change.Failure, fmt.Sprintf("The check failed on %s, and no workload has changed since. %s", change.Short(earlier), check.Message)
	case check.Phase == v1alpha1.CheckFailed:
		return change.Failure, checkFailed + ". " + check.Message
	case status.CheckIsStuck(check):
		return change.Failure, "The check cannot start: " + check.Reason
	case check.Phase == v1alpha1.CheckPending && status.Failed(preview):
		return change.Failure, "The check cannot run, because the preview has failed"
	default:
		// Waiting and running share their words. That saves a write, which GitLab would refuse anyway.
		return change.Pending, "The check has no result yet"
	}
}

func (s Source) checkStatus(commit, name string, state change.State, description string) change.Status {
	onCommit := s.commitStatus(commit, state, change.OneLine(description), "")
	onCommit.Name += "/" + name
	return onCommit
}

// finalChecks gives the verdicts that a commit keeps. The checks that reached none are left to Message.Unlisted.
func (s Source) finalChecks(ended v1alpha1.EndedCommit) (statuses []change.Status) {
	if _, follows := placeholder.FollowsCommits(&s.Spec); follows { // Otherwise a pass may be one that reportedChecks has refused.
		for _, name := range ended.PassedChecks {
			statuses = append(statuses, s.checkStatus(ended.Commit, name, change.Success, checkPassed))
		}
	}
	for _, name := range ended.FailedChecks {
		statuses = append(statuses, s.checkStatus(ended.Commit, name, change.Failure, checkFailed))
	}
	return statuses
}

// checkLines has a row for each check. The rows never quote a log, which may hold secrets that not every reader of the request may see.
func (s Source) checkLines(key change.Key, preview *v1alpha1.PreviewApp) (lines []string) {
	for _, check := range s.reportedChecks(preview) {
		line := fmt.Sprintf("- Check %s: %s", code(workload.Shown(preview, check.Name)), strings.ToLower(string(check.Phase)))
		if earlier := status.CarriedFrom(preview, check); earlier != "" {
			line += " on " + commitCode(earlier) + ", and no workload has changed since"
		}
		if status.CheckHasLog(check) && !status.Expired(preview) {
			line += fmt.Sprintf(" ([log](%s/logs/%s%s))", s.page(key), check.Name, v1alpha1.CheckSuffix)
		}
		if check.Message != "" && (check.Phase == v1alpha1.CheckFailed || check.Reason != "") {
			line += ": " + code(change.OneLine(check.Message))
		}
		lines = append(lines, line)
	}
	return lines
}
