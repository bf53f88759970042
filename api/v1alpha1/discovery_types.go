package v1alpha1

// Discovery is how an app's workloads find each other by name.
// +kubebuilder:validation:Enum=Hosts;DNS
type Discovery string

// How workloads can find each other.
const (
	// DiscoveryHosts writes the names into each pod's /etc/hosts.
	DiscoveryHosts Discovery = "Hosts"
	// DiscoveryDNS answers for them at 127.0.0.11, as Docker does.
	DiscoveryDNS Discovery = "DNS"
)

// Naming holds the names that a container has and knows, beside those of the workloads.
type Naming struct {
	// The container's own host name, which leads it to its own pod.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Hostname string `json:"hostname,omitempty"`

	// More names by which the others reach it, which may have underscores. They need discovery: DNS.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=253
	// +kubebuilder:validation:items:Pattern=`^[-a-z0-9_]{1,63}(\.[-a-z0-9_]{1,63})*$`
	// +listType=set
	DNSNames []string `json:"dnsNames,omitempty"`

	// True if it looks a name up only when it starts, as nginx does. With discovery: DNS, it is then given addresses that outlive pods wherever ports are declared.
	ResolvesOnce bool `json:"resolvesOnce,omitempty"`

	// More lines of its /etc/hosts.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	ExtraHosts []ExtraHost `json:"extraHosts,omitempty"`
}

// ExtraHost is a name with a fixed address.
type ExtraHost struct {
	// The name.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
	// Its IP address.
	// +kubebuilder:validation:MaxLength=45
	Address string `json:"address"`
}

// Annotations on a pod that has discovery: DNS. Its name server reads them.
const (
	// AnnotationNames holds the app's names as they were when the pod's template was written.
	AnnotationNames = "platform.neuralops.ca/names"
	// AnnotationNewerNames holds the app's names as they are now, if they have changed since.
	AnnotationNewerNames = "platform.neuralops.ca/newer-names"
)
