package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// App is what PreviewApp and WebApp have in common.
// +kubebuilder:object:generate=false
type App interface {
	metav1.Object
	runtime.Object
	// AppKind is KindPreviewApp or KindWebApp, even where TypeMeta is empty.
	AppKind() string
	AppSpec() *AppSpec
	AppStatus() *AppStatus
	// AppReplicas is the number of app pods wanted while awake.
	AppReplicas() int32
}

// Access says who may open an app's URL.
// +kubebuilder:validation:Enum=Private;Public;None
type Access string

// Who may open an app's URL.
const (
	AccessPrivate Access = "Private"
	AccessPublic  Access = "Public"
	AccessNone    Access = "None"
)

// Rollout says whether two versions of a workload may run at once.
// +kubebuilder:validation:Enum=StopFirst;Overlap
type Rollout string

// How a new version can take the place of the old.
const (
	// RolloutStopFirst stops the old version before the new one starts.
	RolloutStopFirst Rollout = "StopFirst"
	// RolloutOverlap lets the old version serve until the new one is ready.
	RolloutOverlap Rollout = "Overlap"
)

// AppSpec describes an application and all that it runs.
// +kubebuilder:validation:XValidation:rule="!has(self.components) || !has(self.dependencies) || self.components.all(c, self.dependencies.all(d, d.name != c.name))",message="a component and a dependency must not share a name"
// +kubebuilder:validation:XValidation:rule="!has(self.sleepAfterSeconds) || !has(self.access) || self.access != 'None'",message="sleepAfterSeconds needs a URL to wake on; remove it, or set access to Private or Public"
type AppSpec struct {
	// The app's container image.
	Image Image `json:"image"`

	// The port that the app listens on.
	// +kubebuilder:default={containerPort: 8080}
	Port *Port `json:"port,omitempty"`

	Container `json:",inline"`
	Network   `json:",inline"`

	// How a new version takes the place of the old. Without it: StopFirst for one pod that writes to a volume, and otherwise Overlap.
	Rollout Rollout `json:"rollout,omitempty"`

	// Secrets, labelled usable, to pull images with.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	ImagePullSecrets []Reference `json:"imagePullSecrets,omitempty"`

	// A ServiceAccount, labelled usable, for all but the dependencies. Without it no token is mounted.
	ServiceAccountName ObjectName `json:"serviceAccountName,omitempty"`

	// Names of environment variables that get a random value, made once and given to every container.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=253
	// +kubebuilder:validation:items:Pattern=`^[_a-zA-Z][_a-zA-Z0-9]*$`
	// +listType=set
	GeneratedSecrets []string `json:"generatedSecrets,omitempty"`

	// Backing services, such as a database. They start first.
	// +kubebuilder:validation:MaxItems=50
	// +listType=map
	// +listMapKey=name
	Dependencies []Dependency `json:"dependencies,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// A Job that runs after the dependencies and before the rest, once for each new image or setup.
	// It inherits the app's container fields, and must be safe to run again.
	// +kubebuilder:validation:XValidation:rule="!has(self.healthPath)",message="setup has no port, so it cannot have a healthPath"
	// +kubebuilder:validation:XValidation:rule="has(self.command) || has(self.args)",message="setup needs a command or args, or it would run the app and never finish"
	// +kubebuilder:validation:XValidation:rule="!has(self.healthCommand)",message="setup is done when it ends, so it has no healthCommand"
	Setup *Container `json:"setup,omitempty"`

	// More Jobs like setup, each with a name.
	// +kubebuilder:validation:MaxItems=10
	// +listType=map
	// +listMapKey=name
	Jobs []Job `json:"jobs,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// More of your own code, such as a worker, which is rolled with the app.
	// +kubebuilder:validation:MaxItems=50
	// +kubebuilder:validation:XValidation:rule="self.all(a, !has(a.route) || self.exists_one(b, has(b.route) && b.route.path == a.route.path))",message="two components must not have the same route.path"
	// +listType=map
	// +listMapKey=name
	Components []Component `json:"components,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// Tests that run once every workload is ready, and again after each change to one. They never hold a rollout or change Ready.
	// +kubebuilder:validation:MaxItems=10
	// +listType=map
	// +listMapKey=name
	Checks []Check `json:"checks,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// Folders that any workload can mount.
	// +kubebuilder:validation:MaxItems=20
	// +listType=map
	// +listMapKey=name
	Volumes []Volume `json:"volumes,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// What each volume stands for in a Compose file, so that a later commit finds its claim. The plugin and a source write it.
	// +listType=atomic
	VolumeOrigins []VolumeOrigin `json:"volumeOrigins,omitempty"`

	// The configs of the images that a Compose file was converted with, so that a later commit is converted alike. The plugin and a source write it.
	// +listType=atomic
	ImageConfigs []ImageConfig `json:"imageConfigs,omitempty"`

	// How the workloads find each other by name; Hosts unless it is given.
	Discovery Discovery `json:"discovery,omitempty"`

	// The app's own URLs lead its pods to the router inside the cluster, which lets them in without sign-in.
	CallsOwnURL bool `json:"callsOwnURL,omitempty"`

	// More URLs, under the app's access.
	// +kubebuilder:validation:MaxItems=20
	// +listType=map
	// +listMapKey=name
	Hosts []Host `json:"hosts,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// Paths that need no sign-in although the app is Private, such as a webhook's.
	// +kubebuilder:validation:MaxItems=32
	// +listType=set
	PublicPaths []PublicPath `json:"publicPaths,omitempty"`

	// Stop the pods after this long without a request through the router. Without it the app never sleeps.
	// +kubebuilder:validation:Minimum=10
	SleepAfterSeconds *int32 `json:"sleepAfterSeconds,omitempty"`

	// Text for reviewers, such as how to log in. The comment and the console show it.
	// +kubebuilder:validation:MaxLength=2000
	About string `json:"about,omitempty"`

	// Private needs sign-in, Public does not, and None has no URL.
	// +kubebuilder:default=Private
	Access Access `json:"access,omitempty"`
}

