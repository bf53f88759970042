package change

// GitEntry is a line of a Git tree. Its ID stands for all that the file or folder holds.
type GitEntry struct {
	Name, ID string
	// Mode is Git's, in octal.
	Mode string
}

// Tracked is a file system that knows what Git has in each folder.
type Tracked interface {
	// GitEntries lists one folder, and not those below it. A checkout may count its uncommitted changes, but never those to a private file.
	GitEntries(folder string, private []string) ([]GitEntry, error)
}

// LFSPointer starts what a commit holds in place of a file that is stored with Git LFS.
const LFSPointer = "version https://git-lfs.github.com/spec/v1\n"
