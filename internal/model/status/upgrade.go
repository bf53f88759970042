package status

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Upgrade brings the status of a stored object, or of each item of a list, to the form that today's manager writes.
// It is the only code that knows the other forms, and every program calls it on all that it reads from the API server.
//
// It changes only the status of the copy in memory. The manager compares its new status with that copy, so an upgrade
// causes no write. It does not write to an object that is in today's form, so it is safe on one that a cache shares.
func Upgrade(object runtime.Object) {
	switch object := object.(type) {
	case *v1alpha1.PreviewApp:
		upgradeApp(&object.Status.AppStatus)
		upgradeCommits(object)
	case *v1alpha1.WebApp:
		upgradeApp(&object.Status)
	case *v1alpha1.PreviewSource:
		upgradeSource(&object.Status)
	case *v1alpha1.PreviewAppList:
		for i := range object.Items {
			Upgrade(&object.Items[i])
		}
	case *v1alpha1.WebAppList:
		for i := range object.Items {
			Upgrade(&object.Items[i])
		}
	case *v1alpha1.PreviewSourceList:
		for i := range object.Items {
			Upgrade(&object.Items[i])
		}
	}
}

// ReadyRevision returns the last revision of a workload that became ready, given the revision that its Deployment has.
// It completes Upgrade, which sees no Deployment: a status may record that everything was ready and list no revisions.
func ReadyRevision(app v1alpha1.App, label, deployed string) string {
	s := app.AppStatus()
	if len(s.ReadyRevisions) == 0 && (s.Phase == v1alpha1.PhaseReady || s.Phase == v1alpha1.PhaseSleeping) {
		return deployed
	}
	return s.LastReady(label).Revision
}

func upgradeApp(s *v1alpha1.AppStatus) {
	// Sleep may be recorded by the phase alone.
	if s.Phase == v1alpha1.PhaseSleeping && s.Sleep == nil {
		s.Sleep = &v1alpha1.SleepStatus{}
	}
	// An app that is its only workload may have its state in the Ready condition alone.
	if ready := s.ReadyCondition(); len(s.Workloads) == 0 && ready.Reason != "" && s.Phase != v1alpha1.PhaseExpired {
		s.Workloads = []v1alpha1.WorkloadStatus{{Name: v1alpha1.WorkloadApp, Reason: ready.Reason}}
		if ready.Reason != v1alpha1.ReasonAvailable && ready.Reason != v1alpha1.ReasonSleeping {
			s.Workloads[0].Message = ready.Message
		}
	}
	upgradeMessages(s.Workloads)
	if s.Sleep != nil {
		upgradeMessages(s.Sleep.Problems)
	}
	for i, failed := range s.FailedVersions {
		if failed.Detail == "" && failed.Message != "" {
			s.FailedVersions[i].Detail = strings.TrimPrefix(failed.Message, failed.Name+": ")
		}
	}
}

// upgradeMessages fills the fields beside a message that is stored alone. The wording of such messages is a stored
// format, so this does not follow changes to today's messages.
func upgradeMessages(workloads []v1alpha1.WorkloadStatus) {
	for i := range workloads {
		w := &workloads[i]
		if w.Detail != "" || w.Message == "" {
			continue
		}
		name, _ := workload.NameOf(w.Name)
		w.Detail = strings.TrimPrefix(w.Message, name+": ")
		if w.Reason == v1alpha1.ReasonSetupFailed {
			failure, _, _ := strings.Cut(w.Detail, " A new image or ")
			w.JobFailure, _, w.JobHasLog = strings.Cut(failure, " Read why with: kubectl logs ")
		}
	}
}

func upgradeCommits(preview *v1alpha1.PreviewApp) {
	s := &preview.Status
	// The running commit may be recorded by an annotation alone. It is ignored if the preview is no longer for any commit.
	if annotated := annotatedCommit(preview, v1alpha1.AnnotationRunningCommit); s.RunningCommit == "" && annotated != "" && WantedCommit(preview) != "" {
		s.RunningCommit = annotated
	}
	// A status that follows no revision's commit knows only the last one that every workload ran.
	hasCommit := func(w v1alpha1.WorkloadStatus) bool { return w.Commit != "" }
	if s.RunningCommit != "" && len(s.Commits) == 0 && !slices.ContainsFunc(s.Workloads, hasCommit) {
		for i := range s.Workloads {
			s.Workloads[i].Commit = s.RunningCommit
		}
	}
}

// mostEndedCommits is the schema's bound on status.endedCommits.
const mostEndedCommits = 1000

// upgradeSource moves the commit that a removed preview was waiting for from ended to endedCommits.
func upgradeSource(s *v1alpha1.PreviewSourceStatus) {
	for i, ended := range s.Ended {
		if ended.Commit == "" {
			continue
		}
		if s.Ended[i].Commit = ""; len(s.EndedCommits) < mostEndedCommits {
			s.EndedCommits = append(s.EndedCommits, v1alpha1.EndedCommit{Number: ended.Number, Commit: ended.Commit, Outcome: v1alpha1.OutcomeRemoved})
		}
	}
}
