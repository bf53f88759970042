// Package fill puts files into a pod's volumes before its workload starts: an image's into a new volume, and a commit's into a bound folder.
//
// It builds what has changed in a folder beside the data, and then moves that into place. A record of what it has put there
// tells its own files from those that a workload has written, which it never touches.
package fill

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// Kind is the rule by which a task puts files in place.
type Kind string

const (
	// Fill keeps the source's owners, modes and times, and changes nothing once a workload has written to the place.
	Fill Kind = "Fill"
	// Follow keeps them too, but goes on replacing each file that no workload has written.
	Follow Kind = "Follow"
	// Copy goes file by file too, and gives the files an owner and modes of its own.
	Copy Kind = "Copy"
	// Temporary makes an empty folder with the mode of /tmp.
	Temporary Kind = "Temporary"
)

// Group is the one that every pod with a lasting volume is in.
const Group = disk.Group

// Mounts is the folder below which the helper's container has its volumes and its sources.
const Mounts = "/.preview-files"

// RecordsFolder lies beside the data, where no workload sees it.
const RecordsFolder = ".preview"

const stagePrefix = "stage-"

// IsStage reports whether a path in a volume is a folder in which a fill prepares files. One that a killed helper has left is of no use.
func IsStage(name string) bool { return strings.HasPrefix(name, RecordsFolder+"/"+stagePrefix) }

// Task is one source of files, and the place for them. Pod templates hold tasks, but each also names the helper's image, so the form may change.
type Task struct {
	Kind Kind `json:"kind"`
	// Top is where the whole volume is mounted, and Volume its name in the spec, if it has one.
	Top    string `json:"top"`
	Volume string `json:"volume,omitempty"`
	// IsLasting is true if the volume has a claim, so that it must be whole after a crash of its node.
	IsLasting bool `json:"lasting,omitempty"`
	// Place is a folder in the volume. If the source is one file, File is its name there.
	Place string `json:"place"`
	File  string `json:"file,omitempty"`
	// Points are the paths in the volume that are mounted, or that have something mounted on them.
	Points []Point `json:"points,omitempty"`

	// From is the source. It is empty for a folder with no files.
	From string `json:"from,omitempty"`
	// IsMounted is true if the source is a ConfigMap or a Secret, and not a part of the image.
	IsMounted bool `json:"mounted,omitempty"`
	// Except lists paths in the source to leave out.
	Except []string `json:"except,omitempty"`
	// Digest changes with the source's content, as far as the operator can tell.
	Digest string `json:"digest,omitempty"`

	// UID and GID own the files of a Copy. If IsOpen is true, any user may write to them.
	UID    uint32 `json:"uid,omitempty"`
	GID    uint32 `json:"gid,omitempty"`
	IsOpen bool   `json:"open,omitempty"`
	// IsOwn gives them to the user that the helper runs as instead.
	IsOwn bool `json:"own,omitempty"`

	// Workload is the one whose files these are. Rivals are those that bring files from another source to the same place.
	Workload string   `json:"workload,omitempty"`
	Rivals   []string `json:"rivals,omitempty"`
	// Generation is that of the app's spec, and orders the versions. It starts again when App, the app's UID, changes.
	App        string `json:"app,omitempty"`
	Generation int64  `json:"generation,omitempty"`
	// MayGoBack is true if the workload's versions never overlap, so that an older one that starts has been brought back on purpose.
	MayGoBack bool `json:"mayGoBack,omitempty"`
	// OnlyFirst is true in another workload's pod, which needs the files to be there but must not update them.
	OnlyFirst bool `json:"onlyFirst,omitempty"`
}

// Point is a path in a volume that is one end of a mount. Removing it would undo that mount in a running container.
type Point struct {
	Path   string `json:"path"`
	IsFile bool   `json:"file,omitempty"`
	// Make is true if something is mounted on it. The runtime cannot make such a point in a read-only folder.
	Make bool `json:"make,omitempty"`
}

// Target is the path in the volume of the folder, or of the one file.
func (t Task) Target() string { return path.Join(t.Place, t.File) }

func (t Task) isPoint(name string) bool {
	return slices.ContainsFunc(t.Points, func(point Point) bool { return point.Path == name })
}

// Argument encodes the task for a container's command, in which Kubernetes would expand a dollar sign.
func (t Task) Argument() string {
	encoded, _ := json.Marshal(t) // It has nothing that JSON cannot hold.
	return strings.ReplaceAll(string(encoded), "$", `\u0024`)
}

// Outcome is the termination message of the helper's container.
type Outcome struct {
	// Failure says why a task failed. Volume is that task's, and IsFull is true if it has no room.
	Failure string `json:"failure,omitempty"`
	Volume  string `json:"volume,omitempty"`
	IsFull  bool   `json:"full,omitempty"`
	// Shortfall is the first thing that could not be done without root.
	Shortfall string `json:"shortfall,omitempty"`
}

// Within reports whether a clean path is a folder, or lies in it.
func Within(name, folder string) bool {
	rest, has := strings.CutPrefix(name, folder)
	return has && (rest == "" || rest[0] == '/')
}
