package v1alpha1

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

// Medium is what scratch space is kept in.
// +kubebuilder:validation:Enum=Memory;Disk
type Medium string

// What scratch space can be kept in.
const (
	MediumMemory Medium = "Memory"
	MediumDisk   Medium = "Disk"
)

// Volume is a folder that workloads mount: one that lasts until the app ends, or scratch space.
// +kubebuilder:validation:XValidation:rule="has(self.medium) || has(self.size)",message="a volume needs a size, such as 1Gi"
// +kubebuilder:validation:XValidation:rule="!has(self.medium) || !has(self.storageClassName)",message="scratch space has no storageClassName; remove that, or medium"
// +kubebuilder:validation:XValidation:rule="has(self.medium) || !has(oldSelf.storageClassName) || has(self.storageClassName) && self.storageClassName == oldSelf.storageClassName",message="storageClassName cannot change; rename the volume to get a new, empty one"
// +kubebuilder:validation:XValidation:rule="has(self.medium) || has(oldSelf.medium) || !has(self.size) || !self.size.matches('^[0-9]{1,18}([.][0-9]{1,9})?([kMGTP]|[KMGTP]i)?$') || !quantity(self.size).isLessThan(quantity(oldSelf.size))",message="a volume may only grow"
type Volume struct {
	// The name by which it is mounted.
	Name ShortName `json:"name"`

	// Its size, such as 1Gi. Only scratch space may shrink, or have none.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="self.matches('^[0-9]{1,18}([.][0-9]{1,9})?([kMGTP]|[KMGTP]i)?$') && quantity(self).isGreaterThan(quantity('0'))",message="must be a size such as 1Gi"
	Size string `json:"size,omitempty"`

	// Its StorageClass; the cluster's default otherwise. A volume keeps the first class that it gets.
	StorageClassName ObjectName `json:"storageClassName,omitempty"`

	// Makes it scratch space, of which each pod has its own, and which ends with the pod.
	Medium Medium `json:"medium,omitempty"`
}

// Mount puts a volume into a container.
type Mount struct {
	// The name of one of the app's volumes.
	Volume ShortName `json:"volume"`
	// Where to mount it.
	MountPath MountPath `json:"mountPath"`
	// A folder in the volume to mount in place of the whole.
	SubPath RelativePath `json:"subPath,omitempty"`
	// Forbids writing to it.
	ReadOnly bool `json:"readOnly,omitempty"`
	// A new volume starts with the files, owner and mode that the image has at mountPath. While nothing has written to it, a new image's files replace them.
	// Scratch space in memory starts empty, with mode 1777.
	Fill bool `json:"fill,omitempty"`
}

// MountPath is a path in a container.
// +kubebuilder:validation:MaxLength=1024
// +kubebuilder:validation:XValidation:rule="self.startsWith('/') && self != '/'",message="must be an absolute path below /, as in /data"
type MountPath string

// RelativePath is a path inside a folder, such as seed/01.sql.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=255
type RelativePath string

// OriginKind is how a Compose file names a volume.
// +kubebuilder:validation:Enum=Key;Name;Folder;Anonymous;ImageData
type OriginKind string

// How a Compose file can name a volume.
const (
	// OriginKey is a key below volumes that has no name of its own.
	OriginKey OriginKind = "Key"
	// OriginName is the name that a volume states, which holds whatever its key is.
	OriginName OriginKind = "Name"
	// OriginFolder is a bound folder, by its path from the repository's root.
	OriginFolder OriginKind = "Folder"
	// OriginAnonymous is a service's own volume at one path.
	OriginAnonymous OriginKind = "Anonymous"
	// OriginImageData is an anonymous volume at the path where a well-known image keeps its data.
	OriginImageData OriginKind = "ImageData"
)

// VolumeOrigin says what a volume stands for in a Compose file.
type VolumeOrigin struct {
	// The volume, which the spec may have dropped since. A folder that is mounted as files has none.
	Volume string `json:"volume,omitempty"`
	// How the file names it. It is absent while that is unknown.
	Kind OriginKind `json:"kind,omitempty"`
	// The key, the stated name, the folder, or the service that has an anonymous volume.
	Name string `json:"name,omitempty"`

	// Where it is or was mounted, if the name alone does not identify it.
	// +listType=atomic
	Mounts []OriginMount `json:"mounts,omitempty"`

	// True if this entry was worked out from the mounts of a volume that had none.
	Inferred bool `json:"inferred,omitempty"`
}

// OriginMount is a path in one service's container.
type OriginMount struct {
	// The workload's name or, for the app, its first alias.
	Service string `json:"service"`
	// The path.
	Path string `json:"path"`
	// The service may not write there.
	ReadOnly bool `json:"readOnly,omitempty"`
}
