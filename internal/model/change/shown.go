package change

// State is the verdict of a commit status.
type State string

// The verdicts, as GitHub and Gitea spell them.
const (
	Pending State = "pending"
	Success State = "success"
	Failure State = "failure"
	// Canceled is for a commit that was given up without a verdict.
	Canceled State = "error"
)

// Status is a commit status. A later one with the same Name replaces it.
type Status struct {
	Commit      string
	Name        string
	State       State
	Description string
	URL         string
	// Branch, if known, picks the pipeline on GitLab.
	Branch string
	// Pipeline is the one on GitLab that has the status, or is to get it. Zero means the branch's newest.
	Pipeline int64
}

// Deployment tells the forge which commit runs in a preview's environment.
type Deployment struct {
	Environment string
	// Commit is empty where nothing runs.
	Commit string
	Branch string
	URL    string
}
