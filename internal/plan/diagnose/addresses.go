package diagnose

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// RecordAddresses writes into an app's status where it is reached, and until when. The Deployment is that of spec.image, or nil.
func RecordAddresses(app v1alpha1.App, s settings.Settings, routes rollout.Routes, hasService bool, deployment *appsv1.Deployment) {
	if preview, expires := app.(*v1alpha1.PreviewApp); expires {
		lifecycle.RecordDeadline(preview, s.MaxLifetime)
		preview.Status.SharingDisabled = !s.Sharing
	}
	recorded, address := app.AppStatus(), render.URL(app, s.BaseURL)
	recorded.URL, recorded.URLs = address.String(), render.URLs(app, s.BaseURL)
	recorded.Routes, recorded.HostRoutes = routes.Paths, routes.Hosts
	recorded.Selector = labels.Set(render.Selector(app, v1alpha1.WorkloadApp)).String()
	recorded.ServiceName, recorded.DeploymentName, recorded.Replicas, recorded.ReadyReplicas = "", "", 0, 0
	if hasService {
		recorded.ServiceName = render.Name(app, v1alpha1.WorkloadApp)
	}
	if deployment != nil {
		recorded.DeploymentName, recorded.Replicas, recorded.ReadyReplicas = deployment.Name, deployment.Status.Replicas, deployment.Status.ReadyReplicas
	}
}
