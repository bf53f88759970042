package console

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

type checkRow struct {
	Name, Tone, Message string
	Phase               v1alpha1.CheckPhase
	// Logs is empty while there is no log.
	Logs     string
	CanRerun bool
}

var checkTones = map[v1alpha1.CheckPhase]string{
	v1alpha1.CheckPending: "quiet", v1alpha1.CheckRunning: webpage.Tone(v1alpha1.PhaseProvisioning),
	v1alpha1.CheckPassed: webpage.Tone(v1alpha1.PhaseReady), v1alpha1.CheckFailed: webpage.Tone(v1alpha1.PhaseFailed),
}

// Checks has a row for each check.
func (s summary) Checks() (rows []checkRow) {
	for _, check := range status.Checks(s.app) {
		row := checkRow{
			Name: workload.Shown(s.app, check.Name), Phase: check.Phase, Tone: checkTones[check.Phase], Message: status.CheckDetail(s.app, check),
			CanRerun: check.Phase.Ended() && !s.Expired(),
		}
		if status.CheckHasLog(check) && !s.Expired() {
			row.Logs = logsPath(s.app, workload.Workload{Role: workload.CheckRole, Name: check.Name})
		}
		rows = append(rows, row)
	}
	return rows
}

// FailedChecks is empty after expiry, when nobody can read a log or try again.
func (s summary) FailedChecks() []checkRow {
	return slices.DeleteFunc(s.Checks(), func(row checkRow) bool { return row.Phase != v1alpha1.CheckFailed || s.Expired() })
}
