package v1alpha1

import "k8s.io/apimachinery/pkg/api/resource"

// Container holds the settings that the app, components, dependencies, setup and jobs all have.
// +kubebuilder:validation:XValidation:rule="!has(self.healthCommand) || !has(self.healthPath)",message="set healthCommand or healthPath, not both"
// +kubebuilder:validation:XValidation:rule="!has(self.runAsImageUser) || !self.runAsImageUser || !has(self.runAsUser)",message="set runAsUser or runAsImageUser, not both"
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
	// +kubebuilder:validation:MaxItems=1024
	// +listType=map
	// +listMapKey=name
	Env []EnvVar `json:"env,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// ConfigMaps and Secrets whose keys all become environment variables.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	EnvFrom []EnvFromSource `json:"envFrom,omitempty"`

	// Read-only files and folders. Those that the spec itself holds may have 512 KiB in all.
	// +kubebuilder:validation:MaxItems=128
	// +listType=map
	// +listMapKey=mountPath
	Files []Files `json:"files,omitempty" patchStrategy:"merge" patchMergeKey:"mountPath"`

	// Volumes to mount.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=mountPath
	Mounts []Mount `json:"mounts,omitempty" patchStrategy:"merge" patchMergeKey:"mountPath"`

	// Replaces the image's working folder.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.startsWith('/')",message="must be an absolute path, as in /srv"
	WorkingDir string `json:"workingDir,omitempty"`

	// Requests and limits. Where neither is given, the namespace's LimitRange sets the request, or else it is 10m of CPU and 32Mi of memory.
	Resources *Resources `json:"resources,omitempty"`

	// The architecture of the nodes that it needs, such as amd64, if its image runs on no other. PREVIEW_NODE_SELECTOR wins over it.
	// +kubebuilder:validation:Pattern=`^[a-z0-9]{1,16}$`
	Architecture string `json:"architecture,omitempty"`

	// The user to run as; 0 asks for root. Without it, the image's user must be numeric and not root.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	RunAsUser *int64 `json:"runAsUser,omitempty"`

	// The group to run as.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	RunAsGroup *int64 `json:"runAsGroup,omitempty"`

	// Runs as whoever the image says, root or a name. That needs the baseline Pod Security level.
	RunAsImageUser *bool `json:"runAsImageUser,omitempty"`

	// An HTTP path that answers once the container is ready. Without it, ready once the port accepts connections.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.startsWith('/')",message="must start with /, as in /healthz"
	HealthPath string `json:"healthPath,omitempty"`

	// A command that succeeds once the container is ready, in place of the port or healthPath.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=16384
	// +listType=atomic
	HealthCommand []string `json:"healthCommand,omitempty"`

	// The workloads that must be ready, or done, before this one starts. It replaces the default order, even when empty.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	// +optional
	After []string `json:"after,omitzero"`

	Process `json:",inline"`
	Naming  `json:",inline"`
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

// EnvVar is one environment variable.
// +kubebuilder:validation:XValidation:rule="!(has(self.value) && has(self.valueFrom))",message="set value or valueFrom, not both"
type EnvVar struct {
	// The variable's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[ -<>-~]+$`
	Name string `json:"name"`

	// Its value, in which $(NAME) stands for an earlier variable.
	// +kubebuilder:validation:MaxLength=32768
	Value string `json:"value,omitempty"`

	// Where to read its value.
	ValueFrom *EnvVarSource `json:"valueFrom,omitempty"`

	// Its value, as kubectl preview up has encrypted it for this preview.
	Sealed string `json:"sealed,omitempty"`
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
// They test a type with "in", since the estimated cost of == would allow fewer than 20 components.

// ResourceList holds amounts of resources.
type ResourceList struct {
	// Cores, such as 500m or 2.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$`
	// +kubebuilder:validation:XValidation:rule="type(self) in [string] || self >= 0",message="must be a number of cores, such as 500m or 2"
	CPU *resource.Quantity `json:"cpu,omitempty"`

	// Bytes, such as 256Mi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$`
	// +kubebuilder:validation:XValidation:rule="type(self) in [int] ? self >= 0 : !self.endsWith('B') && !self.endsWith('b')",message="must be a size such as 256Mi or 1Gi"
	Memory *resource.Quantity `json:"memory,omitempty"`

	// Bytes of scratch space, such as 1Gi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,18}(\.[0-9]{1,9})?(m|[kMGTP]|[KMGTP]i)?$`
	// +kubebuilder:validation:XValidation:rule="type(self) in [int] ? self >= 0 : !self.endsWith('B') && !self.endsWith('b')",message="must be a size such as 256Mi or 1Gi"
	EphemeralStorage *resource.Quantity `json:"ephemeral-storage,omitempty"`
}
