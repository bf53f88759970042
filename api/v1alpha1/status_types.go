package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// AppStatus is the observed state of a PreviewApp or WebApp.
type AppStatus struct {
	// Provisioning, Ready, Sleeping, Failed or Expired.
	Phase Phase `json:"phase,omitempty"`
	// Where the router serves the app.
	URL string `json:"url,omitempty"`
	// The app's Service.
	ServiceName string `json:"serviceName,omitempty"`
	// The app's Deployment.
	DeploymentName string `json:"deploymentName,omitempty"`
	// The number of app pods.
	// +optional
	Replicas int32 `json:"replicas"`
	// The number of app pods that are ready.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`
	// Selects the app's pods, for the scale subresource.
	Selector string `json:"selector,omitempty"`
	// The last image that became fully ready.
	Image string `json:"image,omitempty"`
	// The generation that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Ready; Reconciling while Provisioning; Stalled when Failed or Expired.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// The state of each workload, where there is more than the app.
	// +listType=atomic
	Workloads []WorkloadStatus `json:"workloads,omitempty"`
	// The paths that the router sends to components.
	// +listType=atomic
	Routes []RouteStatus `json:"routes,omitempty"`
	// Identifies the last image and setup whose Job succeeded.
	CompletedSetup string `json:"completedSetup,omitempty"`
	// When this generation last became Ready. Idle time counts from here at the earliest.
	ReadySince *metav1.Time `json:"readySince,omitempty"`
	// Since when an image has been missing.
	WaitingForImageSince *metav1.Time `json:"waitingForImageSince,omitempty"`
	// What the operator last wrote to each child, so that it can tell an edit from an admission webhook.
	// +listType=atomic
	Children []ChildStatus `json:"children,omitempty"`
}

// WorkloadStatus is the state of one workload.
type WorkloadStatus struct {
	// The workload's name.
	Name string `json:"name"`
	// One of the Ready condition's reasons.
	Reason string `json:"reason"`
	// The cause and the way out, where something is wrong.
	Message string `json:"message,omitempty"`
}

// RouteStatus is a path that a component serves.
type RouteStatus struct {
	// The path, without a trailing slash.
	Path string `json:"path"`
	// The component's Service.
	ServiceName string `json:"serviceName"`
}

// ChildStatus records the last write to a child.
type ChildStatus struct {
	// The child's kind.
	Kind string `json:"kind"`
	// The child's name.
	Name string `json:"name"`
	// A hash of what was sent.
	Rendered string `json:"rendered,omitempty"`
	// A hash of what the API server answered.
	Observed string `json:"observed,omitempty"`
	// A Service's address, asked for again if the Service has to be recreated.
	ClusterIP string `json:"clusterIP,omitempty"`
}

// ReadyCondition returns the Ready condition, which is empty until the operator has seen the app.
func (s *AppStatus) ReadyCondition() metav1.Condition {
	if ready := meta.FindStatusCondition(s.Conditions, ConditionReady); ready != nil {
		return *ready
	}
	return metav1.Condition{}
}
