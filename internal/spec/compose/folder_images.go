package compose

// FolderImage is an image that holds one bound folder or file of the repository, which is too large for the spec.
type FolderImage struct {
	Image string
	// Source is its path from the root. The image has it at FolderImagePath.
	Source string
	// Omitted lists the private files in it that the image must not hold, by their paths from the root.
	Omitted []string
}

// FolderImagePath is where a FolderImage has its folder or file.
const FolderImagePath = "/files"
