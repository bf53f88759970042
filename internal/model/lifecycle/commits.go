package lifecycle

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// WorkloadCommit is the commit that a workload runs, or that a job last ran with success. It is empty where nothing has run.
type WorkloadCommit struct {
	Name, Commit string
	// Path is the part of the preview's URL that the workload serves, if any.
	Path string
}

// Commits says which workload of a preview runs which commit. The app comes first.
type Commits []WorkloadCommit

// CommitsOf is empty for a preview that is for no commit, and for a record.
func CommitsOf(preview *v1alpha1.PreviewApp) (commits Commits) {
	wanted, listed := preview.Annotations[v1alpha1.AnnotationCommit], preview.Status.Workloads
	if wanted == "" || Expired(preview) {
		return nil
	}
	// A commit that leaves the spec as it is runs at once, before the status names it, and a wake changes no commit.
	whole := Settled(preview) || Current(preview) && Waking(preview) && RunningCommit(preview) == wanted
	// A status that lists no commit has only the last one that ran in full to go by.
	whole = whole || !slices.ContainsFunc(listed, func(w v1alpha1.WorkloadStatus) bool { return w.Commit != "" })
	for _, w := range workload.All(preview.AppSpec()) {
		entry := WorkloadCommit{Name: w.Name}
		if whole {
			entry.Commit = RunningCommit(preview)
		} else if i := slices.IndexFunc(listed, func(status v1alpha1.WorkloadStatus) bool { return status.Name == w.Label() }); i >= 0 {
			entry.Commit = listed[i].Commit
		}
		if w.Route != nil {
			entry.Path = w.Route.Path
		}
		if w.Role == workload.App {
			entry.Path = "/"
			commits = slices.Insert(commits, 0, entry)
		} else {
			commits = append(commits, entry)
		}
	}
	return commits
}

// Of is the commit of one workload.
func (c Commits) Of(name string) string {
	if i := slices.IndexFunc(c, func(w WorkloadCommit) bool { return w.Name == name }); i >= 0 {
		return c[i].Commit
	}
	return ""
}

// Served is the commit that the URL itself serves, which is the app's.
func (c Commits) Served() string { return c.Of(v1alpha1.WorkloadApp) }

// OtherPaths lists the workloads that serve a path of the URL from another commit than the app's.
func (c Commits) OtherPaths() Commits {
	return slices.DeleteFunc(slices.Clone(c), func(w WorkloadCommit) bool { return w.Path == "" || w.Commit == "" || w.Commit == c.Served() })
}

// CommitGroup is the workloads that run one commit or, without a Commit, none.
type CommitGroup struct {
	Commit string
	Names  []string
}

// Groups has one entry for each commit, the app's first.
func (c Commits) Groups() (groups []CommitGroup) {
	for _, w := range c {
		i := slices.IndexFunc(groups, func(group CommitGroup) bool { return group.Commit == w.Commit })
		if i < 0 {
			i, groups = len(groups), append(groups, CommitGroup{Commit: w.Commit})
		}
		groups[i].Names = append(groups[i].Names, w.Name)
	}
	return groups
}

// Mixed reports whether the workloads do not all run the same commit.
func (c Commits) Mixed() bool { return len(c.Groups()) > 1 }

// Notices lists the workloads that are available and have a message all the same, such as that their data was lost.
func Notices(app v1alpha1.App) []v1alpha1.WorkloadStatus {
	return slices.DeleteFunc(slices.Clone(app.AppStatus().Workloads), func(w v1alpha1.WorkloadStatus) bool {
		return w.Reason != v1alpha1.ReasonAvailable || w.Message == ""
	})
}
