package v1alpha1

// RevisionRecord says what a version of a workload is made from, so that it stays the same version when an upgrade changes the pod templates.
type RevisionRecord struct {
	// The revision annotation of its pods.
	Revision string `json:"revision"`
	// A hash of the workload's part of the spec, the data that it names and the settings.
	Inputs string `json:"inputs"`
	// A hash of the pod template that those give now, if that is not the revision.
	Template string `json:"template,omitempty"`
}
