package status

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Workload returns the entry of the workload with this label. It is empty if the status does not list that workload.
func Workload(app v1alpha1.App, label string) v1alpha1.WorkloadStatus {
	return firstWorkload(app, func(w v1alpha1.WorkloadStatus) bool { return w.Name == label })
}

// Blamed returns the entry of the workload that the Ready condition reports.
// It is empty if the condition is about the whole app, as when the spec is refused.
func Blamed(app v1alpha1.App) v1alpha1.WorkloadStatus {
	ready := app.AppStatus().ReadyCondition()
	return firstWorkload(app, func(w v1alpha1.WorkloadStatus) bool { return w.Reason == ready.Reason && w.Message == ready.Message })
}

func firstWorkload(app v1alpha1.App, matches func(v1alpha1.WorkloadStatus) bool) v1alpha1.WorkloadStatus {
	if i := slices.IndexFunc(app.AppStatus().Workloads, matches); i >= 0 {
		return app.AppStatus().Workloads[i]
	}
	return v1alpha1.WorkloadStatus{}
}

// Notices lists the workloads that are available and have a message all the same, such as that their data was lost.
func Notices(app v1alpha1.App) []v1alpha1.WorkloadStatus {
	return slices.DeleteFunc(slices.Clone(app.AppStatus().Workloads), func(w v1alpha1.WorkloadStatus) bool {
		return w.Reason != v1alpha1.ReasonAvailable || w.Message == "" || w.PassedOver
	})
}
