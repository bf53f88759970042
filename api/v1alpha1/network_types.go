package v1alpha1

// Port is the TCP port that a container listens on.
type Port struct {
	// The port's number.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	ContainerPort int32 `json:"containerPort"`

	// False leaves out the variable PORT.
	SetEnv *bool `json:"setEnv,omitempty"`

	// With h2c, the router speaks HTTP/2 without TLS to this port.
	AppProtocol AppProtocol `json:"appProtocol,omitempty"`
}

// AppProtocol is what the router speaks to a port.
// +kubebuilder:validation:Enum=http;h2c
type AppProtocol string

// What the router can speak to a port.
const (
	AppProtocolHTTP AppProtocol = "http"
	AppProtocolH2C  AppProtocol = "h2c"
)

// Network says how the other workloads reach the app, a component or a dependency, beside its port.
type Network struct {
	// More ports, which are not probed.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	ExtraPorts []ExtraPort `json:"extraPorts,omitempty"`

	// Its name leads straight to its pod, on every port. With discovery: DNS, only a workload that declares no port needs this.
	AnyPort bool `json:"anyPort,omitempty"`

	// More host names, which lead to its declared ports.
	// +kubebuilder:validation:MaxItems=16
	// +listType=set
	Aliases []ObjectName `json:"aliases,omitempty"`
}

// Protocol is TCP or UDP.
// +kubebuilder:validation:Enum=TCP;UDP
type Protocol string

// The protocols of a port.
const (
	ProtocolTCP Protocol = "TCP"
	ProtocolUDP Protocol = "UDP"
)

// ExtraPort is one more port that a container listens on.
type ExtraPort struct {
	// The port's number.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	ContainerPort int32 `json:"containerPort"`

	// TCP unless it is given.
	Protocol Protocol `json:"protocol,omitempty"`
}

// Host is one more URL of the app.
type Host struct {
	// Comes before the app's host name, as in mail--shop, and names the variable PREVIEW_URL_MAIL.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]+(-[a-z0-9]+)*$')",message="must have only lower-case letters, digits and single inner dashes"
	Name string `json:"name"`

	// The workload that serves it: a component, a dependency or, unless it is given, app.
	// +kubebuilder:validation:MaxLength=63
	Workload string `json:"workload,omitempty"`

	// The port that serves it; the workload's own unless it is given. It need not be among extraPorts.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
}

// Route is a part of the app's URL.
type Route struct {
	// This path and all below it. It is not stripped from requests.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:XValidation:rule="self.matches('^(/[-A-Za-z0-9._~@:]+)+/?$')",message="must be a path below /, as in /api, with no wildcard or query"
	Path string `json:"path"`
}

// PublicPath is a path of the app's own URL, with all below it.
// +kubebuilder:validation:MaxLength=256
// +kubebuilder:validation:XValidation:rule="self.matches('^(/[.]?[-A-Za-z0-9_~@:][-A-Za-z0-9._~@:]*)+/?$')",message="must be a path below /, as in /webhooks/stripe, with no wildcard, query or dot segment. To open all of the app, set access to Public"
type PublicPath string
