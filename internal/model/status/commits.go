package status

import (
	"fmt"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// WantedCommit returns the commit that an app's spec is for, or "".
func WantedCommit(app v1alpha1.App) string {
	if app.AppKind() != v1alpha1.KindPreviewApp {
		return ""
	}
	return annotatedCommit(app, v1alpha1.AnnotationCommit)
}

// annotatedCommit bounds the commit's length, because anyone may write an annotation, and the status repeats it for each workload.
func annotatedCommit(app v1alpha1.App, annotation string) string {
	return fmt.Sprintf("%.64s", app.GetAnnotations()[annotation])
}

// RunningCommit returns the last commit that every workload of a preview ran, or "".
// A new commit that leaves the spec unchanged runs at once, before the status names it.
func RunningCommit(preview *v1alpha1.PreviewApp) string {
	if Settled(preview) {
		return WantedCommit(preview)
	}
	return preview.Status.RunningCommit
}

// WorkloadCommit is the commit that a workload runs, or that a job last ran with success. It is empty where nothing has run.
type WorkloadCommit struct {
	Name, Commit string
	// Path is the part of the preview's URL that the workload serves, if any.
	Path string
}

// Commits says which workload of a preview runs which commit. The app comes first.
type Commits []WorkloadCommit

// CommitsOf returns the commit of each workload in the spec. It is empty for a preview that is for no commit, or has expired.
func CommitsOf(preview *v1alpha1.PreviewApp) (commits Commits) {
	wanted := WantedCommit(preview)
	if wanted == "" || Expired(preview) {
		return nil
	}
	// Waking changes no commit, although the workloads are not ready meanwhile.
	allRunWanted := Settled(preview) || Current(preview) && Waking(preview) && RunningCommit(preview) == wanted
	for _, w := range workload.WithoutChecks(preview.AppSpec()) {
		entry := WorkloadCommit{Name: w.Name, Commit: Workload(preview, w.Label()).Commit}
		if allRunWanted {
			entry.Commit = wanted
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

// Of returns the commit of the workload with this name, or "".
func (c Commits) Of(name string) string {
	if i := slices.IndexFunc(c, func(w WorkloadCommit) bool { return w.Name == name }); i >= 0 {
		return c[i].Commit
	}
	return ""
}

// Served returns the commit that the URL itself serves, which is the app's.
func (c Commits) Served() string { return c.Of(v1alpha1.WorkloadApp) }

// OtherPaths lists the workloads that serve a path of the URL from another commit than the app's.
func (c Commits) OtherPaths() Commits {
	return slices.DeleteFunc(slices.Clone(c), func(w WorkloadCommit) bool { return w.Path == "" || w.Commit == "" || w.Commit == c.Served() })
}

// CommitGroup names the workloads that run one commit. If Commit is empty, it names those that have not run yet.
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
