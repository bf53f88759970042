package v1alpha1

// From names the files in a repository that describe a preview, and grants what they may use. Pushing a branch needs
// no right in the cluster, so the files can name no Secret, ConfigMap or ServiceAccount that is not named here.
// +kubebuilder:validation:XValidation:rule="!has(self.sleepAfterSeconds) || !has(self.access) || self.access != 'None'",message="sleepAfterSeconds needs a URL to wake on; remove it, or set access to Private or Public"
type From struct {
	// Compose files, or one PreviewApp manifest with the placeholders, as paths from the repository's root.
	// Without them: the Compose file that Compose would find there, and compose.preview.yaml.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=atomic
	Files []string `json:"files,omitempty"`

	// The name of each image that Compose builds. It may hold the placeholders service and content, beside those of a template.
	Images Image `json:"images,omitempty"`

	// The Compose profiles to turn on.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=set
	Profiles []string `json:"profiles,omitempty"`

	// Values for Compose's interpolation. They may hold the placeholders of a template.
	// +kubebuilder:validation:MaxProperties=256
	Variables map[string]string `json:"variables,omitempty"`

	// The ConfigMaps and Secrets that the files may read. Their keys serve as a Compose project's .env,
	// and become environment variables of the built services, or of a manifest's app.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	EnvFrom []SourceEnvFrom `json:"envFrom,omitempty"`

	// Secrets, labelled usable, to pull images with.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	ImagePullSecrets []Reference `json:"imagePullSecrets,omitempty"`

	// A ServiceAccount, labelled usable, for all but the dependencies. Without it no token is mounted.
	ServiceAccountName ObjectName `json:"serviceAccountName,omitempty"`

	// Stop a preview's pods after this long without a request through the router.
	// +kubebuilder:validation:Minimum=10
	SleepAfterSeconds *int32 `json:"sleepAfterSeconds,omitempty"`

	// Private needs sign-in, Public does not, and None has no URL.
	// +kubebuilder:default=Private
	Access Access `json:"access,omitempty"`
}

// SourceEnvFrom is a ConfigMap or Secret that a source gives to its previews.
type SourceEnvFrom struct {
	EnvFromSource `json:",inline"`

	// The Compose services, or a manifest's workloads, that get all of its keys, in place of the built services or the app.
	// With an empty list none does. Any service can still name a single key.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=set
	// +optional
	Services []string `json:"services,omitzero"`
}

// AnnotationServices is on a preview of a Compose project. It has a line for each workload: its name, a space, and its service's name.
const AnnotationServices = "platform.neuralops.ca/services"

// AnnotationUnnamedBuilds is "true" on a request's preview that runs what Compose builds under the names in its files. Those need not change with the code.
const AnnotationUnnamedBuilds = "platform.neuralops.ca/unnamed-builds"
