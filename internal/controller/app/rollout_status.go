package app

import (
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/render"
)

// status returns a copy of the app that holds what the pass has found.
func (r *rollout) status() v1alpha1.App {
	app, _ := r.app.DeepCopyObject().(v1alpha1.App)
	status := app.AppStatus()
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		lifecycle.RecordDeadline(preview, r.Settings.MaxLifetime)
	}
	address := render.URL(app, r.Settings.BaseURL)
	status.URL, status.CompletedSetup = address.String(), r.completedSetup
	status.Selector = labels.Set(render.Selector(app, v1alpha1.WorkloadApp)).String()
	status.ServiceName, status.DeploymentName, status.Replicas, status.ReadyReplicas = "", "", 0, 0
	if r.render.Addresses[v1alpha1.WorkloadApp] != "" {
		status.ServiceName = render.Name(app, v1alpha1.WorkloadApp)
	}
	if d := r.deployment; d != nil {
		status.DeploymentName, status.Replicas, status.ReadyReplicas = d.Name, d.Status.Replicas, d.Status.ReadyReplicas
	}
	if r.replaced() || status.Image == "" { // A first version has none before it to keep serving.
		status.Routes = r.render.Routes()
	}
	status.Children = nil
	for _, record := range r.pass.Records() {
		status.Children = append(status.Children, v1alpha1.ChildStatus(record))
	}

	var findings []diagnose.Finding
	if r.refusal != nil {
		findings = append(findings, diagnose.Finding{Reason: r.refusal.Reason, Message: r.refusal.Message})
	}
	status.Workloads = nil
	for _, w := range r.workloads {
		finding := r.findings[w.Label()]
		findings = append(findings, finding)
		if len(r.workloads) > 1 {
			status.Workloads = append(status.Workloads, v1alpha1.WorkloadStatus{Name: w.Label(), Reason: finding.Reason, Message: finding.Message})
		}
	}
	diagnose.Conclude(app, findings, r.render.Asleep, r.now)
	return app
}
