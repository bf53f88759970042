package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PreviewAppSpec is an application and its lifetime.
type PreviewAppSpec struct {
	AppSpec `json:",inline"`

	// The number of app pods.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=3
	Replicas int32 `json:"replicas,omitempty"`

	// What the volumes and generated secrets start with. Without it they start empty.
	DataFrom *DataFrom `json:"dataFrom,omitempty"`

	// The lifetime, counted from creation. For more than a day, use expiresAt.
	// +kubebuilder:default=600
	// +kubebuilder:validation:Minimum=60
	// +kubebuilder:validation:Maximum=86400
	TTLSeconds int32 `json:"ttlSeconds,omitempty"`

	// The deadline. It replaces ttlSeconds, up to PREVIEW_MAX_LIFETIME after creation.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Format=date-time
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^(19[7-9]\d|2\d{3})-\d\d-\d\dT([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$`
	// +kubebuilder:validation:XValidation:rule="self >= timestamp('1970-01-01T00:00:00Z')",message="must be a time such as 2027-01-08T17:00:00Z"
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
}

// PreviewAppStatus is the observed state of a PreviewApp.
type PreviewAppStatus struct {
	AppStatus `json:",inline"`

	// The deadline in force.
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	// The deadline that the spec asks for, present only if PREVIEW_MAX_LIFETIME shortened it.
	RequestedExpiresAt *metav1.Time `json:"requestedExpiresAt,omitempty"`
	// The last commit of a pull request that every workload ran.
	RunningCommit string `json:"runningCommit,omitempty"`
	// True where PREVIEW_SHARING is false, so that no shared link would open the preview.
	SharingDisabled bool `json:"sharingDisabled,omitempty"`
}

// PreviewApp is an application that is kept running until its deadline, and then removed.
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=preview;previews
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Ready,type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name=URL,type=string,JSONPath=`.status.url`
// +kubebuilder:printcolumn:name=PR,type=string,JSONPath=`.metadata.labels.platform\.neuralops\.ca/pull-request`
// +kubebuilder:printcolumn:name=Expires,type=string,JSONPath=`.status.expiresAt`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Image,type=string,JSONPath=`.spec.image`,priority=1
// +kubebuilder:printcolumn:name=Link,type=string,JSONPath=`.metadata.annotations.platform\.neuralops\.ca/pull-request-url`,priority=1
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type PreviewApp struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec PreviewAppSpec `json:"spec"`
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status PreviewAppStatus `json:"status,omitzero"`
}

// PreviewAppList is a list of PreviewApps.
// +kubebuilder:object:root=true
type PreviewAppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []PreviewApp `json:"items"`
}

// AppKind implements App.
func (p *PreviewApp) AppKind() string { return KindPreviewApp }

// AppSpec implements App.
func (p *PreviewApp) AppSpec() *AppSpec { return &p.Spec.AppSpec }

// AppStatus implements App.
func (p *PreviewApp) AppStatus() *AppStatus { return &p.Status.AppStatus }

// AppReplicas implements App.
func (p *PreviewApp) AppReplicas() int32 { return p.Spec.Replicas }
