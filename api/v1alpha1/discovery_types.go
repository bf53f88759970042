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
	// The container's own host name.
	// +kubebuilder:validation:MaxLength=63
	Hostname string `json:"hostname,omitempty"`

	// More names by which the others reach it, which may have underscores. They need discovery: DNS.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=set
	DNSNames []string `json:"dnsNames,omitempty"`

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
