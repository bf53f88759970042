package status

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Checks has an entry for each check of the present spec. Each is Pending until the manager has seen that spec and the
// last request to run the check again, so the verdict on one version is never taken for that on the next.
func Checks(app v1alpha1.App) (checks []v1alpha1.CheckStatus) {
	for _, check := range app.AppSpec().Checks {
		name := string(check.Name)
		entry := RecordedCheck(app, name)
		switch isKnown := entry.Phase != "" && Current(app) && !rerunPending(app, name); {
		case Expired(app) && !entry.Phase.Ended():
			entry = v1alpha1.CheckStatus{Name: name, Phase: v1alpha1.CheckFailed, Message: "The preview expired before the check had ended."}
		case !Expired(app) && !isKnown:
			entry = v1alpha1.CheckStatus{Name: name, Phase: v1alpha1.CheckPending, Message: CheckAwaitsReady}
		}
		checks = append(checks, entry)
	}
	return checks
}

// CheckAwaitsReady is the message of a check whose turn has not come.
const CheckAwaitsReady = "It runs once every workload is ready."

// Check is the entry of Checks with this name.
func Check(app v1alpha1.App, name string) (check v1alpha1.CheckStatus, found bool) {
	check = checkNamed(Checks(app), name)
	return check, check.Name != ""
}

// RecordedCheck returns a check's entry in the status, which may be empty or describe an earlier spec.
func RecordedCheck(app v1alpha1.App, name string) v1alpha1.CheckStatus {
	return checkNamed(app.AppStatus().Checks, name)
}

func checkNamed(checks []v1alpha1.CheckStatus, name string) v1alpha1.CheckStatus {
	if i := slices.IndexFunc(checks, func(check v1alpha1.CheckStatus) bool { return check.Name == name }); i >= 0 {
		return checks[i]
	}
	return v1alpha1.CheckStatus{}
}

// CheckHasLog reports whether a check's container has started, so that the pod of its Job has a log.
func CheckHasLog(check v1alpha1.CheckStatus) bool { return check.Job != "" && check.StartedAt != nil }

var progressByCheckPhase = map[v1alpha1.CheckPhase]Progress{
	v1alpha1.CheckPending: JobWaiting, v1alpha1.CheckRunning: JobRunning, v1alpha1.CheckPassed: JobDone, v1alpha1.CheckFailed: JobFailed,
}
