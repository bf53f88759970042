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
	// +kubebuilder:validation:MaxItems=10
	// +listType=map
	// +listMapKey=name
	Dependencies []Dependency `json:"dependencies,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// A Job that runs after the dependencies and before the rest, once for each new image or setup.
	// It inherits the app's container fields, and must be safe to run again.
	// +kubebuilder:validation:XValidation:rule="!has(self.healthPath)",message="setup has no port, so it cannot have a healthPath"
	// +kubebuilder:validation:XValidation:rule="has(self.command) || has(self.args)",message="setup needs a command or args, or it would run the app and never finish"
	Setup *Container `json:"setup,omitempty"`

	// More of your own code, such as a worker: stateless, and rolled with the app.
	// +kubebuilder:validation:MaxItems=10
	// +kubebuilder:validation:XValidation:rule="self.all(a, !has(a.route) || self.exists_one(b, has(b.route) && b.route.path == a.route.path))",message="two components must not have the same route.path"
	// +listType=map
	// +listMapKey=name
	Components []Component `json:"components,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// Stop the pods after this long without a request through the router. Without it the app never sleeps.
	// +kubebuilder:validation:Minimum=10
	SleepAfterSeconds *int32 `json:"sleepAfterSeconds,omitempty"`

	// Private needs sign-in, Public does not, and None has no URL.
	// +kubebuilder:default=Private
	Access Access `json:"access,omitempty"`
}

// WorkloadName is the name by which other workloads reach a component or dependency.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')",message="must be a DNS label: lower-case letters, digits and inner dashes"
// +kubebuilder:validation:XValidation:rule="self != 'app'",message="app is the name of the main workload; choose another"
type WorkloadName string

// Component is one more stateless workload of the app.
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.healthPath)",message="healthPath needs a port"
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.route)",message="route needs a port"
type Component struct {
	// Its name, and its host name for the other workloads.
	Name WorkloadName `json:"name"`
	// Its image. Without one it has the app's image and container fields.
	Image Image `json:"image,omitempty"`
	// Its port. Without one it has no Service and no probe.
	Port *Port `json:"port,omitempty"`
	// The part of the app's URL that it serves.
	Route *Route `json:"route,omitempty"`

	Container `json:",inline"`
}

// Route is a part of the app's URL.
type Route struct {
	// This path and all below it. It is not stripped from requests.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:XValidation:rule="self.matches('^(/[-A-Za-z0-9._~@:]+)+/?$')",message="must be a path below /, as in /api, with no wildcard or query"
	Path string `json:"path"`
}

// Dependency is a backing service.
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.healthPath)",message="healthPath needs a port"
type Dependency struct {
	// Its name, and its host name for the other workloads.
	Name WorkloadName `json:"name"`
	// Its image.
	Image Image `json:"image"`
	// Its port. Without one it has no Service and no probe.
	Port *Port `json:"port,omitempty"`
	// A volume that lasts until the app ends.
	Storage *Storage `json:"storage,omitempty"`

	Container `json:",inline"`
}

// Storage is a persistent volume.
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.storageClassName) || has(self.storageClassName) && self.storageClassName == oldSelf.storageClassName",message="storageClassName cannot change; rename the dependency to get a new, empty volume"
type Storage struct {
	// Where to mount it.
	MountPath MountPath `json:"mountPath"`

	// Its size, such as 1Gi, which may only grow.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="self.matches('^[0-9]{1,18}([.][0-9]{1,9})?([kMGTP]|[KMGTP]i)?$') && quantity(self).isGreaterThan(quantity('0'))",message="must be a size such as 1Gi"
	// +kubebuilder:validation:XValidation:rule="!self.matches('^[0-9]{1,18}([.][0-9]{1,9})?([kMGTP]|[KMGTP]i)?$') || !quantity(self).isLessThan(quantity(oldSelf))",message="a volume may only grow"
	Size string `json:"size"`

	// Its StorageClass; the cluster's default otherwise. A volume keeps the first class that it gets.
	StorageClassName ObjectName `json:"storageClassName,omitempty"`
}
