package v1alpha1

import "k8s.io/apimachinery/pkg/api/resource"

// Container holds the settings that the app, components, dependencies and setup all have.
type Container struct {
	// Replaces the image's entry point.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=16384
	// +listType=atomic
	Command []string `json:"command,omitempty"`

	// Replaces the image's arguments.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=16384
	// +listType=atomic
	Args []string `json:"args,omitempty"`

	// Environment variables, written as in a Pod.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	Env []EnvVar `json:"env,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// ConfigMaps and Secrets whose keys all become environment variables.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	EnvFrom []EnvFromSource `json:"envFrom,omitempty"`

	// ConfigMaps and Secrets to mount as read-only folders.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=mountPath
	Files []Files `json:"files,omitempty" patchStrategy:"merge" patchMergeKey:"mountPath"`

	// Requests and limits. Where neither is given, the namespace's LimitRange sets the request, or else it is 10m of CPU and 32Mi of memory.
	Resources *Resources `json:"resources,omitempty"`

	// The user to run as; 0 asks for root. Without it, the image's user must be numeric and not root.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	RunAsUser *int64 `json:"runAsUser,omitempty"`

	// An HTTP path that answers once the container is ready. Without it, ready once the port accepts connections.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.startsWith('/')",message="must start with /, as in /healthz"
	HealthPath string `json:"healthPath,omitempty"`
}

// Image is the name of a container image.
// +kubebuilder:validation:MaxLength=512
// +kubebuilder:validation:XValidation:rule="size(self.trim()) > 0",message="must not be blank"
// +kubebuilder:validation:XValidation:rule="self.trim() == self",message="must not start or end with white space"
// +kubebuilder:validation:XValidation:rule="!self.contains('://')",message="must not start with a scheme such as https://"
type Image string

// ObjectName is the name of an object in the same namespace.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type ObjectName string

// Reference names an object in the same namespace.
type Reference struct {
	// The object's name.
	Name ObjectName `json:"name"`
}

// Port is the TCP port that a container listens on.
type Port struct {
	// The port's number.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	ContainerPort int32 `json:"containerPort"`
}

// EnvVar is one environment variable.
// +kubebuilder:validation:XValidation:rule="!(has(self.value) && has(self.valueFrom))",message="set value or valueFrom, not both"
type EnvVar struct {
	// The variable's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z][-._a-zA-Z0-9]*$`
	Name string `json:"name"`

	// Its value, in which $(NAME) stands for an earlier variable.
	// +kubebuilder:validation:MaxLength=32768
	Value string `json:"value,omitempty"`

	// Where to read its value.
	ValueFrom *EnvVarSource `json:"valueFrom,omitempty"`
}

// EnvVarSource says where a variable's value comes from.
// +kubebuilder:validation:XValidation:rule="(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef) ? 1 : 0) + (has(self.fieldRef) ? 1 : 0) == 1",message="set exactly one of secretKeyRef, configMapKeyRef and fieldRef"
type EnvVarSource struct {
	// A key of a Secret that is labelled usable.
	SecretKeyRef *KeySelector `json:"secretKeyRef,omitempty"`
	// A key of a ConfigMap.
	ConfigMapKeyRef *KeySelector `json:"configMapKeyRef,omitempty"`
	// A field of the pod.
	FieldRef *FieldSelector `json:"fieldRef,omitempty"`
}

// ConfigReference names a ConfigMap or Secret.
type ConfigReference struct {
	// The object's name.
	Name ObjectName `json:"name"`
	// Start even if the key or the ConfigMap is missing. A Secret must always exist.
	Optional bool `json:"optional,omitempty"`
}

// KeySelector names one key of a ConfigMap or Secret.
type KeySelector struct {
	ConfigReference `json:",inline"`

	// The key.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	Key string `json:"key"`
}

// FieldSelector names a field of the pod.
type FieldSelector struct {
	// The version that the path is written for.
	// +kubebuilder:validation:Enum=v1
	APIVersion string `json:"apiVersion,omitempty"`

	// The field, such as metadata.name or status.podIP.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=400
	FieldPath string `json:"fieldPath"`
}

// EnvFromSource turns the keys of a ConfigMap or Secret into environment variables.
// +kubebuilder:validation:XValidation:rule="has(self.configMapRef) != has(self.secretRef)",message="set exactly one of configMapRef and secretRef"
type EnvFromSource struct {
	// Put before each key.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z][-._a-zA-Z0-9]*$`
	Prefix string `json:"prefix,omitempty"`
	// A ConfigMap.
	ConfigMapRef *ConfigReference `json:"configMapRef,omitempty"`
	// A Secret that is labelled usable.
	SecretRef *ConfigReference `json:"secretRef,omitempty"`
}

// MountPath is a folder in a container.
// +kubebuilder:validation:MaxLength=1024
// +kubebuilder:validation:XValidation:rule="self.startsWith('/') && self != '/'",message="must be an absolute path below /, as in /data"
type MountPath string

// Files mounts a ConfigMap or Secret as a folder with one file for each key.
// +kubebuilder:validation:XValidation:rule="has(self.configMap) != has(self.secret)",message="set exactly one of configMap and secret"
type Files struct {
	// The folder.
	MountPath MountPath `json:"mountPath"`
	// A ConfigMap's name.
	ConfigMap ObjectName `json:"configMap,omitempty"`
	// The name of a Secret that is labelled usable.
	Secret ObjectName `json:"secret,omitempty"`
}

// Resources are a container's requests and limits.
type Resources struct {
	// What the scheduler sets aside.
	Requests *ResourceList `json:"requests,omitempty"`
	// What the container may not exceed.
	Limits *ResourceList `json:"limits,omitempty"`
}

// The patterns on quantities admit only what Go parses, and parses quickly: no exponents.
// The rules beside them give the common mistakes a readable message. They must not call
// isQuantity: it runs even when the pattern fails, and a huge exponent would tie up the API server.

// ResourceList holds amounts of resources.
type ResourceList struct {
	// Cores, such as 500m or 2.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$`
	// +kubebuilder:validation:XValidation:rule="type(self) != int || self >= 0",message="must be a number of cores, such as 500m or 2"
	CPU *resource.Quantity `json:"cpu,omitempty"`

	// Bytes, such as 256Mi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$`
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 0 : !self.endsWith('B') && !self.endsWith('b')",message="must be a size such as 256Mi or 1Gi"
	Memory *resource.Quantity `json:"memory,omitempty"`

	// Bytes of scratch space, such as 1Gi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$`
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 0 : !self.endsWith('B') && !self.endsWith('b')",message="must be a size such as 256Mi or 1Gi"
	EphemeralStorage *resource.Quantity `json:"ephemeral-storage,omitempty"`
}