// WorkloadName is the name by which other workloads reach a component or dependency.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')",message="must be a DNS label: lower-case letters, digits and inner dashes"
// +kubebuilder:validation:XValidation:rule="self != 'app'",message="app is the name of the main workload; choose another"
type WorkloadName string

// ShortName is the name of a job, a check or a volume.
// +kubebuilder:validation:MaxLength=56
// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')",message="must be a DNS label: lower-case letters, digits and inner dashes"
type ShortName string

// Job is a workload that runs to its end, once for each new image or change to its own fields. It must be safe to run again.
// +kubebuilder:validation:XValidation:rule="!has(self.healthPath) && !has(self.healthCommand)",message="a job is done when it ends, so it has no healthPath or healthCommand"
// +kubebuilder:validation:XValidation:rule="has(self.image) || has(self.command) || has(self.args)",message="a job needs an image, a command or args, or it would run the app and never finish"
type Job struct {
	// Its name, which no other workload has.
	Name ShortName `json:"name"`
	// Its image. Without one it has the app's image and container fields.
	Image Image `json:"image,omitempty"`
	// With Empty it runs once, and only where the preview began with no data. The default is Change.
	When When `json:"when,omitempty"`

	Container `json:",inline"`
}

// Component is one more workload of the app.
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.healthPath)",message="healthPath needs a port"
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.route)",message="route needs a port"
type Component struct {
	// Its name, and its host name for the other workloads.
	Name WorkloadName `json:"name"`
	// Its image. Without one it has the app's image and container fields.
	Image Image `json:"image,omitempty"`
	// Its port, which is probed.
	Port *Port `json:"port,omitempty"`
	// The part of the app's URL that it serves.
	Route *Route `json:"route,omitempty"`

	// How a new version takes the place of the old. Without it: StopFirst for one pod that writes to a volume, and otherwise Overlap.
	Rollout Rollout `json:"rollout,omitempty"`

	Container `json:",inline"`
	Network   `json:",inline"`
}

// Dependency is a backing service.
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.healthPath)",message="healthPath needs a port"
type Dependency struct {
	// Its name, and its host name for the other workloads.
	Name WorkloadName `json:"name"`
	// Its image.
	Image Image `json:"image"`
	// Its port, which is probed.
	Port *Port `json:"port,omitempty"`
	// A volume that lasts until the app ends.
	Storage *Storage `json:"storage,omitempty"`

	// How a new version takes the place of the old. One that writes to a volume always stops first; the rest overlap unless this says otherwise.
	Rollout Rollout `json:"rollout,omitempty"`

	Container `json:",inline"`
	Network   `json:",inline"`
}
