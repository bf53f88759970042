package v1alpha1

// Files is a file or folder, from a ConfigMap, a Secret, an image or the spec itself. It is read-only unless it is copied.
// +kubebuilder:validation:XValidation:rule="has(self.configMap) != has(self.secret) || has(self.text) || has(self.base64) || has(self.entries) || has(self.fromImage)",message="set exactly one of configMap, secret, text, base64 and entries"
// +kubebuilder:validation:XValidation:rule="!has(self.text) || !(has(self.configMap) || has(self.secret) || has(self.base64) || has(self.entries))",message="set exactly one of configMap, secret, text, base64 and entries"
// +kubebuilder:validation:XValidation:rule="!has(self.base64) || !(has(self.configMap) || has(self.secret) || has(self.entries))",message="set exactly one of configMap, secret, text, base64 and entries"
// +kubebuilder:validation:XValidation:rule="!has(self.entries) || !(has(self.configMap) || has(self.secret))",message="set exactly one of configMap, secret, text, base64 and entries"
// +kubebuilder:validation:XValidation:rule="!has(self.key) || has(self.configMap) || has(self.secret)",message="key needs a configMap or a secret"
type Files struct {
	// The path of the file or the folder.
	MountPath MountPath `json:"mountPath"`
	// A ConfigMap, which becomes a folder with one file for each key.
	ConfigMap ObjectName `json:"configMap,omitempty"`
	// A Secret, labelled usable, which becomes a folder likewise.
	Secret ObjectName `json:"secret,omitempty"`

	// Mounts only this key of the ConfigMap or Secret, as one file.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	Key string `json:"key,omitempty"`

	Content `json:",inline"`

	// Takes the file or the folder from an image. It is always copied, by default as ReadOnly.
	FromImage *ImageFiles `json:"fromImage,omitempty"`

	// Copies them into place as plain files. Where the workload mounts a volume at the same path, they go into that volume, and
	// a new version replaces each file that no workload has written. Elsewhere each pod has a copy of its own.
	Copy Copy `json:"copy,omitempty"`

	// Entries is a pointer so that Go programs can compare two Files with ==.

	// The files of a folder.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=path
	Entries *[]FileEntry `json:"entries,omitempty"`
}

// ImageFiles is a file or a folder in an image.
type ImageFiles struct {
	// The image; the workload's own unless it is given.
	Image Image `json:"image,omitempty"`
	// The path in that image. A folder that the image lacks is empty.
	Path MountPath `json:"path"`
	// True if that is one file, and not a folder.
	OneFile bool `json:"oneFile,omitempty"`
}

// Copy says whether a workload may write to its copy of some files.
// +kubebuilder:validation:Enum=Writable;ReadOnly
type Copy string

// How files can be copied.
const (
	CopyWritable Copy = "Writable"
	CopyReadOnly Copy = "ReadOnly"
)

// FileEntry is one file of a folder.
// +kubebuilder:validation:XValidation:rule="has(self.text) != has(self.base64)",message="set exactly one of text and base64"
type FileEntry struct {
	// Its path in the folder.
	Path RelativePath `json:"path"`

	Content `json:",inline"`
}

// Content is a file that the spec itself holds.
type Content struct {
	// The file's text, in which nothing is expanded.
	Text *string `json:"text,omitempty"`
	// The file's bytes, in Base64.
	Base64 *string `json:"base64,omitempty"`
	// Says that base64 is encrypted for this preview.
	Sealed bool `json:"sealed,omitempty"`
	// Makes the file, or each file of the folder, executable.
	Executable bool `json:"executable,omitempty"`
}
