package v1alpha1

// Baseline says what the previews of a source's requests start with.
// +kubebuilder:validation:XValidation:rule="has(self.branch) != has(self.snapshot)",message="set branch or snapshot, and not both"
type Baseline struct {
	// A branch, which gets a preview. The newest snapshot of that preview is the baseline.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	Branch string `json:"branch,omitempty"`
	// A PreviewSnapshot.
	Snapshot ObjectName `json:"snapshot,omitempty"`
}

// BaselineStatus is the state of a source's baseline.
type BaselineStatus struct {
	// The PreviewApp of the baseline's branch.
	Preview string `json:"preview,omitempty"`
	// The snapshot that new previews start with. One of the branch's preview does not expire while it is named here.
	Snapshot string `json:"snapshot,omitempty"`
	// The commit that its data is from.
	Commit string `json:"commit,omitempty"`
	// Why there is no snapshot, or no newer one.
	Message string `json:"message,omitempty"`
}

// Annotations by which a source explains a preview's data.
const (
	// AnnotationEmptyBecause says why a preview started empty although its source has a baseline.
	AnnotationEmptyBecause = "platform.neuralops.ca/empty-because"
	// AnnotationLacksDataCommit is the commit that the preview's data is from, while the request's head does not contain it.
	AnnotationLacksDataCommit = "platform.neuralops.ca/lacks-data-commit"
)
