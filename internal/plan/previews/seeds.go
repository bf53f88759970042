package previews

import (
	"fmt"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// seedNoteStart begins the note on a changed seed, by which the next commit knows it again.
const seedNoteStart = "The seed scripts of "

// seedNotes tells of seeds that a commit has changed. The note stays through later commits, since the rows are still
// missing then. It names its commit, so that it is true after a restart too.
func seedNotes(running *v1alpha1.PreviewApp, next *v1alpha1.AppSpec, commit string) []string {
	if names := workload.ChangedSeeds(next, &running.Spec.AppSpec); len(names) > 0 {
		return []string{fmt.Sprintf("%s%s changed in commit %.7s. A database runs them only when it is empty, so one that is older takes a restart of the preview with no data, which erases what it has",
			seedNoteStart, strings.Join(names, " and "), commit)}
	}
	notes := strings.Split(running.Annotations[v1alpha1.AnnotationNotes], "\n")
	return slices.DeleteFunc(notes, func(note string) bool { return !strings.HasPrefix(note, seedNoteStart) })
}
